import functools
import io
import os
import shutil
import signal
import sys
from pathlib import Path
from subprocess import CompletedProcess

import pytest
import typer.main
from hypothesis import settings

from gridwright.cli.app import run
from gridwright.models.errors import naming_flags

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Typer rebuilds its argument parser each time a command runs, and the tests run hundreds of them.
build_parser_once = functools.cache(typer.main.get_command)


@pytest.fixture(autouse=True)
def messages_name_flags():
    """As at the terminal. test_keywords.py tests the messages that a Python caller reads."""
    with naming_flags():
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_interrupts():
    """A shell starts a background job with that signal ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. Without it the tests skip, unless GRIDWRIGHT_REQUIRE_BROWSER is set.

    It lasts for one module, because Playwright runs an event loop in the main thread meanwhile.
    """
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        reason = "chromium is not on PATH"
        if "GRIDWRIGHT_REQUIRE_BROWSER" in os.environ:
            pytest.fail(reason)
        pytest.skip(reason)

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def instances():
    return Path(__file__).parent.parent / "instances"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working directory with a short word list and a small room."""
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("cat\ncow\ntoe\nweed\n")
    Path("room.txt").write_text("3 2\nC X X\nX X X\nX X X\n")
    return tmp_path


@pytest.fixture
def gridwright(scratch, capfd, monkeypatch):
    """The command, from its arguments to its exit code, without a second to start a process."""

    def command(*arguments, input=""):  # noqa: A002
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["gridwright", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
            patch.setattr(sys, "stderr", sys.stderr)  # To have it back afterwards.
            patch.setattr(sys, "excepthook", sys.excepthook)
            patch.setattr(os, "_exit", sys.exit)
            patch.setattr(typer.main, "get_command", build_parser_once)
            with pytest.raises(SystemExit) as ending:
                run()
        return CompletedProcess(arguments, ending.value.code, *capfd.readouterr())

    return command

"""Interruptions, odd environments and repeatable runs. Waits here are guards, not speed tests."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fixtures.command import COMMAND, gridwright

import gridwright as package

pytestmark = pytest.mark.usefixtures("scratch")


class AtATerminal:
    """The command with its standard error on a pseudo-terminal."""

    def __init__(self, *arguments, **environment):
        self.screen, theirs = pty.openpty()
        self.shown = b""
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=theirs,
            env=inherited | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
        )
        os.close(theirs)

    def wait_for(self, pattern):
        while not re.search(pattern, self.shown):
            self.shown += os.read(self.screen, 4096)

    def finish(self):
        try:
            while more := os.read(self.screen, 4096):
                self.shown += more
        except OSError:  # Linux's way to say that the other end has closed.
            pass
        os.close(self.screen)
        assert b"Traceback" not in self.shown
        return self.process.communicate(timeout=60)[0].decode()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(("name", "engine"), [("states", "auto"), ("zodiac", "cpsat")])
def test_a_signal_writes_the_best_so_far(instances, number, name, engine):
    words = instances / f"crossword/{name}.txt"
    run = AtATerminal("solve", words, "--engine", engine, "--time-limit", "200", "-o", "best.json")
    run.wait_for(rb"best \d+, bound \d+, \d+ s left")
    run.process.send_signal(number)
    run.finish()
    assert run.process.returncode == 130
    assert json.loads(Path("best.json").read_text())["status"] == "feasible"
    assert gridwright("check", words, "best.json").returncode == 0


def test_compiling_is_announced_and_can_be_interrupted(instances, scratch):
    run = AtATerminal(
        "solve", instances / "crossword/nato.txt", NUMBA_CACHE_DIR=str(scratch / "new")
    )
    run.wait_for(b"compiling, once")
    run.process.send_signal(signal.SIGINT)
    run.finish()
    assert run.process.returncode == 130


def test_an_interrupted_batch_keeps_what_it_has(instances):
    lists = [
        instances / f"crossword/{name}.txt" for name in ("states", "nato", "greek", "elements")
    ]
    run = AtATerminal(
        "solve", "room.txt", *lists, "--workers", "2", "--time-limit", "200", "-o", "out/"
    )
    run.wait_for(b"1/5")
    os.killpg(run.process.pid, signal.SIGINT)
    table = run.finish()
    assert (run.process.returncode, Path("out/room.txt").read_text()) == (130, "5\n")
    assert "not begun" in table
    assert not Path("out/elements.txt").exists()


def test_a_terminal_gets_the_light_map_in_colour_unless_told_not_to():
    colourful, plain = (
        AtATerminal("solve", "room.txt"),
        AtATerminal("solve", "room.txt", NO_COLOR="1"),
    )
    assert colourful.finish() == plain.finish() == "5\n"
    assert b"48;5;" in colourful.shown
    assert b"48;5;" not in plain.shown
    assert b"dark" in plain.shown


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "solve", "words.txt"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_c_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = gridwright("solve", input="blå\nsmå\n", env=ascii_only)
    assert (done.returncode, done.stdout.count("Å")) == (0, 1)


def test_two_processes_compile_at_once_off_the_clock_and_repeat_under_that_load(instances, scratch):
    arguments = "solve", instances / "crossword/nato.txt", "--engine", "anneal", "--format", "json"
    fresh = os.environ | {"NUMBA_CACHE_DIR": str(scratch / "cache")}
    with ThreadPoolExecutor() as pool:
        timed = pool.submit(gridwright, *arguments, "--time-limit", "2", env=fresh)
        counted = pool.submit(gridwright, *arguments, "--effort", "0.3", env=fresh)
    assert timed.result().returncode == counted.result().returncode == 0
    assert gridwright(*arguments, "--effort", "0.3", env=fresh).stdout == counted.result().stdout


def test_an_install_with_nowhere_to_cache(instances, scratch):
    """Files stand where the cache folders would go, which stops even root."""
    copy = scratch / "site" / "gridwright"
    shutil.copytree(
        Path(package.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    for folder in [path.parent for path in copy.rglob("__init__.py")]:
        (folder / "__pycache__").touch()
    nowhere = dict.fromkeys(
        ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(scratch / "room.txt")
    )
    environment = os.environ | nowhere | {"PYTHONPATH": str(copy.parent)}
    where = [
        sys.executable,
        "-c",
        "import gridwright.models.crossword.search.compiled as m; print(m.__file__)",
    ]
    assert subprocess.check_output(where, env=environment, text=True).startswith(str(copy))
    done = gridwright(
        "solve", "words.txt", "--engine", "anneal", "--effort", "0.1", env=environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert not list(scratch.rglob("*.nbi"))

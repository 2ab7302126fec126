"""Interruptions, odd environments and repeatable runs. Waits here are guards, not speed tests."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from fixtures.command import COMMAND
from fixtures.command import gridwright as in_a_process

pytestmark = pytest.mark.usefixtures("scratch")


# A background job inherits an ignored SIGINT from its shell, and an ignored SIGHUP from nohup.
WITH_DEFAULT_SIGNALS = """import os, signal, sys
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
    signal.signal(number, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])"""


@pytest.fixture
def at_a_terminal():
    """Whatever a test started is ended after it, with any workers and compiler."""
    started = []

    def start(*arguments, **environment):
        started.append(AtATerminal(*arguments, **environment))
        return started[-1]

    yield start
    for run in started:
        with suppress(ProcessLookupError):
            os.killpg(run.process.pid, signal.SIGKILL)
        run.process.wait()


class AtATerminal:
    """The command with its standard error on a pseudo-terminal."""

    def __init__(self, *arguments, **environment):
        self.screen, theirs = pty.openpty()
        self.shown = b""
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        self.process = subprocess.Popen(
            [sys.executable, "-c", WITH_DEFAULT_SIGNALS, *COMMAND, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=theirs,
            env=inherited | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
        )
        os.close(theirs)

    def wait_for(self, pattern):
        while not re.search(pattern, self.shown):
            self.shown += os.read(self.screen, 4096)  # It fails if the command ends first.

    def finish(self):
        try:
            while more := os.read(self.screen, 4096):
                self.shown += more
        except OSError:  # Linux's way to say that the other end has closed.
            pass
        os.close(self.screen)
        assert b"Traceback" not in self.shown
        return self.process.communicate(timeout=60)[0].decode()


@pytest.mark.parametrize(
    ("number", "name", "engine"),
    [(signal.SIGINT, "zodiac", "cpsat"), (signal.SIGTERM, "states", "auto")],
)
def test_a_signal_writes_the_best_so_far(
    at_a_terminal, gridwright, instances, number, name, engine
):
    words = instances / f"crossword/{name}.txt"
    run = at_a_terminal(
        "solve", words, "--engine", engine, "--time-limit", "200", "-o", "best.json"
    )
    run.wait_for(rb"best \d+, bound \d+, \d+ s left")
    run.process.send_signal(number)
    run.finish()
    assert run.process.returncode == 130
    assert json.loads(Path("best.json").read_text())["status"] == "feasible"
    assert gridwright("check", words, "best.json").returncode == 0


def test_a_closed_terminal_costs_no_layout(at_a_terminal, gridwright, instances):
    words = instances / "crossword/states.txt"
    run = at_a_terminal("solve", words, "--time-limit", "200", "--log", "-o", "best.json")
    run.wait_for(rb"best \d+, bound")
    os.close(run.screen)
    run.process.send_signal(signal.SIGHUP)
    assert run.process.wait(60) == 130
    assert gridwright("check", words, "best.json").returncode == 0


def test_compiling_is_announced_and_can_be_interrupted(at_a_terminal, instances, scratch):
    run = at_a_terminal(
        "solve", instances / "crossword/nato.txt", NUMBA_CACHE_DIR=str(scratch / "new")
    )
    run.wait_for(b"compiling, once")
    run.process.send_signal(signal.SIGINT)
    run.finish()
    assert run.process.returncode == 130


def test_an_interrupted_batch_keeps_what_it_has(at_a_terminal, instances):
    lists = [instances / f"crossword/{name}.txt" for name in ("states", "nato", "elements")]
    run = at_a_terminal(
        "solve", "room.txt", *lists, "--workers", "2", "--time-limit", "200", "-o", "out/"
    )
    run.wait_for(b"1/4")
    os.killpg(run.process.pid, signal.SIGINT)
    table = run.finish()
    assert (run.process.returncode, Path("out/room.txt").read_text()) == (130, "5\n")
    assert "not begun" in table
    assert not Path("out/elements.txt").exists()


def test_a_terminal_gets_the_light_map_in_colour_unless_told_not_to(at_a_terminal):
    colourful, plain = (
        at_a_terminal("solve", "room.txt"),
        at_a_terminal("solve", "room.txt", NO_COLOR="1"),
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
    done = in_a_process("solve", input="blå\nsmå\n", env=ascii_only)
    assert (done.returncode, done.stdout.count("Å")) == (0, 1)


def test_two_runs_at_once_get_layouts_and_repeat_under_that_load(instances, scratch):
    arguments = "solve", instances / "crossword/nato.txt", "--engine", "anneal", "--format", "json"
    with ThreadPoolExecutor() as pool:
        timed = pool.submit(in_a_process, *arguments, "--time-limit", "1")
        counted = pool.submit(in_a_process, *arguments, "--effort", "0.3")
    assert timed.result().returncode == counted.result().returncode == 0
    assert in_a_process(*arguments, "--effort", "0.3").stdout == counted.result().stdout

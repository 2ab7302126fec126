"""Each run is a process, as for a user. The entry point is tiny, so that it compiles at once."""

import os
import subprocess
import sys
import time
from pathlib import Path
from textwrap import indent

import pytest

ENGINE = """
from gridwright.models.jit.bits import lowest_bit
from gridwright.models.jit.compiled import entry_point

@entry_point
def first_set(bits):
    return lowest_bit(bits)
"""
START = """
from engine import first_set
from gridwright.models.budget import Budget
from gridwright.models.jit.loading import Loading

seen = set()
budget = Budget(on_progress=lambda progress: seen.add(progress.waiting_for))
loading = Loading([(first_set, (1,))])
"""
USE = "loading.wait(budget); print(len(first_set.signatures), first_set(40), *seen)"
LEAVE_EARLY = """
import os, subprocess
def start_and_leave(command, check, **streams):
    subprocess.Popen(command, **streams)
    os._exit(0)
subprocess.run = start_and_leave
"""
AS_ON_WINDOWS = """
import sys, engine, gridwright.models.jit.loading
sys.platform, sys.modules["fcntl"] = "win32", None
"""
INTERRUPT = """
import _thread, subprocess, threading
def compile_for_ever(*arguments, **options):
    _thread.interrupt_main()  # Like Ctrl-C on Windows, this does not end a wait for a lock.
    threading.Event().wait()
subprocess.run = compile_for_ever
"""


@pytest.fixture
def run(scratch):
    Path("engine.py").write_text(ENGINE)
    path = os.pathsep.join([str(scratch), *sys.path])

    def run(script, **environment):
        environment = {"PYTHONPATH": path, "NUMBA_CACHE_DIR": "cache"} | environment
        done = subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done

    return run


def wait_for_the_cache():
    for _ in range(1200):
        if any(Path("cache").rglob("*.nbc")):
            return
        time.sleep(0.1)
    pytest.fail("no compiler filled the cache")


def test_ctrl_c_ends_the_wait_for_the_compiler(run):
    script = f"try:\n{indent(START + USE, ' ')}\nexcept KeyboardInterrupt:\n print('stopped')"
    assert run(INTERRUPT + script).stdout == "stopped\n"


def test_the_cache_is_filled_after_a_run_has_left_and_again_once_it_is_damaged(run):
    run(AS_ON_WINDOWS + LEAVE_EARLY + START + USE)
    wait_for_the_cache()
    assert run(START + USE).stdout == "1 3\n"

    index = next(Path("cache").rglob("*.nbi"))
    whole = index.read_bytes()
    index.write_bytes(whole[: len(whole) // 2])
    mended = run(START + USE)
    assert (mended.stdout, "was damaged" in mended.stderr) == ("1 3 compiling, once\n", True)
    assert len(index.read_bytes()) == len(whole)


def test_with_nowhere_to_cache_it_is_compiled_in_memory(run):
    """Files stand where the cache folders would go, which stops even root."""
    Path("__pycache__").touch()
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), "engine.py")
    done = run(START + USE, **nowhere)
    assert (done.stdout[:3], done.stderr) == ("1 3", "")
    assert not list(Path().rglob("*.nbi"))

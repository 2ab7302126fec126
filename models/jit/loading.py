"""Loading compiled entry points in the background: from numba's cache, or by compiling them.

The compiler runs in a separate process. So it does not take the interpreter's lock from a running
search, and it still fills the cache if this process ends first.

The calling thread never waits for longer than POLL_SECONDS at a time, because on Windows Ctrl-C
cannot interrupt a wait for a lock or a future.
"""

import atexit
import pickle
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import copy_context
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Lock, Thread, get_ident
from typing import Any, NamedTuple

import numba
from filelock import FileLock
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from gridwright.models.budget import POLL_SECONDS, Budget
from gridwright.models.notes import note

COMPILING = "compiling, once"

Call = tuple[Any, tuple[Any, ...]]
"""An entry point, and sample arguments."""
_Signature = tuple[Any, ...]

_reading_the_cache = Lock()


@atexit.register
def _finish_reading_the_cache() -> None:
    """The process would crash if it shut LLVM down while a thread was using it."""
    while not _reading_the_cache.acquire(timeout=POLL_SECONDS):
        pass


class Loading:
    """Entry points that are being loaded or compiled. Only `wait` blocks."""

    def __init__(self, calls: Iterable[Call]) -> None:
        self._loads = [
            _begin(function, tuple(map(numba.typeof, arguments))) for function, arguments in calls
        ]

    @property
    def ready(self) -> bool:
        """Whether every entry point can be called. An error of the compiler is raised here."""
        return all(load.finished.done() and load.finished.result() for load in self._loads)

    @property
    def compiling(self) -> bool:
        """Whether one was missing from the cache, so that the wait will be many seconds."""
        return any(load.cache_missed.is_set() for load in self._loads) and not self.ready

    def wait(self, budget: Budget, *, for_the_compiler: bool = True) -> None:
        """Wait until they are ready or the search is stopped. The wait costs no budget.

        Without `for_the_compiler`, return as soon as one has to be compiled.
        """
        with budget.loading():
            while not self.ready and not budget.stopped:
                if self.compiling:
                    if not for_the_compiler:
                        return
                    budget.report(None, None, COMPILING)
                wait([load.finished for load in self._loads], POLL_SECONDS)


class _Load(NamedTuple):
    cache_missed: Event
    finished: Future[bool]


@cache
def _begin(function: Any, signature: _Signature) -> _Load:
    load = _Load(Event(), Future())

    def run() -> None:
        try:
            if not _load_from_the_cache(function, signature):
                load.cache_missed.set()
                _compile(function, signature)
            load.finished.set_result(True)
        except Exception as error:
            load.finished.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return load


def _compile(function: Any, signature: _Signature) -> None:
    """A cache that cannot be written is no reason to fail: the code is then compiled in memory."""
    with suppress(OSError):
        _fill_the_cache(function, signature)
    if not _load_from_the_cache(function, signature):
        with suppress(OSError):
            function.compile(signature)


class _NotCachedError(Exception):
    pass


class _NoCompiling(event.Listener):  # type: ignore[misc]
    """Raises an error in this thread if numba misses its cache and starts to compile."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def on_start(self, _event: object) -> None:
        if get_ident() == self._thread:
            raise _NotCachedError

    def on_end(self, _event: object) -> None:
        pass


def _load_from_the_cache(function: Any, signature: _Signature) -> bool:
    # numba's own lock comes first, so that an exit never waits for another thread's compilation.
    no_compiling = event.install_listener("numba:compile", _NoCompiling())
    with global_compiler_lock, _reading_the_cache, no_compiling:
        try:
            function.compile(signature)
        except _NotCachedError:
            return False
        except Exception:  # Unpickling a damaged file can raise anything.
            function.recompile()  # With nothing compiled yet, this only empties the cache.
            note(f"the cache in {function.stats.cache_path} was damaged; compiling again")
            return False
    return True


def _fill_the_cache(function: Any, signature: _Signature) -> None:
    """Wait for any compiler that another run has started, then start one if that is needed."""
    if not function.stats.cache_path:
        return
    lock = str(Path(function.stats.cache_path, f"{function.__name__}.lock"))
    with FileLock(lock):
        if _load_from_the_cache(function, signature):
            return
    # A file, unlike a pipe, can still be read after this process has ended.
    with TemporaryFile() as request:
        pickle.dump((function.__module__, function.__name__, signature), request)
        request.seek(0)
        command, silent = [sys.executable, "-P", "-m", __name__, lock], subprocess.DEVNULL
        subprocess.run(command, stdin=request, stdout=silent, stderr=silent, check=False)


def _compile_as_requested() -> None:
    """The compiler's process. If a second one has started, it finds the first one's code cached."""
    with FileLock(sys.argv[1]):
        module, name, signature = pickle.load(sys.stdin.buffer)
        getattr(import_module(module), name).compile(signature)


if __name__ == "__main__":
    _compile_as_requested()

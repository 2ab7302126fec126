"""Getting compiled entry points ready in the background: from numba's cache, or by compiling.

The compiler runs in a process of its own. There it does not hold the interpreter's lock against a
search, and it goes on to fill the cache if the search has its answer sooner.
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
from threading import Event, Lock, Thread, get_ident
from typing import Any, NamedTuple

import numba
from numba.core import event

from gridwright.models.budget import POLL_SECONDS, Budget
from gridwright.models.notes import note

COMPILING = "compiling, once"

Call = tuple[Any, tuple[Any, ...]]
"""An entry point, and sample arguments."""
_Signature = tuple[Any, ...]

_reading_the_cache = Lock()
atexit.register(_reading_the_cache.acquire)  # LLVM must not be torn down under a thread.


class Loading:
    """Entry points on their way. Only `wait` blocks."""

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
        """Whether the cache lacked one, so that the wait is many seconds and not one."""
        return any(load.cache_missed.is_set() for load in self._loads) and not self.ready

    def wait(self, budget: Budget, *, for_the_compiler: bool = True) -> None:
        """Wait, off the clock, until they are ready or the search is stopped.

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
    """Ends this thread's attempt where numba would turn from its cache to its compiler."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def on_start(self, _event: object) -> None:
        if get_ident() == self._thread:
            raise _NotCachedError

    def on_end(self, _event: object) -> None:
        pass


def _load_from_the_cache(function: Any, signature: _Signature) -> bool:
    with _reading_the_cache, event.install_listener("numba:compile", _NoCompiling()):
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
    """Compile in another process, unless one has done so by the time that it is our turn."""
    if sys.platform == "win32" or not function.stats.cache_path:
        return
    import fcntl

    with Path(function.stats.cache_path, f"{function.__name__}.lock").open("a+b") as order:
        # The compiler inherits the lock with the file, so there is one however many runs start.
        fcntl.flock(order, fcntl.LOCK_EX)
        if not _load_from_the_cache(function, signature):
            order.truncate(0)
            pickle.dump((function.__module__, function.__name__, signature), order)
            order.seek(0)
            silent = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__]
            subprocess.run(command, stdin=order, stdout=silent, stderr=silent, check=False)


def _compile_to_order() -> None:
    module, name, signature = pickle.load(sys.stdin.buffer)
    getattr(import_module(module), name).compile(signature)


if __name__ == "__main__":
    _compile_to_order()

"""Compiling with numba: once, off the clock, and into a cache where one can be written."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from gridwright.models.budget import POLL_SECONDS, Budget

Function = TypeVar("Function", bound=Callable[..., Any])

# The compiled code allocates nothing, so it can do without numba's reference counting.
_FLAGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def compiled(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_FLAGS)(function))


def inlined(function: Function) -> Function:
    """As `compiled`, for a function that takes tuples of arrays, which are slow to pass."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_FLAGS)(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and cache it with all that it calls."""
    # numba notices a change in the function's own file alone, so its name carries the rest.
    digest = hashlib.sha256(repr(numba.config.BOUNDSCHECK).encode())
    for source in [
        Path(__file__),
        *sorted(Path(function.__code__.co_filename).parent.glob("*.py")),
    ]:
        digest.update(source.read_bytes())
    function.__qualname__ += "_" + digest.hexdigest()[:8]
    dispatcher = numba.njit(**_FLAGS)(function)
    with suppress(RuntimeError):  # No folder is writable: compile anew in each process.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


@compiled
def natural(index: int) -> int:
    """The same index, known not to be negative. The check for that keeps loops from vectorising."""
    return index & 0x7FFFFFFF


def _count_bits(_typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


count_bits: Callable[[Any], Any] = intrinsic(_count_bits)
lowest_bit: Callable[[Any], Any] = numbers.trailing_zeros


def compile_now(budget: Budget, calls: Iterable[tuple[Any, tuple[Any, ...]]]) -> None:
    """Ready each entry point for its sample arguments, unless the search is stopped first."""
    compiling = Event()

    def compile_all() -> None:
        with event.install_recorder("numba:compile") as recorder:
            recorder.on_start = lambda _event: compiling.set()
            for function, arguments in calls:
                # A cache that cannot be saved is no reason to fail: the code is in memory.
                with suppress(OSError):
                    function.compile(tuple(map(numba.typeof, arguments)))

    # A thread, because the compiler cannot be interrupted and the user must be able to.
    thread = Thread(target=compile_all, daemon=True)
    thread.start()
    while thread.is_alive() and not compiling.is_set() and not budget.stopped:
        thread.join(POLL_SECONDS)
    if compiling.is_set():
        with budget.paused("compiling, once"):
            while thread.is_alive() and not budget.stopped:
                thread.join(POLL_SECONDS)

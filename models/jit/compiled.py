"""Decorators that compile a function with numba, and cache the result where that is possible."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# The compiled code allocates nothing, so it can do without numba's reference counting. That flag
# and those on wrappers are not documented, which is why pyproject.toml bounds numba's version.
_FLAGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_SHARED_SOURCES = ("bits.py", "compiled.py", "state.py")


def compiled(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_FLAGS)(function))


def inlined(function: Function) -> Function:
    """As `compiled`, for a function that takes tuples of arrays, which are slow to pass."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_FLAGS)(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and cache it with all that it calls."""
    # numba only notices changes to the function's own file. So a hash of the other files that it
    # may use goes into the function's name, by which the cache is indexed.
    digest = hashlib.sha256(repr(numba.config.BOUNDSCHECK).encode())
    folder = Path(function.__code__.co_filename).parent
    for source in [*map(Path(__file__).with_name, _SHARED_SOURCES), *sorted(folder.glob("*.py"))]:
        digest.update(source.read_bytes())
    function.__qualname__ += "_" + digest.hexdigest()[:8]
    dispatcher = numba.njit(**_FLAGS)(function)
    with suppress(RuntimeError):  # No folder is writable: compile anew in each process.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


@compiled
def natural(index: int) -> int:
    """Tell the compiler that an index is not negative. Checking that would stop vectorisation."""
    return index & 0x7FFFFFFF

"""Compiling with numba: once, and into a cache where one can be written."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# The compiled code allocates nothing, so it can do without numba's reference counting. That flag
# and those on wrappers are not documented, which is why pyproject.toml bounds numba's version.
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


def _lowest_bit(_typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        zero_is_undefined = context.get_constant(numba.boolean, False)
        return builder.cttz(values[0], zero_is_undefined)

    return bits(bits), generate


count_bits: Callable[[Any], Any] = intrinsic(_count_bits)
lowest_bit: Callable[[Any], Any] = intrinsic(_lowest_bit)

"""Sets of up to 64 small numbers, each in one unsigned integer."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from numba.extending import intrinsic

from gridwright.models.jit.compiled import compiled

Bits: TypeAlias = Any
BITS = 64
NOTHING, ONE = np.uint64(0), np.uint64(1)
signed = cast(Callable[[Any], int], np.int64)
"""Converts an unsigned number. numba would make a float of a signed plus an unsigned one."""


def _instruction(name: str, *flags: bool) -> Callable[[Any], Any]:
    """An LLVM instruction as a function for compiled code. Its result has the argument's type."""

    def typed(_typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            constants = [context.get_constant(numba.boolean, flag) for flag in flags]
            return getattr(builder, name)(values[0], *constants)

        return bits(bits), generate

    return cast(Callable[[Any], Any], intrinsic(typed))


count_bits = _instruction("ctpop")
# With False, the result for an argument of 0 is the number of bits, rather than undefined.
lowest_bit, _leading_zeros = _instruction("cttz", False), _instruction("ctlz", False)


@compiled
def single(number: int) -> Bits:
    return ONE << np.uint64(number)


@compiled
def run_of(first: int, count: int) -> Bits:
    return (single(count) - ONE) << np.uint64(first)


@compiled
def widened(bits: Bits) -> Bits:
    """The set, with the number before each member and the number after it."""
    return bits | bits << ONE | bits >> ONE


@compiled
def size(bits: Bits) -> int:
    return signed(count_bits(bits))


@compiled
def lowest(bits: Bits) -> int:
    return signed(lowest_bit(bits))


@compiled
def without_lowest(bits: Bits) -> Bits:
    return bits & (bits - ONE)


@compiled
def distance_up(bits: Bits, number: int) -> int:
    """From a number to the nearest member above it. 64 if there is none."""
    return lowest(bits >> np.uint64(number))


@compiled
def distance_down(bits: Bits, number: int) -> int:
    return signed(_leading_zeros(bits << np.uint64(BITS - 1 - number)))


@compiled
def hull(bits: Bits) -> Bits:
    """The set, with every number that lies between two members."""
    return run_of(lowest(bits), BITS - signed(_leading_zeros(bits)) - lowest(bits))

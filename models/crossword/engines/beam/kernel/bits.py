"""Sets of up to 64 small numbers, each in one unsigned integer."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from numba.extending import intrinsic

from gridwright.models.jit.compiled import compiled, count_bits, lowest_bit

Bits: TypeAlias = Any
BITS = 64
NOTHING, ONE = np.uint64(0), np.uint64(1)
signed = cast(Callable[[Any], int], np.int64)
"""For numbers that come unsigned: numba mixes the two kinds badly, and compiles anew for each."""


@compiled
def bit(number: int) -> Bits:
    return ONE << np.uint64(number)


@compiled
def run_of(first: int, count: int) -> Bits:
    return (bit(count) - ONE) << np.uint64(first)


@compiled
def widened(bits: Bits) -> Bits:
    """With the number before each member, and the number after."""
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


def _leading_zeros(_typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        zero_is_undefined = context.get_constant(numba.boolean, False)
        return builder.ctlz(values[0], zero_is_undefined)

    return bits(bits), generate


leading_zeros: Callable[[Any], Any] = intrinsic(_leading_zeros)


@compiled
def distance_up(bits: Bits, number: int) -> int:
    """From a number to the nearest member above it. 64 if there is none."""
    return lowest(bits >> np.uint64(number))


@compiled
def distance_down(bits: Bits, number: int) -> int:
    return signed(leading_zeros(bits << np.uint64(BITS - 1 - number)))


@compiled
def hull(bits: Bits) -> Bits:
    """With every number that lies between two members."""
    return run_of(lowest(bits), BITS - signed(leading_zeros(bits)) - lowest(bits))

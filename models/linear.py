"""Linear constraints as plain data, for engines that are not CP-SAT.

A *handle* is anything that names a number of a solution, such as a word's row.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from gridwright.models.language import expressions as trees

HandleT = TypeVar("HandleT", bound=Hashable)


@dataclass(frozen=True)
class LinearSum(Generic[HandleT]):
    terms: tuple[tuple[HandleT, int], ...]
    """Each handle with its coefficient."""
    constant: int = 0

    def value(self, value_of: Callable[[HandleT], int]) -> int:
        return self.constant + sum(weight * value_of(handle) for handle, weight in self.terms)


@dataclass(frozen=True)
class LinearRule(Generic[HandleT]):
    """Where every condition holds, the sum lies in one of the ranges, ends included."""

    total: LinearSum[HandleT]
    ranges: tuple[tuple[int, int], ...]
    conditions: tuple[tuple[HandleT, bool], ...] = ()

    def holds(self, value_of: Callable[[HandleT], int]) -> bool:
        if any(bool(value_of(handle)) != wanted for handle, wanted in self.conditions):
            return True
        value = self.total.value(value_of)
        return any(least <= value <= most for least, most in self.ranges)


def as_sum(total: trees.Sum[HandleT]) -> LinearSum[HandleT] | None:
    terms = trees.linear_terms(total)
    if terms is None or any(getattr(handle, "kind", "") == "letter" for handle, _ in terms):
        return None
    return LinearSum(tuple(terms), total.constant)


def as_rule(condition: trees.Condition[HandleT]) -> LinearRule[HandleT] | None:
    if isinstance(condition, trees.Within) and (total := as_sum(condition.total)):
        return LinearRule(total, condition.ranges)
    return None

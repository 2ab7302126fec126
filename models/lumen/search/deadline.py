"""Keeps the work done in Python within the budget, as `cpsat.run` does for the solver's."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from gridwright.models.budget import Budget

T = TypeVar("T")


class OutOfBudgetError(Exception):
    """Abandons a step, so that nothing is ever concluded from half of it."""


def spend(budget: Budget, seconds: float) -> None:
    """Charge for some work, or raise if the budget has ended."""
    if budget.exhausted:
        raise OutOfBudgetError
    budget.charge(seconds)


def paced(items: Iterable[T], budget: Budget, seconds_each: float) -> Iterator[T]:
    for item in items:
        spend(budget, seconds_each)
        yield item

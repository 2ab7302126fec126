"""The best placing so far for one question, and the best bound, whoever found them."""

from collections.abc import Collection
from functools import partial

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.question import Placing, Question


class Incumbent:
    """It tells the listeners of its budget, if it has one, of each improvement."""

    def __init__(self, question: Question, budget: Budget | None = None) -> None:
        self.question, self._budget = question, budget or Budget()
        self.best: Placing | None = None
        self.bound: int | None = None
        self.bound_by: str | None = None

    @property
    def proved(self) -> bool:
        return self.best is not None and self.best.proved

    def offer(self, candles: Collection[Cell], value: int, found_by: str) -> None:
        """The candles must obey every rule."""
        if not self.best or self.question.is_better(value, self.best.value):
            self.best = Placing(candles, value, self.bound, found_by, self.bound_by)
            self._budget.report(value, self.bound)
            self._budget.announce(value, found_by, partial(self.question.result, self.best))

    def try_candles(self, candles: Collection[Cell], found_by: str) -> None:
        """Offer these candles if they obey the rules."""
        if (value := self.question.value_of(candles)) is not None:
            self.offer(candles, value, found_by)

    def offer_bound(self, bound: int | None, bound_by: str | None) -> None:
        # Keep the tighter bound, which is the one with the worse value.
        if bound is not None and (self.bound is None or self.question.is_better(self.bound, bound)):
            self.bound, self.bound_by = bound, bound_by
            if self.best:
                self.best = self.best._replace(bound=bound, bound_by=bound_by)
                self._budget.report(self.best.value, bound)

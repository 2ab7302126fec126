"""The best placing so far for one question, and the best bound, whoever found them."""

from functools import partial

from gridwright.models.budget import Budget
from gridwright.models.lumen.question import Placing, Question


class Incumbent:
    """Tells the budget's listeners of each improvement."""

    def __init__(self, question: Question, budget: Budget) -> None:
        self._question = question
        self._budget = budget
        self.best: Placing | None = None
        self._bound: int | None = None
        self._bound_by: str | None = None

    def offer(self, placing: Placing) -> None:
        """Take what is better in a placing that obeys every rule."""
        best = self.best
        if improves := not best or self._question.is_better(placing.value, best.value):
            self.best = placing
        self.offer_bound(placing.bound, placing.bound_by)
        if improves and self.best:
            result = partial(self._question.result, self.best)
            self._budget.announce(placing.value, placing.found_by, result)

    def offer_bound(self, bound: int | None, bound_by: str | None) -> None:
        # Of two bounds, the one that promises less is the tighter.
        if bound is not None and (
            self._bound is None or self._question.is_better(self._bound, bound)
        ):
            self._bound, self._bound_by = bound, bound_by
        if self.best:
            self.best = self.best._replace(bound=self._bound, bound_by=self._bound_by)
        self._budget.report(self.best.value if self.best else None, self._bound)

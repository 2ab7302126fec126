"""The search for the most cells that a given number of added candles can light."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from heapq import nlargest

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.model import MostLitModel, spots_named
from gridwright.models.lumen.search.coverage import Coverage
from gridwright.models.lumen.search.fewest_candles import fewest_candles
from gridwright.models.lumen.search.pace import OutOfBudgetError
from gridwright.models.lumen.search.placing import Placing, place
from gridwright.models.lumen.search.sweep import sweep_cover

_COVER_SHARE = 0.3
"""Of the budget, for finding out whether the candles are enough to light everything."""


def most_lit(plan: FloorPlan, count: int, budget: Budget) -> Placing:
    cover = sweep_cover(plan, budget)
    might_be_enough = count * plan.most_lit_by_one >= len(plan.lightable)
    if might_be_enough and count < len(cover) and not budget.exhausted:
        # A full cover is far easier to find as one, where dark cells can be dropped too.
        fewest = fewest_candles(plan, cover, budget.portion(_COVER_SHARE * budget.left))
        if fewest.value <= count:
            cover = fewest.candles
    search = MostLitSearch(plan, cover)
    if not (placing := search.estimate(count)).proved:
        search.prepare(budget)
        placing = search.solve(count, budget)
    return placing


class MostLitSearch:
    """Answers for any number of candles, from one table. `cover` lights all that can be lit."""

    def __init__(self, plan: FloorPlan, cover: Sequence[Cell]) -> None:
        self._plan = plan
        self._cover = cover
        self._already_lit = len(plan.floor) - len(plan.dark)
        self._coverage: Coverage | None = None
        self._greedy: list[Cell] = []
        self._gains: list[int] | None = None

    def prepare(self, budget: Budget) -> None:
        """Fill in the table, as far as its size and the budget allow."""
        with suppress(OutOfBudgetError):
            if not budget.exhausted:
                self._coverage = Coverage(self._plan, self._plan.lightable, budget)
                self._coverage.drop_dominated_spots(budget)
                self._gains = self._coverage.gains(budget)
                self._greedy.extend(self._coverage.greedy(budget))

    def estimate(self, count: int, start: Sequence[Cell] = ()) -> Placing:
        """The best placing at hand without a solver. `start` is one for fewer candles."""
        orders = [self._cover, self._greedy, [*start, *self._greedy, *self._cover]]
        choices = {tuple(dict.fromkeys(order))[:count] for order in orders}
        value, candles = max((self._count_lit(choice), choice) for choice in choices)
        return Placing(list(candles), value, self._bound(count))

    def solve(self, count: int, budget: Budget, start: Sequence[Cell] = ()) -> Placing:
        best = self.estimate(count, start)
        budget.report(best.value, best.bound)
        if best.proved or not self._coverage:
            return best
        try:
            spots_for = self._coverage.spots_for(budget)
            model = MostLitModel(spots_named(spots_for), spots_for, count, self._already_lit)
            model.hint(self._coverage.stand_ins(set(best.candles), budget))
            found = place(model, budget, lambda p: budget.report(p.value, min(p.bound, best.bound)))
        except OutOfBudgetError:
            return best
        # Short of the optimum, the model may leave a lit cell uncounted.
        value, candles = max((self._count_lit(p.candles), p.candles) for p in (best, found))
        return Placing(candles, value, min(best.bound, found.bound))

    def _count_lit(self, candles: Iterable[Cell]) -> int:
        return self._already_lit + len(self._plan.within_reach(candles) & self._plan.dark)

    def _bound(self, count: int) -> int:
        """At best, the candles stand on the best spots and no two light the same cell."""
        if self._gains is None:
            gain = count * self._plan.most_lit_by_one
        else:
            gain = sum(nlargest(count, self._gains))
        return self._already_lit + min(gain, len(self._plan.lightable))

"""The search for the most cells that a given number of added candles can light."""

from collections.abc import Callable, Collection
from contextlib import suppress
from heapq import nlargest

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.question import Placing
from gridwright.models.lumen.search.cover_solver import solve_cover
from gridwright.models.lumen.search.coverage import Coverage
from gridwright.models.lumen.search.deadline import OutOfBudgetError
from gridwright.models.lumen.search.fewest_candles import fewest_candles
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.sweep import sweep_cover
from gridwright.models.lumen.set_cover import MostLitModel, spots_named

OnPlacing = Callable[[Placing], None]


def most_lit(plan: FloorPlan, count: int, budget: Budget, on_placing: OnPlacing) -> None:
    cover = sweep_cover(plan, budget)
    search = MostLitSearch(plan, cover, "sweep")
    might_be_enough = count * plan.most_lit_by_one >= len(plan.lightable)
    if might_be_enough and count < len(cover) and not budget.exhausted:
        # A full cover is far easier to find as one, where dark cells can be dropped too.
        fewest = fewest_candles(plan, cover, budget.portion(PARAMETERS.cover_share * budget.left))
        if fewest.value <= count:
            search = MostLitSearch(plan, fewest.candles, fewest.found_by)
    on_placing(placing := search.estimate(count))
    if not placing.proved:
        search.prepare(budget)
        search.solve(count, budget, on_placing)


class MostLitSearch:
    """Answers for any number of candles, from one table. `cover` lights all that can be lit."""

    def __init__(self, plan: FloorPlan, cover: Collection[Cell], found_by: str) -> None:
        self._plan = plan
        self._cover = cover
        self._cover_found_by = found_by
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

    def estimate(self, count: int, start: Collection[Cell] = ()) -> Placing:
        """The best placing at hand without a solver. `start` is one for fewer candles."""
        orders = [
            ([*start, *self._greedy, *self._cover], "greedy"),
            (self._greedy, "greedy"),
            (self._cover, self._cover_found_by),
        ]
        finders = {tuple(dict.fromkeys(order))[:count]: found_by for order, found_by in orders}
        value, candles = max((self._plan.count_lit(choice), choice) for choice in finders)
        return Placing(candles, value, self._bound(count), finders[candles], "counting")

    def solve(
        self,
        count: int,
        budget: Budget,
        on_placing: OnPlacing,
        start: Collection[Cell] = (),
        quiet: bool = False,
    ) -> None:
        def recount(found: Placing) -> None:
            # Short of the optimum, the model may leave a lit cell uncounted.
            on_placing(found._replace(value=self._plan.count_lit(found.candles)))

        on_placing(first := self.estimate(count, start))
        if self._coverage and not first.proved:
            with suppress(OutOfBudgetError):
                spots_for = self._coverage.spots_for(budget)
                model = MostLitModel(spots_named(spots_for), spots_for, count, self._already_lit)
                model.hint(self._coverage.dominators(set(first.candles), budget))
                recount(solve_cover(model, budget, recount, quiet=quiet))

    def _bound(self, count: int) -> int:
        """At best, the candles stand on the best spots and no two light the same cell."""
        if self._gains is None:
            gain = count * self._plan.most_lit_by_one
        else:
            gain = sum(nlargest(count, self._gains))
        return self._already_lit + min(gain, len(self._plan.lightable))

"""The search for the fewest candles that light all that can be lit.

Each sealed-off part of the room is improved apart, by steps of rising cost, until its cover meets
its bound or its share of the budget ends.
"""

from collections.abc import Callable, Collection, Set
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Any

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.question import Placing
from gridwright.models.lumen.search.cover_solver import solve_cover
from gridwright.models.lumen.search.coverage import Coverage
from gridwright.models.lumen.search.deadline import OutOfBudgetError, paced
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.sweep import sweep_packing
from gridwright.models.lumen.search.windows import relight_windows
from gridwright.models.lumen.set_cover import FewestCandlesModel, spots_named


def fewest_candles(
    plan: FloorPlan,
    cover: Collection[Cell],
    budget: Budget,
    on_placing: Callable[[Placing], None] = lambda placing: None,
) -> Placing:
    """Improve on the sweep's cover, and tell `on_placing` of each new value and bound."""
    parts = _split(plan, set(cover), budget)
    whole = _Whole(parts, on_placing)
    # Small parts go first and finish early, which leaves their time to the large ones.
    waiting = sorted((part for part in parts if not part.proved), key=lambda part: -len(part.dark))
    while waiting and not budget.exhausted:
        share = max(budget.left / len(waiting), PARAMETERS.least_part_seconds)
        part = waiting.pop()
        _PartSearch(plan, part, whole, quiet=bool(waiting)).run(budget.portion(share))
    return whole.placing._replace(candles=sorted(whole.placing.candles))


class _Part:
    """Dark cells, with the best cover and the best bound known for them."""

    def __init__(self, plan: FloorPlan, dark: Set[Cell], candles: set[Cell]) -> None:
        self.dark = dark
        self.candles = candles
        self.bound = ceil(len(dark) / plan.most_lit_by_one)

    @property
    def proved(self) -> bool:
        return len(self.candles) == self.bound


def _split(plan: FloorPlan, cover: set[Cell], budget: Budget) -> list[_Part]:
    try:
        floors = paced(plan.parts(), budget, PARAMETERS.seconds_a_visit)
        return [_Part(plan, floor & plan.lightable, floor & cover) for floor in floors]
    except OutOfBudgetError:
        return [_Part(plan, plan.lightable, cover)]


class _Whole:
    """The sum of the parts. Every change to one of them goes through here."""

    def __init__(self, parts: list[_Part], on_placing: Callable[[Placing], None]) -> None:
        self._on_placing = on_placing
        self._candles = set[Cell]().union(*(part.candles for part in parts))
        self._bound = sum(part.bound for part in parts)
        first = tuple(self._candles)
        self.placing = Placing(first, len(first), self._bound, "sweep", "counting")
        on_placing(self.placing)

    def offer(self, part: _Part, candles: Collection[Cell], found_by: str) -> None:
        if len(candles) <= len(part.candles):
            self._candles -= part.candles
            part.candles = set(candles)
            self._candles |= part.candles
        if len(self._candles) < self.placing.value:
            self._change(candles=tuple(self._candles), value=len(self._candles), found_by=found_by)

    def offer_bound(self, part: _Part, bound: int | None, bound_by: str) -> None:
        if bound is not None and bound > part.bound:
            self._bound += bound - part.bound
            part.bound = bound
            self._change(bound=self._bound, bound_by=bound_by)

    def _change(self, **fields: Any) -> None:
        self.placing = self.placing._replace(**fields)
        self._on_placing(self.placing)


class _PartSearch:
    def __init__(self, plan: FloorPlan, part: _Part, whole: _Whole, quiet: bool) -> None:
        self._plan = plan
        self._part = part
        self._whole = whole
        self._quiet = quiet
        self._coverage: Coverage | None = None

    def run(self, budget: Budget) -> None:
        # Each step with the share that it may take of the time then left.
        steps: list[tuple[Callable[[Budget], None], float]] = [
            (self._pack, PARAMETERS.packing_share),
            (self._drop_dominated, PARAMETERS.dominance_share),
            (self._solve_set_cover, PARAMETERS.first_try_share),  # Most rooms are proved here.
            (self._solve_windows, PARAMETERS.windows_share),
            (partial(self._solve_set_cover, last_try=True), 1),
            (self._solve_windows, 1),  # Time is left only if the part was too large to model.
        ]
        for step, share in steps:
            if not self._part.proved and not budget.exhausted:
                with suppress(OutOfBudgetError):
                    step(budget.portion(share * budget.left))

    def _pack(self, budget: Budget) -> None:
        for count, _ in enumerate(sweep_packing(self._plan, self._part.dark, budget), start=1):
            self._whole.offer_bound(self._part, count, "packing")

    def _drop_dominated(self, budget: Budget) -> None:
        self._coverage = Coverage(self._plan, self._part.dark, budget)
        self._coverage.drop_dominated(budget)
        self._whole.offer(self._part, list(self._coverage.greedy(budget)), "greedy")

    def _solve_set_cover(self, budget: Budget, last_try: bool = False) -> None:
        def offer(placing: Placing) -> None:
            self._whole.offer(self._part, placing.candles, "cpsat")
            self._whole.offer_bound(self._part, placing.bound, "cpsat")

        if self._coverage:
            spots_for = self._coverage.spots_for(budget)
            model = FewestCandlesModel(spots_named(spots_for), spots_for)
            model.hint(self._coverage.dominators(self._part.candles, budget))
            must_branch = last_try and len(spots_for) <= PARAMETERS.few_clauses
            offer(solve_cover(model, budget, offer, cuts=not must_branch, quiet=self._quiet))

    def _solve_windows(self, budget: Budget) -> None:
        for cover in relight_windows(self._plan, self._part.dark, self._part.candles, budget):
            self._whole.offer(self._part, cover, "windows")
            if self._part.proved:
                return

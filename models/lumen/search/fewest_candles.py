"""The search for the fewest candles that light all that can be lit.

Each sealed-off part of the room is improved apart, by steps of rising cost, until its cover meets
its bound or its share of the budget ends.
"""

from collections.abc import Callable, Collection, Set
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from math import ceil
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.model import FewestCandlesModel, spots_named
from gridwright.models.lumen.search.coverage import Coverage
from gridwright.models.lumen.search.pace import SECONDS_A_VISIT, OutOfBudgetError, paced
from gridwright.models.lumen.search.placing import Placing, place
from gridwright.models.lumen.search.sweep import sweep_packing

_LEAST_SHARE = 0.1
"""Seconds for a part, however many others wait: less would not finish anything."""

_WINDOW_CANDLES = 16
"""Windows of 6 stall early, and windows of 24 are slow in open rooms."""

_WINDOW_SECONDS = 0.25

_FEW_CLAUSES = 500
"""So small a model, if cutting planes did not settle it at once, branches faster without them."""


def fewest_candles(
    plan: FloorPlan,
    cover: Collection[Cell],
    budget: Budget,
    report: Callable[[int, int], None] = lambda value, bound: None,
) -> Placing:
    """Improve on a first cover, and tell `report` of each new value and bound."""
    parts = _split(plan, set(cover), budget)
    value, bound = len(cover), sum(part.bound for part in parts)

    def on_change(more_candles: int, higher_bound: int) -> None:
        nonlocal value, bound
        value, bound = value + more_candles, bound + higher_bound
        report(value, bound)

    report(value, bound)
    # Small parts go first and finish early, which leaves their time to the large ones.
    waiting = sorted((part for part in parts if not part.proved), key=lambda part: -len(part.dark))
    while waiting and not budget.exhausted:
        share = max(budget.left / len(waiting), _LEAST_SHARE)
        _PartSearch(plan, waiting.pop(), on_change).run(budget.portion(share))
    return Placing(sorted(chain.from_iterable(part.candles for part in parts)), value, bound)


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
        floors = paced(plan.parts(), budget, SECONDS_A_VISIT)
        return [_Part(plan, floor & plan.lightable, floor & cover) for floor in floors]
    except OutOfBudgetError:
        return [_Part(plan, plan.lightable, cover)]


class _PartSearch:
    """Improves one part in place, and tells `on_change` how its value and its bound move."""

    def __init__(self, plan: FloorPlan, part: _Part, on_change: Callable[[int, int], None]) -> None:
        self._plan = plan
        self._part = part
        self._on_change = on_change
        self._coverage: Coverage | None = None

    def run(self, budget: Budget) -> None:
        # Each step with the share that it may take of the time then left.
        steps: list[tuple[Callable[[Budget], None], float]] = [
            (self._pack, 0.5),
            (self._reduce, 0.6),
            (self._solve_whole, 0.1),  # Most rooms are proved here.
            (self._solve_windows, 0.4),
            (partial(self._solve_whole, last_try=True), 1),
            (self._solve_windows, 1),  # Time is left only if the whole was too large to model.
        ]
        for step, share in steps:
            if not self._part.proved and not budget.exhausted:
                with suppress(OutOfBudgetError):
                    step(budget.portion(share * budget.left))

    def _pack(self, budget: Budget) -> None:
        for count, _ in enumerate(sweep_packing(self._plan, self._part.dark, budget), start=1):
            self._offer_bound(count)

    def _reduce(self, budget: Budget) -> None:
        self._coverage = Coverage(self._plan, self._part.dark, budget)
        self._coverage.drop_spots_and_cells(budget)
        self._offer(list(self._coverage.greedy(budget)))

    def _solve_whole(self, budget: Budget, last_try: bool = False) -> None:
        if self._coverage:
            spots_for = self._coverage.spots_for(budget)
            model = FewestCandlesModel(spots_named(spots_for), spots_for)
            model.hint(self._coverage.stand_ins(self._part.candles, budget))
            must_branch = last_try and len(spots_for) <= _FEW_CLAUSES
            self._offer_placing(place(model, budget, self._offer_placing, cuts=not must_branch))

    def _solve_windows(self, budget: Budget) -> None:
        """Take away some neighbouring candles, and let CP-SAT light what that leaves dark."""
        part = self._part
        random = Random(budget.options.seed + len(part.candles))
        failures = 0
        while len(part.candles) > max(part.bound, _WINDOW_CANDLES, failures):
            before = len(part.candles)
            window = self._candles_around(random.choice(sorted(part.candles)))
            kept = part.candles - window
            coverage = Coverage(self._plan, self._left_dark(window, kept), budget)
            coverage.drop_spots_and_cells(budget)
            spots_for = coverage.spots_for(budget)
            model = FewestCandlesModel(spots_named(spots_for), spots_for)
            with suppress(OutOfBudgetError):
                self._offer(kept.union(place(model, budget.portion(_WINDOW_SECONDS)).candles))
            failures = failures + 1 if len(part.candles) == before else 0

    def _candles_around(self, centre: Cell) -> set[Cell]:
        by_distance = (sorted(ring & self._part.candles) for ring in self._plan.rings([centre]))
        return set(islice(chain.from_iterable(by_distance), _WINDOW_CANDLES))

    def _left_dark(self, window: set[Cell], kept: set[Cell]) -> set[Cell]:
        at_risk = self._plan.within_reach(window) & self._part.dark
        kept_nearby = self._plan.within_reach(at_risk) & kept
        return at_risk - self._plan.within_reach(kept_nearby)

    def _offer(self, candles: Collection[Cell]) -> None:
        """An equal cover is taken too: it gives the next window something new."""
        if (change := len(candles) - len(self._part.candles)) <= 0:
            self._part.candles = set(candles)
            self._on_change(change, 0)

    def _offer_bound(self, bound: int) -> None:
        if (change := bound - self._part.bound) > 0:
            self._part.bound = bound
            self._on_change(0, change)

    def _offer_placing(self, placing: Placing) -> None:
        self._offer(placing.candles)
        self._offer_bound(placing.bound)

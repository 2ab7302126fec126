"""Large neighbourhood search: take away neighbouring candles, and relight what goes dark."""

from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import chain, islice
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.search.cover_solver import solve_cover
from gridwright.models.lumen.search.coverage import Coverage
from gridwright.models.lumen.search.deadline import OutOfBudgetError
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.set_cover import FewestCandlesModel, spots_named


def relight_windows(
    plan: FloorPlan, dark: Set[Cell], cover: set[Cell], budget: Budget
) -> Iterator[set[Cell]]:
    """Covers of `dark`, none larger than the last, until every candle has had its chance."""
    random = Random(budget.options.seed + len(cover))
    failures = 0
    while len(cover) > max(PARAMETERS.window_candles, failures):
        window = candles_around(plan, random.choice(sorted(cover)), cover)
        kept, before = cover - window, len(cover)
        coverage = Coverage(plan, _left_dark(plan, window, kept) & dark, budget)
        coverage.drop_dominated(budget)
        spots_for = coverage.spots_for(budget)
        model = FewestCandlesModel(spots_named(spots_for), spots_for)
        with suppress(OutOfBudgetError):
            found = solve_cover(model, budget.portion(PARAMETERS.window_seconds), quiet=True)
            # An equal cover is taken too: it gives the next window something new.
            if found.value <= len(window):
                yield (cover := kept.union(found.candles))
        failures = failures + 1 if len(cover) == before else 0


def candles_around(plan: FloorPlan, centre: Cell, candles: Set[Cell]) -> set[Cell]:
    by_distance = (sorted(ring & candles) for ring in plan.rings([centre]))
    return set(islice(chain.from_iterable(by_distance), PARAMETERS.window_candles))


def _left_dark(plan: FloorPlan, window: set[Cell], kept: set[Cell]) -> set[Cell]:
    at_risk = plan.within_reach(window)
    kept_nearby = plan.within_reach(at_risk) & kept
    return at_risk - plan.within_reach(kept_nearby)

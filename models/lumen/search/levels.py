"""The light that given candles cast: from the level model if it fits, or else ring by ring."""

from collections.abc import Collection

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.model import LevelModel
from gridwright.models.result import InternalError, Status

_SECONDS_A_CELL = 3e-5
_SECONDS_A_CELL_AND_STEP = 3e-6
"""Presolve goes over the whole model about once for each step that the light travels."""

_MOST_SECONDS = 3.2
"""Enough for 250 by 250 cells at strength 6. A larger model is too slow to heed a stop."""


def find_levels(plan: FloorPlan, candles: Collection[Cell], budget: Budget) -> dict[Cell, int]:
    """The level of each floor cell. It is exact however little of the budget is left."""
    levels = spread_levels(plan, candles)
    steps = len(set(levels.values()))
    seconds = len(plan.floor) * (_SECONDS_A_CELL + steps * _SECONDS_A_CELL_AND_STEP)
    if budget.stopped or seconds > min(budget.left, _MOST_SECONDS):
        return levels
    return solve_levels(plan, candles, budget) or levels


def solve_levels(
    plan: FloorPlan, candles: Collection[Cell], budget: Budget
) -> dict[Cell, int] | None:
    """The level model's solution, or None if the budget ends first."""
    light = LevelModel(plan, candles)
    if budget.exhausted:
        return None
    status, solver = cpsat.run(light.model, budget)
    if status is Status.INFEASIBLE:
        raise InternalError("CP-SAT found no levels, though every room has them")
    if not status.solved:
        return None
    return {cell: solver.value(level) for cell, level in light.level.items()}


def spread_levels(plan: FloorPlan, candles: Collection[Cell]) -> dict[Cell, int]:
    levels = dict.fromkeys(plan.floor, 0)
    for level, ring in zip(range(plan.strength, 0, -1), plan.rings(candles), strict=False):
        levels.update(dict.fromkeys(ring, level))
    return levels

"""A first answer and a first bound, each from one pass over the room in reading order.

Neither needs a table or a model, so a room of any size has both.
"""

from collections.abc import Iterator, Set

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.search.deadline import spend
from gridwright.models.lumen.search.parameters import PARAMETERS


def sweep_cover(plan: FloorPlan, budget: Budget) -> list[Cell]:
    """Candles that light all that can be lit, those that lit the most new cells first."""
    dark = set(plan.lightable)
    gain: dict[Cell, int] = {}
    overtime = 0.0
    for cell in plan.floor:
        if overtime > PARAMETERS.sweep_overtime:
            # A wasteful answer is better than none: take every spot that could still help.
            gain |= dict.fromkeys(sorted(plan.within_reach(dark) & plan.spots), 0)
            break
        if cell in dark:
            near = plan.within_reach([cell])
            # What lies behind the sweep is lit already, so the candle goes as far ahead as it can.
            spot = max(near & plan.spots, key=lambda s: (s in dark, s.row + s.col, s.row))
            lit = plan.within_reach([spot])
            gain[spot] = len(lit & dark)
            dark -= lit

            work = PARAMETERS.seconds_a_sweep_step(len(near) + len(lit))
            budget.charge(work)
            overtime += work if budget.exhausted else 0
    return sorted(gain, key=gain.__getitem__, reverse=True)


def sweep_packing(plan: FloorPlan, dark: Set[Cell], budget: Budget) -> Iterator[Cell]:
    """Dark cells of which no candle lights two. Each needs its own, so their number is a bound."""
    sharing_a_spot: set[Cell] = set()
    for cell in sorted(dark):
        if cell not in sharing_a_spot:
            yield cell
            rivals = plan.within_reach(plan.spots_for(cell))
            sharing_a_spot |= rivals
            spend(budget, PARAMETERS.seconds_a_sweep_step(len(rivals)))

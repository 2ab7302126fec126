"""A first answer and a first bound, each from one pass over the room in reading order.

Neither needs a table or a model, so a room of any size has both.
"""

from collections import Counter

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.search.parameters import PARAMETERS


def first_cover(plan: FloorPlan, budget: Budget) -> list[Cell]:
    """Candles that light all that can be lit, those that lit the most new cells first."""
    dark, spots = set(plan.lightable_places), set(plan.places(plan.spots))
    gain = dict.fromkeys(_diamond_tiling(plan), plan.most_lit_by_one)
    dark -= plan.places_within_reach(gain)
    overtime = 0.0
    for cell in filter(dark.__contains__, plan.cell_at):
        if overtime > PARAMETERS.sweep_overtime:
            # A wasteful answer is better than none: take every spot that could still help.
            gain |= dict.fromkeys(sorted(plan.places_within_reach(dark) & spots), 0)
            break
        near = plan.places_within_reach([cell]) & spots
        # What lies behind the sweep is lit already, so the candle goes as far ahead as it can.
        spot = max(near & dark or near, key=lambda place: (sum(plan.cell_at[place]), place))
        lit = plan.places_within_reach([spot])
        gain[spot] = len(lit & dark)
        dark -= lit

        work = (10 + len(near) + len(lit)) * PARAMETERS.seconds_per_visit
        budget.charge(work)
        overtime += work if budget.exhausted else 0
    return plan.cells_at(sorted(gain, key=gain.__getitem__, reverse=True))


def packing_bound(plan: FloorPlan, budget: Budget) -> int:
    """How many dark cells it finds of which no candle lights two. Each needs its own candle."""
    apart, spots, count = set(plan.lightable_places), set(plan.places(plan.spots)), 0
    for cell in filter(apart.__contains__, plan.cell_at):
        if budget.exhausted:
            break
        rivals = plan.places_within_reach(plan.places_within_reach([cell]) & spots)
        apart -= rivals
        count += 1
        budget.charge(len(rivals) * PARAMETERS.seconds_per_visit)
    return count


def _diamond_tiling(plan: FloorPlan) -> list[int]:
    """With 4 moves a candle lights a diamond, and diamonds on this lattice tile an open floor."""
    (width, height), reach = plan.room.box, plan.reach
    is_open = len(plan.spots & plan.dark) >= PARAMETERS.open_floor_share * width * height
    if plan.room.moves == 8 or not is_open or not 0 < 4 * reach < min(width, height):
        return []

    def shift(row: int, col: int) -> int:
        return (row * (2 * reach + 1) + col) % plan.most_lit_by_one

    # Take the shift with the fewest diamonds, counting those that only reach into the room.
    rows, cols = range(-reach, height + reach), range(-reach, width + reach)
    best, _ = Counter(shift(row, col) for row in rows for col in cols).most_common()[-1]
    return plan.places(cell for cell in plan.floor if shift(*cell) == best and cell in plan.spots)

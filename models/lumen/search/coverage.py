"""Which spots light which dark cells, and which of either can be ignored.

Sets of cells are Python integers, one bit a cell. A union or a subset test then costs the same
for a candle that lights nine cells as for one that lights a thousand.
"""

from collections.abc import Iterator, Set
from functools import reduce
from heapq import heapify, heappop, heappush
from operator import or_

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.search.deadline import OutOfBudgetError, paced, spend
from gridwright.models.lumen.search.parameters import PARAMETERS


class Coverage:
    """A table of the spots within reach of some dark cells.

    A method raises OutOfBudgetError when its budget ends, or when its answer would be too large.
    What has been dropped by then was dropped rightly, so the table can still be used.
    """

    def __init__(self, plan: FloorPlan, dark: Set[Cell], budget: Budget) -> None:
        self._cells = sorted(plan.within_reach(dark))
        if len(self._cells) > PARAMETERS.max_table_cells:
            raise OutOfBudgetError
        self._dark = self._as_bits(dark)
        self._spots = self._as_bits(plan.spots)
        self._seconds_a_cell = PARAMETERS.seconds_a_table_row(len(self._cells))
        # Reach is mutual, so one table gives both a spot's cells and a cell's spots.
        self._near = self._tabulate(plan, budget)

    def spots_for(self, budget: Budget) -> dict[Cell, list[Cell]]:
        """For each dark cell, the spots that would light it.

        Each such pair is a literal of a model, so this is where a model is sized.
        """
        table = {cell: self._spots_near(cell) for cell in self._each(self._dark, budget)}
        pairs = sum(row.bit_count() for row in table.values())
        if pairs > PARAMETERS.max_pairs or pairs * PARAMETERS.seconds_a_pair > budget.left:
            raise OutOfBudgetError
        spots_for = {}
        for cell, row in table.items():
            spend(budget, row.bit_count() * PARAMETERS.seconds_a_pair)
            spots_for[self._cells[cell]] = [self._cells[spot] for spot in _members(row)]
        return spots_for

    def dominators(self, candles: Set[Cell], budget: Budget) -> set[Cell]:
        """These candles, each moved to a spot that was not dropped and is at least as good."""
        return {
            self._cells[next(self._near_all(self._dark_near(spot), among=self._spots))]
            for spot in self._each(self._as_bits(candles), budget)
        }

    def gains(self, budget: Budget) -> list[int]:
        """How many dark cells each spot would light alone."""
        return [self._dark_near(spot).bit_count() for spot in self._each(self._spots, budget)]

    def greedy(self, budget: Budget) -> Iterator[Cell]:
        """Again and again, the spot that lights the most cells that are still dark."""
        dark = self._dark
        queue = [
            (-self._dark_near(spot).bit_count(), spot) for spot in self._each(self._spots, budget)
        ]
        heapify(queue)
        # Gains only fall, so a spot whose gain has not changed since it was queued is the best.
        while dark and queue:
            spend(budget, self._seconds_a_cell)
            queued, spot = heappop(queue)
            gain = (self._near[spot] & dark).bit_count()
            if gain == -queued:
                dark &= ~self._near[spot]
                yield self._cells[spot]
            elif gain:
                heappush(queue, (-gain, spot))

    def drop_dominated_spots(self, budget: Budget) -> None:
        """Ignore a spot if another lights all the dark cells that it does."""
        for spot in self._each(self._spots, budget):
            others = self._spots ^ (1 << spot)
            if next(self._near_all(self._dark_near(spot), among=others), None) is not None:
                self._spots = others

    def drop_dominated_cells(self, budget: Budget) -> None:
        """Ignore a cell if whatever lights some other cell lights it too.

        This holds when every cell must be lit, but not when lit cells are counted.
        """
        for cell in self._each(self._dark, budget):
            if self._dark & (1 << cell):
                others = self._dark ^ (1 << cell)
                for implied in self._near_all(self._spots_near(cell), among=others):
                    self._dark ^= 1 << implied

    def drop_dominated(self, budget: Budget) -> None:
        """Alternate the two rules, since each gives the other more to drop."""
        while True:
            before = self._spots.bit_count() + self._dark.bit_count()
            self.drop_dominated_spots(budget)
            self.drop_dominated_cells(budget)
            after = self._spots.bit_count() + self._dark.bit_count()
            if after >= PARAMETERS.settled_share * before:
                return

    def _tabulate(self, plan: FloorPlan, budget: Budget) -> list[int]:
        """Within k + 1 steps of a cell lies what is within k steps of it or of a neighbour."""
        number = {cell: index for index, cell in enumerate(self._cells)}
        groups = [
            [number[other] for other in (cell, *plan.neighbours[cell]) if other in number]
            for cell in paced(self._cells, budget, self._seconds_a_cell)
        ]
        near = [1 << index for index in range(len(groups))]
        for _ in range(plan.reach):
            wider = [
                reduce(or_, [near[index] for index in group])
                for group in paced(groups, budget, self._seconds_a_cell)
            ]
            if wider == near:
                break
            near = wider
        return near

    def _near_all(self, wanted: int, among: int) -> Iterator[int]:
        """The cells of `among` that have all the `wanted` ones within reach."""
        while among:
            candidate = among.bit_length() - 1
            if missed := wanted & ~self._near[candidate]:
                # One missed cell rules out every other candidate that misses it as well.
                among &= self._near[missed.bit_length() - 1]
            else:
                among ^= 1 << candidate
                yield candidate

    def _spots_near(self, cell: int) -> int:
        return self._near[cell] & self._spots

    def _dark_near(self, spot: int) -> int:
        return self._near[spot] & self._dark

    def _as_bits(self, cells: Set[Cell]) -> int:
        digits = "".join("01"[cell in cells] for cell in reversed(self._cells))
        return int(digits or "0", base=2)

    def _each(self, bits: int, budget: Budget) -> Iterator[int]:
        return paced(_members(bits), budget, self._seconds_a_cell)


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (highest := bits.bit_length() - 1)
        bits ^= 1 << highest

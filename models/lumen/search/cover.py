"""A room's question as a covering problem: numbered spots and cells, and which lights which."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]  # Whole numbers, of various widths.
Reals = NDArray[Any]
Flags = NDArray[np.bool_]


class Table(NamedTuple):
    """Lists of numbers, stored end to end. Row i is `items[starts[i] : starts[i + 1]]`."""

    starts: Numbers
    items: Numbers

    @classmethod
    def of(cls, sizes: Any, items: Numbers) -> Self:
        return cls(np.append(0, np.cumsum(sizes, dtype=int)), items.astype(np.uint32, copy=False))

    @property
    def sizes(self) -> Numbers:
        return np.diff(self.starts)

    def row(self, index: int) -> Numbers:
        return self.items[self.starts[index] : self.starts[index + 1]]

    def rows(self, which: Flags | Numbers) -> "Table":
        starts = self.starts[:-1][which]
        sizes = self.starts[1:][which] - starts
        places = np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return Table.of(sizes, self.items[places])

    def columns(self, which: Flags) -> "Table":
        """The table with only these items, numbered anew."""
        number = np.cumsum(which, dtype=np.uint32) - 1
        return Table.of(self.fold(np.add, which), number[self.items[which[self.items]]])

    def fold(self, operation: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """For each row, the sum, minimum or maximum of its items' values. An empty row gives 0."""
        filled = self.sizes > 0
        folded = operation.reduceat(values[self.items], self.starts[:-1][filled])
        result = np.zeros(len(filled), folded.dtype)
        result[filled] = folded
        return result

    def transposed(self, columns: int) -> "Table":
        pairs = self.items.astype(np.int64) << 32
        pairs |= np.repeat(np.arange(len(self.sizes), dtype=np.uint32), self.sizes)
        pairs.sort()
        return Table(np.searchsorted(pairs, np.arange(columns + 1) << 32), pairs.astype(np.uint32))


@dataclass(frozen=True, eq=False)
class Cover:
    """Choose spots of the least cost, so that each cell is lit by as many as it demands.

    With a `limit`, choose at most so many spots, and leave the fewest cells dark. Every cost and
    demand is then 1. Either way the *score* is minimised: `offset` plus the cost or the dark
    cells.
    """

    spots: Numbers
    """The place of each spot in the FloorPlan, in rising order."""
    cost: Numbers
    demand: Numbers
    cells_of: Table
    limit: int | None = None
    offset: int = 0
    taken: tuple[int, ...] = ()
    """Spots that have been given a candle, and so have left the problem."""

    @cached_property
    def spots_of(self) -> Table:
        return self.cells_of.transposed(len(self.demand))

    @property
    def pairs(self) -> int:
        return len(self.cells_of.items)

    def times_lit(self, chosen: Flags) -> Numbers:
        return np.bincount(self.cells_of.rows(chosen).items, minlength=len(self.demand))

    def shortfall(self, chosen: Flags) -> Numbers:
        """How many more candles each cell needs."""
        missing: Numbers = self.demand - self.times_lit(chosen)
        return missing.clip(min=0)

    def scores(self, chosen: Flags) -> Numbers:
        """Each part's share of the score."""
        if self.limit is None:
            return self.totals(self.parts[0], self.cost * chosen)
        return self.totals(self.parts[1], self.shortfall(chosen))

    def score(self, chosen: Flags) -> int:
        counted = self.cost[chosen] if self.limit is None else self.shortfall(chosen)
        return self.offset + int(counted.sum())

    def only(self, spots: Flags, cells: Flags) -> "Cover":
        """The problem with only these spots and cells."""
        table = self.cells_of if spots.all() else self.cells_of.rows(spots)
        table = table if cells.all() else table.columns(cells)
        spots_left, cost, demand = self.spots[spots], self.cost[spots], self.demand[cells]
        return replace(self, spots=spots_left, cost=cost, demand=demand, cells_of=table)

    def deciding(self, taken: Flags, refused: Flags) -> "Cover":
        """The problem that is left once some spots have a candle, and others may not."""
        demand, placed = self.shortfall(taken), (*self.taken, *self.spots[taken].tolist())
        rest = replace(self, demand=demand, taken=placed).only(~taken & ~refused, demand > 0)
        if self.limit is None:
            return replace(rest, offset=self.score(taken))
        return replace(rest, limit=self.limit - int(taken.sum()))

    def with_cells(self, rows: Sequence[Collection[int]], demand: Sequence[int]) -> "Cover":
        """The problem with further cells, each given by the numbers of its spots."""
        items = np.append(self.spots_of.items, np.fromiter(chain(*rows), np.uint32))
        table = Table.of([*self.spots_of.sizes, *map(len, rows)], items)
        demands = np.array([*self.demand, *demand], dtype=int)
        return replace(self, demand=demands, cells_of=table.transposed(len(self.spots)))

    @cached_property
    def parts(self) -> tuple[Numbers, Numbers]:
        """A number for each spot and for each cell, which is the same where light connects them."""
        if self.limit is not None:  # The limit connects them all.
            return 0 * self.cost, 0 * self.demand
        part = np.arange(len(self.spots))
        while True:
            of_cell = self.spots_of.fold(np.minimum, part)
            least = np.where(self.cells_of.sizes, self.cells_of.fold(np.minimum, of_cell), part)
            if (least == part).all():
                return part, of_cell
            np.minimum.at(part, part.copy(), least)
            while (part[part] != part).any():
                part = part[part]

    def totals(self, parts: Numbers, values: Numbers) -> Numbers:
        """The sum of the values in each part."""
        sums = np.zeros(len(self.spots) + 1, int)
        np.add.at(sums, parts, values)
        return sums

    def merged(self, old: Flags, new: Flags, changed: Flags) -> Flags:
        """The better of two solutions, chosen anew in each region where they differ.

        A tie goes to the new one if it has `changed` there, and is not merely out of date.
        """
        if self.limit is not None:
            return new if self.score(new) <= self.score(old) else old
        differ, result = old ^ new, old.copy()
        region, _ = self.deciding(old & new, refused=~(old | new)).parts
        saving = self.totals(region, np.where(old, self.cost, -self.cost)[differ])
        is_recent = self.totals(region, changed[differ].astype(int)) > 0
        result[differ] ^= ((saving > 0) | ((saving == 0) & is_recent))[region]
        return result

    def completed(self, chosen: Flags) -> Flags:
        """These spots and, again and again, the one that lights the most for its cost."""
        chosen, short = chosen.copy(), self.shortfall(chosen)
        gain = np.bincount(self.spots_of.rows(short > 0).items, minlength=len(chosen))
        worth = np.where(chosen, 0, gain / self.cost)
        for _ in range(int((~chosen).sum() if self.limit is None else self.limit - chosen.sum())):
            if not worth[spot := int(worth.argmax())]:
                break
            chosen[spot], cells = True, self.cells_of.row(spot)
            short[cells] -= 1
            rivals = np.append(self.spots_of.rows(cells[short[cells] == 0]).items, spot)
            np.subtract.at(gain, rivals, 1)
            worth[rivals] = np.where(chosen[rivals], 0, gain[rivals] / self.cost[rivals])
        return chosen

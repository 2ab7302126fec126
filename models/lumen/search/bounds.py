"""Bounds on a cover's score, from any prices for its cells, in exact whole numbers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gridwright.models.lumen.search.cover import Cover, Flags, Numbers, Reals

MAX_COST = 2**24
"""Of a spot. Prices then have at least 8 binary places, and their sums fit in 64 bits."""


class Prices:
    """A solution of the dual relaxation, rounded down to multiples of 1 / `scale`."""

    def __init__(self, cover: Cover, prices: Reals) -> None:
        self._cover, highest = cover, int(cover.cost.max(initial=1))
        self.scale = 2 ** (32 - highest.bit_length())
        self._cost = cover.cost * self.scale
        self._given = (np.nan_to_num(prices).clip(0, highest) * self.scale).astype(int)
        self._worth = cover.cells_of.fold(np.add, self._given)
        # Cut each price until no spot's cells are worth more than it costs, with a margin.
        excess = cover.spots_of.fold(np.maximum, self._worth / self._cost).clip(min=1e-9)
        self.feasible = (self._given / excess * (1 - 1e-9)).astype(int) * (cover.limit is None)

    def bounds(self) -> Numbers:
        """For each part, the cost or the dark cells that it cannot avoid, times `scale`."""
        cover = self._cover
        of_spot, of_cell = cover.parts
        lagrangian = cover.totals(of_cell, cover.demand * self._given)
        if cover.limit is not None:  # At best, the candles stand on the spots worth the most.
            lagrangian[0] -= np.sort(self._worth)[::-1][: cover.limit].sum()
            return lagrangian
        lagrangian -= cover.totals(of_spot, (self._worth - self._cost).clip(min=0))
        return lagrangian.clip(min=cover.totals(of_cell, cover.demand * self.feasible))

    def rounded_up(self, bounds: Numbers) -> Numbers:
        """A score is a whole number, so a bound on it can be rounded up."""
        rounded: Numbers = -(-bounds // self.scale)
        return rounded

    def piece(self, cells: Flags) -> Cover:
        """The cover of only these cells, in which a spot costs their share of it, times `scale`.

        The shares of a spot add up to no more than its cost. So the optima of separate pieces add
        up to a bound, which is at least that of the prices.
        """
        cover = self._cover
        inside = np.bincount(cover.spots_of.rows(cells).items, minlength=len(cover.cost))
        spots, piece = inside > 0, cover.only(inside > 0, cells)
        table = cover.cells_of.rows(spots)
        unpriced = self._cost[spots] - table.fold(np.add, self.feasible)
        priced = piece.cells_of.fold(np.add, self.feasible[cells])
        return replace(piece, cost=priced + unpriced * inside[spots] // table.sizes, offset=0)


def clusterings(cover: Cover, prices: Reals, fractions: Reals) -> Iterator[Numbers]:
    """Ever larger groups of cells, joined where the relaxation's candles light both.

    The borders end up where few candles matter to both sides, as in doorways.
    """
    used, count = fractions > 1e-3, len(prices)
    table, group = cover.cells_of.rows(used), np.arange(count)
    firsts = np.repeat(table.items[table.starts[:-1]], table.sizes)
    strength = np.repeat(fractions[used], table.sizes) * (prices + prices.mean() / 10)[table.items]
    while (apart := group[firsts] != group[table.items]).any():
        ends = np.sort([group[firsts[apart]], group[table.items[apart]]], axis=0)
        links, link_of_pair = np.unique(ends[0] * count + ends[1], return_inverse=True)
        (one, other), size = np.divmod(links, count), np.bincount(group)
        closeness = np.bincount(link_of_pair, strength[apart]) / size[one] / size[other]
        closest = np.argsort(-closeness, kind="stable")[: len(links) // 3 + 1]
        joined, taken = np.arange(count), set[int]()
        for pair in zip(one[closest].tolist(), other[closest].tolist(), strict=True):
            if taken.isdisjoint(pair):
                taken.update(pair)
                joined[pair[1]] = pair[0]
        yield (group := joined[group])

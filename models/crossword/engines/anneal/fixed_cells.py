"""What stays in place while the box moves: the shape, pinned words and cells that rules name.

A layout keeps its coordinates, and the box is a window that moves over it.
"""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.anneal.clipping import clamped, corner_over
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.partial_layout import Numbers, PartialLayout
from gridwright.models.crossword.engines.anneal.rules import (
    CELL_KINDS,
    Rule,
    Total,
    allows,
    kinds_in,
    only_cell_of,
)
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Kept
from gridwright.models.geometry import Box, Cell


class FixedCells:
    def __init__(
        self, problem: Problem, lengths: Numbers, rules: list[Rule], objective: Total
    ) -> None:
        self._lengths, self._shape = lengths, problem.shape
        self.contents = _allowed_contents(problem, rules)
        """For each cell with rules of its own, the letters that it may hold. None is empty."""
        self._holes = {cell for cell, allowed in self.contents.items() if allowed == {None}}
        names_cells = kinds_in(objective, *rules) & CELL_KINDS
        self.is_cornered = not problem.shape and bool(problem.anchored or names_cells)
        """Whether the layout must start in the box's corner, from which cells are counted."""
        self.floats = not problem.shape and not self.is_cornered
        self.pins = {i: Spot(pin.cell, pin.direction) for i, pin in problem.pins if pin.cell}
        self.kept = next(iter(problem.wishes_of(Kept)), None) if self.floats else None
        if self.kept:
            self.pins = dict(zip(self.kept.words, self.kept.spots, strict=True))
        needed = [cell for cell, allowed in self.contents.items() if None not in allowed]
        needed += [cell for i, spot in self.pins.items() for cell in spot.cells(int(lengths[i]))]
        self._span = [Cell(*map(end, zip(*needed, strict=True))) for end in (min, max) if needed]
        """The first and last corner of the cells that every box must cover, if there are any."""
        self.smallest_boxes = [*problem.pin_boxes]
        """A box must hold each of these."""
        if needed:
            (top, left), (bottom, right) = (
                Cell(0, 0) if self.is_cornered else self._span[0],
                self._span[1],
            )
            self.smallest_boxes.append(Box(right - left + 1, bottom - top + 1))
        self._room: dict[Box, int] = {}
        if problem.shape:
            self._open = np.zeros(problem.shape.box[::-1], dtype=np.bool_)
            for cell in problem.shape.cells.difference(self._holes):
                self._open[cell] = True

    def guarantees(self, rule: Rule) -> bool:
        """Whether a rule always holds, because it is about a cell that is closed."""
        return only_cell_of(rule) in self._holes

    def partial_layout(self, layout: Layout | None) -> PartialLayout:
        if not layout:
            return PartialLayout.of(self._lengths, self.pins if self.kept else {})
        spots = layout.spots
        if self.kept:
            there, here = self.kept.spots[0].start, spots[self.kept.words[0]].start
            rows, cols = there.row - here.row, there.col - here.col
            spots = {index: spot.shifted(rows, cols) for index, spot in spots.items()}
        return PartialLayout.of(self._lengths, spots)

    def closed(self, corner: Cell, box: Box) -> NDArray[np.bool_]:
        """The cells of a box that may hold no letter."""
        if self._shape:
            return ~self._open[corner.row :, corner.col :][: box.height, : box.width]
        closed = np.zeros(box[::-1], dtype=np.bool_)
        for row, col in self._holes:
            closed[row : row + 1, col : col + 1] = True
        return closed

    def room_in(self, box: Box) -> int:
        """The most open cells that a box can have in the shape."""
        if box not in self._room:
            self._room[box] = int(_sums_in(box, self._open).max())
        return self._room[box]

    def corner_for(self, layout: PartialLayout, box: Box, share: float, random: Random) -> Cell:
        """Where to lay a box over a layout, with this share of the spare room above and left."""
        if self.is_cornered:
            return Cell(0, 0)
        if self._shape:
            return self._corner_in_the_shape(layout, box, random)
        corner = corner_over(*layout.bounds(), box, share, share)
        return clamped(corner, *self._corners_for(box)) if self._span else corner

    def _corners_for(self, box: Box) -> tuple[Cell, Cell]:
        """The first and the last corner at which a box covers all the cells that it must."""
        first, last = self._span
        return Cell(last.row - box.height + 1, last.col - box.width + 1), first

    def _corner_in_the_shape(self, layout: PartialLayout, box: Box, random: Random) -> Cell:
        """Where it has the most open cells, and keeps the most of the layout."""
        appeal, placed = self._open.astype(np.float64), layout.placed
        bottoms, rights = layout.ends
        for rows, cols in ((layout.rows, layout.cols), (bottoms - 1, rights - 1)):
            half_words = ANNEALING.weight_of_a_kept_letter * layout.lengths[placed] / 2
            appeal[rows[placed], cols[placed]] += half_words
        sums = _sums_in(box, appeal)
        if self._span:
            for lines, first, last in zip(
                np.indices(sums.shape), *self._corners_for(box), strict=True
            ):
                sums[(lines < first) | (lines > last)] = -1
        return Cell(*random.choice(np.argwhere(sums == sums.max()).tolist()))


def _allowed_contents(problem: Problem, rules: list[Rule]) -> dict[Cell, set[str | None]]:
    anything = {None, *(letter for word in problem.words for letter in word)}
    contents: dict[Cell, set[str | None]] = {}
    for rule in rules:
        if cell := only_cell_of(rule):
            contents[cell] = {one for one in contents.get(cell, anything) if allows(rule, one)}
    return contents


def _sums_in(box: Box, numbers: NDArray[Any]) -> NDArray[Any]:
    """For each corner at which a box fits in a grid of numbers, the sum of those that it covers."""
    sums = np.pad(numbers, (1, 0)).cumsum(0).cumsum(1)
    sums = sums[box.height :] - sums[: -box.height]
    within: NDArray[Any] = sums[:, box.width :] - sums[:, : -box.width]
    return within

"""What lies under the box: cells that are closed and words that cannot move.

A sketch keeps its coordinates, and the box is a window that moves over it.
"""

from collections.abc import Collection
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.sketch import Numbers, Sketch
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Kept
from gridwright.models.geometry import Box, Cell


class Ground:
    def __init__(
        self, problem: Problem, lengths: Numbers, holes: Collection[Cell], *, names_cells: bool
    ) -> None:
        self._lengths, self._shape, self._holes = lengths, problem.shape, holes
        self.is_cornered = not problem.shape and bool(problem.anchored or names_cells)
        """Whether the layout's corner, from which named cells are counted, is the box's."""
        self.floats = not problem.shape and not self.is_cornered
        self.pins = {i: Spot(pin.cell, pin.direction) for i, pin in problem.pins if pin.cell}
        self.kept = next(iter(problem.wishes_of(Kept)), None) if self.floats else None
        if self.kept:
            self.pins = dict(zip(self.kept.words, self.kept.spots, strict=True))
        self._pinned_corner, self._pinned_box = Sketch.of(lengths, self.pins).bounds()
        self.least_boxes = [*problem.pin_boxes, self._pinned_box]
        """A box must hold each of these."""
        self._room: dict[Box, int] = {}
        if problem.shape:
            self._open = np.zeros(problem.shape.box[::-1], dtype=np.bool_)
            for cell in problem.shape.cells.difference(holes):
                self._open[cell] = True

    def sketch_of(self, layout: Layout | None) -> Sketch:
        if not layout:
            return Sketch.of(self._lengths, self.pins if self.kept else {})
        spots = layout.spots
        if self.kept:
            there, here = self.kept.spots[0].start, spots[self.kept.words[0]].start
            rows, cols = there.row - here.row, there.col - here.col
            spots = {index: spot.shifted(rows, cols) for index, spot in spots.items()}
        return Sketch.of(self._lengths, spots)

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

    def corner_for(self, sketch: Sketch, box: Box, share: float, random: Random) -> Cell:
        """Where to lay a box over a sketch, with this share of the spare room above and left."""
        if self.is_cornered:
            return Cell(0, 0)
        if self._shape:
            return self._corner_in_the_shape(sketch, box, random)
        (top, left), size = sketch.bounds()
        row = top - round(share * (box.height - size.height))
        col = left - round(share * (box.width - size.width))
        if self.pins:
            rows, cols = self._corners_around_the_pins(box)
            row, col = min(max(row, rows[0]), rows[-1]), min(max(col, cols[0]), cols[-1])
        return Cell(row, col)

    def _corners_around_the_pins(self, box: Box) -> tuple[range, range]:
        (top, left), size = self._pinned_corner, self._pinned_box
        return (
            range(top + size.height - box.height, top + 1),
            range(left + size.width - box.width, left + 1),
        )

    def _corner_in_the_shape(self, sketch: Sketch, box: Box, random: Random) -> Cell:
        """Where it has the most open cells, and keeps the most of the sketch."""
        appeal, placed = self._open.astype(np.float64), sketch.placed
        bottoms, rights = sketch.ends
        for rows, cols in ((sketch.rows, sketch.cols), (bottoms - 1, rights - 1)):
            half_words = ANNEALING.weight_of_a_kept_letter * sketch.lengths[placed] / 2
            appeal[rows[placed], cols[placed]] += half_words
        sums = _sums_in(box, appeal)
        if self.pins:
            for axis, allowed in enumerate(self._corners_around_the_pins(box)):
                sums[~np.isin(np.indices(sums.shape)[axis], allowed)] = -1
        return Cell(*random.choice(np.argwhere(sums == sums.max()).tolist()))


def _sums_in(box: Box, numbers: NDArray[Any]) -> NDArray[Any]:
    """For each corner at which a box fits in a grid of numbers, the sum of those that it covers."""
    sums = np.pad(numbers, (1, 0)).cumsum(0).cumsum(1)
    sums = sums[box.height :] - sums[: -box.height]
    within: NDArray[Any] = sums[:, box.width :] - sums[:, : -box.width]
    return within

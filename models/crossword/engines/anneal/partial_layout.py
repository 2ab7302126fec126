"""A layout that may be unfinished, as the arrays that the compiled code is given and gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.anneal.kernel.state import HORIZONTAL, NONE, VERTICAL
from gridwright.models.crossword.layout import Spot
from gridwright.models.geometry import Box, Cell, Direction

CODES = {Direction.ACROSS: HORIZONTAL, Direction.DOWN: VERTICAL}
_DIRECTIONS = {code: direction for direction, code in CODES.items()}

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class PartialLayout:
    """The direction of an unplaced word is NONE."""

    lengths: Numbers
    rows: Numbers
    cols: Numbers
    directions: Numbers
    extra_penalties: NDArray[np.float64] | float = 0.0

    @classmethod
    def of(cls, lengths: Numbers, spots: Mapping[int, Spot]) -> "PartialLayout":
        rows, cols, directions = np.full((3, len(lengths)), NONE, dtype=np.int64)
        for index, (start, direction) in spots.items():
            (rows[index], cols[index]), directions[index] = start, CODES[direction]
        return cls(lengths, rows, cols, directions)

    def spots(self) -> list[tuple[int, Spot]]:
        triples = zip(self.rows.tolist(), self.cols.tolist(), self.directions.tolist(), strict=True)
        return [
            (index, Spot(Cell(row, col), _DIRECTIONS[code]))
            for index, (row, col, code) in enumerate(triples)
            if code != NONE
        ]

    @property
    def placed(self) -> NDArray[np.bool_]:
        return np.not_equal(self.directions, NONE)

    @property
    def ends(self) -> tuple[Numbers, Numbers]:
        """The row below each word, and the column to its right."""
        is_down = self.directions == VERTICAL
        return (
            self.rows + np.where(is_down, self.lengths, 1),
            self.cols + np.where(is_down, 1, self.lengths),
        )

    def bounds(self) -> tuple[Cell, Box]:
        """The corner and the size of the least box around the letters."""
        placed = self.placed
        if not placed.any():
            return Cell(0, 0), Box(0, 0)
        top, left = int(self.rows[placed].min()), int(self.cols[placed].min())
        bottom, right = (int(ends[placed].max()) for ends in self.ends)
        return Cell(top, left), Box(right - left, bottom - top)

    def cropped(self, corner: Cell, box: Box) -> "PartialLayout":
        bottoms, rights = self.ends
        inside = (self.rows >= corner.row) & (bottoms <= corner.row + box.height)
        inside &= (self.cols >= corner.col) & (rights <= corner.col + box.width)
        return replace(self, directions=np.where(inside, self.directions, NONE))

"""Sets of cells as bitboards: integers with one bit for each cell of a sheet, row after row."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from math import isqrt
from operator import or_

from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Cell, Direction


def union(bitboards: Iterable[int]) -> int:
    return reduce(or_, bitboards, 0)


@lru_cache(maxsize=1000)
def _line(length: int, step: int) -> int:
    return union(1 << k * step for k in range(length))


class Sheet:
    """The cells around a layout, as far as a few more words can reach or many need room."""

    def __init__(self, problem: Problem, layout: Layout) -> None:
        lengths = sorted(map(len, problem.words), reverse=True)
        reach = max(sum(lengths[: KEEPING.few_words]), isqrt(sum(lengths)))
        margin = 1 + min(reach, max(problem.limit))
        self._corner = Cell(layout.corner.row - margin, layout.corner.col - margin)
        width, height = (side + 2 * margin for side in layout.box)
        self.steps = {Direction.ACROSS: 1, Direction.DOWN: width}
        # The outermost cells stay empty, so that no word wraps round to the next row.
        inner_row = (1 << width - 1) - 2
        self.room = union(inner_row << row * width for row in range(1, height - 1))
        if problem.shape:
            columns = range(self._corner.col, self._corner.col + width)
            near = (c for c in problem.shape.cells if c.col in columns and c > self._corner)
            self.room &= union(map(self.bit, near))

    def bit(self, cell: Cell) -> int:
        row, col = cell.row - self._corner.row, cell.col - self._corner.col
        return 1 << row * self.steps[Direction.DOWN] + col

    def bits(self, spot: Spot, length: int) -> int:
        step = self.steps[spot.direction]
        return _line(length, step) << self.bit(spot.start).bit_length() - 1

    def cells(self, bits: int) -> Iterator[Cell]:
        while bits:
            last = bits.bit_length() - 1
            bits ^= 1 << last
            row, col = divmod(last, self.steps[Direction.DOWN])
            yield Cell(row + self._corner.row, col + self._corner.col)

    def beside(self, bits: int, direction: Direction) -> int:
        """The cells that are one step before or after any of these."""
        return bits << self.steps[direction] | bits >> self.steps[direction]

    def parts(self, bits: int) -> Iterator[int]:
        """The groups of cells that hang together."""
        while bits:
            part, grown = 0, bits & -bits
            while grown != part:
                part = grown
                for way in self.steps:
                    grown |= bits & self.beside(grown, way)
            yield part
            bits ^= part

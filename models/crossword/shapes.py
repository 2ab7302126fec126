"""The cells that may hold a letter: typed as a picture, or drawn from a built-in outline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import cos, pi, sin
from typing import Literal

from gridwright.models.geometry import Box, Cell, Direction

ShapeName = Literal["heart", "circle", "star"]
OPEN, CLOSED = "X", "."
MAX_SHAPE_SIDE = 300

_STAR_WAIST = 0.5
"""The inner corners' distance from the centre. A slimmer star has no room in its points."""
_TURNS = [2 * pi * step / 120 for step in range(120)]
_OUTLINES: dict[str, list[tuple[float, float]]] = {
    "heart": [
        (16 * sin(t) ** 3, 5 * cos(2 * t) + 2 * cos(3 * t) + cos(4 * t) - 13 * cos(t))
        for t in _TURNS
    ],
    "circle": [(cos(t), sin(t)) for t in _TURNS],
    "star": [
        (radius * sin(corner * pi / 5), -radius * cos(corner * pi / 5))
        for corner, radius in enumerate([1, _STAR_WAIST] * 5)
    ],
}
"""Polygons, as x to the right and y downwards."""


@dataclass(frozen=True)
class Shape:
    rows: tuple[str, ...]
    """Of equal length, in OPEN and CLOSED."""

    @classmethod
    def typed(cls, lines: Sequence[str]) -> "Shape":
        rows = "\n".join(line.rstrip() for line in lines).rstrip().upper().split("\n")
        width = max(map(len, rows))
        if max(width, len(rows)) > MAX_SHAPE_SIDE:
            raise ValueError(f"a shape has at most {MAX_SHAPE_SIDE} rows and columns")
        for number, row in enumerate(rows, 1):
            if rest := row.lstrip("X#. "):
                raise ValueError(
                    f"{rest[0]!r} in line {number} of the shape is not X (a cell for a letter), "
                    "or #, . or a space (none)"
                )
        if not any(OPEN in row for row in rows):
            raise ValueError("the shape has no X, so no cell for a letter")
        closed = str.maketrans("# ", CLOSED * 2)
        return cls(tuple(row.ljust(width).translate(closed) for row in rows))

    @classmethod
    def named(cls, name: str, box: Box) -> "Shape":
        """A built-in outline, stretched to fill a box. It has the cells whose middle is inside."""
        corners = outline(name, box)
        rows = []
        for y in (row + 0.5 for row in range(box.height)):
            edges = [
                x0 + (x1 - x0) * (y - y0) / (y1 - y0)
                for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]])
                if (y0 <= y) != (y1 <= y)
            ]
            # The left half is mirrored, so that rounding cannot make the two differ.
            middles = (min(col, box.width - 1 - col) + 0.499 for col in range(box.width))
            rows.append("".join((CLOSED, OPEN)[sum(e < x for e in edges) % 2] for x in middles))
        return cls(tuple(rows))

    @staticmethod
    def natural_box(name: str, width: int) -> Box:
        """The box of this width in which a built-in outline keeps its proportions."""
        xs, ys = zip(*_OUTLINES[name], strict=True)
        return Box(width, max(1, round(width * (max(ys) - min(ys)) / (max(xs) - min(xs)))))

    @property
    def box(self) -> Box:
        return Box(len(self.rows[0]), len(self.rows))

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(cell for cell in self.box.cells() if self.rows[cell.row][cell.col] == OPEN)

    def runs(self, direction: Direction) -> list[int]:
        """The length of each stretch of open cells in this direction."""
        columns = map("".join, zip(*self.rows, strict=True))
        lines = self.rows if direction is Direction.ACROSS else columns
        return [len(run) for line in lines for run in line.split(CLOSED) if run]


def outline(name: str, box: Box) -> list[tuple[float, float]]:
    """The corners of a built-in outline that fills a box, clockwise."""
    xs, ys = zip(*_OUTLINES[name], strict=True)
    return list(zip(_stretched(xs, box.width), _stretched(ys, box.height), strict=True))


def _stretched(values: Sequence[float], extent: int) -> list[float]:
    return [extent * (value - min(values)) / (max(values) - min(values)) for value in values]

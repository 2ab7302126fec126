"""Cells, directions and boxes. Rows and columns count from 0 at the top left."""

from enum import StrEnum
from typing import NamedTuple


class Direction(StrEnum):
    ACROSS = "across"
    DOWN = "down"

    @property
    def other(self) -> "Direction":
        return Direction.DOWN if self is Direction.ACROSS else Direction.ACROSS


class Cell(NamedTuple):
    row: int
    col: int

    def step(self, direction: Direction, distance: int = 1) -> "Cell":
        if direction is Direction.ACROSS:
            return Cell(self.row, self.col + distance)
        return Cell(self.row + distance, self.col)

    def along(self, direction: Direction) -> int:
        """The coordinate that a step in this direction changes."""
        return self.col if direction is Direction.ACROSS else self.row

    def __str__(self) -> str:
        return f"row {self.row}, column {self.col}"


class Box(NamedTuple):
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def aspect(self) -> float:
        """The longer side over the shorter."""
        return max(self) / min(self)

    @property
    def is_wide(self) -> bool:
        return self.width >= self.height

    def transposed(self) -> "Box":
        return Box(self.height, self.width)

    def extent(self, direction: Direction) -> int:
        return self.width if direction is Direction.ACROSS else self.height

    def holds(self, other: "Box") -> bool:
        return other.width <= self.width and other.height <= self.height

    def cells(self) -> list[Cell]:
        return [Cell(row, col) for row in range(self.height) for col in range(self.width)]

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

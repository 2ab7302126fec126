"""A solved crossword's cells, and its words numbered once for every format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gridwright.io.errors import InputError, quoted
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.letters import BLANK, reads_right_to_left
from gridwright.models.crossword.schema import MAX_SIDE, CrosswordResult, Placement, Word
from gridwright.models.crossword.shapes import Shape
from gridwright.models.geometry import Box, Cell, Direction

# As in "(6)", "(3,4)" or "[5 letters]". Numbers above 39 are taken for part of the clue.
_LENGTH_AT_THE_END = re.compile(
    r"(?<!\w)[(\[] ?([1-3]?[0-9](?:(?: ?[,-] ?| )[1-3]?[0-9]){0,20})(?: letters)? ?[)\]]\.?$"
)


@dataclass(frozen=True)
class Slot:
    """The place of one word in the grid. Its text is safe to show."""

    start: Cell
    direction: Direction
    answer: Word
    entry: str
    clue: str | None
    enumeration: str
    """The answer's length, as printed after the clue: (6) or (3,4)."""
    is_filler: bool = False
    picture: str | None = None
    """A data URI. It is the clue, or is shown beside it."""
    wrong_length: str | None = None
    """A length that the clue was typed with, and that the answer does not have."""

    @classmethod
    def of(cls, placed: Placement, result: CrosswordResult) -> "Slot":
        answer = tuple(map(plain, placed.cells))
        length = result.spelling.enumeration(placed.entry)
        clue, wrong_length = plain(placed.clue or "").strip(), None
        if typed := _LENGTH_AT_THE_END.search(clue):
            clue = clue[: typed.start()].rstrip()
            if sum(map(int, re.findall("[0-9]+", typed[1]))) != len(answer) - answer.count(BLANK):
                wrong_length = f"({typed[1]})"
            elif not typed[1].isdigit():
                length = f"({typed[1]})"  # It may show a word break that the entry does not.
        return cls(
            start=Cell(placed.row, placed.col),
            direction=placed.direction,
            answer=answer,
            entry=plain(placed.entry),
            clue=clue or None,
            enumeration=length,
            is_filler=placed.filler,
            picture=placed.picture,
            wrong_length=wrong_length,
        )

    @property
    def has_clue(self) -> bool:
        return bool(self.clue or self.picture)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(self.start.step(self.direction, k) for k in range(len(self.answer)))

    @property
    def letter_count(self) -> int:
        return len(self.answer) - self.answer.count(BLANK)


class NumberedGrid:
    """Slots in clue order: across before down, each by number."""

    def __init__(
        self, slots: Iterable[Slot], shape: Shape | None = None, shape_name: str | None = None
    ) -> None:
        self.shape, self.shape_name = shape, shape_name
        self.slots = sorted(slots, key=lambda slot: (slot.direction is Direction.DOWN, slot.start))
        self.letters = {
            cell: letter
            for slot in self.slots
            for cell, letter in zip(slot.cells, slot.answer, strict=True)
        }
        # An across and a down word that start in one cell share its number.
        starts = sorted({slot.start for slot in self.slots})
        self.numbers = {cell: number for number, cell in enumerate(starts, start=1)}
        self.box = (
            shape.box
            if shape
            else Box(
                width=max(cell.col for cell in self.letters) + 1,
                height=max(cell.row for cell in self.letters) + 1,
            )
        )
        self.right_to_left = any(map(reads_right_to_left, self.letters.values()))

    @classmethod
    def of(cls, result: CrosswordResult) -> "NumberedGrid":
        if not result.placements:
            raise InputError(f"there is no layout to draw: the status is {result.status}")
        for placed in result.placements:
            if not (placed.word and 0 <= placed.row < MAX_SIDE and 0 <= placed.col < MAX_SIDE):
                raise InputError(f"{quoted(placed.entry)} is not on the grid")
        slots = [Slot.of(placed, result) for placed in result.placements]
        if not result.shape:
            return cls(slots)
        shape, wished = Shape(result.shape), result.wishes.shape
        if outside := result.grid().keys() - shape.cells:
            raise InputError(f"the letter at {min(outside)} is outside the shape")
        return cls(slots, shape, wished if isinstance(wished, str) else None)

    @cached_property
    def own_cells(self) -> frozenset[Cell]:
        """The cells of the list's own words, which stand out from those of fillers."""
        return frozenset(cell for slot in self.slots if not slot.is_filler for cell in slot.cells)

    def is_outside_the_shape(self, cell: Cell) -> bool:
        return self.shape is not None and cell not in self.shape.cells

    def running(self, direction: Direction) -> list[Slot]:
        return [slot for slot in self.slots if slot.direction is direction]

    def rows(self) -> list[list[Cell]]:
        """Every cell of the box, filled or not."""
        width, height = self.box
        return [[Cell(row, col) for col in range(width)] for row in range(height)]

    def as_seen(self, cell: Cell) -> Cell:
        """Where a cell is drawn: right-to-left grids are mirrored."""
        return Cell(cell.row, self.box.width - 1 - cell.col) if self.right_to_left else cell

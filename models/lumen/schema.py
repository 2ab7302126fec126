"""A Lumen room and its result, as data."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gridwright.models.geometry import Box, Cell
from gridwright.models.result import FORMAT_VERSION, Definition, Frozen, Result

MAX_SIDE = 1000
MAX_CELLS = 90_000
MAX_STRENGTH = 100_000
MAX_TITLE_LENGTH = 200

FLOOR = "X"
CANDLE = "C"
WALL = "#"
NO_CANDLE = "O"
"""Floor that cannot hold a candle."""

SYMBOLS = FLOOR + CANDLE + WALL + NO_CANDLE
SYMBOLS_EXPLAINED = "X (floor), C (candle), # (wall) or O (floor that cannot hold a candle)"


class Objective(StrEnum):
    DARK = "dark"
    """Count the dark cells of the room as it is."""
    CANDLES = "candles"
    """Add the fewest candles that leave nothing dark."""
    LIT = "lit"
    """Light the most cells with a budget of added candles."""


def check_size(height: int, width: int) -> None:
    """Refuse a room that is empty, or too large to solve within a time limit."""
    if min(height, width) < 1:
        raise ValueError("a room needs at least one row and one column")
    if max(height, width) > MAX_SIDE or height * width > MAX_CELLS:
        raise ValueError(
            f"the room has {height} rows and {width} columns; "
            f"the limit is {MAX_CELLS} cells, and {MAX_SIDE} a side"
        )


def _split_lines(given: Any) -> Any:
    if isinstance(given, str):
        return [line for line in given.splitlines() if line.strip()]
    return given


def _tidy_rows(typed: tuple[str, ...]) -> tuple[str, ...]:
    """The rows in upper case and without spaces, if they form a rectangle of known symbols."""
    rows = tuple("".join(row.split()).upper().replace(".", FLOOR) for row in typed)
    width = len(rows[0]) if rows else 0
    check_size(len(rows), width)
    for index, row in enumerate(rows):
        if len(row) != width:
            raise ValueError(f"row {index} has {len(row)} cells, and row 0 has {width}")
        if rest := row.lstrip(SYMBOLS):
            cell = Cell(index, width - len(rest))
            raise ValueError(f"{rest[0]!r} at {cell} is not {SYMBOLS_EXPLAINED}")
    return rows


Rows = Annotated[
    tuple[str, ...],
    BeforeValidator(_split_lines, json_schema_input_type=str | list[str]),
    AfterValidator(_tidy_rows),
]
Level = Annotated[int, Field(ge=0, le=MAX_STRENGTH)]
MinLevel = Annotated[int, Field(ge=1, le=MAX_STRENGTH)]
Count = Annotated[int, Field(ge=0)]
Moves = Literal[8, 4]


class Room(Definition):
    """A floor plan with its candles, and the question asked about it."""

    format_version: Literal[1] = FORMAT_VERSION
    puzzle: Literal["lumen"] = "lumen"
    title: str | None = Field(default=None, max_length=MAX_TITLE_LENGTH)
    strength: Level
    """The level of a candle's own cell."""
    rows: Rows
    moves: Moves = 8
    """Light steps to all 8 neighbours, or to the 4 that share a side."""
    objective: Objective = Objective.DARK
    budget: Count | None = None
    """How many candles the objective `lit` may add."""
    min_level: MinLevel = 1
    """A cell is lit from this level up, and dark below it."""

    if TYPE_CHECKING:  # The fields accept more than the types in which they are stored.

        def __init__(
            self,
            *,
            strength: int,
            rows: str | Sequence[str],
            title: str | None = None,
            moves: int = 8,
            objective: str = "dark",
            budget: int | None = None,
            min_level: int = 1,
            puzzle: str = "lumen",
            format_version: int = 1,
        ) -> None: ...

    @property
    def box(self) -> Box:
        return Box(width=len(self.rows[0]), height=len(self.rows))

    def cells(self, symbols: str) -> list[Cell]:
        """The cells that hold any of these symbols, in reading order."""
        return [
            Cell(row, col)
            for row, line in enumerate(self.rows)
            for col, symbol in enumerate(line)
            if symbol in symbols
        ]

    @model_validator(mode="after")
    def _lit_has_a_budget(self) -> Self:
        if self.objective is Objective.LIT and self.budget is None:
            raise ValueError("the objective lit needs a budget: how many candles may be added")
        return self


class Position(Frozen):
    """A cell as JSON writes it."""

    row: int
    col: int

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.col)


class RoomResult(Result):
    """`value` counts dark cells, added candles or lit cells, or is that of an own objective.

    A result with no solution shows the room as it is.
    """

    puzzle: Literal["lumen"] = "lumen"
    objective: Objective | str = Field(union_mode="left_to_right")
    """Any other name is that of an objective of one's own."""
    dark: int | None = None
    levels: tuple[tuple[Level | None, ...], ...] | None = None
    """None stands for a wall."""
    candles: tuple[Position, ...] = Field(default=(), max_length=MAX_CELLS)
    """The room's own candles and the added ones."""
    added: tuple[Position, ...] = Field(default=(), max_length=MAX_CELLS)

    # The room that was solved. A result from another program may leave these out.
    strength: Level | None = None
    rows: Rows | None = None
    moves: Moves | None = None
    budget: Count | None = None
    min_level: MinLevel | None = None
    in_place_of: Objective | None = None
    """The room's objective, if an own one took its place. What it demands still holds."""

    @property
    def room_objective(self) -> Objective:
        if isinstance(self.objective, Objective):
            return self.objective
        return self.in_place_of or Objective.DARK

    @model_validator(mode="after")
    def _levels_form_a_rectangle(self) -> Self:
        if self.levels:
            check_size(len(self.levels), len(self.levels[0]))
            if len({len(row) for row in self.levels}) > 1:
                raise ValueError("the rows of levels differ in length")
        return self

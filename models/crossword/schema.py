"""A crossword instance and its result, as data."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from gridwright.models.crossword.letters import BLANK, Language, Spaces, graphemes, spell
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import FORMAT_VERSION, Frozen, Result

MAX_WORDS = 2500
MAX_WORD_LENGTH = 100
MAX_ENTRY_LENGTH = 1000
MAX_CLUE_LENGTH = 2000
MAX_TITLE_LENGTH = 200
MAX_SIDE = 2000
MAX_VERSIONS = 26

Word = tuple[str, ...]
"""The letters of an answer, one a cell."""


class Objective(StrEnum):
    AREA = "area"
    INTERSECTIONS = "intersections"
    SIDE = "side"


class FieldError(ValueError):
    """A fault that only the whole instance shows, with the path of the field to blame."""

    def __init__(self, cause: str, *path: str | int) -> None:
        super().__init__(cause)
        self.path = path


@contextmanager
def _blaming(*path: str | int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise FieldError(str(error), *path) from None


class Entry(Frozen):
    """A word or phrase as typed. A bare string is an entry with no clue."""

    word: str = Field(max_length=MAX_ENTRY_LENGTH)
    clue: str | None = Field(default=None, max_length=MAX_CLUE_LENGTH)


def _parse_entry(given: Any) -> Any:
    """An entry may also be a bare word or number, a pair, or name its word `answer`."""
    if isinstance(given, str) or type(given) is int:
        return {"word": str(given)}
    if isinstance(given, tuple | list) and len(given) == 2:
        return {"word": given[0], "clue": given[1]}
    if isinstance(given, dict) and "word" not in given:
        return {"word" if key == "answer" else key: value for key, value in given.items()}
    if not isinstance(given, dict | Entry):
        raise ValueError('an entry is "cat", ["cat", "It purrs"], or a table of word and clue')
    return given


def _parse_words(given: Any) -> Any:
    """The words may also be a mapping from each word to its clue."""
    if isinstance(given, dict):
        return [(word, None if clue == "" else clue) for word, clue in given.items()]
    return given


def _listed(given: Any) -> Any:
    """One wish needs no brackets."""
    return [given] if isinstance(given, str | dict) else given


def _parse_frame(given: Any) -> Any:
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise ValueError(f"a frame is WIDTHxHEIGHT, such as 12x9, not {given!r:.60}")
    frame = Box(int(match[1]), int(match[2]))
    if min(frame) < 1 or max(frame) > MAX_SIDE:
        raise ValueError(f"a frame's sides are from 1 to {MAX_SIDE}, not {frame}")
    return frame


def _parse_cross(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    names = [name.strip() for name in given.split("+")]
    if len(names) != 2 or not all(names):
        raise ValueError(f"a crossing is WORD+WORD, not {given!r:.60}")
    return names


class Pin(Frozen):
    """A word's direction and, if given, the cell of its first letter in the finished grid."""

    word: str
    direction: Direction
    row: int | None = Field(default=None, ge=0, lt=MAX_SIDE)
    col: int | None = Field(default=None, ge=0, lt=MAX_SIDE)

    @model_validator(mode="after")
    def _has_a_whole_cell(self) -> Self:
        if (self.row is None) != (self.col is None):
            raise ValueError("a pin needs both a row and a column, or neither")
        return self

    @property
    def cell(self) -> Cell | None:
        return None if self.row is None or self.col is None else Cell(self.row, self.col)

    def __str__(self) -> str:
        return f"{self.word}:{self.direction}" + (f"@{self.row},{self.col}" if self.cell else "")


def _parse_pin(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    match = re.fullmatch(r"(.+):\s*(across|down)\s*(?:@\s*(\d+)\s*,\s*(\d+))?\s*", given, re.I)
    if not match:
        raise ValueError(
            f"a pin is WORD:across, WORD:down or WORD:across@ROW,COL, not {given!r:.60}"
        )
    return {"word": match[1], "direction": match[2].lower(), "row": match[3], "col": match[4]}


EntryField = Annotated[
    Entry,
    BeforeValidator(_parse_entry, json_schema_input_type=str | tuple[str, str | None] | Entry),
]
WordsField = Annotated[
    tuple[EntryField, ...],
    Field(min_length=1, max_length=MAX_WORDS, fail_fast=True),
    BeforeValidator(_parse_words, json_schema_input_type=list[EntryField] | dict[str, str | None]),
]
FrameField = Annotated[
    Box,
    BeforeValidator(_parse_frame, json_schema_input_type=str | tuple[int, int]),
    PlainSerializer(str, return_type=str),
]
CrossField = Annotated[
    tuple[str, str], BeforeValidator(_parse_cross, json_schema_input_type=str | tuple[str, str])
]
PinField = Annotated[Pin, BeforeValidator(_parse_pin, json_schema_input_type=str | Pin)]
CrossesField = Annotated[
    tuple[CrossField, ...],
    Field(max_length=MAX_WORDS, fail_fast=True),
    BeforeValidator(_listed, json_schema_input_type=str | list[CrossField]),
]
PinsField = Annotated[
    tuple[PinField, ...],
    Field(max_length=MAX_WORDS, fail_fast=True),
    BeforeValidator(_listed, json_schema_input_type=PinField | list[PinField]),
]


class Wishes(Frozen):
    """What a user asks for beyond the rules. Each is written as on the command line."""

    frame: FrameField | None = None
    max_aspect: float | None = Field(default=None, ge=1)
    cross: CrossesField = ()
    pin: PinsField = ()
    best_effort: bool = False
    versions: int = Field(default=1, ge=1, le=MAX_VERSIONS)
    tiles: bool = False


def check_length(text: str, word: Word) -> None:
    """Refuse an entry that is too short to cross, or too long for the board."""
    if len(word) < 2:
        raise ValueError(f"{text!r:.60} has fewer than two letters")
    if len(word) > MAX_WORD_LENGTH:
        raise ValueError(
            f"{text[:20]!r}... has {len(word)} letters; the limit is {MAX_WORD_LENGTH}"
        )


class Crossword(Frozen):
    """Words to lay out in one connected criss-cross."""

    format_version: Literal[1] = FORMAT_VERSION
    puzzle: Literal["crossword"] = "crossword"
    title: str | None = Field(default=None, max_length=MAX_TITLE_LENGTH)
    words: WordsField
    language: Language | None = None
    spaces: Spaces = "drop"
    objective: Objective = Objective.AREA
    wishes: Wishes = Wishes()

    @cached_property
    def answers(self) -> tuple[Word, ...]:
        """Each entry as it stands in the grid."""
        return tuple(self.spell(entry.word) for entry in self.words)

    def spell(self, text: str) -> Word:
        return spell(text, self.language, self.spaces)

    def find(self, name: str, other_than: int | None = None) -> int:
        """The index of the entry that a wish names. Of repeated words, it means the first."""
        indices = self._indices.get(spell(name[:MAX_ENTRY_LENGTH], self.language))
        if not indices:
            raise ValueError(f"{name!r:.60} is not in the list")
        if indices == [other_than]:
            raise ValueError(f"{name!r:.60} is in the list once, and cannot cross itself")
        return next(index for index in indices if index != other_than)

    @cached_property
    def _indices(self) -> dict[Word, list[int]]:
        indices: dict[Word, list[int]] = {}
        for index, answer in enumerate(self.answers):
            indices.setdefault(tuple(cell for cell in answer if cell != BLANK), []).append(index)
        return indices

    @cached_property
    def crossed_pairs(self) -> tuple[tuple[int, int], ...]:
        """The indices of the two entries of each wished crossing."""
        return tuple(
            (self.find(first), self.find(second, other_than=self.find(first)))
            for first, second in self.wishes.cross
        )

    @cached_property
    def pinned(self) -> tuple[tuple[int, Pin], ...]:
        return tuple((self.find(pin.word), pin) for pin in self.wishes.pin)

    @model_validator(mode="after")
    def _can_be_spelled_and_found(self) -> Self:
        for index, (entry, answer) in enumerate(zip(self.words, self.answers, strict=True)):
            with _blaming("words", index):
                check_length(entry.word, answer)
        with _blaming("wishes", "cross"):
            _ = self.crossed_pairs
        with _blaming("wishes", "pin"):
            _ = self.pinned
        return self


class Placement(Frozen):
    entry: str = Field(max_length=MAX_ENTRY_LENGTH)
    """As typed."""
    word: str = Field(max_length=MAX_ENTRY_LENGTH)
    """As in the grid. A space is a blank cell."""
    row: int
    col: int
    direction: Direction
    length: int
    clue: str | None = Field(default=None, max_length=MAX_CLUE_LENGTH)

    def letters(self) -> dict[Cell, str]:
        """The word's cells, in reading order, with their letters."""
        start = Cell(self.row, self.col)
        return {start.step(self.direction, k): cell for k, cell in enumerate(graphemes(self.word))}


class CrosswordResult(Result):
    """Column 0 is where across words start from, so right-to-left grids are drawn mirrored."""

    puzzle: Literal["crossword"] = "crossword"
    objective: Objective
    width: int | None = None
    height: int | None = None
    intersections: int | None = None
    left_out: tuple[str, ...] = ()
    placements: tuple[Placement, ...] = Field(default=(), max_length=MAX_WORDS, fail_fast=True)
    language: Language | None = None
    spaces: Spaces = "drop"
    wishes: Wishes = Wishes()
    tiles: dict[str, int] | None = None
    """How many of each letter build the layout, when that was wished for."""

    def grid(self) -> dict[Cell, str]:
        return {cell: letter for p in self.placements for cell, letter in p.letters().items()}

    def count_tiles(self) -> dict[str, int]:
        counts = Counter(letter for letter in self.grid().values() if letter != BLANK)
        return dict(sorted(counts.items()))

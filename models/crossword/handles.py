"""The handles: the names in which objectives, wishes and users' rules speak of a layout.

On a model each handle is a variable, and on a finished layout it is a number. So one statement,
such as `m.model.add(m.width <= 12)`, both constrains a search and checks its result.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from operator import index as whole_number
from typing import Any, Generic, NamedTuple, Self, assert_never

from typing_extensions import TypeVar

from gridwright.models.crossword.layout import Layout, pair
from gridwright.models.crossword.schema import Word
from gridwright.models.errors import InputError, quoted
from gridwright.models.geometry import Cell, Direction
from gridwright.models.language import advice
from gridwright.models.notes import note

ValueT = TypeVar("ValueT", default=Any)
"""What a handle gives: a variable on a model, or a number on a layout."""


class Kind(StrEnum):
    PLACED = "placed"
    ROW = "row"
    COL = "col"
    DOWN = "down"
    CROSSINGS = "crossings"
    """These five are of one word. All are 0 for a word that is left out."""
    CROSSES = "crosses"
    FILLED = "filled"
    CROSSINGS_AT = "crossings_at"
    WIDTH = "width"
    HEIGHT = "height"
    AREA = "area"
    SIDE = "side"
    INTERSECTIONS = "intersections"
    ZERO = "zero"
    LETTER = "letter"


WORD_KINDS = (Kind.PLACED, Kind.ROW, Kind.COL, Kind.DOWN, Kind.CROSSINGS)
MEASURE_KINDS = (Kind.WIDTH, Kind.HEIGHT, Kind.AREA, Kind.SIDE, Kind.INTERSECTIONS)


class Handle(NamedTuple):
    """One number of a layout, by its kind and by the words, cell or letter that it is about."""

    kind: Kind
    words: tuple[int, ...] = ()
    cell: Cell = Cell(0, 0)
    letter: str = ""

    def named(self, names: Sequence[str]) -> str:
        """As a variable's name, given the names of all the words."""
        about = [names[index] for index in self.words]
        about += map(str, self.cell) if self.kind in (Kind.FILLED, Kind.LETTER) else ()
        about += filter(None, [self.letter])
        return f"{self.kind}[{','.join(about)}]" if about else self.kind


class WordHandles(tuple[str, ...], Generic[ValueT]):
    """A word's letters, and its handles. All of these are 0 for a word that is left out."""

    handles: "Handles[ValueT]"
    number: int

    @classmethod
    def of(cls, handles: "Handles[ValueT]", number: int, letters: Word) -> Self:
        word = cls(letters)
        vars(word).update(handles=handles, number=number)
        return word

    @property
    def text(self) -> str:
        """Its letters as they are in the grid."""
        return "".join(self)

    @property
    def placed(self) -> ValueT:
        """Whether it is in the layout."""
        return self._value_of(Kind.PLACED)

    @property
    def row(self) -> ValueT:
        """The row of its first letter."""
        return self._value_of(Kind.ROW)

    @property
    def col(self) -> ValueT:
        """The column of its first letter."""
        return self._value_of(Kind.COL)

    @property
    def down(self) -> ValueT:
        """Whether it runs down."""
        return self._value_of(Kind.DOWN)

    @property
    def crossings(self) -> ValueT:
        """How many words cross it."""
        return self._value_of(Kind.CROSSINGS)

    def _value_of(self, kind: Kind) -> ValueT:
        return self.handles.value_of(Handle(kind, (self.number,)))

    def __setattr__(self, name: str, value: object) -> None:
        raise InputError(advice.on_assignment(f"word.{name}"))


class Handles(Generic[ValueT], ABC):
    """Rows and columns count from the first that hold a letter, or from the corner of a shape."""

    model: Any
    _letters: Sequence[Word]

    @abstractmethod
    def value_of(self, handle: Handle) -> ValueT:
        """The variable, or the number, behind a handle."""

    @property
    def width(self) -> ValueT:
        """Of the smallest box around the letters. It is at least 1."""
        return self.value_of(Handle(Kind.WIDTH))

    @property
    def height(self) -> ValueT:
        """Of the smallest box around the letters. It is at least 1."""
        return self.value_of(Handle(Kind.HEIGHT))

    @property
    def area(self) -> ValueT:
        """The width times the height."""
        return self.value_of(Handle(Kind.AREA))

    @property
    def side(self) -> ValueT:
        """The greater of the width and the height."""
        return self.value_of(Handle(Kind.SIDE))

    @property
    def intersections(self) -> ValueT:
        """How many cells lie in two words."""
        return self.value_of(Handle(Kind.INTERSECTIONS))

    @cached_property
    def words(self) -> tuple[WordHandles[ValueT], ...]:
        """In the list's order, with any fillers last."""
        return tuple(WordHandles.of(self, *numbered) for numbered in enumerate(self._letters))

    def word(self, word: str | int | WordHandles[ValueT]) -> WordHandles[ValueT]:
        """One word: as typed, as in the grid, or by its place in the list."""
        if isinstance(word, WordHandles):
            return self.words[word.number]
        try:
            return self.words[self._find(word) if isinstance(word, str) else word]
        except (IndexError, TypeError):
            last = len(self.words) - 1
            raise InputError(f"give a word as text, or by its place from 0 to {last}") from None

    def crosses(
        self, one: str | int | WordHandles[ValueT], other: str | int | WordHandles[ValueT]
    ) -> ValueT:
        """Whether two words cross."""
        words = pair(self.word(one).number, self.word(other).number)
        return self.value_of(Handle(Kind.CROSSES, words) if len(set(words)) > 1 else ZERO)

    def filled(self, row: int, col: int) -> ValueT:
        """Whether a cell holds a letter."""
        return self._at_cell(Kind.FILLED, row, col)

    def letter(self, row: int, col: int, letter: str) -> ValueT:
        """Whether a cell holds this letter."""
        if not (spelt := self._as_in_the_grid(letter)):
            raise InputError(f"{quoted(letter)} is not one letter; give each cell its own")
        return self._at_cell(Kind.LETTER, row, col, spelt)

    def crossings_at(self, letter: str) -> ValueT:
        """How many crossings are at this letter."""
        if not (spelt := self._as_in_the_grid(letter)):
            note(f"m.crossings_at: {quoted(letter)} is not one letter, so it has no crossings")
        return self.value_of(Handle(Kind.CROSSINGS_AT, letter=spelt) if spelt else ZERO)

    def __setattr__(self, name: str, value: object) -> None:
        if name in MEASURE_KINDS:
            raise InputError(advice.on_assignment(f"m.{name}"))
        super().__setattr__(name, value)

    def _at_cell(self, kind: Kind, row: int, col: int, letter: str = "") -> ValueT:
        try:
            cell = Cell(whole_number(row), whole_number(col))
        except TypeError:
            raise InputError(
                f"m.{kind} takes a row and a column that are plain whole numbers. For a cell "
                "that depends on a handle, loop over the cells and use m.implies"
            ) from None
        return self.value_of(Handle(kind, cell=cell, letter=letter) if min(cell) >= 0 else ZERO)

    def _as_in_the_grid(self, letter: str) -> str | None:
        """None if it would not fill exactly one cell."""
        return letter.upper()

    def _find(self, name: str) -> int:
        raise InputError(f"{name!r} is not in the list")


ZERO = Handle(Kind.ZERO)


class LayoutHandles(Handles[int]):
    """The handles of a finished layout. It is its own `model`, and notes what does not hold."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._letters = layout, layout.words
        self.model = self
        self.all_hold = True

    def add(self, holds: bool) -> None:
        self.all_hold &= holds

    def value_of(self, handle: Handle) -> int:
        layout = self._layout
        spot = layout.spots.get(handle.words[0]) if handle.words else None
        match handle.kind:
            case Kind.PLACED:
                return int(spot is not None)
            case Kind.ROW:
                return spot.start.row if spot else 0
            case Kind.COL:
                return spot.start.col if spot else 0
            case Kind.DOWN:
                return int(spot.direction is Direction.DOWN) if spot else 0
            case Kind.CROSSINGS:
                return self._crossings_of[handle.words[0]]
            case Kind.CROSSES:
                return int(handle.words in layout.crossings)
            case Kind.FILLED:
                return int(handle.cell in layout.words_in)
            case Kind.LETTER:
                return int(self._letter_in(handle.cell) == handle.letter)
            case Kind.CROSSINGS_AT:
                return self._crossings_at[handle.letter]
            case Kind.WIDTH:
                return layout.box.width
            case Kind.HEIGHT:
                return layout.box.height
            case Kind.AREA:
                return layout.box.area
            case Kind.SIDE:
                return max(layout.box)
            case Kind.INTERSECTIONS:
                return len(layout.crossings)
            case Kind.ZERO:
                return 0
        assert_never(handle.kind)

    def _letter_in(self, cell: Cell) -> str | None:
        layout = self._layout
        if cell not in layout.words_in:
            return None
        index = layout.words_in[cell][0]
        return layout.words[index][sum(cell) - sum(layout.spots[index].start)]

    @cached_property
    def _crossings_of(self) -> Counter[int]:
        return Counter(index for words in self._layout.crossings for index in words)

    @cached_property
    def _crossings_at(self) -> Counter[str]:
        return Counter(self._layout.crossed_letters.values())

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
from typing import Any, NamedTuple, Self

from gridwright.models.crossword.layout import Layout, pair
from gridwright.models.crossword.schema import Word
from gridwright.models.errors import InputError
from gridwright.models.geometry import Cell, Direction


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


WORD_KINDS = (Kind.PLACED, Kind.ROW, Kind.COL, Kind.DOWN, Kind.CROSSINGS)
MEASURE_KINDS = (Kind.WIDTH, Kind.HEIGHT, Kind.AREA, Kind.SIDE, Kind.INTERSECTIONS)


class Handle(NamedTuple):
    """One number of a layout, by its kind and by the words, cell or letter that it is about."""

    kind: Kind
    words: tuple[int, ...] = ()
    cell: Cell = Cell(0, 0)
    letter: str = ""

    def __str__(self) -> str:
        about = self.cell if self.kind is Kind.FILLED else self.words or self.letter
        return f"{self.kind}[{','.join(map(str, about))}]" if about else self.kind


def _of_a_word(kind: Kind) -> Any:
    return property(lambda word: word.handles.value_of(Handle(kind, (word.number,))))


def _of_the_layout(kind: Kind) -> Any:
    return property(lambda handles: handles.value_of(Handle(kind)))


class WordHandles(tuple[str, ...]):
    """A word's letters, and its handles."""

    handles: "Handles"
    number: int

    placed = _of_a_word(Kind.PLACED)
    row = _of_a_word(Kind.ROW)
    col = _of_a_word(Kind.COL)
    down = _of_a_word(Kind.DOWN)
    crossings = _of_a_word(Kind.CROSSINGS)

    @classmethod
    def of(cls, handles: "Handles", number: int, letters: Word) -> Self:
        word = cls(letters)
        word.handles, word.number = handles, number
        return word

    @property
    def text(self) -> str:
        return "".join(self)


class Handles(ABC):
    """Rows and columns count from the first that hold a letter, or from the corner of a shape."""

    model: Any
    _letters: Sequence[Word]

    width = _of_the_layout(Kind.WIDTH)
    height = _of_the_layout(Kind.HEIGHT)
    area = _of_the_layout(Kind.AREA)
    side = _of_the_layout(Kind.SIDE)
    intersections = _of_the_layout(Kind.INTERSECTIONS)

    @abstractmethod
    def value_of(self, handle: Handle) -> Any:
        """The variable, or the number, behind a handle."""

    @cached_property
    def words(self) -> tuple[WordHandles, ...]:
        """In the list's order, with any fillers last."""
        return tuple(WordHandles.of(self, *numbered) for numbered in enumerate(self._letters))

    def word(self, word: str | int | WordHandles) -> WordHandles:
        """One word: as typed, as in the grid, or by its place in the list."""
        if isinstance(word, WordHandles):
            return word
        return self.words[self._find(word) if isinstance(word, str) else word]

    def crosses(self, one: str | int | WordHandles, other: str | int | WordHandles) -> Any:
        """Whether two words cross."""
        words = pair(self.word(one).number, self.word(other).number)
        return self.value_of(Handle(Kind.CROSSES, words) if len(set(words)) > 1 else ZERO)

    def filled(self, row: int, col: int) -> Any:
        """Whether a cell holds a letter."""
        cell = Cell(whole_number(row), whole_number(col))
        return self.value_of(Handle(Kind.FILLED, cell=cell) if min(cell) >= 0 else ZERO)

    def crossings_at(self, letter: str) -> Any:
        """How many crossings are at this letter."""
        return self.value_of(Handle(Kind.CROSSINGS_AT, letter=letter.upper()))

    def _find(self, name: str) -> int:
        raise InputError(f"{name!r} is not in the list")


ZERO = Handle(Kind.ZERO)


class LayoutHandles(Handles):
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
            case Kind.PLACED if spot:
                return 1
            case Kind.ROW if spot:
                return spot.start.row
            case Kind.COL if spot:
                return spot.start.col
            case Kind.DOWN if spot:
                return int(spot.direction is Direction.DOWN)
            case Kind.CROSSINGS:
                return self._crossings_of[handle.words[0]]
            case Kind.CROSSES:
                return int(handle.words in layout.crossings)
            case Kind.FILLED:
                return int(handle.cell in layout.words_in)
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
        return 0

    @cached_property
    def _crossings_of(self) -> Counter[int]:
        return Counter(index for words in self._layout.crossings for index in words)

    @cached_property
    def _crossings_at(self) -> Counter[str]:
        return Counter(self._layout.crossed_letters.values())

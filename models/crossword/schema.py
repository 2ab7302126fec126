"""A crossword instance and its result, as data."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from gridwright.models.crossword.fields import (
    MAX_CLUE_LENGTH,
    MAX_ENTRY_LENGTH,
    MAX_PICTURES_LENGTH,
    MAX_POOL_WORDS,
    MAX_SIDE,
    MAX_TITLE_LENGTH,
    MAX_VERSIONS,
    MAX_WORD_LENGTH,
    MAX_WORDS,
    CrossesField,
    DrawingField,
    Entry,
    FrameField,
    NamesField,
    PictureClueField,
    Pin,
    PinsField,
    ShapeField,
    WordsField,
    omitted_if,
)
from gridwright.models.crossword.letters import (
    BLANK,
    Language,
    Spaces,
    Spelling,
    SpellingVersion,
    graphemes,
    reads_right_to_left,
)
from gridwright.models.crossword.points import CROZZLE, PointsField
from gridwright.models.crossword.remarks import Articles, Remarks
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE
from gridwright.models.errors import closest
from gridwright.models.geometry import Cell, Direction
from gridwright.models.result import FORMAT_VERSION, Definition, Frozen, Result

__all__ = [
    "MAX_CLUE_LENGTH",
    "MAX_ENTRY_LENGTH",
    "MAX_POOL_WORDS",
    "MAX_SIDE",
    "MAX_TITLE_LENGTH",
    "MAX_VERSIONS",
    "MAX_WORDS",
    "MAX_WORD_LENGTH",
    "AtFault",
    "Crossword",
    "CrosswordResult",
    "Entry",
    "FieldError",
    "Limits",
    "Objective",
    "Page",
    "Pin",
    "Placement",
    "Wishes",
    "Word",
    "check_length",
    "too_many_words",
]

Word = tuple[str, ...]
"""The letters of an answer, one a cell."""


class Objective(StrEnum):
    AREA = "area"
    INTERSECTIONS = "intersections"
    SIDE = "side"
    WORDS = "words"
    POINTS = "points"

    @property
    def chooses_words(self) -> bool:
        return self in (Objective.WORDS, Objective.POINTS)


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


def _wish(default: Any, meaning: str, metavar: str | None = None, **limits: Any) -> Any:
    """The command line makes an option of each wish that has a metavar or is a flag."""
    extra: dict[str, Any] = {"metavar": metavar} if metavar else {}
    return Field(default=default, description=meaning, json_schema_extra=extra, **limits)


class Wishes(Frozen):
    """What a user asks for beyond the rules. Each is written as on the command line."""

    frame: FrameField | None = _wish(None, "The grid must fit this.", "WxH")
    max_aspect: float | None = _wish(None, "Longer side over shorter.", "R", ge=1)
    shape: ShapeField | None = _wish(None, "heart, circle, star, or a picture in X and #.", "FILE")
    cross: CrossesField = _wish((), "These two must cross.", "A+B")
    apart: CrossesField = _wish((), "These two must not cross.", "A+B")
    min_crossings: int | None = _wish(None, "Cross every word this often.", "K", ge=0, le=MAX_WORDS)
    pin: PinsField = _wish((), "WORD:across, WORD:down or WORD:across@ROW,COL.", "PIN")
    require: NamesField = _wish((), "Place this word, where others may stay out.", "WORD")
    pick: int | None = _wish(None, "Draw this many words by the seed.", "N", ge=1, le=MAX_WORDS)
    best_effort: bool = _wish(False, "Leave out what will not fit.")
    versions: int = _wish(1, "Make this many different layouts.", ge=1, le=MAX_VERSIONS)
    tiles: bool = _wish(False, "List the letter tiles needed.")

    if TYPE_CHECKING:  # Wishes may be given as text, and are then parsed.

        def __init__(self, **wishes: object) -> None: ...


def check_length(text: str, word: Word) -> None:
    """Refuse an entry that is too short to cross, or too long for the board."""
    if len(word) < 2:
        raise ValueError(f"{text!r:.60} has fewer than two letters")
    if len(word) > MAX_WORD_LENGTH:
        raise ValueError(
            f"{text[:20]!r}... has {len(word)} letters; the limit is {MAX_WORD_LENGTH}"
        )


def too_many_words(count: int) -> str:
    return f"{count:,} words; the limit is {MAX_WORDS:,}, unless --pick N draws from them"


class Crossword(Definition):
    """Words to lay out in one connected criss-cross."""

    format_version: Literal[1] = FORMAT_VERSION
    puzzle: Literal["crossword"] = "crossword"
    title: str | None = Field(default=None, max_length=MAX_TITLE_LENGTH)
    words: WordsField = Field(min_length=1)
    fill: WordsField = ()
    """Further words that may be used."""
    language: Language | None = None
    spaces: Spaces = "drop"
    remarks: Remarks = "keep"
    """Whether what a dictionary adds to a word, as in `partir (v)`, goes in the grid."""
    articles: Articles = omitted_if("keep")
    """Whether the `der` of `der Mann` goes in the grid. To drop it, give the language."""
    spelling_version: SpellingVersion = omitted_if(2)
    """1 gives the cells of gridwright 0.1, so that its results can be checked and kept."""
    objective: Objective = Objective.AREA
    points: PointsField = CROZZLE
    wishes: Wishes = Wishes()

    if TYPE_CHECKING:  # Fields may be given in simpler forms than they are stored in.

        def __init__(
            self,
            *,
            words: Iterable[str | tuple[str, str | None] | Entry] | Mapping[str, str | None],
            **fields: object,
        ) -> None: ...

    @cached_property
    def answers(self) -> tuple[Word, ...]:
        """Each entry as it stands in the grid."""
        spell = self.spelling.cells
        return tuple([spell(entry.word) for entry in self.words])

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling.of(self)

    @cached_property
    def fillers(self) -> dict[Word, Entry]:
        """The words of `fill` by their answers, each once, and none that is in the list."""
        listed, fillers = set(self.answers), dict[Word, Entry]()
        for index, entry in enumerate(self.fill):
            answer = self.spell(entry.word)
            if not 2 <= len(answer) <= MAX_WORD_LENGTH:
                with _blaming("fill", index):
                    check_length(entry.word, answer)
            if answer not in listed:
                fillers.setdefault(answer, entry)
        return fillers

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Every word that may be placed: the list's own, then the fillers."""
        return (*self.words, *self.fillers.values())

    @cached_property
    def pool(self) -> tuple[Word, ...]:
        """The answers of `entries`."""
        return (*self.answers, *self.fillers)

    @property
    def may_leave_out(self) -> bool:
        """Whether words of the list itself may go unplaced."""
        return self.wishes.best_effort or (
            self.objective.chooses_words and not self.fill and not self.wishes.pick
        )

    def spell(self, text: str) -> Word:
        return self.spelling.cells(text)

    def copies(self, name: str) -> list[int]:
        """The indices in `entries` of the word that a wish or a rule names."""
        letters = "".join(self.spell(name[:MAX_ENTRY_LENGTH])).replace(BLANK, "")
        if letters not in self._indices:
            close = closest(name, [entry.word.lower() for entry in self.entries[:MAX_WORDS]])
            hint = f"; did you mean {close!r}?" if close else ""
            raise ValueError(f"{name!r:.60} is not in the list{hint}")
        indices = self._indices[letters]
        return [index for index in indices if self.pool[index] == self.pool[indices[0]]]

    def find(self, name: str, other_than: int | None = None) -> int:
        """The index of the first entry of this name."""
        indices = self.copies(name)
        if indices == [other_than]:
            raise ValueError(f"{name!r:.60} is in the list once, and cannot cross itself")
        if self.wishes.pick and other_than in indices:
            raise ValueError(f"{name!r:.60} counts once under --pick, and cannot cross itself")
        return next(index for index in indices if index != other_than)

    def find_pair(self, first: str, second: str) -> tuple[int, int]:
        return self.find(first), self.find(second, other_than=self.find(first))

    @cached_property
    def _indices(self) -> dict[str, list[int]]:
        indices: dict[str, list[int]] = {}
        for index, answer in enumerate(self.pool):
            indices.setdefault("".join(answer).replace(BLANK, ""), []).append(index)
        return indices

    @cached_property
    def crossed_pairs(self) -> tuple[tuple[int, int], ...]:
        """The indices of the two entries of each wished crossing."""
        return tuple(self.find_pair(*names) for names in self.wishes.cross)

    @cached_property
    def pinned(self) -> tuple[tuple[int, Pin], ...]:
        return tuple((self.find(pin.word), pin) for pin in self.wishes.pin)

    @model_validator(mode="after")
    def _can_be_spelled(self) -> Self:
        with _blaming("articles"):
            self.spelling.check()
        for index, (entry, answer) in enumerate(zip(self.words, self.answers, strict=True)):
            if not 2 <= len(answer) <= MAX_WORD_LENGTH:
                with _blaming("words", index):
                    check_length(entry.word, answer)
        _ = self.fillers
        return self

    @model_validator(mode="after")
    def _has_the_words_that_wishes_name(self) -> Self:
        with _blaming("wishes", "cross"):
            _ = self.crossed_pairs
        with _blaming("wishes", "pin"):
            _ = self.pinned
        with _blaming("wishes", "apart"):
            _ = [self.find_pair(*names) for names in self.wishes.apart]
        with _blaming("wishes", "require"):
            _ = [self.find(name) for name in self.wishes.require]
        return self

    @model_validator(mode="after")
    def _is_of_a_size_to_solve(self) -> Self:
        count, wishes = len(self.words), self.wishes
        is_a_pool = wishes.pick or (self.objective.chooses_words and not self.fill)
        if count > MAX_WORDS and not is_a_pool:
            raise FieldError(too_many_words(count), "words", MAX_WORDS)
        if wishes.pick and wishes.pick > (different := len(set(self.answers))):
            cause = f"cannot draw {wishes.pick} words from a list of {different}"
            raise FieldError(cause, "wishes", "pick")
        if wishes.shape and wishes.frame and max(wishes.frame) > MAX_SHAPE_SIDE:
            raise FieldError(f"a shape's sides are at most {MAX_SHAPE_SIDE}", "wishes", "frame")
        return self

    @model_validator(mode="after")
    def _has_pictures_that_can_be_saved(self) -> Self:
        sizes = sorted((len(entry.picture) for entry in self.words if entry.picture), reverse=True)
        if sum(sizes[: self.wishes.pick]) * self.wishes.versions > MAX_PICTURES_LENGTH:
            limit = f"the limit is {MAX_PICTURES_LENGTH:,} bytes for all versions together"
            raise FieldError(f"too many pictures; {limit}", "words")
        return self


class Page(Frozen):
    """The proportions that a layout was given for a page. The status is not limited to them."""

    max_aspect: float
    is_best: bool = False
    """Whether no layout of the same words in these proportions is better."""


class Limits(Frozen):
    """What a result's status and bound rest on, besides its wishes and rules."""

    min_intersections: int | None = None
    min_words: int | None = None
    box: FrameField | None = None
    """The box that the box model assumed."""
    kept: int | None = None
    """How many words of an earlier layout stay where they were."""
    page: Page | None = Field(default=None, exclude_if=lambda page: page is None)


class AtFault(Frozen):
    """Words, as typed, and wishes that cannot hold together."""

    words: tuple[str, ...] = ()
    wishes: Wishes = Wishes()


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
    picture: PictureClueField | None = omitted_if(None)
    filler: bool = False

    @property
    def cells(self) -> Word:
        """The word's letters, one for each cell. Only its length shows an older spelling."""
        cells = graphemes(self.word)
        if len(cells) != self.length and len(older := graphemes(self.word, 1)) == self.length:
            return older
        return cells

    def letters(self) -> dict[Cell, str]:
        """The word's cells, in reading order, with their letters."""
        start = Cell(self.row, self.col)
        return {start.step(self.direction, k): cell for k, cell in enumerate(self.cells)}


class CrosswordResult(Result):
    """Column 0 is where across words start from, so right-to-left grids are drawn mirrored."""

    puzzle: Literal["crossword"] = "crossword"
    objective: Objective | str = Field(union_mode="left_to_right")
    """Any other name is that of an objective of one's own."""
    limits: Limits = Limits()
    at_fault: AtFault | None = Field(default=None, exclude_if=lambda at_fault: at_fault is None)
    width: int | None = None
    height: int | None = None
    intersections: int | None = None
    left_out: tuple[str, ...] = ()
    words_bound: int | None = None
    """Under best effort, the most words of the list that any layout could hold."""
    placements: tuple[Placement, ...] = Field(default=(), max_length=MAX_WORDS, fail_fast=True)
    language: Language | None = None
    spaces: Spaces = "drop"
    remarks: Remarks = "keep"
    articles: Articles = omitted_if("keep")
    spelling_version: SpellingVersion = omitted_if(2)
    wishes: Wishes = Wishes()
    points: PointsField | None = None
    shape: DrawingField | None = None
    """The shape as it was used. Rows and columns then count from its corner."""
    moved: tuple[str, ...] = ()
    """The words of a kept layout that had to move."""
    tiles: dict[str, int] | None = None
    """How many of each letter build the layout, when that was wished for."""

    @property
    def spelling(self) -> Spelling:
        return Spelling.of(self)

    @property
    def right_to_left(self) -> bool:
        """Whether the script needs the grid to be drawn mirrored."""
        return any(reads_right_to_left(placement.word) for placement in self.placements)

    def grid(self) -> dict[Cell, str]:
        return {cell: letter for p in self.placements for cell, letter in p.letters().items()}

    def count_tiles(self) -> dict[str, int]:
        counts = Counter(letter for letter in self.grid().values() if letter != BLANK)
        return dict(sorted(counts.items()))

"""The keyword options of the public functions, typed for editors. None means not given.

The pydantic models validate the values. A test holds each class to the fields of its model.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from pydantic import ValidationError

from gridwright.io.errors import InputError, suggestion
from gridwright.io.read import InputFormat
from gridwright.io.render.formats import Report
from gridwright.io.render.options import KeyPlace, Style
from gridwright.io.validation import first_fault
from gridwright.models.budget import OnSolution, Progress, SearchKeywords
from gridwright.models.crossword.letters import Language, Spaces
from gridwright.models.crossword.remarks import Articles, Remarks
from gridwright.models.crossword.schema import Entry, Pin, Wishes
from gridwright.models.crossword.shapes import ShapeName
from gridwright.models.result import Frozen
from gridwright.models.rules import Rules

if TYPE_CHECKING:
    from gridwright.models.crossword.model import CrosswordModel
    from gridwright.models.lumen.handles import RoomModel

Settings = TypeVar("Settings", bound=Frozen)

GivenRules = (
    Callable[["CrosswordModel"], object] | Callable[["RoomModel"], object] | Rules | str | Path
)
Words = Iterable[str | tuple[str, str | None] | Entry] | Mapping[str, str | None]
Pairs = str | Iterable[str | tuple[str, str]]
ObjectiveName = Literal[
    "area", "intersections", "side", "words", "points", "dark", "candles", "lit"
]


class InstanceKeywords(TypedDict, total=False):
    """The fields of a Crossword, of its Wishes and of a Room."""

    title: str | None
    objective: ObjectiveName | str | None

    words: Words | None
    fill: str | Path | Words | None
    language: Language | None
    spaces: Spaces | None
    remarks: Remarks | None
    articles: Articles | None
    spelling_version: int | None
    points: Literal["crozzle", "scrabble"] | Mapping[str, object] | None
    wishes: Wishes | Mapping[str, object] | None

    frame: str | tuple[int, int] | None
    max_aspect: float | None
    shape: ShapeName | str | Path | Sequence[str] | None
    cross: Pairs | None
    apart: Pairs | None
    min_crossings: int | None
    pin: str | Iterable[str | Pin] | None
    require: str | Iterable[str] | None
    pick: int | None
    best_effort: bool | None
    versions: int | None
    tiles: bool | None

    strength: int | None
    rows: str | Sequence[str] | None
    moves: int | None
    budget: int | None
    min_level: int | None


class ReadKeywords(InstanceKeywords, total=False):
    input_format: InputFormat | None
    encoding: str | None
    word_column: int | str | None
    clue_column: int | str | None
    picture_column: int | str | None
    separator: str | None
    sheet: int | str | None
    strict: bool


class FileKeywords(ReadKeywords, total=False):
    puzzle: Literal["crossword", "lumen"] | None


class SolveKeywords(InstanceKeywords, SearchKeywords, total=False):
    rules: GivenRules | None
    stop: Event | None
    on_progress: Callable[[Progress], object] | None
    on_solution: OnSolution | None


class KeepKeywords(SolveKeywords, total=False):
    move: str | Sequence[str] | None
    lock: str | Sequence[str] | None
    rearrange: bool | None
    page_aspect: float | None


class RenderKeywords(TypedDict, total=False):
    """The fields of RenderOptions."""

    style: Style | None
    paper: Literal["a3", "a4", "a5", "letter"] | str | None
    key: KeyPlace | None
    subtitle: str | None
    instructions: str | None
    word_bank: bool | None
    reveal: Sequence[str] | None
    first_letters: bool | None
    lowercase: bool | None
    solution_word: str | None
    empty: bool | None
    transpose: bool | None
    cell_size: float | str | None
    large_print: bool | None
    colour: str | None
    color: str | None
    font: str | None
    tile_values: bool | None


class OutputKeywords(KeepKeywords, RenderKeywords, total=False):
    start: Report | None
    keep: Report | None


class ExperimentKeywords(FileKeywords, SearchKeywords, total=False):
    rules: GivenRules | None


class BatchKeywords(ExperimentKeywords, RenderKeywords, total=False):
    page_aspect: float | None


class BookletKeywords(FileKeywords, SolveKeywords, RenderKeywords, total=False):
    page_aspect: float | None


def take(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Remove these options, and return those that were given."""
    taken = {name: options.pop(name, None) for name in names}
    return {name: value for name, value in taken.items() if value is not None}


def validated(model: type[Settings], options: Mapping[str, Any]) -> Settings:
    """Settings from options. A bad one is an InputError."""
    try:
        return model(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        fault = first_fault(error, model)
        name = str(fault.path[0])
        refuse_unknown([name], model.model_fields.keys() | {"color"})
        raise InputError(f"--{name.replace('_', '-')}: {fault.cause}") from None


def refuse_unknown(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"there is no keyword {name} here; {suggestion(name, sorted(known))}")

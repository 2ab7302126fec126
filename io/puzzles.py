"""The puzzles that can be read. A further puzzle is one line in this table."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from gridwright.io.lumen import looks_like_room, parse_room
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.result import ResultSet

PuzzleName = Literal["crossword", "lumen"]
Instance = Crossword | Room
Saved = CrosswordResult | RoomResult | ResultSet[CrosswordResult] | ResultSet[RoomResult]


class TextFormat(NamedTuple):
    recognises: Callable[[str], bool]
    parse: Callable[[str], dict[str, Any]]


class Puzzle(NamedTuple):
    instance: type[Instance]
    result: type[CrosswordResult | RoomResult]
    text_format: TextFormat | None = None
    """None for the crossword: a text that no other puzzle claims is a word list."""

    @property
    def result_set(self) -> type[ResultSet[Any]]:
        return ResultSet[self.result]  # type: ignore[name-defined]


PUZZLES: dict[str, Puzzle] = {
    "crossword": Puzzle(Crossword, CrosswordResult),
    "lumen": Puzzle(Room, RoomResult, TextFormat(looks_like_room, parse_room)),
}

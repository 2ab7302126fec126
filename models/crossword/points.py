"""What a layout scores under the objective `points`."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from gridwright.models.crossword.letters import BLANK, spell
from gridwright.models.result import Frozen

MAX_POINTS = 10_000

Score = Annotated[int, Field(ge=0, le=MAX_POINTS)]


def _letter_by_letter(table: dict[str, int]) -> dict[str, int]:
    """A key may list several letters, in any case."""
    scores: dict[str, int] = {}
    for letters, score in table.items():
        if not spell(letters):
            raise ValueError(f"{letters!r:.60} is not a letter")
        for letter in spell(letters):
            if scores.setdefault(letter, score) != score:
                raise ValueError(f"{letter} has two scores")
    return scores


ByLetter = Annotated[dict[str, Score], AfterValidator(_letter_by_letter)]


class Points(Frozen):
    """Letters score alike, or by a table, in which a missing letter scores nothing."""

    word: Score = 0
    letter: Score | ByLetter = 0
    """For each letter of each word. As in Scrabble, a crossed letter counts for both its words."""
    crossed: Score | ByLetter = 0
    """For each crossing, by its letter."""

    def of_word(self, letters: Iterable[str]) -> int:
        return self.word + sum(_score(self.letter, cell) for cell in letters if cell != BLANK)

    def of_crossing(self, letter: str) -> int:
        return _score(self.crossed, letter)

    def __hash__(self) -> int:
        return hash(self.model_dump_json())


def _score(scores: int | dict[str, int], letter: str) -> int:
    return scores if isinstance(scores, int) else scores.get(letter, 0)


CROZZLE = Points(
    word=10, crossed={"ABCDEF": 2, "GHIJKL": 4, "MNOPQR": 8, "STUVWX": 16, "Y": 32, "Z": 64}
)
SCRABBLE = Points(
    letter={"AEILNORSTU": 1, "DG": 2, "BCMP": 3, "FHVWY": 4, "K": 5, "JX": 8, "QZ": 10}
)
_NAMED = {"crozzle": CROZZLE, "scrabble": SCRABBLE}


def _parse_points(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    if given.lower() not in _NAMED:
        raise ValueError(f"{given!r:.60} is not a way of scoring; choose {' or '.join(_NAMED)}")
    return _NAMED[given.lower()]


PointsField = Annotated[Points, BeforeValidator(_parse_points, json_schema_input_type=str | Points)]

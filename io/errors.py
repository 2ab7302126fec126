"""What the readers say of input that is bad, doubtful or ambiguous."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.models.errors import InputError, quoted, reading, suggestion
from gridwright.models.notes import InputWarning, note

__all__ = [
    "AmbiguousInput",
    "Choice",
    "InputError",
    "InputWarning",
    "TablePreview",
    "note",
    "quoted",
    "reading",
    "suggestion",
]


class TablePreview(NamedTuple):
    """The first rows of a table, all of the same length. Columns count from 1."""

    header: tuple[str, ...] | None
    rows: tuple[tuple[str, ...], ...]
    word_column: int | None = None
    clue_column: int | None = None


class Choice(NamedTuple):
    value: str
    label: str


class AmbiguousInput(InputError):  # noqa: N818
    """Input that can be read in several ways, with the question that a program can ask its user.

    To answer it, read again with the keyword `option` set to the `value` of one of the `choices`.
    """

    def __init__(
        self,
        cause: str,
        source: str | None = None,
        line: int | None = None,
        *,
        question: str = "",
        option: str = "",
        choices: Sequence[Choice] = (),
        table: TablePreview | None = None,
    ) -> None:
        super().__init__(cause, source, line)
        self.question = question
        self.option = option
        self.choices = tuple(choices)
        self.table = table

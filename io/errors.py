"""What the readers say of input that is bad, doubtful or ambiguous."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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
    "refusing_damage",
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


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """A damaged file can cause an error of any type in its parser. Give one message for all."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"this is not {kind}, or it is damaged; save it again") from error

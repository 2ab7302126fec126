"""Rows of cells: the form into which every kind of word list is converted first."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from gridwright.io.errors import TablePreview, quoted
from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.notes import note_each

Item = TypeVar("Item")

_SAMPLE_SIZE = 300
_PREVIEW_ROWS = 10
# Text from the web has stray no-break spaces. Those beside French punctuation are intended.
_STRAY_NO_BREAK_SPACE = re.compile(r"(?<!«)\xa0(?![?!:;»%])")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    rows: list[Row]
    header: Row | None = None
    """The names of the columns, once they are known."""
    separator: str | None = None
    """What separates the cells of delimited text. It is empty for a workbook or a Word table."""
    is_typed: bool = False
    """Whether people laid it out, so that it may have titles, headings and a header in its rows."""

    def preview(self, word: int | None = None, clue: int | None = None) -> TablePreview:
        """The first rows, for a program to show. `word` and `clue` count from 0."""
        rows = [self.header or Row(0, ()), *self.rows[:_PREVIEW_ROWS]]
        used = [at for _, cells in rows for at, cell in enumerate(cells[:MAX_COLUMNS]) if cell]
        header, *cells = (tuple(map(row.cell, range(max(used, default=0) + 1))) for row in rows)
        word, clue = (None if at is None else at + 1 for at in (word, clue))
        return TablePreview(header if self.header else None, tuple(cells), word, clue)


WORD_AND_CLUE = Row(0, ("word", "clue"))
"""The header of a format that has just these columns."""


def tidy(rows: Iterable[tuple[int, Iterable[str]]], *, is_ascii: bool = False) -> list[Row]:
    """The rows that hold anything, without the spaces around their cells."""
    strip = str.strip if is_ascii else _strip
    return [Row(line, cells) for line, raw in rows if any(cells := tuple(map(strip, raw)))]


def lines_of(text: str) -> list[Row]:
    """Each line that holds anything, as a row of one cell."""
    return tidy(enumerate(zip(text.split("\n")), 1), is_ascii=text.isascii())


def sample(items: Sequence[Item]) -> Sequence[Item]:
    """A few hundred items, evenly spread."""
    return items[:: len(items) // _SAMPLE_SIZE | 1]


def leave_out(rows: list[Row], unwanted: list[Row], what: str) -> list[Row]:
    """The rows without the unwanted ones, each of which gets a note."""
    note_skipped(unwanted, what)
    gone = set(unwanted)
    return [row for row in rows if row not in gone] if gone else rows


def note_skipped(rows: list[Row], what: str) -> None:
    messages = [(row.line, f"skipped the {what} {quoted(' '.join(row.filled))}") for row in rows]
    note_each(messages, f"{what}s are skipped", routine=True)


def _strip(cell: str) -> str:
    """Text copied from the web brings invisible characters that str.strip leaves."""
    if cell.isascii():
        return cell.strip()
    if "\xa0" in cell:
        cell = _STRAY_NO_BREAK_SPACE.sub(" ", cell)
    return unicodedata.normalize("NFC", cell).strip().strip("\u200b\u200e\u200f\u2060").strip()

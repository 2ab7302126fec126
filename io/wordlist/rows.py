"""Rows of cells: the shape that every kind of word list is brought to first."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwright.io.limits import MAX_CELLS, check_limit

QUOTED = r'"[^"]*(?:""[^"]*)*"'
"""A cell in quotes, as spreadsheets write it: a quote inside it is doubled."""

# A web page leaves no-break spaces anywhere, but French means the ones beside its punctuation.
_STRAY_NO_BREAK_SPACE = re.compile(r"(?<!«)\xa0(?![?!:;»%])")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def tidy(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold anything, without the spaces around their cells."""
    stripped = (Row(row.line, tuple(map(_strip, row.cells))) for row in rows)
    return [row for row in stripped if any(row.cells)]


def lines_of(text: str) -> list[Row]:
    """Each line that holds anything, as a row of one cell."""
    return tidy(Row(number, (line,)) for number, line in enumerate(text.split("\n"), 1))


def split_csv(text: str, delimiter: str) -> list[Row]:
    """Like csv.reader, but a quote is text unless it encloses a whole cell."""
    rows = _mend_unquoted_delimiters(list(_scan(text, delimiter, quoting=True)), delimiter)
    return tidy(Row(row.line, tuple(map(_unquote, row.cells))) for row in rows)


def split_tabs(text: str, from_excel: bool = False) -> list[Row]:
    """Excel quotes some cells; Quizlet never does, so there a quote belongs to the clue."""
    cells = [cell for row in _scan(text, "\t", quoting=True) for cell in row.filled]
    with_quotes = [cell for cell in cells if '"' in cell]
    well_formed = all(re.fullmatch(QUOTED, cell) and "\t" not in cell for cell in with_quotes)
    needed = any('""' in cell or "\n" in cell for cell in with_quotes)
    if well_formed and (from_excel or needed or with_quotes == cells):
        return split_csv(text, "\t")
    return tidy(_scan(text, "\t", quoting=False))


def _scan(text: str, delimiter: str, quoting: bool) -> Iterator[Row]:
    """The rows with their cells as written, quotes and all."""
    stops = re.escape(delimiter) + r"\n"
    in_quotes = f" *{QUOTED} *|" if quoting else ""
    pattern = re.compile(f"({in_quotes}[^{stops}]*)([{stops}])")
    line, cells = 1, []
    for count, match in enumerate(pattern.finditer(text + "\n"), 1):
        check_limit(count, MAX_CELLS, "cells in a table")
        cells.append(match[1])
        if match[2] == "\n":
            yield Row(line, tuple(cells))
            line += 1 + sum(cell.count("\n") for cell in cells)
            cells = []


def _mend_unquoted_delimiters(rows: list[Row], delimiter: str) -> list[Row]:
    """People do not quote `cat,Small, furry`. The space shows which comma is part of the clue."""
    if delimiter not in ",;" or len(tidy(rows)) == 1:  # One row is a list of words.
        return rows
    narrowest = min((len(row.cells) for row in rows if len(row.cells) > 1), default=1)
    mended = []
    for line, (first, *others) in rows:
        # Where every delimiter has a space after it, the narrowest row shows how many are real.
        real = narrowest if all(cell.startswith(" ") for cell in others) else 0
        cells = [[first]]
        for cell in others:
            if cell.startswith(" ") and cell.strip()[:1] not in ("", '"') and len(cells) >= real:
                cells[-1].append(cell)
            else:
                cells.append([cell])
        mended.append(Row(line, tuple(map(delimiter.join, cells))))
    return mended


def _unquote(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if re.fullmatch(QUOTED, cell) else cell


def _strip(cell: str) -> str:
    """Text copied from the web brings invisible characters that str.strip leaves."""
    cell = _STRAY_NO_BREAK_SPACE.sub(" ", cell)
    return cell.strip().strip("\u200b\u200e\u200f\u2060").strip()

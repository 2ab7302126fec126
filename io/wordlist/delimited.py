"""CSV and similar text: which character separates the columns, and the rows that result."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from gridwright.io.limits import MAX_CELLS, MAX_COLUMNS, check_limit
from gridwright.io.wordlist.rows import Row, sample, tidy
from gridwright.io.wordlist.typed_lines import CLUE_SEPARATOR

_DELIMITERS = ";,|，、،"
_SAMPLE_LENGTH = 100_000
_MOST_LINES_IN_A_ROW = 100
_QUOTED_CELL = re.compile(r'(?<![^\n\t,;|]) ?"[^"]*(?:""[^"]*)*"(?= ?(?:[\n\t,;|]|$))')
_REMARK = re.compile(r"\([^()\n\t]*\)|, [-¨~]\w{0,3}\b")
# Between tabs: a doubled quote, a quoted first cell, or a quoted cell with a line break or a tab.
_EXCEL_QUOTING = re.compile(
    r'""|^"[^"\t]*(?:\t[^"\t\n]*)?"\t|\t"[^"\t\n]*(?:\n[^"\t]*|\t[^"\t\n]*)"(?:\t|$)', re.MULTILINE
)


def find_delimiter(text: str, kind: str | None) -> str | None:
    """The character between the columns, or None if the text is only lines.

    csv.Sniffer guesses wrong on a few lines of prose. Here a mark gets a point for each line that
    holds it, and another if no space follows it there, as one would follow a comma in a clue.
    """
    bare = _QUOTED_CELL.sub("x", text[:_SAMPLE_LENGTH])
    lines = [line for line in map(str.strip, bare.split("\n")) if line and line[-1] != ":"]
    lines = [_REMARK.sub("", line) for line in sample(lines)]
    delimiter = max(_DELIMITERS, key=lambda mark: (_points(mark, lines), -_distance(mark, lines)))
    points = _points(delimiter, lines)
    tabbed = sum("\t" in line for line in lines)
    # No one types a tab inside a clue, so tabs need fewer points.
    if (tabbed and 4 * tabbed >= points) or (kind == "tsv" and not points):
        return "\t"
    if kind in ("csv", "tsv"):
        return delimiter if points > (0 if kind == "csv" else len(lines)) else None
    if kind == "word-clue":
        return delimiter if points == 2 * len(lines) else None

    typed = [cut.start() for line in lines if (cut := CLUE_SEPARATOR.search(line))]
    if (2 * len(typed), -sum(typed)) > (points, -_distance(delimiter, lines)):
        return None
    # A comma here and there is part of an entry, as in Washington, D.C.
    return delimiter if points > len(lines) / 2 else None


def split_rows(text: str, delimiter: str, *, from_excel: bool = False) -> list[Row]:
    """In tab-separated text, Excel quotes some cells, but Quizlet's quotes are part of a clue."""
    check_limit(text.count(delimiter), MAX_CELLS, "cells in a table")
    lines = text.split("\n")
    quoting = '"' in text and bool(delimiter != "\t" or from_excel or _EXCEL_QUOTING.search(text))
    unquoted = enumerate((line.split(delimiter) for line in lines), 1)
    rows = _split(lines, delimiter) if quoting else unquoted
    if delimiter in ",;" and f"{delimiter} " in text and (width := _true_width(lines, delimiter)):
        rows = (
            (n, _rejoined(cells, delimiter, width) if cells[width:] else cells) for n, cells in rows
        )
    return tidy(rows, is_ascii=text.isascii())


def _split(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """A row that is not valid CSV, such as `cat,"Meow" sayer`, keeps its quotes as text."""
    opens_a_quote = re.compile(f'(?:^|{re.escape(delimiter)}) *"').search
    start = end = 0

    def next_line() -> str:
        nonlocal end
        if end == min(len(lines), start + _MOST_LINES_IN_A_ROW):
            raise csv.Error
        end += 1
        return lines[end - 1].rstrip(" ") + "\n"

    reader = csv.reader(
        iter(next_line, None), delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True
    )
    while start < len(lines):
        try:
            cells = next(reader) if opens_a_quote(lines[start]) else None
        except csv.Error:
            cells = None
        if cells is None:
            cells, end = lines[start].split(delimiter), start + 1
        yield start + 1, cells
        start = end


def _true_width(lines: list[str], delimiter: str) -> int | None:
    """How many cells a row has. A delimiter with a space after it is probably inside a clue."""
    lines = [_QUOTED_CELL.sub("x", line) for line in sample(lines) if delimiter in line]
    widths = Counter(
        len(re.split(f"{delimiter}(?! )", line.rstrip(f" {delimiter}"))) for line in lines
    )
    if len(lines) < 2:  # One row may be a list of words.
        return None
    if widths[1] <= len(lines) / 2:
        return max(widths, key=lambda width: (width > 1, widths[width], width))
    # Every delimiter has a space after it. Short pieces may all be cells; longer ones are clues.
    rows = [line.split(delimiter) for line in lines]
    has_clues = any(len(piece.split()) > 2 for pieces in rows for piece in pieces)
    return min(map(len, rows)) if has_clues else None


def _rejoined(cells: list[str], delimiter: str, width: int) -> list[str]:
    """Join the pieces of a clue that holds the delimiter without quotes: `cat,Small, furry`."""
    while cells and not cells[-1].strip():
        cells.pop()
    for index in range(min(len(cells), MAX_COLUMNS) - 1, 0, -1):
        if len(cells) > width and cells[index].startswith(" ") and cells[index].strip():
            cells[index - 1] += delimiter + cells.pop(index)
    return [*cells, ""]


def _points(mark: str, lines: list[str]) -> int:
    unspaced = re.compile(re.escape(mark) + r"(?!\s|\d{3}\b)")
    return sum((mark in line) + bool(unspaced.search(line)) for line in lines)


def _distance(mark: str, lines: list[str]) -> int:
    """Breaks ties: words are short, so the true separator comes early in its line."""
    return sum(line.index(mark) for line in lines if mark in line)

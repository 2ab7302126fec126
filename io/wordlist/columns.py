"""From rows to entries: what stands above the table, and which columns hold words and clues."""

import re
from statistics import mean
from typing import NamedTuple

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_COLUMNS, check_limit
from gridwright.io.wordlist.headers import Header, is_beyond_doubt, is_column_name, read_header
from gridwright.io.wordlist.rows import Row
from gridwright.io.wordlist.typed_lines import MARKER, is_name, without_marker

_MOST_TITLE_ROWS = 10
_FORMULA_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


class Listed(NamedTuple):
    """An entry, and the line that it came from."""

    line: int
    word: str
    clue: str | None = None


def entries_of(rows: list[Row], *, word_first: bool = False, scored: bool = False) -> list[Listed]:
    """`word_first` forbids guessing the order. With `scored`, a column of numbers is no clue."""
    heading, header, rows = _split_off_heading(rows)
    if not rows:
        return []
    if heading is None:
        rows = _close_gaps(rows)
    columns = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    check_limit(len(columns), MAX_COLUMNS, "columns")
    if len(columns) > 1 and columns[0] not in header and _counts_rows(_values(rows, columns[0])):
        del columns[0]

    unnamed = [column for column in columns if column not in header]
    word = header.word if header.word is not None else next(iter(unnamed), None)
    others = [column for column in unnamed if column != word]
    if scored or heading or len(others) > 1:
        others = [column for column in others if not _all_numbers(_values(rows, column))]
    clue = header.clue if header.clue is not None else next(iter(others), None)
    if header == Header() and not word_first and _clues_come_first(rows, word, clue):
        word, clue = clue, word
        note("took the clues to come first; if that is wrong, put the header Word, Clue on top")

    if heading:
        _check_widths(rows, heading)
    else:
        _note_doubtful_first_row(rows, word, clue)
    _note_ignored(rows, heading, [column for column in columns if column not in (word, clue)])
    entries = [_entry(row, word, clue) for row in rows if row.cell(word) or row.cell(clue)]
    _note_missing_clues(entries)
    return entries


def _split_off_heading(rows: list[Row]) -> tuple[Row | None, Header, list[Row]]:
    """The header row, what it says, and the rows below it. Titles are skipped with a note."""
    for index, row in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        header = read_header(row)
        if header and _may_be_titles(rows[:index], row):
            _note_titles(rows[:index])
            if not is_beyond_doubt(row):
                note(f"read {quoted(', '.join(row.filled))} as a header", row.line)
            # Lists that were pasted together repeat their header.
            return row, header, [below for below in rows[index:] if below.cells != row.cells]
    titles = _count_titles(rows)
    _note_titles(rows[:titles])
    return None, Header(), rows[titles:]


def _may_be_titles(above: list[Row], heading: Row) -> bool:
    """Below rows that are as full, `Word,Clue` is a header but `question,answer` an entry."""
    if all(len(row.filled) < len(heading.filled) for row in above):
        return True
    set_apart = heading.line > above[-1].line + 1
    return is_beyond_doubt(heading) and (set_apart or not "".join(heading.cells).islower())


def _count_titles(rows: list[Row]) -> int:
    """With no header, a title stands alone above an empty row and rows that all have clues."""
    count = next((index for index, row in enumerate(rows) if len(row.filled) > 1), len(rows))
    titles, body = rows[:count], rows[count:]
    if not 0 < count <= _MOST_TITLE_ROWS or len(body) < 2:
        return 0
    set_apart = body[0].line - titles[-1].line > body[1].line - body[0].line
    is_prose = count == 1 or all(" " in row.filled[0] for row in titles)
    return count if set_apart and is_prose and all(len(row.filled) > 1 for row in body) else 0


def _note_titles(titles: list[Row]) -> None:
    for row in titles:
        note(f"skipped the title {quoted(' '.join(row.filled))}", row.line)


def _close_gaps(rows: list[Row]) -> list[Row]:
    """Clues lined up with several tabs are still one column."""
    if all(row.cell(0) and len(row.filled) <= 2 for row in rows):
        return [Row(row.line, tuple(row.filled)) for row in rows]
    return rows


def _values(rows: list[Row], column: int | None) -> list[str]:
    return [row.cell(column) for row in rows if row.cell(column)]


def _all_numbers(values: list[str]) -> bool:
    return all(_NUMBER.fullmatch(value) for value in values)


def _counts_rows(values: list[str]) -> bool:
    """Bullets or row numbers. Years are words: none of them is a single digit."""
    if all(MARKER.fullmatch(value) for value in values):
        return True
    return _all_numbers(values) and any(len(value) == 1 for value in values)


def _clues_come_first(rows: list[Row], first: int | None, second: int | None) -> bool:
    pairs = [(row.cell(first).split(), row.cell(second).split()) for row in rows]
    pairs = [(left, right) for left, right in pairs if left and right]
    if len(pairs) < 2:
        return False
    longer = mean(len(left) > len(right) and not is_name(left) for left, right in pairs)
    sentences = all(left[0][0].isupper() for left, _ in pairs)
    return longer > 2 / 3 and (sentences or mean(len(left) for left, _ in pairs) > 3)


def _check_widths(rows: list[Row], heading: Row) -> None:
    for row in rows:
        if any(row.cells[len(heading.cells) :]):
            cause = "more cells than the header has; put a clue that holds the separator in quotes"
            raise InputError(cause, line=row.line)


def _note_doubtful_first_row(rows: list[Row], word: int | None, clue: int | None) -> None:
    """A first row unlike the rest may be a heading. It is kept, since it may also be a word."""
    first, *rest = rows
    if len(rest) < 2:
        return
    text, words = first.cell(word), _values(rest, word)
    stands_apart = rest[0].line - first.line > rest[1].line - rest[0].line
    only_phrase = " " in text and not any(" " in other for other in words)
    only_label = first.cell(clue).istitle() and not any(map(str.istitle, _values(rest, clue)))
    if (
        (is_column_name(text) and len(first.cell(clue).split()) <= 2)
        or is_column_name(first.cell(clue))
        or (only_phrase and stands_apart)
        or (only_label and text.istitle() and not any(map(str.istitle, words)))
    ):
        note(f"read {quoted(text)} as a word; if it is a heading, delete it", first.line)


def _note_missing_clues(entries: list[Listed]) -> None:
    """Among entries with clues, one without may be a title, a subheading or a footer."""
    bare = [entry for entry in entries if entry.clue is None]
    if 0 < len(bare) <= len(entries) / 2:
        words = ", ".join(quoted(entry.word) for entry in bare[:5]) + "..." * (len(bare) > 5)
        note(f"no clue for {words}; if that is a heading and no word, delete it", bare[0].line)


def _note_ignored(rows: list[Row], heading: Row | None, columns: list[int]) -> None:
    if columns:
        shown = [
            f"{column + 1} ({quoted((heading and heading.cell(column)) or values[0], 20)})"
            for column in columns[:5]
            if (values := _values(rows, column))
        ]
        more = f" and {len(columns) - 5} more" if len(columns) > 5 else ""
        note(f"ignored column {', '.join(shown)}{more}: neither words nor clues")


def _entry(row: Row, word: int | None, clue: int | None) -> Listed:
    if not row.cell(word):
        raise InputError(f"the clue {quoted(row.cell(clue))} has no word", line=row.line)
    for cell in (row.cell(word), row.cell(clue)):
        if cell in _FORMULA_ERRORS:
            raise InputError(f"{cell} is the error of a spreadsheet's formula", line=row.line)
    text = without_marker(row.cell(word)).removesuffix(":")
    return Listed(row.line, text, row.cell(clue) or None)

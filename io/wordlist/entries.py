"""From a table to entries. A row that gives none is named, with the cause."""

import re
from typing import NamedTuple

from gridwright.io.errors import InputError, TablePreview, note, quoted
from gridwright.io.limits import check_limit
from gridwright.io.notes import note_oddities
from gridwright.io.wordlist.cells import PICTURE_FILE, TAG, Look, entry_in, is_name, look_of
from gridwright.io.wordlist.columns import NO_COLUMN, ColumnNames, choose_columns
from gridwright.io.wordlist.headers import with_header
from gridwright.io.wordlist.headings import without_headings
from gridwright.io.wordlist.rows import Row, Table, leave_out, sample
from gridwright.models.crossword.schema import (
    MAX_CLUE_LENGTH,
    MAX_ENTRY_LENGTH,
    MAX_POOL_WORDS,
)

_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0_]{3,}!|GETTING_DATA)|Err:\d{3}")
_WHOLE_NUMBER = re.compile(r"\d{1,9}(?:\.0+|E\+00?)?")
_FORMULA = re.compile(r"=[A-Z_]+[\d(.!$]")


class Listed(NamedTuple):
    """An entry, and the line that it came from."""

    line: int
    word: str
    clue: str | None = None
    fault: str | None = None
    """Why the row cannot be used."""
    picture: str | None = None
    group: str = ""

    @classmethod
    def of(cls, line: int, word: str, clue: str | None) -> "Listed":
        word, clue = word.strip(), (clue or "").strip()
        return cls(line, word, clue or None, _fault_of_cells(word, clue))


def entries_of(table: Table, names: ColumnNames) -> tuple[list[Listed], TablePreview | None]:
    """The entries, and the first rows of the table with the columns that were chosen."""
    if table.is_typed:
        told = [str(name) for name in names if name not in (None, NO_COLUMN)]
        table = with_header(table, [name for name in told if not name.isdigit()])
        if names.group is None:  # Otherwise `Week 4` is the name of a group.
            table = table._replace(rows=without_headings(table))
    if not table.rows:
        return [], None
    check_limit(len(table.rows), MAX_POOL_WORDS, "words; use a part of the list")
    word, clue, picture, group = choose_columns(table, names)
    if word > 0 and group != 0:
        unused = [row for row in table.rows if not row.cell(word) and _is_only_a_number(row)]
        table = table._replace(rows=leave_out(table.rows, unused, "empty row"))
    rows = sample(table.rows)
    has_clues = sum(bool(row.cell(clue)) for row in rows) > len(rows) / 2
    width = len(table.header.cells) if table.header else 1 + has_clues
    entries, title = [], ""
    for row in table.rows:
        text, hint = row.cell(word), "" if clue is None else row.cell(clue)
        fault = _fault_of_cells(text, hint)
        if len(row.cells) != width:
            fault = fault or _fault_of_row(row, table, has_clues)
        if group is not None:
            # A group's name may stand only in its first row, or in a row of its own.
            if _FORMULA_ERROR.fullmatch(row.cell(group)):
                raise InputError(f"--group-by: {row.cell(group)} is not a group", line=row.line)
            title = _title_of_group(row.cell(group), table, group) or title
            if row.filled == [row.cell(group)]:
                continue
        file_name = None if picture is None else row.cell(picture) or None
        entries.append(Listed(row.line, entry_in(text), hint or None, fault, file_name, title))
    _note_doubts(
        [entry for entry in entries if not entry.fault], has_clues, table.separator in ("", ",")
    )
    return entries, table.preview(word, clue)


def _is_only_a_number(row: Row) -> bool:
    """As in a numbered table that is not filled to its end."""
    return row.cells[0].rstrip(".)").isdecimal() and not any(row.cells[1:])


def _title_of_group(cell: str, table: Table, column: int) -> str:
    """A bare number gets its column's name, as in `Week 3`."""
    if not _WHOLE_NUMBER.fullmatch(cell):
        return " ".join(cell.split())
    name = table.header.cell(column) if table.header else ""
    return f"{name} {float(cell):.0f}".strip()


def _fault_of_cells(word: str, clue: str) -> str | None:
    if not clue and word.isalpha() and len(word) <= MAX_ENTRY_LENGTH:  # Most of a long list.
        return None
    if not word:
        return f"the clue {quoted(clue)} has no word" if clue else "the row has no word"
    if len(word) > MAX_ENTRY_LENGTH:
        return f"the word is too long; the limit is {MAX_ENTRY_LENGTH:,} characters"
    if len(clue) > MAX_CLUE_LENGTH:
        return f"the clue is too long; the limit is {MAX_CLUE_LENGTH:,} characters"
    if word.count("\n") > 1:
        return f"{quoted(word)} has several lines; give each word a row of its own"
    for cell in (word, clue):
        if cell.startswith(("#", "Err:")) and _FORMULA_ERROR.fullmatch(cell):
            return f"{cell} is the error of a spreadsheet's formula"
    if word[0] == "=" and _FORMULA.match(word):
        return f"the formula {quoted(word)} was saved without its value"
    has_markup = "{{" in word or ("</" in word and TAG.search(word))
    return f"{quoted(word)} holds markup" if has_markup else None


def _fault_of_row(row: Row, table: Table, has_clues: bool) -> str | None:
    header = table.header
    if table.separator and header and header.line and any(row.cells[len(header.cells) :]):
        return "more cells than the header has; put a clue that holds the separator in quotes"
    if has_clues and len(row.cells) == 1 and table.is_typed:
        # A flash card always has its separator. In a typed list, a short phrase may lack its clue.
        words, is_typed = row.cells[0].split(), table.separator in (None, "", ",", ";", "|")
        if len(words) > (2 if is_typed else 1) and not is_name(words):
            return f"{quoted(row.cells[0])} has no clue, and may be the rest of the line above"
    return None


def _note_doubts(entries: list[Listed], has_clues: bool, is_a_table: bool) -> None:
    """An entry that is unlike the others may be a title, a subheading or a footer."""
    named = (entry for entry in entries if entry.clue and PICTURE_FILE.fullmatch(entry.clue))
    if first := next(named, None):
        advice = "to show the picture, name its column with --picture-column"
        note(f"the clue {quoted(first.clue)} is printed as text; {advice}", first.line)
    advice = "a spreadsheet's truth value. If you typed a word, format its cell as text"
    messages = [
        (entry.line, f"{cell} may be {advice}")
        for entry in (entries if is_a_table else ())
        for cell in entry[1:3]
        if cell in ("TRUE", "FALSE")
    ]
    note_oddities(messages, "cells are TRUE or FALSE")
    if not has_clues:
        return
    bare = [entry for entry in entries if not (entry.clue or entry.picture)]
    advice = "if that is a heading and not a word, delete it"
    messages = [(entry.line, f"no clue for {quoted(entry.word)}; {advice}") for entry in bare]
    note_oddities(messages, "words have no clue")
    long = [
        e for e in entries if e.clue and e.word.count(" ") > 2 and look_of(e.word) is Look.PROSE
    ]
    messages = [(entry.line, f"read {quoted(entry.word)} as one answer") for entry in long]
    note_oddities(messages, "answers are sentences")

"""From a table to entries. A row that gives none is named, with the cause."""

import re
from typing import NamedTuple

from gridwright.io.errors import quoted
from gridwright.io.limits import check_limit
from gridwright.io.notes import note_each
from gridwright.io.wordlist.cells import TAG, Look, entry_in, is_name, look_of
from gridwright.io.wordlist.columns import NO_COLUMN, ColumnName, choose_columns
from gridwright.io.wordlist.headers import with_header
from gridwright.io.wordlist.headings import without_headings
from gridwright.io.wordlist.rows import Row, Table, sample
from gridwright.models.crossword.schema import (
    MAX_CLUE_LENGTH,
    MAX_ENTRY_LENGTH,
    MAX_POOL_WORDS,
)

_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0_]{3,}!|GETTING_DATA)|Err:\d{3}")
_FORMULA = re.compile(r"=[A-Z_]+[\d(.!$]")


class Listed(NamedTuple):
    """An entry, and the line that it came from."""

    line: int
    word: str
    clue: str | None = None
    fault: str | None = None
    """Why the row cannot be used, whatever its spelling."""


def entries_of(
    table: Table, word_column: ColumnName | None = None, clue_column: ColumnName | None = None
) -> list[Listed]:
    if table.is_typed:
        told = [str(name) for name in (word_column, clue_column) if name not in (None, NO_COLUMN)]
        found = with_header(table, [name for name in told if not name.isdigit()])
        table = found._replace(rows=without_headings(found))
    if not table.rows:
        return []
    check_limit(len(table.rows), MAX_POOL_WORDS, "words")
    word, clue = choose_columns(table, word_column, clue_column)
    rows = sample(table.rows)
    has_clues = sum(bool(row.cell(clue)) for row in rows) > len(rows) / 2
    width = len(table.header.cells) if table.header else 1 + has_clues
    entries = []
    for row in table.rows:
        text, hint = row.cell(word), row.cell(clue)
        fault = _fault_of_cells(text, hint)
        if len(row.cells) != width:
            fault = fault or _fault_of_row(row, table, has_clues)
        entries.append(Listed(row.line, entry_in(text), hint or None, fault))
    _note_doubts([entry for entry in entries if not entry.fault], has_clues)
    return entries


def _fault_of_cells(word: str, clue: str) -> str | None:
    if not word:
        return f"the clue {quoted(clue)} has no word" if clue else "the row has no word"
    if len(word) > MAX_ENTRY_LENGTH:
        return f"the word is too long; the limit is {MAX_ENTRY_LENGTH:,} characters"
    if len(clue) > MAX_CLUE_LENGTH:
        return f"the clue is too long; the limit is {MAX_CLUE_LENGTH:,} characters"
    for cell in (word, clue):
        if cell.startswith(("#", "Err:")) and _FORMULA_ERROR.fullmatch(cell):
            return f"{cell} is the error of a spreadsheet's formula"
    if word[0] == "=" and _FORMULA.match(word):
        return f"the formula {quoted(word)} was saved without its value"
    return f"{quoted(word)} holds markup" if "</" in word and TAG.search(word) else None


def _fault_of_row(row: Row, table: Table, has_clues: bool) -> str | None:
    header = table.header
    if table.separator and header and header.line and any(row.cells[len(header.cells) :]):
        return "more cells than the header has; put a clue that holds the separator in quotes"
    if has_clues and len(row.cells) == 1 and table.is_typed:
        # Flash cards always have their tab. Typed by hand, a short phrase may just lack its clue.
        words = row.cells[0].split()
        if len(words) > (1 if table.separator == "\t" else 2) and not is_name(words):
            return f"{quoted(row.cells[0])} has no clue, and may be the rest of the line above"
    return None


def _note_doubts(entries: list[Listed], has_clues: bool) -> None:
    """An entry that is unlike the others may be a title, a subheading or a footer."""
    if not has_clues:
        return
    bare = [entry for entry in entries if entry.clue is None]
    advice = "if that is a heading and no word, delete it"
    note_each([(e.line, f"no clue for {quoted(e.word)}; {advice}") for e in bare], "have no clue")
    long = [
        e for e in entries if e.clue and e.word.count(" ") > 2 and look_of(e.word) is Look.PROSE
    ]
    note_each([(e.line, f"read {quoted(e.word)} as one answer") for e in long], "are sentences")

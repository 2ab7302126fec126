"""Word lists: tell which kind a file is, and hand it to the reader of that kind."""

import re
from typing import Literal

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_LINES, check_limit
from gridwright.io.wordlist import typed_lines
from gridwright.io.wordlist.anki import anki_rows, looks_like_anki
from gridwright.io.wordlist.columns import Listed, entries_of
from gridwright.io.wordlist.headers import read_header
from gridwright.io.wordlist.rows import Row, lines_of, split_csv, split_tabs, tidy
from gridwright.io.wordlist.separators import find_delimiter
from gridwright.models.crossword.schema import MAX_WORDS

ListFormat = Literal["phrases", "words", "word-clue", "csv", "tsv", "anki", "ewl", "xlsx"]

_EXCEL_DELIMITER = re.compile(r'"?sep=([^\w"\n])"?[,;]* *$', re.MULTILINE | re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[,;|\t，、،]")


def read_list(text: str, kind: ListFormat | None, from_excel: bool = False) -> list[Listed]:
    """The entries of a list of the given kind, or of the kind that it looks like."""
    check_limit(text.count("\n"), MAX_LINES, f"lines, and {MAX_WORDS:,} words")
    if kind == "anki" or (kind in (None, "csv", "tsv") and looks_like_anki(text)):
        return entries_of(anki_rows(text), word_first=True)
    if kind == "ewl" or (kind is None and _looks_like_ewl(text)):
        return _read_ewl(text)
    if declared := _EXCEL_DELIMITER.match(text):
        return read_table(split_csv(text[declared.end() :], declared[1]), kind)

    text = typed_lines.without_comments(text)
    lines = typed_lines.without_markers(lines_of(text))
    if kind == "phrases":
        return [Listed(line.line, line.cell(0)) for line in lines]
    if kind == "words":
        return _read_words(lines)
    delimiter = find_delimiter(text, kind)
    if delimiter is None and kind != "csv":
        return _read_lines(lines, kind)
    if delimiter == "\t":
        rows = split_tabs(text, from_excel or kind == "csv")
    else:
        rows = split_csv(text, delimiter or ",")
        if kind is None and delimiter == ",":
            _check_is_a_table(lines, rows)
    return read_table(rows, kind, scored=delimiter == ";")


def read_table(rows: list[Row], kind: ListFormat | None, scored: bool = False) -> list[Listed]:
    """The entries of rows that came from a spreadsheet or from delimited text."""
    if kind == "words" or (len(rows) == 1 and _is_row_of_words(rows[0], scored)):
        return [Listed(row.line, cell) for row in rows for cell in row.filled]
    # Word puts a tab after each bullet.
    unmarked = [[c for c in row.filled if not typed_lines.MARKER.fullmatch(c)] for row in rows]
    if all(len(cells) <= 1 for cells in unmarked):
        lines = tidy(Row(row.line, tuple(cells)) for row, cells in zip(rows, unmarked, strict=True))
        return _read_lines(typed_lines.without_markers(lines), kind)
    return entries_of(rows, word_first=kind == "word-clue", scored=scored)


def _read_lines(lines: list[Row], kind: ListFormat | None) -> list[Listed]:
    if kind == "phrases":
        return [Listed(line.line, line.cell(0)) for line in lines]
    if kind == "word-clue":
        return entries_of(typed_lines.split_after_first_word(lines), word_first=True)
    if [line.cell(0).endswith(":") for line in lines[:2]] == [True, False]:
        note(f"skipped the title {quoted(lines[0].cell(0))}", lines[0].line)
        lines = lines[1:]
        if len(lines) == 1 and _BETWEEN_WORDS.search(lines[0].cell(0)):
            return _read_words(lines)
    rows = typed_lines.split_at_separator(lines)
    if sum(len(row.cells) > 1 for row in rows) <= len(rows) / 2:
        typed_lines.check_not_word_clue([row for row in rows if row.cell(0)])
    return entries_of(rows)


def _read_words(lines: list[Row]) -> list[Listed]:
    """Several words a line, between commas or the like if there are any, else between spaces."""
    has_commas = any(_BETWEEN_WORDS.search(line.cell(0)) for line in lines)
    split = _BETWEEN_WORDS.split if has_commas else str.split
    rows = tidy(Row(line.line, tuple(split(line.cell(0)))) for line in lines)
    return [Listed(row.line, word) for row in rows for word in row.filled]


def _is_row_of_words(row: Row, scored: bool) -> bool:
    """One row is a list of words, unless it is a header, or a word with its clue or score."""
    if read_header(row) or len(row.filled) < 2:
        return False
    second = row.filled[1]
    has_clue = len(second.split()) > 1 and not typed_lines.is_name(second.split())
    return len(row.filled) > 2 or not (has_clue or (scored and second.isdigit()))


def _check_is_a_table(lines: list[Row], rows: list[Row]) -> None:
    """In typed text, commas may also part the words of a list, or be part of its clues."""
    if len(rows) < 2 or any(map(read_header, rows[:10])):
        return
    if not any(re.search(r",\S", line.cell(0)) for line in lines):
        typed_lines.check_not_word_clue([row for row in rows if row.cell(0)])
    pieces = [[piece.split() for piece in line.cell(0).split(",")] for line in lines]
    all_short = all(len(words) <= 2 for line in pieces for words in line)
    if all_short and any(len(line) > 2 for line in pieces):
        raise InputError(
            "the commas may part words, or columns of words and clues: say which with "
            "--input-format words or --input-format csv",
            line=lines[0].line,
        )


def _looks_like_ewl(text: str) -> bool:
    entries = [line for line in lines_of(text) if not line.cell(0).startswith(";")]
    return text.startswith(";") and bool(entries) and all(":" in row.cell(0) for row in entries)


def _read_ewl(text: str) -> list[Listed]:
    """EclipseCrossword: `WORD:  clue`, and comments after a semicolon."""
    entries = []
    for number, (line,) in lines_of(text):
        if not line.startswith(";"):
            word, _, clue = line.partition(":")
            entries.append(Listed(number, word.strip(), clue.strip() or None))
    return entries

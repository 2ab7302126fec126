"""From text to a table: tell which kind of list it is, and split it as that kind is split."""

import re
from collections import Counter
from typing import Literal

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_CELLS, MAX_LINES, check_limit
from gridwright.io.other_formats import MARKUP
from gridwright.io.wordlist import typed_lines
from gridwright.io.wordlist.anki import anki_table, looks_like_anki
from gridwright.io.wordlist.cells import MARKER, is_name, without_marker
from gridwright.io.wordlist.delimited import find_delimiter, split_rows
from gridwright.io.wordlist.headers import is_header
from gridwright.io.wordlist.headings import is_marked_heading
from gridwright.io.wordlist.markdown import glossary_table, looks_like_markdown, markdown_table
from gridwright.io.wordlist.names import is_column_name
from gridwright.io.wordlist.rows import (
    WORD_AND_CLUE,
    Row,
    Table,
    leave_out,
    lines_of,
    note_skipped,
    sample,
    tidy,
)
from gridwright.io.wordlist.separators import (
    check_no_unknown_separator,
    one_card_per_line,
    split_at,
)

ListFormat = Literal["phrases", "words", "word-clue", "pairs", "csv", "tsv", "anki", "ewl", "xlsx"]

_EXCEL_DELIMITER = re.compile(r'"?sep=([^\w"\n])"?[,;]* *$', re.MULTILINE | re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[,;|\t，、،]")
_COMMENT = re.compile(r"^ *(?:#(?!\d|\S*[,;|\t]|[A-Z/]+[!?]|N/A)|// ).*", re.MULTILINE)
# A line drawn across the page, or Markdown's fence.
_RULE = re.compile(r"^ *(?:```\w*|[-=_*]{3,}) *$", re.MULTILINE)
_MARKUP_SIGNS = re.compile(
    r"^<[/?!]?[a-zA-Z][^<>]*>|^\\[a-z]+|^[]{}]|\{ ?[=~]|[{[]$|^::|\w: *\"[^\"]*\",$"
)
_COUNT = re.compile(r"\s*+(\d{1,7})[ \t,;]*\n(?!\s*+\d+\s*\n)")
_FILLED_LINE = re.compile(r"\w.*")
# In a Markdown definition list, the clue is on a later line, after a colon.
_DEFINITION = re.compile(r"(?<=\S)(\n\n?): +(.*)")
_KEY = re.compile(r"(\w+): ")


def table_of_text(
    text: str, kind: ListFormat | None, separator: str | None = None, from_excel: bool = False
) -> Table:
    """The table in a list of the given kind, or of the kind that it looks like."""
    check_limit(text.count("\n"), MAX_LINES, "lines; use a part of the list")
    text = _without_count(text)
    if separator is not None:
        rows = split_at(_without_comments(text), separator)
        if kind == "words":
            return _table_of_words(rows)
        return Table(rows, separator=separator, is_typed=True)
    is_open = kind in (None, "csv", "tsv")
    if kind == "anki" or (is_open and looks_like_anki(text)):
        return anki_table(text)
    if kind == "ewl" or (kind is None and _looks_like_ewl(text)):
        return _ewl_table(text)
    if kind is None and (glossary := glossary_table(text)):
        return glossary
    if is_open and looks_like_markdown(text):
        return markdown_table(text)
    if declared := _EXCEL_DELIMITER.match(text):
        rows = split_rows(text[declared.end() :], declared[1], from_excel=True)
        return _table_of_rows(rows, kind, declared[1])

    if kind is None and "\n: " in text:
        text = _DEFINITION.sub(r": \2\1", text)
    if is_open:
        text = one_card_per_line(text, "\t" if "\t" in text else ",")
    text = _without_comments(text)
    if kind in ("phrases", "words", "pairs"):
        return _table_of_lines(lines_of(text), kind)
    delimiter = find_delimiter(text, kind)
    if kind is None and delimiter != "\t":
        _refuse_markup(text)
    if is_open and delimiter != "\t":
        check_no_unknown_separator(text)
    if delimiter is None and kind != "csv":
        return _table_of_lines(lines_of(text), kind)
    delimiter = delimiter or ","
    rows = split_rows(text, delimiter, from_excel=from_excel or kind == "csv")
    if kind is None and delimiter == "," and len(rows) > 1 and not re.search(r",\S", text):
        typed_lines.check_not_word_clue(rows)  # Typed commas may all be inside clues.
    return _table_of_rows(rows, kind, delimiter)


def table_of_sheet(rows: list[Row], kind: ListFormat | None, separator: str | None) -> Table:
    """The table in a sheet or a Word table. One column may hold lines that were pasted into it."""
    if any(len(row.filled) > 1 for row in rows):
        if separator is not None:
            raise InputError("--separator is for text, and this file has columns")
        return _table_of_rows(rows, kind, "")
    text = "\n".join(row.filled[0].replace("\n", " ") for row in rows)
    if separator is None:
        if kind in (None, "xlsx"):
            check_no_unknown_separator(text)
        return _table_of_rows(rows, kind, "")
    # One cell may hold all the cards, and so give several rows.
    rows = [Row(rows[min(n, len(rows)) - 1].line, cells) for n, cells in split_at(text, separator)]
    return Table(rows, separator=separator, is_typed=True)


def _table_of_rows(rows: list[Row], kind: ListFormat | None, separator: str | None = None) -> Table:
    """The table in the rows of a spreadsheet or of delimited text."""
    listed = [row for row in rows[:3] if not is_marked_heading(row)]
    is_one_row = len(rows) < 3 and len(listed) == 1 and _is_row_of_words(listed[0], separator)
    if kind == "words" or is_one_row:
        return _table_of_words(rows)
    if any(len(_unmarked(row)) > 1 for row in rows):
        if separator == "\t" and all(row.cell(0) and len(row.filled) <= 2 for row in rows):
            # Clues that are lined up with several tabs are still one column.
            rows = [Row(row.line, (*row.filled, "")) if row.cells[2:] else row for row in rows]
        return Table(rows, WORD_AND_CLUE if kind == "word-clue" else None, separator, is_typed=True)
    lines = tidy((row.line, _unmarked(row)) for row in rows)
    return _table_of_lines(lines, kind, separator or "")


def _table_of_lines(
    lines: list[Row], kind: ListFormat | None, separator: str | None = None
) -> Table:
    if kind == "phrases":
        return Table(typed_lines.without_markers(lines), WORD_AND_CLUE)
    if kind == "pairs":
        return Table(typed_lines.pair_up([Row(n, (without_marker(t),)) for n, (t,) in lines]))
    lines = typed_lines.without_markers(lines)
    if kind == "words":
        has_commas = any(_BETWEEN_WORDS.search(text) for _, (text,) in lines)
        split = _BETWEEN_WORDS.split if has_commas else str.split
        lines = leave_out(lines, list(filter(is_marked_heading, lines)), "heading")
        return _table_of_words(tidy((number, split(text)) for number, (text,) in lines))
    if kind == "word-clue":
        return Table(typed_lines.split_after_first_word(lines), WORD_AND_CLUE, is_typed=True)
    rows = typed_lines.split_at_separator(lines)
    _check_for_hidden_clues(lines, rows)
    return Table(rows, separator=separator, is_typed=True)


def _check_for_hidden_clues(lines: list[Row], rows: list[Row]) -> None:
    """Lines with no separator may still hold clues. Ask if that is likely, or else note it."""
    clued = [row for row in rows if len(row.cells) > 1]
    if len(clued) > len(rows) / 2:
        return
    typed_lines.check_not_alternating(lines)
    typed_lines.check_not_word_clue([row for row in sample(rows) if not is_marked_heading(row)])
    if 0 < len(clued) < len(rows) / 2:
        advice = "if it is part of the answer, use --input-format phrases"
        note(f"read {quoted(clued[0].cell(1))} as a clue; {advice}", clued[0].line)
    elif len(rows) > 2 and all(re.search(r"\w-\w", row.cell(0)) for row in rows):
        advice = "if a clue follows the hyphen, put spaces around it"
        note(f"read {quoted(rows[0].cell(0))} as one answer; {advice}", rows[0].line)
    elif len(rows) > 2 and all("/" in row.cell(0) for row in rows):
        note("every line holds a '/'; if a clue follows it, use --separator /")


def _table_of_words(rows: list[Row]) -> Table:
    check_limit(sum(len(row.cells) for row in rows), MAX_CELLS, "cells in a table")
    rows = leave_out(rows, list(filter(is_marked_heading, rows)), "heading")
    return Table([Row(row.line, (cell,)) for row in rows for cell in row.filled], WORD_AND_CLUE)


def _unmarked(row: Row) -> list[str]:
    """Word puts a tab after each bullet."""
    return [cell for cell in row.filled if not MARKER.fullmatch(cell)]


def _is_row_of_words(row: Row, separator: str | None) -> bool:
    """One row is a list of words, unless it is a header, or a word with its clue or score."""
    if len(row.filled) < 2 or is_header(row, []):
        return False
    second = row.filled[1]
    has_clue = len(second.split()) > 1 and not is_name(second.split())
    return len(row.filled) > 2 or not (has_clue or (separator == ";" and second.isdigit()))


def _without_count(text: str) -> str:
    """Some programs write the number of words in the first line."""
    if count := _COUNT.match(text):
        below = len(_FILLED_LINE.findall(text, count.end()))
        if below > 1 and below in (int(count[1]), 2 * int(count[1])):
            line = text.count("\n", 0, count.start(1)) + 1
            note_skipped([Row(line, (count[1],))], "count")
            return text[: count.start(1)] + text[count.end(1) :]
    return text


def _without_comments(text: str) -> str:
    """Blank out rules and comments, so that the other lines keep their numbers."""
    lines = text.split("\n") if "#" in text or "//" in text else []
    comments = [
        Row(number, (line,)) for number, line in enumerate(lines, 1) if _COMMENT.match(line)
    ]
    headings = (Row(n, (line.lstrip("# "),)) for n, (line,) in comments if line.startswith("##"))
    note_skipped(list(headings), "heading")
    note_skipped([row for row in comments if not row.cell(0).startswith("##")], "comment")
    return _RULE.sub("", _COMMENT.sub("", text) if comments else text)


def _refuse_markup(text: str) -> None:
    """Markup has tags or braces in many lines. YAML and quiz files repeat a few keys."""
    lines = [without_marker(row.cell(0)) for row in lines_of(text[:10_000])]
    keys = Counter(key[1] for line in lines if (key := _KEY.match(line)))
    fields = sum(n for key, n in keys.items() if n > 1 and (len(key) == 1 or is_column_name(key)))
    is_keyed = fields > len(lines) / 8 or (keys.total() > 3 and len(keys) <= keys.total() / 2)
    if is_keyed or sum(bool(_MARKUP_SIGNS.search(line)) for line in lines) > len(lines) / 4:
        raise InputError(MARKUP)


def _looks_like_ewl(text: str) -> bool:
    if not text.startswith(";"):
        return False
    entries = [line for _, (line,) in lines_of(text) if not line.startswith(";")]
    return bool(entries) and all(":" in line for line in entries)


def _ewl_table(text: str) -> Table:
    """EclipseCrossword: `WORD:  clue`, and comments after a semicolon."""
    lines = [row for row in lines_of(text) if not row.cell(0).startswith(";")]
    return Table(tidy((number, line.split(":", 1)) for number, (line,) in lines), WORD_AND_CLUE)

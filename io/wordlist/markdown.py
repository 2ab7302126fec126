"""The tables of a Markdown page."""

import re

from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.cells import without_emphasis
from gridwright.io.wordlist.rows import Row, Table, leave_out, lines_of, tidy

_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-|: ]+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"!?\[([^][]*)\]\([^()]*\)")
_BREAK = re.compile(r"<br */?>")


def looks_like_markdown(text: str) -> bool:
    return "|" in text and bool(_RULE.search(text))


def markdown_table(text: str) -> Table:
    """The rows of the longest table, and of the others that are as wide."""
    lines = lines_of(text)
    rules = {row.line for row in lines if _RULE.match(row.cell(0))}
    lines = [row for row in lines if row.line not in rules]
    tables: list[list[Row]] = [[]]  # The first takes any rows above the first header.
    for row in lines:
        if row.line + 1 in rules:
            tables.append([])
        if "|" in row.cell(0):
            tables[-1].append(_split(row))
    header, *_ = max(tables[1:], key=len, default=None) or [Row(0, ())]
    alike = [table for table in tables[1:] if table and len(table[0].cells) == len(header.cells)]
    used = {row.line for table in alike for row in table}
    leave_out(lines, [row for row in lines if row.line not in used], "line")
    return Table(tidy(row for table in alike for row in _in_order_of(header, table)), header)


def _in_order_of(header: Row, table: list[Row]) -> list[Row]:
    """The rows below a table's own header, which may name the same columns in another order."""
    own, *rows = table
    if own.cells == header.cells or sorted(own.cells) != sorted(header.cells):
        return rows
    order = [own.cells.index(name) for name in header.cells]
    return [Row(row.line, tuple(map(row.cell, order))) for row in rows]


def _split(line: Row) -> Row:
    cells = _BAR.split(line.cell(0).removeprefix("|").removesuffix("|"), MAX_COLUMNS)
    plain = (_LINK.sub(r"\1", _BREAK.sub(" ", cell.replace("\\|", "|"))) for cell in cells)
    return Row(line.line, tuple(without_emphasis(cell).strip() for cell in plain))

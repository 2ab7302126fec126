"""Lists in Markdown: tables, and glossaries with a heading for each term."""

import re
from collections import Counter
from typing import NamedTuple

from gridwright.io.errors import note
from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.cells import Look, look_of, without_emphasis, without_marker
from gridwright.io.wordlist.rows import WORD_AND_CLUE, Row, Table, leave_out, lines_of, tidy
from gridwright.io.wordlist.typed_lines import CLUE_SEPARATOR

_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-|: ]+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"!?\[([^][]*)\]\([^()]*\)")
_BREAK = re.compile(r"<br */?>")
_HEADING = re.compile(r" {0,3}(#{1,6}) +(.*?)(?: \{#[\w-]+\}| #+)?$")
_CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_DEFINITION_LABEL = re.compile(r"^(?:> ?|: )?(?:(?:definition|meaning|description) ?: *)?", re.I)


class _Section(NamedTuple):
    level: int
    heading: Row
    body: list[Row]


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
    return Row(line.line, tuple(_plain(cell.replace("\\|", "|")) for cell in cells))


def glossary_table(text: str) -> Table | None:
    """Each heading of the commonest level with its first paragraph, if those are definitions."""
    if text.count("## ") < 2:
        return None
    lines = lines_of(_CODE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text))
    sections = _sections(lines)
    levels = Counter(section.level for section in sections if section.body and section.level > 1)
    level = max(levels, key=lambda level: (levels[level], level), default=0)
    terms = [section for section in sections if section.level == level]
    if sum(_is_a_definition(term.body) for term in terms) <= max(1, len(terms) / 2):
        return None
    advice = "if the lines below them are the answers, use --input-format phrases"
    note(f"read each heading as a word; {advice}", terms[0].heading.line, routine=True)
    rows, used = [], set()
    for _, heading, body in terms:
        paragraph = [row for at, row in enumerate(body) if row.line == body[0].line + at]
        clue = " ".join(_definition_in(row) for row in paragraph)
        rows.append(Row(heading.line, (_plain(heading.cell(0)), clue)))
        used |= {row.line for row in (heading, *paragraph)}
    leave_out([], [row for row in lines if row.line not in used], "line")
    return Table(rows, WORD_AND_CLUE)


def _sections(lines: list[Row]) -> list[_Section]:
    sections = [_Section(0, Row(0, ()), [])]
    for row in lines:
        if heading := _HEADING.match(row.cell(0)[:500]):
            sections.append(_Section(len(heading[1]), Row(row.line, (heading[2],)), []))
        elif any(map(str.isalnum, row.cell(0))):
            sections[-1].body.append(row)
    return sections


def _is_a_definition(body: list[Row]) -> bool:
    """Whether the lines below a heading explain it, rather than list a group of words."""
    texts = [_definition_in(row) for row in body[:20]]
    if not texts:
        return False
    is_labelled = texts[0] != without_marker(_plain(body[0].cell(0)))
    is_one_word = (
        len(texts) == 1 and not re.search(r"[,;|\t]", texts[0]) and not _has_clue(texts[0])
    )
    return is_labelled or is_one_word or sum(map(_is_an_entry, texts)) <= len(texts) / 2


def _is_an_entry(text: str) -> bool:
    """A word, a word with its clue, or several words."""
    pieces = [piece for piece in re.split("[,;]", text) if piece.strip()]
    are_words = all(look_of(piece.strip()) is Look.WORD for piece in pieces)
    return are_words or "|" in text or "\t" in text or _has_clue(text)


def _has_clue(text: str) -> bool:
    cut = CLUE_SEPARATOR.search(text)
    return bool(cut and len(text[: cut.start()].split()) <= 3)


def _definition_in(row: Row) -> str:
    return _DEFINITION_LABEL.sub("", without_marker(_plain(row.cell(0))))


def _plain(text: str) -> str:
    return without_emphasis(_LINK.sub(r"\1", _BREAK.sub(" ", text))).strip()

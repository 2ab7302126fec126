"""Lists in Markdown: tables, and glossaries with a heading for each term."""

import re
from collections import Counter
from typing import NamedTuple

from gridwright.io.errors import note
from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.cells import TAG, Look, look_of, without_emphasis, without_marker
from gridwright.io.wordlist.headings import is_marked_heading
from gridwright.io.wordlist.rows import (
    WORD_AND_CLUE,
    Row,
    Table,
    lines_of,
    note_skipped,
    sample,
    tidy,
)
from gridwright.io.wordlist.typed_lines import CLUE_SEPARATOR

_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-|: ]+$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"!?\[([^][]*)\]\([^()]*\)")
_BREAK = re.compile(r"<br */?>")
_HEADING = re.compile(r" {0,3}(#{1,6}) +(.*?)(?: \{#[\w-]+\}| #+)?$")
_CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_DEFINITION_LABEL = re.compile(r"^(?:definition|meaning|description) ?: *", re.IGNORECASE)
_BETWEEN_COLUMNS = re.compile(r"[\t|]|[,;][^\s\d]")
_WRAPPED_LINE = 60
"""A line of this length has probably been broken to fit the page."""


class _Section(NamedTuple):
    """A heading, and the lines down to the next."""

    level: int
    title: Row
    body: list[Row]

    @property
    def paragraph(self) -> list[Row]:
        return [row for at, row in enumerate(self.body) if row.line == self.body[0].line + at]

    @property
    def definition(self) -> str:
        return _DEFINITION_LABEL.sub("", " ".join(map(_text_of, self.paragraph)))

    @property
    def is_a_definition(self) -> bool:
        """Whether the lines explain the heading, rather than list a group of words."""
        first, *others = texts = list(map(_text_of, self.body[:20]))
        if _DEFINITION_LABEL.match(first):
            return True
        is_a_sentence = not first[:1].islower() and self.definition.endswith((".", "?", "!", "。"))
        is_prose = not others or is_a_sentence or len(first) > _WRAPPED_LINE
        return is_prose and sum(map(_is_an_entry, texts)) <= len(texts) / 2

    @property
    def is_one_answer(self) -> bool:
        return len(self.body) == 1 and "," not in self.definition and not _has_clue(self.definition)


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
    note_skipped([row for row in lines if row.line not in used], "line")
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
    if text.count("# ") < 2:
        return None
    lines = lines_of(_CODE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text))
    _, *sections = _sections(lines)
    levels = Counter(section.level for section in sections if section.body)
    level = max(levels, key=lambda level: (levels[level], level), default=0)
    terms = [section for section in sections if section.level == level]
    judged = [term for term in sample(terms) if term.body and not is_marked_heading(term.title)]
    is_mostly_prose = sum(term.is_a_definition for term in judged) > len(sample(terms)) / 2
    # `# Pets` above one word is more likely a comment.
    are_translations = level > 1 and bool(judged) and all(term.is_one_answer for term in terms)
    if len(terms) < 2 or not (is_mostly_prose or are_translations):
        return None
    advice = "if the lines below them are the answers, use --input-format phrases"
    note(f"read each heading as a word; {advice}", terms[0].title.line, routine=True)
    used = {row.line for term in terms for row in (term.title, *term.paragraph)}
    note_skipped([row for row in lines if row.line not in used], "line")
    rows = [Row(term.title.line, (term.title.cell(0), term.definition)) for term in terms]
    return Table(rows, WORD_AND_CLUE)


def _sections(lines: list[Row]) -> list[_Section]:
    """The first holds the lines above all headings."""
    sections = [_Section(0, Row(0, ()), [])]
    for row in lines:
        if heading := _HEADING.match(row.cell(0)[:500]):
            title = _plain(TAG.sub("", heading[2])).removesuffix(":")
            sections.append(_Section(len(heading[1]), Row(row.line, (title or "#",)), []))
        elif any(map(str.isalnum, row.cell(0))):
            sections[-1].body.append(row)
    return sections


def _is_an_entry(text: str) -> bool:
    """A word, a word with its clue, or several words."""
    pieces = [piece for piece in map(str.strip, text.split(",")[:20]) if piece]
    are_words = len(pieces) > 2 and all(look_of(piece) is Look.WORD for piece in pieces)
    return are_words or _has_clue(text) or look_of(text) in (Look.WORD, Look.LABEL)


def _has_clue(text: str) -> bool:
    cut = CLUE_SEPARATOR.search(text)
    return bool(_BETWEEN_COLUMNS.search(text) or (cut and len(text[: cut.start()].split()) <= 3))


def _text_of(row: Row) -> str:
    return without_marker(_plain(row.cell(0).lstrip(">: ")))


def _plain(text: str) -> str:
    return without_emphasis(_LINK.sub(r"\1", _BREAK.sub(" ", text))).strip()

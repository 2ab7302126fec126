"""Lines that stand above a list or between its groups, and are not entries."""

import re
from itertools import pairwise
from statistics import mean

from gridwright.io.errors import quoted
from gridwright.io.notes import note_oddities
from gridwright.io.wordlist.cells import capitals_of
from gridwright.io.wordlist.names import Role, role_of
from gridwright.io.wordlist.rows import Row, Table, leave_out, sample

_MARKED = re.compile(r".+[:：]|\[[^][]+\]|([-=*~_#])\1+ ?\w[^=*~]*[-=*~_#]{2,}")
_NUMBERED = re.compile(
    r"(?:week|unit|lesson|chapter|list|part|level|section|page|set|group|term|grade|year|module"
    r"|semaine|unité|leçon|chapitre|woche|lektion|kapitel|semana|unidad|lección|tema|les) ?\d+\b",
    re.IGNORECASE,
)
_BLANKS_TO_FILL = re.compile(r"(?:[^\W_]++[ :]*+_{3,}+ *+)+")
_TOTAL = re.compile(r"(?:Grand total|Total|TOTAL|Sum):?[-\d.,% ]+")
_TITLE = re.compile(r".* (?:words|list|vocabulary|vocab|spellings?|terms)\b", re.IGNORECASE)


def is_marked_heading(row: Row) -> bool:
    """Such as `Plants:`, `[Plants]`, `== Plants ==`, `Week 4` or `Name: ____`."""
    first = row.cells[0] or row.filled[0]
    if row.cells[-1].endswith("___"):
        return bool(_BLANKS_TO_FILL.fullmatch(" ".join(row.filled)[:200]))
    if first.isalpha():
        return False
    cells = len(row.filled)
    return bool(
        (cells == 1 and _MARKED.fullmatch(first)) or (cells <= 2 and _NUMBERED.match(first))
    )


def without_headings(table: Table) -> list[Row]:
    """A row is a heading if it is marked as one, or shows two signs of it. One sign gets a note."""
    rows = table.rows
    marked = list(filter(is_marked_heading, rows))
    if len(marked) <= len(rows) / 2:
        rows = leave_out(rows, marked, "heading")
    if len(rows) < 3:
        return rows
    if len(last := rows[-1].filled) > 1 and _TOTAL.fullmatch(" ".join(last)):
        rows = leave_out(rows, rows[-1:], "total")
    return leave_out(rows, _unmarked_headings(rows, table), "heading")


def _unmarked_headings(rows: list[Row], table: Table) -> list[Row]:
    """Rows of one cell that stand apart, and are unlike the entries in clue, case or wording."""
    top = table.rows[0] if table.header is None else None
    openers, closers = _ends_of_groups(table.rows)
    has_clues = mean(len(row.filled) > 1 for row in sample(rows)) > 1 / 2
    placed = (row for row in rows if has_clues or row is top or row in openers)
    suspects = {row: row.filled[0] for row in placed if len(row.cells) - row.cells.count("") == 1}
    words = [row.filled[0] for row in sample(rows) if row not in suspects] or ["A"]
    capitals = max(map(capitals_of, words))
    standing_out = {row for row, text in suspects.items() if capitals_of(text) > capitals}

    headings, doubts = [], []
    for row, text in suspects.items():
        names_the_column = row is top and _names_a_column(text) and not role_of(words[0])
        differs = has_clues + (row in standing_out) + (names_the_column or bool(_TITLE.match(text)))
        if has_clues:
            opens = row in openers or (row is top and not text.islower())
        else:  # A capital at the start of only one group is not a pattern.
            opens = len(standing_out) > 1 or (names_the_column and table.separator is not None)
        if differs and differs + opens + (row in closers) > 1:
            headings.append(row)
        elif not has_clues and (differs or (row is top and row in closers and not text.islower())):
            doubts.append(row)
    message = "read {} as a word; if it is a heading, delete it"
    note_oddities(
        [(row.line, message.format(quoted(suspects[row]))) for row in doubts],
        "words may be headings",
    )
    return headings


def _ends_of_groups(rows: list[Row]) -> tuple[set[Row], set[Row]]:
    """The rows below a gap that is wider than the usual one, and the rows above such a gap."""
    steps = sorted(below.line - above.line for above, below in pairwise(rows[:300]))
    usual = steps[len(steps) // 4]
    gaps = [(above, below) for above, below in pairwise(rows) if below.line - above.line > usual]
    openers = set[Row]()
    for above, below in gaps:
        # The row below a heading is not another heading.
        if above is not rows[0] and above not in openers and not is_marked_heading(above):
            openers.add(below)
    return openers, {above for above, _ in gaps}


def _names_a_column(text: str) -> bool:
    return len(text) > 3 and role_of(text) in (Role.WORD, Role.LANGUAGE)

"""The row that names a table's columns, and the titles above it."""

import re
from collections.abc import Sequence
from statistics import mean

from gridwright.io.errors import note, quoted
from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.cells import NUMBER, capitals_of, is_latin
from gridwright.io.wordlist.names import Role, is_beyond_doubt, is_column_name, is_language, role_of
from gridwright.io.wordlist.rows import Row, Table, leave_out, note_skipped, sample

_DETAIL = re.compile(r"[\d:]")
"""Found in a row such as `Class,4b` or `Teacher:,Ms Lee`, and seldom in an entry."""
_MOST_TITLE_ROWS = 10
_MOST_WORDS_IN_A_NAME = 3


def with_header(table: Table, told: Sequence[str] = ()) -> Table:
    """The table with its header, if it has one, set apart, and without the titles above that.

    A row that holds one of the names which the user `told` is the header, whatever it looks like.
    """
    rows = table.rows
    at = _find_names(rows, told)
    if at is None:
        at = _find_header(rows)
    if at is None:
        return table
    header = rows[at]
    note_skipped(rows[:at], "title")
    # Lists that were pasted together repeat their header, or vary it.
    body = [row for row in rows[at:] if row.cells != header.cells]
    labels = set(header.filled)
    varied = [row for row in body if not labels.isdisjoint(row.cells) and _is_word_and_clue(row)]
    return table._replace(rows=leave_out(body, varied, "header"), header=header)


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row names columns: by names that are known, or by being unlike the rows below."""
    labels = row.filled
    if not 2 <= len(labels) <= MAX_COLUMNS or labels[-1].endswith("___"):
        return False
    roles = [role_of(label) for label in labels]
    if Role.WORD in roles and Role.CLUE in roles:
        return True
    longest = max(len(label.split()) for label in labels)
    if longest > _MOST_WORDS_IN_A_NAME or any(map(NUMBER.fullmatch, labels)):
        return False
    if any(cells.count(label) > len(below) / 2 for label, cells in _columns(row, below)):
        return False
    if mean(map(bool, roles)) > 1 / 2:
        # In a list of languages or of grammar terms, the rows below look like headers too.
        return sum(all(map(role_of, other.filled)) for other in below) <= len(below) / 2
    unlike = [_is_unlike(label, cells) for label, cells in _columns(row, below)]
    if longest <= 2 and any(is_column_name(label) or is_language(label) for label in labels):
        return all(map(capitals_of, labels)) or any(unlike) or len(labels) > 2 or bool(roles[1])
    return (any(roles) or len(below) > 2) and all(unlike)


def _find_names(rows: list[Row], told: Sequence[str]) -> int | None:
    names = set(map(str.casefold, told))
    top = enumerate(rows[: _MOST_TITLE_ROWS + 1])
    return next((at for at, row in top if names.intersection(map(str.casefold, row.cells))), None)


def _find_header(rows: list[Row]) -> int | None:
    """Unless the names leave no doubt, a note says how the row was read."""
    likely = [
        at
        for at, row in enumerate(rows[: _MOST_TITLE_ROWS + 1])
        if _may_be_titles(rows[:at], row) and is_header(row, sample(rows[at + 1 :]))
    ]
    if likely:
        # Of two such rows, the upper one may only name groups of columns.
        at = max(likely, key=lambda at: mean(bool(role_of(label)) for label in rows[at].filled))
        if not is_beyond_doubt(rows[at]):
            is_known = all(map(role_of, rows[at].filled))
            note(
                f"read {quoted(', '.join(rows[at].filled))} as a header",
                rows[at].line,
                routine=is_known,
            )
        return at
    columns = _columns(rows[0], sample(rows[1:])) if len(rows) > 2 else []
    if len(columns) > 1 and any(_is_unlike(label, cells) for label, cells in columns):
        first = quoted(", ".join(rows[0].filled))
        note(f"read {first} as an entry; if it is a header, delete it", rows[0].line)
    return None


def _is_word_and_clue(row: Row) -> bool:
    """Such as `Word,Meaning`. Names of languages are not enough: `Deutsch,German` is an entry."""
    return is_beyond_doubt(row) and all(capitals_of(cell) and role_of(cell) for cell in row.filled)


def _columns(row: Row, below: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Each filled cell of the row, with the filled cells below it."""
    filled = [(at, cell) for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell]
    return [(cell, [other.cell(at) for other in below if other.cell(at)]) for at, cell in filled]


def _is_unlike(label: str, cells: list[str]) -> bool:
    """Whether the cells are numbers, sentences, or in another script or case than their label."""
    if not cells or NUMBER.fullmatch(label):
        return False
    return (
        all(map(NUMBER.fullmatch, cells))
        or (" " not in label and all(cell.count(" ") > 1 for cell in cells))
        or (is_latin(label[0]) and not any(is_latin(cell[0]) for cell in cells))
        or capitals_of(label) > max(map(capitals_of, cells))
    )


def _may_be_titles(above: list[Row], header: Row) -> bool:
    """Whether the rows above a possible header may be titles, rather than entries of the list."""
    if all(len(row.filled) < len(header.filled) for row in above):
        return True
    has_groups = len(above) == 1 and all(map(capitals_of, above[0].filled))
    set_apart = has_groups or header.line > above[-1].line + 1
    if is_beyond_doubt(header):
        return set_apart or not "".join(header.cells).islower()
    are_details = all(_DETAIL.search("".join(row.cells)) for row in above if row.filled[1:])
    return set_apart and are_details and all(map(is_language, header.filled))

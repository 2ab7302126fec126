"""Which columns of a table hold the words and the clues: as told, as named, or as they look."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import median_low
from typing import NamedTuple

from gridwright.io.errors import AmbiguousInput, Choice, InputError, note, quoted
from gridwright.io.limits import MAX_COLUMNS, check_limit
from gridwright.io.wordlist.cells import MARKER, NUMBER, Look, entry_in, look_of
from gridwright.io.wordlist.names import Role, column_for, role_of
from gridwright.io.wordlist.rows import WORD_AND_CLUE, Table, sample

ColumnName = int | str
"""A number from 1, or the name in the header."""
NO_COLUMN = "none"

_OPTIONS = ("--word-column", "--clue-column", "--picture-column", "--group-by")
_MOST_LISTED = 12
# Between these, a column may hold either.
_VARIETY_OF_CATEGORIES, _VARIETY_OF_WORDS = 0.5, 0.75


class ColumnNames(NamedTuple):
    """The columns that the user named."""

    word: ColumnName | None = None
    clue: ColumnName | None = None
    picture: ColumnName | None = None
    group: ColumnName | None = None


class ChosenColumns(NamedTuple):
    """Counted from 0."""

    word: int
    clue: int | None
    picture: int | None = None
    group: int | None = None


class Column(NamedTuple):
    at: int
    name: str
    cells: Sequence[str]
    """A sample of those that are filled."""
    look: Look
    is_sparse: bool
    """As with a second meaning here and there, or a category that stands once above its group."""

    @property
    def variety(self) -> float:
        """The share of its cells that differ. Categories and levels repeat."""
        return len(set(self.cells)) / len(self.cells)

    @property
    def groups_rows(self) -> bool:
        return self.is_sparse or self.variety <= _VARIETY_OF_CATEGORIES

    @property
    def is_numeric(self) -> bool:
        return all(map(NUMBER.fullmatch, self.cells))

    def __str__(self) -> str:
        name = f" {quoted(self.name, 20)}" if self.name else ""
        return f"{self.at + 1}{name} ({', '.join(quoted(cell, 20) for cell in self.cells[:2])})"


def choose_columns(table: Table, names: ColumnNames) -> ChosenColumns:
    is_fixed = table.header is WORD_AND_CLUE and names == ColumnNames()
    if is_fixed and all(len(row.cells) <= 2 for row in table.rows):
        return ChosenColumns(0, 1)
    columns = _columns_of(table)
    no_clues = names.clue == NO_COLUMN
    told = {
        option: _told(option, name, columns)
        for option, name in zip(
            _OPTIONS, names._replace(clue=None) if no_clues else names, strict=True
        )
    }
    for first, second in combinations(told, 2):
        if told[first] and told[first] is told[second]:
            raise InputError(f"{first} and {second} name the same column")
    word, clue, picture, group = told.values()
    is_settled = word and (clue or no_clues)

    columns = [column for column in columns if column not in (picture, group)]
    word = word or _column_of_words(table, [column for column in columns if column is not clue])
    others = [column for column in columns if column is not word and not _counts_rows(column)]
    if not clue and not no_clues:
        clue = _column_of_clues(table, word, others)
    if not is_settled and (ignored := [column for column in others if column is not clue]):
        note(f"ignored column {_listing(ignored)}; see --word-column and --clue-column")
    return ChosenColumns(word.at, *(column and column.at for column in (clue, picture, group)))


def _columns_of(table: Table) -> list[Column]:
    width = max(len(row.cells) for row in table.rows)
    if width > MAX_COLUMNS:  # Spreadsheets pad their rows with empty cells.
        width = 1 + max(at for row in table.rows for at, cell in enumerate(row.cells) if cell)
    check_limit(width, MAX_COLUMNS, "columns")
    columns = []
    for at in range(width):
        if filled := [cells[at] for _, cells in table.rows if at < len(cells) and cells[at]]:
            name = table.header.cell(at) if table.header else ""
            look = median_low(look_of(entry_in(cell) or cell) for cell in sample(filled))
            is_sparse = len(filled) <= len(table.rows) / 2 and len(table.rows) > 2
            columns.append(Column(at, name, sample(filled), look, is_sparse))
    return columns


def _told(option: str, given: ColumnName | None, columns: list[Column]) -> Column | None:
    if given is None:
        return None
    wanted = str(given).strip().casefold()
    numbered = [column for column in columns if str(column.at + 1) == wanted]
    named = [column for column in columns if column.name and column.name.casefold() == wanted]
    if not numbered and not named:
        raise InputError(f"{option}: there is no {quoted(given)} among {_listing(columns)}")
    return (numbered or named)[0]


def _named(role: Role, table: Table, columns: list[Column]) -> Column | None:
    at = column_for(role, table.header) if table.header else None
    return next((column for column in columns if column.at == at), None)


def _column_of_words(table: Table, columns: list[Column]) -> Column:
    """The column that looks most like answers. Where another is as likely, the user is asked."""
    if table.header and column_for(Role.WORD, table.header) is not None:
        named = _named(Role.WORD, table, columns)
        if named is None:
            raise InputError("the column of words is empty; choose another with --word-column")
        if len(columns) == 1 or _holds_answers(named):
            return named
        raise _question(table, columns)
    if not columns:
        raise InputError("no column is left for the words")
    if len(columns) == 1:
        return columns[0]

    useful = [column for column in columns if not _is_bookkeeping(column, columns)]
    possible = [c for c in useful if _holds_answers(c) and role_of(c.name) is not Role.CLUE]
    best = min((column.look for column in possible), default=None)
    likely = [column for column in possible if column.look == best or column.is_numeric]
    # Of a pair, as on a flash card, the word comes first. Beside a third, either may be meant.
    has_rival = len(useful) > 2 and len(likely) > 1 and likely[1].at == likely[0].at + 1
    if not likely or has_rival or likely[0].variety < _VARIETY_OF_WORDS:
        raise _question(table, columns)
    word = likely[0]
    is_first = all(_counts_rows(column) for column in columns[: columns.index(word)])
    if not is_first or (len(likely) > 1 and table.header):
        note(f"took the words from column {word}; to choose another, use --word-column")
    return word


def _column_of_clues(table: Table, word: Column, others: list[Column]) -> Column | None:
    if named := _named(Role.CLUE, table, others):
        return named
    useful = [c for c in others if c.look is not Look.LABEL and role_of(c.name) is not Role.NEITHER]
    if useful:
        return max(useful, key=lambda column: (not column.groups_rows, column.at > word.at))
    # Of two columns, one has the clues whatever they are, unless they are scores, as in CAT;50.
    has_scores = others and others[0].is_numeric and (table.header or table.separator == ";")
    return others[0] if len(others) == 1 and not has_scores else None


def _holds_answers(column: Column) -> bool:
    """Years are answers too."""
    is_long_numbers = column.is_numeric and max(map(len, column.cells)) > 1
    return column.look < Look.PROSE or is_long_numbers


def _is_bookkeeping(column: Column, columns: list[Column]) -> bool:
    if column.groups_rows or _counts_rows(column) or role_of(column.name) is Role.NEITHER:
        return True
    may_be_years = column.is_numeric and column is columns[0] and len(columns) == 2
    return column.look is Look.LABEL and not may_be_years


def _counts_rows(column: Column) -> bool:
    """Bullets, or numbers that start low or go up in equal steps, in the first column."""
    if all(map(MARKER.fullmatch, column.cells)):
        return True
    if column.at > 0 or not all(cell.isdecimal() and len(cell) < 10 for cell in column.cells):
        return False
    numbers = list(map(int, column.cells))
    return min(numbers) < 10 or {b - a for a, b in pairwise(numbers)} == {1}


def _question(table: Table, columns: list[Column]) -> InputError:
    all_words = not table.header and all(column.look is Look.WORD for column in columns)
    return AmbiguousInput(
        f"say which column holds the answers with --word-column, and which the clues with "
        f"--clue-column: {_listing(columns)}"
        + ("; if every cell is an answer, use --input-format words" if all_words else ""),
        line=table.rows[0].line,
        question="Which column holds the answers?",
        option="word_column",
        choices=[Choice(str(c.at + 1), c.name or f"Column {c.at + 1}") for c in columns],
        table=table.preview(),
    )


def _listing(columns: list[Column]) -> str:
    more = f" and {len(columns) - _MOST_LISTED} more" if len(columns) > _MOST_LISTED else ""
    return ", ".join(map(str, columns[:_MOST_LISTED])) + more

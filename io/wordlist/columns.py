"""Which columns of a table hold the words and the clues: by option, by header or by looks."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import median_high, median_low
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
# In each pair, a column up to the first figure holds categories, and one from the second may hold
# words. Between the two it may hold either, so the user is asked.
_SPARSE, _FULL = 0.34, 0.66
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
    fullness: float
    """The share of the rows in which it is filled."""

    @property
    def variety(self) -> float:
        """The share of its cells that differ. Categories and levels repeat."""
        return len(set(self.cells)) / len(self.cells)

    @property
    def groups_rows(self) -> bool:
        """Whether it is like a category, which is repeated or stands once above its group."""
        return self.fullness <= _SPARSE or self.variety <= _VARIETY_OF_CATEGORIES

    @property
    def is_half_empty(self) -> bool:
        return _SPARSE < self.fullness < _FULL

    @property
    def is_long_enough(self) -> bool:
        return median_high(map(len, self.cells)) > 1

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
    given = names._replace(clue=None) if no_clues else names
    told = {flag: _told(flag, name, columns) for flag, name in zip(_OPTIONS, given, strict=True)}
    for first, second in combinations(told, 2):
        if told[first] and told[first] is told[second]:
            raise InputError(f"{first} and {second} name the same column")
    word, clue, picture, group = told.values()
    is_guessed, is_settled = not word, word and (clue or no_clues)

    columns = [column for column in columns if column not in (picture, group)]
    word = word or _column_of_words(table, [column for column in columns if column is not clue])
    others = [column for column in columns if column is not word and not _counts_rows(column)]
    if not clue and not no_clues:
        clue = _column_of_clues(table, word, others)
    if is_guessed or (len(others) > 1 and not is_settled):
        _note_choice(table, word, clue, [c for c in columns if c is word or c in others])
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
            fullness = len(filled) / len(table.rows) if len(table.rows) > 2 else 1
            columns.append(Column(at, name, sample(filled), look, fullness))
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
        # Codes and sums, such as R2 and 1/2, are answers where the header says so.
        if len(columns) == 1 or (named.look is not Look.PROSE and named.is_long_enough):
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
    if not likely or likely[0].is_half_empty or likely[0].variety < _VARIETY_OF_WORDS:
        raise _question(table, columns)
    # Of two columns, as on a flash card, the word comes first. With a third, either may be meant.
    has_rival = len(useful) > 2 and len(likely) > 1 and likely[1].at == likely[0].at + 1
    # Short phrases after the words are clues. Before them, they may be another language's words.
    longest = Look.WORD if likely[0] is useful[0] else Look.PHRASE
    languages = [c for c in useful if c.look <= longest or role_of(c.name) is Role.LANGUAGE]
    if has_rival or sum(role_of(column.name) is not Role.CLUE for column in languages) > 2:
        raise _question(table, columns)
    return likely[0]


def _column_of_clues(table: Table, word: Column, others: list[Column]) -> Column | None:
    """The column that the header names, or else the first that holds text."""
    texts = [column for column in others if column.look is not Look.LABEL]
    useful = [column for column in texts if role_of(column.name) is not Role.NEITHER]

    def likelihood(column: Column) -> tuple[bool, ...]:
        is_language = role_of(column.name) is Role.LANGUAGE
        return not column.groups_rows, is_language, column.at > word.at

    if clue := _named(Role.CLUE, table, others) or max(useful, key=likelihood, default=None):
        has_fuller_rival = any(c.fullness >= _FULL and not c.groups_rows for c in useful)
        if clue.fullness < _FULL and has_fuller_rival:
            raise _question(table, others, word)
        return clue
    if len(others) > 1 and any(c.look > Look.WORD and not c.groups_rows for c in texts):
        raise _question(table, others, word)
    # Of two columns, one has the clues whatever they are, unless they are scores, as in CAT;50.
    has_scores = others and others[0].is_numeric and (table.header or table.separator == ";")
    return others[0] if len(others) == 1 and not has_scores else None


def _note_choice(table: Table, word: Column, clue: Column | None, columns: list[Column]) -> None:
    """Say which columns were taken, unless they are simply a word and then its clue."""
    ignored = [column for column in columns if column not in (word, clue)]
    is_named = bool(_named(Role.WORD, table, [word]))
    is_clue_named = bool(clue and _named(Role.CLUE, table, [clue]))
    has_rival = clue and table.header and clue.look == word.look and not is_clue_named
    if ignored or (not is_named and (word is not columns[0] or has_rival)):
        clues = f"the clues from column {clue}" if clue else "no clues"
        rest = f", and ignored column {_listing(ignored)}" if ignored else ""
        note(
            f"took the words from column {word} and {clues}{rest}; to choose others, use "
            "--word-column and --clue-column",
            routine=is_named and is_clue_named,
        )


def _holds_answers(column: Column) -> bool:
    """Years are answers too, but single characters are not."""
    is_long_numbers = column.is_numeric and max(map(len, column.cells)) > 1
    return is_long_numbers or (column.look < Look.PROSE and column.is_long_enough)


def _is_bookkeeping(column: Column, columns: list[Column]) -> bool:
    """Whether it holds categories, ids, levels or the like, rather than words or clues."""
    if column.groups_rows or _counts_rows(column) or role_of(column.name) is Role.NEITHER:
        return True
    may_be_years = column.is_numeric and column is columns[0] and len(columns) == 2
    return column.look is Look.LABEL and not may_be_years


def _counts_rows(column: Column) -> bool:
    """Bullets, or numbers that start low or go up by one, in the first column."""
    if all(map(MARKER.fullmatch, column.cells)):
        return True
    if column.at > 0 or not all(cell.isdecimal() and len(cell) < 10 for cell in column.cells):
        return False
    numbers = list(map(int, column.cells))
    return min(numbers) < 10 or {b - a for a, b in pairwise(numbers)} == {1}


def _question(table: Table, columns: list[Column], word: Column | None = None) -> InputError:
    """Ask for the column of the words or, if that is known, for the column of the clues."""
    choices = [Choice(str(c.at + 1), c.name or f"Column {c.at + 1}") for c in columns]
    if word:
        cause = f"the words are in column {word}; say which column holds the clues with "
        cause += f"--clue-column, or give it {NO_COLUMN}: {_listing(columns)}"
        choices.append(Choice(NO_COLUMN, "No clues"))
    else:
        cause = "say which column holds the answers with --word-column, and which the clues with "
        cause += f"--clue-column: {_listing(columns)}"
        if not table.header and all(column.look is Look.WORD for column in columns):
            cause += "; if every cell is an answer, use --input-format words"
    return AmbiguousInput(
        cause,
        line=table.rows[0].line,
        question=f"Which column holds the {'clues' if word else 'answers'}?",
        option="clue_column" if word else "word_column",
        choices=choices,
        table=table.preview(word.at if word else None),
    )


def _listing(columns: list[Column]) -> str:
    more = f" and {len(columns) - _MOST_LISTED} more" if len(columns) > _MOST_LISTED else ""
    return ", ".join(map(str, columns[:_MOST_LISTED])) + more

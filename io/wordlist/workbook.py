"""The sheets of a workbook, and the choice of the one that holds the list."""

import re
from typing import NamedTuple

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.wordlist.names import is_beyond_doubt
from gridwright.io.wordlist.rows import Row, leave_out

_FRONT_MATTER = re.compile(r"summary|about|read ?me|instructions|overview|index|contents", re.I)


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]
    """Those that hold anything."""
    hidden_lines: set[int]


def sheets_to_read(is_visible: dict[str, bool], asked: int | str | None) -> list[str]:
    """The name of the sheet that was asked for by name or number, or else all visible ones."""
    if asked is None:
        return [name for name in is_visible if is_visible[name]]
    wanted = str(asked).strip().casefold()
    named = [name for name in is_visible if name.strip().casefold() == wanted]
    numbered = [name for number, name in enumerate(is_visible, 1) if str(number) == wanted]
    if not named and not numbered:
        choices = ", ".join(map(quoted, is_visible))
        raise InputError(f"--sheet: there is no {quoted(asked)}; choose from {choices}")
    return (named or numbered)[:1]


def rows_of_the_list(sheets: list[Worksheet]) -> list[Row]:
    """The visible rows of the sheet that looks most like a list. Of equals, that is the first."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        return []
    longest = max(len(sheet.rows) for sheet in sheets)

    def likelihood(sheet: Worksheet) -> tuple[bool, ...]:
        has_header = any(map(is_beyond_doubt, sheet.rows[:10]))
        return has_header, not _FRONT_MATTER.search(sheet.name), len(sheet.rows) > longest / 2

    chosen = max(sheets, key=likelihood)
    if ignored := ", ".join(quoted(sheet.name) for sheet in sheets if sheet is not chosen):
        note(f"read the sheet {quoted(chosen.name)}, and ignored {ignored}; to choose, use --sheet")
    hidden = [row for row in chosen.rows if row.line in chosen.hidden_lines]
    return leave_out(chosen.rows, hidden, "hidden row")

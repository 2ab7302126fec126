"""Text for a terminal: users' text made safe to show, tables, and output without colour."""

import io
from collections.abc import Mapping, Sequence

import regex
from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

TEXT_WIDTH = 100
_GUTTER = 3

_LINE_BREAKS = regex.compile(r"[\t\n\r\u2028\u2029]+")
# Controls, lone surrogates, noncharacters, and the marks that reorder the text after them.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    r"""The text on one line, with control characters written out, as in \x1b."""
    one_line = _LINE_BREAKS.sub(" ", text)
    return _UNSAFE.sub(lambda match: ascii(match[0]).strip("'"), one_line)


def unbroken(table: Table) -> Table:
    """Let a table overflow a narrow terminal instead of breaking a word or a `no_wrap` cell."""
    for column in table.columns:
        texts = [str(text) for text in (column.header, *column.cells)]
        pieces = texts if column.no_wrap else " ".join(texts).split()
        column.min_width = max(map(cell_len, pieces), default=0)
    return table


def as_text(renderable: RenderableType) -> str:
    """What a terminal would show, without colour, and the same in every environment."""
    page = io.StringIO()
    console = Console(
        file=page,
        width=TEXT_WIDTH,
        height=25,
        color_system=None,
        force_terminal=False,
        force_jupyter=False,
        legacy_windows=False,
    )
    console.print(renderable, crop=False)
    return "".join(line.rstrip(" ") + "\n" for line in page.getvalue().splitlines())


def listing(rows: Sequence[Mapping[str, object]]) -> Table:
    """A table with one line for each row. Print it with `crop=False`, so that no column is lost."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.width = -_GUTTER
    for name in rows[0]:
        has_numbers = any(isinstance(row[name], int | float) for row in rows)
        table.add_column(name, justify="right" if has_numbers else "left")
        table.width += _GUTTER + max(map(cell_len, [name, *(_shown(row[name]) for row in rows)]))
    for row in rows:
        table.add_row(*(Text(_shown(cell)) for cell in row.values()))
    return table


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return "-" if cell is None else plain(str(cell))


def model_table(sizes: Sequence[tuple[str, int, int]]) -> Table:
    """A CP-SAT model's rules, each with its name and its numbers of variables and constraints."""
    _, *counts = zip(*sizes, strict=True)
    numbers = (
        Column(name, f"{sum(column):,}", justify="right")
        for name, column in zip(("variables", "constraints"), counts, strict=True)
    )
    table = Table(Column("rule", "in all"), *numbers, box=box.SIMPLE, show_footer=True)
    table.show_edge = table.pad_edge = False
    for rule, variables, constraints in sizes:
        table.add_row(rule, f"{variables:,}", f"{constraints:,}")
    return table

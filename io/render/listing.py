"""A table with one line for each file or run, however long its name."""

from collections.abc import Mapping, Sequence

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from gridwright.io.render.terminal import plain

_GUTTER = 3


def listing(rows: Sequence[Mapping[str, object]]) -> Table:
    """Print it with `crop=False`: it runs over a narrow terminal rather than lose a column."""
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

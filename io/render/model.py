"""A CP-SAT model as a table of its rules."""

from collections.abc import Sequence

from rich import box
from rich.table import Column, Table


def model_table(sizes: Sequence[tuple[str, int, int]]) -> Table:
    """`sizes` has each rule's name, variables and constraints."""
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

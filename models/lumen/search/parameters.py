"""The numbers that tune the search of a room.

A *share* is of the time then left. *Seconds* are estimates, and what `--effort` counts.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    small_cells: int = 900
    """A problem with no more dark cells never waits for the compiler."""
    small_pairs: int = 100_000
    """A table with no more pairs is made in plain Python, and CP-SAT is tried on it first."""
    max_table_pairs: int = 40_000_000
    """Beyond this, or what the time allows, only a sample of the spots is tabulated."""
    max_model_pairs: int = 1_000_000
    """A larger model of a piece is slow to build, and slow to stop."""
    sweep_overtime: float = 0.6
    """Seconds that the first answer may take once the budget has ended."""
    open_floor_share: float = 0.97
    """With fewer walls than this leaves, a tiling is a better start than a sweep."""

    time_slice: float = 0.1
    first_try_seconds: float = 0.25
    first_piece_cells: int = 40
    """Pieces this small close most of the relaxation's gap on a floor plan, and are quick."""
    piece_seconds_per_cell: float = 1e-3
    window_pairs: int = 30_000
    """The size of the first windows in which CP-SAT moves candles under rules."""
    first_step_share: float = 0.3
    """For a step that prepares another: a packing, a full cover, or solving without some rules."""
    max_front_cells: int = 2_000_000
    """Every point of a front holds a whole light map. This is the most cells in all of them."""
    max_counting_seconds: float = 2.0
    """A count that would keep CP-SAT longer is left to breadth-first search."""

    seconds_per_visit: float = 1e-6
    """To reach one cell by breadth-first search in Python."""
    seconds_per_table_pair: float = 1e-7
    """For one pass over a table."""
    seconds_per_model_pair: float = 2e-6
    seconds_per_model_cell: float = 6e-5
    """To build a cell's variables and constraints in a whole model."""
    seconds_per_counted_cell: float = 1.5e-4
    seconds_per_cell_and_level: float = 3e-6
    """In a count, presolve goes over the model about once for each step that the light travels."""
    seconds_per_result_cell: float = 5e-6
    """To write and verify a result."""


PARAMETERS = Parameters()

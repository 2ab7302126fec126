"""Every number that tunes the search of a room.

A *share* is of the time then left. Nominal seconds are what `--effort` counts for work in Python.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    sweep_overtime: float = 0.6
    """Nominal seconds that the first answer may take once the budget has ended."""

    # The steps for the fewest candles, in their order.
    packing_share: float = 0.5
    dominance_share: float = 0.6
    first_try_share: float = 0.1
    windows_share: float = 0.4
    least_part_seconds: float = 0.1
    """For a sealed-off part, however many others wait: less would not finish anything."""
    few_clauses: int = 500
    """So small a model, if cutting planes do not settle it at once, branches faster without."""

    window_candles: int = 16
    """A smaller window stalls early, and a larger one is slow in an open room."""
    window_seconds: float = 0.25

    max_table_cells: int = 40_000
    """The table of coverage holds a bit for each pair of cells: 200 MB at this size."""
    max_pairs: int = 1_000_000
    """The most literals in a reduced model. A larger one is slow to build, and to heed a stop."""
    settled_share: float = 0.99
    """Dropping ends with the first round that keeps this share of the spots and cells."""

    cover_share: float = 0.3
    """For finding how many candles light everything, before a budget or a front is tried."""
    front_table_share: float = 0.5
    front_writing_share: float = 0.5
    max_front_cells: int = 2_000_000
    """Every point of a front holds a whole light map. This is the most cells in all of them."""

    relaxed_share: float = 0.2
    """For solving the room without the user's rules, which gives a start and a bound."""
    pairs_for_nudging: int = 200_000
    """In a larger model CP-SAT takes seconds to find anything, so small moves are tried first."""
    nudging_share: float = 0.3
    most_nudging_spots: float = 0.5
    """With a greater part of the spots than this, the whole model is about as quick."""
    building_share: float = 0.2
    """If the whole model takes more than this just to build, small moves get all the time."""
    max_counting_seconds: float = 2.0
    """A count that would keep CP-SAT longer is left to breadth-first search."""

    seconds_a_visit: float = 1e-6
    """To reach one cell in a breadth-first search."""
    seconds_a_pair: float = 2e-6
    """To list a literal, and to load it into CP-SAT."""
    seconds_a_model_cell: float = 6e-5
    """To build a cell's variables and constraints in a whole model."""
    seconds_a_counted_cell: float = 1.5e-4
    """To build them and solve for them, in a count."""
    seconds_a_cell_and_level: float = 3e-6
    """Presolve goes over the level model about once for each step that the light travels."""
    seconds_a_result_cell: float = 5e-6
    """To write and verify a result."""

    def seconds_a_sweep_step(self, visits: int) -> float:
        return (10 + visits) * self.seconds_a_visit

    def seconds_a_table_row(self, cells: int) -> float:
        return (2 + cells / 5000) * self.seconds_a_visit


PARAMETERS = Parameters()

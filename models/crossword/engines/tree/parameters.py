"""The tree searches' constants. Work is counted in nominal nanoseconds."""

from typing import NamedTuple


class TreeParameters(NamedTuple):
    most_words: int = 22
    """Beyond this, a search would not end."""
    most_spots: int = 16_000
    """Two tables grow with the square of this: 64 MB."""
    longest_word: int = 62
    """In the plane, a word's crossed letters are the bits of one number."""
    crossing_levels: int = 4
    """How many crossings of a spot with the placed words are counted exactly."""
    crossing_preference: float = 1.5
    """Crossing spots are tried unless they outnumber some word's spots by this factor."""
    work_per_step: int = 25
    work_per_limb: int = 1
    work_per_relation: int = 3
    work_per_hook: int = 14
    work_per_second: float = 7e8
    seconds_per_call: float = 0.02
    seconds_per_layout: float = 2e-4


TREES = TreeParameters()

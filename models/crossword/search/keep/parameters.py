"""The constants of keeping. An edit should be quick, so most of the time limit goes unused."""

from typing import NamedTuple


class KeepParameters(NamedTuple):
    few_words: int = 5
    """With no more free words than this, an extension search tries every way to add them."""
    most_spare_words: int = 60
    """How many optional words one extension search chooses from."""
    moving_share: float = 0.6
    """Of the time, for a layout that keeps anything. The rest may be needed for a fresh one."""
    step_share: float = 0.05
    """Of the time, for one step: a first try, one number of moves, or one objective."""
    most_steps_to_move_fewer: int = 3
    least_seconds: float = 0.02
    """For one choice of free words, or for each of many."""
    rounds_a_word: int = 20
    """Improving ends after this many rounds in vain, for each free word."""
    seconds_to_look: float = 1e-4
    """The work of finding one word's spots and ranking them."""
    seconds_a_placed_word: float = 5e-6
    """The work of building or judging a layout."""


KEEPING = KeepParameters()

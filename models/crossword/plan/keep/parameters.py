"""The constants of keeping. An edit should be quick, so most of the time limit goes unused."""

from typing import NamedTuple


class KeepParameters(NamedTuple):
    few_words: int = 5
    """With no more free words than this, an extension search tries every way to add them."""
    most_spare_words: int = 60
    """How many optional words one extension search chooses from."""
    moving_share: float = 0.75
    """Of the time, for a layout that keeps anything. The rest may be needed for a fresh one."""
    step_share: float = 0.05
    """Of the time, for one step: a first try, one number of moves, or one objective."""
    most_steps_to_move_fewer: int = 3
    least_seconds: float = 0.02
    """For one choice of words to release."""
    seconds_a_new_word: float = 0.1
    """Ample, since a search that is cut short has to move words, and to begin again."""
    shape_growths: tuple[int, ...] = (2, 6)
    """Columns more for a built-in shape, if words would have to move at its size."""
    words_a_step: int = 5
    """Improving has one step's time more for each so many free words."""
    widest_gap: int = 16
    """Within this many cells of another part, a word is steered towards it."""
    cells_a_word: int = 3
    """A chain may have a word more if that brings it this much nearer."""
    bridging_words: tuple[int, ...] = (4, 8, 12)
    """How many words are released to join the parts, before any part is given up."""
    seconds_to_look: float = 2.5e-8
    """The work of finding one word's spots, for each cell of the sheet."""
    seconds_a_spot: float = 4e-5
    seconds_a_placed_word: float = 3e-5
    """The work of building or judging a layout."""


KEEPING = KeepParameters()

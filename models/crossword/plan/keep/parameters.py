"""The constants of keeping. An edit should be quick, so most of the time limit goes unused."""

from typing import NamedTuple


class KeepParameters(NamedTuple):
    few_words: int = 5
    """With no more free words than this, an extension search tries every way to add them."""
    most_spare_words: int = 60
    """How many optional words one extension search chooses from."""
    widest_gap: int = 16
    """Within this many cells of another island, a word is steered towards it."""
    cells_a_word: int = 3
    """A chain may have a word more if that brings it this much nearer."""
    shape_growths: tuple[int, ...] = (2, 6)
    """Columns added to a built-in shape, if words would have to move at its saved size."""

    moving_share: float = 0.75
    """The share of the time for finding a layout. The rest may be needed for a fresh one."""
    step_share: float = 0.05
    """The share of the time for one step: a first try, one number of moves, or one objective."""
    drag_step_share: float = 0.007
    """The same with --move, which should answer within a second."""
    least_step: float = 0.07
    """Seconds for a step under a short time limit, but at most a tenth of the limit."""
    seconds_a_new_word: float = 0.1
    """It is generous, since a search that is cut short must move words and begin again."""
    seconds_a_try: float = 0.005
    """For one choice of words to release."""
    seconds_a_free_word: float = 0.001
    """Added to that in the local search."""
    words_a_step: int = 5
    """The engines have one step's time more for each so many free words."""

    bridging_words: int = 8
    """How many words are released to join the islands, before any island is given up."""
    local_steps: int = 5
    """The time, in steps, for the local search that returns words to their saved spots."""
    patience: int = 40
    """It ends after this many tries without a gain, for each word that is still away."""
    most_released_at_once: int = 3
    """How many other words one of its tries may move instead."""
    words_to_weigh: int = 4
    """Of so many words at random, the one that the others can best spare is released."""
    leaving_chance: float = 0.5
    """The chance that most words which are not at home stay where they are for a try."""
    freed_at_once: int = 2
    """How many of those are freed all the same."""
    improved_at_once: int = 3
    """How many free words are placed anew in one try for a better objective."""

    seconds_a_cell: float = 1.2e-8
    """The work of finding one word's spots, for each cell of the window."""
    seconds_a_spot: float = 2e-5
    seconds_a_placed_word: float = 2e-5
    """The work of building or judging a layout."""


KEEPING = KeepParameters()

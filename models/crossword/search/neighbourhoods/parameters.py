"""The constants of the search by neighbourhoods."""

from typing import NamedTuple


class NeighbourhoodParameters(NamedTuple):
    """Worth is counted in cell corners, of which a word takes about two for each letter."""

    lifted_words: int = 5
    """How many placed words a neighbourhood frees, at most, before islands."""
    waiting_words: int = 4
    """How many unplaced words it tries."""
    waiting_words_at_first: int = 8
    spare_words: int = 8
    """How many optional words it tries as well."""
    small_island_cells: int = 14
    """A part of no more cells is freed once it is cut off. A larger one must be joined again."""
    aim_chance: float = 0.8
    """That words are freed where an unplaced one nearly fits, and not just anywhere."""
    spots_to_weigh: int = 16
    spots_on_fixed_words: int = 6
    spots_on_free_words: int = 4
    """For each free word."""
    spots_for_a_wish: int = 3
    """A word of a broken wish is offered this many times as many."""

    word_worth: float = 4
    letter_worth: float = 2.5
    grudge: float = 1
    """What a word gains each time that it is left out."""
    forgiveness: float = 0.003
    """The share of its grudge that every word loses in a step."""
    crossing_worth: float = 2
    """Beyond the four corners that a crossing saves."""
    scored_crossing_worth: float = 12
    scored_word_worth: float = 25
    """Where the goal counts crossings or words, what a typical one is worth."""
    noise: float = 1.5
    """Chance in the worth of each spot. It keeps the walk moving between equal layouts."""
    wish_price: float = 6
    """For each unit by which a wish is missed. It grows by `grudge` while the wish is broken."""

    first_cells_per_letter: float = 1.65
    steps_to_grow: int = 4
    """Until there is a layout, the box grows after this many steps without progress."""
    steps_to_reshape: int = 300
    """Afterwards, another box is tried after this many."""
    steps_for_a_wish: int = 25
    """The same, where every word is in but a wish is broken."""
    margin: int = 4
    """Lines to spare, where the goal is not to save space."""

    conflicts: int = 60
    """CP-SAT's limit for one neighbourhood."""
    seconds_to_build: float = 0.003
    """Counted as work for each neighbourhood, beside CP-SAT's own."""
    stint_seconds: float = 0.05
    share: float = 0.02
    """Of the time, beside the compiled engines, which are thousands of times quicker."""
    share_under_own_rules: float = 2
    """The same, where those engines cannot see all the rules."""


NEIGHBOURHOODS = NeighbourhoodParameters()

"""The constants of the search by neighbourhoods."""

from typing import NamedTuple


class NeighbourhoodParameters(NamedTuple):
    """Worth is counted in cell corners, of which a word takes about two for each letter."""

    waiting_words: int = 4
    """How many missing words a neighbourhood tries."""
    spare_words: int = 8
    """How many optional words it tries as well."""
    words_to_weigh: int = 50
    """Of these, it takes those first that can cross two fixed words."""
    near_fits_to_weigh: int = 12
    """Of the spots where a missing word nearly fits."""
    crossing_hindrance: float = 8
    """A word in the way of such a spot counts against it, and this much for each crossing."""
    near_aim_chance: float = 0.4
    """That further words are freed beside such a spot, and not just anywhere."""
    loose_chance: float = 0.3
    """That they are words on which few others hang, and not simply the nearest."""
    nearest_words: int = 3
    loose_words_to_try: int = 14
    loose_cells: int = 30
    """The most cells that loose words take with them."""
    loose_cells_each: int = 14
    small_island_cells: int = 10
    """A part of no more cells is freed once it is cut off. A larger one must be joined again."""
    choice_noise: float = 1.4
    """The factor by which chance may overrule the choice of a word or of a near fit."""

    spots_to_weigh: int = 16
    spots_on_fixed_words: int = 6
    spots_on_free_words: int = 4
    """For each free word."""
    spots_for_a_wish: int = 3
    """A word of a broken wish is offered this many times as many."""

    word_worth: float = 4
    letter_worth: float = 2.5
    grudge: float = 4
    """What a word gains each time that it is left out."""
    forgiveness: float = 0.03
    """The share of its grudge that every word loses in a step."""
    crossing_worth: float = 2
    """Beyond the four corners that a crossing saves."""
    scored_crossing_worth: float = 12
    scored_word_worth: float = 25
    """Where the goal counts crossings or words, what a typical one is worth."""
    noise: float = 2.5
    """Chance in the worth of each spot. It keeps the walk moving between equal layouts."""
    setback_chance: float = 0.03
    """That a step is kept although it loses score."""
    wish_price: float = 8
    """For each unit by which a wish is missed."""
    price_rise: float = 4
    """Each time that it is broken."""
    price_decay: float = 0.01

    first_cells_per_letter: float = 1.7
    roomy_cells_per_letter: float = 2.3
    """The same, where the goal is not to save space."""
    margin: int = 4
    """Lines to spare around the best layout, under such a goal."""
    steps_to_grow: int = 3
    """Until there is a layout, the box grows after this many steps without progress."""
    steps_for_a_wish: int = 25
    """The same, where every word is in but a wish is broken."""
    steps_to_squeeze: int = 5
    """A wish for a smaller box gets its way after this many."""
    steps_to_reshape: int = 250
    """Once there is a layout, another box is tried after this many."""

    conflicts: int = 60
    """CP-SAT's limit for one neighbourhood. Most are solved to optimality sooner."""
    seconds_to_build: float = 0.002
    """Counted as work for each neighbourhood, beside CP-SAT's own."""
    stint_seconds: float = 0.05
    share: float = 0.01
    """Of the time, beside the compiled engines, which are thousands of times quicker."""
    share_under_own_rules: float = 2
    """The same, where those engines cannot see all the rules."""


NEIGHBOURHOODS = NeighbourhoodParameters()

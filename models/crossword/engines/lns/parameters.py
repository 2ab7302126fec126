"""The constants of the large neighbourhood search."""

from typing import NamedTuple


class LnsParameters(NamedTuple):
    """Rewards are counted in cell corners, of which a word takes about two for each letter."""

    waiting_words: int = 4
    """How many missing words a neighbourhood tries."""
    spare_words: int = 8
    """How many optional words it tries as well."""
    words_to_weigh: int = 50
    """How many words are checked for a spot that crosses twice. Those with one go first."""
    near_fits_to_weigh: int = 12
    """How many spots are compared, among those where a missing word nearly fits."""
    crossing_obstruction: float = 8
    """The cost to such a spot of each crossing of a word that is in its way."""
    near_aim_chance: float = 0.4
    """The chance that further words are freed beside that spot, and not at random."""
    loose_chance: float = 0.3
    """The chance that they are loose words, whose removal cuts off little, not the nearest."""
    nearest_words: int = 3
    loose_words_to_try: int = 14
    loose_cells: int = 30
    """The most cells that removing loose words may cut off."""
    loose_cells_each: int = 14
    small_island_cells: int = 10
    """An island of up to this many cells is freed when it is cut off. A larger one stays."""
    choice_noise: float = 1.4
    """The largest random factor on the rating of a word or of a near fit."""

    spots_to_weigh: int = 16
    spots_on_fixed_words: int = 6
    spots_on_free_words: int = 4
    """For each free word."""
    spots_for_a_wish: int = 3
    """A word of a broken wish is offered this many times as many."""
    spots_for_a_letter: int = 8
    """How many spots are offered that put a wished letter in its cell."""

    word_reward: float = 4
    letter_reward: float = 2.5
    pinned_factor: float = 20
    """On the reward for a word that is pinned to a cell, since it is hard to put back."""
    omission_penalty: float = 4
    """What is added to a word's reward in each step that leaves it out."""
    omission_decay: float = 0.03
    """The share of that addition which every word loses in a step."""
    crossing_reward: float = 2
    """In addition to the four cell corners that a crossing saves."""
    scored_crossing_reward: float = 12
    scored_word_reward: float = 25
    """Where the goal counts crossings or words, the reward for a typical one."""
    noise: float = 2.5
    """The mean random addition to a spot's reward. It moves the walk between equal layouts."""
    worsening_chance: float = 0.03
    """The chance that a step is accepted although it loses score."""
    wish_price: float = 8
    """For each unit by which a wish is missed."""
    letter_price: float = 60
    """The same for a letter in a cell, which few spots can supply."""
    price_rise: float = 4
    """Added to that price in each step that breaks the wish."""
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
    """While a wish for a smaller box is broken, the box shrinks after this many."""
    steps_to_reshape: int = 250
    """Once there is a layout, another box is tried after this many."""

    conflicts: int = 60
    """CP-SAT's limit for one neighbourhood. Most are solved to optimality sooner."""
    seconds_to_build: float = 0.002
    """Counted as work for each neighbourhood, beside CP-SAT's own."""
    slice_seconds: float = 0.05
    share: float = 0.01
    """Its share of the time beside the compiled engines, which are thousands of times quicker."""
    share_under_own_rules: float = 2
    """The same, where those engines cannot see all the rules."""


LNS = LnsParameters()

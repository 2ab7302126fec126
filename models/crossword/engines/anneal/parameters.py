"""The annealer's constants, fitted on word lists of many kinds."""

from typing import NamedTuple

from gridwright.models.crossword.engines.anneal.kernel.tuning import Tuning

_FOR_CROSSINGS = Tuning(
    hot=0.48,
    cold=0.27,
    crossing_reward=1,
    room_reward=0,
    word_reward=1,
    letter_reward=0.05,
    grudge_step=0,
    noise=1,
    ruin_size=5,
    island_size=16,
    centre_draws=2,
)


class AnnealParameters(NamedTuple):
    for_space: Tuning = Tuning()
    for_space_on_a_short_list: Tuning = Tuning(cold=0.62)
    for_crossings: Tuning = _FOR_CROSSINGS
    for_crossings_in_a_frame: Tuning = Tuning(
        hot=0.7, cold=0.35, crossing_reward=1, room_reward=0.02, word_reward=1, letter_reward=0.2
    )
    for_shaving: Tuning = _FOR_CROSSINGS._replace(hot=0.3, cold=0.25, room_reward=0.01)
    """Cool enough to keep a layout's rings while its outlying words move inwards."""
    for_an_own_objective: Tuning = _FOR_CROSSINGS._replace(
        hot=0.6, cold=0.2, crossing_reward=0.1, word_reward=3, centre_draws=1
    )
    short_list_letters: int = 200
    """Below this, the best layouts are rare finds in a chain that mixes fast, not a descent."""
    closing_chance: float = 0.25
    closing_letters: int = 300
    """On longer lists, blocks gain fewer crossings than they cost by keeping words from moving."""
    cramped_cells_per_letter: float = 2.1

    # What words and rules weigh. A step is about the worth of a crossing.
    steps_per_word: float = 3
    lines_per_step: float = 2
    """Of a word's row or column."""
    letters_per_spare: float = 3
    """A required word outweighs the spare words that would fit in its place."""
    needless_filler_worth: float = -0.7
    pinned_worth: float = 4
    required_precedence: float = 200
    wished_precedence: float = 1000
    """Words that a wish ties down go back in first."""
    local_words: int = 3
    local_terms: int = 6
    """A rule with no more words and terms than this is asked about each spot of its words."""
    eagerness_under_rules: float = 0.5
    eagerness_for_needless_fillers: float = 0.1

    # Boxes.
    roomy_cells_per_letter: float = 5
    snug_cells_per_letter: float = 3
    """For crossings, which a looser box does not add to."""
    roomy_margin: int = 2
    growth: float = 1.4
    """While no layout is found, the roomy box stays this much larger than the attempts."""
    misses_per_size: int = 8
    room_under_rules: tuple[float, ...] = (1, 0.7, 1.4, 0.7, 2, 0.7, 3, 0.7, 5, 0.7)
    """Some rules need room, and others a box so full that letters reach the cells named."""
    first_ambition: float = 0.16
    """The share by which to undercut the first, loose layouts. It halves with each miss."""
    least_ambition: float = 0.002
    shapes_to_shave: int = 3
    shortest_share: float = 0.35
    longest_share: float = 1.35
    """The short sides of good boxes lie between these multiples of the root of the letters."""
    most_slack: int = 2
    """Lines added to some boxes, where an objective may trade size for something else."""
    least_open_share: float = 0.85
    """In a shape, of the open cells of the roomiest box that is as good."""
    weight_of_a_kept_letter: float = 0.5
    """Against an open cell, in the choice of where a box lies in a shape."""

    # Chains.
    stint_seconds: float = 0.025
    stint_seconds_per_letter: float = 1e-5
    """Longer stints for long lists, whose layouts take Python a while to read."""
    least_charge: float = 1e-3
    unjudged_share: float = 0.2
    """Of a stint, before it offers a layout that only the judge can tell to be good."""
    trial_seconds_per_letter: float = 1.5e-4
    """How long a chain runs before it is judged."""
    trial_share: float = 0.35
    """Of the time, for trying shapes. It limits the number of chains."""
    memory: float = 0.8
    """The weight of a chain's past stints against its latest."""
    first_focus: float = 2
    last_focus: float = 3
    """The chain ranked r gets turns in proportion to r to the minus focus."""
    short_list_focus: float = 0.7
    """A short list's best layout often lies in a shape that does badly on average."""
    restart_chance: float = 0.8
    """A shaved layout that does not soon regain its crossings never will."""
    blind_restart_chance: float = 0.4
    """Where the judge alone knows some rule, good layouts lie near the one that it accepted."""


ANNEALING = AnnealParameters()

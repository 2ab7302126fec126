"""The weights and chances that the compiled code reads."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """The defaults are for making a layout small."""

    hot: float = 0.85
    """The temperature at the start of a search."""
    cold: float = 0.42
    """And at its end."""

    crossing_reward: float = 0.5
    room_reward: float = 0.06
    """For each cell, in each direction, that a further word could run through."""
    word_reward: float = 0
    """For each required word that is placed."""
    letter_reward: float = 0.35
    """For each of its letters."""
    flaw_penalty: float = 1.5
    """For an island too many, or a line that a pin or the aspect limit does not allow."""
    rule_penalty: float = 1.5
    rule_slope: float = 0.5
    """The share of its penalty that a rule costs again for each further step that it is off by."""

    grudge_step: float = 0.1
    """Added now and then to the worth of each required word that is out, so that it gets a turn."""
    rule_grudge_step: float = 0.1
    """The same for the penalty of each broken rule."""
    grudge_kept: float = 0.99
    moves_per_grudge: int = 256

    ruin_size: float = 3.5
    """The most words that a move picks for removal."""
    island_size: float = 12
    """The largest cut-off group that is removed with them."""
    centre_draws: int = 1
    """A move centres on the least crossed of this many random words."""
    mending_chance: float = 0.3
    """Or else on something that a broken rule names."""
    closing_chance: float = 0.05
    """Or it tries to make a crossing into a 2x2 block."""
    closing_draws: int = 8
    probes: int = 60
    """Cells tried, ever further from a move's centre, in search of words to remove."""
    probes_per_ring: int = 4

    noise: float = 1.6
    """Chance's share in the choice of a spot, in crossings."""
    least_urgency: float = 0.8
    """Words go back in by length times a chance factor, from this to 1 more."""
    waiting_urgency: float = 3
    """A word that was out before the move gets first pick of the room, or little would change."""
    eagerness: float = 1
    """The chance that a move tries many spare words. Otherwise it tries few, and so sheds some."""
    many_spares: int = 40
    few_spares: int = 2
    pruning_chance: float = 0.8
    """That a move takes off again the spare words that it leaves with too few crossings."""

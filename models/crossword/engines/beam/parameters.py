"""The constants of the search. Worth is counted in typical words: one word and its crossings."""

from typing import NamedTuple


class BeamParameters(NamedTuple):
    hot: float = 1
    """The temperature at the start."""
    cold: float = 0.45
    """The temperature at the end."""
    fitting_heat: float = 5
    """The temperature until the required words fit, and at the start if they fill the frame."""
    chain_seconds: float = 7e-4
    """The search starts with one chain for each `chain_seconds * words**2` of its time."""
    survivors: float = 0.12
    """The share of the chains that is left at the end."""
    turnover: float = 3
    """How many times the whole population is replaced by copies of the best during a search."""

    least_ruin: float = 2
    most_ruin: float = 10
    """A step removes a number of words between these, and whatever that cuts off."""
    outskirts_chance: float = 0.3
    """The chance that the words farthest from the point are removed, not the nearest."""
    splitting_chance: float = 0.8
    """The chance that a second part is kept, so that the middle of a layout can change."""
    least_part: float = 3
    """The fewest words that a second part must have."""
    mirror_chance: float = 0.3
    nudge_chance: float = 0.3

    beam_width: int = 3
    """The nodes of a level."""
    levels_per_corner: float = 0.5
    opening_tries: int = 48
    """The most words tried through one letter."""
    closing_tries: int = 8
    """The most words tried through a pair of touching letters that an unfinished move leaves."""
    lead_margin: float = 2.5
    """A node is dropped if it ranks this many temperatures below the leader of any level so far."""
    lead_decay: float = 0.1
    """How much the rank of an earlier level's best node is lowered at each later level."""
    optimism: float = 1.1
    """A node is assumed to fill its free room at this multiple of the current layout's density."""
    spare_corners: float = 8
    """It is also assumed to find this much more room."""

    noise: float = 0.6
    """The range of the random bias that each word has for a step, in temperatures."""
    staleness: float = 0.15
    """A bias against the words just removed, which would mostly go back as they were."""
    split_price: float = 1
    """The penalty for a node that has not yet joined the two parts."""
    promise_weight: float = 0.3
    """The share of a letter's worth that counts before it is crossed."""
    crossed_discount: float = 0.25
    """The share that is taken off again when the letter is crossed and earns its full worth."""
    freedom_weight: float = 0.15
    """The reward for the logarithm of the number of moves that the parent has."""
    corner_price: float = 0.9
    """The penalty for each corner of the footprint, as a share of a corner's average worth."""
    box_price: float = 0.12
    """Likewise for each corner of the bounding box."""

    crossing_worth: float = 0.4
    """What a crossing is worth where it scores nothing: it leaves room for more words."""
    wish_worth: float = 20
    """What a wished-for crossing is worth. A forbidden one costs as much."""
    need: float = 5
    """The extra worth of each letter of a required word: more than the words that it displaces."""


FOR_LETTER_VALUES = BeamParameters()
"""Where letters differ in worth, giving up a good word or crossing needs a higher temperature."""

FOR_COUNTS = BeamParameters(
    hot=0.5,
    cold=0.25,
    chain_seconds=1.5e-3,
    most_ruin=8,
    outskirts_chance=0,
    lead_margin=4,
    optimism=1,
    spare_corners=4,
    noise=1,
    freedom_weight=0.08,
    corner_price=0.85,
    box_price=0.05,
    promise_weight=0,
    crossed_discount=0,
)

FOR_TIES = FOR_COUNTS._replace(hot=0.25, cold=0.15, fitting_heat=0.25)
"""For more crossings among as many words as were found: cool enough not to lose them."""

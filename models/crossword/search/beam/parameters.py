"""The constants of the search. Worth is counted in typical words: one word and its crossings."""

from typing import NamedTuple


class BeamParameters(NamedTuple):
    hot: float = 1.1
    """The temperature at the start."""
    cold: float = 0.55
    """And at the end."""
    seconds_per_word: float = 0.008
    """The first population has a chain for so much time, for each word of a layout."""
    last_population: float = 0.1
    """The share of the chains that is left at the end."""
    generations: int = 50
    culled: float = 0.05
    """The share of each generation, its worst, that makes way for copies of its best."""

    least_ruin: float = 2
    most_ruin: float = 11
    """A step removes a number of words between these, and whatever that cuts off."""
    outskirts_chance: float = 0.3
    """That the words farthest from the point are removed, not the nearest."""
    mirror_chance: float = 0.3
    nudge_chance: float = 0.3

    beam_width: int = 3
    """The nodes of a level."""
    levels_per_corner: float = 0.5
    opening_tries: int = 48
    """The most words tried through one letter."""
    closing_tries: int = 8
    """And through a draft's loose pair."""
    lead_margin: float = 1.5
    """A node is dropped if it ranks this far below the leader of its own or an earlier level."""
    lead_decay: float = 0.1
    """What a leader loses with each level."""
    optimism: float = 0.92
    """A node may hope to fill its room at this share of the ruined layout's density."""
    spare_corners: float = 4
    """And to find this much more room."""

    noise: float = 0.4
    """The range of the random bias that each word has for a step."""
    promise_weight: float = 0.25
    """The share of a letter's worth that counts before it is crossed."""
    crossed_discount: float = 0.25
    """The share that a crossing gives back, since the letter's promise is then spent."""
    freedom_weight: float = 0.15
    """For the logarithm of the number of moves that the parent has."""
    corner_price: float = 0.85
    """For each corner of the footprint, as a share of the worth that a corner has on average."""
    box_price: float = 0.12
    """Likewise for each corner of the bounding box."""

    crossing_worth: float = 0.1
    """Of a crossing, in words, where crossings only break ties."""
    wish_worth: float = 6
    """Of a crossing that is wished for. One that is forbidden costs as much."""
    need: float = 1.5
    """What a word that must go in is worth on top, for each letter: more than it can push out."""


FOR_POINTS = BeamParameters()
FOR_WORDS = BeamParameters(hot=0.35, cold=0.15, optimism=1.1)

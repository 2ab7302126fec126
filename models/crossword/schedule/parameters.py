"""The constants of the stages and of the exact searches. The other engines keep their own."""

from typing import NamedTuple


class StageParameters(NamedTuple):
    """Shares are of the time that is left when a stage begins."""

    wish_check_share: float = 0.3
    """For finding wishes that clash whatever the other words do."""
    draw_share: float = 0.5
    """For finding drawn words that go together."""
    draw_seconds: float = 0.25
    """Before a word that will not go in is swapped."""
    sizing_share: float = 0.6
    """For finding the least size of a built-in shape."""
    sizing_step_share: float = 0.12
    """Before a shape that holds no layout yet is enlarged."""
    first_cells_per_letter: float = 1.9
    """A shape of this size nearly always holds the words."""
    word_count_share: float = 0.6
    """For placing as many words as possible, under best effort."""
    without_fillers_share: float = 0.6
    """Fillers seldom make a grid smaller, so the list is first laid out alone."""
    fitting_share: float = 0.85
    """For fitting a frame or a shape at all. If that fails, the rest goes to saying what would."""
    tie_share: float = 0.05
    area_tie_share: float = 0.15
    """A layout that is not made for space has much of it to lose."""
    tie_seconds_after_a_proof: float = 2
    front_start_share: float = 0.3
    front_end_share: float = 0.25
    most_front_steps: int = 8
    version_seconds: float = 0.5
    """Before a further version may share more crossings."""
    seconds_to_verify_a_letter: float = 1e-5
    explaining_seconds: float = 3
    advice_seconds: float = 1.5
    """For finding a frame that works, or the words that are left over."""
    offered_aspect: float = 2
    """A frame that is offered is no thinner than this, or than the one that failed."""
    shortlist: int = 1200
    """How many optional words of a larger pool are searched."""
    shortlist_to_join: int = 150
    """The same, where fillers only serve to join the list."""


class ProofParameters(NamedTuple):
    tight_cells_per_letter: float = 3
    """In a looser box than this, it is quicker to ask about the whole plane."""
    tree_stint_seconds: float = 0.05
    first_attempt_share: float = 0.1
    """CP-SAT leaves a box after this share of the time, for others that may be easier."""
    retry_factor: float = 4
    most_build_seconds: float = 4
    """A larger model would take over 500 MB to solve, and would not be solved."""
    solve_to_build_ratio: float = 3


STAGES = StageParameters()
PROOFS = ProofParameters()

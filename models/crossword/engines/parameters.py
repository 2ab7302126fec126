"""The constants of the proofs. Each of the other engines keeps its own."""

from typing import NamedTuple


class ProofParameters(NamedTuple):
    share: float = 8
    """The time for proofs, relative to that for finding layouts."""
    head_start_seconds: float = 0.2
    """The finders go first, so that proofs start from a good layout."""
    provable_words: int = 16
    """On lists of up to this many words, proving goes on for as long as it takes."""
    patience: float = 0.05
    """On lists a little longer, it ends once this share of the time has passed with no answer."""
    last_resort_share: float = 0.3
    """If the finders fail on a long list for this share of the time, a whole model gets as much."""
    lns_patience_seconds: float = 0.002
    """Under `--engine cpsat`, proving takes over once LNS has found nothing better for this long,
    doubled for each word."""
    linear_programme_share: float = 0.15
    tight_cells_per_letter: float = 3
    """In a looser box than this, it is quicker to ask about the whole plane."""
    tree_slice_seconds: float = 0.05
    first_attempt_share: float = 0.1
    """CP-SAT leaves a box after this share of the time, for others that may be easier."""
    retry_factor: float = 4
    most_build_seconds: float = 4
    """A larger model would take over 500 MB to solve, and would not be solved."""
    solve_to_build_ratio: float = 3


PROOFS = ProofParameters()

"""The constants of the stages of a solve."""

from typing import NamedTuple


class StageParameters(NamedTuple):
    """Shares are of the time that is left when a stage begins."""

    wish_check_share: float = 0.3
    """For finding wishes that clash whatever the other words do."""
    draw_share: float = 0.5
    """For finding drawn words that go together."""
    draw_seconds: float = 0.25
    """How long to search before swapping a drawn word that will not go in."""
    sizing_share: float = 0.6
    """For finding the least size of a built-in shape."""
    sizing_step_share: float = 0.12
    """How long to search before enlarging a shape that holds no layout yet."""
    first_cells_per_letter: float = 1.9
    """A shape of this size nearly always holds the words."""
    word_count_share: float = 0.6
    """For placing as many words as possible, under best effort."""
    without_fillers_share: float = 0.6
    """Fillers seldom make a grid smaller, so the list is first laid out alone."""
    fitting_share: float = 0.85
    """For fitting a frame or a shape at all. If that fails, the rest goes to advice."""
    further_objective_share: float = 0.5
    """For all of the objectives that rules set with `then_minimize` and `then_maximize`."""
    page_share: float = 0.3
    """For giving the page's proportions to words that were chosen without regard to them."""
    tie_share: float = 0.05
    area_tie_share: float = 0.15
    """More than for other ties, since a layout made for another objective is far from tight."""
    tie_seconds_after_a_proof: float = 2
    front_start_share: float = 0.3
    front_end_share: float = 0.25
    most_front_steps: int = 8
    version_seconds: float = 0.5
    """How long to search before letting a further version share more crossings."""
    seconds_to_verify_a_letter: float = 1e-5
    first_solution_share: float = 0.4
    """Of an enumeration, for the ordinary solve that finds the best value."""
    round_growth: float = 1.08
    loosest_round: float = 2
    """Each round of an enumeration allows so much more area, up to this multiple of the least."""
    seconds_to_list_a_letter: float = 4e-5
    """For verifying and writing each layout that is listed."""
    explaining_seconds: float = 3
    advice_seconds: float = 1.5
    """For finding a frame that works, or the words that are left over."""
    offered_aspect: float = 2
    """A frame that is offered is no thinner than this, or than the one that failed."""
    shortlist: int = 1200
    """How many optional words of a larger pool are searched."""
    shortlist_to_join: int = 150
    """The same, where fillers only serve to join the list."""


STAGES = StageParameters()

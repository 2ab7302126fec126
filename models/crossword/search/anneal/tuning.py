"""The annealer's constants, fitted on word lists of many kinds."""

from typing import NamedTuple

from gridwright.models.crossword.objectives import INTERSECTIONS, Goal
from gridwright.models.crossword.problem import Problem

SHORT_LIST_LETTERS = 200
"""Below this, the best layouts are rare finds in a chain that mixes fast, not a slow descent."""
_CRAMPED_CELLS_PER_LETTER = 2.1


class Tuning(NamedTuple):
    hot: float
    """The temperature at the start of a cooling cycle."""
    cold: float
    """And at its end."""
    crossing_reward: float
    room_reward: float
    """For each cell, in each direction, that a further word could run through."""
    word_penalty: float
    """For each unplaced word."""
    letter_penalty: float
    """For each letter of an unplaced word."""
    grudge_step: float
    """Added now and then to the penalty of each unplaced word, so that hard words get a turn."""
    noise: float
    """Chance's share in the choice of a spot, in crossings."""
    ruin_size: float = 3.5
    """The most words that a move picks for removal."""
    island_size: float = 12
    """The largest cut-off group that is removed with them."""
    centre_draws: float = 1
    """A move centres on the least crossed of this many random words."""


FOR_SPACE = Tuning(
    hot=0.85,
    cold=0.42,
    crossing_reward=0.5,
    room_reward=0.06,
    word_penalty=0,
    letter_penalty=0.35,
    grudge_step=0.1,
    noise=1.6,
)

FOR_SPACE_ON_A_SHORT_LIST = FOR_SPACE._replace(cold=0.62)

FOR_CROSSINGS = Tuning(
    hot=0.48,
    cold=0.27,
    crossing_reward=1,
    room_reward=0,
    word_penalty=1,
    letter_penalty=0.05,
    grudge_step=0,
    noise=1,
    ruin_size=5,
    island_size=16,
    centre_draws=2,
)

FOR_CROSSINGS_IN_A_FRAME = FOR_SPACE._replace(
    hot=0.7, cold=0.35, crossing_reward=1, room_reward=0.02, word_penalty=1, letter_penalty=0.2
)

FOR_SHAVING = FOR_CROSSINGS._replace(hot=0.3, cold=0.25, room_reward=0.01)
"""Cool enough to keep a layout's rings while its outlying words move inwards."""

FOR_WORD_COUNT = FOR_SPACE._replace(word_penalty=3, letter_penalty=0, grudge_step=0)
"""When words may be left out, a short one counts as much as a long one."""


def tuning_for(problem: Problem, goal: Goal) -> Tuning:
    if problem.optional:
        return FOR_WORD_COUNT
    letters = sum(map(len, problem.words))
    if goal is not INTERSECTIONS:
        if problem.min_crossings:
            return FOR_CROSSINGS_IN_A_FRAME
        return FOR_SPACE_ON_A_SHORT_LIST if letters < SHORT_LIST_LETTERS else FOR_SPACE
    cells = problem.max_area or problem.limit.area
    is_cramped = cells < _CRAMPED_CELLS_PER_LETTER * letters
    return FOR_CROSSINGS_IN_A_FRAME if is_cramped else FOR_CROSSINGS

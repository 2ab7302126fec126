"""Choosing between the two models, and building one whole."""

from collections import Counter
from math import isqrt
from typing import Any

from gridwright.models.crossword.box_model import BoxModel
from gridwright.models.crossword.crossing_model import CrossingModel
from gridwright.models.crossword.model import LayoutModel
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.errors import InputError
from gridwright.models.geometry import Box

# These models are all clauses: the LP, probing and symmetry detection cost more than they give.
CLAUSE_SETTINGS: dict[str, Any] = {
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}

MOST_BUILD_SECONDS = 40
"""By `build_seconds`. A larger model would take several gigabytes."""
_CONSTRAINTS_A_SECOND = 60_000
_MOST_CELLS_PER_LETTER = 9
"""The box that holds every layout is used only if it is no larger than this."""
_ASSUMED_CELLS_PER_LETTER = 4


def box_for(problem: Problem) -> Box:
    """A box that holds every layout or, where that is too large to search, a roomy square."""
    limit, letters = problem.limit, sum(map(len, problem.words))
    if problem.is_confined or limit.area <= _MOST_CELLS_PER_LETTER * letters:
        return limit
    needed = [*map(len, problem.words), *map(max, problem.pin_boxes)]
    side = max(isqrt(_ASSUMED_CELLS_PER_LETTER * letters) + 1, *needed)
    return Box(min(side, limit.width), min(side, limit.height))


def build_seconds(problem: Problem, box: Box | None) -> float:
    """A rough forecast for the box model, or with no box for the crossing model.

    It lets a search skip a model that is too large for its time. The factors are fitted to timings.
    """
    counts = Counter(letter for word in problem.words for letter in word).values()
    words, letters = len(problem.words), sum(counts)
    if box:
        cells = len(problem.shape.cells) if problem.shape else box.area
        return 1e-6 * cells * (letters**2 / 8 + 6 * words**2 + 6 * letters + 100)
    equal_letters = sum(count**2 for count in counts) / 2
    spots = 2 * words * len(problem.shape.cells) if problem.shape else 0
    for_words = 8e-6 * words**3 + 2e-4 * words**2
    return for_words + 5e-5 * equal_letters + 1e-6 * equal_letters**2 / letters + 1e-5 * spots


def whole_model(problem: Problem, goal: Goal, formulation: str | None) -> LayoutModel:
    """A model with its objective and every handle, for a user to add to, solve or export."""
    box = box_for(problem) if formulation == "box" else None
    if (seconds := build_seconds(problem, box)) > MOST_BUILD_SECONDS:
        raise InputError(
            f"the {formulation or 'crossing'} model of {len(problem.words):,} words is too large "
            f"to build: about {float(f'{seconds * _CONSTRAINTS_A_SECOND:.1g}'):,.0f} constraints, "
            f"and the limit is {MOST_BUILD_SECONDS * _CONSTRAINTS_A_SECOND:,}. "
            "`solve` takes rules on a list of any size"
        )
    model = BoxModel(problem, box) if box else CrossingModel(problem, measured=True)
    model.define_all_handles()
    model.optimise(goal)
    return model.watched()

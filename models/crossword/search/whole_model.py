"""Putting one question to CP-SAT."""

from typing import Any

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.box_model import BoxModel
from gridwright.models.crossword.crossing_model import CrossingModel
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box
from gridwright.models.result import Status

# These models are all clauses: the LP, probing and symmetry detection cost more than they give.
_PARAMETERS: dict[str, Any] = {
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}

_MOST_BUILD_SECONDS = 4
"""A larger model would take over 500 MB to solve, and would not be solved."""
SOLVE_TO_BUILD_RATIO = 3


def build_seconds(problem: Problem, box: Box | None) -> float:
    return BoxModel.build_seconds(problem, box) if box else CrossingModel.build_seconds(problem)


def is_affordable(problem: Problem, box: Box | None, seconds: float) -> bool:
    build = build_seconds(problem, box)
    return build <= _MOST_BUILD_SECONDS and SOLVE_TO_BUILD_RATIO * build <= seconds


def answer(problem: Problem, box: Box | None, budget: Budget) -> Layout | Status:
    """A layout, or INFEASIBLE if there is none, or UNKNOWN when the budget ends first."""
    model = BoxModel(problem, box) if box else CrossingModel(problem)
    budget.charge(build_seconds(problem, box))
    status, solver = cpsat.run(model.model, budget, on_solution=None, workers=1, **_PARAMETERS)
    return model.layout(solver) if status.solved else status

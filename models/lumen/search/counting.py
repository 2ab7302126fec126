"""The room as it is: counted by a model if that fits the time, or else breadth first."""

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.programs import formulated
from gridwright.models.result import InternalError, Status

BREADTH_FIRST = "breadth-first search"


def count_dark(plan: FloorPlan, budget: Budget) -> Placing:
    """The count is exact however little of the budget is left."""
    asked, steps = budget.options.formulation, len(set(plan.own_levels.values()))
    per_cell = PARAMETERS.seconds_per_counted_cell + steps * PARAMETERS.seconds_per_cell_and_level
    allowed = budget.left if asked else min(budget.left, PARAMETERS.max_counting_seconds)
    fits = len(plan.floor) * per_cell <= allowed
    if fits and (program := formulated(Question(plan), asked or "levels", budget)):
        status, solver = cpsat.run(program.model, budget)
        if status is Status.INFEASIBLE:
            raise InternalError("CP-SAT found no light for the room, though every room has one")
        if status is Status.OPTIMAL:
            dark = round(solver.objective_value)
            return Placing((), dark, dark, "cpsat", "cpsat")
    return Placing((), len(plan.dark), len(plan.dark), BREADTH_FIRST, BREADTH_FIRST)

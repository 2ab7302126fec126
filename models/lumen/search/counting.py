"""The room as it is: counted by a model if that fits the time, or else breadth first."""

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.model import formulation_named
from gridwright.models.lumen.question import Placing
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.result import InternalError, Status

BREADTH_FIRST = "breadth-first search"


def count_dark(plan: FloorPlan, budget: Budget) -> Placing:
    """The count is exact however little of the budget is left."""
    asked = budget.options.formulation
    allowed = budget.left if asked else min(budget.left, PARAMETERS.max_counting_seconds)
    if not budget.stopped and _seconds_for_a_model(plan) <= allowed:
        model = formulation_named(asked or "levels")(plan)
        status, solver = cpsat.run(model.model, budget)
        if status is Status.INFEASIBLE:
            raise InternalError("CP-SAT found no light for the room, though every room has one")
        if status.solved and (placing := model.placing(solver)).proved:
            return placing
    return Placing((), len(plan.dark), len(plan.dark), BREADTH_FIRST, BREADTH_FIRST)


def _seconds_for_a_model(plan: FloorPlan) -> float:
    steps = len(set(plan.levels(added=()).values()))
    a_cell = PARAMETERS.seconds_a_counted_cell + steps * PARAMETERS.seconds_a_cell_and_level
    return len(plan.floor) * a_cell

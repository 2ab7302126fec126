"""CP-SAT on the whole room: for the user's own rules, or for a formulation that was asked for."""

from dataclasses import replace

from ortools.sat.python.cp_model import CpSolverSolutionCallback

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.lumen.handles import Handle, spots_for_each_cell
from gridwright.models.lumen.model import CoverModel, LevelModel, formulation_named
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.room_model import RoomModel
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.set_cover import COVER_PARAMETERS
from gridwright.models.recording import Recording
from gridwright.models.result import Status


class LevelsWithCover(LevelModel, CoverModel):
    """The levels, with the covering clauses as redundant constraints that give a bound."""

    def _spread_the_light(self) -> None:
        LevelModel._spread_the_light(self)
        CoverModel._spread_the_light(self)


def build(question: Question, budget: Budget) -> RoomModel | None:
    """The model, or None if building it would use up the budget."""
    plan = question.plan
    formulation: type[RoomModel]
    if budget.options.formulation:
        formulation = formulation_named(budget.options.formulation)
    elif not question.uses_levels:
        formulation = CoverModel
    else:
        formulation = LevelsWithCover if plan.pairs <= PARAMETERS.max_pairs else LevelModel
    seconds = len(plan.floor) * PARAMETERS.seconds_a_model_cell
    if issubclass(formulation, CoverModel):
        spots_for_each_cell(plan)
        seconds += plan.pairs * PARAMETERS.seconds_a_pair
    if budget.stopped or seconds > budget.left:
        return None
    budget.charge(seconds)
    return formulation(plan, recording=question.recording)


def solve_whole(
    question: Question, budget: Budget, incumbent: Incumbent, start: Placing | None, quiet: bool
) -> Status:
    """Offer the incumbent whatever CP-SAT finds. `start` need not obey the rules."""
    if not (model := build(question, budget)):
        return Status.UNKNOWN
    if start:
        model.hint(start.candles)

    def offer(solution: CpSolverSolutionCallback) -> None:
        incumbent.offer(model.placing(solution))

    status, solver = cpsat.run(
        model.model, budget, quiet=quiet, on_solution=offer, **COVER_PARAMETERS
    )
    if status.solved:
        incumbent.offer(model.placing(solver))
    return status


def why_impossible(question: Question, recording: Recording[Handle], budget: Budget) -> str:
    """Names the lines at fault. A line stays unless the rest are proved impossible without it."""

    def is_impossible(trial: Recording[Handle]) -> bool:
        if not (model := build(replace(question, recording=trial), budget)):
            return False
        model.model.proto.clear_objective()
        run = cpsat.run(model.model, budget, quiet=True, **COVER_PARAMETERS)
        return run.status is Status.INFEASIBLE

    room = question.plan.room
    placing = {
        Objective.DARK: "placing of candles",
        Objective.CANDLES: "placing that lights every cell",
        Objective.LIT: f"placing within the budget of {room.budget}",
    }[room.objective]
    return f"no {placing} obeys the rules in {recording.fewest_lines(is_impossible)}"

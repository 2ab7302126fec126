"""CP-SAT on the whole room: for the user's own rules, or for a formulation that was asked for."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.handles import MAX_PAIRS, Handle, cells_touched, check_table_size
from gridwright.models.lumen.model import CoverModel, LevelModel
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.room_model import RoomModel
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.search.lean_models import LeanCover, LevelsByDistance
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.recording import Recording
from gridwright.models.result import Status


def choose_model(question: Question, budget: Budget) -> tuple[type[RoomModel], float]:
    """The model to build, and the nominal seconds that it takes. One too large is refused."""
    plan, asked = question.plan, budget.options.formulation
    seconds = len(plan.floor) * PARAMETERS.seconds_a_model_cell
    around_a_level = min(len(plan.spots), (2 * plan.strength - 1) ** 2)
    level_pairs = len(cells_touched(question.recording, "level")) * around_a_level
    too_far = level_pairs and (level_pairs > PARAMETERS.max_pairs or plan.pairs > MAX_PAIRS)
    if asked == "levels" or too_far:
        return LevelModel, seconds
    check_table_size(plan.pairs)
    seconds += (plan.pairs + level_pairs) * PARAMETERS.seconds_a_pair
    return CoverModel if asked else LevelsByDistance if question.uses_levels else LeanCover, seconds


def build(question: Question, budget: Budget) -> RoomModel | None:
    """The model, or None if building it would use up the budget."""
    model, seconds = choose_model(question, budget)
    if budget.stopped or seconds > budget.left:
        return None
    budget.charge(seconds)
    return model(question.plan, recording=question.recording)


def solve_whole(
    question: Question,
    budget: Budget,
    on_placing: Callable[[Placing], None],
    start: Collection[Cell] | None,
    **how: Any,
) -> Status:
    """Tell `on_placing` of whatever CP-SAT finds. `start` need not obey the rules.

    `how` goes to `cpsat.run`.
    """
    if not (model := build(question, budget)):
        return Status.UNKNOWN
    if start is not None:
        model.hint(start)

    def offer(solution: CpSolver | CpSolverSolutionCallback) -> None:
        placing = model.placing(solution)
        if question.objective is Objective.LIT:  # A lean model may leave a lit cell uncounted.
            placing = placing._replace(value=question.plan.count_lit(placing.candles))
        on_placing(placing)

    status, solver = cpsat.run(
        model.model, budget, on_solution=offer, **model.solver_parameters, **how
    )
    if status.solved:
        offer(solver)
    return status


def why_impossible(question: Question, recording: Recording[Handle], budget: Budget) -> str:
    """Names the lines at fault. A line stays unless the rest are proved impossible without it."""

    def is_impossible(trial: Recording[Handle]) -> bool:
        if not (model := build(replace(question, recording=trial), budget)):
            return False
        model.model.proto.clear_objective()
        run = cpsat.run(model.model, budget, quiet=True, **model.solver_parameters)
        return run.status is Status.INFEASIBLE

    room = question.plan.room
    placing = {
        Objective.DARK: "placing of candles",
        Objective.CANDLES: "placing that lights every cell",
        Objective.LIT: f"placing within the budget of {room.budget}",
    }[room.objective]
    return f"no {placing} obeys the rules in {recording.fewest_lines(is_impossible)}"

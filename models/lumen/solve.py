"""The way in: solve a room, compare its objectives, trace its front, or take its model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget
from gridwright.models.errors import InputError, quoted, suggestion
from gridwright.models.language.recording import Recording
from gridwright.models.lumen import enumeration
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import Handle, record, values_of_handles
from gridwright.models.lumen.model import formulation_named
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.room_model import WholeRoomModel
from gridwright.models.lumen.schema import Objective, Room, RoomResult
from gridwright.models.lumen.search.front import trace_front
from gridwright.models.lumen.search.stages import RoomSearch
from gridwright.models.result import ResultSet
from gridwright.models.rules import Rules

if TYPE_CHECKING:
    from gridwright.models.jit.loading import Loading


def solve(room: Room, budget: Budget, *, rules: Rules | None = None) -> RoomResult:
    """The best answer found within the budget. It has passed the verifier and the rules."""
    plan, recording = _prepare(room, budget.options.formulation, rules)
    return RoomSearch(plan, budget).answer(Question.of(plan, recording), budget)


def solutions(
    room: Room,
    budget: Budget,
    *,
    rules: Rules | None = None,
    limit: int | None = None,
    optimal: bool = False,
    count_only: bool = False,
) -> ResultSet[RoomResult]:
    """Distinct placings, best first: the first `limit`, or only the `optimal` ones."""
    question = Question.of(*_prepare(room, budget.options.formulation, rules))
    return enumeration.solutions(question, budget, limit, optimal=optimal, count_only=count_only)


def compare(
    room: Room,
    budget: Budget,
    objectives: Sequence[str] | None = None,
    *,
    rules: Rules | None = None,
) -> ResultSet[RoomResult]:
    """One result for each objective. A stop leaves out those that have not begun."""
    plan, recording = _prepare(room, budget.options.formulation, rules)
    own = [recording.objective.name] if recording and recording.objective else []
    usual = [name for name in Objective if name is not Objective.LIT or room.budget is not None]

    def question(name: str) -> Question:
        if name in own:
            return Question.of(plan, recording)
        if name not in list(Objective):
            choices = suggestion(name, [*map(str, Objective), *own])
            raise InputError(f"{quoted(name)} is no objective of a room; {choices}")
        if name not in usual:
            raise InputError("the objective lit needs a budget: how many candles may be added")
        asked = plan.asking(Objective(name), room.budget)
        return Question.of(asked, recording.for_objective(name) if recording else None)

    questions = [question(name) for name in objectives or [*usual, *own]]
    if not objectives:  # Rules about added candles make a count pointless, not the comparison.
        questions = [asked for asked in questions if not asked.why_no_count()]
    results = []
    for index, asked in enumerate(questions):
        share = budget.portion(budget.left / len(questions[index:]))
        results.append(RoomSearch(plan, share).answer(asked, share))
        if budget.stopped:
            break
    return ResultSet[RoomResult](kind="objectives", results=tuple(results))


def front(room: Room, budget: Budget, *, rules: Rules | None = None) -> ResultSet[RoomResult]:
    """The most lit cells for each number of candles. An own objective plays no part."""
    plan, recording = _prepare(room, budget.options.formulation, rules)
    points = trace_front(plan, recording and recording.for_objective(Objective.LIT), budget)
    return ResultSet[RoomResult](kind="front", results=tuple(points))


def build_model(
    room: Room, formulation: str | None = None, *, rules: Rules | None = None
) -> WholeRoomModel:
    """The whole model of the room's objective, for adding constraints or for export.

    It has a variable for every spot. The spots that `solve` drops as dominated may be the best
    ones under a further constraint.
    """
    plan, recording = _prepare(room, formulation, rules)
    question = Question.of(plan, recording)
    usual = "levels" if question.only_counts or question.uses_levels else "cover"
    return formulation_named(formulation or usual)(plan, recording=recording).watched()


def check_rules(room: Room, result: RoomResult, rules: Rules) -> list[str]:
    """What a result does against these rules. `verify` checks everything else."""
    plan = FloorPlan(room)
    recording = record(plan, rules)
    if not result.status.solved:
        return []
    own = recording.objective.name if recording.objective else None
    if not isinstance(result.objective, Objective) and result.objective != own:
        missing = [f"{rules.name} states no objective {quoted(result.objective)}"]
    else:
        missing = []
    added = [candle.cell for candle in result.added if candle.cell in plan.spots]
    value_of = values_of_handles(room, added)
    return missing + recording.faults(value_of, result.objective, result.value)


def warm_up() -> "Loading":
    """Start to load the search's compiled code, or to compile it."""
    from gridwright.models.lumen.search.kernel import entry_points

    return entry_points.load()


def _prepare(
    room: Room, formulation: str | None, rules: Rules | None
) -> tuple[FloorPlan, Recording[Handle] | None]:
    if formulation is not None:
        formulation_named(formulation)
    plan = FloorPlan(room)
    return plan, record(plan, rules, formulation) if rules else None

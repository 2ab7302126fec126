"""Which searches answer a question, and in what order."""

from collections.abc import Callable, Collection

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import values_of_handles
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.search.counting import BREADTH_FIRST, count_dark
from gridwright.models.lumen.search.fewest_candles import fewest_candles
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.most_lit import most_lit
from gridwright.models.lumen.search.nudging import nudge_candles
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.sweep import sweep_cover
from gridwright.models.lumen.search.whole_model import choose_model, solve_whole, why_impossible
from gridwright.models.result import InternalError, Status


def answer(
    question: Question, budget: Budget, known: Placing | None = None, quiet: bool = False
) -> RoomResult:
    """The best result found within the budget. `known` is a solution to improve on."""
    if reason := question.why_unlightable() or question.why_no_count():
        return question.impossible(reason, proved_by=BREADTH_FIRST)
    plan, recording = question.plan, question.recording
    search = budget.portion(search_seconds(plan, budget.left))
    incumbent = Incumbent(question, budget)
    if known:
        incumbent.offer(known)
    if question.only_counts:
        incumbent.offer(count_dark(plan, budget))
    elif not recording and not budget.options.formulation:
        _place_freely(plan, search, incumbent.offer)
    elif _place_by_model(question, search, incumbent, quiet) is Status.INFEASIBLE:
        if incumbent.best or not recording:
            raise InternalError("CP-SAT found no placing, though one exists")
        return question.impossible(why_impossible(question, recording, search), proved_by="cpsat")
    return question.result(incumbent.best) if incumbent.best else question.unanswered()


def search_seconds(plan: FloorPlan, seconds: float) -> float:
    """What remains of these seconds once the writing of a result is set aside."""
    return max(0.0, seconds - plan.room.box.area * PARAMETERS.seconds_a_result_cell)


def _place_freely(plan: FloorPlan, budget: Budget, on_placing: Callable[[Placing], None]) -> None:
    """With no rules, dominated spots can be dropped and parts of the room solved apart."""
    if plan.room.objective is Objective.LIT:
        most_lit(plan, plan.room.budget or 0, budget, on_placing)
    else:
        fewest_candles(plan, sweep_cover(plan, budget), budget, on_placing)


def _place_by_model(
    question: Question, budget: Budget, incumbent: Incumbent, quiet: bool
) -> Status:
    """A formulation that was asked for gets no help, so that it can be compared with the other."""
    if budget.options.formulation:
        return solve_whole(question, budget, incumbent.offer, start=None, quiet=quiet)
    _, building = choose_model(question, budget)
    start = _relax(question, budget, incumbent)
    if question.plan.pairs > PARAMETERS.pairs_for_nudging:
        whole_fits = building < PARAMETERS.building_share * budget.left
        share = PARAMETERS.nudging_share if whole_fits else 1
        nudge_candles(question, budget, share, incumbent, start)
    if incumbent.best and incumbent.best.proved:
        return Status.OPTIMAL
    start = incumbent.best.candles if incumbent.best else start
    return solve_whole(question, budget, incumbent.offer, start, quiet=quiet)


def _relax(question: Question, budget: Budget, incumbent: Incumbent) -> Collection[Cell]:
    """Solve without the rules. That gives a start, perhaps a solution, and often a bound."""
    plan, unheard = question.plan, Budget()
    relaxed = Incumbent(Question(plan), unheard)
    _place_freely(plan, budget.portion(PARAMETERS.relaxed_share * budget.left), relaxed.offer)
    if (start := relaxed.best) and question.recording:
        verdict = question.recording.judge_by_cpsat(values_of_handles(plan.room, start.candles))
        if not question.own_objective:
            incumbent.offer_bound(start.bound, start.bound_by)
        if verdict.obeys:
            value = start.value if verdict.value is None else verdict.value
            incumbent.offer(start._replace(value=value, bound=None))
    return start.candles if start else ()

"""The way in: solve a crossword, compare its objectives, trace its front, or take its model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget, EngineChoice
from gridwright.models.crossword.explain.checks import accent_hint, find_obstacle
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Goal, Problem
from gridwright.models.crossword.results import layout_of, result_of
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective
from gridwright.models.crossword.search.scheduler import Scheduler
from gridwright.models.crossword.search.stages import Outcome, optimise
from gridwright.models.crossword.search.versions import further_versions, trace_front
from gridwright.models.result import ResultSet, Status

if TYPE_CHECKING:
    from gridwright.models.crossword.crossing_model import CrossingModel

_WISH_CHECK_SHARE = 0.3
_SECONDS_TO_EXPLAIN = 3
_SECONDS_TO_FIND_A_FRAME = 1.5
_OFFERED_ASPECT = 2
"""A frame that is offered is no thinner than this, or than the one that failed."""
_FRONT_START_SHARE = 0.3
_SECONDS_TO_VERIFY_A_LETTER = 1e-5


def solve(
    puzzle: Crossword, budget: Budget, start: CrosswordResult | None = None
) -> CrosswordResult:
    """The best layout found within the budget, or why there is none. It has passed the verifier."""
    return result_of(puzzle, _solve(puzzle, Scheduler(Problem.of(puzzle)), budget, start))


def compare(
    puzzle: Crossword, budget: Budget, objectives: Sequence[Objective] | None = None
) -> ResultSet[CrosswordResult]:
    """One result for each objective. A stop leaves out those that have not begun."""
    questions = [puzzle.replace(objective=objective) for objective in objectives or Objective]
    scheduler = Scheduler(Problem.of(puzzle))
    outcomes: list[Outcome] = []
    for index, question in enumerate(questions):
        if outcomes and outcomes[0].status is Status.INFEASIBLE:
            outcomes.append(outcomes[0])
        elif not (outcomes and budget.stopped):
            outcomes.append(_solve(question, scheduler, budget, share=1 / len(questions[index:])))
    layouts = [outcome.layout for outcome in outcomes if outcome.layout]
    results = (
        result_of(question, _with_best_of(layouts, outcome, Goal(question.objective)))
        for question, outcome in zip(questions, outcomes, strict=False)
    )
    return ResultSet[CrosswordResult](kind="objectives", results=tuple(results))


def front(puzzle: Crossword, budget: Budget) -> ResultSet[CrosswordResult]:
    """The layouts that no other beats on both area and intersections, the smallest first."""
    puzzle, problem = puzzle.replace(objective=Objective.AREA), Problem.of(puzzle)
    scheduler = Scheduler(problem)
    smallest = _solve(puzzle, scheduler, budget, share=_FRONT_START_SHARE)
    points = trace_front(scheduler, problem, smallest, budget) if smallest.layout else [smallest]
    results = tuple(result_of(puzzle, point) for point in points)
    return ResultSet[CrosswordResult](kind="front", results=results)


def versions(
    puzzle: Crossword, budget: Budget, start: CrosswordResult | None = None
) -> ResultSet[CrosswordResult]:
    """As many really different layouts as were wished for, or as were found."""
    problem, goal, count = Problem.of(puzzle), Goal(puzzle.objective), puzzle.wishes.versions
    scheduler = Scheduler(problem)
    verifying = count * sum(map(len, problem.words)) * _SECONDS_TO_VERIFY_A_LETTER
    budget = budget.portion(max(budget.left - verifying, budget.left / 2))
    first = _solve(puzzle, scheduler, budget, start, share=1 / count)
    outcomes = [first]
    if first.layout:
        for layout in further_versions(scheduler, problem, goal, first.layout, count - 1, budget):
            is_best = first.status is Status.OPTIMAL and goal.of(layout) == first.bound
            status = Status.OPTIMAL if is_best else Status.FEASIBLE
            outcomes.append(Outcome(status, layout, first.bound))
    results = tuple(result_of(puzzle, outcome) for outcome in outcomes)
    return ResultSet[CrosswordResult](kind="versions", results=results)


def build_model(puzzle: Crossword) -> "CrossingModel":
    """The whole puzzle as one model with its objective, for adding constraints or for export."""
    from gridwright.models.crossword.crossing_model import CrossingModel

    model = CrossingModel(Problem.of(puzzle), measured=True)
    model.optimise(Goal(puzzle.objective))
    return model


def _solve(
    puzzle: Crossword,
    scheduler: Scheduler,
    budget: Budget,
    start: CrosswordResult | None = None,
    share: float = 1,
) -> Outcome:
    """Spend this share of the budget, or more if that is not enough to find any layout."""
    problem, goal = Problem.of(puzzle), Goal(puzzle.objective)
    reason = find_obstacle(puzzle, problem)
    if not reason and not start and len(problem.crossed) + len(problem.pins) > 1:
        with budget.loading():
            from gridwright.models.crossword.explain.conflicts import clash_of_wishes

        reason = clash_of_wishes(puzzle, problem, budget.portion(_WISH_CHECK_SHARE * budget.left))
    if reason:
        return _explained(Outcome(Status.INFEASIBLE, reason=reason), puzzle, scheduler, budget)
    layout = layout_of(puzzle, start) if start else None
    outcome = optimise(scheduler, problem, goal, budget.portion(share * budget.left), layout)
    if outcome.status is Status.UNKNOWN and share < 1:
        outcome = optimise(scheduler, problem, goal, budget)
    return outcome if outcome.layout else _explained(outcome, puzzle, scheduler, budget)


def _explained(
    outcome: Outcome, puzzle: Crossword, scheduler: Scheduler, budget: Budget
) -> Outcome:
    """The outcome with why there is no layout, and what might help."""
    problem, reason = Problem.of(puzzle), outcome.reason
    offer = _offer_a_frame(puzzle, problem, scheduler, budget)
    if outcome.status is Status.UNKNOWN:
        reason = "time ran out before one was found or ruled out"
        if budget.stopped:
            reason = "the search was stopped before it found one"
        elif budget.options.engine is EngineChoice.CPSAT and budget.spent < budget.left:
            reason = "the CP-SAT model would be too large for the time; try --engine auto"
    elif not reason:
        from gridwright.models.crossword.explain.conflicts import explain

        reason = explain(puzzle, problem, budget.portion(_SECONDS_TO_EXPLAIN))
    return replace(outcome, reason=". ".join(filter(None, [reason, offer, accent_hint(puzzle)])))


def _offer_a_frame(
    puzzle: Crossword, problem: Problem, scheduler: Scheduler, budget: Budget
) -> str | None:
    unframed = replace(problem, frame=None, optional=frozenset())
    if not problem.frame or find_obstacle(puzzle, unframed):
        return None
    shapely = replace(
        unframed, max_aspect=problem.max_aspect or max(_OFFERED_ASPECT, problem.frame.aspect)
    )
    for attempt in (shapely, unframed):
        incumbent = scheduler.search(attempt, Goal.AREA, budget.portion(_SECONDS_TO_FIND_A_FRAME))
        if incumbent.best:
            box = incumbent.best.box
            if not problem.pins and box.is_wide != problem.frame.is_wide:
                box = box.transposed()
            return f"The smallest frame found that works is {box}"
    return None


def _with_best_of(layouts: list[Layout], outcome: Outcome, goal: Goal) -> Outcome:
    """A search under one objective now and then finds the best layout under another."""
    if outcome.status is not Status.FEASIBLE or not outcome.layout:
        return outcome
    alike = [layout for layout in layouts if len(layout.spots) == len(outcome.layout.spots)]
    return replace(
        outcome, layout=min([outcome.layout, *alike], key=lambda found: goal.cost(goal.of(found)))
    )

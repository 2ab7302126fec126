"""From a problem to its best layout, in stages: place the words, optimise, break the tie."""

from dataclasses import dataclass, replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Goal, Problem
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.crossword.search.scheduler import Scheduler
from gridwright.models.result import Status

_WORD_COUNT_SHARE = 0.6
_FRAME_SHARE = 0.85
"""For fitting a frame at all. If that fails, the rest goes to finding a frame that works."""
_TIE_SHARE = 0.05
_TIE_SECONDS_AFTER_A_PROOF = 2


@dataclass(frozen=True)
class Outcome:
    status: Status
    layout: Layout | None = None
    bound: int | None = None
    tie_is_proved: bool = False
    reason: str | None = None


def optimise(
    scheduler: Scheduler, problem: Problem, goal: Goal, budget: Budget, start: Layout | None = None
) -> Outcome:
    if not (problem.optional or problem.frame):
        return _improve(scheduler, problem, goal, budget, start)

    def report(_: Incumbent) -> None:
        budget.report(None, None, "fitting the words")

    share = _WORD_COUNT_SHARE if problem.optional else _FRAME_SHARE
    placing = scheduler.search(
        problem, Goal.WORDS, budget.portion(share * budget.left), start, report
    )
    if not placing.best:
        return _unsolved(placing)
    placed = sorted(placing.best.spots)
    problem = problem.reaching(Goal.WORDS, len(placed))
    contenders = [group for group in problem.letter_groups if len(group) >= len(placed)]
    if problem.optional and contenders == [placed]:
        return _improve_only(placed, problem, goal, budget, placing.best)
    outcome = _improve(scheduler, problem, goal, budget, placing.best)
    # With room for doubt about the number of words, nothing is proved best.
    return outcome if placing.settled else replace(outcome, status=Status.FEASIBLE)


def _improve_only(
    indices: list[int], problem: Problem, goal: Goal, budget: Budget, start: Layout
) -> Outcome:
    """No other choice of words is as large, and a search with no choice is much the quicker."""
    inner = problem.only(indices)
    spots = {number: start.spots[index] for number, index in enumerate(indices)}
    outcome = _improve(Scheduler(inner), inner, goal, budget, Layout(inner.words, spots))
    assert outcome.layout, "a search keeps the layout that it starts from"
    spots = {indices[number]: spot for number, spot in outcome.layout.spots.items()}
    return replace(outcome, layout=Layout(problem.words, spots))


def _improve(
    scheduler: Scheduler, problem: Problem, goal: Goal, budget: Budget, start: Layout | None
) -> Outcome:
    def report(incumbent: Incumbent) -> None:
        budget.report(incumbent.value, incumbent.bound)

    main = scheduler.search(
        problem, goal, budget.portion((1 - _TIE_SHARE) * budget.left), start, report
    )
    if not main.best:
        return _unsolved(main)
    tie = scheduler.search(
        problem.reaching(goal, goal.of(main.best)),
        Goal.INTERSECTIONS if goal.shrinks else Goal.AREA,
        budget.portion(_TIE_SECONDS_AFTER_A_PROOF if main.settled else budget.left),
        main.best,
        lambda _: report(main),
    )
    layout = tie.best or main.best
    main.offer(layout)
    status = Status.OPTIMAL if main.settled else Status.FEASIBLE
    return Outcome(status, layout, main.bound, tie.settled)


def _unsolved(incumbent: Incumbent) -> Outcome:
    return Outcome(Status.INFEASIBLE if incumbent.settled else Status.UNKNOWN)

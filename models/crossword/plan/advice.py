"""What might help, where no layout was found: a larger frame, or fewer words."""

from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.explain.checks import find_obstacle, names
from gridwright.models.crossword.objectives import AREA
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.parameters import STAGES


def advice(
    scheduler: Scheduler, problem: Problem, budget: Budget, *, is_impossible: bool
) -> list[str]:
    seconds = min(STAGES.advice_seconds, budget.left / 2)
    left_over = None if is_impossible else _left_over(scheduler, problem, budget.portion(seconds))
    return list(filter(None, [left_over, _frame_that_works(scheduler, problem, budget)]))


def _left_over(scheduler: Scheduler, problem: Problem, budget: Budget) -> str | None:
    if problem.puzzle.may_leave_out:
        return None
    listed = problem.required
    loose = problem.only(listed).with_optional_words()
    most = scheduler.search(loose, loose.count_of_listed, budget).best
    if not most or len(most.spots) == len(listed):
        return "--best-effort would leave out the words that do not go in"
    out = set(range(len(listed))) - most.spots.keys()
    return f"Left over: {names(loose, out)}; --best-effort gives a layout without them"


def _frame_that_works(scheduler: Scheduler, problem: Problem, budget: Budget) -> str | None:
    if not problem.frame or problem.shape:
        return None
    listed = sorted({*problem.required, *problem.wanted}) or range(len(problem.words))
    unframed = replace(problem.only(listed), frame=None, optional=frozenset())
    if find_obstacle(unframed):
        return None
    aspect = problem.max_aspect or max(STAGES.offered_aspect, problem.frame.aspect)
    for trial in (replace(unframed, max_aspect=aspect), unframed):
        best = scheduler.search(trial, AREA, budget.portion(STAGES.advice_seconds)).best
        if best:
            is_turned = problem.may_mirror and best.box.is_wide != problem.frame.is_wide
            box = best.box.transposed() if is_turned else best.box
            return f"The smallest frame found that works is {box}"
    return None

"""Where no layout was found: why, and what might help, such as a larger frame or fewer words."""

from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome, claim
from gridwright.models.crossword.explain.checks import Fault, accent_hint, find_obstacle, names
from gridwright.models.crossword.objectives import AREA
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem, Proved
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.wishes import Frame, MaxAspect
from gridwright.models.result import Status


def ruled_out(task: Outcome, budget: Budget) -> Outcome | None:
    """The proof that there is no layout, where that takes little or no search."""
    problem = task.problem
    fault = find_obstacle(problem.wherever_it_lies())
    if not fault and (own_rules(problem) or sum(bool(wish.words) for wish in problem.wishes) > 1):
        with budget.loading():
            from gridwright.models.crossword.explain.conflicts import clash_of_wishes

        fault = clash_of_wishes(problem, budget)
    return fault and _blaming(fault, replace(task, proved=Proved(is_impossible=True)))


def explained(outcome: Outcome, scheduler: Scheduler, budget: Budget) -> Outcome:
    """The outcome with why there is no layout, and what might help."""
    problem = outcome.problem
    hints = [_frame_that_works] if outcome.is_settled else [_left_over, _frame_that_works]
    advice = [hint(scheduler, problem, budget) for hint in hints]
    if problem.narrowings and (fault := find_obstacle(question := problem.narrowings[0].wider)):
        outcome = _blaming(fault, outcome.restated(question, Proved(is_impossible=True)))
    elif not outcome.is_settled:
        outcome = replace(outcome, reason=_why_it_ended(budget))
    elif not outcome.reason:
        from gridwright.models.crossword.explain.conflicts import explain

        outcome = _blaming(explain(problem, budget.portion(STAGES.explaining_seconds)), outcome)
    reason = outcome.reason
    if outcome.is_settled and claim(outcome).status is not Status.INFEASIBLE:
        reason = f"none was found with the words or the size tried: {reason}"
    return replace(outcome, reason=". ".join(filter(None, [reason, *advice, accent_hint(problem)])))


def _blaming(fault: Fault, outcome: Outcome) -> Outcome:
    return replace(outcome, reason=fault.reason, at_fault=fault.at_fault)


def _why_it_ended(budget: Budget) -> str:
    if budget.stopped:
        return "the search was stopped before it found one"
    if budget.options.formulation == "crossing" and budget.spent < budget.left:
        return "the crossing model would be too large for the time; leave out --formulation"
    return "time ran out before one was found or ruled out"


def _left_over(scheduler: Scheduler, problem: Problem, budget: Budget) -> str | None:
    if problem.puzzle.may_leave_out:
        return None
    listed = problem.required
    loose = problem.only(listed).with_optional_words()
    portion = budget.portion(min(STAGES.advice_seconds, budget.left / 2))
    most = scheduler.search(loose, loose.count_of_listed, portion).best
    if not most or len(most.spots) == len(listed):
        return "--best-effort would leave out the words that do not go in"
    out = set(range(len(listed))) - most.spots.keys()
    return f"Left over: {names(loose, out)}; --best-effort gives a layout without them"


def _frame_that_works(scheduler: Scheduler, problem: Problem, budget: Budget) -> str | None:
    if not problem.frame or problem.shape:
        return None
    listed = sorted({*problem.required, *problem.wanted}) or range(len(problem.words))
    unframed = replace(problem.only(listed), optional=frozenset()).without(
        *problem.wishes_of(Frame)
    )
    if find_obstacle(unframed):
        return None
    aspect = problem.max_aspect or max(STAGES.offered_aspect, problem.frame.aspect)
    for trial in (unframed.wishing(MaxAspect((), aspect)), unframed):
        best = scheduler.search(trial, AREA, budget.portion(STAGES.advice_seconds)).best
        if best:
            is_turned = problem.may_mirror and best.box.is_wide != problem.frame.is_wide
            box = best.box.transposed() if is_turned else best.box
            return f"The smallest frame found that works is {box}"
    return None

"""One solve of a puzzle: settle the words and the shape, search, and say what went wrong."""

from dataclasses import replace
from typing import NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.bounds.choice import plain_bound
from gridwright.models.crossword.explain.checks import accent_hint, find_obstacle
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.advice import advice
from gridwright.models.crossword.plan.draw import Draw
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.shortlist import shortlist
from gridwright.models.crossword.plan.sizing import at_the_least_size, needs_sizing
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import Outcome, result_of
from gridwright.models.crossword.rules import goal_for, own_rules
from gridwright.models.crossword.schedule.parameters import STAGES
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.result import Status


class Attempt(NamedTuple):
    """The problem that was searched, which may have only some of the words, and how it ended."""

    problem: Problem
    outcome: Outcome
    whole: Problem | None = None
    """The problem of which a shortlist was searched."""

    @property
    def goal(self) -> Goal:
        return goal_for(self.problem)

    def result(self) -> CrosswordResult:
        return result_of(self.problem, self.goal, self._for_the_whole())

    def _for_the_whole(self) -> Outcome:
        """What is proved of a shortlist says nothing of the pool."""
        outcome = self.outcome
        if not self.whole or not outcome.layout:
            return outcome
        bound = plain_bound(self.whole, goal_for(self.whole))
        is_best = bound == self.goal.of(outcome.layout) and not outcome.limits.min_words
        status = Status.OPTIMAL if is_best else Status.FEASIBLE
        return replace(outcome, status=status, bound=bound, proved_by=None, words_bound=None)


def attempt(
    scheduler: Scheduler,
    problem: Problem,
    budget: Budget,
    start: Layout | None = None,
    share: float = 1,
) -> Attempt:
    """Spend this share of the budget, or more if that is not enough to find any layout."""
    seconds, spent = share * budget.left, budget.spent

    def portion(of_the_rest: float = 1) -> Budget:
        return budget.portion(of_the_rest * max(0, seconds - (budget.spent - spent)))

    is_open = False  # Whether other words or another size might succeed where these fail.
    if problem.puzzle.wishes.pick:
        problem, start, is_open = _drawn(scheduler, problem, portion(STAGES.draw_share), start)
    whole = problem
    problem = shortlist(
        whole, goal_for(whole), budget.options.seed, [*start.spots] if start else []
    )
    first = Outcome(Status.FEASIBLE, problem.adopt(start, whole)) if start else None
    pool = None if problem is whole else whole

    def on_best(part: Problem, best: Outcome) -> None:
        found = Attempt(part, best, pool)
        assert best.layout
        budget.announce(found.goal.of(best.layout), best.found_by or "", found.result)

    if reason := _clash(problem, budget.portion(STAGES.wish_check_share * budget.left), first):
        outcome = Outcome(Status.INFEASIBLE, reason=reason)
    else:
        stages = Stages(scheduler, on_best)
        if needs_sizing(problem):
            problem, first = at_the_least_size(stages, problem, portion(STAGES.sizing_share))
            is_open = True
        outcome = stages.optimise(problem, goal_for(problem), portion(), first)
        if outcome.status is Status.UNKNOWN and share < 1:
            outcome = stages.optimise(problem, goal_for(problem), budget)
    if not outcome.layout:
        is_open = is_open or (pool is not None and not find_obstacle(pool))
        outcome = _explained(outcome, scheduler, problem, budget, is_open=is_open)
    elif budget.options.formulation == "box" and outcome.status is Status.FEASIBLE:
        outcome = _naming_the_box(outcome, problem, budget)
    return Attempt(problem, outcome, pool)


def _naming_the_box(outcome: Outcome, problem: Problem, budget: Budget) -> Outcome:
    """The box model of a list with no frame may have looked in one roomy square alone."""
    from gridwright.models.crossword.engines.whole_model import is_affordable
    from gridwright.models.crossword.formulations import box_for

    assert outcome.layout
    box = box_for(problem)
    is_assumed = box != problem.limit and box.holds(outcome.layout.box)
    if is_assumed and is_affordable(problem, box, budget.allowance):
        return replace(outcome, limits=outcome.limits.replace(box=box))
    return outcome


def drawn_problem(problem: Problem, drawn: list[int]) -> Problem:
    """The problem of these words and any fillers. The rules are run anew, to see just those."""
    part = problem.only(sorted({*drawn, *problem.fillers}))
    if not problem.puzzle.may_leave_out:
        part = replace(part, optional=part.optional & part.fillers)
    if rules := own_rules(part):
        from gridwright.models.crossword.recorder import record

        anew = record(rules.recording.rules, part)
        if not rules.goal:
            anew = replace(anew, recording=replace(anew.recording, objective=None))
        part = part.without(rules).wishing(anew)
    return part


def _drawn(
    scheduler: Scheduler, problem: Problem, budget: Budget, start: Layout | None
) -> tuple[Problem, Layout | None, bool]:
    """The problem of the words drawn, a layout of it, and whether others could be drawn."""
    draw = Draw(problem, budget.options.seed)
    if start and len(start.spots.keys() - problem.fillers) == len(draw.drawn):
        part = drawn_problem(problem, list(start.spots))
        return part, part.adopt(start, problem), True

    def fit(part: Problem, layout: Layout | None, portion: Budget) -> Layout | None:
        trial = part.with_optional_words()
        return scheduler.search(trial, trial.count_of_listed, portion, layout).best

    def without_fillers(drawn: list[int]) -> Problem:
        part = drawn_problem(problem, drawn)
        return part.only(sorted(set(range(len(part.words))) - (part.fillers & part.optional)))

    trial, layout = draw.settle(fit, without_fillers, budget)
    part = drawn_problem(problem, draw.drawn)
    layout = layout and part.adopt(layout, trial)
    return part, layout if layout and part.admits(layout) else None, not draw.is_forced


def _clash(problem: Problem, budget: Budget, start: Outcome | None) -> str | None:
    """Why there is no layout, where that takes little or no search to see."""
    if start:
        return None
    reason = find_obstacle(problem)
    if not reason and (own_rules(problem) or sum(bool(wish.words) for wish in problem.wishes) > 1):
        with budget.loading():
            from gridwright.models.crossword.explain.conflicts import clash_of_wishes

        reason = clash_of_wishes(problem, budget)
    return reason


def _explained(
    outcome: Outcome, scheduler: Scheduler, problem: Problem, budget: Budget, *, is_open: bool
) -> Outcome:
    """The outcome with why there is no layout, and what might help."""
    reason, is_impossible = outcome.reason, outcome.status is Status.INFEASIBLE
    if not is_impossible:
        reason = "time ran out before one was found or ruled out"
        if budget.stopped:
            reason = "the search was stopped before it found one"
        elif budget.options.formulation == "crossing" and budget.spent < budget.left:
            reason = "the crossing model would be too large for the time; leave out --formulation"
    hints = advice(scheduler, problem, budget, is_impossible=is_impossible)
    if not reason:
        from gridwright.models.crossword.explain.conflicts import explain

        reason = explain(problem, budget.portion(STAGES.explaining_seconds))
    if is_impossible and is_open:
        outcome = Outcome(Status.UNKNOWN)
        reason = f"none was found with the words or the size tried: {reason}"
    return replace(outcome, reason=". ".join(filter(None, [reason, *hints, accent_hint(problem)])))

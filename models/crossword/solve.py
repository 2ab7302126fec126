"""The way in: solve a crossword, compare its objectives, trace its front, or take its model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget
from gridwright.models.crossword.handles import LayoutHandles
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import AREA, GOALS
from gridwright.models.crossword.plan.attempt import Attempt, attempt, drawn_problem
from gridwright.models.crossword.plan.draw import Draw
from gridwright.models.crossword.plan.front import trace_front
from gridwright.models.crossword.plan.keep.attempt import attempt_keeping
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.sizing import at_a_likely_size, needs_sizing
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.plan.versions import further_versions
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import layout_of
from gridwright.models.crossword.rules import goal_for, own_rules
from gridwright.models.crossword.schedule.parameters import STAGES
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective
from gridwright.models.crossword.shapes import Shape
from gridwright.models.crossword.wishes import InShape
from gridwright.models.errors import InputError, quoted, suggestion
from gridwright.models.result import ResultSet, Status
from gridwright.models.rules import Rules

if TYPE_CHECKING:
    from gridwright.models.crossword.model import LayoutModel

FORMULATIONS = ("box", "crossing")
_COMPARED = (Objective.AREA, Objective.INTERSECTIONS, Objective.SIDE)


def solve(
    puzzle: Crossword,
    budget: Budget,
    start: CrosswordResult | None = None,
    *,
    rules: Rules | None = None,
) -> CrosswordResult:
    """The best layout found within the budget, or why there is none. It has passed the verifier."""
    problem, layout = _starting_from(start, _problem(puzzle, rules, budget))
    return attempt(Scheduler(), problem, budget, layout).result()


def solve_keeping(
    puzzle: Crossword, budget: Budget, saved: CrosswordResult, *, rules: Rules | None = None
) -> CrosswordResult:
    """The best layout in which as many words as possible lie as they do in the saved one."""
    return attempt_keeping(saved, _problem(puzzle, rules, budget), budget).result()


def compare(
    puzzle: Crossword,
    budget: Budget,
    objectives: Sequence[str] | None = None,
    *,
    rules: Rules | None = None,
) -> ResultSet[CrosswordResult]:
    """One result for each objective. A stop leaves out those that have not begun."""
    stated = _problem(puzzle, rules, budget)
    usual = dict.fromkeys([*_COMPARED, puzzle.objective, goal_for(stated).name])
    problems = [_under(name, stated) for name in objectives or usual]
    scheduler, attempts = Scheduler(), list[Attempt]()
    for index, problem in enumerate(problems):
        failed = [one for one in attempts if one.outcome.status is Status.INFEASIBLE]
        if failed and failed[0].problem.optional == problem.optional:
            attempts.append(Attempt(problem, failed[0].outcome))
        elif not (attempts and budget.stopped):
            attempts.append(attempt(scheduler, problem, budget, share=1 / len(problems[index:])))
    results = tuple(_with_best_of(attempts, one).result() for one in attempts)
    return ResultSet[CrosswordResult](kind="objectives", results=results)


def front(
    puzzle: Crossword, budget: Budget, *, rules: Rules | None = None
) -> ResultSet[CrosswordResult]:
    """The layouts that no other beats on both area and intersections, the smallest first."""
    problem, scheduler = _under(AREA.name, _problem(puzzle, rules, budget)), Scheduler()
    smallest = attempt(scheduler, problem, budget, share=STAGES.front_start_share)
    points = [smallest.outcome]
    if smallest.outcome.layout:
        points = trace_front(Stages(scheduler), smallest.problem, smallest.outcome, budget)
    results = tuple(smallest._replace(outcome=point).result() for point in points)
    return ResultSet[CrosswordResult](kind="front", results=results)


def versions(
    puzzle: Crossword,
    budget: Budget,
    start: CrosswordResult | None = None,
    *,
    rules: Rules | None = None,
) -> ResultSet[CrosswordResult]:
    """As many really different layouts as were wished for, or as were found."""
    problem, layout = _starting_from(start, _problem(puzzle, rules, budget))
    scheduler, count = Scheduler(), puzzle.wishes.versions
    letters = sum(len(problem.words[index]) for index in problem.required + problem.wanted)
    verifying = count * letters * STAGES.seconds_to_verify_a_letter
    budget = budget.portion(max(budget.left - verifying, budget.left / 2))
    first = attempt(scheduler, problem, budget, layout, share=1 / count)
    best, goal = first.outcome, first.goal
    outcomes = [best]
    if best.layout:
        stages = Stages(scheduler)
        for other in further_versions(stages, first.problem, goal, best.layout, count - 1, budget):
            assert other.layout
            is_best = best.status is Status.OPTIMAL and goal.of(other.layout) == best.bound
            status = Status.OPTIMAL if is_best else Status.FEASIBLE
            outcomes.append(
                replace(best, status=status, layout=other.layout, found_by=other.found_by)
            )
    results = tuple(first._replace(outcome=outcome).result() for outcome in outcomes)
    return ResultSet[CrosswordResult](kind="versions", results=results)


def build_model(
    puzzle: Crossword, formulation: str | None = None, *, rules: Rules | None = None
) -> "LayoutModel":
    """The whole puzzle as one model with its objective, for adding constraints or for export."""
    from gridwright.models.crossword.formulations import whole_model

    _check_formulation(formulation)
    problem = _problem(puzzle, rules, Budget())
    if puzzle.wishes.pick:
        problem = drawn_problem(problem, Draw(problem, seed=0).drawn)
    if needs_sizing(problem):
        problem = at_a_likely_size(problem)
    return whole_model(problem, goal_for(problem), formulation)


def check_rules(puzzle: Crossword, result: CrosswordResult, rules: Rules) -> list[str]:
    """What a result does against these rules. `verify` checks everything else."""
    problem, layout = _problem(puzzle, rules, Budget()), layout_of(puzzle, result)
    if puzzle.wishes.pick:
        drawn = [*layout.spots, *map(puzzle.find, result.left_out)]
        whole, problem = problem, drawn_problem(problem, drawn)
        layout = problem.adopt(layout, whole)
    stated = own_rules(problem)
    if not stated or not layout.spots:
        return []
    return stated.recording.faults(LayoutHandles(layout).value_of, result.objective, result.value)


def _problem(puzzle: Crossword, rules: Rules | None, budget: Budget) -> Problem:
    _check_formulation(budget.options.formulation)
    problem = Problem.of(puzzle)
    if not rules:
        return problem
    with budget.loading():
        from gridwright.models.crossword.recorder import record

    return problem.wishing(record(rules, problem))


def _check_formulation(name: str | None) -> None:
    if name is not None and name not in FORMULATIONS:
        cause = f"{quoted(name)} is none of a crossword; {suggestion(name, FORMULATIONS)}"
        raise InputError(f"--formulation: {cause}")


def _under(objective: str, stated: Problem) -> Problem:
    """The problem under a built-in objective, or under the rules' own."""
    rules, own = own_rules(stated), goal_for(stated).name
    if objective == own:
        return stated
    if objective not in GOALS:
        choices = suggestion(objective, list(map(str, dict.fromkeys([*GOALS, own]))))
        raise InputError(f"--objective: {quoted(objective)} is unknown; {choices}")
    try:
        problem = Problem.of(stated.puzzle.replace(objective=objective))
    except ValueError:
        raise InputError(f"--objective {objective}: the list is too long to place whole") from None
    if not rules:
        return problem
    return problem.wishing(replace(rules, recording=rules.recording.for_objective(objective)))


def _starting_from(
    start: CrosswordResult | None, problem: Problem
) -> tuple[Problem, Layout | None]:
    if not start:
        return problem, None
    if needs_sizing(problem) and start.shape:
        problem = problem.wishing(InShape((), Shape(start.shape), str(problem.puzzle.wishes.shape)))
    layout = layout_of(problem.puzzle, start)
    if (rules := own_rules(problem)) and not problem.puzzle.wishes.pick and not rules.holds(layout):
        raise InputError(f"--start: this layout breaks the rules in {rules.recording.rules.file}")
    return problem, layout


def _with_best_of(attempts: list[Attempt], own: Attempt) -> Attempt:
    """A search under one objective now and then finds the best layout under another."""
    outcome, goal = own.outcome, own.goal
    if outcome.status is not Status.FEASIBLE or not outcome.layout:
        return own
    best, count = goal.of(outcome.layout), len(outcome.layout.spots)
    for problem, other, _ in attempts:
        is_alike = (problem.subset, problem.shape) == (own.problem.subset, own.problem.shape)
        if not (other.layout and is_alike) or (
            own.problem.wanted and len(other.layout.spots) != count
        ):
            continue
        if own.problem.beating(goal, best).admits(other.layout):
            best = goal.of(other.layout)
            outcome = replace(outcome, layout=other.layout, found_by=other.found_by)
    return own._replace(outcome=outcome)

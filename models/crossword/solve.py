"""The way in: solve a crossword, compare its objectives, trace its front, or take its model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from gridwright.models.budget import Budget, Formulation
from gridwright.models.crossword.claims import Outcome
from gridwright.models.crossword.objectives import AREA, GOALS
from gridwright.models.crossword.plan import result_sets
from gridwright.models.crossword.plan.draw import draw_again, drawn_problem
from gridwright.models.crossword.plan.keep.attempt import attempt_keeping
from gridwright.models.crossword.plan.pipeline import announcer, attempt, task_of
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.sizing import at_a_likely_size
from gridwright.models.crossword.plan.solutions import list_solutions
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import layout_of, result_of, rule_faults
from gridwright.models.crossword.rules import goal_for, own_rules
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective
from gridwright.models.crossword.shapes import Shape
from gridwright.models.errors import InputError, quoted, suggestion
from gridwright.models.notes import note
from gridwright.models.result import ResultSet, SetKind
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
    page_aspect: float | None = None,
) -> CrosswordResult:
    """The best layout found within the budget, or why there is none. It has passed the verifier.

    `page_aspect` is a preference for the grid's proportions, and never changes the words placed.
    """
    stages = Stages(Scheduler(), announcer(budget), page_aspect)
    result = result_of(attempt(stages, task_of(_problem(puzzle, rules, budget)), budget, start))
    _hint_if_no_filler_is_used(puzzle, result)
    return result


def solve_keeping(
    puzzle: Crossword,
    budget: Budget,
    saved: CrosswordResult,
    *,
    rules: Rules | None = None,
    move: Sequence[str] = (),
    lock: Sequence[str] = (),
    rearrange: bool = False,
) -> CrosswordResult:
    """The best layout in which as many words as possible lie as they do in the saved one."""
    question = _problem(puzzle, rules, budget)
    return result_of(
        attempt_keeping(saved, question, budget, move=move, lock=lock, rearrange=rearrange)
    )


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
    return _result_set("objectives", result_sets.under_each_objective(problems, budget))


def front(
    puzzle: Crossword, budget: Budget, *, rules: Rules | None = None
) -> ResultSet[CrosswordResult]:
    """The layouts that no other beats on both area and intersections, the smallest first."""
    question = _under(AREA.name, _problem(puzzle, rules, budget))
    return _result_set("front", result_sets.trace_front(question, budget))


def versions(
    puzzle: Crossword,
    budget: Budget,
    start: CrosswordResult | None = None,
    *,
    rules: Rules | None = None,
    page_aspect: float | None = None,
) -> ResultSet[CrosswordResult]:
    """As many really different layouts as were wished for, or as were found."""
    stages, question = (
        Stages(Scheduler(), announcer(budget), page_aspect),
        _problem(puzzle, rules, budget),
    )
    return _result_set("versions", result_sets.different_versions(stages, question, budget, start))


def solutions(
    puzzle: Crossword,
    budget: Budget,
    *,
    rules: Rules | None = None,
    limit: int | None = None,
    optimal: bool = False,
    count_only: bool = False,
) -> ResultSet[CrosswordResult]:
    """The distinct layouts, best first. A mirror image is another layout."""
    question = _problem(puzzle, rules, budget)
    listing = list_solutions(question, budget, limit=limit, optimal=optimal, count_only=count_only)
    return ResultSet[CrosswordResult](
        kind="solutions",
        count=listing.found,
        complete=listing.is_complete,
        proved_best=listing.is_proved_best,
        reason=listing.reason,
        results=tuple(result_of(outcome, may_turn=False) for outcome in listing.outcomes),
    )


def build_model(
    puzzle: Crossword, formulation: str | None = None, *, rules: Rules | None = None
) -> "LayoutModel":
    """The whole puzzle as one model with its objective, for adding constraints or for export."""
    from gridwright.models.crossword.formulations import whole_model

    _check_formulation(formulation)
    problem = draw_again(task_of(_problem(puzzle, rules, Budget())), seed=0).problem
    if problem.needs_sizing:
        problem = at_a_likely_size(problem)
    problem = problem.with_copies_in_order()  # For the rules that are added later.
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
    return rule_faults(stated, layout, result)


def _problem(puzzle: Crossword, rules: Rules | None, budget: Budget) -> Problem:
    _check_formulation(budget.options.formulation)
    problem = Problem.of(puzzle)
    if not rules:
        return problem
    with budget.loading():
        from gridwright.models.crossword.recorder import record

    return problem.with_copies_in_order().wishing(record(rules, problem))


def _check_formulation(name: str | None) -> None:
    if name is not None and name not in FORMULATIONS:
        kind = "a Lumen formulation" if name in get_args(Formulation) else "unknown"
        cause = f"{quoted(name)} is {kind}; for a crossword, use {' or '.join(FORMULATIONS)}"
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
    return problem.with_copies_in_order().wishing(
        replace(rules, recording=rules.recording.for_objective(objective))
    )


def _hint_if_no_filler_is_used(puzzle: Crossword, result: CrosswordResult) -> None:
    if not (puzzle.fill and result.shape and result.placements) or any(
        p.filler for p in result.placements
    ):
        return
    hints = [] if puzzle.objective.chooses_words else ["--objective words"]
    if isinstance(puzzle.wishes.shape, str) and not puzzle.wishes.frame:
        width, height = Shape(result.shape).box
        hints.append(f"room for them, such as --frame {width + 2}x{height + 2}")
    if hints:
        note(f"--fill: no further word was used. To fill the shape, add {' and '.join(hints)}")


def _result_set(kind: SetKind, outcomes: Sequence[Outcome]) -> ResultSet[CrosswordResult]:
    return ResultSet[CrosswordResult](kind=kind, results=tuple(map(result_of, outcomes)))

"""Narrowing an impossible instance down to a few words and wishes that cannot hold together."""

from collections.abc import Callable
from dataclasses import replace

from ortools.sat.python.cp_model import IntVar

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.crossing_model import CrossingModel, Span
from gridwright.models.crossword.explain.checks import names
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Crossword
from gridwright.models.crossword.search import whole_model
from gridwright.models.result import Status

_STEP_SHARE = 0.3
"""Of the time left, for each attempt to do without one word or wish."""


class _FragmentModel(CrossingModel):
    """Some of a layout's words. The others, unseen, may connect, bridge and surround them."""

    def _connect_all_words(self) -> None:
        pass

    def _count_crossings(self) -> None:
        pass

    def _rule_out_clashing_crossings(self) -> None:
        pass

    def _bridge_the_overlap(self, a: int, b: int, beside: IntVar) -> None:
        pass

    def _reach_both_edges(self, spans: list[Span], extent: IntVar) -> None:
        pass


def clash_of_wishes(puzzle: Crossword, problem: Problem, budget: Budget) -> str | None:
    """Why the wishes fail whatever the other words do, if they do. Quick on any list."""

    def is_impossible(trial: Problem) -> bool:
        if not trial.wished:
            return False
        fragment = replace(trial.only(sorted(trial.wished)), max_aspect=None)
        portion = budget.portion(_STEP_SHARE * budget.left)
        if not whole_model.is_affordable(fragment, None, portion.left):
            return False
        # The fragment's own words would give too small a limit.
        model = _FragmentModel(fragment, limit=trial.limit).model
        return cpsat.run(model, portion).status is Status.INFEASIBLE

    if not is_impossible(problem):
        return None
    return _describe(puzzle, _drop_wishes(problem, is_impossible), words=[])


def explain(puzzle: Crossword, problem: Problem, budget: Budget) -> str:
    """Describe a problem that is proved impossible, cut down as far as the time allows."""

    def is_impossible(trial: Problem) -> bool:
        portion = budget.portion(_STEP_SHARE * budget.left)
        if budget.exhausted or not whole_model.is_affordable(trial, None, portion.left):
            return False
        return whole_model.answer(trial, None, portion) is Status.INFEASIBLE

    problem = _drop_wishes(problem, is_impossible)
    if core := _core_of_words(problem, budget.portion(_STEP_SHARE * budget.left)):
        problem = core
        for index in sorted(set(problem.required) - problem.wished):
            trial = replace(problem, optional=problem.optional | {index})
            problem = trial if is_impossible(trial) else problem
    return _describe(puzzle, problem, problem.required or list(range(len(problem.words))))


def _core_of_words(problem: Problem, budget: Budget) -> Problem | None:
    """Only assume that each word is placed, and let CP-SAT name the assumptions that it needed."""
    relaxed = problem.with_optional_words()
    if not whole_model.is_affordable(relaxed, None, budget.left):
        return None
    model = CrossingModel(relaxed)
    model.model.add_assumptions(model.placed[index] for index in problem.required)
    # Presolve can lose part of a core: https://github.com/google/or-tools/issues/5141
    status, solver = cpsat.run(model.model, budget, cp_model_presolve=False)
    if status is not Status.INFEASIBLE:
        return None
    needed = set(solver.sufficient_assumptions_for_infeasibility())
    core = {index for index, placed in enumerate(model.placed) if placed.index in needed}
    return replace(problem, optional=relaxed.optional - core)


def _drop_wishes(problem: Problem, is_impossible: Callable[[Problem], bool]) -> Problem:
    """Do without each wish in turn, where the rest is still proved impossible."""

    def if_impossible(trial: Problem) -> Problem:
        return trial if trial != problem and is_impossible(trial) else problem

    for words in problem.crossed:
        problem = if_impossible(
            replace(problem, crossed=tuple(w for w in problem.crossed if w != words))
        )
    for pin in problem.pins:
        problem = if_impossible(replace(problem, pins=tuple(p for p in problem.pins if p != pin)))
    problem = if_impossible(replace(problem, max_aspect=None))
    return if_impossible(replace(problem, frame=None))


def _describe(puzzle: Crossword, problem: Problem, words: list[int]) -> str:
    wishes = [f"--cross {puzzle.words[a].word}+{puzzle.words[b].word}" for a, b in problem.crossed]
    wishes += [f"--pin {pin}" for _, pin in problem.pins]
    wishes += [f"--max-aspect {problem.max_aspect:g}"] if problem.max_aspect else []
    wishes += [f"--frame {problem.frame}"] if problem.frame else []
    if not wishes:
        return f"however they cross, {names(puzzle, words)} cannot all be joined without touching"
    subject = names(puzzle, words) if words else "the words"
    reason = f"{subject} cannot be laid out with {' and '.join(wishes)}"
    if problem.anchored:
        reason += ". A pin counts from the first row and column that hold a letter"
    return reason

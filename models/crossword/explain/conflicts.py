"""Narrowing an impossible instance down to the words, wishes and rules at fault."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.crossing_model import CrossingModel
from gridwright.models.crossword.explain.checks import RESCUE, Fault, names
from gridwright.models.crossword.formulations import CLAUSE_SETTINGS, build_seconds
from gridwright.models.crossword.handles import Handle, Kind
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnRules, own_rules
from gridwright.models.crossword.wishes import Require
from gridwright.models.geometry import Box
from gridwright.models.language.recording import Recording
from gridwright.models.result import Status

_STEP_SHARE = 0.3
"""The share of the time left that each attempt to drop a word, wish or rule may take."""
_BUILD_SHARE = 0.3
"""The share of such an attempt that building its model may take."""
_MOST_RULED_WORDS = 10
"""Rules that name more words are checked for clashes among themselves alone."""

_COUNTS = Kind.CROSSINGS, Kind.FILLED, Kind.LETTER, Kind.CROSSINGS_AT, Kind.INTERSECTIONS

IsImpossible = Callable[[Problem], bool]


class _FragmentModel(CrossingModel):
    """A model of only some of the words. It assumes that the others can join them in any way."""

    def _place_enough_words(self) -> None:
        self.model.add_bool_and(self.placed[index] for index in self.problem.required)

    def _connect_all_words(self) -> None:
        for (first, second), meet in self.meet.items():
            self.model.add_bool_and(self.placed[first], self.placed[second]).only_enforce_if(meet)

    def _count_crossings(self) -> None:
        pass

    def _rule_out_clashing_crossings(self) -> None:
        pass

    def _bridge_the_overlap(self, a: int, b: int, beside: IntVar) -> None:
        pass

    def _reach_an_edge(self, distances: list[LinearExpr], kind: str) -> None:
        for distance, placed in zip(distances, self.placed, strict=True):
            self.model.add(distance >= 0).only_enforce_if(placed)

    def value_of(self, handle: Handle) -> IntVar:
        """The other words may add to any count."""
        seen = super().value_of(handle)
        if handle.kind not in _COUNTS:
            return seen
        whole = self.model.new_int_var(0, self.limit.area, str(handle))
        self.model.add(whole >= seen)
        return whole


def clash_of_wishes(problem: Problem, budget: Budget) -> Fault | None:
    """Why the wishes and rules fail whatever the other words do, if they do. Quick on any list."""

    def is_impossible(trial: Problem) -> bool:
        portion, rules = budget.share(_STEP_SHARE), own_rules(trial)
        if rules and _is_infeasible(rules.recording.new_model(), portion):
            return True
        trial = trial.wherever_it_lies()
        rules = own_rules(trial)
        parts = [wish for wish in trial.wishes if wish.holds_for_parts]
        parts += [rules] if rules and len(rules.words) <= _MOST_RULED_WORDS else []
        fragment = trial.with_wishes(parts)
        if not fragment.named:
            return False
        # The fragment's own words would give too small a limit.
        return _is_refuted(fragment.only(sorted(fragment.named)), portion, within=trial.limit)

    if not is_impossible(problem):
        return None
    return _describe(_drop_wishes(problem, is_impossible, budget), words=[])


def explain(problem: Problem, budget: Budget) -> Fault:
    """Describe a problem that is proved impossible, cut down as far as the time allows."""

    def is_impossible(trial: Problem) -> bool:
        return _is_refuted(trial, budget.share(_STEP_SHARE))

    problem = _drop_wishes(problem, is_impossible, budget)
    whole = problem.required or list(range(len(problem.words)))
    if core := _core_of_words(problem, budget.share(_STEP_SHARE)):
        problem = core
        for index in sorted(set(problem.required) - problem.wished):
            trial = replace(problem, optional=problem.optional | {index})
            problem = trial if is_impossible(trial) else problem
    return _describe(
        problem, problem.required or whole, others=sorted(set(whole) - set(problem.required))
    )


def _is_refuted(problem: Problem, budget: Budget, within: Box | None = None) -> bool:
    if budget.exhausted or build_seconds(problem, None) > _BUILD_SHARE * budget.left:
        return False
    model = _FragmentModel(problem, limit=within) if within else CrossingModel(problem)
    budget.charge(build_seconds(problem, None))
    return _is_infeasible(model.model, budget)


def _is_infeasible(model: CpModel, budget: Budget) -> bool:
    return cpsat.run(model, budget, quiet=True, **CLAUSE_SETTINGS).status is Status.INFEASIBLE


def _core_of_words(problem: Problem, budget: Budget) -> Problem | None:
    """Only assume that each word is placed, and let CP-SAT name the assumptions that it needed."""
    relaxed = problem.with_optional_words()
    if build_seconds(relaxed, None) > _BUILD_SHARE * budget.left:
        return None
    model = CrossingModel(relaxed)
    model.model.add_assumptions(model.placed[index] for index in problem.required)
    # Presolve can lose part of a core: https://github.com/google/or-tools/issues/5141
    status, solver = cpsat.run(model.model, budget, quiet=True, cp_model_presolve=False)
    if status is not Status.INFEASIBLE:
        return None
    needed = set(solver.sufficient_assumptions_for_infeasibility())
    core = {index for index, placed in enumerate(model.placed) if placed.index in needed}
    return replace(problem, optional=relaxed.optional - core)


def _drop_wishes(problem: Problem, is_impossible: IsImpossible, budget: Budget) -> Problem:
    """Drop each wish and each rule in turn, if the rest is still impossible without it."""
    for wish in problem.wishes:
        trial = problem.without(wish)
        if isinstance(wish, Require):
            trial = replace(trial, optional=trial.optional | (set(wish.words) - trial.wished))
        problem = trial if is_impossible(trial) else problem
    if not (rules := own_rules(problem)):
        return problem

    def under(recording: Recording[Handle]) -> Problem:
        return problem.without(rules).wishing(OwnRules.of(recording, rules.asked_for))

    return under(rules.recording.at_fault(lambda fewer: is_impossible(under(fewer)), budget))


def _describe(problem: Problem, words: list[int], others: Sequence[int] = ()) -> Fault:
    return Fault.of(
        problem, _reason(problem, words, others), words or problem.named, problem.wishes
    )


def _reason(problem: Problem, words: list[int], others: Sequence[int]) -> str:
    """`others` are further words, none of which is enough to mend the fault."""
    wishes = [wish.wording([problem.typed(i) for i in wish.words]) for wish in problem.wishes]
    if not wishes:
        if others:
            through = f"directly or through {names(problem, others)}"
            return f"{names(problem, words)} cannot be joined without touching, {through}. {RESCUE}"
        subject = f"however they cross, {names(problem, words)}"
        return f"{subject} cannot all be joined without touching. {RESCUE}"
    subject = names(problem, words) if words else "the words"
    reason = f"{subject} cannot be laid out with {' and '.join(wishes)}"
    if problem.anchored and not problem.shape:
        reason += ". A pin counts from the first row and column that hold a letter"
    return reason

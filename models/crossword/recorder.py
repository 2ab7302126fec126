"""Running rules on the handles alone, and reading back what is linear in them."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from ortools.sat.python.cp_model import INT_MAX, INT_MIN, IntVar

from gridwright.models.crossword.handles import Handle, Handles, Kind
from gridwright.models.crossword.objectives import GOALS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal, OwnRules, own_rules
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE
from gridwright.models.crossword.wishes import Reaching
from gridwright.models.linear import LinearRule, LinearSum
from gridwright.models.recording import Recorder
from gridwright.models.rules import Rules


def record(rules: Rules, problem: Problem) -> OwnRules:
    recorder = _HandlesAlone(rules, problem)
    return OwnRules.of(recorder.record(taken_names=GOALS), recorder.asked_for)


class LinearForm(NamedTuple):
    """A problem's `other_wishes` and its goal, as far as they are linear in the handles."""

    rules: tuple[LinearRule[Handle], ...]
    objective: LinearSum[Handle] | None
    is_whole: bool
    """If not, a layout that obeys these rules may still be refused."""


def linear_form(problem: Problem, goal: Goal) -> LinearForm:
    def state_wishes(m: Handles) -> None:
        for wish in problem.other_wishes:
            if not isinstance(wish, OwnRules | Reaching):
                wish.constrain(m)

    def as_sum(measured: Goal) -> LinearSum[Handle] | None:
        if isinstance(measured, OwnGoal):
            return measured.rules.recording.linear_objective
        rules = Rules.of(lambda m: m.maximize(measured.measure(m)))
        return record(rules, problem).recording.linear_objective

    stated = filter(None, [record(Rules.of(state_wishes), problem), own_rules(problem)])
    recordings = [wish.recording for wish in stated]
    rules = [rule for recording in recordings for rule in recording.linear_rules]
    for wish in problem.wishes_of(Reaching):
        if total := as_sum(wish.goal):
            ends = (wish.value, INT_MAX) if wish.goal.maximised else (INT_MIN, wish.value)
            rules.append(LinearRule(total, (ends,)))
    return LinearForm(tuple(rules), as_sum(goal), all(one.is_linear for one in recordings))


class _HandlesAlone(Recorder[Handle], Handles):
    """Each handle is a free variable. Its range comes from the words, and from no wish."""

    def __init__(self, rules: Rules, problem: Problem) -> None:
        super().__init__(rules)
        self._problem, self._letters = problem, problem.words
        self._letter_count = sum(map(len, problem.words))
        self.asked_for: list[int] = []

    def value_of(self, handle: Handle) -> IntVar:
        return self.variable(handle, self._most(handle))

    def _most(self, handle: Handle) -> int:
        match handle.kind:
            case Kind.ZERO:
                return 0
            case Kind.PLACED | Kind.DOWN | Kind.FILLED:
                return 1
            case Kind.CROSSES:
                return int(bool(self._problem.shared_letters(*handle.words)))
            case Kind.CROSSINGS:
                letters = self._letters[handle.words[0]]
                return min(len(self._letters) - 1, sum(self._users[cell] > 1 for cell in letters))
            case Kind.ROW | Kind.COL:
                return max(self._letter_count, MAX_SHAPE_SIDE)
            case Kind.AREA:
                return self._letter_count**2
        return self._letter_count

    @cached_property
    def _users(self) -> Counter[str]:
        return Counter(letter for word in self._letters for letter in set(word))

    def _find(self, name: str) -> int:
        self.asked_for.append(self._problem.find(name))
        return self.asked_for[-1]

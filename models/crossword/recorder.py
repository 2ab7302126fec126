"""Running rules on the handles alone, and reading wishes and goals back as trees."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, assert_never

from ortools.sat.python.cp_model import IntVar

from gridwright.models.crossword.handles import Handle, Kind
from gridwright.models.crossword.model import CrosswordModel
from gridwright.models.crossword.objectives import GOALS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal, OwnRules
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE
from gridwright.models.crossword.wishes import Reaching, Wish
from gridwright.models.language import expressions as trees
from gridwright.models.language.expressions import HIGHEST, LOWEST, Bounds, Condition, Sum
from gridwright.models.language.recording import Recorder
from gridwright.models.rules import Rules


def record(rules: Rules, problem: Problem) -> OwnRules:
    recorder = _HandlesAlone(problem)
    return OwnRules.of(recorder.record(rules, taken_names=GOALS), recorder.asked_for)


class Expressions(NamedTuple):
    """A problem's wishes and its goal, as far as they depend on nothing but the handles."""

    conditions: tuple[Condition[Handle], ...]
    """All of them must hold. None is an AllOf."""
    objective: Sum[Handle] | None
    is_complete: bool
    """If not, a layout that obeys these conditions may still be refused."""


def as_expressions(
    problem: Problem, goal: Goal, wishes: Iterable[Wish] | None = None
) -> Expressions:
    """The trees of the goal and of these wishes, which by default are all of the problem's."""
    m, conditions, is_complete = _HandlesAlone(problem), list[Condition[Handle]](), True

    def measure(measured: Goal) -> Sum[Handle] | None:
        if isinstance(measured, OwnGoal):
            return measured.expression
        return m.tree_of(measured.measure(m))

    for wish in problem.wishes if wishes is None else wishes:
        if isinstance(wish, OwnRules):
            conditions += wish.recording.conditions
            is_complete = wish.recording.is_complete
        elif not isinstance(wish, Reaching):
            wish.constrain(m)
        elif total := measure(wish.goal):
            ends = (wish.value, HIGHEST) if wish.goal.maximised else (LOWEST, wish.value)
            conditions.append(trees.within(total, (ends,)))
    return Expressions(trees.split([*m.conditions(), *conditions]), measure(goal), is_complete)


class _HandlesAlone(Recorder[CrosswordResult, Handle], CrosswordModel):
    """Each handle is a free variable. Its range comes from the words, and from no wish."""

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self.problem, self._letters = problem, problem.words
        self._letter_count = sum(map(len, problem.words))
        self.asked_for: list[int] = []

    def value_of(self, handle: Handle) -> IntVar:
        return self.variable(handle)

    def _bounds_of(self, handle: Handle) -> Bounds:
        match handle.kind:
            case Kind.ZERO:
                return Bounds(0, 0)
            case Kind.PLACED | Kind.DOWN | Kind.FILLED:
                return Bounds(0, 1)
            case Kind.LETTER:
                return Bounds(0, int(handle.letter in self._users))
            case Kind.CROSSES:
                return Bounds(0, int(bool(self.problem.shared_letters(*handle.words))))
            case Kind.CROSSINGS:
                shared = sum(self._users[cell] > 1 for cell in self._letters[handle.words[0]])
                return Bounds(0, min(len(self._letters) - 1, shared))
            case Kind.ROW | Kind.COL:
                return Bounds(0, max(self._letter_count, MAX_SHAPE_SIDE))
            case Kind.CROSSINGS_AT | Kind.INTERSECTIONS:
                return Bounds(0, self._letter_count)
            case Kind.WIDTH | Kind.HEIGHT | Kind.SIDE:
                return Bounds(1, self._letter_count)
            case Kind.AREA:
                return Bounds(1, self._letter_count**2)
        assert_never(handle.kind)

    def _name_of(self, handle: Handle) -> str:
        return handle.named(self.names)

    @cached_property
    def _users(self) -> Counter[str]:
        """How many words have each letter."""
        return Counter(letter for word in self._letters for letter in set(word))

    def _find(self, name: str) -> int:
        self.asked_for.append(self.problem.find(name))
        return self.asked_for[-1]

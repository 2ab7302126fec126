"""What a result may claim. Nothing else decides that a crossword is optimal or infeasible.

Several steps search a narrower problem than the user asked about, and record that on the problem
as a `Narrowing`. A proof about the narrower problem then counts only if the result states it.

Stated, so that bounds and `optimal` are about the narrower problem:
    the words drawn, a built-in shape's size, the words kept, a point of a trade-off.
Not stated, so that only what is proved about the wider problem counts:
    a shortlist, a box that a model assumes, a page's proportions, being unlike other versions.

A proof that there is no layout never counts, since the wider problem may have one.
"""

from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import Any, NamedTuple

from gridwright.models.crossword.bounds.choice import plain_bound
from gridwright.models.crossword.bounds.counting import Counting, count_capacity
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem, Proved
from gridwright.models.crossword.rules import OwnGoal, own_rules
from gridwright.models.crossword.schema import AtFault, Limits
from gridwright.models.geometry import Box
from gridwright.models.result import Status

CPSAT = "cpsat"
COUNTING = "counting"


@dataclass(frozen=True)
class Outcome:
    """What a search found and proved about the problem that it was given."""

    problem: Problem
    goals: tuple[Goal, ...]
    """The user's objective, and then any that decide its ties."""
    layout: Layout | None = None
    found_by: str | None = None
    proved: Proved = field(default_factory=Proved)
    reason: str | None = None
    """Why there is no layout."""
    at_fault: AtFault | None = None
    moved: tuple[str, ...] = ()

    @property
    def goal(self) -> Goal:
        return self.goals[0]

    @property
    def value(self) -> int | None:
        return self.goal.of(self.layout) if self.layout else None

    @property
    def is_settled(self) -> bool:
        """Whether searching this problem further is of no use. `claim` says what that means."""
        return self.proved.is_impossible or self.proved.bounds[:1] == (self.value,) != (None,)

    def restated(self, problem: Problem, proved: Proved | None = None) -> "Outcome":
        """The same layout and goals, for another problem of the puzzle of which this is proved."""
        goals = _goals_in(problem, self.goals)
        layout = self.layout and problem.adopt(self.layout, self.problem)
        return replace(self, problem=problem, goals=goals, layout=layout, proved=proved or Proved())

    def within(self, box: Box) -> "Outcome":
        """The outcome of a search that looked in this box alone."""
        if _holds_every_answer(box, self):
            return self
        problem = self.problem.narrowed_from(self.problem, box=box)
        reason = f"there is none in the {box} box that the model assumed"
        return replace(self, problem=problem, reason=reason if self.proved.is_impossible else None)


class Claim(NamedTuple):
    status: Status
    limits: Limits
    bounds: tuple[int | None, ...] = ()
    """One for each goal."""
    words_bound: int | None = None
    proved_by: str | None = None


def claim(outcome: Outcome) -> Claim:
    """The status, the bounds and the limits of an outcome, as an answer to the user's question."""
    problem, layout, proved = outcome.problem, outcome.layout, outcome.proved
    limits: dict[str, Any] = {}
    for narrowing in reversed(problem.narrowings):
        limits |= narrowing.limits
        if not (narrowing.is_stated and layout):
            problem, proved = narrowing.wider, narrowing.proved
    if not layout:
        if proved.is_impossible:
            return Claim(Status.INFEASIBLE, Limits(**limits), proved_by=proved.by or COUNTING)
        return Claim(Status.UNKNOWN, Limits(**limits))

    bounds = tuple(
        plain_bound(problem, goal) if bound is None else bound
        for goal, bound in zip(
            _goals_in(problem, outcome.goals), chain(proved.bounds, repeat(None)), strict=False
        )
    )
    is_best = bounds == tuple(goal.of(layout) for goal in outcome.goals)
    placed, words_bound = len(layout.spots.keys() - outcome.problem.fillers), None
    if counts_words_first(problem, outcome.goal) and placed < problem.listed_count:
        limits["min_words"], words_bound = placed, proved.most_words
        is_best = is_best and placed == words_bound
    if is_best:
        return Claim(Status.OPTIMAL, Limits(**limits), bounds, words_bound, proved.by or COUNTING)
    return Claim(Status.FEASIBLE, Limits(**limits), bounds, words_bound)


def counts_words_first(problem: Problem, goal: Goal) -> bool:
    """Whether best effort ranks layouts by their number of words, and only then by the goal."""
    return bool(problem.wanted) and goal is not problem.count_of_listed


def _goals_in(problem: Problem, goals: tuple[Goal, ...]) -> tuple[Goal, ...]:
    """The rules' objectives name words by their index, so each problem has its own."""
    rules = own_rules(problem)
    own = iter(rules.goals if rules else ())
    return tuple(next(own) if isinstance(goal, OwnGoal) else goal for goal in goals)


def _holds_every_answer(box: Box, outcome: Outcome) -> bool:
    """Whether counting shows that no layout outside the box could beat the one found."""
    problem, goal = outcome.problem, outcome.goal
    if box.holds(problem.limit):
        return True
    if not goal.shrinks or len(outcome.goals) > 1:
        return False
    if outcome.value is not None and not problem.wanted:
        problem = problem.beating(goal, outcome.value)
    counting = Counting(problem, count_capacity(problem))
    boxes = [other for other in problem.largest_boxes() if not counting.rules_out(other)]
    # Mirror images count too, since rules added to a model may tell them apart.
    images = [other.transposed() for other in boxes]
    return all(map(box.holds, [*boxes, *filter(outcome.problem.limit.holds, images)]))

"""A user's own rules as one more wish, and their objectives as further goals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from gridwright.models.crossword.handles import ZERO, Handle, Handles, LayoutHandles
from gridwright.models.crossword.layout import Layout, pair
from gridwright.models.crossword.objectives import Goal, goal_of
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Objective
from gridwright.models.crossword.wishes import Wish
from gridwright.models.language.expressions import Bounds, Sum

if TYPE_CHECKING:  # Importing OR-Tools takes half a second.
    from gridwright.models.language.functions import OwnObjective
    from gridwright.models.language.recording import Recording, Verdict


@dataclass(frozen=True)
class OwnRules(Wish):
    recording: "Recording[Handle]"
    asked_for: tuple[int, ...] = ()
    """The words that the rules ask for by name."""

    @classmethod
    def of(cls, recording: "Recording[Handle]", asked_for: Sequence[int]) -> Self:
        words = {index for handle in recording.handles.values() for index in handle.words}
        return cls(tuple(sorted(words)), recording, tuple(dict.fromkeys(asked_for)))

    def constrain(self, m: Handles) -> None:
        """The model began as a copy of the recording, so the handles only need their meaning."""
        self.recording.tie(m.model, m.value_of)

    def holds(self, layout: Layout) -> bool:
        return self.judge(layout).obeys

    def judge(self, layout: Layout) -> "Verdict":
        """A layout is asked about several times in a row, and CP-SAT may be needed each time."""
        for judged, verdict in self._last_judged:
            if judged is layout:
                return verdict
        verdict = self.recording.judge(LayoutHandles(layout).value_of)
        self._last_judged[:] = [(layout, verdict)]
        return verdict

    @cached_property
    def _last_judged(self) -> "list[tuple[Layout, Verdict]]":
        return []

    def wording(self, names: Sequence[str]) -> str:
        return f"the rules in {self.recording}"

    def renumbered(self, new: Mapping[int, int]) -> Self:
        def renumber(handle: Handle) -> Handle:
            if not all(index in new for index in handle.words):
                return ZERO
            words = [new[index] for index in handle.words]
            return handle._replace(words=pair(*words) if len(words) == 2 else tuple(words))

        handles = {index: renumber(handle) for index, handle in self.recording.handles.items()}
        asked_for = [new[index] for index in self.asked_for if index in new]
        return self.of(replace(self.recording, handles=handles), asked_for)

    @cached_property
    def goals(self) -> tuple["OwnGoal", ...]:
        """The rules' own objectives, in order."""
        return tuple(map(self._as_goal, self.recording.objectives))

    @property
    def goal(self) -> "OwnGoal | None":
        """The objective that replaces the puzzle's, if the rules have one."""
        return self.goals[0] if self.recording.objective else None

    @property
    def tie_breaks(self) -> tuple["OwnGoal", ...]:
        """They decide the ties of the first objective, be that the rules' or the puzzle's."""
        return self.goals[1:] if self.recording.objective else self.goals

    def _as_goal(self, objective: "OwnObjective") -> "OwnGoal":
        return OwnGoal(
            objective.name,
            objective.name,
            objective.maximised,
            measure=lambda m: objective.in_model(m.model),
            tie=Objective.AREA,
            rules=self,
            objective=objective,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnGoal(Goal):
    rules: OwnRules
    objective: "OwnObjective"

    def of(self, layout: Layout) -> int:
        verdict = self.rules.judge(layout)
        assert verdict.obeys, "only a layout that obeys the rules has a value"
        return verdict.values[self.rules.goals.index(self)]

    @property
    def expression(self) -> Sum[Handle] | None:
        """The goal in the handles, unless it depends on a variable of the user's own."""
        return self.rules.recording.expression_of(self.objective)

    def bound(self, of_handle: Callable[[Handle], Bounds | None]) -> int:
        """A value that cannot be beaten, given whatever bounds are known on the handles."""
        least, most = self.rules.recording.bounds_of(self.objective, of_handle)
        return most if self.maximised else least


def own_rules(problem: Problem) -> OwnRules | None:
    return next(iter(problem.wishes_of(OwnRules)), None)


def goal_for(problem: Problem) -> Goal:
    """The rules' own objective, or else the puzzle's."""
    rules = own_rules(problem)
    return rules.goal if rules and rules.goal else goal_of(problem.puzzle)


def goals_for(problem: Problem) -> tuple[Goal, ...]:
    """The first objective, then those that the rules give for its ties."""
    rules = own_rules(problem)
    return goal_for(problem), *(rules.tie_breaks if rules else ())

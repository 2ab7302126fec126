"""A user's own rules as one more wish, and their objective as one more goal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from gridwright.models.crossword.handles import ZERO, Handle, Handles, LayoutHandles
from gridwright.models.crossword.layout import Layout, pair
from gridwright.models.crossword.objectives import Goal, goal_of
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Objective
from gridwright.models.crossword.wishes import Wish
from gridwright.models.linear import Verdict

if TYPE_CHECKING:  # Importing OR-Tools takes half a second.
    from gridwright.models.recording import Recording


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

    def judge(self, layout: Layout) -> Verdict:
        """A layout is asked about several times in a row, and CP-SAT may be needed each time."""
        judged, verdict = self._last_judged[0]
        if judged is not layout:
            verdict = self.recording.judge(LayoutHandles(layout).value_of)
            self._last_judged[0] = layout, verdict
        return verdict

    @cached_property
    def _last_judged(self) -> list[tuple[Layout | None, Verdict]]:
        return [(None, Verdict(False))]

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
    def goal(self) -> "OwnGoal | None":
        """The rules' own objective, if they have one."""
        if not (own := self.recording.objective):
            return None
        return OwnGoal(
            own.name,
            own.name,
            own.maximised,
            measure=lambda m: self.recording.objective_in(m.model),
            tie=Objective.AREA,
            rules=self,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnGoal(Goal):
    rules: OwnRules

    def of(self, layout: Layout) -> int:
        value = self.rules.judge(layout).value
        assert value is not None, "only a layout that obeys the rules has a value"
        return value


def own_rules(problem: Problem) -> OwnRules | None:
    return next(iter(problem.wishes_of(OwnRules)), None)


def goal_for(problem: Problem) -> Goal:
    """The rules' own objective, or else the puzzle's."""
    rules = own_rules(problem)
    return rules.goal if rules and rules.goal else goal_of(problem.puzzle)

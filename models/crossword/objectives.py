"""Each objective, defined once: its wording, its direction and its measure in the handles."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from gridwright.models.crossword.handles import Handles, LayoutHandles
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.points import CROZZLE, Points
from gridwright.models.crossword.schema import Crossword, Objective
from gridwright.models.geometry import Box


@dataclass(frozen=True, eq=False)
class Goal:
    """What one search improves: an objective, or a step on the way to it.

    The models and the annealer need only the `measure`. The rest makes them quicker.
    """

    name: str
    wording: str
    maximised: bool
    measure: Callable[[Handles], Any]
    tie: Objective | None = None
    """What decides between layouts that are equally good."""
    keeps_mirror: bool = False
    """Whether every layout's mirror image has the same value."""
    of_box: Callable[[Box], int] | None = None
    """The value, where a layout's box alone decides it."""
    worth: Points | None = None
    """The value, where it is a sum over words and crossed letters."""
    extreme: int | None = None
    """A value that plainly cannot be beaten."""

    @property
    def shrinks(self) -> bool:
        """Whether a smaller box is all that counts."""
        return self.of_box is not None

    def of(self, layout: Layout) -> int:
        return int(self.measure(LayoutHandles(layout)))

    def cost(self, value: int) -> int:
        """The value, signed so that less is better under every goal."""
        return -value if self.maximised else value


def _scored_by(points: Points) -> Callable[[Handles], Any]:
    def score(m: Handles) -> Any:
        letters = sorted({letter for word in m.words for letter in word})
        return sum(points.of_word(word) * word.placed for word in m.words) + sum(
            points.of_crossing(letter) * m.crossings_at(letter)
            for letter in filter(points.of_crossing, letters)
        )

    return score


AREA = Goal(
    Objective.AREA,
    "smallest area",
    maximised=False,
    measure=lambda m: m.area,
    tie=Objective.INTERSECTIONS,
    keeps_mirror=True,
    of_box=lambda box: box.area,
)
SIDE = Goal(
    Objective.SIDE,
    "smallest square",
    maximised=False,
    measure=lambda m: m.side,
    tie=Objective.INTERSECTIONS,
    keeps_mirror=True,
    of_box=max,
)
INTERSECTIONS = Goal(
    Objective.INTERSECTIONS,
    "most intersections",
    maximised=True,
    measure=lambda m: m.intersections,
    tie=Objective.AREA,
    keeps_mirror=True,
    worth=Points(crossed=1),
)
WORDS = Goal(
    Objective.WORDS,
    "most words",
    maximised=True,
    measure=lambda m: sum(word.placed for word in m.words),
    tie=Objective.INTERSECTIONS,
    keeps_mirror=True,
    worth=Points(word=1),
)
POINTS = Goal(
    Objective.POINTS,
    "most points",
    maximised=True,
    measure=_scored_by(CROZZLE),
    keeps_mirror=True,
    worth=CROZZLE,
)

GOALS = {goal.name: goal for goal in (AREA, INTERSECTIONS, SIDE, WORDS, POINTS)}


def goal_of(puzzle: Crossword) -> Goal:
    if puzzle.objective is Objective.POINTS:
        return replace(POINTS, measure=_scored_by(puzzle.points), worth=puzzle.points)
    return GOALS[puzzle.objective]


def placing(indices: Collection[int], *, maximised: bool) -> Goal:
    """As many of these words as possible, or as few."""
    return Goal(
        "placing",
        "placing the words" if maximised else "sparing fillers",
        maximised,
        measure=lambda m: sum(m.words[index].placed for index in sorted(indices)),
        extreme=len(indices) if maximised else 0,
    )

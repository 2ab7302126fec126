"""The boxes that are worth annealing in: a roomy one at first, then ever tighter ones."""

from math import isqrt

from gridwright.models.crossword.schema import MAX_SIDE
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.geometry import Box

_ROOMY_CELLS_PER_LETTER = 5
_ROOMY_MARGIN = 2
_GROWTH = 1.4
"""While no layout is found, the roomy box stays this much larger than the attempts."""
_FIRST_AMBITION = 0.16
"""The share by which to undercut the first, loose layouts. It halves with each miss."""
_LEAST_AMBITION = 0.002
_SHAPES_TO_SHAVE = 3
_SHORTEST_SHARE, _LONGEST_SHARE = 0.35, 1.35
"""The short sides of good boxes lie between these multiples of the root of the letters."""


class Boxes:
    def __init__(self, incumbent: Incumbent) -> None:
        self._incumbent = incumbent
        self._letters = sum(map(len, incumbent.problem.words))
        self._longest_word = max(map(len, incumbent.problem.words))
        self._first_room = self._room = isqrt(_ROOMY_CELLS_PER_LETTER * self._letters)
        self.are_shaved = (
            incumbent.best is not None
            and incumbent.goal.shrinks
            and incumbent.problem.min_crossings == len(incumbent.best.crossings)
        )
        """Whether the layout has no crossing to spare, and can lose only a line at a time."""
        self._ambition = 0 if self.are_shaved else _FIRST_AMBITION

    @property
    def are_roomy(self) -> bool:
        """Whether no limit presses, so that any large box will do."""
        incumbent, question = self._incumbent, self._incumbent.question
        if incumbent.best and incumbent.goal.shrinks:
            return False
        limit = question.max_area or (question.frame and question.limit.area)
        return not limit or limit > self._first_room**2

    def worth_trying(self) -> list[Box]:
        incumbent, question = self._incumbent, self._incumbent.question
        if self.are_roomy:
            boxes = [self._roomy_box()]
        elif incumbent.best and incumbent.goal.shrinks and self._ambition > _LEAST_AMBITION:
            target = int(incumbent.goal.of(incumbent.best) * (1 - self._ambition))
            bolder = question.reaching(incumbent.goal, target)
            boxes = incumbent.largest_open(bolder) or incumbent.largest_open(question)
        else:
            boxes = incumbent.largest_open(question)
        return [
            box for box in boxes if max(box) <= MAX_SIDE and all(map(box.holds, question.pin_boxes))
        ]

    def most_promising(self, boxes: list[Box], count: int) -> list[Box]:
        """Shapes spread over the likely range or, to break a tie, those nearest the best's own."""
        best, root = self._incumbent.best, self._letters**0.5
        if best and (self.are_shaved or self._incumbent.problem.max_area):
            nearest = sorted(boxes, key=lambda box: abs(min(box) - min(best.box)))
            return nearest[: _SHAPES_TO_SHAVE if self.are_shaved else 1]
        likely = [box for box in boxes if _SHORTEST_SHARE <= min(box) / root <= _LONGEST_SHARE]
        likely = likely if len(likely) > 1 else boxes
        count = min(count, len(likely))
        return [likely[step * len(likely) // count] for step in range(count)]

    def note_a_miss(self, extent: int) -> None:
        if self._incumbent.best:
            self._ambition /= 2
        else:
            self._room = max(self._room, int(_GROWTH * (extent + self._longest_word)))

    def _roomy_box(self) -> Box:
        question, best = self._incumbent.question, self._incumbent.best
        held = [*question.pin_boxes, *([best.box] if best else [])]
        side = max(self._room, max([self._longest_word, *map(max, held)]) + _ROOMY_MARGIN)
        limit = Box(*(min(extent, MAX_SIDE) for extent in question.limit))
        # What a thin frame takes from one side goes to the other.
        side = max(side, side**2 // min(limit))
        return Box(min(side, limit.width), min(side, limit.height))

"""The boxes that are worth annealing in: a roomy one at first, then ever tighter ones."""

from math import isqrt
from typing import Any

import numpy as np

from gridwright.models.crossword.engines.anneal.linear import BOX_KINDS, Sum, handles_in
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.task import Task
from gridwright.models.crossword.handles import Kind
from gridwright.models.crossword.objectives import INTERSECTIONS
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schema import MAX_SIDE
from gridwright.models.geometry import Box


class Boxes:
    def __init__(self, incumbent: Incumbent, task: Task) -> None:
        self._incumbent, self._task = incumbent, task
        self._longest_word = int(task.lengths.max())
        is_pulled = task.goal is INTERSECTIONS and not task.rules
        cells = ANNEALING.snug_cells_per_letter if is_pulled else ANNEALING.roomy_cells_per_letter
        self._first_room = self._room = isqrt(int(cells * task.letters))
        self._early_misses = 0
        self._rules = [
            rule
            for rule in task.rules
            if not rule.conditions and all(handle.kind in BOX_KINDS for handle in handles_in(rule))
        ]
        self.are_shaved = (
            incumbent.best is not None
            and incumbent.goal.shrinks
            and incumbent.problem.min_crossings == len(incumbent.best.crossings)
        )
        """Whether the layout has no crossing to spare, and can lose only a line at a time."""
        self._ambition = 0 if self.are_shaved else ANNEALING.first_ambition

    @property
    def are_roomy(self) -> bool:
        """Whether no limit presses, so that any large box will do."""
        incumbent, question = self._incumbent, self._incumbent.question
        if incumbent.best and (incumbent.goal.shrinks or self._task.presses):
            return False
        if question.max_area or question.shape:
            return False
        return not question.frame or question.limit.area > self._first_room**2

    @property
    def most_slack(self) -> int:
        """How many lines larger than these a box might be, and still hold a better layout."""
        task = self._task
        is_a_trade = task.presses and len(task.objective.terms) > len(task.box_terms.terms)
        return ANNEALING.most_slack if is_a_trade and not self.are_roomy else 0

    def worth_trying(self) -> list[Box]:
        if self.are_roomy:
            # What a rule on size cuts off one way is made up for in the other.
            roomy = self._roomy_box(1)
            stretch = (roomy.area / self._largest_in(roomy).area) ** 0.5
            return [self._largest_in(self._roomy_box(stretch))]
        if self._incumbent.best and self._ambition > ANNEALING.least_ambition:
            return self._tighter(self._ambition) or self._tighter(0)
        return self._tighter(0)

    def _largest_in(self, room: Box) -> Box:
        return max(self._usable([room]), key=lambda box: box.area, default=room)

    def _tighter(self, ambition: float) -> list[Box]:
        """The largest boxes that would beat the best layout, by this share or by anything."""
        incumbent, question, best = self._incumbent, self._incumbent.question, self._incumbent.best
        if best and incumbent.goal.shrinks and ambition:
            target = int(incumbent.goal.of(best) * (1 - ambition))
            question = question.reaching(incumbent.goal, target)
        boxes = incumbent.largest_open(question)
        if best and self._task.presses:
            value = _of_boxes(self._task.box_terms, *best.box)
            reach = sum(best.box) + self._longest_word
            near = [Box(min(box.width, reach), min(box.height, reach)) for box in boxes]
            smaller = self._usable(near, value * (1 - ambition))
            return smaller or ([best.box] if self.most_slack and not ambition else [])
        return self._usable(boxes)

    def _usable(self, boxes: list[Box], value_to_beat: float | None = None) -> list[Box]:
        if boxes and (self._rules or value_to_beat is not None):
            boxes = self._largest_within(boxes, value_to_beat)
        ground = self._task.ground
        boxes = [b for b in boxes if max(b) <= MAX_SIDE and all(map(b.holds, ground.least_boxes))]
        if boxes and self._task.problem.shape and self._incumbent.best:
            enough = ANNEALING.least_open_share * max(map(ground.room_in, boxes))
            return [box for box in boxes if ground.room_in(box) >= enough]
        return boxes

    def _largest_within(self, boxes: list[Box], value_to_beat: float | None) -> list[Box]:
        """The largest sizes within these boxes that the rules on size allow."""
        widest, tallest = (min(MAX_SIDE, max(sides)) for sides in zip(*boxes, strict=True))
        heights, widths = np.indices((tallest + 1, widest + 1))
        allowed = np.zeros(widths.shape, dtype=np.bool_)
        for box in boxes:
            allowed[1 : box.height + 1, 1 : box.width + 1] = True
        for rule in self._rules:
            total = _of_boxes(rule.total, widths, heights)
            allowed &= np.any(
                [(low <= total) & (total <= high) for low, high in rule.ranges], axis=0
            )
        if value_to_beat is not None:
            allowed &= _of_boxes(self._task.box_terms, widths, heights) > value_to_beat
        largest = [Box(0, 0)]
        for height, width in reversed(list(enumerate((widths * allowed).max(axis=1).tolist()))):
            if width > largest[-1].width:
                largest.append(Box(width, height))
        return [box for box in largest[1:] if not self._incumbent.is_closed(box)]

    def loosened(self, box: Box, slack: int) -> Box:
        wider, taller = Box(box.width + slack, box.height), Box(box.width, box.height + slack)
        larger = wider if box.is_wide else taller
        return larger if slack and self._incumbent.question.allows(larger) else box

    def most_promising(self, boxes: list[Box], count: int) -> list[Box]:
        """Shapes spread over the likely range or, to break a tie, those nearest the best's own."""
        best, root = self._incumbent.best, self._task.letters**0.5
        if best and (self.are_shaved or self._incumbent.problem.max_area):
            is_mirrored = self._incumbent.problem.may_mirror
            nearest = sorted(boxes, key=lambda box: unlikeness(box, best.box, is_mirrored))
            return nearest[: ANNEALING.shapes_to_shave if self.are_shaved else 1]
        shortest, longest = ANNEALING.shortest_share * root, ANNEALING.longest_share * root
        likely = [box for box in boxes if shortest <= min(box) <= longest]
        likely = likely if len(likely) > 1 else boxes
        count = min(count, len(likely))
        return [likely[step * len(likely) // count] for step in range(count)]

    def note_a_miss(self) -> None:
        if self._incumbent.best:
            self._ambition /= 2
        else:
            self._early_misses += 1

    def note_the_size(self, reached: Box) -> None:
        """Of a chain's board, which may want more room than the roomy box has."""
        task = self._task
        if task.objective_reward if self._incumbent.best else not task.rules:
            needed = ANNEALING.growth * (max(reached) + self._longest_word)
            self._room = max(self._room, int(needed))

    def _roomy_box(self, stretch: float) -> Box:
        question, best = self._incumbent.question, self._incumbent.best
        held = [*self._task.ground.least_boxes, *([best.box] if best else [])]
        room = int(stretch * self._room)
        if self._task.rules and not best:
            turn = self._early_misses // ANNEALING.misses_per_size + self._task.ground.is_cornered
            room = int(room * ANNEALING.room_under_rules[turn % len(ANNEALING.room_under_rules)])
        side = max(room, max([self._longest_word, *map(max, held)]) + ANNEALING.roomy_margin)
        limit = Box(*(min(extent, MAX_SIDE) for extent in question.limit))
        # What a thin frame takes from one side goes to the other.
        side = max(side, side**2 // min(limit))
        return Box(min(side, limit.width), min(side, limit.height))


def unlikeness(box: Box, other: Box, may_mirror: bool) -> tuple[int, ...]:
    """A box with the same short side has the same kind of layout."""
    is_turned = box.is_wide != other.is_wide
    if may_mirror:
        return abs(min(box) - min(other)), is_turned
    across, along = (1, 0) if other.is_wide else (0, 1)
    return abs(box[across] - other[across]), abs(box[along] - other[along])


def _of_boxes(total: Sum, width: Any, height: Any) -> Any:
    """A sum of a box's measures, for one box or for arrays of them."""
    measures = {
        Kind.WIDTH: width,
        Kind.HEIGHT: height,
        Kind.AREA: width * height,
        Kind.SIDE: np.maximum(width, height),
    }
    return total.value(lambda handle: measures[handle.kind])

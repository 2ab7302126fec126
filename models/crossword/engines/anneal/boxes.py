"""The boxes that are worth annealing in: a roomy one at first, then ever tighter ones."""

from math import isqrt

import numpy as np

from gridwright.models.crossword.engines.anneal.clipping import clipped, maximal
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.rules import BOX_KINDS, kinds_in, of_boxes
from gridwright.models.crossword.engines.anneal.task import AnnealingTask
from gridwright.models.crossword.objectives import INTERSECTIONS
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schema import MAX_SIDE
from gridwright.models.geometry import Box


class BoxPlanner:
    def __init__(self, incumbent: Incumbent, task: AnnealingTask) -> None:
        self._incumbent, self._task = incumbent, task
        self._longest_word = int(task.lengths.max())
        is_snug = task.goal is INTERSECTIONS and not task.rules
        cells = ANNEALING.snug_cells_per_letter if is_snug else ANNEALING.roomy_cells_per_letter
        self._first_room = self._room = isqrt(int(cells * task.letters))
        self._early_misses = 0
        self._size_rules = [rule for rule in task.rules if kinds_in(rule) <= BOX_KINDS]
        self.is_trimming = (
            incumbent.best is not None
            and incumbent.goal.shrinks
            and incumbent.problem.min_crossings == len(incumbent.best.crossings)
        )
        """Whether every crossing must be kept, so that the box can shrink only line by line."""
        self._cut = 0 if self.is_trimming else ANNEALING.first_cut

    @property
    def is_roomy(self) -> bool:
        """Whether size is neither limited nor being minimised, so that any large box will do."""
        incumbent, question = self._incumbent, self._incumbent.question
        if incumbent.best and (incumbent.goal.shrinks or self._task.rewards_smaller_box):
            return False
        if question.max_area or question.shape:
            return False
        return not question.frame or question.limit.area > self._first_room**2

    @property
    def most_slack(self) -> int:
        """How many lines larger than these a box might be, and still hold a better layout."""
        task = self._task
        has_other_terms = task.rewards_smaller_box and task.objective.terms != task.box_terms.terms
        return ANNEALING.most_slack if has_other_terms and not self.is_roomy else 0

    def worth_trying(self) -> list[Box]:
        if self.is_roomy:
            # If a rule shortens one side, the other grows so that the area stays the same.
            roomy = self._roomy_box(1)
            stretch = (roomy.area / self._largest_in(roomy).area) ** 0.5
            return [self._largest_in(self._roomy_box(stretch))]
        if self._incumbent.best and self._cut > ANNEALING.least_cut:
            return self._tighter(self._cut) or self._tighter(0)
        return self._tighter(0)

    def _largest_in(self, room: Box) -> Box:
        return max(self._usable([room]), key=lambda box: box.area, default=room)

    def _tighter(self, cut: float) -> list[Box]:
        """The largest boxes that would beat the best layout, by at least this share."""
        incumbent, question, best = self._incumbent, self._incumbent.question, self._incumbent.best
        if best and incumbent.goal.shrinks and cut:
            target = int(incumbent.goal.of(best) * (1 - cut))
            question = question.reaching(incumbent.goal, target)
        boxes = incumbent.largest_open(question)
        if best and self._task.rewards_smaller_box:
            value = of_boxes(self._task.box_terms, *best.box)
            reach = sum(best.box) + self._longest_word
            near = [clipped(box, Box(reach, reach)) for box in boxes]
            smaller = self._usable(near, value * (1 - cut))
            return smaller or ([best.box] if self.most_slack and not cut else [])
        return self._usable(boxes)

    def _usable(self, boxes: list[Box], value_to_beat: float | None = None) -> list[Box]:
        if boxes and (self._size_rules or value_to_beat is not None):
            boxes = self._largest_within(boxes, value_to_beat)
        fixed = self._task.fixed
        boxes = [b for b in boxes if max(b) <= MAX_SIDE and all(map(b.holds, fixed.smallest_boxes))]
        if boxes and self._task.problem.shape and self._incumbent.best:
            enough = ANNEALING.least_open_share * max(map(fixed.room_in, boxes))
            return [box for box in boxes if fixed.room_in(box) >= enough]
        return boxes

    def _largest_within(self, boxes: list[Box], value_to_beat: float | None) -> list[Box]:
        """The largest sizes within these boxes that the rules on size allow."""
        widest, tallest = clipped(Box(*map(max, zip(*boxes, strict=True))))
        heights, widths = np.indices((tallest + 1, widest + 1))
        allowed = np.zeros(widths.shape, dtype=np.bool_)
        for box in boxes:
            allowed[1 : box.height + 1, 1 : box.width + 1] = True
        for rule in self._size_rules:
            allowed &= of_boxes(rule, widths, heights) > 0
        if value_to_beat is not None:
            allowed &= of_boxes(self._task.box_terms, widths, heights) > value_to_beat
        widest_of = enumerate((widths * allowed).max(axis=1).tolist())
        largest = maximal(Box(width, height) for height, width in widest_of if width)
        return [box for box in largest if not self._incumbent.is_closed(box)]

    def loosened(self, box: Box, slack: int) -> Box:
        wider, taller = Box(box.width + slack, box.height), Box(box.width, box.height + slack)
        larger = wider if box.is_wide else taller
        return larger if slack and self._incumbent.question.allows(larger) else box

    def most_promising(self, boxes: list[Box], count: int) -> list[Box]:
        """Shapes spread over the likely range or, to break a tie, those nearest the best's own."""
        best, root = self._incumbent.best, self._task.letters**0.5
        if best and (self.is_trimming or self._incumbent.problem.max_area):
            is_mirrored = self._incumbent.problem.may_mirror
            nearest = sorted(boxes, key=lambda box: shape_difference(box, best.box, is_mirrored))
            return nearest[: ANNEALING.shapes_to_trim if self.is_trimming else 1]
        shortest, longest = ANNEALING.shortest_share * root, ANNEALING.longest_share * root
        likely = [box for box in boxes if shortest <= min(box) <= longest]
        likely = likely if len(likely) > 1 else boxes
        count = min(count, len(likely))
        return [likely[step * len(likely) // count] for step in range(count)]

    def note_a_miss(self) -> None:
        if self._incumbent.best:
            self._cut /= 2
        else:
            self._early_misses += 1

    def note_the_size(self, reached: Box) -> None:
        """Grow the roomy box if a chain's layout has come near to its edges."""
        task = self._task
        if task.objective_reward if self._incumbent.best else not task.rules:
            needed = ANNEALING.growth * (max(reached) + self._longest_word)
            self._room = max(self._room, int(needed))

    def _roomy_box(self, stretch: float) -> Box:
        question, best = self._incumbent.question, self._incumbent.best
        held = [*self._task.fixed.smallest_boxes, *([best.box] if best else [])]
        room = int(stretch * self._room)
        if self._task.rules and not best:
            turn = self._early_misses // ANNEALING.misses_per_size + self._task.fixed.is_cornered
            room = int(room * ANNEALING.room_under_rules[turn % len(ANNEALING.room_under_rules)])
        side = max(room, max([self._longest_word, *map(max, held)]) + ANNEALING.roomy_margin)
        limit = clipped(question.limit)
        # If a thin frame shortens one side, the other grows so that the area stays the same.
        side = max(side, side**2 // min(limit))
        return clipped(Box(side, side), limit)


def shape_difference(box: Box, other: Box, may_mirror: bool) -> tuple[int, ...]:
    """A key that sorts boxes by likeness. Those with the same short side hold similar layouts."""
    is_turned = box.is_wide != other.is_wide
    if may_mirror:
        return abs(min(box) - min(other)), is_turned
    across, along = (1, 0) if other.is_wide else (0, 1)
    return abs(box[across] - other[across]), abs(box[along] - other[along])

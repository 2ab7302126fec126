"""Where a search stands: the best layout, the boxes refuted, and the bound that follows."""

from bisect import bisect_left

from gridwright.models.crossword.bounds.choice import own_bound, plain_bound
from gridwright.models.crossword.bounds.counting import Capacity, Counting, count_capacity
from gridwright.models.crossword.claims import COUNTING
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import INTERSECTIONS, WORDS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal
from gridwright.models.geometry import Box
from gridwright.models.result import InternalError


class Incumbent:
    """Engines report here, each under its name. A layout that contradicts a proof is an error."""

    def __init__(self, problem: Problem, goal: Goal, capacity: Capacity | None = None) -> None:
        self.problem = problem
        self.goal = goal
        self.best: Layout | None = None
        self.value: int | None = None
        self.found_by: str | None = None
        self.proved_by: str | None = None
        self.question = problem
        """What is still sought: the problem, limited to layouts that beat the best."""
        self.capacity = capacity or count_capacity(problem)
        self.smallest_open: list[Box] = []
        """For each short side, the smallest box that may still answer the question."""
        self._refuted: list[Box] = []
        self._most_crossings = self.capacity.crossings
        self._best_possible = plain_bound(problem, goal)
        self._review()

    @property
    def settled(self) -> bool:
        """Whether the best layout is proved optimal or, if there is none, that none exists."""
        return not self.smallest_open

    @property
    def bound(self) -> int | None:
        if self.settled:
            return self.value
        bounds = [] if self._best_possible is None else [self._best_possible]
        if self.goal.of_box:
            bounds.append(min(map(self.goal.of_box, self.smallest_open)))
        if self.goal is INTERSECTIONS:
            bounds.append(self._most_crossings)
        if self.goal is WORDS:
            bounds.append(self._counting.most_words)
        return max(bounds, key=self.goal.cost, default=None)

    def offer(self, layout: Layout, by: str | None = None) -> bool:
        """Keep a layout if it is within the limits and better than the best, and say so."""
        if not self.question.admits(layout):
            return False
        if self.is_closed(layout.box) or len(layout.crossings) > self._most_crossings:
            raise InternalError(f"a {layout.box} layout contradicts a proof")
        self.best, self.value, self.found_by = layout, self.goal.of(layout), by
        self.question = self.problem.beating(self.goal, self.value)
        self._review()
        return True

    def refute(self, box: Box, asked: Problem, by: str | None = None) -> None:
        """Record a proof that this box holds no answer to the question, or to an earlier one."""
        if self.best and asked.admits(self.best) and box.holds(self.best.box):
            raise InternalError(f"a {self.best.box} layout contradicts a proof")
        self._refuted = [box, *(other for other in self._refuted if not box.holds(other))]
        self.proved_by = by
        self._review()

    def limit_value(self, bound: int, by: str) -> None:
        """Record a proof that no layout of the problem is better than this."""
        if self._best_possible is None or self.goal.cost(bound - self._best_possible) > 0:
            self._best_possible, self.proved_by = bound, by
            self._review()

    def tighten(self, capacity: Capacity, by: str) -> None:
        self.capacity = Capacity(*map(min, self.capacity, capacity))
        self.limit_crossings(capacity.crossings, self.proved_by or by)

    def limit_crossings(self, most: int, by: str) -> None:
        """Record a proof that no layout of the problem has more."""
        self._most_crossings, self.proved_by = min(self._most_crossings, most), by
        if self.best and len(self.best.crossings) > most:
            raise InternalError(f"a layout has more than the {most} crossings proved")
        self._review()

    def is_closed(self, box: Box) -> bool:
        """Whether this box is known to hold no answer to the question."""
        images = [box, box.transposed()] if self.problem.may_mirror else [box]
        return self._counting.rules_out(box) or any(
            refuted.holds(image) for refuted in self._refuted for image in images
        )

    def largest_open(self, question: Problem) -> list[Box]:
        return [box for box in question.largest_boxes() if not self.is_closed(box)]

    def _review(self) -> None:
        self._counting = Counting(
            self.question, Capacity(self._most_crossings, self.capacity.blocks)
        )
        self.smallest_open = []
        if not self._counting.rules_out_all() and not self._is_at_its_bound():
            for wide in self.question.orientations():
                self.smallest_open += filter(self.question.allows, self._staircase(wide))
        if isinstance(self.goal, OwnGoal) and self.smallest_open:
            # This is about the layouts that beat the best, so the best itself may lie beyond it.
            bound = own_bound(self.question, self.goal, self.smallest_open, self._most_crossings)
            bound = bound if self.value is None else min(bound, self.value, key=self.goal.cost)
            self.limit_value(bound, self.proved_by or COUNTING)

    def _is_at_its_bound(self) -> bool:
        if self.value is None or self._best_possible is None:
            return False
        if self.goal.cost(self.value) < self.goal.cost(self._best_possible):
            raise InternalError(f"the value {self.value} contradicts a proof")
        return self.value == self._best_possible

    def _staircase(self, wide: bool) -> list[Box]:
        """For each short side, the shortest box not yet ruled out. Every open box holds one."""
        limit = self.question.limit

        def box(long: int, short: int) -> Box:
            return Box(long, short) if wide else Box(short, long)

        steps: list[Box] = []
        longest = limit.width if wide else limit.height
        for short in range(1, min(limit) + 1):
            longs = range(short, longest + 1)
            first = bisect_left(longs, True, key=lambda long: not self.is_closed(box(long, short)))
            if first < len(longs):
                longest = longs[first]
                steps.append(box(longest, short))
                if longest == short:
                    break
        return steps

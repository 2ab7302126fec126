"""Where a search stands: the best layout, the boxes refuted, and the bound that follows."""

from bisect import bisect_left

from gridwright.models.crossword.bounds.counting import Capacity, Counting, count_capacity
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Goal, Problem
from gridwright.models.geometry import Box
from gridwright.models.result import InternalError


class Incumbent:
    def __init__(self, problem: Problem, goal: Goal, capacity: Capacity | None = None) -> None:
        self.problem = problem
        self.goal = goal
        self.best: Layout | None = None
        self.question = problem
        """What is still sought: the problem, limited to layouts that beat the best."""
        self.capacity = capacity or count_capacity(problem)
        self.smallest_open: list[Box] = []
        """For each short side, the smallest box that may still answer the question."""
        self._refuted: list[Box] = []
        self._most_crossings = self.capacity.crossings
        self._review()

    @property
    def value(self) -> int | None:
        return self.goal.of(self.best) if self.best else None

    @property
    def settled(self) -> bool:
        """Whether the best layout is proved optimal or, if there is none, that none exists."""
        return not self.smallest_open

    @property
    def bound(self) -> int | None:
        if self.settled:
            return self.value
        if self.goal.shrinks:
            return min(map(self.goal.of_box, self.smallest_open))
        return self._counting.most_words if self.goal is Goal.WORDS else self._most_crossings

    def offer(self, layout: Layout) -> None:
        """Keep a layout if it is better than the best."""
        if self.question.admits(layout):
            if self.is_closed(layout.box) or len(layout.crossings) > self._most_crossings:
                raise InternalError(f"a {layout.box} layout contradicts a proof")
            self.best = layout
            self.question = self.problem.beating(self.goal, self.goal.of(layout))
            self._review()

    def refute(self, box: Box, asked: Problem) -> None:
        """Record a proof that this box holds no answer to the question, or to an earlier one."""
        if self.best and asked.admits(self.best) and box.holds(self.best.box):
            raise InternalError(f"a {self.best.box} layout contradicts a proof")
        self._refuted = [box, *(other for other in self._refuted if not box.holds(other))]
        self._review()

    def tighten(self, capacity: Capacity) -> None:
        self.capacity = Capacity(*map(min, self.capacity, capacity))
        self.limit_crossings(capacity.crossings)

    def limit_crossings(self, most: int) -> None:
        """Record a proof that no layout of the problem has more."""
        self._most_crossings = min(self._most_crossings, most)
        if self.best and len(self.best.crossings) > most:
            raise InternalError(f"a layout has more than the {most} crossings proved")
        self._review()

    def is_closed(self, box: Box) -> bool:
        """Whether this box is known to hold no answer to the question."""
        images = [box] if self.problem.pins else [box, box.transposed()]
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
        if not self._counting.rules_out_all():
            for wide in self.question.orientations():
                self.smallest_open += filter(self.question.allows, self._staircase(wide))

    def _staircase(self, wide: bool) -> list[Box]:
        """The shortest open box for each short side, up to a square, which the rest hold."""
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

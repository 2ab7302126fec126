"""The crossing model: which letters cross, when no box is known.

Each word has a direction and the coordinates of its first letter. Each pair of equal letters in two
words has a boolean which, when true, puts them in one cell. Two words that do not cross keep apart.
"""

from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExpr

from gridwright.models.crossword.bounds.adjacency import find_adjacencies
from gridwright.models.crossword.layout import Pair, Spot, pair
from gridwright.models.crossword.model import LayoutModel
from gridwright.models.crossword.problem import Goal, Problem
from gridwright.models.geometry import Box, Cell, Direction


class Span(NamedTuple):
    """The first and the last row, or column, of a word."""

    first: IntVar
    last: LinearExpr


class Size(NamedTuple):
    width: IntVar
    height: IntVar
    area: IntVar


class CrossingModel(LayoutModel):
    """Is there a layout of these words anywhere in the plane?

    `size` exists only where a limit needs it or `measured` asks for it: without it, the layout is
    free to slide, and one word can be fixed instead.
    """

    def __init__(
        self, problem: Problem, *, measured: bool = False, limit: Box | None = None
    ) -> None:
        super().__init__(problem)
        self.limit = limit or problem.limit
        self.down = [self.model.new_bool_var(f"down_{index}") for index in self.indices]
        self.rows = [self._span(index, Direction.DOWN) for index in self.indices]
        self.cols = [self._span(index, Direction.ACROSS) for index in self.indices]
        self.cross = {
            (first, i, second, j): self.model.new_bool_var(f"cross_{first}_{i}_{second}_{j}")
            for first, second in self.meet
            for i, j in problem.shared_letters(first, second)
        }
        self.intersections = LinearExpr.sum(list(self.meet.values()))

        self._place_enough_words()
        self._cross_at_equal_letters()
        self._rule_out_clashing_crossings()
        self._keep_other_words_apart()
        self._connect_all_words()
        self._cross_as_wished()
        self._count_crossings()
        self._pin_as_wished()
        if measured or problem.frame or problem.max_area or problem.max_aspect or problem.anchored:
            self.size = self._measure()
        elif problem.required:
            self._fix_one_word()

    @staticmethod
    def build_seconds(problem: Problem) -> float:
        """A rough forecast, so that a model too large for the time is never begun."""
        counts = Counter(letter for word in problem.words for letter in word).values()
        words, ways = len(problem.words), sum(count**2 for count in counts) / 2
        reach = max(problem.limit) if problem.max_aspect else 0
        return (
            8e-6 * words**3 + 2e-4 * words**2 + 5e-5 * ways + 1e-6 * (ways**2 / sum(counts) + reach)
        )

    def _span(self, index: int, axis: Direction) -> Span:
        runs_along = self.down[index] if axis is Direction.DOWN else 1 - self.down[index]
        reach = self.limit.extent(axis)
        first = self.model.new_int_var(-reach, reach, f"{axis}_start_{index}")
        return Span(first, first + (len(self.words[index]) - 1) * runs_along)

    def _cross_at_equal_letters(self) -> None:
        ways: dict[Pair, list[IntVar]] = defaultdict(list)
        for (a, i, b, j), cross in self.cross.items():
            ways[a, b].append(cross)
            rows_apart = self.rows[b].first - self.rows[a].first
            cols_apart = self.cols[b].first - self.cols[a].first
            for a_runs, rows, cols in ((~self.down[a], -j, i), (self.down[a], i, -j)):
                self.model.add(rows_apart == rows).only_enforce_if(cross, a_runs)
                self.model.add(cols_apart == cols).only_enforce_if(cross, a_runs)
        for (a, b), meet in self.meet.items():
            self.model.add_exactly_one(*ways[a, b], ~meet)
            self.model.add(self.down[a] != self.down[b]).only_enforce_if(meet)

    def _rule_out_clashing_crossings(self) -> None:
        """Two words cannot cross a third at one letter, and seldom at neighbouring letters.

        Keeping words apart implies both, but stated outright they make proofs much quicker.
        """
        at_letter: dict[tuple[int, int], list[tuple[int, int, IntVar]]] = defaultdict(list)
        for (a, i, b, j), cross in self.cross.items():
            at_letter[a, i].append((b, j, cross))
            at_letter[b, j].append((a, i, cross))
        adjacencies = set(find_adjacencies(self.words))
        for (word, letter), crossings in at_letter.items():
            self.model.add_at_most_one(cross for _, _, cross in crossings)
            next_door = at_letter.get((word, letter + 1), [])
            for a, i, cross in crossings:
                clashes = [other for b, j, other in next_door if (a, b, i - j) not in adjacencies]
                self.model.add_at_most_one(cross, *clashes)

    def _keep_other_words_apart(self) -> None:
        """Words cross, or have a gap between them, or touch at a corner, or lie side by side."""
        for (a, b), meet in self.meet.items():
            rows_clear, cols_clear = (self._apart(s[a], s[b], 0) for s in (self.rows, self.cols))
            corner = self.model.new_bool_var("")
            self.model.add_bool_or(rows_clear).only_enforce_if(corner)
            self.model.add_bool_or(cols_clear).only_enforce_if(corner)
            self.model.add_bool_or(
                meet,
                *self._apart(self.rows[a], self.rows[b], 1),
                *self._apart(self.cols[a], self.cols[b], 1),
                corner,
                self._side_by_side(a, b, rows_clear, cols_clear),
            ).only_enforce_if(self.placed[a], self.placed[b])

    def _apart(self, one: Span, other: Span, gap: int) -> list[IntVar]:
        """Two booleans, one for each order, that each put `gap` lines or more between the spans."""
        orders = []
        for before, after in ((one, other), (other, one)):
            orders.append(self.model.new_bool_var(""))
            self.model.add(before.last + gap < after.first).only_enforce_if(orders[-1])
        return orders

    def _side_by_side(
        self, a: int, b: int, rows_clear: list[IntVar], cols_clear: list[IntVar]
    ) -> IntVar:
        """A boolean for parallel words on different lines, which may then touch if bridged."""
        beside = self.model.new_bool_var("")
        self.model.add(self.down[a] == self.down[b]).only_enforce_if(beside)
        self.model.add_bool_or(rows_clear).only_enforce_if(beside, ~self.down[a])
        self.model.add_bool_or(cols_clear).only_enforce_if(beside, self.down[a])
        self._bridge_the_overlap(a, b, beside)
        return beside

    def _bridge_the_overlap(self, a: int, b: int, beside: IntVar) -> None:
        """As many words cross both as the two have letters abreast."""
        model = self.model
        bridges = []
        for third in self.indices:
            if third not in (a, b):
                bridges.append(model.new_bool_var(""))
                both = self.meet[pair(third, a)], self.meet[pair(third, b)]
                model.add_bool_and(beside, *both).only_enforce_if(bridges[-1])
        model.add_bool_or(bridges).only_enforce_if(beside)
        # The overlap of two spans is the least of the four distances from a start to an end.
        for runs, spans in ((~self.down[a], self.cols), (self.down[a], self.rows)):
            is_least = [model.new_bool_var("") for _ in range(4)]
            for chosen, (start, end) in zip(is_least, product((a, b), repeat=2), strict=True):
                overlap = spans[end].last - spans[start].first + 1
                model.add(overlap <= LinearExpr.sum(bridges)).only_enforce_if(chosen)
            model.add_bool_or(is_least).only_enforce_if(beside, runs)

    def _count_crossings(self) -> None:
        self.model.add(self.intersections >= self.problem.fewest_crossings)

    def _pin_as_wished(self) -> None:
        for index, pin in self.problem.pins:
            self.model.add(self.down[index] == (pin.direction is Direction.DOWN))
            if pin.cell:
                self.model.add(self.rows[index].first == pin.cell.row)
                self.model.add(self.cols[index].first == pin.cell.col)

    def _fix_one_word(self) -> None:
        """Sliding a layout changes nothing, nor does mirroring one that has no pins."""
        index = self._longest_required()
        self.model.add(self.rows[index].first == 0)
        self.model.add(self.cols[index].first == 0)
        if not self.problem.pins:
            self.model.add(self.down[index] == 0)

    def _measure(self) -> Size:
        """The layout starts in row 0 and column 0, and its size is within the limits."""
        limit = self.limit
        width, height = self._extent(self.cols, limit.width), self._extent(self.rows, limit.height)
        area = self.model.new_int_var(1, self.problem.max_area or limit.area, "area")
        self.model.add_multiplication_equality(area, width, height)
        if self.problem.max_aspect:
            self._keep_aspect(width, height, limit)
        return Size(width, height, area)

    def _extent(self, spans: list[Span], at_most: int) -> IntVar:
        extent = self.model.new_int_var(1, at_most, "")
        for span, placed in zip(spans, self.placed, strict=True):
            self.model.add(span.first >= 0)
            self.model.add(span.last < extent).only_enforce_if(placed)
        self._reach_both_edges(spans, extent)
        return extent

    def _reach_both_edges(self, spans: list[Span], extent: IntVar) -> None:
        for offsets in ([span.first for span in spans], [extent - 1 - span.last for span in spans]):
            on_edge = [self.model.new_bool_var("") for _ in spans]
            for offset, placed, chosen in zip(offsets, self.placed, on_edge, strict=True):
                self.model.add(offset == 0).only_enforce_if(chosen)
                self.model.add_implication(chosen, placed)
            self.model.add_bool_or(on_edge)

    def optimise(self, goal: Goal) -> None:
        """Give a measured model its objective. Placing a further word outweighs any gain in it."""
        side = self.model.new_int_var(1, max(self.limit), "side")
        self.model.add_max_equality(side, [self.size.width, self.size.height])
        left_out = LinearExpr.sum(
            [1 - self.placed[index] for index in sorted(self.problem.optional)]
        )
        if goal.shrinks:
            measure = side if goal is Goal.SIDE else self.size.area
            self.model.minimize(measure + self.limit.area * left_out)
        else:
            self.model.maximize(self.intersections - self.limit.area * left_out)

    def _spot(self, index: int, values: CpSolver) -> Spot:
        start = Cell(values.value(self.rows[index].first), values.value(self.cols[index].first))
        return Spot(start, Direction.DOWN if values.value(self.down[index]) else Direction.ACROSS)

"""The crossing model: which letters cross, when no box is known.

Each word has a direction and the coordinates of its first letter. Each pair of equal letters in two
words has a boolean which, when true, puts them in one cell. Two words that do not cross keep apart.
docs/crossword.md states the model as mathematics.
"""

from collections import defaultdict
from itertools import product
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import IntVar, LinearExpr, LinearExprT

from gridwright.models.crossword.bounds.adjacency import find_adjacencies
from gridwright.models.crossword.layout import Pair, Spot
from gridwright.models.crossword.model import LayoutModel, Values
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.modelling import rule


class Span(NamedTuple):
    """The first and the last row, or column, of a word. Compared with a number, it is the first."""

    first: IntVar
    last: LinearExpr

    def __eq__(self, line: Any) -> Any:
        return self.first == (line.first if isinstance(line, Span) else line)

    def __ne__(self, line: Any) -> Any:
        return self.first != (line.first if isinstance(line, Span) else line)


class Size(NamedTuple):
    width: IntVar
    height: IntVar
    area: IntVar


class CrossingModel(LayoutModel):
    """Is there a layout of these words anywhere in the plane?

    The layout starts in row 0 and column 0 only if a wish needs that, or if `measured` is set.
    Otherwise one word is fixed instead, which makes proofs quicker.
    """

    def __init__(
        self, problem: Problem, *, measured: bool = False, limit: Box | None = None
    ) -> None:
        super().__init__(problem, limit or problem.limit)
        self._give_each_word_a_position()
        self._place_enough_words()
        self._cross_at_equal_letters()
        self._rule_out_clashing_crossings()
        self._keep_other_words_apart()
        self._connect_all_words()
        self._count_crossings()
        self._keep_to_the_shape()
        self._honour_wishes()
        has_limits = problem.frame or problem.max_area or problem.max_aspect or problem.anchored
        if measured or has_limits or problem.other_wishes:
            self.size = Size(self.width, self.height, self.area)
        elif problem.required:
            self._fix_one_word()

    @rule
    def _give_each_word_a_position(self) -> None:
        self.down = [self.model.new_bool_var(f"down[{name}]") for name in self.names]
        self.rows = [self._new_span(index, Direction.DOWN, "row") for index in self.indices]
        self.cols = [self._new_span(index, Direction.ACROSS, "col") for index in self.indices]
        for index in sorted(self.problem.optional):
            for variable in (self.down[index], self.rows[index].first, self.cols[index].first):
                self.model.add(variable == 0).only_enforce_if(~self.placed[index])

    def _new_span(self, index: int, axis: Direction, kind: str) -> Span:
        runs_along = self.down[index] if axis is Direction.DOWN else 1 - self.down[index]
        reach = self.board.extent(axis)
        first = self.model.new_int_var(-reach, reach, f"{kind}[{self.names[index]}]")
        return Span(first, first + (len(self.words[index]) - 1) * runs_along)

    @rule
    def _cross_at_equal_letters(self) -> None:
        self.cross = {
            (a, i, b, j): self.model.new_bool_var(f"cross[{self.names[a]},{i},{self.names[b]},{j}]")
            for a, b in self.meet
            for i, j in self.problem.shared_letters(a, b)
        }
        ways: dict[Pair, list[IntVar]] = defaultdict(list)
        for (a, i, b, j), cross in self.cross.items():
            ways[a, b].append(cross)
            rows_apart = self.rows[b].first - self.rows[a].first
            cols_apart = self.cols[b].first - self.cols[a].first
            for a_runs, rows, cols in ((~self.down[a], -j, i), (self.down[a], i, -j)):
                self.model.add(rows_apart == rows).only_enforce_if(cross, a_runs)
                self.model.add(cols_apart == cols).only_enforce_if(cross, a_runs)
        for (a, b), meet in self.meet.items():
            self._one_if(meet, ways[a, b])
            self.model.add(self.down[a] != self.down[b]).only_enforce_if(meet)

    @rule
    def _rule_out_clashing_crossings(self) -> None:
        """Two words cannot cross a third at the same letter.

        If they cross it at neighbouring letters they lie side by side, which is possible only if
        the list has words to bridge them. Both follow from keeping words apart, but stating them
        makes proofs much quicker.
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
                self.model.add_at_most_one(cross, *clashes)  # The crossing implies none of them.

    @rule
    def _keep_other_words_apart(self) -> None:
        """Words cross, or have a gap between them, or touch at a corner, or lie side by side."""
        for (a, b), meet in self.meet.items():
            rows_clear = self._apart(self.rows, a, b, 0, "above")
            cols_clear = self._apart(self.cols, a, b, 0, "left_of")
            corner = self._boolean("diagonal", a, b)
            self.model.add_bool_or(rows_clear).only_enforce_if(corner)
            self.model.add_bool_or(cols_clear).only_enforce_if(corner)
            self.model.add_bool_or(
                meet,
                *self._apart(self.rows, a, b, 1, "well_above"),
                *self._apart(self.cols, a, b, 1, "well_left_of"),
                corner,
                self._side_by_side(a, b, rows_clear, cols_clear),
            ).only_enforce_if(self.placed[a], self.placed[b])

    def _apart(self, spans: list[Span], a: int, b: int, gap: int, kind: str) -> list[IntVar]:
        """Two booleans, one for each order, that each put `gap` lines or more between two words."""
        orders = []
        for before, after in ((a, b), (b, a)):
            orders.append(self._boolean(kind, before, after))
            self.model.add(spans[before].last + gap < spans[after].first).only_enforce_if(
                orders[-1]
            )
        return orders

    def _side_by_side(
        self, a: int, b: int, rows_clear: list[IntVar], cols_clear: list[IntVar]
    ) -> IntVar:
        """A boolean for parallel words on different lines, which may then touch if bridged."""
        beside = self._boolean("beside", a, b)
        self.model.add(self.down[a] == self.down[b]).only_enforce_if(beside)
        self.model.add_bool_or(rows_clear).only_enforce_if(beside, ~self.down[a])
        self.model.add_bool_or(cols_clear).only_enforce_if(beside, self.down[a])
        self._bridge_the_overlap(a, b, beside)
        return beside

    @rule
    def _bridge_the_overlap(self, a: int, b: int, beside: IntVar) -> None:
        """If two words lie side by side, a word must cross both wherever they touch.

            a   M O O N . .
            b   . . N O T E
                    ^ ^        they overlap in two columns, so two words must cross both

        Two letters that touch must be neighbours in some word, and that word crosses both a and
        b. Call it a bridge. Every bridge lies in a column of the overlap, and no column has two,
        as they would lie on top of each other. So every column has its bridge exactly when there
        are at least as many bridges as columns, and the model need not say which is where.

        The overlap is min(last of a, last of b) - max(first of a, first of b) + 1. That is the
        least of the four values last - first + 1, so it is enough that one of the four is at most
        the number of bridges.
        """
        model = self.model
        bridges = []
        for third in self.indices:
            if third not in (a, b):
                bridges.append(self._boolean("bridges", third, a, b))
                both = self.meet[third, a], self.meet[third, b]
                model.add_bool_and(beside, *both).only_enforce_if(bridges[-1])
        model.add_bool_or(bridges).only_enforce_if(beside)
        for runs, spans, kind in (
            (~self.down[a], self.cols, "cols"),
            (self.down[a], self.rows, "rows"),
        ):
            is_least = []
            for start, end in product((a, b), repeat=2):
                is_least.append(self._boolean(f"overlap_of_{kind}", a, b, start, end))
                overlap = spans[end].last - spans[start].first + 1
                model.add(overlap <= LinearExpr.sum(bridges)).only_enforce_if(is_least[-1])
            model.add_bool_or(is_least).only_enforce_if(beside, runs)

    @rule
    def _keep_to_the_shape(self) -> None:
        """A table lists each word's spots in the shape, and the zeros of a word left out."""
        for index in self.indices if self.problem.shape else ():
            spots = self.problem.spots(index, self.board)
            self.model.add_allowed_assignments(
                [
                    self.placed[index],
                    self.rows[index].first,
                    self.cols[index].first,
                    self.down[index],
                ],
                [(0, 0, 0, 0), *((1, *start, way is Direction.DOWN) for start, way in spots)],
            )

    @rule
    def _fix_one_word(self) -> None:
        """Symmetry breaking: any layout can be shifted, and perhaps mirrored, to put it there."""
        index = self._longest_required()
        self.model.add(self.rows[index].first == 0)
        self.model.add(self.cols[index].first == 0)
        if self.problem.may_mirror:
            self.model.add(self.down[index] == 0)

    # The handles.

    def _start(self, index: int, axis: Direction) -> IntVar:
        return self._spans(axis)[index].first

    def _runs_down(self, index: int) -> IntVar:
        return self.down[index]

    def _crosses(self, first: int, second: int) -> IntVar:
        return self.meet[first, second]

    def _crossings(self, letter: str | None) -> list[IntVar]:
        if letter is None:
            return list(self.meet.values())
        return [cross for (a, i, _, _), cross in self.cross.items() if self.words[a][i] == letter]

    def _filled(self, cell: Cell) -> IntVar:
        """Some placed word starts at or before the cell and ends at or after it, both ways."""
        covers = []
        for name, placed, *spans in zip(self.names, self.placed, self.rows, self.cols, strict=True):
            margins: list[LinearExprT] = [placed - 1]
            for span, line in zip(spans, cell, strict=True):
                margins += [line - span.first, span.last - line]
            about = f"[{name},{cell.row},{cell.col}]"
            least = self.model.new_int_var(-2 * max(self.board) - len(name), 0, f"margin{about}")
            self.model.add_min_equality(least, margins)
            covers.append(self.model.new_bool_var(f"covers{about}"))
            self.model.add(least == 0).only_enforce_if(covers[-1])
            self.model.add(least < 0).only_enforce_if(~covers[-1])
        filled = self.model.new_bool_var(f"filled[{cell.row},{cell.col}]")
        self.model.add_max_equality(filled, covers)
        return filled

    def _holds(self, cell: Cell, letter: str) -> IntVar:
        """Some placed word has the letter as its k-th, and starts k cells before this one."""
        return self.any(
            self.all(
                self.placed[index],
                self.rows[index].first + k * self.down[index] == cell.row,
                self.cols[index].first + k * (1 - self.down[index]) == cell.col,
            )
            for index, word in enumerate(self.words)
            for k in range(len(word))
            if word[k] == letter
        )

    def _extent(self, axis: Direction, name: str) -> IntVar:
        """Every word lies between two edges. Without a shape, the first of them is line 0."""
        extent = self.model.new_int_var(1, self.limit.extent(axis), name)
        slack = self.board.extent(axis) if self.problem.shape else 0
        edge = self.model.new_int_var(0, slack, f"start_of_{name}")
        spans = self._spans(axis)
        self._reach_an_edge([span.first - edge for span in spans], f"starts_{name}")
        self._reach_an_edge([edge + extent - 1 - span.last for span in spans], f"ends_{name}")
        return extent

    def _reach_an_edge(self, distances: list[LinearExpr], kind: str) -> None:
        """No word is beyond the edge, and some word is on it."""
        on_edge = [self._boolean(kind, index) for index in self.indices]
        for distance, placed, chosen in zip(distances, self.placed, on_edge, strict=True):
            self.model.add(distance >= 0).only_enforce_if(placed)
            self.model.add(distance == 0).only_enforce_if(chosen)
            self.model.add_implication(chosen, placed)
        self.model.add_bool_or(on_edge)

    def _spot(self, index: int, values: Values) -> Spot:
        start = Cell(values.value(self.rows[index].first), values.value(self.cols[index].first))
        return Spot(start, Direction.DOWN if values.value(self.down[index]) else Direction.ACROSS)

    def _spans(self, axis: Direction) -> list[Span]:
        return self.rows if axis is Direction.DOWN else self.cols

    def _boolean(self, kind: str, *words: int) -> IntVar:
        return self.model.new_bool_var(f"{kind}[{','.join(self.names[index] for index in words)}]")

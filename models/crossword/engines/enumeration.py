"""Every layout of a problem, each once. Two layouts are the same if their grids are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from gridwright.models.budget import Budget
from gridwright.models.crossword.bounds.counting import Counting, count_capacity
from gridwright.models.crossword.engines.bitboard import (
    Bitboard,
    CellSet,
    Piece,
    Window,
    members,
)
from gridwright.models.crossword.engines.parameters import PROOFS
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schema import Word
from gridwright.models.crossword.wishes import Pinned
from gridwright.models.geometry import Box, Cell

_FEW_WORDS = 5
"""Plain Python lists these in less time than loading the compiled searches takes."""
_SECONDS_A_STEP = 2e-5
_SECONDS_A_LAYOUT = 1e-4
"""Nominal costs, which a repeatable run counts."""

Starts = dict[tuple[Word, int], CellSet]
"""For a word and a step (across or down), the cells in which it may start."""


def grid_of(layout: Layout) -> frozenset[tuple[Word, Spot]]:
    return frozenset((layout.words[index], spot) for index, spot in layout.spots.items())


def every_layout(problem: Problem, budget: Budget) -> Iterator[Layout]:
    """All of them, unless the budget ends first.

    Where rules distinguish the copies of a word, a grid comes once for each order that obeys them.
    """
    if (layouts := _by_the_trees(problem, budget)) is not None:
        yield from layouts
        return
    growth = _Growth(problem, budget)
    for pieces in growth.layouts():
        budget.charge(_SECONDS_A_LAYOUT)
        layout = problem.layout((piece.word, growth.window.spot(piece)) for piece in pieces)
        for order in _orders_of_copies(layout) if own_rules(problem) else [layout]:
            if problem.admits(order):
                yield order
            if budget.exhausted:
                return


def count_layouts(problem: Problem, budget: Budget) -> int:
    """How many there are, or how many were found before the budget ended."""
    if problem.wishes:
        return len(set(map(grid_of, every_layout(problem, budget))))
    return sum(1 for _ in _Growth(problem, budget).layouts())


def _orders_of_copies(layout: Layout) -> Iterator[Layout]:
    copies: dict[Word, list[int]] = defaultdict(list)
    for index in layout.spots:
        copies[layout.words[index]].append(index)

    def orders(groups: list[list[int]]) -> Iterator[dict[int, Spot]]:
        if not groups:
            yield layout.spots
            return
        for order in permutations(layout.spots[index] for index in groups[0]):
            yield from (
                spots | dict(zip(groups[0], order, strict=True)) for spots in orders(groups[1:])
            )

    repeated = [group for group in copies.values() if len(group) > 1]
    return (Layout(layout.words, spots) for spots in orders(repeated))


def _by_the_trees(problem: Problem, budget: Budget) -> Iterator[Layout] | None:
    """The compiled tree searches are far quicker in tight boxes, or with many crossings."""
    if len(problem.words) <= _FEW_WORDS:
        return None
    with budget.loading():
        from gridwright.models.crossword.engines.tree.exhaustive import tree_for
        from gridwright.models.crossword.engines.warm_up import warm_up

    counting = Counting(problem, count_capacity(problem))
    boxes = [box for box in problem.largest_boxes() if not counting.rules_out(box)]
    tight_area = PROOFS.tight_cells_per_letter * sum(map(len, problem.words))
    is_tight = all(box.area <= tight_area for box in boxes)
    trees = [tree_for(problem, box) for box in boxes] if is_tight else [tree_for(problem, None)]
    if not all(trees):
        return None
    warm_up(with_trees=True).wait(budget)

    def layouts() -> Iterator[Layout]:
        for new_tree in filter(None, trees):
            tree = new_tree()
            while isinstance(layout := tree.run(budget), Layout):
                # The trees may skip mirror images, and meet a layout in several boxes.
                yield from filter(problem.admits, (layout, layout.transposed()))

    return layouts()


class _Growth:
    """Grows each connected set of words once, depth first, on bitboards.

    A spot that has been tried is struck out for the later branches, so no layout is met twice.
    Letters may touch on the way. The next word must then be one that joins them.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem, self._budget, limit = problem, budget, problem.limit
        box = problem.shape.box if problem.shape else Box(2 * limit.width, 2 * limit.height)
        # Pins are left to the caller's check, since the first word lies in the middle.
        self.window = Window(problem.without(*problem.wishes_of(Pinned)), box, Cell(0, 0))
        self._copies: dict[Word, list[int]] = defaultdict(list)
        for index in sorted(range(len(problem.words)), key=lambda i: i in problem.optional):
            self._copies[problem.words[index]].append(index)

    def layouts(self) -> Iterator[Sequence[Piece]]:
        """Those that have the required words, and fit the frame and the largest area."""
        problem, window = self._problem, self.window
        middle = window.only(Cell(problem.limit.height, problem.limit.width))
        allowed: Starts = dict.fromkeys(product(self._copies, window.steps), window.open)
        empty = Bitboard(window)
        for word, (first, *_) in self._copies.items():
            for step in window.steps:
                # Without a shape, shifting a layout makes no other, so its first word is fixed.
                for start in members(empty.starts(first, step) & (-1 if problem.shape else middle)):
                    allowed[word, step] &= (1 << start) - 1
                    yield from self._with(window.piece(first, start, step), empty, 0, allowed, ())
                allowed[word, step] = 0
            if first not in problem.optional:
                return

    def _with(
        self, piece: Piece, board: Bitboard, ends: CellSet, allowed: Starts, edges: tuple[int, ...]
    ) -> Iterator[Sequence[Piece]]:
        """The layouts that have this piece too. `ends` are the cells before and after words."""
        problem, window = self._problem, self.window
        last = piece.cells.bit_length() - 1
        (top, left), (bottom, right) = divmod(piece.start, window.down), divmod(last, window.down)
        edges = (
            tuple(map(max, edges, own)) if (own := (-top, -left, bottom, right)) and edges else own
        )
        box = Box(edges[1] + edges[3] + 1, edges[0] + edges[2] + 1)
        if not problem.limit.holds(box) or box.area > (problem.max_area or box.area):
            return
        board = board.copy()
        board.put([piece])
        ends |= 1 << piece.start >> piece.step | 1 << last + piece.step
        touching = [(step, cells) for step in window.steps if (cells := board.touching(step))]
        if not touching and all(index in board.pieces for index in problem.required):
            yield tuple(board.pieces.values())
        self._budget.charge(_SECONDS_A_STEP)
        if len(board.pieces) == len(problem.words) or self._budget.exhausted:
            return
        allowed = dict(allowed)
        for word, copies in self._copies.items():
            index = next((copy for copy in copies if copy not in board.pieces), None)
            for step in [touching[0][0]] if touching else window.steps:
                if index is None:
                    break
                starts = allowed[word, step] & self._crossing_starts(word, step, board, ends)
                for start in members(starts):
                    further = window.piece(index, start, step)
                    if not touching or further.cells & touching[0][1] & -touching[0][1]:
                        allowed[word, step] ^= 1 << start
                        yield from self._with(further, board, ends, allowed, edges)

    def _crossing_starts(self, word: Word, step: int, board: Bitboard, ends: CellSet) -> CellSet:
        """Where a word crosses another and overlaps none. It may lie beside other letters."""
        occupied = board.occupied
        free, crossable = self.window.open & ~(occupied | ends), ~board.covered[step]
        fits, crosses = ~(occupied << step | occupied >> len(word) * step), 0
        for k, letter in enumerate(word):
            same = board.holding.get(letter, 0) & crossable
            fits &= (free | same) >> k * step
            crosses |= same >> k * step
        return fits & crosses

"""The extension search: a best-first search that adds free words to a board of fixed ones.

Each step branches on something that every finished layout must have: a word through two letters
that merely touch, or else a word that crosses the smallest island. So it misses no layout.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import isqrt
from typing import NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.bitboard import (
    Bitboard,
    CellSet,
    Piece,
    Window,
    members,
    union,
)
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schema import Word
from gridwright.models.crossword.wishes import Apart, Cross, InShape
from gridwright.models.geometry import Box, Cell

Rank = tuple[float, ...]
"""A lower rank is likelier to lead to a layout."""
Edges = tuple[int, int, int, int]
"""The top row, left column, bottom row and right column that hold a letter."""
_ANYWHERE = -1
"""The set with every bit."""


class Found(NamedTuple):
    board: Bitboard
    layout: Layout
    """The same words, shifted into the corner or into the shape."""


@dataclass
class _Node:
    board: Bitboard
    islands: list[CellSet]
    edges: Edges
    shifts: CellSet
    """The ways to shift all the words so that they lie in the shape and obey their pins."""

    @cached_property
    def target(self) -> tuple[CellSet, Sequence[int]]:
        """Cells of which some further word must pass through one, and the steps it may take."""
        for step in self.board.window.steps:
            if touching := self.board.touching(step):
                return touching & -touching, [step]
        return min(self.islands, key=int.bit_count), self.board.window.steps

    @cached_property
    def is_legal(self) -> bool:
        return len(self.islands) == 1 and not any(map(self.board.touching, self.board.window.steps))

    def start_finder(self, step: int, free: list[Word]) -> Callable[[Word], CellSet]:
        """For each free word, the starts from which it would pass through the target.

        A letter may touch another from the side only if a free word could join the two.
        """
        board, occupied, side = self.board, self.board.occupied, self.board.window.sideways(step)
        crossable = occupied ^ board.covered[step]
        # The last word has to join all the islands.
        targets = [self.target[0], *self.islands] if len(free) == 1 else [self.target[0]]
        before, after = defaultdict[str, int](int), defaultdict[str, int](int)
        for first, second in {pair for word in free for pair in pairwise(word) if len(free) > 1}:
            before[second] |= board.holding.get(first, 0)
            after[first] |= board.holding.get(second, 0)
        cells_for: dict[str, CellSet] = {}

        def starts_of(word: Word) -> CellSet:
            starts = ~(occupied << step | occupied >> len(word) * step)
            for target in targets:
                starts &= union([target >> k * step for k in range(len(word))])
            for k, letter in enumerate(word):
                if not starts:
                    break
                if letter not in cells_for:
                    near = (occupied ^ before[letter]) << side | (occupied ^ after[letter]) >> side
                    same = board.holding.get(letter, 0) & crossable
                    cells_for[letter] = self._vacant & ~near | same
                starts &= cells_for[letter] >> k * step
            return starts

        return starts_of

    def gap_from(self, cells: CellSet) -> int:
        """The distance from these cells to any island but the smallest, up to a limit."""
        return bisect_left(self._within_reach, True, key=lambda near: bool(near & cells))

    @cached_property
    def _within_reach(self) -> list[CellSet]:
        """The other islands, and then the cells that are 1, 2, 3 ... legal steps from them."""
        occupied, (across, down) = self.board.occupied, self.board.window.steps
        clear_across = self._vacant & ~_beside(occupied, down)
        clear_down = self._vacant & ~_beside(occupied, across)
        reached = [occupied ^ min(self.islands, key=int.bit_count)]
        while len(reached) < KEEPING.widest_gap:
            last = reached[-1]
            further = _beside(last, across) & clear_across | _beside(last, down) & clear_down
            reached.append(last | further)
        return reached

    @cached_property
    def _vacant(self) -> CellSet:
        """The empty cells, except those just before or after a word."""
        ends = union(_beside(cells, step) for step, cells in self.board.covered.items())
        return self.board.window.open & ~(self.board.occupied | ends)


class Extension:
    """Searches around a layout. A word that can take the place of one of its words tries it first.

    The window has no shape. Instead the shape floats around the words, as a frame does.
    """

    def __init__(self, problem: Problem, goal: Goal, around: Layout) -> None:
        self._problem, self._goal, self._words = problem, goal, problem.words
        self.window = _window_around(around, problem)
        self._old_places = {
            (self.window.only(start).bit_length() - 1, self.window.step(way), len(around.words[i]))
            for i, (start, way) in around.spots.items()
        }
        self._pair_wishes = [*problem.wishes_of(Cross), *problem.wishes_of(Apart)]
        # The finished grid. It is as wide as the window, so a bit shift maps one to the other.
        height = problem.shape.box.height if problem.shape else self.window.box.height
        self._grid = Window(problem, Box(self.window.box.width, height), Cell(0, 0))
        self._starts_in_grid = cache(Bitboard(self._grid).starts)
        self._bias = self.window.open.bit_length()
        """Added to each shift, so that none is negative."""

    def complete(
        self, start: Bitboard, question: Problem, spare: Sequence[int], budget: Budget
    ) -> Found | None:
        """A layout that answers the question, with its required words and perhaps some spare ones.

        With only a few of both, and budget left over, None proves that there is none.
        """
        budget.charge(KEEPING.seconds_a_placed_word * len(start.pieces))
        needed = [word for word in question.required if word not in start.pieces]
        needed.sort(key=lambda word: -len(self._words[word]))
        free = [*needed, *spare[: KEEPING.most_spare_words]]
        most = len(start.pieces) + len(needed) + KEEPING.few_words
        if not start.pieces or not self.can_hold(start.pieces.values(), question):
            return None
        node = _Node(start, start.islands(), *self._extent(start.pieces.values()))
        seen: set[frozenset[tuple[int, ...]]] = set()
        waiting: list[tuple[Rank, int, _Node, Piece]] = []
        while True:
            pieces = node.board.pieces
            is_complete = node.is_legal and all(word in pieces for word in needed)
            if is_complete and (layout := self._answer(node, question, budget)):
                return Found(node.board, layout)
            added = frozenset(p[:3] for p in islice(pieces.values(), len(start.pieces), None))
            left = [word for word in free if word not in pieces and len(pieces) < most]
            for rank, piece in self._additions(node, question, left, budget):
                if (key := added | {piece[:3]}) not in seen:
                    seen.add(key)
                    heappush(waiting, (rank, len(seen), node, piece))
            if not waiting or budget.exhausted:
                return None
            node = self._child(*heappop(waiting)[2:])

    def can_hold(self, pieces: Collection[Piece], question: Problem) -> bool:
        """Whether the frame, the shape and the pins allow these words to lie so."""
        edges, shifts = self._extent(pieces)
        return bool(shifts) and _is_small_enough(_box(edges), question)

    def _extent(self, pieces: Iterable[Piece]) -> tuple[Edges, CellSet]:
        edges, shifts = (self._bias, self._bias, 0, 0), _ANYWHERE
        for piece in pieces:
            edges, shifts = self._widened(edges, piece), shifts & self._shifts(piece)
        return edges, shifts

    def _widened(self, edges: Edges, piece: Piece) -> Edges:
        top, left = divmod(piece.start, self.window.down)
        bottom, right = divmod(piece.cells.bit_length() - 1, self.window.down)
        return min(top, edges[0]), min(left, edges[1]), max(bottom, edges[2]), max(right, edges[3])

    def _shifts(self, piece: Piece) -> CellSet:
        if not (self._problem.shape or self._problem.pins):
            return _ANYWHERE
        return self._starts_in_grid(piece.word, piece.step) << self._bias - piece.start

    def _child(self, node: _Node, piece: Piece) -> _Node:
        board = node.board.copy()
        board.put([piece])
        joined = piece.cells | union(island for island in node.islands if island & piece.cells)
        islands = [joined, *(island for island in node.islands if not island & piece.cells)]
        edges = self._widened(node.edges, piece)
        return _Node(board, islands, edges, node.shifts & self._shifts(piece))

    def _answer(self, node: _Node, question: Problem, budget: Budget) -> Layout | None:
        if not question.allows(_box(node.edges)):
            return None
        spots = node.board.spots()
        shift_matters = own_rules(question) or question.anchored
        for shift in islice(self._nearest_shifts(node), None if shift_matters else 1):
            budget.charge(KEEPING.seconds_a_placed_word * len(spots))
            layout = question.layout((word, spot.shifted(*shift)) for word, spot in spots.items())
            if question.admits(layout):
                return layout
            if budget.exhausted:
                break
        return None

    def _nearest_shifts(self, node: _Node) -> Iterator[tuple[int, int]]:
        """The shifts into the shape, in rows and columns, the smallest first."""
        start = next(iter(node.board.pieces.values())).start
        here = self.window.cell(start)
        places = node.shifts << start >> self._bias
        if not self._problem.shape or places & self._grid.only(here):
            yield 0, 0
        if self._problem.shape:
            others = map(self._grid.cell, members(places & ~self._grid.only(here)))
            shifts = ((row - here.row, col - here.col) for row, col in others)
            yield from sorted(shifts, key=lambda shift: shift[0] ** 2 + shift[1] ** 2)

    def _additions(
        self, node: _Node, question: Problem, free: list[int], budget: Budget
    ) -> Iterator[tuple[Rank, Piece]]:
        """On a legal board, the spots of the first few words that have any are choice enough."""
        words, tried = self._words, 0
        finders = {s: node.start_finder(s, [words[word] for word in free]) for s in node.target[1]}
        letters = sum(len(words[word]) for word in free)
        crossings_lacking = question.min_crossings - node.board.crossings.bit_count()
        looking = KEEPING.seconds_a_cell * self._bias
        for word in free:
            least_crossings = crossings_lacking - (letters - len(words[word]))
            pieces = [
                self.window.piece(word, start, step)
                for step, starts_of in finders.items()
                for start in members(starts_of(words[word]))
            ]
            budget.charge(looking + KEEPING.seconds_a_spot * len(pieces))
            ranked = [(self._rank(node, question, p, least_crossings), p) for p in pieces]
            yield from ((rank, piece) for rank, piece in ranked if rank)
            tried += any(rank for rank, _ in ranked)
            if tried == KEEPING.few_words and node.is_legal:
                return

    def _rank(self, node: _Node, question: Problem, piece: Piece, least_crossings: int) -> Rank:
        """The rank is empty if the piece cannot lead to an answer."""
        word, start, step, cells = piece
        box, occupied = _box(self._widened(node.edges, piece)), node.board.occupied
        crossings = (cells & occupied).bit_count()
        if (
            crossings < least_crossings
            or not _is_small_enough(box, question)
            or not node.shifts & self._shifts(piece)
            or not self._obeys_pair_wishes(node.board, piece)
        ):
            return ()
        length, depth = len(self._words[word]), len(node.board.pieces)
        unjoined = sum(not island & cells for island in node.islands)
        # Islands are joined by the shortest chain of words. After that, the search is depth first.
        to_go = node.gap_from(cells) + KEEPING.cells_a_word * depth if unjoined else -depth
        is_new_place = (start, step, length) not in self._old_places
        touches = bool(_beside(cells & ~occupied, self.window.sideways(step)) & occupied)
        size = self._goal.of_box(box) if self._goal.of_box else box.area
        if question.max_aspect:  # A box that is too thin will have to grow.
            size = int(size * max(1, box.aspect / question.max_aspect))
        value = (size, -crossings) if self._goal.shrinks else (-crossings, size)
        return unjoined, to_go, is_new_place, touches, word in question.optional, *value, -length

    def _obeys_pair_wishes(self, board: Bitboard, piece: Piece) -> bool:
        for wish in self._pair_wishes:
            two = [piece if word == piece.word else board.pieces.get(word) for word in wish.words]
            if piece.word in wish.words and all(two):
                spots = {one.word: self.window.spot(one) for one in two if one}
                if not wish.holds(Layout(self._words, spots)):
                    return False
        return True


def _window_around(layout: Layout, problem: Problem) -> Window:
    """With a margin as wide as a few more words can reach, or as many words need."""
    lengths = sorted(map(len, problem.words), reverse=True)
    # On a chain of words, only every second one leads further away.
    reach = max(sum(lengths[: (KEEPING.few_words + 1) // 2]), isqrt(sum(lengths)))
    margin = min(reach, max(problem.limit))
    width = max(layout.box.width + 2 * margin, problem.shape.box.width if problem.shape else 0)
    return Window(
        problem.without(*problem.wishes_of(InShape)),
        Box(width, layout.box.height + 2 * margin),
        Cell(layout.corner.row - margin, layout.corner.col - margin),
    )


def _beside(cells: CellSet, step: int) -> CellSet:
    return cells << step | cells >> step


def _box(edges: Edges) -> Box:
    top, left, bottom, right = edges
    return Box(right - left + 1, bottom - top + 1)


def _is_small_enough(box: Box, question: Problem) -> bool:
    """The limits that further words cannot mend."""
    most = question.max_area
    return question.limit.holds(box) and (most is None or box.area <= most)

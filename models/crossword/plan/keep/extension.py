"""The extension search: add free words to a board, always going on from the likeliest.

Each step branches on something that every finished layout must have: a word through two letters
that merely touch, or else a word that crosses the smallest part. So it misses no layout.
"""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice, pairwise

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.keep.board import Board, Edges
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Apart, Cross
from gridwright.models.geometry import Box, Direction

Rank = tuple[float, ...]
"""Less is likelier to lead to a layout."""


class Extension:
    """`homes` are the spots of an earlier layout, each with its word's length. They go first."""

    def __init__(
        self, question: Problem, goal: Goal, homes: Collection[tuple[Spot, int]] = ()
    ) -> None:
        self._question, self._goal, self._homes = question, goal, homes
        self._pair_wishes = [*question.wishes_of(Cross), *question.wishes_of(Apart)]
        self._barred = {(index, pin.direction.other) for index, pin in question.pins}

    def complete(self, start: Board, spare: Sequence[int], budget: Budget) -> Board | None:
        """A board that answers the question, with its required words and perhaps some spare ones.

        With only a few of both, and budget left over, None proves that there is none.
        """
        words = self._question.words
        needed = [index for index in self._question.required if index not in start.spots]
        needed.sort(key=lambda index: -len(words[index]))
        free = [*needed, *spare[: KEEPING.most_spare_words]]
        most = len(start.spots) + len(needed) + KEEPING.few_words
        if not self._fits(start.edges.box) or start.filled & ~start.sheet.room:
            return None
        board, seen = start, set[frozenset[tuple[int, Spot]]]()
        waiting: list[tuple[Rank, int, Board, int, Spot]] = []
        while not (all(i in board.spots for i in needed) and self._answers(board, budget)):
            added = frozenset(islice(board.spots.items(), len(start.spots), None))
            left = [i for i in free if i not in board.spots and len(board.spots) < most]
            for rank, index, spot in self._additions(board, left, budget):
                if (key := added | {(index, spot)}) not in seen:
                    seen.add(key)
                    heappush(waiting, (rank, len(seen), board, index, spot))
            if not waiting or budget.exhausted:
                return None
            *_, parent, index, spot = heappop(waiting)
            board = parent.with_word(index, spot)
        return board

    def _answers(self, board: Board, budget: Budget) -> bool:
        if not board.is_sound or not self._question.allows(board.edges.box):
            return False
        budget.charge(KEEPING.seconds_a_placed_word * len(board.spots))
        return self._question.admits(self._question.layout(board.spots.items()))

    def _additions(
        self, board: Board, free: list[int], budget: Budget
    ) -> Iterator[tuple[Rank, int, Spot]]:
        """On a sound board, a few of many words are choice enough."""
        words, tried = board.words, 0
        pairs = {pair for index in free for pair in pairwise(words[index]) if len(free) > 1}
        target, ways = _target(board)
        cells_for = {way: board.cells_for(way, pairs) for way in ways}
        targets = [target, *board.parts] if len(free) == 1 else [target]
        looking = KEEPING.seconds_to_look * board.sheet.room.bit_length()
        for index in free:
            later = sum(len(words[other]) for other in free if other != index)
            additions = [
                (rank, index, spot)
                for way in ways
                if (index, way) not in self._barred
                for spot in board.spots_through(targets, way, [*map(cells_for[way], words[index])])
                if (rank := self._rank(board, index, spot, later))
            ]
            budget.charge(looking + KEEPING.seconds_a_spot * len(additions))
            yield from additions
            tried += bool(additions)
            if tried == KEEPING.few_words and board.is_sound:
                return

    def _rank(self, board: Board, index: int, spot: Spot, later: int) -> Rank | None:
        """None if it leads nowhere, with `later` letters still to come."""
        length = len(board.words[index])
        box = Edges.around([board.edges, Edges.of(spot, length)]).box
        if not self._fits(box):
            return None
        bits = board.sheet.bits(spot, length)
        crossings = (bits & board.filled).bit_count()
        apart = sum(not part & bits for part in board.parts)
        if (
            board.crossed.bit_count() + crossings + later < self._question.min_crossings
            or not self._pairs_are_as_wished(board, index, spot)
        ):
            return None
        touches = board.sheet.beside(bits & ~board.filled, spot.direction.other) & board.filled
        is_away = (spot, length) not in self._homes
        size = self._size(box)
        worth = (size, -crossings) if self._goal.shrinks else (-crossings, size)
        # Parts are joined by the shortest chain of words. After that, the search goes depth first.
        depth = len(board.spots)
        to_go = board.gap_from(bits) + KEEPING.cells_a_word * depth if apart else -depth
        is_spare = index in self._question.optional
        return apart, to_go, is_away, bool(touches), is_spare, *worth, -length

    def _pairs_are_as_wished(self, board: Board, index: int, spot: Spot) -> bool:
        for wish in (wish for wish in self._pair_wishes if index in wish.words):
            two = {i: board.spots[i] for i in wish.words if i in board.spots} | {index: spot}
            if len(two) == 2 and not wish.holds(Layout(board.words, two)):
                return False
        return True

    def _fits(self, box: Box) -> bool:
        """The limits that further words cannot mend."""
        most = self._question.max_area
        return self._question.limit.holds(box) and (most is None or box.area <= most)

    def _size(self, box: Box) -> float:
        """A box that is too thin counts as the one that it has to grow into."""
        ratio = self._question.max_aspect
        size = self._goal.of_box(box) if self._goal.of_box else box.area
        return size * max(1, box.aspect / ratio) if ratio else size


def _target(board: Board) -> tuple[int, Sequence[Direction]]:
    """Cells of which some further word must pass through one, and the ways that it may run."""
    for way, loose in board.loose.items():
        return loose & -loose, [way]
    return board.smallest_part, list(Direction)

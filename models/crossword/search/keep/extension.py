"""The extension search: add free words to those on a board, depth first, the likeliest spot first.

Each step branches on something that every finished layout must have: a word through two letters
that merely touch, or else a word that crosses the smallest part. So it misses no layout.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.search.keep.board import Board, Edges
from gridwright.models.crossword.search.keep.parameters import KEEPING
from gridwright.models.crossword.wishes import Apart, Cross
from gridwright.models.geometry import Box, Direction


class Addition(NamedTuple):
    rank: tuple[float, ...]
    word: int
    spot: Spot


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
        seen: set[frozenset[tuple[int, Spot]]] = set()

        def children(board: Board) -> Iterator[Board]:
            left = [index for index in free if index not in board.spots]
            added = frozenset(islice(board.spots.items(), len(start.spots), None))
            for _, index, spot in sorted(self._additions(board, left, budget)):
                if (key := added | {(index, spot)}) not in seen:
                    seen.add(key)
                    yield board.with_word(index, spot)

        has_room = self._fits(start.edges.box) and not start.filled & ~start.sheet.room
        path = [iter([start])] if has_room else []
        while path:
            if not (board := next(path[-1], None)):
                path.pop()
            elif all(index in board.spots for index in needed) and self._answers(board, budget):
                return board
            elif budget.exhausted:
                break
            elif len(board.spots) < most:
                path.append(children(board))
        return None

    def _answers(self, board: Board, budget: Budget) -> bool:
        if not board.is_sound or not self._question.allows(board.edges.box):
            return False
        budget.charge(KEEPING.seconds_a_placed_word * len(board.spots))
        return self._question.admits(self._question.layout(board.spots.items()))

    def _additions(self, board: Board, free: list[int], budget: Budget) -> Iterator[Addition]:
        """On a sound board, a few of many words are choice enough."""
        words, tried = board.words, 0
        pairs = {pair for index in free for pair in pairwise(words[index]) if len(free) > 1}
        cells_for = cache(lambda letter, way: board.cells_for(letter, way, pairs))
        target, ways = _target(board)
        for index in free:
            budget.charge(KEEPING.seconds_to_look)
            later = sum(len(words[other]) for other in free if other != index)
            additions = [
                Addition(rank, index, spot)
                for way in ways
                if (index, way) not in self._barred
                for spot in board.spots_through(
                    target, way, [cells_for(letter, way) for letter in words[index]]
                )
                if (rank := self._rank(board, index, spot, later))
            ]
            yield from additions
            tried += bool(additions)
            if tried == KEEPING.few_words and board.is_sound:
                return

    def _rank(self, board: Board, index: int, spot: Spot, later: int) -> tuple[float, ...] | None:
        """Less is likelier. None if it leads nowhere, with `later` letters still to come."""
        length = len(board.words[index])
        box = Edges.around([board.edges, Edges.of(spot, length)]).box
        if not self._fits(box):
            return None
        bits = board.sheet.bits(spot, length)
        crossings = (bits & board.filled).bit_count()
        apart = sum(not part & bits for part in board.parts)
        if (
            (apart and not later)
            or board.crossed.bit_count() + crossings + later < self._question.min_crossings
            or not self._pairs_are_as_wished(board, index, spot)
        ):
            return None
        touches = board.sheet.beside(bits & ~board.filled, spot.direction.other) & board.filled
        is_away = (spot, length) not in self._homes
        size = self._size(box)
        worth = (size, -crossings) if self._goal.shrinks else (-crossings, size)
        return apart, is_away, bool(touches), index in self._question.optional, *worth, -length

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
    return min(board.parts, key=int.bit_count), list(Direction)

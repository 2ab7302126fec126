"""Choosing the words that a neighbourhood frees."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from gridwright.models.crossword.engines.lns.board import Board, CellSet, Piece, members
from gridwright.models.crossword.engines.lns.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.engines.lns.worth import Worth
from gridwright.models.crossword.handles import ZERO, Handle, Kind

_ENDS = 2
"""The cells before and after a word can be at fault, as its letters can."""
_DRAWS = 3


class FreeWords(NamedTuple):
    words: list[int]
    aims: list[Piece]
    """Spots for which room is being made."""
    wished: tuple[int, ...]
    """The words of a broken wish."""


@dataclass(frozen=True)
class Freeing:
    board: Board
    worth: Worth
    random: Random

    def choose(self, missing: Sequence[int], broken: Handle = ZERO) -> FreeWords:
        """Some unplaced words, those in their way, and others nearby or near a broken wish."""
        board, random = self.board, self.random
        waiting = self._waiting(missing)
        aimed = waiting[:1] or self._least_crossed()
        aims = [*filter(None, map(self._near_fit, aimed))]
        placed = [word for aim in aims for word in board.in_the_way_of(aim)]
        placed += [word for word in aimed if word in board.pieces]
        placed += [word for word in broken.words if word in board.pieces]
        if broken.kind is Kind.FILLED:
            focus = board.window.only(broken.cell)
            placed += board.words_on(focus)
        elif placed and random.random() < NEIGHBOURHOODS.near_aim_chance:
            focus = board.pieces[placed[-1]].cells
        else:
            focus = 0
        is_built = len(board.pieces) > len(missing)
        if is_built and random.random() < NEIGHBOURHOODS.loose_chance:
            placed = self._with_loose_words(placed, focus)
        else:
            count = min(NEIGHBOURHOODS.nearest_words, random.randint(0, len(board.pieces)))
            placed += self._nearest(focus, count)
        return FreeWords([*dict.fromkeys([*placed, *waiting, *broken.words])], aims, broken.words)

    def _waiting(self, missing: Sequence[int]) -> list[int]:
        """The missing words that are worth most, give or take chance, and a few optional ones."""
        spare = sorted(self.board.window.problem.optional - self.board.pieces.keys())
        spare = self.random.sample(spare, min(NEIGHBOURHOODS.words_to_weigh, len(spare)))
        urgent = sorted(missing, key=lambda word: -self._roughly(self.worth.of_word(word)))
        waiting = self._ring_closers_first(urgent, NEIGHBOURHOODS.waiting_words)
        return waiting + self._ring_closers_first(spare, NEIGHBOURHOODS.spare_words)

    def _ring_closers_first(self, words: list[int], count: int) -> list[int]:
        if len(words) <= count:
            return words
        weighed = words[: NEIGHBOURHOODS.words_to_weigh]
        return sorted(weighed, key=self._can_cross_twice, reverse=True)[:count]

    def _can_cross_twice(self, word: int) -> bool:
        board = self.board
        return any(board.matches(word, s)[1] & board.starts(word, s) for s in board.window.steps)

    def _least_crossed(self) -> list[int]:
        """A word that may do better elsewhere."""
        words = [*self.board.pieces]
        return sorted(self.random.sample(words, min(_DRAWS, len(words))), key=self._crossings)[:1]

    def _crossings(self, word: int) -> int:
        return (self.board.pieces[word].cells & self.board.crossings).bit_count()

    def _near_fit(self, word: int) -> Piece | None:
        """A spot for a word where little is in its way."""
        board, window, count = self.board, self.board.window, NEIGHBOURHOODS.near_fits_to_weigh
        useful = {}
        for step in window.steps:
            once, twice = board.matches(word, step)
            useful[step] = twice if word in board.pieces else once
        if any(pinned == word and pin.cell for pinned, pin in window.problem.pins):
            useful = dict.fromkeys(useful, window.open)  # Perhaps nothing crosses it there yet.
        spots: list[tuple[int, int]] = []
        for faults in range(_ENDS, len(window.problem.words[word]) + _ENDS + 1):
            starts = {step: board.starts(word, step, faults) & useful[step] for step in useful}
            spots = [(start, step) for step in starts for start in members(starts[step])]
            if len(spots) >= count:
                break

        def hindrance(piece: Piece) -> float:
            words = board.in_the_way_of(piece)
            lost = board.cut_off(words).bit_count()
            crossed = sum(map(self._crossings, words)) * NEIGHBOURHOODS.crossing_hindrance
            return self._roughly(sum(map(self.worth.of_word, words)) + lost + crossed)

        some = self.random.sample(spots, min(count, len(spots)))
        return min((window.piece(word, *spot) for spot in some), key=hindrance, default=None)

    def _with_loose_words(self, given: list[int], focus: CellSet) -> list[int]:
        """Add words on which few others hang. One that holds a layout together seldom moves."""
        board, most = self.board, NEIGHBOURHOODS.loose_cells
        words = given if board.cut_off(given).bit_count() <= most else []
        lost = board.cut_off(words)
        for word in self._nearest(focus, NEIGHBOURHOODS.loose_words_to_try):
            more = board.cut_off([*words, word])
            if more.bit_count() <= min(most, lost.bit_count() + NEIGHBOURHOODS.loose_cells_each):
                words, lost = [*words, word], more
        return given + words + board.words_on(lost)

    def _nearest(self, focus: CellSet, count: int) -> list[int]:
        """The words nearest to these cells or, given none, to any word."""
        board, near = self.board, list[int]()
        while len(near) < min(count, len(board.pieces)):
            focus = board.window.around(focus or self.random.choice([*board.pieces.values()]).cells)
            ring = [word for word in board.words_on(focus) if word not in near]
            near += self.random.sample(ring, len(ring))
        return near[:count]

    def _roughly(self, worth: float) -> float:
        return worth * self.random.uniform(1, NEIGHBOURHOODS.choice_noise)

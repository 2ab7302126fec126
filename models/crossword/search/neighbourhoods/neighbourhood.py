"""Choosing a neighbourhood: which words are free, and the few spots that each is offered."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from gridwright.models.crossword.search.neighbourhoods.board import Board, CellSet, Piece, members
from gridwright.models.crossword.search.neighbourhoods.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.search.neighbourhoods.worth import Worth

T = TypeVar("T")

_MOST_FAULTS = 6


@dataclass(frozen=True)
class Neighbourhood:
    fixed: Board
    islands: list[CellSet]
    """The connected parts of the fixed words, the largest first."""
    lifted: list[Piece]
    """Where the free words were. These are the first spots on offer."""
    offers: dict[Piece, float]
    """Spots that are legal among the fixed words, each with its worth there."""


@dataclass(frozen=True)
class Chooser:
    worth: Worth
    random: Random

    def near_fit(self, board: Board, word: int) -> CellSet:
        """The cells of a spot where few words are in this one's way."""
        window = board.window
        for faults in range(self.random.randint(1, 3), _MOST_FAULTS):
            spots = [
                (start, step)
                for step in window.steps
                for start in members(
                    board.starts(word, step, faults) & board.matches(word, step)[0]
                )
            ]
            if spots:
                return window.piece(word, *self.random.choice(spots)).cells
        pins = [pin.cell for pinned, pin in window.problem.pins if pinned == word and pin.cell]
        return window.only(pins[0]) if pins else 0

    def words_near(self, board: Board, focus: CellSet, count: int) -> list[int]:
        """The words nearest to these cells or, given none, to any letter."""
        count = min(count, len(board.pieces))
        if count and not focus:
            focus = 1 << self.random.choice([*members(self._any(board).cells)])
        near: list[int] = []
        while len(near) < count:
            focus = board.window.around(focus)
            ring = [word for word in board.words_on(focus) if word not in near]
            near += self.random.sample(ring, len(ring))
        return near[:count]

    def neighbourhood(
        self, board: Board, placed: Collection[int], waiting: Sequence[int], wished: Collection[int]
    ) -> Neighbourhood:
        """Free these placed words and these waiting ones. The `wished` get a wider choice."""
        fixed = board.copy()
        lifted = fixed.lift(placed)
        islands = fixed.islands()
        while islands[1:] and islands[-1].bit_count() <= NEIGHBOURHOODS.small_island_cells:
            lifted += fixed.lift(fixed.words_on(islands.pop()))
        free = [*(piece.word for piece in lifted), *waiting]
        starts = {(w, step): fixed.starts(w, step) for w in free for step in board.window.steps}
        old = [piece for piece in lifted if starts[piece.word, piece.step] >> piece.start & 1]
        offers = self._weighed(old or ([] if islands else self._anywhere(fixed, starts)), fixed)

        def offer(crossed: Board, count: int) -> None:
            for word in free:
                times = NEIGHBOURHOODS.spots_for_a_wish if word in wished else 1
                spots = self._crossing(crossed, word, starts, times * NEIGHBOURHOODS.spots_to_weigh)
                worth = self._weighed([piece for piece in spots if piece not in offers], fixed)
                offers.update(sorted(worth.items(), key=lambda item: -item[1])[: times * count])

        offer(fixed, NEIGHBOURHOODS.spots_on_fixed_words)
        offer(Board(board.window, offers), NEIGHBOURHOODS.spots_on_free_words)
        return Neighbourhood(fixed, islands, old, offers)

    def _crossing(
        self, crossed: Board, word: int, starts: dict[tuple[int, int], CellSet], count: int
    ) -> list[Piece]:
        """Some of a word's legal spots that cross these words: first those that do so twice."""
        window = crossed.window
        better: list[tuple[int, int]] = []
        others: list[tuple[int, int]] = []
        for step in window.steps:
            if legal := starts[word, step]:
                once, twice = crossed.matches(word, step)
                better += ((start, step) for start in members(legal & twice))
                others += ((start, step) for start in members(legal & once & ~twice))
        spots = self._some(better, count)
        spots += self._some(others, count - len(spots))
        return [window.piece(word, *spot) for spot in spots]

    def _anywhere(self, fixed: Board, starts: dict[tuple[int, int], CellSet]) -> list[Piece]:
        """One spot on an empty board, from which a layout can grow."""
        for (word, step), legal in self._some([*starts.items()], len(starts)):
            if legal:
                return [fixed.window.piece(word, self.random.choice([*members(legal)]), step)]
        return []

    def _weighed(self, pieces: list[Piece], fixed: Board) -> dict[Piece, float]:
        return {
            piece: worth + NEIGHBOURHOODS.noise * self.random.expovariate(1)
            for piece, worth in self.worth.of_spots(pieces, fixed).items()
        }

    def _some(self, items: list[T], count: int) -> list[T]:
        return self.random.sample(items, min(count, len(items)))

    def _any(self, board: Board) -> Piece:
        return self.random.choice([*board.pieces.values()])

"""A neighbourhood: the fixed words, and the few spots that each free word is offered."""

from random import Random
from typing import TypeVar

from gridwright.models.crossword.engines.lns.board import Board, Piece, members
from gridwright.models.crossword.engines.lns.freeing import FreeWords
from gridwright.models.crossword.engines.lns.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.engines.lns.worth import Worth

Item = TypeVar("Item")


class Neighbourhood:
    def __init__(self, board: Board, free: FreeWords, worth: Worth, random: Random) -> None:
        self._worth, self._random, self._wished = worth, random, free.wished
        self.fixed = fixed = board.copy()
        lifted = fixed.lift([word for word in free.words if word in board.pieces])
        self.islands = islands = fixed.islands()
        """The connected parts of the fixed words, the largest first."""
        while islands[1:] and islands[-1].bit_count() <= NEIGHBOURHOODS.small_island_cells:
            lifted += fixed.lift(fixed.words_on(islands.pop()))
        self._words = [*dict.fromkeys([*free.words, *(piece.word for piece in lifted)])]
        self._legal = {
            (word, step): fixed.starts(word, step)
            for word in self._words
            for step in board.window.steps
        }
        starts_afresh = not islands and (not lifted or random.randrange(2))
        self.old = [] if starts_afresh else [*filter(self._is_legal, lifted)]
        """Where the free words were. These are the first spots on offer."""
        self.offers: dict[Piece, float] = {}
        """Spots that are legal among the fixed words, each with its worth there."""
        self.offers |= self._weighed(self._first_spot() if starts_afresh else self.old)
        self.offers |= self._weighed([*filter(self._is_legal, free.aims)])
        self._offer_spots_on(fixed, NEIGHBOURHOODS.spots_on_fixed_words)
        self._offer_spots_on(Board(board.window, self.offers), NEIGHBOURHOODS.spots_on_free_words)

    def _offer_spots_on(self, crossed: Board, count: int) -> None:
        """For each free word, the best of some spots that cross these words."""
        for word in self._words:
            times = NEIGHBOURHOODS.spots_for_a_wish if word in self._wished else 1
            worth = self._weighed(
                self._crossing(crossed, word, times * NEIGHBOURHOODS.spots_to_weigh)
            )
            self.offers.update(sorted(worth.items(), key=lambda item: -item[1])[: times * count])

    def _crossing(self, crossed: Board, word: int, count: int) -> list[Piece]:
        """Some of a word's legal spots that cross these words: first those that do so twice."""
        better: list[tuple[int, int]] = []
        others: list[tuple[int, int]] = []
        for step in crossed.window.steps:
            if legal := self._legal[word, step]:
                once, twice = crossed.matches(word, step)
                if crossed is not self.fixed:
                    twice = once & self.fixed.matches(word, step)[0]  # These close a ring.
                better += ((start, step) for start in members(legal & twice))
                others += ((start, step) for start in members(legal & once & ~twice))
        spots = self._some(better, count)
        spots += self._some(others, count - len(spots))
        return [crossed.window.piece(word, *spot) for spot in spots]

    def _first_spot(self) -> list[Piece]:
        """One spot on an empty board, from which a layout can grow: a pinned one, if any."""
        window = self.fixed.window
        legal = {way: starts for way, starts in self._legal.items() if starts}
        pinned = [way for way, starts in legal.items() if starts.bit_count() == 1]
        return [
            window.piece(word, self._random.choice([*members(legal[word, step])]), step)
            for word, step in self._some(pinned or [*legal], 1)
        ]

    def _weighed(self, pieces: list[Piece]) -> dict[Piece, float]:
        new = [piece for piece in pieces if piece not in self.offers]
        return {
            piece: worth + NEIGHBOURHOODS.noise * self._random.expovariate(1)
            for piece, worth in self._worth.of_spots(new, self.fixed).items()
        }

    def _is_legal(self, piece: Piece) -> bool:
        return bool(self._legal[piece.word, piece.step] >> piece.start & 1)

    def _some(self, items: list[Item], count: int) -> list[Item]:
        return items if len(items) <= count else self._random.sample(items, count)

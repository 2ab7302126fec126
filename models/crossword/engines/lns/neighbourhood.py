"""Choosing a neighbourhood: which words are freed, and the few spots that each is offered."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from gridwright.models.crossword.engines.bitboard import Bitboard, CellSet, Piece, members
from gridwright.models.crossword.engines.lns.parameters import LNS
from gridwright.models.crossword.engines.lns.rewards import Rewards
from gridwright.models.crossword.handles import ZERO, Handle, Kind
from gridwright.models.crossword.layout import Spot
from gridwright.models.geometry import Direction

Item = TypeVar("Item")

_ENDS = 2
"""A spot can be illegal in the cells before and after the word, as well as in its letters."""
_WORDS_TO_SAMPLE = 3


class FreeWords(NamedTuple):
    words: list[int]
    aims: list[Piece]
    """Spots that are nearly legal. The words in their way are among those freed."""
    wished: tuple[int, ...]
    """The words of a broken wish."""


@dataclass(frozen=True)
class FreeWordChooser:
    board: Bitboard
    rewards: Rewards
    random: Random

    def choose(self, missing: Sequence[int], broken: Handle = ZERO) -> FreeWords:
        """Some unplaced words, those in their way, and others nearby or near a broken wish."""
        board, random = self.board, self.random
        waiting = self._waiting(missing)
        aimed = waiting[:1] or self._least_crossed()
        aims = [*filter(None, map(self._near_fit, aimed))]
        if broken.kind is Kind.LETTER and (writing := self._spots_writing(broken)):
            return self._for_a_letter(writing, waiting)
        placed = [word for aim in aims for word in board.in_the_way_of(aim)]
        placed += [word for word in aimed if word in board.pieces]
        placed += [word for word in broken.words if word in board.pieces]
        if broken.kind in (Kind.FILLED, Kind.LETTER):
            focus = board.window.only(broken.cell)
            placed += board.words_on(focus)
        elif placed and random.random() < LNS.near_aim_chance:
            focus = board.pieces[placed[-1]].cells
        else:
            focus = 0
        is_built = len(board.pieces) > len(missing)
        if is_built and random.random() < LNS.loose_chance:
            placed = self._with_loose_words(placed, focus)
        else:
            count = min(LNS.nearest_words, random.randint(0, len(board.pieces)))
            placed += self._nearest(focus, count)
        return FreeWords([*dict.fromkeys([*placed, *waiting, *broken.words])], aims, broken.words)

    def _waiting(self, missing: Sequence[int]) -> list[int]:
        """The missing words with the highest rewards, with some noise, and a few optional ones."""
        spare = sorted(self.board.window.problem.optional - self.board.pieces.keys())
        spare = self.random.sample(spare, min(LNS.words_to_weigh, len(spare)))
        urgent = sorted(missing, key=lambda word: -self._with_noise(self.rewards.of_word(word)))
        waiting = self._ring_closers_first(urgent, LNS.waiting_words)
        return waiting + self._ring_closers_first(spare, LNS.spare_words)

    def _ring_closers_first(self, words: list[int], count: int) -> list[int]:
        if len(words) <= count:
            return words
        weighed = words[: LNS.words_to_weigh]
        return sorted(weighed, key=self._can_cross_twice, reverse=True)[:count]

    def _can_cross_twice(self, word: int) -> bool:
        board = self.board
        return any(board.matches(word, s)[1] & board.starts(word, s) for s in board.window.steps)

    def _least_crossed(self) -> list[int]:
        """A word that may do better elsewhere."""
        words = [*self.board.pieces]
        return sorted(
            self.random.sample(words, min(_WORDS_TO_SAMPLE, len(words))), key=self._crossings
        )[:1]

    def _crossings(self, word: int) -> int:
        return (self.board.pieces[word].cells & self.board.crossings).bit_count()

    def _near_fit(self, word: int) -> Piece | None:
        """A spot for a word where little is in its way."""
        board, window, count = self.board, self.board.window, LNS.near_fits_to_weigh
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
        return self._least_obstructed([window.piece(word, *spot) for spot in spots])

    def _spots_writing(self, wanted: Handle) -> list[Piece]:
        """The spots that put a wished letter in its cell, unless it is there already."""
        window = self.board.window
        if window.only(wanted.cell) & self.board.holding.get(wanted.letter, 0):
            return []
        spots = (
            (word, Spot(wanted.cell.step(direction, -k), direction))
            for word, letters in enumerate(window.problem.words)
            for k, letter in enumerate(letters)
            if letter == wanted.letter
            for direction in Direction
        )
        return [*window.pieces(spots)]

    def _for_a_letter(self, spots: list[Piece], waiting: list[int]) -> FreeWords:
        """Clear the way for one of the spots, and offer several. The rest are to connect it."""
        spots = self.random.sample(spots, min(LNS.spots_for_a_letter, len(spots)))
        best = self._least_obstructed(spots) or spots[0]
        nearby = [*self.board.in_the_way_of(best), *self._nearest(best.cells, LNS.nearest_words)]
        words = [*(spot.word for spot in spots), *nearby, *waiting]
        return FreeWords([*dict.fromkeys(words)], spots, (best.word,))

    def _least_obstructed(self, pieces: list[Piece]) -> Piece | None:
        board = self.board

        def obstruction(piece: Piece) -> float:
            words = board.in_the_way_of(piece)
            lost = board.cut_off(words).bit_count()
            crossed = sum(map(self._crossings, words)) * LNS.crossing_obstruction
            return self._with_noise(sum(map(self.rewards.of_word, words)) + lost + crossed)

        some = self.random.sample(pieces, min(LNS.near_fits_to_weigh, len(pieces)))
        return min(some, key=obstruction, default=None)

    def _with_loose_words(self, given: list[int], focus: CellSet) -> list[int]:
        """Add words whose removal cuts off little. One that joins large parts can seldom move."""
        board, most = self.board, LNS.loose_cells
        words = given if board.cut_off(given).bit_count() <= most else []
        lost = board.cut_off(words)
        for word in self._nearest(focus, LNS.loose_words_to_try):
            more = board.cut_off([*words, word])
            if more.bit_count() <= min(most, lost.bit_count() + LNS.loose_cells_each):
                words, lost = [*words, word], more
        return given + words + board.words_on(lost)

    def _nearest(self, focus: CellSet, count: int) -> list[int]:
        """The words nearest to these cells or, if there are none, to a random word."""
        board, near = self.board, list[int]()
        while len(near) < min(count, len(board.pieces)):
            focus = board.window.around(focus or self.random.choice([*board.pieces.values()]).cells)
            ring = [word for word in board.words_on(focus) if word not in near]
            near += self.random.sample(ring, len(ring))
        return near[:count]

    def _with_noise(self, value: float) -> float:
        return value * self.random.uniform(1, LNS.choice_noise)


class Neighbourhood:
    """The fixed words, and the spots on offer to the free ones."""

    def __init__(self, board: Bitboard, free: FreeWords, rewards: Rewards, random: Random) -> None:
        self._rewards, self._random, self._wished = rewards, random, free.wished
        self.fixed = fixed = board.copy()
        lifted = fixed.lift([word for word in free.words if word in board.pieces])
        self.islands = islands = fixed.islands()
        """The connected parts of the fixed words, the largest first."""
        while islands[1:] and islands[-1].bit_count() <= LNS.small_island_cells:
            lifted += fixed.lift(fixed.words_on(islands.pop()))
        self._words = [*dict.fromkeys([*free.words, *(piece.word for piece in lifted)])]
        self._legal = {
            (word, step): fixed.starts(word, step)
            for word in self._words
            for step in board.window.steps
        }
        starts_empty = not islands and (not lifted or random.randrange(2))
        self.old = [] if starts_empty else [*filter(self._is_legal, lifted)]
        """Where the free words were. These are the first spots on offer."""
        self.offers: dict[Piece, float] = {}
        """Spots that are legal among the fixed words, each with its reward."""
        self.offers |= self._weighed(self._first_spot(free.aims) if starts_empty else self.old)
        self.offers |= self._weighed([*filter(self._is_legal, free.aims)])
        self._offer_spots_on(fixed, LNS.spots_on_fixed_words)
        self._offer_spots_on(Bitboard(board.window, self.offers), LNS.spots_on_free_words)

    def _offer_spots_on(self, crossed: Bitboard, count: int) -> None:
        """For each free word, the best of some spots that cross these words."""
        for word in self._words:
            times = LNS.spots_for_a_wish if word in self._wished else 1
            spots = self._weighed(self._crossing(crossed, word, times * LNS.spots_to_weigh))
            self.offers.update(sorted(spots.items(), key=lambda item: -item[1])[: times * count])

    def _crossing(self, crossed: Bitboard, word: int, count: int) -> list[Piece]:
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

    def _first_spot(self, aims: list[Piece]) -> list[Piece]:
        """One spot on an empty board, from which a layout can grow: a wished one, if any."""
        if wished := [aim for aim in aims if aim.word in self._wished]:
            return wished[:1]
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
            piece: reward + LNS.noise * self._random.expovariate(1)
            for piece, reward in self._rewards.of_spots(new, self.fixed).items()
        }

    def _is_legal(self, piece: Piece) -> bool:
        return bool(self._legal[piece.word, piece.step] >> piece.start & 1)

    def _some(self, items: list[Item], count: int) -> list[Item]:
        return items if len(items) <= count else self._random.sample(items, count)

"""The terms of a neighbourhood's objective: a reward for each word, spot and crossing.

Few neighbourhoods can improve the real objective. So this one also rewards what helps later:
taking little room, and placing the words that have been left out for longest. Room is measured in
cell corners, since words that cross or lie diagonally share them.
"""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from gridwright.models.crossword.engines.bitboard import ACROSS, Bitboard, CellSet, Piece, members
from gridwright.models.crossword.engines.lns.parameters import LNS
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal

_CORNERS_OF_A_CELL = 4


class Rewards:
    def __init__(self, problem: Problem, goal: Goal) -> None:
        self._problem, self._points = problem, goal.worth
        self.omission_penalties: dict[int, float] = defaultdict(float)
        self._worth_placing = problem.optional - problem.fillers
        if isinstance(goal, OwnGoal) and not problem.wanted:
            self._worth_placing = frozenset()
        self._pinned = {word for word, pin in problem.pins if pin.cell}
        self._scale = 0.0
        if points := goal.worth:
            letters = [letter for word in problem.words for letter in word]
            crossing = fmean(map(points.of_crossing, letters))
            word = fmean(map(points.of_word, problem.words)) if problem.optional else 0
            typical = crossing / LNS.scored_crossing_reward
            typical += word / LNS.scored_word_reward
            self._scale = 1 / typical if typical else 0

    def of_word(self, word: int) -> float:
        letters = self._problem.words[word]
        if word in self._problem.optional:
            if self._points and (points := self._points.of_word(letters)):
                return self._scale * points
            return LNS.scored_word_reward * (word in self._worth_placing)
        base = LNS.word_reward + LNS.letter_reward * len(letters)
        base *= LNS.pinned_factor if word in self._pinned else 1 + (word in self._problem.wished)
        return base + self.omission_penalties[word]

    def of_crossing(self, letter: str) -> float:
        scored = self._scale * self._points.of_crossing(letter) if self._points else 0
        return LNS.crossing_reward + scored

    def of_free_crossing(self, letter: str) -> float:
        """Each of two free words has paid for the corners of their shared cell. Refund one."""
        return self.of_crossing(letter) + _CORNERS_OF_A_CELL

    def of_spots(self, pieces: Iterable[Piece], fixed: Bitboard) -> dict[Piece, float]:
        """Each spot's crossings with fixed words, less the cell corners that it newly touches."""
        window, occupied = fixed.window, fixed.occupied

        def corners(cells: CellSet) -> CellSet:
            """Each corner has the bit of the cell to its lower right."""
            cells |= cells << ACROSS
            return cells | cells << window.down

        # No two words compete for a corner on the edge of the open cells, so those cost nothing.
        pairs = window.open & window.open << ACROSS
        untaken = pairs & pairs << window.down & ~corners(occupied)
        return {
            piece: sum(
                self.of_crossing(window.letter(piece, cell))
                for cell in members(piece.cells & occupied)
            )
            - (corners(piece.cells) & untaken).bit_count()
            for piece in pieces
        }

    def note(self, left_out: Iterable[int]) -> None:
        """The penalty for a word rises for as long as it stays unplaced."""
        for word in self.omission_penalties:
            self.omission_penalties[word] *= 1 - LNS.omission_decay
        for word in left_out:
            self.omission_penalties[word] += LNS.omission_penalty

    def score(self, board: Bitboard) -> int:
        """The goal's own value, where that is a sum over words and crossed letters."""
        points, crossings = self._points, board.crossings
        assert points
        return sum(points.of_word(self._problem.words[word]) for word in board.pieces) + sum(
            points.of_crossing(letter) * (cells & crossings).bit_count()
            for letter, cells in board.holding.items()
        )

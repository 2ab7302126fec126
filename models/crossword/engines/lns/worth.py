"""What a neighbourhood's objective pays for each word, spot and crossing.

Few neighbourhoods can improve the goal itself. So the objective also likes what helps later: words
that take little room, and placing the words that have long been left out.
"""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from gridwright.models.crossword.engines.lns.board import Board, Piece, members
from gridwright.models.crossword.engines.lns.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import OwnGoal

_CORNERS_OF_A_CELL = 4


class Worth:
    def __init__(self, problem: Problem, goal: Goal) -> None:
        self._problem, self._points = problem, goal.worth
        self.grudges: dict[int, float] = defaultdict(float)
        self._welcome = problem.optional - problem.fillers
        if isinstance(goal, OwnGoal) and not problem.wanted:
            self._welcome = frozenset()
        self._scale = 0.0
        if points := goal.worth:
            letters = [letter for word in problem.words for letter in word]
            crossing = fmean(map(points.of_crossing, letters))
            word = fmean(map(points.of_word, problem.words)) if problem.optional else 0
            typical = crossing / NEIGHBOURHOODS.scored_crossing_worth
            typical += word / NEIGHBOURHOODS.scored_word_worth
            self._scale = 1 / typical if typical else 0

    def of_word(self, word: int) -> float:
        letters = self._problem.words[word]
        if word in self._problem.optional:
            if self._points and (points := self._points.of_word(letters)):
                return self._scale * points
            return NEIGHBOURHOODS.scored_word_worth * (word in self._welcome)
        base = NEIGHBOURHOODS.word_worth + NEIGHBOURHOODS.letter_worth * len(letters)
        return base * (1 + (word in self._problem.wished)) + self.grudges[word]

    def of_crossing(self, letter: str) -> float:
        scored = self._scale * self._points.of_crossing(letter) if self._points else 0
        return NEIGHBOURHOODS.crossing_worth + scored

    def of_free_crossing(self, letter: str) -> float:
        """Both of two free words have been charged for the corners of the cell that they share."""
        return self.of_crossing(letter) + _CORNERS_OF_A_CELL

    def of_spots(self, pieces: Iterable[Piece], fixed: Board) -> dict[Piece, float]:
        """Each one's crossings with fixed words, less the corners that it newly takes."""
        window, occupied = fixed.window, fixed.occupied
        untaken = ~(window.corners(occupied) | window.rim)
        return {
            piece: sum(
                self.of_crossing(window.letter(piece, cell))
                for cell in members(piece.cells & occupied)
            )
            - (window.corners(piece.cells) & untaken).bit_count()
            for piece in pieces
        }

    def note(self, left_out: Iterable[int]) -> None:
        for word in self.grudges:
            self.grudges[word] *= 1 - NEIGHBOURHOODS.forgiveness
        for word in left_out:
            self.grudges[word] += NEIGHBOURHOODS.grudge

    def score(self, board: Board) -> int:
        """The goal's own value, where that is a sum over words and crossed letters."""
        points, crossings = self._points, board.crossings
        assert points
        return sum(points.of_word(self._problem.words[word]) for word in board.pieces) + sum(
            points.of_crossing(letter) * (cells & crossings).bit_count()
            for letter, cells in board.holding.items()
        )

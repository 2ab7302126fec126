"""A problem and a goal in the terms of the compiled search: a frame, and numbers for the words.

*Score* is exact, and orders layouts as the goal does: needed words first, then the goal, then
crossings. *Worth* is the smoother measure that the search climbs, counted in typical words.
"""

from collections import Counter
from functools import cached_property
from statistics import fmean

from gridwright.models.crossword.engines.beam.kernel.state import BOARD_SIDE
from gridwright.models.crossword.engines.beam.parameters import (
    FOR_COUNTS,
    FOR_LETTER_VALUES,
    FOR_TIES,
)
from gridwright.models.crossword.layout import pair
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.objectives import INTERSECTIONS, POINTS, Goal
from gridwright.models.crossword.points import Points
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import (
    Apart,
    Cross,
    Frame,
    InShape,
    MinIntersections,
    MinWords,
    Require,
)
from gridwright.models.geometry import Box

_MOST_CROSSINGS = BOARD_SIDE**2
_SUPPORTED_WISHES = Frame | InShape | Require | Cross | Apart | MinWords | MinIntersections
_CELLS_PER_LETTER = 2
"""A list with this much room can go in whole."""


class BeamTask:
    def __init__(self, problem: Problem, goal: Goal) -> None:
        assert goal.worth
        self.problem = problem
        self.frame = _frame(problem)
        usable = [i for i, word in enumerate(problem.words) if len(word) <= problem.longest_line]
        self._needed = set(problem.required)
        points = goal.worth
        has_a_table = isinstance(points.letter, dict) or isinstance(points.crossed, dict)
        self.parameters = FOR_LETTER_VALUES if has_a_table else FOR_COUNTS
        if goal is INTERSECTIONS and problem.min_words > max(len(self._needed), 1):
            points, self.parameters = Points(word=1), FOR_TIES

        letters = Counter(letter for index in usable for letter in problem.words[index])
        self._of_word = {index: points.of_word(problem.words[index]) for index in usable}
        self._of_letter = {letter: points.of_crossing(letter) for letter in letters} | {BLANK: 0}
        word = fmean(self._of_word.values())
        crossing = fmean(map(self._of_letter.__getitem__, letters), letters.values())
        self._typical = word + crossing or 1
        self._crossing_bonus = 0 if crossing else self.parameters.crossing_worth
        self.needed_score = _MOST_CROSSINGS * (
            1 + sum(self._of_word.values()) + _MOST_CROSSINGS * max(self._of_letter.values())
        )
        self.indices = sorted(usable, key=self._density, reverse=True)
        """The words that fit, the most promising first."""
        self.numbers = {index: number for number, index in enumerate(self.indices)}
        self.wishes = dict.fromkeys(problem.crossed, 1)
        self.wishes |= {pair(*wish.words): -1 for wish in problem.wishes_of(Apart)}
        self.all_needed_worth = sum(map(self._needed_worth, usable))
        self.all_needed_worth += self.parameters.wish_worth * len(problem.crossed)

    @cached_property
    def crowding(self) -> float:
        """The share of the frame that the required words take."""
        letters = sum(len(self.problem.words[index]) for index in self._needed)
        return min(1, _CELLS_PER_LETTER * letters / self.frame.area)

    def word_score(self, index: int) -> int:
        return _MOST_CROSSINGS * self._of_word[index] + self.needed_score * (index in self._needed)

    def letter_score(self, letter: str) -> int:
        return _MOST_CROSSINGS * self._of_letter[letter] + 1

    def word_worth(self, index: int) -> float:
        return self._of_word[index] / self._typical + self._needed_worth(index)

    def letter_worth(self, letter: str) -> float:
        return self._of_letter[letter] / self._typical + self._crossing_bonus

    def _needed_worth(self, index: int) -> float:
        return self.parameters.need * len(self.problem.words[index]) * (index in self._needed)

    def promise(self, index: int) -> float:
        return sum(map(self.letter_worth, self.problem.words[index]))

    def _density(self, index: int) -> tuple[bool, float]:
        worth = self.word_worth(index) + self.parameters.promise_weight * self.promise(index)
        return index in self._needed, worth / (len(self.problem.words[index]) + 1)


def suits(problem: Problem, goal: Goal) -> bool:
    """Whether the beam is of use. Where every word is required, the annealer does better."""
    chooses = bool(goal.worth and problem.optional)
    return chooses and _supports_the_wishes(problem, goal) and _fits_the_board(problem)


def _supports_the_wishes(problem: Problem, goal: Goal) -> bool:
    if goal.name == POINTS.name and problem.min_words > 1:
        return False
    return all(isinstance(wish, _SUPPORTED_WISHES) for wish in problem.wishes)


def _fits_the_board(problem: Problem) -> bool:
    """Whether the board has all the room that the words can use, and any of them fits."""
    lengths = [len(word) for word in problem.words if len(word) <= problem.longest_line]
    if not lengths or max(lengths) > BOARD_SIDE:
        return False
    if problem.shape:
        return max(problem.shape.box) <= BOARD_SIDE
    is_roomy = _frame(problem).area >= _CELLS_PER_LETTER * sum(lengths)
    return is_roomy or max(problem.limit) <= BOARD_SIDE


def _frame(problem: Problem) -> Box:
    return Box(*(min(side, BOARD_SIDE) for side in problem.limit))

"""The Python side of a tree search: a problem in, a layout or a refutation out."""

from abc import ABC, abstractmethod

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.bounds.adjacency import find_adjacencies
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.engines.tree.state import (
    COL,
    EXHAUSTED,
    FOUND,
    ROW,
    RUNS_DOWN,
    WORD,
    WORK_LEFT,
    Lexicon,
    Numbers,
)
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Cell, Direction
from gridwright.models.result import Status


class TreeSearch(ABC):
    """An exhaustive search that can be left and taken up again."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        # Long words first: they have the fewest spots, and rule out the most.
        self.order = sorted(range(len(problem.words)), key=lambda i: -len(problem.words[i]))
        self.lexicon = self._make_lexicon()
        self.counters = np.zeros(2, np.int64)

    @abstractmethod
    def _go_on(self) -> int:
        """Run the compiled search, and say how it ended."""

    @abstractmethod
    def _found(self) -> Numbers:
        """The spots of the layout that it ended on."""

    def run(self, budget: Budget) -> Layout | Status:
        """A layout, or INFEASIBLE if there is none, or UNKNOWN when the budget ends first."""
        while not budget.exhausted:
            self.counters[WORK_LEFT] = work = int(TREES.seconds_per_call * TREES.work_per_second)
            ending = self._go_on()
            budget.charge((work - int(self.counters[WORK_LEFT])) / TREES.work_per_second)
            if ending == EXHAUSTED:
                return Status.INFEASIBLE
            if ending == FOUND:
                budget.charge(TREES.seconds_per_layout)
                # Wishes about the whole, such as its aspect, are judged here.
                layout = self._layout()
                for image in filter(self.problem.admits, self._images(layout)):
                    return image
        return Status.UNKNOWN

    def _images(self, layout: Layout) -> list[Layout]:
        """The layouts that this one stands for."""
        return [layout]

    def _each_depth(self, *shape: int) -> Numbers:
        """Zeros of this shape for each number of placed words, from none to all."""
        return np.zeros((len(self.order) + 1, *shape), np.int64)

    def _layout(self) -> Layout:
        directions = Direction.ACROSS, Direction.DOWN
        spots = (
            (self.order[spot[WORD]], Spot(Cell(spot[ROW], spot[COL]), directions[spot[RUNS_DOWN]]))
            for spot in self._found().tolist()
        )
        return Layout.in_corner(self.problem.words, spots)

    def _make_lexicon(self) -> Lexicon:
        words = [self.problem.words[index] for index in self.order]
        longest = len(words[0])
        codes = {BLANK: -1}
        text = np.zeros((len(words), longest), np.int64)
        for number, word in enumerate(words):
            text[number, : len(word)] = [codes.setdefault(letter, len(codes)) for letter in word]
        may_touch = np.zeros((len(words), len(words), 2 * longest), np.bool_)
        for first, second, shift in find_adjacencies(words):
            may_touch[first, second, shift + longest] = True
        return Lexicon(text, np.array([len(word) for word in words], np.int64), may_touch)

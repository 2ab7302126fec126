"""A linear programme that bounds a list's crossings and 2x2 blocks far better than counting.

It ignores where words lie. Its variables say only which letters are crossed, and which pairs of
words lie side by side. Every real layout gives a solution with each variable 0 or 1, so no layout
has more than the programme's maximum. adjacency.py defines a rung.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ortools.linear_solver import pywraplp

from gridwright.models.budget import Budget
from gridwright.models.crossword.bounds.adjacency import Adjacency, find_adjacencies
from gridwright.models.crossword.bounds.counting import Capacity
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import Word

_MOST_LETTERS = 700
_ADJACENCIES_IN_A_SECOND = 8000
"""The solve's time grows with the square of the adjacencies."""
_ROUNDING_MARGIN = 0.01
"""Far above the solver's tolerance, so that rounding down never cuts off a true maximum."""


def relaxed_capacity(words: Sequence[Word], budget: Budget) -> Capacity | None:
    """The limits, or None when the programme is too large for the budget."""
    if sum(map(len, words)) > _MOST_LETTERS:
        return None
    adjacencies = list(find_adjacencies(words))
    seconds = (len(adjacencies) / _ADJACENCIES_IN_A_SECOND) ** 2
    if seconds > budget.left:
        return None
    budget.charge(seconds)
    programme = _Programme(words, adjacencies)
    crossings = programme.most(programme.crossings, budget)
    blocks = programme.most(programme.blocks, budget)
    if crossings is None:
        return None
    return Capacity(crossings, crossings if blocks is None else blocks)


class _Programme:
    def __init__(self, words: Sequence[Word], adjacencies: list[Adjacency]) -> None:
        self.words = words
        self.lp: Any = pywraplp.Solver.CreateSolver("GLOP")
        self.crossed = [[self.lp.NumVar(0, int(cell != BLANK), "") for cell in w] for w in words]
        self.touching = {adjacency: self.lp.NumVar(0, 1, "") for adjacency in adjacencies}

        self._pair_up_letters()
        self._touch_once_on_each_side()
        self._match_rungs_to_adjacencies()
        # A crossing has two letters, and a block lies between two pairs of touching words.
        self.crossings = self.lp.Sum([letter for word in self.crossed for letter in word]) / 2
        self.blocks = self.lp.Sum(self._match_blocks_both_ways()) / 2

    def most(self, quantity: Any, budget: Budget) -> int | None:
        if not budget.repeatable:
            self.lp.SetTimeLimit(1 + int(1000 * budget.left))
        self.lp.Maximize(quantity)
        if self.lp.Solve() != pywraplp.Solver.OPTIMAL:
            return None
        return int(self.lp.Objective().Value() + _ROUNDING_MARGIN)

    def _pair_up_letters(self) -> None:
        """A crossing uses two equal letters, so an odd one out stays uncrossed."""
        equal = defaultdict(list)
        for word, crossed in zip(self.words, self.crossed, strict=True):
            for letter, is_crossed in zip(word, crossed, strict=True):
                equal[letter].append(is_crossed)
        for letters in equal.values():
            self.lp.Add(self.lp.Sum(letters) <= len(letters) // 2 * 2)

    def _touch_once_on_each_side(self) -> None:
        """A letter touches at most one parallel word on each side, and only if it is crossed."""
        beside = defaultdict(list)
        for adjacency, touching in self.touching.items():
            for i, j in adjacency.abreast(self.words):
                beside[adjacency.first, i, "after"].append(touching)
                beside[adjacency.second, j, "before"].append(touching)
        for (word, k, _), adjacencies in beside.items():
            self.lp.Add(self.lp.Sum(adjacencies) <= self.crossed[word][k])

    def _match_rungs_to_adjacencies(self) -> None:
        """If two successive letters are both crossed, the crossing words lie side by side there.

        Those two letters are then a rung between them. So for each pair of letters, the rungs that
        words supply equal the rungs that adjacencies need.
        """
        balance = defaultdict(list)
        for word, crossed in zip(self.words, self.crossed, strict=True):
            for letters, (one, other) in zip(pairwise(word), pairwise(crossed), strict=True):
                is_rung = self.lp.NumVar(0, 1, "")
                self.lp.Add(is_rung >= one + other - 1)
                balance[letters].append(is_rung)
        for adjacency, touching in self.touching.items():
            for letters in self._rungs(adjacency):
                balance[letters].append(-touching)
        for terms in balance.values():
            self.lp.Add(self.lp.Sum(terms) == 0)

    def _match_blocks_both_ways(self) -> list[Any]:
        """Two successive rungs form a 2x2 block, which is an adjacency in both directions.

        So each block is counted as often as its transpose.
        """
        seen = defaultdict(list)
        for adjacency, touching in self.touching.items():
            for block in pairwise(self._rungs(adjacency)):
                seen[block].append(touching)
        for ((a, b), (c, d)), adjacencies in seen.items():
            self.lp.Add(self.lp.Sum(adjacencies) == self.lp.Sum(seen.get(((a, c), (b, d)), [])))
        return [touching for adjacencies in seen.values() for touching in adjacencies]

    def _rungs(self, adjacency: Adjacency) -> list[tuple[str, str]]:
        first, second = self.words[adjacency.first], self.words[adjacency.second]
        return [(first[i], second[j]) for i, j in adjacency.abreast(self.words)]

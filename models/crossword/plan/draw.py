"""Drawing words from a long list by the seed, and swapping those that will not go in."""

from collections.abc import Callable
from heapq import nlargest
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schedule.parameters import STAGES
from gridwright.models.errors import InputError

Fit = Callable[[Problem, Layout | None, Budget], Layout | None]
"""Places as many of a problem's words as it can, going on from a layout."""

_ROUNDS = 3
"""How often each waiting word may come up, before the draw is given up."""
_SECONDS_A_WORD = 1e-6
"""The nominal cost of a swap, for each word of the list."""


class Draw:
    """`drawn` are indices of the whole problem. The words that wishes and rules name come first."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._problem = problem
        self._count = problem.puzzle.wishes.pick or 0
        rules = own_rules(problem)
        self._named = sorted(
            {*problem.wished, *(rules.asked_for if rules else ())} - problem.fillers
        )
        if len(self._named) > self._count:
            raise InputError(
                f"--pick {self._count}: wishes and rules name {len(self._named)} words"
            )
        listed = problem.words[: len(problem.puzzle.words)]
        firsts = {word: index for index, word in reversed(list(enumerate(listed)))}
        taken = {listed[index] for index in self._named}
        self._waiting = sorted(index for word, index in firsts.items() if word not in taken)
        Random(seed).shuffle(self._waiting)
        self._waiting.sort(key=lambda index: len(listed[index]) > problem.longest_line)
        self._most_swaps = _ROUNDS * len(self._waiting)
        self.drawn = list(self._named)
        self._draw_more(problem.longest_line)

    @property
    def is_forced(self) -> bool:
        """Whether no other words could have been drawn."""
        return not self._waiting or len(self._named) == self._count

    def settle(
        self, fit: Fit, problem_of: Callable[[list[int]], Problem], budget: Budget
    ) -> tuple[Problem, Layout | None]:
        """Swap words until all go in, or until the budget ends. It gives the last layout too."""
        problem, layout, failures = problem_of(self.drawn), None, 0
        while not self.is_forced and not budget.exhausted and failures < self._most_swaps:
            layout = fit(problem, layout, budget.portion(STAGES.draw_seconds * (1 + failures / 8)))
            placed = {problem.entry_numbers[index] for index in layout.spots} if layout else set()
            out = [index for index in self.drawn if index not in placed]
            if not out or budget.exhausted:
                break
            failures += 1
            budget.charge(_SECONDS_A_WORD * len(self._problem.words))
            self._swap(out if layout else out[-1:], failures)
            earlier, problem = problem, problem_of(self.drawn)
            layout = problem.adopt(layout, earlier) if layout and placed <= {*self.drawn} else None
        return problem, layout

    def _swap(self, out: list[int], failures: int) -> None:
        """Where room is short, the longest words go too, and shorter ones than usual come."""
        lengths = {index: len(self._problem.words[index]) for index in self.drawn}
        loose = [index for index in self.drawn if index not in self._named]
        leaving, longest = [index for index in loose if index in out], self._problem.longest_line
        if self._problem.is_confined and failures > 1:
            leaving += nlargest(len(out), loose, key=lengths.__getitem__)
            longest = sum(lengths.values()) // len(lengths) - 1
        self.drawn = [index for index in self.drawn if index not in leaving]
        self._waiting += dict.fromkeys(leaving)
        self._draw_more(longest)

    def _draw_more(self, longest: int) -> None:
        """The next in the shuffled order, passing over any that plainly cannot go in."""
        words = self._problem.words
        letters = {letter for index in self.drawn for letter in words[index]} - {BLANK}
        while len(self.drawn) < self._count:
            joining = (i for i in self._waiting if not letters or not letters.isdisjoint(words[i]))
            short = next((index for index in joining if len(words[index]) <= longest), None)
            if short is None and longest < self._problem.longest_line:
                longest += 1
                continue
            self.drawn.append(self._waiting[0] if short is None else short)
            self._waiting.remove(self.drawn[-1])
            letters |= set(words[self.drawn[-1]]) - {BLANK}

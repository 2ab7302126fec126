"""`--pick`: drawing words from a long list by the seed, and swapping those that will not go in."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from math import isqrt
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome
from gridwright.models.crossword.engines.bitboard import ACROSS, Bitboard, Window, members
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.errors import InputError
from gridwright.models.geometry import Box, Cell

_ROUNDS = 3
"""How often each waiting word may come up, before the draw is given up."""
_SECONDS_A_WORD = 1e-6
"""The nominal cost of a swap, for each word of the list."""
_MOST_DEAD_ENDS = 40
"""How often a word is put back because no other can be joined on."""


def draw_words(scheduler: Scheduler, task: Outcome, budget: Budget) -> Outcome:
    """Draw, and swap words until they all go in or the budget ends. It may give a layout too."""
    question = task.problem
    if not question.puzzle.wishes.pick:
        return task
    draw, failures = _Draw(question, budget.options.seed), 0
    layout, found_by = draw.layout, "draw"
    while not (draw.is_forced or budget.exhausted) and failures < _ROUNDS * len(draw.waiting):
        part = drawn_problem(question, draw.drawn).wherever_it_lies()
        part = part.only(sorted(set(range(len(part.words))) - (part.fillers & part.optional)))
        trial = part.with_optional_words()
        portion = budget.portion(STAGES.draw_seconds * (1 + failures / 8))
        start = layout and trial.adopt(layout, question)
        fitted = scheduler.search(trial, trial.count_of_listed, portion, start)
        layout, found_by = (
            fitted.best and question.adopt(fitted.best, trial),
            fitted.found_by or found_by,
        )
        out = [index for index in draw.drawn if not (layout and index in layout.spots)]
        if not out or budget.exhausted:
            break
        failures += 1
        budget.charge(_SECONDS_A_WORD * len(question.words))
        draw.swap(out if layout else out[-1:], failures)
        if not (layout and question.is_confined and layout.spots.keys() <= {*draw.drawn}):
            layout, found_by = draw.layout, "draw"
    task = task.restated(draw.problem())
    layout = layout and task.problem.adopt(layout, question)
    is_usable = layout and task.problem.admits(layout) and not task.problem.needs_sizing
    return replace(task, layout=layout, found_by=found_by) if is_usable else task


def draw_again(task: Outcome, seed: int, earlier: Sequence[int] = ()) -> Outcome:
    """Draw the words of an earlier draw, and others for any that are missing."""
    is_drawn = task.problem.puzzle.wishes.pick
    return task.restated(_Draw(task.problem, seed, earlier).problem()) if is_drawn else task


def drawn_problem(problem: Problem, drawn: Sequence[int]) -> Problem:
    """The problem of these words and any fillers. The rules are run anew, to see just those."""
    part = problem.only(sorted({*drawn, *problem.fillers}))
    if not problem.puzzle.may_leave_out:
        part = replace(part, optional=part.optional & part.fillers)
    if rules := own_rules(part):
        from gridwright.models.crossword.recorder import record

        anew = record(rules.recording.rules, part)
        if not rules.goal:
            anew = replace(anew, recording=replace(anew.recording, objective=None))
        part = part.without(rules).wishing(anew)
    return part


class _Draw:
    """The words drawn so far, as indices of the question. Those that wishes name come first.

    Each further word is the next in a shuffled order that can be joined to a rough layout of those
    before it. In a script of many letters, few can.
    """

    def __init__(self, question: Problem, seed: int, earlier: Sequence[int] = ()) -> None:
        self._question, self._count = question, question.puzzle.wishes.pick or 0
        rules = own_rules(question)
        named = {*question.wished, *(rules.asked_for if rules else ())} - question.fillers
        if len(named) > self._count:
            raise InputError(f"--pick {self._count}: wishes and rules name {len(named)} words")
        self._named = sorted(named)
        listed = question.words[: question.listed_count]
        firsts = {listed[index]: index for index in reversed(range(len(listed)))}
        again = (firsts[listed[index]] for index in earlier if index < len(listed))
        self.drawn = list(dict.fromkeys([*self._named, *again]))[: self._count]
        self.waiting = sorted({*firsts.values()} - {firsts[listed[index]] for index in self.drawn})
        self.is_forced = len(firsts) == self._count or len(named) == self._count
        """Whether no other words could have been drawn."""
        Random(seed).shuffle(self.waiting)
        self.waiting.sort(key=lambda index: len(listed[index]) > question.longest_line)
        self.layout = self._draw_more(question.longest_line)
        """A legal layout of some or all of the words drawn, which may break the wishes."""

    def problem(self) -> Problem:
        part = drawn_problem(self._question, self.drawn)
        if self.is_forced:
            return replace(part, narrowings=self._question.narrowings)
        return part.narrowed_from(self._question, is_stated=True)

    def swap(self, out: list[int], failures: int) -> None:
        """If space is tight, also swap the longest words, and draw shorter ones in their place."""
        lengths = {index: len(self._question.words[index]) for index in self.drawn}
        loose = [index for index in self.drawn if index not in self._named]
        leaving, longest = [index for index in loose if index in out], self._question.longest_line
        if self._question.is_confined and failures > 1:
            leaving += nlargest(len(out), loose, key=lengths.__getitem__)
            longest = sum(lengths.values()) // len(lengths) - 1
        self.drawn = [index for index in self.drawn if index not in leaving]
        self.waiting += dict.fromkeys(leaving)
        self.layout = self._draw_more(longest)

    def _draw_more(self, longest: int) -> Layout | None:
        """Complete the draw, with words of up to this length for as long as there are any."""
        rough, given, dead_ends = _RoughLayout(self._question, self._count), len(self.drawn), 0
        words = self._question.words
        for index in self.drawn:
            rough.join(index)
        while len(self.drawn) < self._count:
            short = (index for index in self.waiting if len(words[index]) <= longest)
            joined = next(filter(rough.join, short), None)
            if joined is None and longest < min(self._question.longest_line, rough.longest_word):
                longest += 1
            elif joined is None and len(self.drawn) > given and dead_ends < _MOST_DEAD_ENDS:
                dead_ends += 1
                rough.take_back(self.drawn[-1])
                self.waiting.append(self.drawn.pop())
            else:
                dead_ends = _MOST_DEAD_ENDS if joined is None else dead_ends
                self.drawn.append(self.waiting[0] if joined is None else joined)
                self.waiting.remove(self.drawn[-1])
        return rough.layout()


class _RoughLayout:
    """Words joined on one by one, wherever they first fit."""

    def __init__(self, question: Problem, count: int) -> None:
        self._words = question.words
        self.longest_word = max(map(len, self._words))
        side = 2 * self.longest_word + 12 * isqrt(count) + 12
        self._board = Bitboard(Window(Problem(self._words), Box(side, side), Cell(0, 0)))
        self._middle = self._board.window.only(Cell(side // 2, side // 4)).bit_length() - 1
        self._taken_back: set[int] = set()

    def join(self, index: int) -> bool:
        """Place a word if it can cross the others, and say whether it could."""
        board = self._board
        if index in self._taken_back:
            return False
        if not board.pieces:
            board.put([board.window.piece(index, self._middle, ACROSS)])
            return True
        if board.holding.keys().isdisjoint(self._words[index]):
            return False
        for step in board.window.steps:
            if starts := board.matches(index, step)[0] & board.starts(index, step):
                nearest = min(members(starts), key=lambda start: abs(start - self._middle))
                board.put([board.window.piece(index, nearest, step)])
                return True
        return False

    def take_back(self, index: int) -> None:
        """Remove the latest word for good."""
        self._board.remove([index])
        self._taken_back.add(index)

    def layout(self) -> Layout | None:
        spots = self._board.spots()
        return Layout.in_corner(self._words, spots.items()) if spots else None

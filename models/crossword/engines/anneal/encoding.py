"""A task as the numbers and tables that the compiled code reads."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword import letters
from gridwright.models.crossword.engines.anneal.kernel.handles import KINDS
from gridwright.models.crossword.engines.anneal.kernel.state import (
    BLANK,
    EMPTY,
    NONE,
    RANGE,
    RULE,
    TERM,
)
from gridwright.models.crossword.engines.anneal.kernel.tuning import Tuning
from gridwright.models.crossword.engines.anneal.linear import BOX_KINDS, Rule, handles_in
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.sketch import CODES
from gridwright.models.crossword.engines.anneal.task import Task
from gridwright.models.crossword.handles import Handle, Kind

BEYOND_REACH = 2**62 - 1
"""No sum comes near this, and the difference from it still fits in 64 bits."""
_SETTLED_BY_A_SPOT = BOX_KINDS | {Kind.PLACED, Kind.ROW, Kind.COL, Kind.DOWN, Kind.CROSSES}
_NEED_EDGES = BOX_KINDS | {Kind.ROW, Kind.COL, Kind.FILLED}


class Encoding:
    """Fields of the state by their names. It is made once, for all workers."""

    def __init__(self, task: Task, tuning: Tuning) -> None:
        self._task = task
        # The commonest letters come first, so that each has a bitboard plane to itself.
        counts = Counter(letter for word in task.problem.words for letter in word)
        self.codes = {
            letter: code for code, (letter, _) in enumerate(counts.most_common(), BLANK + 1)
        }
        self.codes[letters.BLANK] = BLANK
        self._objective = [term for term in task.objective.terms if term[0].kind is not Kind.PLACED]
        self._guides: list[list[int]] = [[] for _ in task.problem.words]
        for number, rule in enumerate(task.rules):
            for index in _words_in(rule) if _is_local(rule) else ():
                self._guides[index].append(number)

        self.numbers = tuning._asdict() | self._numbers()
        self.by_word = self._by_word(tuning)
        self.tables = self._rule_tables()

    def _numbers(self) -> dict[str, Any]:
        task, problem, ground = self._task, self._task.problem, self._task.ground
        handles = chain(*map(handles_in, task.rules), (handle for handle, _ in self._objective))
        speaks_of_edges = any(handle.kind in _NEED_EDGES for handle in handles)
        return {
            "word_count": len(problem.words),
            "min_words": problem.min_words,
            "min_crossings": problem.min_crossings,
            "max_aspect": problem.max_aspect or 0,
            "anchored": bool(ground.pins),
            "cornered": ground.is_cornered,
            "floats": ground.floats,
            "needs_edges": bool(speaks_of_edges or ground.is_cornered or problem.max_aspect),
            "objective_terms": len(self._objective),
            "objective_reward": task.objective_reward,
            "objective_step": max(1, task.step_of(task.objective)),
            "wants_more": bool(task.objective.terms) and task.is_whole,
        }

    def _by_word(self, tuning: Tuning) -> dict[str, list[Any]]:
        task, problem = self._task, self._task.problem
        indices = range(len(problem.words))
        directions = {index: CODES[pin.direction] for index, pin in problem.pins}
        directions |= {index: CODES[spot.direction] for index, spot in task.ground.pins.items()}
        worths = task.worths(tuning)
        return {
            "length": task.lengths.tolist(),
            "required": [i not in problem.optional for i in indices],
            "is_spare": [i in task.spares for i in indices],
            "least_degree": [self._least_degree(i) for i in indices],
            "worth": [worths[i] + ANNEALING.pinned_worth * (i in directions) for i in indices],
            "gain": [task.gains.get(i, 0) for i in indices],
            "precedence": [self._precedence(i) for i in indices],
            "pinned_direction": [directions.get(i, NONE) for i in indices],
            "pinned_cell": [NONE] * len(indices),
            "first_guide": [0, *accumulate(map(len, self._guides))],
        }

    def _least_degree(self, index: int) -> int:
        """A word that hangs on one other joins nothing."""
        task = self._task
        least = max(task.problem.crossings_each, 2 * (index in task.needless))
        return min(least, task.lengths[index] + 1) if index in task.spares else 0

    def _precedence(self, index: int) -> float:
        task = self._task
        is_tied = any(_is_strict(task.rules[number]) for number in self._guides[index])
        precedence = ANNEALING.wished_precedence * (is_tied + 2 * (index in task.ground.pins))
        return 0 if index in task.spares else ANNEALING.required_precedence + precedence

    def _rule_tables(self) -> dict[str, NDArray[Any]]:
        terms, rules = self._terms(self._objective), []
        ranges: list[tuple[int, ...]] = []
        for rule in self._task.rules:
            first_term, first_range = len(terms), len(ranges)
            terms += self._terms([*rule.total.terms, *rule.conditions])
            ranges += [
                tuple(
                    max(-BEYOND_REACH, min(end - rule.total.constant, BEYOND_REACH)) for end in ends
                )
                for ends in rule.ranges
            ]
            places = (
                first_term,
                len(terms) - len(rule.conditions),
                len(terms),
                first_range,
                len(ranges),
            )
            rules.append(
                (*places, _is_local(rule), _is_strict(rule), self._task.step_of(rule.total))
            )
        return {
            "terms": np.array(terms, TERM),
            "ranges": np.array(ranges, RANGE),
            "rules": np.array(rules, RULE),
            "guides": np.array(list(chain(*self._guides)), np.int32),
        }

    def _terms(self, weighted: Iterable[tuple[Handle, int]]) -> list[tuple[int, ...]]:
        return [
            (
                weight,
                KINDS[handle.kind],
                *(*handle.words, NONE, NONE)[:2],
                *(min(line, 2**30) for line in handle.cell),
                self.codes.get(handle.letter, EMPTY),
            )
            for handle, weight in weighted
        ]


def _words_in(rule: Rule) -> set[int]:
    return {index for handle in handles_in(rule) for index in handle.words}


def _is_local(rule: Rule) -> bool:
    is_short = len(handles_in(rule)) <= ANNEALING.local_terms
    return is_short and 0 < len(_words_in(rule)) <= ANNEALING.local_words


def _is_strict(rule: Rule) -> bool:
    return all(handle.kind in _SETTLED_BY_A_SPOT for handle in handles_in(rule))

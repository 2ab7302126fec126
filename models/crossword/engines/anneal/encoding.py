"""A task as the fields of the compiled code's state. They are made once, for all workers."""

from collections import Counter
from itertools import accumulate, chain
from typing import Any

import numpy as np

from gridwright.models.crossword import letters
from gridwright.models.crossword.engines.anneal.kernel.state import BLANK, NODE, NONE, RULE, TERM
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING, Tuning
from gridwright.models.crossword.engines.anneal.partial_layout import CODES
from gridwright.models.crossword.engines.anneal.program import Program
from gridwright.models.crossword.engines.anneal.rules import (
    BOX_KINDS,
    CELL_KINDS,
    Rule,
    kinds_in,
    words_in,
)
from gridwright.models.crossword.engines.anneal.task import AnnealingTask
from gridwright.models.crossword.handles import Kind
from gridwright.models.crossword.schema import MAX_WORD_LENGTH
from gridwright.models.language.expressions import handles_in

_SETTLED_BY_A_SPOT = BOX_KINDS | {Kind.PLACED, Kind.ROW, Kind.COL, Kind.DOWN, Kind.CROSSES}
_NEED_EDGES = BOX_KINDS | CELL_KINDS | {Kind.ROW, Kind.COL}


class Encoding:
    def __init__(self, task: AnnealingTask, tuning: Tuning) -> None:
        self._task = task
        # The commonest letters come first, so that each has a bitboard plane to itself.
        counts = Counter(chain(*task.problem.words))
        alphabet = dict.fromkeys([letters.BLANK, *(letter for letter, _ in counts.most_common())])
        self.codes = {letter: code for code, letter in enumerate(alphabet, BLANK)}
        self._guides: list[list[int]] = [[] for _ in task.problem.words]
        for number, rule in enumerate(task.rules):
            for index in words_in(rule) if _is_local(rule) else ():
                self._guides[index].append(number)
        self.fields = tuning._asdict() | self._numbers() | self._by_word(tuning) | self._program()

    def _numbers(self) -> dict[str, Any]:
        task, problem, fixed = self._task, self._task.problem, self._task.fixed
        names_edges = kinds_in(task.other_terms, *task.rules) & _NEED_EDGES
        return {
            "word_count": len(problem.words),
            "min_words": problem.min_words,
            "min_crossings": problem.min_crossings,
            "max_aspect": problem.max_aspect or 0,
            "anchored": bool(fixed.pins),
            "cornered": fixed.is_cornered,
            "floats": fixed.floats,
            "needs_edges": bool(names_edges or fixed.is_cornered or problem.max_aspect),
            "objective_reward": task.objective_reward,
            "objective_step": max(1, task.step_of(task.objective)),
            "wants_more": bool(task.objective.terms) and task.is_complete,
        }

    def _by_word(self, tuning: Tuning) -> dict[str, Any]:
        task, problem = self._task, self._task.problem
        indices = range(len(problem.words))
        directions = {index: CODES[pin.direction] for index, pin in problem.pins}
        directions |= {index: CODES[spot.direction] for index, spot in task.fixed.pins.items()}
        worths = task.worths(tuning)
        text = np.zeros((len(indices), MAX_WORD_LENGTH), np.int32)
        for index, word in enumerate(problem.words):
            text[index, : len(word)] = [self.codes[letter] for letter in word]
        return {
            "text": text,
            "length": task.lengths,
            "required": [i not in problem.optional for i in indices],
            "is_spare": [i in task.spares for i in indices],
            "least_degree": [self._least_degree(i) for i in indices],
            "worth": [worths[i] + ANNEALING.pinned_worth * (i in directions) for i in indices],
            "gain": [task.gains.get(i, 0) for i in indices],
            "precedence": [self._precedence(i) for i in indices],
            "pinned_direction": [directions.get(i, NONE) for i in indices],
            "pinned_cell": [NONE] * len(indices),
            "first_guide": [0, *accumulate(map(len, self._guides))],
            "guides": list(chain(*self._guides)),
        }

    def _least_degree(self, index: int) -> int:
        """A needless filler is of use only if it joins two words."""
        task = self._task
        least = max(task.problem.crossings_each, 2 * (index in task.needless))
        return min(least, task.lengths[index] + 1) if index in task.spares else 0

    def _precedence(self, index: int) -> float:
        task = self._task
        is_restricted = any(_is_strict(task.rules[number]) for number in self._guides[index])
        precedence = ANNEALING.wished_precedence * (is_restricted + 2 * (index in task.fixed.pins))
        return 0 if index in task.spares else ANNEALING.required_precedence + precedence

    def _program(self) -> dict[str, Any]:
        task = self._task
        program = Program(self.codes, task.step_of)
        objective_root = program.add_value(task.other_terms)[1] if task.other_terms.terms else NONE
        rules = [(*program.add_distance(r), _is_local(r), _is_strict(r)) for r in task.rules]
        return {
            "objective_root": objective_root,
            "rules": np.array(rules, RULE),
            "nodes": np.array(program.nodes, NODE),
            "terms": np.array(program.terms, TERM),
        }


def _is_local(rule: Rule) -> bool:
    is_short = len(list(handles_in(rule))) <= ANNEALING.local_terms
    return is_short and 0 < len(words_in(rule)) <= ANNEALING.local_words


def _is_strict(rule: Rule) -> bool:
    return kinds_in(rule) <= _SETTLED_BY_A_SPOT

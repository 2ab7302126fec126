"""Which box to anneal in next.

A layout's shape freezes early, and the best shape depends on the words. So one chain runs for each
short side, always in the longest box that would beat the best layout, and the chains that come
nearest to placing every word get the most turns.
"""

from dataclasses import dataclass
from math import isqrt
from random import Random

import numpy as np
from numpy.typing import NDArray

from gridwright.models.budget import Budget
from gridwright.models.crossword.anneal.annealer import Annealer, Draft, Stint
from gridwright.models.crossword.anneal.tuning import tuning_for
from gridwright.models.crossword.jobs import Job, Report
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Goal
from gridwright.models.crossword.schema import MAX_SIDE
from gridwright.models.crossword.standing import Standing
from gridwright.models.geometry import Box

_STINT_SECONDS = 0.02
_STINT_SECONDS_PER_LETTER = 1e-5
"""Longer stints for long lists, whose layouts take Python a while to read."""
_ROOMY_CELLS_PER_LETTER = 6
_ROOMY_MARGIN = 6
_FIRST_AMBITION = 0.16
"""The share by which to try to undercut the first layouts. It halves with each miss."""
_THINNEST = 5
_TRIAL_SECONDS_PER_LETTER = 1.5e-4
"""How long a chain runs before it is judged."""
_TRIAL_SHARE = 0.25
_CYCLE_SECONDS_PER_LETTER = 4e-3
_MEMORY = 0.85
_FOCUS = (1.0, 3.0)
_GLOBAL = 0


@dataclass
class Chain:
    shape: Box
    """The box of its last stint."""
    draft: Draft
    grudges: NDArray[np.float64]
    age: float = 0
    shortfall: float = 0
    busy: bool = False


class Portfolio:
    def __init__(self, standing: Standing, budget: Budget) -> None:
        self._standing = standing
        self._budget = budget
        self._random = Random(budget.options.seed)
        self._lengths = np.array([len(word) for word in standing.problem.words])
        self._letters = int(self._lengths.sum())
        self._tuning = tuning_for(standing.problem, standing.goal)
        self._idle: list[Annealer] = []
        self._chains: list[Chain] = []
        self._is_roomy = False
        self._room = isqrt(_ROOMY_CELLS_PER_LETTER * self._letters)
        self._ambition = 0.0 if standing.best else _FIRST_AMBITION
        self.spent = 0.0
        self.moves = 0

    def next_job(self) -> Job | None:
        boxes = self._boxes()
        if not boxes:
            return None
        chain = self._choose_chain()
        chain.busy = True
        box = min(boxes, key=lambda box: _unlikeness(box, chain.shape))
        draft = chain.draft.fitted(box, self._lengths, self._share_of_slack(box, chain))
        chain.shape = box
        standing = self._standing
        annealer = (
            self._idle.pop()
            if self._idle
            else Annealer(standing.problem, standing.goal, self._tuning)
        )
        question, temperature = standing.question, self._temperature(chain)
        seed = self._random.getrandbits(64)

        def run(budget: Budget) -> Report:
            stint = annealer.run(
                question, box, draft, chain.grudges, temperature, budget.allowance, seed
            )
            budget.charge(max(stint.seconds, 1e-3))
            return lambda: self._enter(stint, chain, annealer)

        return Job(run, _STINT_SECONDS + _STINT_SECONDS_PER_LETTER * self._letters)

    def _boxes(self) -> list[Box]:
        standing = self._standing
        question = standing.question
        if standing.best and standing.goal.shrinks:
            bold = question.reaching(
                standing.goal, int(standing.goal.of(standing.best) * (1 - self._ambition))
            )
            boxes, is_roomy = standing.largest_open(bold) or standing.largest_open(question), False
        else:
            is_roomy = (question.max_area or question.limit.area) > self._room**2 or not (
                question.frame or question.max_area
            )
            boxes = [self._roomy_box()] if is_roomy else standing.largest_open(question)
        boxes = [
            box for box in boxes if max(box) <= MAX_SIDE and all(map(box.holds, question.pin_boxes))
        ]
        if boxes and (not self._chains or is_roomy != self._is_roomy):
            self._is_roomy = is_roomy
            self._chains = self._new_chains(boxes)
        return boxes

    def _roomy_box(self) -> Box:
        question, best = self._standing.question, self._standing.best
        needs = [
            *map(max, question.pin_boxes),
            int(self._lengths.max()),
            max(best.box) if best else 0,
        ]
        side = max(self._room, max(needs) + _ROOMY_MARGIN)
        limit = Box(*(min(extent, MAX_SIDE) for extent in question.limit))
        long = max(side, side**2 // min(limit))
        return Box(min(long, limit.width), min(long, limit.height))

    def _new_chains(self, boxes: list[Box]) -> list[Chain]:
        best, workers = self._standing.best, self._budget.options.workers
        shapes = [box for box in boxes if min(box) >= _THINNEST or self._letters < 150] or boxes
        affordable = (
            _TRIAL_SHARE * self._budget.left * workers / (_TRIAL_SECONDS_PER_LETTER * self._letters)
        )
        if self._ambition:
            shapes = [box for box in shapes if min(box) ** 2 <= 2 * self._letters] or shapes
            count = max(1, min(len(shapes), int(affordable)))
            shapes = [shapes[k * len(shapes) // count] for k in range(count)]
        elif best:
            shapes = sorted(shapes, key=lambda box: abs(min(box) - min(best.box)))[
                : max(1, int(affordable))
            ]
        shapes *= -(-workers // len(shapes))
        return [Chain(box, self._seed(box), np.zeros(len(self._lengths))) for box in shapes]

    def _seed(self, box: Box) -> Draft:
        best = self._standing.best
        if best and not self._standing.problem.pins and _is_wide(best.box) != _is_wide(box):
            best = best.transposed()
        return Draft.of(len(self._lengths), best.spots if best else {})

    def _choose_chain(self) -> Chain:
        idle = [chain for chain in self._chains if not chain.busy]
        for chain in idle:
            if chain.age < _TRIAL_SECONDS_PER_LETTER * self._letters:
                return chain
        idle.sort(key=lambda chain: chain.shortfall)
        focus = _FOCUS[0] + (_FOCUS[1] - _FOCUS[0]) * self._budget.spent / self._budget.allowance
        return self._random.choices(idle, [(1 + rank) ** -focus for rank in range(len(idle))])[0]

    def _share_of_slack(self, box: Box, chain: Chain) -> float | None:
        if self._standing.problem.anchored:
            return None
        if self._is_roomy:
            return 0.5
        return None if box == chain.shape and chain.age else self._random.choice((0, 1))

    def _temperature(self, chain: Chain) -> float:
        trial = _TRIAL_SECONDS_PER_LETTER * self._letters
        if _GLOBAL:
            phase = min(1, self._budget.spent / self._budget.allowance)
        elif chain.age < trial:
            phase = chain.age / trial
        else:
            phase = (
                (chain.age - trial)
                / min(_CYCLE_SECONDS_PER_LETTER * self._letters, self._budget.allowance)
                % 1
            )
        return float(self._tuning.hot * (self._tuning.cold / self._tuning.hot) ** phase)

    def _enter(self, stint: Stint, chain: Chain, annealer: Annealer) -> None:
        self._idle.append(annealer)
        self.spent += stint.seconds
        self.moves += stint.moves
        chain.draft, chain.grudges, chain.busy = stint.draft, stint.grudges, False
        memory = (
            min(_MEMORY, 0.5 if chain.age < _TRIAL_SECONDS_PER_LETTER * self._letters else 1)
            if chain.age
            else 0
        )
        chain.shortfall = memory * chain.shortfall + (1 - memory) * stint.shortfall
        chain.age += stint.seconds
        if stint.found:
            self._standing.offer(
                Layout.in_corner(self._standing.problem.words, stint.found.spots())
            )
        elif self._standing.best:
            self._ambition /= 2
        elif self._is_roomy:
            self._room = min(self._room + 1 + self._room // 16, 3 * isqrt(6 * self._letters))


def _is_wide(box: Box) -> bool:
    return box.width >= box.height


def _unlikeness(box: Box, other: Box) -> tuple[int, bool]:
    return abs(min(box) - min(other)), _is_wide(box) != _is_wide(other)

"""Which box to anneal in next, and how hot.

A layout's shape freezes early, and the best shape depends on the words. So one chain runs for each
short side, always in the longest box that would beat the best layout, and the chains that come
nearest to placing every word get the most turns.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.search.anneal.annealer import Annealer, Sketch, Stint
from gridwright.models.crossword.search.anneal.boxes import Boxes
from gridwright.models.crossword.search.anneal.tuning import (
    FOR_SHAVING,
    SHORT_LIST_LETTERS,
    tuning_for,
)
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.crossword.search.workers import Findings, Job
from gridwright.models.geometry import Box

_STINT_SECONDS = 0.025
_STINT_SECONDS_PER_LETTER = 1e-5
"""Longer stints for long lists, whose layouts take Python a while to read."""
_LEAST_CHARGE = 1e-3
_TRIAL_SECONDS_PER_LETTER = 1.5e-4
"""How long a chain runs before it is judged."""
_TRIAL_SHARE = 0.35
"""Of the time, for trying shapes. It limits the number of chains."""
_MEMORY = 0.8
"""The weight of a chain's past stints against its latest."""
_FIRST_FOCUS, _LAST_FOCUS = 2.0, 3.0
"""The chain ranked r gets turns in proportion to r to the minus focus."""
_SHORT_LIST_FOCUS = 0.7
"""A short list's best layout often lies in a shape that does badly on average."""
_RESTART_CHANCE = 0.4
"""A shaved layout that does not soon regain its crossings never will."""


@dataclass
class Chain:
    box: Box
    sketch: Sketch
    age: float = 0
    shortfall: float = 0
    is_busy: bool = False


class Portfolio:
    name = "anneal"
    share = 1.0

    def __init__(self, incumbent: Incumbent, budget: Budget) -> None:
        self._incumbent = incumbent
        self._budget = budget
        self._random = Random(budget.options.seed)
        self._lengths = np.array([len(word) for word in incumbent.problem.words])
        self._letters = int(self._lengths.sum())
        self._trial_seconds = _TRIAL_SECONDS_PER_LETTER * self._letters
        self._boxes = Boxes(incumbent)
        self._tuning = (
            FOR_SHAVING if self._boxes.are_shaved else tuning_for(incumbent.problem, incumbent.goal)
        )
        self._chains: list[Chain] = []
        self._chains_are_roomy = False
        self._spare_annealers: list[Annealer] = []
        self.spent = 0.0

    def next_job(self) -> Job | None:
        boxes = self._boxes.worth_trying()
        if not boxes:
            return None
        if not self._chains or self._chains_are_roomy != self._boxes.are_roomy:
            self._chains, self._chains_are_roomy = self._new_chains(boxes), self._boxes.are_roomy
        chain = self._choose_chain()
        self._move(chain, min(boxes, key=lambda box: _unlikeness(box, chain.box)))
        chain.is_busy = True

        annealer, question = self._annealer(), self._incumbent.question
        temperature = self._tuning.hot * (self._tuning.cold / self._tuning.hot) ** self._progress
        seed = self._random.getrandbits(64)

        def run(budget: Budget) -> Findings:
            stint = annealer.run(
                question, chain.box, chain.sketch, temperature, budget.allowance, seed
            )
            budget.charge(max(stint.seconds, _LEAST_CHARGE))
            return lambda: self._enter(stint, chain, annealer)

        return Job(run, _STINT_SECONDS + _STINT_SECONDS_PER_LETTER * self._letters)

    @property
    def _progress(self) -> float:
        return 1 - self._budget.left / self._budget.allowance

    def _annealer(self) -> Annealer:
        if self._spare_annealers:
            return self._spare_annealers.pop()
        return Annealer(self._incumbent.problem, self._incumbent.goal, self._tuning)

    def _new_chains(self, boxes: list[Box]) -> list[Chain]:
        workers = self._budget.options.workers
        affordable = int(_TRIAL_SHARE * self._budget.left * workers / self._trial_seconds)
        shapes = self._boxes.most_promising(boxes, max(1, affordable))
        shapes *= -(-workers // len(shapes))
        return [Chain(box, self._sketch_of_the_best(box)) for box in shapes]

    def _sketch_of_the_best(self, box: Box) -> Sketch:
        best = self._incumbent.best
        if best and self._incumbent.problem.may_mirror and best.box.is_wide != box.is_wide:
            best = best.transposed()
        return Sketch.of(len(self._lengths), best.spots if best else {})

    def _choose_chain(self) -> Chain:
        idle = [chain for chain in self._chains if not chain.is_busy]
        if self._boxes.are_shaved:
            return self._random.choice(idle)
        for chain in idle:
            if chain.age < self._trial_seconds:
                return chain
        idle.sort(key=lambda chain: chain.shortfall)
        focus = _FIRST_FOCUS + (_LAST_FOCUS - _FIRST_FOCUS) * self._progress
        if self._letters < SHORT_LIST_LETTERS:
            focus = _SHORT_LIST_FOCUS
        return self._random.choices(idle, [(1 + rank) ** -focus for rank in range(len(idle))])[0]

    def _move(self, chain: Chain, box: Box) -> None:
        """Keep a roomy layout in the middle, and crop a tight one at either end."""
        if self._boxes.are_shaved and self._random.random() < _RESTART_CHANCE:
            chain.sketch, chain.age = self._sketch_of_the_best(box), 0
        share: float | None
        if self._incumbent.problem.anchored:
            share = None
        elif self._boxes.are_roomy:
            share = 0.5
        else:
            share = None if box == chain.box and chain.age else self._random.choice((0, 1))
        chain.box, chain.sketch = box, chain.sketch.fitted(box, self._lengths, share)

    def _enter(self, stint: Stint, chain: Chain, annealer: Annealer) -> None:
        self._spare_annealers.append(annealer)
        self.spent += stint.seconds
        # What a young chain did before says little: it was still filling its box.
        memory = _MEMORY if chain.age > self._trial_seconds else 0
        chain.shortfall = memory * chain.shortfall + (1 - memory) * stint.shortfall
        chain.age += stint.seconds
        chain.sketch, chain.is_busy = stint.sketch, False
        if stint.found:
            self._incumbent.offer(self._incumbent.problem.layout(stint.found.spots()), self.name)
        else:
            self._boxes.note_a_miss(stint.sketch.extent)


def _unlikeness(box: Box, other: Box) -> tuple[int, bool]:
    return abs(min(box) - min(other)), box.is_wide != other.is_wide

"""The engine: many chains cool together, and the worst give way to copies of the best."""

from functools import cached_property
from math import prod
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.search.beam.grower import Chain, Grower, Stint
from gridwright.models.crossword.search.beam.task import Task, share_of
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.crossword.search.workers import Findings, Job

_STINT_SECONDS = 0.02
_LEAST_CHARGE = 1e-3
_CELLS_PER_WORD = 5
"""In a full frame."""


class Population:
    name = "beam"

    def __init__(self, incumbent: Incumbent, budget: Budget) -> None:
        self.share = share_of(incumbent.problem, incumbent.goal)
        self._incumbent = incumbent
        self._start = incumbent.best
        self._budget = budget
        self._random = Random(budget.options.seed)
        self._waiting: list[Chain] = []
        self._done: list[Chain] = []
        self._busy = 0
        self._selected_at = 0.0
        self._best_score = -1
        self._spare_growers: list[Grower] = []

    def next_job(self) -> Job:
        if not self._waiting:
            self._next_generation()
        parameters, chain = self._task.parameters, self._waiting.pop()
        grower = self._spare_growers.pop() if self._spare_growers else Grower(self._task)
        temperature = parameters.hot * (parameters.cold / parameters.hot) ** self._progress
        to_beat, seed = self._best_score, self._random.getrandbits(64)
        self._busy += 1

        def run(budget: Budget) -> Findings:
            stint = grower.run(chain, to_beat, temperature, budget.allowance, seed)
            budget.charge(max(stint.seconds, _LEAST_CHARGE))
            return lambda: self._enter(stint, grower)

        return Job(run, _STINT_SECONDS)

    @cached_property
    def _task(self) -> Task:
        return Task(self._incumbent.problem, self._incumbent.goal)

    @cached_property
    def _first_chain(self) -> Chain:
        return Chain.of(self._start, self._task) if self._start else Chain()

    @property
    def _progress(self) -> float:
        return 1 - self._budget.left / self._budget.allowance

    @property
    def _size(self) -> int:
        """The number of chains, which shrinks as they cool."""
        task, workers = self._task, self._budget.options.workers
        words = min(len(task.indices), prod(task.frame) / _CELLS_PER_WORD)
        first = self._budget.allowance * workers / (task.parameters.seconds_per_word * words)
        return max(workers, round(first * task.parameters.last_population**self._progress))

    def _next_generation(self) -> None:
        chains = sorted(self._done, key=lambda chain: chain.worth, reverse=True)
        count = max(1, self._size - self._busy)
        parameters = self._task.parameters
        elapsed, self._selected_at = self._progress - self._selected_at, self._progress
        culled = parameters.culled * parameters.generations * elapsed * len(chains)
        copies = chains[: int(min(culled, count / 2) + self._random.random())]
        self._waiting = [*copies, *chains, *[self._first_chain] * count][:count]
        self._done = []

    def _enter(self, stint: Stint, grower: Grower) -> None:
        self._spare_growers.append(grower)
        self._done.append(stint.chain)
        self._busy -= 1
        if stint.found and self._incumbent.offer(stint.found, self.name):
            self._best_score = stint.score

"""The engine: many chains cool together, and the worst give way to copies of the best."""

from functools import cached_property
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.beam.grower import Chain, Grower, Stint
from gridwright.models.crossword.engines.beam.task import Task, suits
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Findings, Job

_SHARE = 30
"""Against the general annealer's 1, which is far slower to choose words well."""
_EVEN_SHARE = 1
"""The annealer does as well at fitting the required words, and where there is room for all."""
_STINT_SECONDS = 0.02
_LEAST_CHARGE = 1e-3
_CELLS_PER_WORD = 5
"""In a full frame."""


class Population:
    name = "beam"

    def __init__(self, incumbent: Incumbent, budget: Budget) -> None:
        self._incumbent = incumbent
        self._budget = budget
        self._is_suited = suits(incumbent.problem, incumbent.goal)
        self._random = Random(budget.options.seed)
        self._waiting: list[Chain] = []
        self._done: list[Chain] = []
        self._busy = 0
        self._selected_at = 0.0
        self._start = incumbent.best
        self._known_best: Layout | None = None
        self._best_score = -1
        self._spare_growers: list[Grower] = []

    @property
    def share(self) -> float:
        if not self._is_suited:
            return 0
        is_choosing = self._incumbent.problem.is_confined and not self._is_fitting
        return _SHARE if is_choosing else _EVEN_SHARE

    def next_job(self) -> Job:
        if not self._waiting:
            self._next_generation()
        chain = self._waiting.pop()
        grower = self._spare_growers.pop() if self._spare_growers else Grower(self._task)
        to_beat, temperature = self._best_score, self._temperature
        seed = self._random.getrandbits(64)
        self._busy += 1

        def run(budget: Budget) -> Findings:
            stint = grower.run(chain, to_beat, temperature, budget.allowance, seed)
            budget.charge(max(stint.seconds, _LEAST_CHARGE))
            return lambda: self._enter(stint, grower)

        return Job(run, _STINT_SECONDS)

    @cached_property
    def _task(self) -> Task:
        return Task(self._incumbent.problem, self._incumbent.goal)

    @property
    def _is_fitting(self) -> bool:
        return bool(self._incumbent.problem.required) and not self._incumbent.best

    @property
    def _progress(self) -> float:
        return 1 - self._budget.left / self._budget.allowance

    @property
    def _temperature(self) -> float:
        parameters = self._task.parameters
        hot = max(parameters.hot, parameters.fitting_heat * self._task.crowding)
        cooled = hot * (parameters.cold / hot) ** self._progress
        return float(parameters.fitting_heat if self._is_fitting else cooled)

    @property
    def _size(self) -> int:
        """The number of chains, which shrinks as they cool."""
        task, workers = self._task, self._budget.options.workers
        words = min(len(task.indices), task.frame.area / _CELLS_PER_WORD)
        first = self._budget.allowance * workers / (task.parameters.chain_seconds * words**2)
        return max(workers, round(float(first * task.parameters.survivors**self._progress)))

    def _next_generation(self) -> None:
        """Select among the chains, and take in a better layout that came from elsewhere."""
        count, best = max(1, self._size - self._busy), self._incumbent.best
        if best and best is not self._known_best:
            self._known_best, is_given = best, best is self._start
            self._done += [Chain.of(best, self._task)] * (count if is_given else 1)
        chains, self._done = sorted(self._done, key=lambda chain: -chain.worth), []

        elapsed, self._selected_at = self._progress - self._selected_at, self._progress
        culled = min(self._task.parameters.turnover * elapsed, 0.5) * count
        copies = chains[: int(culled + self._random.random())]
        self._waiting = [*copies, *chains, *[Chain()] * count][:count]

    def _enter(self, stint: Stint, grower: Grower) -> None:
        self._spare_growers.append(grower)
        self._done.append(stint.chain)
        self._busy -= 1
        if stint.found and self._incumbent.offer(stint.found, self.name):
            self._known_best, self._best_score = stint.found, stint.score

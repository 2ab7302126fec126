"""The beam engine: many chains cool together, and copies of the best replace the worst."""

from functools import cached_property
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.beam.runner import BeamRun, BeamRunner, PackedLayout
from gridwright.models.crossword.engines.beam.task import BeamTask, suits
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Findings, Job
from gridwright.models.jit.cooling import cooled, progress

_SHARE = 30
"""Its share of the time. The annealer has 1, and is far slower at choosing words."""
_EVEN_SHARE = 1
"""Its share until the required words fit, or with no frame. There the annealer does as well."""
_RUN_SECONDS = 0.02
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
        self._waiting: list[PackedLayout] = []
        self._done: list[PackedLayout] = []
        self._busy = 0
        self._selected_at = 0.0
        self._start = incumbent.best
        self._known_best: Layout | None = None
        self._best_score = -1
        self._idle_runners: list[BeamRunner] = []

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
        runner = self._idle_runners.pop() if self._idle_runners else BeamRunner(self._task)
        to_beat, temperature = self._best_score, self._temperature
        seed = self._random.getrandbits(64)
        self._busy += 1

        def work(budget: Budget) -> Findings:
            run = runner.run(chain, to_beat, temperature, budget.allowance, seed)
            budget.charge(max(run.seconds, _LEAST_CHARGE))
            return lambda: self._report(run, runner)

        return Job(work, _RUN_SECONDS)

    @cached_property
    def _task(self) -> BeamTask:
        return BeamTask(self._incumbent.problem, self._incumbent.goal)

    @property
    def _is_fitting(self) -> bool:
        return bool(self._incumbent.problem.required) and not self._incumbent.best

    @property
    def _temperature(self) -> float:
        parameters = self._task.parameters
        hot = max(parameters.hot, parameters.fitting_heat * self._task.crowding)
        if self._is_fitting:
            return parameters.fitting_heat
        return cooled(hot, parameters.cold, self._budget)

    @property
    def _size(self) -> int:
        """The number of chains, which shrinks as they cool."""
        task, workers = self._task, self._budget.options.workers
        words = min(len(task.indices), task.frame.area / _CELLS_PER_WORD)
        first = self._budget.allowance * workers / (task.parameters.chain_seconds * words**2)
        return max(workers, round(first * cooled(1, task.parameters.survivors, self._budget)))

    def _next_generation(self) -> None:
        """Select among the chains, and take in a better layout that came from elsewhere."""
        count, best = max(1, self._size - self._busy), self._incumbent.best
        if best and best is not self._known_best:
            self._known_best, is_given = best, best is self._start
            self._done += [PackedLayout.of(best, self._task)] * (count if is_given else 1)
        chains, self._done = sorted(self._done, key=lambda chain: -chain.worth), []

        now = progress(self._budget)
        elapsed, self._selected_at = now - self._selected_at, now
        culled = min(self._task.parameters.turnover * elapsed, 0.5) * count
        copies = chains[: int(culled + self._random.random())]
        self._waiting = [*copies, *chains, *[PackedLayout()] * count][:count]

    def _report(self, run: BeamRun, runner: BeamRunner) -> None:
        self._idle_runners.append(runner)
        self._done.append(run.chain)
        self._busy -= 1
        if run.found and self._incumbent.offer(run.found, self.name):
            self._known_best, self._best_score = run.found, run.score

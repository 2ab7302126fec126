"""Running the engines side by side, in short jobs on a pool of threads.

A job works on data of its own. What it found reaches the incumbent afterwards, on the calling
thread, so nothing needs a lock. A repeatable run waits for each whole round of jobs, which fixes
their order.
"""

from collections.abc import Callable
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from math import inf
from typing import Protocol

from gridwright.models.budget import POLL_SECONDS, Budget
from gridwright.models.crossword.schedule.incumbent import Incumbent

_GRACE_SECONDS = 0.3
"""How long to wait at the end for running jobs. What they find after that is ignored."""

FIRST = inf
"""The share of an engine that goes before all others whenever it has a job."""

Findings = Callable[[], None]
"""Enters a job's findings in the incumbent."""


@dataclass
class Job:
    run: Callable[[Budget], Findings]
    seconds: float
    is_obsolete: Callable[[], bool] = lambda: False
    interim: Findings = lambda: None
    """For a long job, what it has found so far."""


class Engine(Protocol):
    """All that the scheduler knows of an engine. It is made from an Incumbent and a Budget."""

    name: str

    @property
    def share(self) -> float:
        """How much time it should get, relative to the others. 0 while it is of no use."""

    def next_job(self) -> Job | None:
        """Something worth doing now, if there is anything."""


Watcher = Callable[[Incumbent], None]


def run_jobs(
    incumbent: Incumbent, next_job: Callable[[], Job | None], budget: Budget, watch: Watcher
) -> None:
    """Keep every worker busy until the search is settled, the budget ends or no job is left."""
    pool = ThreadPoolExecutor(budget.options.workers)
    running: dict[Future[Findings], tuple[Job, Budget]] = {}
    try:
        while not incumbent.settled and not budget.exhausted:
            while len(running) < budget.options.workers and (job := next_job()):
                portion = budget.portion(job.seconds, parallel=True)
                running[pool.submit(job.run, portion)] = job, portion
            if not running:
                break
            _collect(running, budget)
            watch(incumbent)
    finally:
        for _, portion in running.values():
            portion.cancel()
        pool.shutdown(wait=False)
    if not incumbent.settled:
        finished, _ = wait(running, _GRACE_SECONDS)
        for future in filter(finished.__contains__, running):
            future.result()()


def _collect(running: dict[Future[Findings], tuple[Job, Budget]], budget: Budget) -> None:
    finished, unfinished = wait(
        running, POLL_SECONDS, ALL_COMPLETED if budget.repeatable else FIRST_COMPLETED
    )
    if budget.repeatable:
        if unfinished:
            return
        budget.charge(max(portion.spent for _, portion in running.values()))
    for future in [future for future in running if future in finished]:
        del running[future]
        future.result()()
    for job, portion in running.values():
        job.interim()
        if job.is_obsolete():
            portion.cancel()

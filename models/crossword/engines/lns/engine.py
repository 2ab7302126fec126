"""Large neighbourhood search (LNS), as the scheduler sees it: one walk for each worker."""

from random import Random
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.lns.parameters import LNS
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Findings, Job

if TYPE_CHECKING:  # Importing OR-Tools takes half a second, and many searches never use this.
    from gridwright.models.crossword.engines.lns.walk import Walk

_OVERRUN = 10
"""A time slice ends between steps. A step is cut short only after this many slices."""


class Neighbourhoods:
    name = "neighbourhoods"

    def __init__(self, incumbent: Incumbent, budget: Budget) -> None:
        self._incumbent, self._budget = incumbent, budget
        self._random = Random(budget.options.seed)
        self._idle: list[Walk] = []
        rules = own_rules(incumbent.problem)
        is_needed = rules and not rules.recording.is_complete
        self.share = LNS.share_under_own_rules if is_needed else LNS.share

    def next_job(self) -> Job | None:
        incumbent = self._incumbent
        question, best = incumbent.question, incumbent.best
        boxes = incumbent.largest_open(question)
        if question.may_mirror:
            boxes += [box.transposed() for box in boxes if question.limit.holds(box.transposed())]
        if not boxes:
            return None
        walk = self._idle.pop() if self._idle else self._new_walk()

        def run(budget: Budget) -> Findings:
            layout = walk.run(question, boxes, best, budget)

            def findings() -> None:
                self._idle.append(walk)
                if layout:
                    incumbent.offer(layout, self.name)

            return findings

        return Job(run, _OVERRUN * LNS.slice_seconds)

    def _new_walk(self) -> "Walk":
        with self._budget.loading():
            from gridwright.models.crossword.engines.lns.walk import Walk
        return Walk(self._incumbent.problem, self._incumbent.goal, self._random.getrandbits(64))

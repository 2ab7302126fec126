"""Which box to anneal in next, and how hot.

A layout's shape freezes early, and the best shape depends on the words. So one chain runs for each
short side, always in the longest box that would beat the best layout, and the chains that come
nearest to placing every word get the most turns.
"""

from dataclasses import dataclass
from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.anneal.annealer import Annealer, RunRequest, RunResult
from gridwright.models.crossword.engines.anneal.boxes import BoxPlanner, shape_difference
from gridwright.models.crossword.engines.anneal.encoding import Encoding
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.partial_layout import PartialLayout
from gridwright.models.crossword.engines.anneal.task import AnnealingTask
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Findings, Job
from gridwright.models.geometry import Box, Cell
from gridwright.models.jit.cooling import cooled, progress

_ORIGIN = Cell(0, 0)


@dataclass
class Chain:
    """One layout that is annealed, in many short runs."""

    box: Box
    layout: PartialLayout
    slack: int = 0
    corner: Cell = _ORIGIN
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
        self._begin()

    def _begin(self) -> None:
        incumbent, has_a_layout = self._incumbent, self._incumbent.best is not None
        self._task = AnnealingTask(
            incumbent.problem, incumbent.goal, self._budget, has_a_layout=has_a_layout
        )
        self._letters = min(self._task.letters, incumbent.problem.limit.area)
        self._trial_seconds = ANNEALING.trial_seconds_per_letter * self._letters
        self._patience = ANNEALING.trials_before_a_restart * self._trial_seconds
        self._boxes = BoxPlanner(incumbent, self._task)
        self._tuning = self._task.tuning(is_trimming=self._boxes.is_trimming)
        self._encoding = Encoding(self._task, self._tuning)
        self._chains: list[Chain] = []
        self._chains_are_roomy = False
        self._idle_annealers: list[Annealer] = []

    def next_job(self) -> Job | None:
        if self._task.is_preliminary and self._incumbent.best:
            self._begin()
        boxes = self._boxes.worth_trying()
        if not boxes:
            return None
        if not self._chains or self._chains_are_roomy != self._boxes.is_roomy:
            self._chains, self._chains_are_roomy = self._new_chains(boxes), self._boxes.is_roomy
        chain, may_mirror = self._choose_chain(), self._incumbent.problem.may_mirror
        box = min(boxes, key=lambda box: shape_difference(box, chain.box, may_mirror))
        self._move(chain, self._boxes.loosened(box, chain.slack))
        chain.is_busy = True

        annealer, seed = self._annealer(), self._random.getrandbits(64)
        temperature = cooled(self._tuning.hot, self._tuning.cold, self._budget)
        request = RunRequest(
            chain.layout, chain.corner, chain.box, self._incumbent.value, temperature, seed
        )

        def work(budget: Budget) -> Findings:
            run = annealer.run(request, budget.allowance)
            budget.charge(max(run.seconds, ANNEALING.least_charge))
            return lambda: self._report(run, chain, annealer)

        return Job(work, ANNEALING.run_seconds + ANNEALING.run_seconds_per_letter * self._letters)

    def _annealer(self) -> Annealer:
        if self._idle_annealers:
            return self._idle_annealers.pop()
        return Annealer(self._task, self._encoding)

    def _new_chains(self, boxes: list[Box]) -> list[Chain]:
        workers, slacks = self._budget.options.workers, range(self._boxes.most_slack + 1)
        seconds = ANNEALING.trial_share * self._budget.left * workers / len(slacks)
        shapes = self._boxes.most_promising(boxes, max(1, int(seconds / self._trial_seconds)))
        shapes *= -(-workers // len(shapes))
        return [
            Chain(box, self._copy_of_the_best(box), slack) for box in shapes for slack in slacks
        ]

    def _copy_of_the_best(self, box: Box) -> PartialLayout:
        best = self._incumbent.best
        if best and self._incumbent.problem.may_mirror and best.box.is_wide != box.is_wide:
            best = best.transposed()
        return self._task.fixed.partial_layout(best)

    def _choose_chain(self) -> Chain:
        idle = [chain for chain in self._chains if not chain.is_busy]
        if self._boxes.is_trimming:
            return self._random.choice(idle)
        for chain in idle:
            if chain.age < self._trial_seconds:
                return chain
        # A larger box always has less shortfall, so only chains with equal slack compete.
        slack = self._random.choice(idle).slack
        idle = sorted((chain for chain in idle if chain.slack == slack), key=lambda c: c.shortfall)
        first, last = ANNEALING.first_focus, ANNEALING.last_focus
        focus = first + (last - first) * progress(self._budget)
        if self._letters < ANNEALING.short_list_letters:
            focus = ANNEALING.short_list_focus
        return self._random.choices(idle, [(1 + rank) ** -focus for rank in range(len(idle))])[0]

    def _move(self, chain: Chain, box: Box) -> None:
        """Keep a roomy layout in the middle, and crop a tight one at either end."""
        is_incomplete = not self._task.is_complete and self._incumbent.best
        chance = ANNEALING.incomplete_restart_chance if is_incomplete else 0
        chance = ANNEALING.restart_chance if self._boxes.is_trimming else chance
        is_stuck = self._task.rules and not self._incumbent.best and chain.age > self._patience
        if is_stuck:
            self._patience *= ANNEALING.patience_growth
        if is_stuck or (chance and self._random.random() < chance):
            chain.layout, chain.age = self._copy_of_the_best(box), 0
        if self._boxes.is_roomy or box != chain.box or not chain.age:
            # A roomy box that can grow no more may need all of its spare room at one end.
            is_full_grown = not self._incumbent.best and box == self._incumbent.question.limit
            is_centred = self._boxes.is_roomy and not is_full_grown
            share = 0.5 if is_centred else self._random.choice((0, 1))
            chain.corner = self._task.fixed.corner_for(chain.layout, box, share, self._random)
        chain.box = box

    def _report(self, run: RunResult, chain: Chain, annealer: Annealer) -> None:
        if annealer.task is self._task:
            self._idle_annealers.append(annealer)
        # A young chain's earlier runs are ignored, since it was still filling its box.
        memory = ANNEALING.memory if chain.age > self._trial_seconds else 0
        chain.shortfall = memory * chain.shortfall + (1 - memory) * run.shortfall
        chain.age += run.seconds
        chain.layout, chain.is_busy = run.layout, False
        problem = self._incumbent.problem
        is_better = run.found and self._incumbent.offer(
            problem.layout(run.found.spots()), self.name
        )
        if not run.found or not (is_better or self._task.is_complete):
            self._boxes.note_a_miss()
        self._boxes.note_the_size(run.layout.bounds()[1])

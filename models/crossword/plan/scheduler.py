"""One search for the best layout under one goal: which engines run, and in which order."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import NamedTuple

from gridwright.models.budget import Budget, EngineChoice
from gridwright.models.crossword.bounds.counting import Capacity
from gridwright.models.crossword.engines.lns.engine import Neighbourhoods
from gridwright.models.crossword.engines.proofs import (
    ChosenFormulation,
    LinearProgramme,
    ProofsAfterTheFinders,
    ProofsBesideTheFinders,
)
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.time_sharing import Finders, TimeSharing
from gridwright.models.crossword.schedule.workers import Engine, Watcher, run_jobs
from gridwright.models.crossword.schema import Word


class SchedulerParameters(NamedTuple):
    tiny_words: int = 5
    tiny_seconds: float = 2
    """CP-SAT alone gets a tiny list for this long, which mostly spares loading compiled engines."""
    compiling_seconds: float = 60
    """About as long as compiling can take."""
    overtime_seconds: float = 1.5
    """How long a solve may go on beyond its time limit, in all, for a first layout."""
    fair_chance_cpu_seconds: float = 4
    """A search that got this much of the processor, loading included, gets no overtime."""


SCHEDULING = SchedulerParameters()


class Mode(NamedTuple):
    """The engines that run side by side. Each says for itself what share of the time it wants."""

    compiled_finders: bool = False
    lns: bool = False
    proofs: Callable[[Incumbent, Budget, Finders], Engine] | None = None


AUTO = Mode(compiled_finders=True, lns=True, proofs=ProofsBesideTheFinders)
ANNEAL = Mode(compiled_finders=True)
CPSAT = Mode(lns=True, proofs=ProofsAfterTheFinders)
WHOLE_MODEL = Mode(proofs=ChosenFormulation)
LNS = Mode(lns=True)

_BY_ENGINE = {EngineChoice.AUTO: AUTO, EngineChoice.ANNEAL: ANNEAL, EngineChoice.CPSAT: CPSAT}
# LNS states the box model's rules, so it stands in where that model is too large to build.
_BY_FORMULATION = {"crossing": [WHOLE_MODEL], "box": [WHOLE_MODEL, LNS]}


class Scheduler:
    """The searches of one solve, which share what is proved about each list of words."""

    def __init__(self) -> None:
        self._capacities: dict[tuple[Word, ...], Capacity] = {}
        self._solved_programmes: set[tuple[Word, ...]] = set()
        self._overtime_left = SCHEDULING.overtime_seconds

    def search(
        self,
        problem: Problem,
        goal: Goal,
        budget: Budget,
        start: Layout | None = None,
        watch: Watcher = lambda _: None,
    ) -> Incumbent:
        incumbent = Incumbent(problem, goal, self._capacities.get(problem.words))
        if start:
            incumbent.offer(start)
        began = process_time()
        self.run(incumbent, budget, watch)
        had_no_chance = process_time() - began < SCHEDULING.fair_chance_cpu_seconds
        if had_no_chance and not (incumbent.best or budget.repeatable or problem.rivals):
            self._run_overtime(incumbent, budget, watch)
        self._capacities[problem.words] = incumbent.capacity
        return incumbent

    def run(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        """Improve an incumbent with the engines that the options choose."""
        engine, formulation = budget.options.engine, budget.options.formulation
        modes = [_BY_ENGINE[engine]]
        if formulation and engine is not EngineChoice.ANNEAL:
            modes = _BY_FORMULATION[formulation]
        if modes == [AUTO] and len(incumbent.problem.words) <= SCHEDULING.tiny_words:
            seconds = min(SCHEDULING.tiny_seconds, budget.left / 2)
            self._run(CPSAT, incumbent, budget.portion(seconds), watch)
        for mode in modes:
            self._run(mode, incumbent, budget, watch)

    def _run_overtime(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        """With a tiny limit, or on a busy machine, time can run out before any work is done."""
        overtime = budget.overtime(self._overtime_left)

        def until_a_layout(incumbent: Incumbent) -> None:
            watch(incumbent)
            if incumbent.best:
                overtime.cancel()

        self.run(incumbent, overtime, until_a_layout)
        self._overtime_left = overtime.left

    def _run(self, mode: Mode, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        if incumbent.settled or budget.exhausted:
            return
        engines = self._compiled_finders(mode, incumbent, budget, watch)
        if incumbent.settled or budget.exhausted:
            return
        lns = [Neighbourhoods(incumbent, budget)] if mode.lns else []
        finders = Finders([*engines, *lns], incumbent, budget)
        proofs = [mode.proofs(incumbent, budget, finders)] if mode.proofs else []
        bound = LinearProgramme(incumbent, budget, self._solved_programmes)
        run_jobs(incumbent, TimeSharing([bound, *proofs, finders]).next_job, budget, watch)

    def _compiled_finders(
        self, mode: Mode, incumbent: Incumbent, budget: Budget, watch: Watcher
    ) -> Sequence[Engine]:
        """Loaded and ready. If they must be compiled, CP-SAT searches meanwhile, off the clock."""
        if not mode.compiled_finders:
            return []
        with budget.loading():
            from gridwright.models.crossword.engines.anneal.portfolio import Portfolio
            from gridwright.models.crossword.engines.beam.population import Population
            from gridwright.models.crossword.engines.warm_up import warm_up
            from gridwright.models.jit.loading import COMPILING

            beam = Population(incumbent, budget)
            with_trees = mode is AUTO and len(incumbent.problem.words) <= TREES.most_words
            loading = warm_up(with_trees=with_trees, with_beam=beam.share > 0)
        loading.wait(budget, for_the_compiler=False)
        if mode is AUTO and not (loading.ready or budget.repeatable):
            meanwhile = budget.overtime(SCHEDULING.compiling_seconds)

            def until_compiled(incumbent: Incumbent) -> None:
                watch(incumbent)
                budget.report(incumbent.value, incumbent.bound, COMPILING)
                if loading.ready:
                    meanwhile.cancel()

            with budget.loading():
                self._run(CPSAT, incumbent, meanwhile, until_compiled)
        if incumbent.settled or budget.exhausted:
            return []
        loading.wait(budget)
        return [beam, Portfolio(incumbent, budget)]

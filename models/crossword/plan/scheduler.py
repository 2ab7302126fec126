"""One search for the best layout under one goal, and how the engines share the cores."""

from time import process_time
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget, EngineChoice
from gridwright.models.crossword.bounds.counting import Capacity
from gridwright.models.crossword.engines.lns.engine import Neighbourhoods
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.pacing import (
    SCHEDULING,
    finding_job,
    new_prover,
    proving_job,
)
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.turns import Turns
from gridwright.models.crossword.schedule.workers import (
    Engine,
    Findings,
    Job,
    Source,
    Watcher,
    run_jobs,
)
from gridwright.models.crossword.schema import Word

if TYPE_CHECKING:
    from gridwright.models.jit.loading import Loading

LINEAR_PROGRAMME = "linear programme"


class Scheduler:
    """The searches of one solve, which share what is proved about each list of words."""

    def __init__(self) -> None:
        self._capacities: dict[tuple[Word, ...], Capacity] = {}
        self._relaxed: set[tuple[Word, ...]] = set()
        self._overtime = SCHEDULING.overtime_effort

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
        self._run(incumbent, budget, watch)
        was_short = not budget.repeatable and process_time() - began < SCHEDULING.short_cpu_seconds
        if was_short and not incumbent.best and not problem.rivals:
            self._run_overtime(incumbent, budget, watch)
        self._capacities[problem.words] = incumbent.capacity
        return incumbent

    def _run(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        engine = budget.options.engine
        if engine is EngineChoice.AUTO and budget.options.formulation:
            engine = EngineChoice.CPSAT
        if engine is EngineChoice.CPSAT:
            self._run_cpsat(incumbent, budget, watch)
            return
        if engine is EngineChoice.AUTO and len(incumbent.problem.words) <= SCHEDULING.tiny_words:
            seconds = min(SCHEDULING.tiny_seconds, budget.left / 2)
            self._run_cpsat(incumbent, budget.portion(seconds), watch)
        self._run_compiled(incumbent, budget, watch)

    def _run_overtime(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        """On a busy machine, time can run out before any work is done. So this counts work."""
        overtime = budget.portion(0)
        overtime.repeatable, overtime.allowance = True, self._overtime

        def until_a_layout(incumbent: Incumbent) -> None:
            watch(incumbent)
            if incumbent.best:
                overtime.cancel()

        self._run(incumbent, overtime, until_a_layout)
        self._overtime = overtime.left

    def _run_cpsat(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        if incumbent.settled or budget.exhausted:
            return
        prover = new_prover(incumbent, budget, with_trees=False)
        finders = Turns(incumbent, [Neighbourhoods(incumbent, budget)])
        sources: list[Source] = [lambda: self._relaxation_job(incumbent, budget)]
        if budget.options.formulation == "crossing":
            sources += [prover.next_job]
        elif budget.options.formulation == "box":
            sources += [prover.next_job, lambda: None if prover.long_jobs else finders.next_job()]
        else:
            sources += [lambda: finding_job(incumbent, prover, finders, budget)]
            sources += [prover.next_job, finders.next_job]
        run_jobs(incumbent, sources, budget, watch)

    def _run_compiled(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        if incumbent.settled or budget.exhausted:
            return
        is_auto = budget.options.engine is EngineChoice.AUTO
        with_trees = is_auto and len(incumbent.problem.words) <= TREES.most_words
        with budget.loading():
            from gridwright.models.crossword.engines.anneal.portfolio import Portfolio
            from gridwright.models.crossword.engines.beam.population import Population
            from gridwright.models.crossword.engines.warm_up import warm_up

            beam = Population(incumbent, budget)
            loading = warm_up(with_trees=with_trees, with_beam=beam.share > 0)
        if is_auto and not budget.options.effort:
            self._run_while_compiling(loading, incumbent, budget, watch)
        if incumbent.settled or budget.exhausted:
            return
        loading.wait(budget)
        engines: list[Engine] = [beam, Portfolio(incumbent, budget)]
        if is_auto:
            engines += [Neighbourhoods(incumbent, budget)]
        finders = Turns(incumbent, engines)
        sources: list[Source] = [lambda: self._relaxation_job(incumbent, budget)]
        if is_auto:
            prover = new_prover(incumbent, budget, with_trees=with_trees)
            sources += [lambda: proving_job(incumbent, prover, finders, budget)]
            sources += [finders.next_job, prover.next_job]
        else:
            sources += [finders.next_job]
        run_jobs(incumbent, sources, budget, watch)

    def _run_while_compiling(
        self, loading: "Loading", incumbent: Incumbent, budget: Budget, watch: Watcher
    ) -> None:
        """On first use CP-SAT searches, off the clock, until a proof or the compiled code is in."""
        from gridwright.models.jit.loading import COMPILING

        loading.wait(budget, for_the_compiler=False)
        if loading.ready:
            return
        with budget.loading():
            meanwhile = budget.portion(0, parallel=True)
            meanwhile.allowance = SCHEDULING.compiling_seconds

            def until_compiled(incumbent: Incumbent) -> None:
                watch(incumbent)
                budget.report(incumbent.value, incumbent.bound, COMPILING)
                if loading.ready:
                    meanwhile.cancel()

            self._run_cpsat(incumbent, meanwhile, until_compiled)

    def _relaxation_job(self, incumbent: Incumbent, budget: Budget) -> Job | None:
        """Once, and not before there is a layout, unless that is slow to come."""
        words = incumbent.problem.words
        is_due = incumbent.best or budget.spent > SCHEDULING.head_start_seconds
        if words in self._relaxed or not is_due:
            return None
        self._relaxed.add(words)
        with budget.loading():
            from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity

        def run(portion: Budget) -> Findings:
            capacity = relaxed_capacity(words, portion)
            if portion.stopped and not capacity:  # A later search may have the time.
                self._relaxed.discard(words)
            return lambda: incumbent.tighten(capacity, LINEAR_PROGRAMME) if capacity else None

        return Job(run, SCHEDULING.relaxation_share * budget.allowance)

"""One search for the best layout under one goal, and how the engines share the cores."""

from collections.abc import Callable
from math import inf
from time import process_time
from typing import TYPE_CHECKING, NamedTuple

from gridwright.models.budget import Budget, EngineChoice
from gridwright.models.crossword.bounds.counting import Capacity
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Word
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.crossword.search.neighbourhoods.engine import Neighbourhoods
from gridwright.models.crossword.search.prover import Prover
from gridwright.models.crossword.search.tree.parameters import TREES
from gridwright.models.crossword.search.turns import Turns
from gridwright.models.crossword.search.workers import (
    Engine,
    Findings,
    Job,
    Source,
    Watcher,
    run_jobs,
)

if TYPE_CHECKING:
    from gridwright.models.crossword.search.loading import Loading
    from gridwright.models.crossword.search.whole_model import Optimiser

LINEAR_PROGRAMME = "linear programme"


class SchedulerParameters(NamedTuple):
    tiny_words: int = 5
    tiny_seconds: float = 2
    """CP-SAT has a tiny list to itself this long, which mostly spares loading compiled engines."""
    relaxation_share: float = 0.15
    head_start_seconds: float = 0.2
    """The finders go first, so that proofs start from a good layout."""
    proving_to_finding: float = 8
    provable_words: int = 16
    """Lists of up to this many words are proved for as long as it takes."""
    patience: float = 0.05
    """On lists a little longer, proving ends once this share has passed without an answer."""
    long_shot_share: float = 0.3
    """A long list gets this much of a whole model, once the finders have failed for as long."""
    finders_patience_seconds: float = 0.002
    """Under CP-SAT alone, proving takes over when the neighbourhoods have found nothing better
    for this long, doubled for each word."""
    overtime_effort: float = 1
    """The work that a solve may do beyond its time limit, for a first layout."""
    compiling_seconds: float = 60
    """About as long as compiling can take."""
    short_cpu_seconds: float = 4
    """A search that got more of the processor, loading included, has had its chance."""


SCHEDULING = SchedulerParameters()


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
        prover = _prover(incumbent, budget, with_trees=False)
        finders = Turns(incumbent, [Neighbourhoods(incumbent, budget)])
        sources: list[Source] = [lambda: self._relaxation_job(incumbent, budget)]
        if budget.options.formulation == "crossing":
            sources += [prover.next_job]
        elif budget.options.formulation == "box":
            sources += [prover.next_job, lambda: None if prover.long_jobs else finders.next_job()]
        else:
            sources += [lambda: _finding_job(incumbent, prover, finders, budget)]
            sources += [prover.next_job, finders.next_job]
        run_jobs(incumbent, sources, budget, watch)

    def _run_compiled(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        if incumbent.settled or budget.exhausted:
            return
        is_auto = budget.options.engine is EngineChoice.AUTO
        with_trees = is_auto and len(incumbent.problem.words) <= TREES.most_words
        with budget.loading():
            from gridwright.models.crossword.search.anneal.portfolio import Portfolio
            from gridwright.models.crossword.search.beam.population import Population
            from gridwright.models.crossword.search.warm_up import warm_up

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
            prover = _prover(incumbent, budget, with_trees=with_trees)
            sources += [lambda: _proving_job(incumbent, prover, finders, budget)]
            sources += [finders.next_job, prover.next_job]
        else:
            sources += [finders.next_job]
        run_jobs(incumbent, sources, budget, watch)

    def _run_while_compiling(
        self, loading: "Loading", incumbent: Incumbent, budget: Budget, watch: Watcher
    ) -> None:
        """On first use CP-SAT searches until the compiled engines can take over.

        The clock starts with its first layout. If it finds none, they have all of the time.
        """
        from gridwright.models.crossword.search.loading import COMPILING

        def run_until(is_over: Callable[[], object], part: Budget) -> None:
            def watch_both(incumbent: Incumbent) -> None:
                watch(incumbent)
                budget.report(incumbent.value, incumbent.bound, COMPILING)
                if is_over():
                    part.cancel()

            if not is_over():
                self._run_cpsat(incumbent, part, watch_both)

        loading.wait(budget, for_the_compiler=False)
        with budget.loading():
            uncounted = budget.portion(0, parallel=True)
            uncounted.allowance = SCHEDULING.compiling_seconds
            run_until(lambda: loading.ready or incumbent.best, uncounted)
        if incumbent.best:
            run_until(lambda: loading.ready, budget.portion(budget.left))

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
            return lambda: incumbent.tighten(capacity, LINEAR_PROGRAMME) if capacity else None

        return Job(run, SCHEDULING.relaxation_share * budget.allowance)


def _prover(incumbent: Incumbent, budget: Budget, *, with_trees: bool) -> "Prover | Optimiser":
    if Prover.serves(incumbent.goal) and not budget.options.formulation:
        return Prover(incumbent, budget, with_trees=with_trees)
    with budget.loading():
        from gridwright.models.crossword.search.whole_model import Optimiser
    return Optimiser(incumbent, budget)


def _proving_job(
    incumbent: Incumbent, prover: "Prover | Optimiser", finders: Turns, budget: Budget
) -> Job | None:
    """The prover's next job, if it is the prover's turn and proving is likely to pay."""
    count, workers = len(incumbent.problem.words), budget.options.workers
    head_start, patience = SCHEDULING.head_start_seconds, inf
    if count > TREES.most_words:
        if incumbent.best:
            return None
        head_start = patience = SCHEDULING.long_shot_share * budget.allowance
    elif count > SCHEDULING.provable_words and incumbent.best:
        patience = SCHEDULING.patience * budget.allowance
    its_turn = prover.spent < SCHEDULING.proving_to_finding * (finders.spent - head_start)
    if not its_turn or prover.spent_in_vain >= patience or prover.long_jobs >= max(1, workers - 1):
        return None
    # Without a worker to spare, a long solve would shut the finders out.
    longest = budget.left / 2 if workers == 1 or budget.repeatable else budget.left
    return prover.next_job(min(longest, patience - prover.spent_in_vain))


def _finding_job(
    incumbent: Incumbent, prover: "Prover | Optimiser", finders: Turns, budget: Budget
) -> Job | None:
    """Under CP-SAT alone, a job for as long as the neighbourhoods are likely to find more."""
    if not incumbent.best and (job := _proving_job(incumbent, prover, finders, budget)):
        return job
    doublings = min(len(incumbent.problem.words), TREES.most_words)
    patience = SCHEDULING.finders_patience_seconds * 2**doublings
    return finders.next_job() if finders.spent_in_vain < patience else None

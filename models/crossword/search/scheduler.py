"""One search for the best layout under one goal, and how the engines share the cores."""

from importlib import import_module
from math import inf
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget, EngineChoice
from gridwright.models.crossword.bounds.counting import Capacity, count_capacity
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Goal, Problem
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.crossword.search.prover import Prover
from gridwright.models.crossword.search.workers import Findings, Job, Source, Watcher, run_jobs

if TYPE_CHECKING:
    from gridwright.models.crossword.search.anneal.portfolio import Portfolio

_TINY_WORDS = 5
_TINY_SECONDS = 2
"""CP-SAT has a tiny list to itself this long, which mostly spares loading the compiled engines."""
_RELAXATION_SHARE = 0.15
_HEAD_START_SECONDS = 0.2
"""The annealer goes first, so that proofs start from a good layout."""
_PROVING_TO_ANNEALING = 8
_PROVABLE = 16
"""Lists of up to this many words are proved for as long as it takes."""
_WORTH_A_TRY = 22
_PATIENCE = 0.05
"""On lists worth a try, proving ends once this share of the time has passed without an answer."""
_LONG_SHOT_SHARE = 0.3
"""A longer list gets this much of CP-SAT, and only once the annealer has failed for as long."""


class Scheduler:
    """Searches over one list of words, which share what is proved about the list itself."""

    def __init__(self, problem: Problem) -> None:
        self.capacity: Capacity = count_capacity(problem)
        self._is_relaxed = False

    def search(
        self,
        problem: Problem,
        goal: Goal,
        budget: Budget,
        start: Layout | None = None,
        watch: Watcher = lambda _: None,
    ) -> Incumbent:
        incumbent = Incumbent(problem, goal, self.capacity)
        if start:
            incumbent.offer(start)
        engine = budget.options.engine
        if engine is EngineChoice.CPSAT:
            self._run_cpsat(incumbent, budget, watch)
        elif engine is EngineChoice.AUTO and len(problem.words) <= _TINY_WORDS:
            self._run_cpsat(incumbent, budget.portion(min(_TINY_SECONDS, budget.left / 2)), watch)
        if engine is not EngineChoice.CPSAT:
            self._run_compiled(incumbent, budget, watch)
        self.capacity = incumbent.capacity
        return incumbent

    def _run_cpsat(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        if incumbent.settled or budget.exhausted:
            return
        with budget.loading():
            import_module("gridwright.models.crossword.search.whole_model")
        prover = Prover(incumbent, budget, with_trees=False)
        sources: list[Source] = [lambda: self._relaxation_job(incumbent, budget), prover.next_job]
        run_jobs(incumbent, sources, budget, watch)

    def _run_compiled(self, incumbent: Incumbent, budget: Budget, watch: Watcher) -> None:
        if incumbent.settled or budget.exhausted:
            return
        is_auto = budget.options.engine is EngineChoice.AUTO
        with_trees = is_auto and len(incumbent.problem.words) <= _WORTH_A_TRY
        with budget.loading():
            from gridwright.models.crossword.search.anneal.portfolio import Portfolio
            from gridwright.models.crossword.search.warm_up import warm_up

            warm_up(budget, with_trees=with_trees)
        portfolio = Portfolio(incumbent, budget)
        sources: list[Source] = [lambda: self._relaxation_job(incumbent, budget)]
        if is_auto:
            prover = Prover(incumbent, budget, with_trees=with_trees)
            sources += [lambda: _proving_job(incumbent, prover, portfolio, budget)]
            sources += [portfolio.next_job, prover.next_job]
        else:
            sources += [portfolio.next_job]
        run_jobs(incumbent, sources, budget, watch)

    def _relaxation_job(self, incumbent: Incumbent, budget: Budget) -> Job | None:
        """Once, and not before there is a layout, unless that is slow to come."""
        if self._is_relaxed or not (incumbent.best or budget.spent > _HEAD_START_SECONDS):
            return None
        self._is_relaxed = True
        from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity

        def run(portion: Budget) -> Findings:
            capacity = relaxed_capacity(incumbent.problem.words, portion)
            return lambda: incumbent.tighten(capacity or incumbent.capacity)

        return Job(run, _RELAXATION_SHARE * budget.allowance)


def _proving_job(
    incumbent: Incumbent, prover: Prover, portfolio: "Portfolio", budget: Budget
) -> Job | None:
    """The prover's next job, if it is the prover's turn and proving is likely to pay."""
    count, workers = len(incumbent.problem.words), budget.options.workers
    head_start, patience = _HEAD_START_SECONDS, inf
    if count > _WORTH_A_TRY:
        if incumbent.best:
            return None
        head_start = patience = _LONG_SHOT_SHARE * budget.allowance
    elif count > _PROVABLE and incumbent.best:
        patience = _PATIENCE * budget.allowance
    its_turn = prover.spent < _PROVING_TO_ANNEALING * (portfolio.spent - head_start)
    if not its_turn or prover.spent_in_vain >= patience or prover.long_jobs >= max(1, workers - 1):
        return None
    # Without a worker to spare, a long solve would shut the annealer out.
    longest = budget.left / 2 if workers == 1 or budget.repeatable else budget.left
    return prover.next_job(min(longest, patience - prover.spent_in_vain))

"""The engines that prove, and when each is worth its time."""

from math import inf
from typing import TYPE_CHECKING

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.parameters import PROOFS
from gridwright.models.crossword.engines.prover import Prover
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.time_sharing import Finders
from gridwright.models.crossword.schedule.workers import FIRST, Findings, Job
from gridwright.models.crossword.schema import Word

if TYPE_CHECKING:
    from gridwright.models.crossword.engines.whole_model import Optimiser


class ProofsBesideTheFinders:
    """Most of the time on a short list, and on a long one only if no layout is found."""

    name = "proofs"
    may_use_trees = True

    def __init__(self, incumbent: Incumbent, budget: Budget, finders: Finders) -> None:
        self._incumbent, self._budget, self._finders = incumbent, budget, finders
        self._word_count = len(incumbent.problem.words)
        self._prover: Prover | Optimiser
        if Prover.serves(incumbent.goal) and not budget.options.formulation:
            self._prover = Prover(incumbent, budget, with_trees=self.may_use_trees)
        else:
            with budget.loading():
                from gridwright.models.crossword.engines import whole_model
            self._prover = whole_model.Optimiser(incumbent, budget)

    @property
    def share(self) -> float:
        head_start = PROOFS.head_start_seconds
        if self._word_count > TREES.most_words:
            head_start = PROOFS.last_resort_share * self._budget.allowance
        has_a_worker = self._prover.long_jobs < max(1, self._budget.options.workers - 1)
        is_due = self._finders.spent > head_start and self._patience > 0
        return PROOFS.share if is_due and has_a_worker else 0

    def next_job(self) -> Job | None:
        budget = self._budget
        # Without a worker to spare, one long solve would leave the finders no time.
        longest = budget.left / 2 if budget.options.workers == 1 or budget.repeatable else inf
        return self._prover.next_job(min(longest, self._patience))

    @property
    def _patience(self) -> float:
        """For how much longer it may search without getting an answer."""
        best, share = self._incumbent.best, inf
        if self._word_count > TREES.most_words:
            share = 0 if best else PROOFS.last_resort_share
        elif self._word_count > PROOFS.provable_words and best:
            share = PROOFS.patience
        return share * self._budget.allowance - self._prover.spent_since_answer


class ProofsAfterTheFinders(ProofsBesideTheFinders):
    """With CP-SAT alone: every worker, once LNS has stopped finding better layouts."""

    may_use_trees = False

    @property
    def share(self) -> float:
        if self._have_the_finders_stalled:
            return FIRST
        is_stuck = self._finders.spent > PROOFS.last_resort_share * self._budget.allowance
        return super().share if is_stuck and not self._incumbent.best else 0

    def next_job(self) -> Job | None:
        return self._prover.next_job() if self._have_the_finders_stalled else super().next_job()

    @property
    def _have_the_finders_stalled(self) -> bool:
        patience: float = PROOFS.lns_patience_seconds * 2 ** min(self._word_count, TREES.most_words)
        return self._finders.spent_since_improving >= patience


class ChosenFormulation(ProofsBesideTheFinders):
    """The whole model that `--formulation` names, with all of the time."""

    @property
    def share(self) -> float:
        return FIRST

    def next_job(self) -> Job | None:
        return self._prover.next_job()


class LinearProgramme:
    """One job for each list of words, once there is a layout or that is slow to come."""

    name = "linear programme"

    def __init__(self, incumbent: Incumbent, budget: Budget, done: set[tuple[Word, ...]]) -> None:
        self._incumbent, self._budget, self._done = incumbent, budget, done
        self._words = incumbent.problem.words
        self._is_done = self._words in done

    @property
    def share(self) -> float:
        is_due = self._incumbent.best or self._budget.spent > PROOFS.head_start_seconds
        return FIRST if is_due and not self._is_done else 0

    def next_job(self) -> Job:
        self._is_done = True
        with self._budget.loading():
            from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity

        def run(portion: Budget) -> Findings:
            capacity = relaxed_capacity(self._words, portion)
            if capacity or not portion.stopped:  # Otherwise a later search may have the time.
                self._done.add(self._words)
            return lambda: self._incumbent.tighten(capacity, self.name) if capacity else None

        return Job(run, PROOFS.linear_programme_share * self._budget.allowance)

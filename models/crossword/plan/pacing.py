"""The scheduler's constants, and how the time is split between finding and proving."""

from math import inf
from typing import TYPE_CHECKING, NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.prover import Prover
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.turns import Turns
from gridwright.models.crossword.schedule.workers import Job

if TYPE_CHECKING:
    from gridwright.models.crossword.engines.whole_model import Optimiser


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


def new_prover(incumbent: Incumbent, budget: Budget, *, with_trees: bool) -> "Prover | Optimiser":
    if Prover.serves(incumbent.goal) and not budget.options.formulation:
        return Prover(incumbent, budget, with_trees=with_trees)
    with budget.loading():
        from gridwright.models.crossword.engines.whole_model import Optimiser
    return Optimiser(incumbent, budget)


def proving_job(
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


def finding_job(
    incumbent: Incumbent, prover: "Prover | Optimiser", finders: Turns, budget: Budget
) -> Job | None:
    """Under CP-SAT alone, a job for as long as the neighbourhoods are likely to find more."""
    is_stuck = not incumbent.best and finders.spent > SCHEDULING.long_shot_share * budget.allowance
    if is_stuck and (job := proving_job(incumbent, prover, finders, budget)):
        return job
    doublings = min(len(incumbent.problem.words), TREES.most_words)
    patience = SCHEDULING.finders_patience_seconds * 2**doublings
    return finders.next_job() if finders.spent_in_vain < patience else None

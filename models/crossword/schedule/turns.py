"""How the engines that find layouts share the time."""

from dataclasses import dataclass, replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Engine, Findings, Job

_MEMORY = 0.8
"""What the earlier improvements still count for, each time that there is another."""
_ENTRY_SECONDS = 0.05
"""Charged to each engine beforehand, so that one with a small share starts late."""


@dataclass
class _Account:
    engine: Engine
    used: float
    """Its seconds so far, each divided by the claim that it had then."""
    improvements: float = 0
    expected: float = 0
    """The improvements that would have been its own, had they come in proportion to claims."""

    @property
    def claim(self) -> float:
        return self.engine.share * (1 + self.improvements) / (1 + self.expected)


class Turns:
    """The next job goes to the engine furthest behind its claim.

    A claim is the engine's own share, raised or lowered by how many of the latest improvements it
    made. Seconds are those of the budget, so a repeatable run stays repeatable.
    """

    def __init__(self, incumbent: Incumbent, engines: list[Engine]) -> None:
        self._incumbent = incumbent
        self._accounts = [_Account(one, _ENTRY_SECONDS / (one.share or 1)) for one in engines]
        self.spent = 0.0
        self.spent_in_vain = 0.0
        """Since the last improvement."""

    def next_job(self) -> Job | None:
        useful = [account for account in self._accounts if account.claim]
        for account in sorted(useful, key=lambda account: account.used):
            if job := account.engine.next_job():
                for other in self._accounts:  # An engine cannot save up the turns that it passes.
                    other.used = max(other.used, account.used)
                return self._accounted(job, account)
        return None

    def _accounted(self, job: Job, account: _Account) -> Job:
        """A job is charged in full when it begins, and gets back what it did not use."""
        claim = account.claim
        account.used += job.seconds / claim

        def run(budget: Budget) -> Findings:
            findings, spent = job.run(budget), budget.spent

            def enter() -> None:
                account.used += (spent - job.seconds) / claim
                self.spent += spent
                self.spent_in_vain += spent
                before = self._incumbent.best
                findings()
                if self._incumbent.best is not before:
                    self._credit(account)

            return enter

        return replace(job, run=run)

    def _credit(self, finder: _Account) -> None:
        self.spent_in_vain = 0
        claims = sum(account.claim for account in self._accounts) or 1
        for account in self._accounts:
            account.expected = _MEMORY * account.expected + account.claim / claims
            account.improvements = _MEMORY * account.improvements + (account is finder)

"""How engines share the time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import FIRST, Engine, Findings, Job

_MEMORY = 0.8
"""At each improvement, the weight of the earlier ones is multiplied by this."""
_ENTRY_SECONDS = 0.05
"""Charged to each engine beforehand, so that one with a small share starts late."""
_ADVANCE_SECONDS = 0.2
"""The most that a job is charged when it begins. Its real time is charged when it ends."""
_STUCK_SHARE = 0.1
"""A search that has no layout after this share of its time is stuck."""
_LEAST_SHARE_WHEN_STUCK = 0.5


@dataclass(eq=False)
class _Account:
    engine: Engine
    ahead: float = _ENTRY_SECONDS
    """The seconds that it has used beyond its share."""
    improvements: float = 0
    expected: float = 0
    """The improvements that it would have made, had they come in proportion to the shares."""


class TimeSharing:
    """The next time slice goes to the engine that has used the least of its share.

    Seconds are those of the budget, so a repeatable run stays repeatable.
    """

    def __init__(self, engines: Sequence[Engine]) -> None:
        self._accounts = [_Account(engine) for engine in engines]

    def next_job(self) -> Job | None:
        shares = {account: share for account in self._accounts if (share := self._share(account))}

        waits = {account: account.ahead / share for account, share in shares.items()}
        for account in sorted(waits, key=lambda one: (shares[one] != FIRST, waits[one])):
            if job := account.engine.next_job():
                # Each engine earns time at the rate of its share, and cannot save any up.
                for other in shares if waits[account] > 0 else ():
                    other.ahead = max(0, other.ahead - waits[account] * shares[other])
                return self._accounted(job, account)
        return None

    def _share(self, account: _Account) -> float:
        return account.engine.share

    def _accounted(self, job: Job, account: _Account) -> Job:
        advance = min(job.seconds, _ADVANCE_SECONDS)
        account.ahead += advance

        def run(budget: Budget) -> Findings:
            findings, spent = job.run(budget), budget.spent

            def enter() -> None:
                account.ahead += spent - advance
                self._enter(findings, spent, account)

            return enter

        return replace(job, run=run)

    def _enter(self, findings: Findings, spent: float, account: _Account) -> None:
        findings()


class Finders(TimeSharing):
    """The engines that find layouts, acting as one.

    An engine's share rises or falls with how many of the latest improvements it made. While the
    search is stuck with no layout, even an engine that is usually slow gets a real share.
    """

    name, share = "finders", 1.0

    def __init__(self, engines: Sequence[Engine], incumbent: Incumbent, budget: Budget) -> None:
        super().__init__(engines)
        self._incumbent, self._budget = incumbent, budget
        self.spent = 0.0
        self.spent_since_improving = 0.0

    def _share(self, account: _Account) -> float:
        share = account.engine.share
        if not self._incumbent.best and self._budget.spent > _STUCK_SHARE * self._budget.allowance:
            return share and max(share, _LEAST_SHARE_WHEN_STUCK)
        return share * (1 + account.improvements) / (1 + account.expected)

    def _enter(self, findings: Findings, spent: float, account: _Account) -> None:
        self.spent += spent
        self.spent_since_improving += spent
        before = self._incumbent.best
        findings()
        if self._incumbent.best is before:
            return
        self.spent_since_improving = 0
        shares = [self._share(other) for other in self._accounts]
        for other, share in zip(self._accounts, shares, strict=True):
            other.expected = _MEMORY * other.expected + share / (sum(shares) or 1)
            other.improvements = _MEMORY * other.improvements + (other is account)

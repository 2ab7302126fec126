from collections import Counter
from types import SimpleNamespace

import pytest
from fixtures.problems import effort

from gridwright.models.crossword.schedule.time_sharing import Finders
from gridwright.models.crossword.schedule.workers import Job


class Bench:
    """Engines whose jobs ask for a second, and use as much of it as they are told to."""

    def __init__(self, **engines):
        self.incumbent, self.seconds = SimpleNamespace(best=None), Counter()
        self.budget = effort()
        self.engines = {name: self._engine(name, **told) for name, told in engines.items()}
        self.turns = Finders([*self.engines.values()], self.incumbent, self.budget)

    def _engine(self, name, share=1, uses=0.05, improves=False):
        def findings():
            self.seconds[name] += uses
            if improves:
                self.incumbent.best = object()

        def run(budget):
            budget.charge(uses)
            return findings

        return SimpleNamespace(share=share, next_job=lambda: Job(run, 1))

    def shares(self, jobs=400):
        self.seconds.clear()
        for _ in range(jobs):
            self.turns.next_job().run(effort())()
        return {name: self.seconds[name] / self.seconds.total() for name in self.engines}


def test_the_time_really_used_follows_the_shares():
    bench = Bench(brief={"share": 3, "uses": 0.02}, long={"uses": 0.1}, useless={"share": 0})
    assert bench.shares() == pytest.approx({"brief": 0.75, "long": 0.25, "useless": 0}, abs=0.02)


def test_an_engine_earns_turns_by_improvements_and_starves_no_other():
    shares = Bench(favourite={}, outsider={"share": 0.2, "improves": True}).shares()
    assert 0.4 < shares["outsider"] < 0.9


def test_an_engine_cannot_save_up_turns():
    bench = Bench(steady={}, late={"share": 0})
    bench.shares()
    bench.engines["late"].share = 1
    assert bench.shares(40)["late"] == pytest.approx(0.5, abs=0.05)


def test_with_no_layout_in_sight_every_useful_engine_gets_a_real_share():
    bench = Bench(quick={}, slow={"share": 0.01}, useless={"share": 0})
    assert bench.shares()["slow"] < 0.02
    bench.budget.charge(bench.budget.allowance / 5)
    assert bench.shares() == pytest.approx({"quick": 0.67, "slow": 0.33, "useless": 0}, abs=0.05)

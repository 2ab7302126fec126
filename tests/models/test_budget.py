"""The clock is replaced, so that nothing here depends on the machine's speed."""

from threading import Event
from types import SimpleNamespace

import pytest
from fixtures.problems import listed

import gridwright
from gridwright.models.budget import Budget, Options


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(
        "gridwright.models.budget.time", SimpleNamespace(monotonic=lambda: clock.now)
    )
    return clock


def test_a_portion_never_outlasts_its_budget(clock):
    budget = Budget(Options(time_limit=10))
    clock.now = 8
    portion = budget.portion(5)
    assert portion.left == 2
    clock.now = 10
    assert portion.exhausted


def test_compiling_is_off_the_clock_and_loading_only_briefly(clock):
    budget = Budget(Options(time_limit=10))
    with budget.portion(5).paused("compiling"):
        clock.now += 60
    assert budget.left == 10
    for _ in range(2):
        with budget.portion(5).loading():
            clock.now += 2
    assert budget.left == pytest.approx(6.8)


def test_effort_counts_work_and_not_time(clock):
    budget = Budget(Options(effort=3))
    clock.now = 1000
    budget.portion(2).charge(1)
    budget.portion(2, parallel=True).charge(1)
    assert budget.left == 2


def test_a_stop_reaches_every_portion_and_a_cancellation_only_its_own():
    stop = Event()
    budget = Budget(stop=stop)
    one, other = budget.portion(1), budget.portion(1)
    one.cancel()
    assert (one.stopped, other.stopped, budget.stopped) == (True, False, False)
    stop.set()
    assert other.stopped


@pytest.mark.parametrize("work", [gridwright.solve, gridwright.compare, gridwright.front])
def test_every_stage_of_a_search_heeds_the_one_time_limit(clock, work):
    def tick(progress):
        clock.now += 0 if progress.waiting_for else 0.25

    # One worker, so that the clock moves only as jobs finish or are waited for.
    work(gridwright.Crossword(words=listed("nato")), time_limit=10, workers=1, on_progress=tick)
    assert 4 <= clock.now <= 11

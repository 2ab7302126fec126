"""The clock is replaced, so that nothing here depends on the machine's speed."""

from threading import Event
from types import SimpleNamespace

import pytest
from fixtures.problems import listed

import gridwright
from gridwright.models.budget import Budget, Options
from gridwright.models.jit.loading import Loading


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


def test_the_clock_stands_still_while_an_engine_loads(clock):
    budget = Budget(Options(time_limit=1))
    portion = budget.portion(0.5)
    with portion.loading():
        with budget.loading():
            clock.now += 60
        clock.now += 60
        assert (budget.left, portion.left) == (1, 0.5)
    clock.now += 0.25
    assert (budget.left, portion.left) == (0.75, 0.25)


def test_a_slow_start_leaves_a_short_limit_for_the_search(clock, monkeypatch):
    wait = Loading.wait

    def wait_on_a_busy_machine(loading, budget, **options):
        with budget.loading():
            clock.now += 5
        wait(loading, budget, **options)

    def tick(progress):
        clock.now += 1 if progress.value else 0

    monkeypatch.setattr(Loading, "wait", wait_on_a_busy_machine)
    puzzle = gridwright.Crossword(words=listed("presidents"))
    assert gridwright.solve(puzzle, time_limit=1, on_progress=tick).status == "feasible"
    assert clock.now > 5


def test_a_portion_handed_out_while_loading_runs_out_at_no_cost(clock):
    budget = Budget(Options(time_limit=10))
    with budget.loading():
        meanwhile = budget.portion(2)
        clock.now += 2
        assert meanwhile.exhausted
    assert budget.left == 10


@pytest.mark.parametrize(
    ("typed", "seconds"), [("2.5", 2.5), ("90s", 90), ("5m", 300), ("8h", 28800), ("1.5 H", 5400)]
)
def test_a_time_limit_may_have_a_unit(typed, seconds):
    assert Options(time_limit=typed).time_limit == seconds


@pytest.mark.parametrize("typed", ["", "h", "8d", "5ms", "0m", "-1h", "nanh", "inf"])
def test_what_is_no_time_limit_is_refused(typed):
    with pytest.raises(gridwright.InputError, match="--time-limit"):
        gridwright.solve(gridwright.Crossword(words=["cat"]), time_limit=typed)


@pytest.mark.parametrize("limit", ["time_limit", "effort"])
def test_a_huge_limit_overflows_no_solver(limit):
    puzzle = gridwright.Crossword(words=["cat", "cow", "toe", "weed", "wet", "ace"])
    assert gridwright.solve(puzzle, **{limit: 1e17}).status == "optimal"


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

from threading import Event
from types import SimpleNamespace

import pytest
from fixtures.problems import listed

import gridwright
from gridwright import Crossword
from gridwright.models.crossword.engines import warm_up
from gridwright.models.crossword.plan import scheduler
from gridwright.models.crossword.plan.scheduler import SCHEDULING
from gridwright.models.jit.loading import COMPILING


@pytest.mark.parametrize("engine", ["auto", "anneal", "cpsat"])
@pytest.mark.parametrize("name", ["days", "presidents"])
def test_a_list_gets_a_layout_however_little_time_there_is(name, engine, monkeypatch):
    # So that it holds on a machine of any speed.
    monkeypatch.setattr(scheduler, "SCHEDULING", SCHEDULING._replace(overtime_seconds=600))
    result = gridwright.solve(Crossword(words=listed(name)), engine=engine, time_limit=1e-6)
    assert len(result.placements) == len(listed(name))


@pytest.fixture
def endless_compiling(monkeypatch):
    def wait(_budget, *, for_the_compiler=True):
        assert not for_the_compiler, "it would wait for ever"

    monkeypatch.setattr(warm_up, "Loading", lambda _: SimpleNamespace(ready=False, wait=wait))


@pytest.mark.usefixtures("endless_compiling")
def test_a_short_list_is_proved_while_the_engines_compile():
    puzzle = Crossword(words=["one", "two", "ten", "net", "toe", "new"])
    result = gridwright.solve(puzzle, time_limit=600)
    assert (result.status, result.proved_by) == ("optimal", "cpsat")


@pytest.mark.usefixtures("endless_compiling")
def test_a_long_list_shows_progress_while_the_engines_compile():
    stop = Event()

    def stop_at_a_layout(progress):
        if progress.value and progress.waiting_for == COMPILING:
            stop.set()

    puzzle = Crossword(words=listed("nato"))
    result = gridwright.solve(puzzle, time_limit=0.5, stop=stop, on_progress=stop_at_a_layout)
    assert (stop.is_set(), result.found_by) == (True, "neighbourhoods")

from fixtures.rooms import (
    effort,
    empty,
    stopped,
    walled,
)

from gridwright.models.lumen.solve import front


def test_a_front_that_would_not_fit_is_thinned(tune):
    tune(max_front_cells=100)
    results = front(empty(1, 30, 2), effort()).results
    assert [result.budget for result in results] == [0, 4, 8, 10]


def test_a_stopped_front_keeps_both_ends():
    first, last = front(walled(20, 3), stopped()).results
    assert (first.budget, last.dark) == (0, 0)

import pytest
from fixtures.rooms import effort, walled

from gridwright.models.lumen.solve import solve
from gridwright.models.rules import Rules


@Rules.of
def far_from_the_top(m):
    m.model.add(sum(candle for spot, candle in m.candle.items() if spot.row <= 2) == 0)
    m.model.add(m.candle[max(m.candle)] == 1)


@pytest.mark.parametrize("objective", ["candles", "lit"])
def test_nudging_finds_a_first_solution_and_leaves_the_proof_to_the_whole(tune, objective):
    room, heard = walled(18, 5, objective=objective, budget=3), []
    whole = solve(room, effort(), rules=far_from_the_top)
    tune(pairs_for_nudging=0)
    nudged = solve(room, effort(on_solution=heard.append), rules=far_from_the_top)
    first = heard[0]()
    assert (first.found_by, first.status) == ("nudging", "feasible")
    assert (nudged.status, nudged.value) == ("optimal", whole.value)

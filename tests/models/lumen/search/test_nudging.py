import pytest
from fixtures.rooms import effort, walled

from gridwright.models.lumen.solve import solve
from gridwright.models.rules import Rules


@Rules.of
def in_the_corner(m):
    m.model.add(m.candle[min(m.candle)] == 1)


@pytest.mark.parametrize("objective", ["candles", "lit"])
def test_nudging_finds_a_first_solution_and_leaves_the_proof_to_the_whole(tune, objective):
    room, heard = walled(14, 5, objective=objective, budget=2), []
    whole = solve(room, effort(), rules=in_the_corner)
    tune(pairs_for_nudging=0)
    nudged = solve(room, effort(on_solution=heard.append), rules=in_the_corner)
    first = heard[0]()
    assert (first.found_by, first.status) == ("nudging", "feasible")
    assert (nudged.status, nudged.value) == ("optimal", whole.value)

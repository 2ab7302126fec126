"""Each rule with a case that the model allows and one that it forbids."""

import pytest
from ortools.sat.python import cp_model

from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import build_model


def model_of(rows, strength, **fields):
    return build_model(Room(rows=rows.split(), strength=strength, **fields))


def optimum(built, **parameters):
    """The objective's best value, or None if the model has no solution."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(built.model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return solver.objective_value if status == cp_model.OPTIMAL else None


def with_candles(built, cells):
    for spot, candle in built.candle.items():
        built.model.add(candle == (spot in cells))
    return built


@pytest.mark.parametrize(
    ("rows", "strength", "moves", "cell", "level"),
    [
        pytest.param("CX", 3, 8, (0, 0), 3, id="a candle has full strength"),
        pytest.param("CXX", 3, 8, (0, 2), 1, id="a step costs a level"),
        pytest.param("CXXX", 2, 8, (0, 3), 0, id="no level is negative"),
        pytest.param("CXXC", 4, 8, (0, 1), 3, id="light does not add up"),
        pytest.param("CX XX", 3, 8, (1, 1), 2, id="a diagonal is one step"),
        pytest.param("CX XX", 3, 4, (1, 1), 1, id="or two with four moves"),
        pytest.param("C#X", 9, 8, (0, 2), 0, id="a wall stops light"),
        pytest.param("C#X XXX", 4, 8, (0, 2), 2, id="light turns a corner"),
        pytest.param("COX", 3, 8, (0, 2), 1, id="light crosses O"),
        pytest.param("C#XX", 100_000, 8, (0, 3), 0, id="cells do not light each other"),
    ],
)
def test_a_cell_has_its_level_and_no_other(rows, strength, moves, cell, level):
    allowed, forbidden = (model_of(rows, strength, moves=moves) for _ in range(2))
    allowed.model.add(allowed.level[cell] == level)
    forbidden.model.add(forbidden.level[cell] != level)
    assert optimum(allowed) is not None
    assert optimum(forbidden) is None


@pytest.mark.parametrize(
    ("rows", "fields", "enough", "too_few"),
    [
        ("XXX", {}, [(0, 1)], [(0, 0)]),
        ("CXXXX", {}, [(0, 3)], []),
        ("X#X", {}, [(0, 0), (0, 2)], [(0, 0)]),
        ("XX XX", {"moves": 4}, [(0, 0), (1, 1)], [(0, 0)]),
        ("XX", {"min_level": 2}, [(0, 0), (0, 1)], [(0, 0)]),
    ],
)
def test_every_cell_must_be_lit(rows, fields, enough, too_few):
    allowed, forbidden = (model_of(rows, 2, objective="candles", **fields) for _ in range(2))
    assert optimum(with_candles(allowed, enough)) == len(enough)
    assert optimum(with_candles(forbidden, too_few)) is None


@pytest.mark.parametrize("objective", ["candles", "lit"])
def test_only_plain_floor_takes_a_candle(objective):
    assert list(model_of("CO#X", 2, objective=objective, budget=1).candle) == [(0, 3)]


def test_a_cell_out_of_reach_makes_the_cover_infeasible():
    assert optimum(model_of("X#O", 2, objective="candles")) is None


def test_the_budget_is_kept():
    allowed, forbidden = (model_of("CXXXXXXX", 2, objective="lit", budget=1) for _ in range(2))
    assert optimum(with_candles(allowed, [(0, 3)])) == 5
    assert optimum(with_candles(forbidden, [(0, 3), (0, 6)])) is None


@pytest.mark.parametrize(("cell", "value"), [((0, 1), 2), ((0, 2), None)])
def test_a_cell_counts_only_near_a_candle(cell, value):
    built = with_candles(model_of("XXX", 2, objective="lit", budget=1), [(0, 0)])
    built.model.add(built.lit[cell] == 1)
    assert optimum(built) == value


def test_a_further_constraint_can_fall_back_on_dominated_spots():
    built = model_of("XXX", 2, objective="candles")
    built.model.add(built.candle[0, 1] == 0)
    assert optimum(built) == 2


@pytest.mark.parametrize(("objective", "value"), [("candles", 2), ("lit", 5)])
def test_a_hint_is_complete_and_feasible(objective, value):
    built = model_of("XXXXX", 2, objective=objective, budget=2)
    built.hint([(0, 1), (0, 4)])
    assert len(built.model.proto.solution_hint.vars) == len(built.model.proto.variables)
    assert optimum(built, fix_variables_to_their_hinted_value=True) == value

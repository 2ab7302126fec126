"""Each rule with a case that the models allow and one that they forbid."""

import pytest
from fixtures.rooms import brute_force_front, small_room
from ortools.sat.python import cp_model

from gridwright.models.errors import InputError
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.model import FewestCandlesModel, LevelModel, MostLitModel
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import build_model

both_formulations = pytest.mark.parametrize("formulation", ["levels", "cover"])


def model_of(rows, strength, formulation=None, **fields):
    return build_model(Room(rows=rows.split(), strength=strength, **fields), formulation)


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
@both_formulations
def test_every_cell_must_be_lit(rows, fields, enough, too_few, formulation):
    allowed, forbidden = (
        model_of(rows, 2, formulation, objective="candles", **fields) for _ in range(2)
    )
    assert optimum(with_candles(allowed, enough)) == len(enough)
    assert optimum(with_candles(forbidden, too_few)) is None


@pytest.mark.parametrize("objective", ["candles", "lit"])
def test_only_plain_floor_takes_a_candle(objective):
    assert list(model_of("CO#X", 2, objective=objective, budget=1).candle) == [(0, 3)]


def test_a_cell_out_of_reach_makes_the_cover_infeasible():
    assert optimum(model_of("X#O", 2, objective="candles")) is None


@both_formulations
def test_the_budget_is_kept(formulation):
    allowed, forbidden = (
        model_of("CXXXXXXX", 2, formulation, objective="lit", budget=1) for _ in range(2)
    )
    assert optimum(with_candles(allowed, [(0, 3)])) == 5
    assert optimum(with_candles(forbidden, [(0, 3), (0, 6)])) is None


@both_formulations
@pytest.mark.parametrize(("col", "is_lit"), [(0, True), (1, True), (2, False), (3, True)])
def test_a_cell_is_lit_exactly_near_a_candle(col, is_lit, formulation):
    for claim in (True, False):
        built = with_candles(model_of("XXXXC", 2, formulation, objective="lit", budget=1), [(0, 0)])
        built.model.add(built.lit[0, col] == claim)
        assert optimum(built) == (4 if claim == is_lit else None)


def test_a_further_constraint_can_fall_back_on_dominated_spots():
    built = model_of("XXX", 2, objective="candles")
    built.model.add(built.candle[0, 1] == 0)
    assert optimum(built) == 2


@pytest.mark.parametrize(("objective", "value"), [("candles", 2), ("lit", 5)])
@both_formulations
def test_a_hint_is_complete_and_feasible(objective, value, formulation):
    built = model_of("XXXXX", 2, formulation, objective=objective, budget=2)
    built.hint([(0, 1), (0, 4)])
    assert len(built.model.proto.solution_hint.vars) == len(built.model.proto.variables)
    assert optimum(built, fix_variables_to_their_hinted_value=True) == value


@both_formulations
@pytest.mark.parametrize("seed", range(15))
def test_each_objective_agrees_with_brute_force(seed, formulation):
    room = small_room(seed, most_side=4).replace(budget=1)
    most, floor = brute_force_front(room), len(room.cells("XCO"))
    expected = {
        "dark": floor - most[0],
        "candles": len(most) - 1 if most[-1] == floor else None,
        "lit": most[:2][-1],
    }
    for objective, value in expected.items():
        result = build_model(room.replace(objective=objective), formulation).solve(effort=5)
        assert (result.objective, result.value, result.bound) == (objective, value, value)


@both_formulations
@pytest.mark.parametrize("objective", ["dark", "candles", "lit"])
def test_every_variable_has_a_name_and_every_constraint_a_rule(objective, formulation):
    built = model_of("CXX O#X", 2, formulation, objective=objective, budget=1)
    proto, sizes = built.model.proto, built.sizes()
    assert len({variable.name for variable in proto.variables} - {""}) == len(proto.variables)
    assert sum(size.constraints for size in sizes) == len(proto.constraints)
    assert not built.has_added_rules


def test_lit_lists_the_cells_that_start_dark_and_spots_for_lists_all():
    built = model_of("CXXO", 2, objective="lit", budget=1)
    assert list(built.lit) == [(0, 2), (0, 3)]
    assert [list(spots) for spots in built.spots_for.values()] == [
        [(0, 1)],
        [(0, 1), (0, 2)],
        [(0, 1), (0, 2)],
        [(0, 2)],
    ]


@pytest.mark.parametrize(
    ("objective", "handle", "cell", "says"),
    [
        ("candles", "candle", (0, 0), "row 0, column 0 holds one of the room's own"),
        ("candles", "candle", (0, 1), "row 0, column 1 cannot hold a candle"),
        ("candles", "lit", (0, 2), "row 0, column 2 is a wall"),
        ("candles", "spots_for", (0, -1), "outside the room, which ends at row 0, column 3"),
        ("dark", "level", 3, "is no cell"),
        ("dark", "candle", (0, 3), "the objective dark only counts"),
    ],
)
def test_a_bad_cell_is_explained(objective, handle, cell, says):
    with pytest.raises(InputError, match=says) as raised:
        getattr(model_of("CO#X", 2, objective=objective), handle)[cell]
    assert isinstance(raised.value, KeyError)


def test_cover_says_where_the_levels_are():
    built = model_of("XX", 2, objective="candles")
    assert not hasattr(built, "level")
    with pytest.raises(InputError, match="the formulation levels has"):
        built.level[0, 0]


def test_a_solver_of_ones_own_gives_a_result_that_names_what_it_rests_on():
    built, solver = model_of("XXX", 2, objective="candles"), cp_model.CpSolver()
    built.model.add(built.candle[0, 1] == 0)
    built.maximize(10 - built.added_candles, name="spare")
    solver.solve(built.model)
    result = built.result(solver)
    assert (result.objective, result.status, result.value) == ("spare", "optimal", 8)
    assert result.rules == "the constraints added to the model"

    built.model.add(built.candle[0, 0] == 0)
    assert built.solve(effort=1).status == "infeasible"


def test_an_own_objective_cannot_pass_for_a_built_in_one():
    built = model_of("XXX", 2, objective="candles")
    built.maximize(built.added_candles, name="candles")
    with pytest.raises(InputError, match="built-in"):
        built.solve(effort=1)


def test_the_level_model_counts_the_candles_that_it_is_given():
    built = LevelModel(FloorPlan(Room(strength=2, rows=["CXXO"], objective="candles")), [(0, 3)])
    assert built.solve(effort=1).levels == ((0, 0, 1, 2),)


def test_the_textbook_models_need_only_a_table():
    left, right = (0, 0), (0, 1)
    spots = FloorPlan(Room(strength=1, rows=["XX"])).floor
    table = {spots[0]: [left], spots[1]: [right]}
    assert optimum(FewestCandlesModel(spots, table)) == 2
    assert optimum(MostLitModel(spots, table, budget=1, already_lit=5)) == 6

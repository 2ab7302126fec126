import pytest
from fixtures.rooms import (
    brute_force_front,
    effort,
    empty,
    small_room,
    stopped,
    walled,
)

from gridwright.models.budget import Budget, Options
from gridwright.models.errors import InputError
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import compare, front, solve
from gridwright.models.lumen.verify import instance_of
from gridwright.models.result import InternalError


@pytest.mark.parametrize("seed", range(80))
def test_placing_agrees_with_brute_force(seed):
    room = small_room(seed, most_side=5)
    most = brute_force_front(room)
    enough = len(most) - 1

    fewest = solve(room.replace(objective="candles"), effort())
    can_light_all = most[-1] == len(room.cells("XCO"))
    assert (fewest.status, fewest.value) == (
        ("optimal", enough) if can_light_all else ("infeasible", None)
    )
    for budget in {0, enough // 2, enough, enough + 1}:
        lit = solve(room.replace(objective="lit", budget=budget), effort())
        assert (lit.status, lit.value) == ("optimal", most[min(budget, enough)])
    points = [(point.budget, point.value, point.bound) for point in front(room, effort()).results]
    assert points == [(budget, value, value) for budget, value in enumerate(most)]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"rows": ["X#O"]}, "row 0, column 2 cannot be lit: no cell within reach"),
        ({"rows": ["#XC"], "min_level": 3}, "row 0, column 1 cannot be lit: it needs level 3"),
    ],
)
def test_an_unlightable_cell_is_named(fields, reason):
    result = solve(Room(strength=2, objective="candles", **fields), effort())
    assert (result.status, result.value, result.bound) == ("infeasible", None, None)
    assert reason in result.reason


@pytest.mark.parametrize("objective", ["dark", "candles", "lit"])
@pytest.mark.parametrize("formulation", [None, "levels", "cover"])
def test_a_room_of_walls_alone_has_nothing_to_light(objective, formulation):
    result = solve(
        Room(strength=2, rows=["##"], objective=objective, budget=10**30),
        effort(formulation=formulation),
    )
    assert (result.status, result.value) == ("optimal", 0)


@pytest.mark.parametrize("objective", ["candles", "lit"])
@pytest.mark.parametrize("amount", [1e-6, 0.003, 0.01, 0.02, 0.05, 0.1])
def test_wherever_the_budget_ends_the_optimum_lies_between_value_and_bound(objective, amount):
    room = walled(20, 3, objective=objective, budget=6)
    best, early = solve(room, effort()), solve(room, effort(amount))
    assert best.status == "optimal"
    assert min(early.value, early.bound) <= best.value <= max(early.value, early.bound)


@pytest.mark.parametrize("objective", ["candles", "lit"])
def test_a_stop_leaves_an_answer_with_no_claim_of_proof(objective):
    result = solve(walled(30, 3, objective=objective, budget=20), stopped())
    assert (result.status, result.found_by, result.proved_by) == ("feasible", "sweep", None)


def test_the_same_effort_gives_the_same_result():
    room = walled(40, 3, objective="candles")
    first, second = (solve(room, effort(0.2)) for _ in range(2))
    assert first.status == "feasible"
    assert first == second


def test_progress_closes_in_on_the_result():
    seen = []
    result = solve(walled(20, 3, objective="candles"), effort(on_progress=seen.append))
    gaps = [progress.value - progress.bound for progress in seen]
    assert gaps[0] > 0
    assert gaps == sorted(gaps, reverse=True)
    assert seen[-1][:2] == (result.value, result.bound)


@pytest.mark.parametrize(("objective", "falling"), [("candles", True), ("lit", False)])
def test_each_better_solution_is_announced(objective, falling):
    heard = []
    room = walled(20, 3, objective=objective, budget=6)
    result = solve(room, effort(on_solution=heard.append))
    values = [make().value for make in heard]
    assert len(values) > 1
    assert values == sorted(set(values), reverse=falling)
    assert values[-1] == result.value


def test_the_log_shows_cp_sat_with_the_given_parameters_and_each_improvement(capsys):
    options = Options(effort=5, log=True, parameters={"cut_level": 0})
    result = solve(walled(20, 3, objective="candles"), Budget(options))
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "cut_level: 0" in printed.err
    assert f"best:{result.value} {result.found_by}" in printed.err


def test_a_wrong_answer_never_leaves_the_solver(monkeypatch):
    monkeypatch.setattr(FloorPlan, "levels", lambda plan, added: dict.fromkeys(plan.floor, 1))
    with pytest.raises(InternalError, match="row 0, column 0"):
        solve(empty(1, 1, 2), effort())


def test_a_result_records_its_room():
    room = Room(title="Hall", strength=3, rows=["CO#X"], moves=4, objective="lit", budget=1)
    assert instance_of(solve(room, effort())) == room


@pytest.mark.parametrize(
    ("budget", "objectives", "scores"),
    [
        (None, None, [("dark", 25), ("candles", 4)]),
        (2, None, [("dark", 25), ("candles", 4), ("lit", 17)]),
        (2, ["lit", "dark"], [("lit", 17), ("dark", 25)]),
    ],
)
def test_compare(budget, objectives, scores):
    results = compare(empty(5, 5, 2, budget=budget), effort(), objectives).results
    assert [(result.objective, result.value) for result in results] == scores


@pytest.mark.parametrize(("name", "says"), [("candels", "'candles'"), ("lit", "needs a budget")])
def test_compare_refuses_an_objective_that_it_cannot_ask(name, says):
    with pytest.raises(InputError, match=says):
        compare(empty(2, 2, 2), effort(), [name])


@pytest.mark.parametrize("run", [solve, compare, front])
def test_a_formulation_of_a_crossword_is_refused(run):
    with pytest.raises(InputError, match="levels, cover"):
        run(empty(2, 2, 2), effort(formulation="box"))

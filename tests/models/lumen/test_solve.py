from itertools import combinations, product
from math import ceil
from random import Random
from threading import Event

import pytest
from ortools.sat.python import cp_model

from gridwright.io.room import parse_room
from gridwright.models.budget import Budget, Options
from gridwright.models.lumen import solve as solve_module
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.search import coverage, sweep
from gridwright.models.lumen.search.levels import solve_levels, spread_levels
from gridwright.models.lumen.solve import build_model, compare, front, solve
from gridwright.models.lumen.verify import instance_of, verify
from gridwright.models.result import InternalError


def effort(amount=20, **options):
    return Budget(Options(effort=amount), **options)


def stopped():
    stop = Event()
    stop.set()
    return effort(stop=stop)


def empty(height, width, strength, **fields):
    return Room(rows=["X" * width] * height, strength=strength, **fields)


def walled(side, strength, seed=0, **fields):
    random = Random(seed)
    rows = ["".join(random.choices("X#", [6, 1], k=side)) for _ in range(side)]
    return Room(rows=rows, strength=strength, **fields)


def small_room(seed, most_side):
    random = Random(seed)
    height, width = random.randint(1, most_side), random.randint(3, most_side)
    return Room(
        rows=["".join(random.choices("X#OC", [14, 4, 3, 1], k=width)) for _ in range(height)],
        strength=random.choice([0, 2, 2, 2, 3, 3, 3, 4, 6]),
        moves=random.choice([4, 8]),
        min_level=random.choice([1, 1, 1, 2]),
    )


def levels_by_the_rule(room, candles):
    """The rule of light, applied to every cell until nothing can change."""
    steps = [s for s in product((-1, 0, 1), repeat=2) if room.moves == 8 or not all(s)]
    levels = {cell: room.strength * (cell in candles) for cell in room.cells("XCO")}
    for _, (row, col) in product(range(room.strength), list(levels)):
        brightest = max(levels.get((row + down, col + right), 0) for down, right in steps)
        levels[row, col] = max(levels[row, col], brightest - 1)
    return levels


def brute_force_front(room):
    """The most lit cells for 0, 1, 2... added candles, until more would not help."""

    def lit_by(candles):
        levels = levels_by_the_rule(room, candles)
        return {cell for cell, level in levels.items() if level >= room.min_level}

    already = lit_by(room.cells("C"))
    lights = [lit_by([spot]) for spot in room.cells("X")]
    most = [len(already)]
    while most[-1] < len(already.union(*lights)):
        most.append(max(len(already.union(*some)) for some in combinations(lights, len(most))))
    return most


@pytest.mark.parametrize("seed", range(40))
def test_the_level_model_agrees_with_the_rule_and_with_breadth_first_search(seed):
    room = small_room(seed, most_side=12)
    plan = FloorPlan(room)
    levels = levels_by_the_rule(room, plan.candles)
    assert solve_levels(plan, plan.candles, effort()) == levels
    assert spread_levels(plan, plan.candles) == levels
    assert solve(room, effort()).value == sum(level < room.min_level for level in levels.values())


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


@pytest.mark.parametrize("seed", range(30))
def test_dropping_spots_and_cells_keeps_the_optimum_of_the_full_model(seed):
    room = walled(16, strength=2 + seed % 3, seed=seed, objective="candles")
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    assert solver.solve(build_model(room).model) == cp_model.OPTIMAL
    result = solve(room, effort())
    assert result.value == result.bound == solver.objective_value


@pytest.mark.parametrize(("name", "dark"), [("one-candle", 9), ("twenty", 34)])
def test_known_counts(instances, name, dark):
    room = Room(**parse_room((instances / "lumen" / f"{name}.txt").read_text()))
    assert solve(room, effort()).value == dark


@pytest.mark.parametrize(("name", "candles"), [("flat", 5), ("cave", 7)])
def test_known_floor_plans(instances, name, candles):
    fields = parse_room((instances / "lumen" / f"{name}.txt").read_text())
    result = solve(Room(**fields, objective="candles"), effort())
    assert result.value == result.bound == candles


@pytest.mark.parametrize(("height", "width", "strength"), [(4, 4, 1), (7, 31, 2), (40, 60, 12)])
def test_empty_rooms_meet_the_closed_form(height, width, strength):
    result = solve(empty(height, width, strength, objective="candles"), effort())
    side = 2 * strength - 1
    assert result.value == result.bound == ceil(height / side) * ceil(width / side)


@pytest.mark.parametrize(("side", "number"), list(enumerate([1, 2, 3, 4, 7, 10, 12, 16], start=1)))
def test_domination_numbers(side, number):
    result = solve(empty(side, side, 2, moves=4, objective="candles"), effort())
    assert result.value == result.bound == number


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
def test_a_instance_of_walls_alone_has_nothing_to_light(objective):
    result = solve(Room(strength=2, rows=["##"], objective=objective, budget=10**30), effort())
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
    room = walled(30, 3, objective=objective, budget=20)
    result = solve(room, stopped())
    assert result.status == "feasible"
    assert verify(room, result) == []


def test_a_count_is_exact_even_when_stopped():
    room = Room(strength=2, rows=["CXX"])
    assert solve(room, stopped()) == solve(room, effort())


def test_a_sweep_out_of_overtime_still_lights_everything(monkeypatch):
    monkeypatch.setattr(sweep, "_OVERTIME", 0)
    assert solve(walled(12, 3, objective="candles"), stopped()).dark == 0


@pytest.mark.parametrize(("limit", "size"), [("MAX_TABLE_CELLS", 900), ("MAX_PAIRS", 2000)])
def test_windows_improve_a_room_that_is_too_large_to_model(monkeypatch, limit, size):
    monkeypatch.setattr(coverage, limit, size)
    room = walled(40, 3, objective="candles")
    result = solve(room, effort(0.4))
    assert result.status == "feasible"
    assert result.value < 0.9 * solve(room, stopped()).value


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


def test_a_wrong_answer_never_leaves_the_solver(monkeypatch):
    monkeypatch.setattr(solve_module, "find_levels", lambda plan, *_: dict.fromkeys(plan.floor, 1))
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


def test_a_front_that_would_not_fit_is_thinned(monkeypatch):
    monkeypatch.setattr(solve_module, "MAX_FRONT_CELLS", 100)
    results = front(empty(1, 30, 2), effort()).results
    assert [result.budget for result in results] == [0, 4, 8, 10]


def test_a_stopped_front_keeps_both_ends():
    first, last = front(walled(20, 3), stopped()).results
    assert (first.budget, last.dark) == (0, 0)

import subprocess
import sys
from math import ceil

import pytest
from fixtures.rooms import (
    effort,
    empty,
    stopped,
    walled,
)

from gridwright.io.room import parse_room
from gridwright.models.budget import Budget, Options
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import build_model, solve


@pytest.mark.parametrize("seed", range(18))
def test_dropping_spots_and_cells_keeps_the_optimum_of_the_whole_model(seed):
    room = walled(16, strength=2 + seed % 3, seed=seed, objective="candles")
    whole, reduced = build_model(room).solve(effort=20), solve(room, effort())
    assert whole.value == whole.bound == reduced.value == reduced.bound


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


def test_a_result_names_what_found_it_and_what_proved_it():
    rooms = empty(6, 6, 2), empty(7, 7, 2), empty(7, 7, 2, moves=4)
    results = [solve(room.replace(objective="candles"), effort()) for room in rooms]
    assert [(result.found_by, result.proved_by) for result in results] == [
        ("sweep", "counting"),
        ("sweep", "packing"),
        ("cpsat", "cpsat"),
    ]


def test_a_sweep_out_of_overtime_is_wasteful_but_lights_everything(tune):
    room = walled(12, 3, objective="candles")
    in_time = solve(room, stopped())
    tune(sweep_overtime=0)
    late = solve(room, stopped())
    assert late.dark == 0
    assert late.value > 5 * in_time.value


def test_a_room_too_large_to_tabulate_is_searched_on_a_sample_of_its_spots(tune):
    room = walled(40, 3, objective="candles")
    whole = solve(room, effort(0.5))
    tune(max_table_pairs=20_000)
    sampled = solve(room, effort(0.5))
    assert sampled.status == "feasible"
    assert sampled.bound < whole.bound <= sampled.value < 0.9 * solve(room, stopped()).value


@pytest.mark.parametrize("objective", ["candles", "lit"])
@pytest.mark.parametrize("seed", range(6))
def test_the_steps_for_large_rooms_agree_with_the_whole_model(tune, seed, objective):
    room = walled(12, 2 + seed % 2, seed, moves=4, objective=objective, budget=7)
    tune(small_cells=0, small_pairs=0, first_piece_cells=3, time_slice=0.005)
    whole, searched = build_model(room).solve(effort=20), solve(room, effort())
    assert whole.value == whole.bound == searched.value == searched.bound


def test_several_workers_reach_the_same_proof(tune):
    room = walled(20, 3, moves=4, objective="candles")
    alone = solve(room, effort())
    tune(small_cells=0, small_pairs=0, time_slice=0.01)
    together = solve(room, Budget(Options(workers=3, time_limit=100)))
    assert (together.status, together.value) == ("optimal", alone.value)


@pytest.mark.parametrize(("height", "width"), [(32, 33), (34, 40), (36, 36), (37, 41)])
def test_large_domination_numbers_meet_the_closed_form(tune, height, width):
    tune(first_try_seconds=0.001)
    result = solve(empty(height, width, 2, moves=4, objective="candles"), effort(0.3))
    assert result.value == (height + 2) * (width + 2) // 5 - 4


def test_a_budget_that_just_suffices_lights_everything():
    room = walled(20, 3, objective="candles")
    lit = solve(room.replace(objective="lit", budget=solve(room, effort()).value), effort())
    assert (lit.status, lit.dark) == ("optimal", 0)


def test_a_table_that_outgrows_its_estimate_leaves_the_first_answer(tune, monkeypatch):
    tune(max_table_pairs=100)
    monkeypatch.setattr(FloorPlan, "pairs", 1)
    result = solve(walled(12, 3, objective="candles"), effort())
    assert (result.status, result.found_by, result.dark) == ("feasible", "sweep", 0)


def test_a_small_room_does_not_import_the_compiler(instances):
    program = f"""
import sys, gridwright
for objective in "candles", "lit":
    room = gridwright.read({str(instances / "lumen" / "cave.txt")!r}, objective=objective, budget=3)
    assert gridwright.solve(room, effort=5).status == "optimal"
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)

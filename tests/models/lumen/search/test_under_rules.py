"""The search under rules, against the whole models."""

from random import Random

import pytest
from fixtures.rooms import effort, empty, walled

from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import record
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.search.cover_rules import CoverRules
from gridwright.models.lumen.solve import build_model, solve
from gridwright.models.rules import Rules


def cost(m):
    return sum(((3 * row + col) % 5 - (row == 0)) * x for (row, col), x in m.candle.items())


def near(m, cell):
    return [m.candle[spot] for spot in m.spots_for[cell]]


def some(m, count):
    return [m.candle[spot] for spot in Random(count).sample(sorted(m.candle), count)]


COVER_RULES = {
    "costs": lambda m: m.minimize(cost(m) + 4, name="cost"),
    "savings": lambda m: m.maximize(9 - cost(m), name="saving"),
    "forbidden": lambda m: [m.add(m.negate(candle)) for candle in some(m, 5)],
    "forbidden as a sum": lambda m: m.model.add(sum(some(m, 5)) == 0),
    "required": lambda m: m.model.add_bool_and(some(m, 2)),
    "one of these": lambda m: m.add(m.any(some(m, 3))),
    "lit twice": lambda m: [m.model.add(sum(near(m, cell)) >= 2) for cell in list(m.lit)[::2]],
    "counted": lambda m: m.add(m.count(some(m, 6)) > 2),
    "weighted alike": lambda m: m.add(-3 * sum(some(m, 6)) <= -4),
    "lit": lambda m: m.add(m.all(m.lit[cell] for cell in m.floor[:4])),
    "bright": lambda m: m.add(m.level[m.floor[9]] >= 2),
}
OTHER_RULES = {
    "at most one": lambda m: m.model.add_at_most_one(some(m, 12)),
    "not exactly two": lambda m: m.add(sum(some(m, 9)) != 2),
    "unequal weights": lambda m: m.add(sum(k * x for k, x in enumerate(some(m, 4), 1)) >= 5),
    "either": lambda m: m.add(m.any(m.all(some(m, 2)), m.negate(m.lit[m.floor[0]]))),
    "dim": lambda m: m.add(m.level[m.floor[9]] == 1),
    "an objective of logic": lambda m: m.maximize(m.min(some(m, 3)) * 99 - cost(m), name="odd"),
}


@pytest.mark.parametrize("name", [*COVER_RULES, *OTHER_RULES])
def test_which_rules_keep_the_question_a_cover(name):
    plan = FloorPlan(empty(5, 5, 3, objective="candles"))
    recording = record(plan, Rules.of((COVER_RULES | OTHER_RULES)[name]))
    assert CoverRules(Question.of(plan, recording)).is_exact == (name in COVER_RULES)


@pytest.mark.parametrize("seed", range(36))
def test_rules_in_combination_agree_with_the_whole_model(tune, seed):
    random = Random(seed)
    names = random.sample(sorted(COVER_RULES), 2) + random.sample(sorted(OTHER_RULES), seed % 2)
    objectives = [name for name in names if name in ("costs", "savings", "an objective of logic")]
    stated = [(COVER_RULES | OTHER_RULES)[name] for name in names if name not in objectives[1:]]

    @Rules.of
    def rules(m):
        for state in stated:
            state(m)

    objective = random.choice(["candles", "lit", "dark" if objectives else "candles"])
    room = walled(7, random.choice([2, 3]), seed, objective=objective, budget=4, moves=4)
    if seed % 4 > 1:  # As in a large room.
        tune(small_cells=0, small_pairs=0, time_slice=0.002, window_pairs=30)
    whole, searched = (
        build_model(room, rules=rules).solve(effort=20),
        solve(room, effort(), rules=rules),
    )
    assert whole.status in ("optimal", "infeasible")
    assert (searched.status, searched.value) == (whole.status, whole.value)


@pytest.mark.parametrize("objective", ["candles", "lit"])
def test_a_large_room_is_repaired_first_and_proved_by_the_whole_model(tune, objective):
    @Rules.of
    def two_or_three_in_the_corner(m):
        corner = sum(m.candle[spot] for spot in sorted(m.candle)[:3])
        m.add(m.any(corner == 2, corner == 3))

    room, heard = walled(14, 3, objective=objective, budget=5), []
    whole = solve(room, effort(), rules=two_or_three_in_the_corner)
    tune(window_pairs=200)
    result = solve(room, effort(on_solution=heard.append), rules=two_or_three_in_the_corner)
    assert (heard[0]().found_by, heard[0]().status) == ("repair", "feasible")
    assert (result.status, result.value) == ("optimal", whole.value)


def test_a_sample_of_the_spots_answers_under_rules_and_never_proves_them_impossible(tune):
    tune(max_table_pairs=500)
    room = walled(14, 3, objective="candles")
    required = solve(room, effort(0.3), rules=Rules.of(COVER_RULES["required"]))
    assert (required.status, required.dark) == ("feasible", 0)
    most = Rules.of(lambda m: m.add(sum(m.candle.values()) >= 100))
    assert solve(room, effort(0.3), rules=most).status == "unknown"


@pytest.mark.parametrize("formulation", [None, "levels", "cover"])
def test_tie_breaks_are_optimised_in_order(formulation):
    @Rules.of
    def rules(m):
        m.then_maximize(sum(spot.col * x for spot, x in m.candle.items()), name="right")
        m.then_minimize(sum(spot.row * x for spot, x in m.candle.items()), name="top")

    result = solve(
        empty(2, 4, 2, objective="candles"), effort(formulation=formulation), rules=rules
    )
    assert (result.status, [candle.cell for candle in result.added]) == (
        "optimal",
        [(0, 1), (0, 3)],
    )
    assert [(tie.value, tie.bound) for tie in result.further_objectives] == [(4, 4), (0, 0)]


def test_a_placing_is_not_optimal_until_its_tie_breaks_are():
    heard, rules = [], Rules.of(lambda m: m.then_maximize(m.candle[0, 1], name="second"))
    counted = solve(Room(strength=2, rows=["XXX"]), effort(), rules=rules)
    assert counted.status == "optimal"
    solve(empty(3, 6, 2, objective="candles"), effort(on_solution=heard.append), rules=rules)
    early = heard[0]()
    assert (early.status, early.value, early.bound) == ("feasible", 2, 2)

"""A user's own rules and objectives, against every placing of candles in tiny rooms."""

from itertools import combinations
from random import Random

import pytest
from fixtures.rooms import effort, empty, levels_by_the_rule, stopped

from gridwright.models.errors import InputError
from gridwright.models.lumen import handles
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.lumen.solve import build_model, check_rules, compare, front, solve
from gridwright.models.lumen.verify import instance_of, verify
from gridwright.models.result import InternalError
from gridwright.models.rules import Rules


def tiny_room(random, **fields):
    rows = ["".join(random.choices("X#OC", [12, 2, 2, 1], k=3)) + "X" for _ in range(2)]
    strength, moves = random.choice([2, 2, 3]), random.choice([4, 8])
    min_level = random.choice([1, 1, 2])
    return Room(rows=rows, strength=strength, moves=moves, min_level=min_level, **fields)


def every_placing(room):
    """The value of every handle, for each set of added candles."""
    spots = room.cells("X")
    for added in (some for k in range(len(spots) + 1) for some in combinations(spots, k)):
        level = levels_by_the_rule(room, {*room.cells("C"), *added})
        yield {
            "candle": {spot: spot in added for spot in spots},
            "lit": {cell: level[cell] >= room.min_level for cell in level},
            "level": level,
        }


def random_sum(random, room, kinds, terms):
    """A sum with weights of both signs, so that a handle that is loose either way shows."""
    cells = {"candle": room.cells("X"), "lit": room.cells("XCO"), "level": room.cells("XCO")}
    chosen = [
        (kind, random.choice(cells[kind]), random.choice([-2, -1, 1, 2]))
        for kind in random.choices(kinds, k=terms)
    ]
    return lambda handles: sum(weight * handles[kind][cell] for kind, cell, weight in chosen)


def count(placing, kind):
    return sum(placing[kind].values())


def in_a_file(*lines):
    return Rules("own.py", "\n    ".join(["def rules(m):", *lines]).encode())


@pytest.mark.parametrize("seed", range(24))
def test_rules_and_objectives_agree_with_brute_force(seed):
    random = Random(seed)
    objective, is_own, uses_levels = ["dark", "candles", "lit"][seed % 3], seed & 1, seed & 4
    room = tiny_room(random, objective=objective, budget=random.randint(0, 2))
    kinds = ["candle", "lit", "level"] if uses_levels else ["candle", "lit"]
    limited, score = random_sum(random, room, kinds, 3), random_sum(random, room, kinds, 6)

    def rules(m):
        stated = {kind: getattr(m, kind) for kind in kinds}
        m.model.add(limited(stated) <= 0)
        if is_own:
            m.maximize(score(stated) + 7, name="score")

    is_allowed, value, best = {
        "dark": (
            lambda p: is_own or not count(p, "candle"),
            lambda p: len(p["lit"]) - count(p, "lit"),
            min,
        ),
        "candles": (lambda p: all(p["lit"].values()), lambda p: count(p, "candle"), min),
        "lit": (lambda p: count(p, "candle") <= room.budget, lambda p: count(p, "lit"), max),
    }[objective]
    if is_own:
        value, best = (lambda p: score(p) + 7), max
    values = [value(p) for p in every_placing(room) if is_allowed(p) and limited(p) <= 0]
    expected = ("optimal", best(values)) if values else ("infeasible", None)

    for formulation in [None, "levels"] if uses_levels else [None, "levels", "cover"]:
        searched = solve(room, effort(formulation=formulation), rules=Rules.of(rules))
        whole = build_model(room, formulation, rules=Rules.of(rules)).solve(effort=5)
        assert (searched.status, searched.value) == (whole.status, whole.value) == expected


@pytest.mark.parametrize("seed", range(10))
def test_a_front_under_rules_agrees_with_brute_force(seed):
    random = Random(seed)
    room = tiny_room(random)
    limited = random_sum(random, room, ["candle", "lit"], 3)

    def rules(m):
        m.model.add(limited({"candle": m.candle, "lit": m.lit}) >= 1)
        m.minimize(sum(m.candle.values()), name="ignored")

    scores = {(count(p, "candle"), count(p, "lit")) for p in every_placing(room) if limited(p) >= 1}
    points = front(room, effort(), rules=Rules.of(rules)).results
    if not scores:
        assert [point.status for point in points] == ["infeasible"]
        return
    enough, _ = max(scores, key=lambda score: (score[1], -score[0]))
    assert [(point.budget, point.value, point.status) for point in points] == [
        (budget, max(lit for added, lit in scores if added <= budget), "optimal")
        for budget in range(min(scores)[0], enough + 1)
    ]


CORRIDOR = empty(1, 5, 2, objective="candles")
COSTS = in_a_file("m.minimize(sum((c.col + 1) * x for c, x in m.candle.items()), name='cost')")


def test_an_own_objective_survives_json_with_what_it_rests_on():
    result = RoomResult.model_validate_json(
        solve(CORRIDOR, effort(), rules=COSTS).model_dump_json()
    )
    assert (result.objective, result.value, result.bound) == ("cost", 5, 5)
    assert (result.maximised, result.rules, result.in_place_of) == (False, "own.py", "candles")
    assert instance_of(result) == CORRIDOR
    assert verify(CORRIDOR, result) == check_rules(CORRIDOR, result, COSTS) == []


def test_an_own_objective_starts_with_the_bound_of_its_terms():
    result = solve(CORRIDOR, stopped(), rules=COSTS)
    assert (result.status, result.bound, result.dark) == ("feasible", 0, 0)
    assert result.value == sum(candle.col + 1 for candle in result.added)


def test_a_start_that_breaks_a_rule_is_neither_announced_nor_returned():
    heard, rules = [], in_a_file("m.model.add(m.candle[0, 1] == 0)")
    result = solve(
        empty(1, 3, 2, objective="candles"), stopped(on_solution=heard.append), rules=rules
    )
    assert (result.status, result.added, heard) == ("unknown", (), [])


def test_a_solution_that_breaks_a_rule_never_leaves_the_solver(monkeypatch):
    monkeypatch.setattr(Question, "value_of", lambda question, candles: len(candles))
    with pytest.raises(InternalError, match="line 2"):
        solve(CORRIDOR, effort(), rules=in_a_file("m.model.add(m.candle[0, 1] == 0)"))


def test_rules_may_have_variables_of_their_own():
    rules = in_a_file(
        "last = m.model.new_int_var(0, 9, 'last')",
        "m.model.add_max_equality(last, [c.col * x for c, x in m.candle.items()])",
        "m.minimize(last, name='last column')",
    )
    assert solve(CORRIDOR, effort(), rules=rules).value == 3


@pytest.mark.parametrize("formulation", [None, "levels"])
def test_impossible_rules_name_only_the_lines_at_fault(formulation):
    rules = in_a_file(
        "m.model.add(m.candle[0, 0] == 0)",
        "m.model.add(m.candle[0, 4] == 1)",
        "m.model.add(m.candle[0, 1] == 0)",
    )
    result = solve(CORRIDOR, effort(formulation=formulation), rules=rules)
    assert result.status == "infeasible"
    assert result.reason.endswith(
        "every cell obeys the rules in own.py, line 2 (m.model.add(m.candle[0, 0] == 0)) "
        "and line 4 (m.model.add(m.candle[0, 1] == 0))"
    )


def test_a_count_judges_the_room_as_it_is():
    room = Room(strength=2, rows=["CXX"])
    assert solve(room, effort(), rules=in_a_file("m.model.add(m.level[0, 1] == 1)")).value == 1
    broken = solve(room, effort(), rules=in_a_file("pass", "m.model.add(m.candle[0, 2] == 1)"))
    assert broken.status == "infeasible"
    assert "as it is, and it breaks the rules in own.py, line 3 (" in broken.reason


@pytest.mark.parametrize(
    ("names", "scores"),
    [
        (None, [("dark", 5), ("candles", 2), ("cost", 5)]),
        (["cost", "candles"], [("cost", 5), ("candles", 2)]),
    ],
)
def test_compare_knows_the_own_objective(names, scores):
    results = compare(CORRIDOR, effort(), names, rules=COSTS).results
    assert [(result.objective, result.value) for result in results] == scores


@pytest.mark.parametrize(("names", "statuses"), [(None, ["optimal"]), (["dark"], ["infeasible"])])
def test_compare_counts_a_room_that_breaks_the_rules_only_when_asked(names, statuses):
    rules = in_a_file("m.model.add(m.candle[0, 0] == 1)")
    results = compare(CORRIDOR, effort(), names, rules=rules).results
    assert [result.status for result in results] == statuses


def test_compare_suggests_the_own_objective():
    with pytest.raises(InputError, match="did you mean 'cost'"):
        compare(CORRIDOR, effort(), ["costs"], rules=COSTS)


def test_check_finds_a_broken_rule_a_wrong_value_and_a_missing_objective():
    result = solve(CORRIDOR, effort(), rules=COSTS)
    bright_end = in_a_file("m.model.add(m.level[0, 4] == 2)")
    assert "own.py, line 2" in check_rules(CORRIDOR, result, bright_end)[-1]
    assert "no objective 'cost'" in check_rules(CORRIDOR, result, in_a_file("m.add(True)"))[0]
    assert check_rules(CORRIDOR, result.replace(value=4), COSTS) == ["the value is 5, not 4"]


@pytest.mark.parametrize(
    ("line", "formulation", "says"),
    [
        ("m.candle[0, 9]", None, "outside the room"),
        ("m.lit[0][1]", None, r"write m.lit\[row, col\]"),
        ("m.spots_for[[0, 1]]", None, "is no cell"),
        ("m.level[0, 0]", "cover", "the formulation levels has"),
        ("m.candles", None, "did you mean 'candle'"),
    ],
)
def test_a_slip_in_the_rules_is_bad_input_with_its_line(line, formulation, says):
    with pytest.raises(InputError, match=f"own.py, line 2: .*{says}"):
        solve(CORRIDOR, effort(formulation=formulation), rules=in_a_file(line))


def test_rules_that_use_levels_get_the_level_model():
    built = build_model(CORRIDOR, rules=in_a_file("m.model.add(m.level[0, 0] == 2)"))
    assert list(built.level) == CORRIDOR.cells("X")


def test_too_large_a_model_is_refused_with_its_size(monkeypatch):
    monkeypatch.setattr(handles, "MAX_PAIRS", 12)
    with pytest.raises(InputError, match=r"about 13 pairs .* limit is 12"):
        solve(CORRIDOR, effort(formulation="cover"), rules=COSTS)
    with pytest.raises(InputError, match="about 13 pairs"):
        build_model(CORRIDOR)
    assert solve(CORRIDOR, effort(formulation="levels"), rules=COSTS).value == 5


def test_only_dark_cells_make_a_model_large_unless_rules_list_the_others(monkeypatch):
    monkeypatch.setattr(handles, "MAX_PAIRS", 12)
    bright = Room(strength=9, rows=["CXXXXX"], objective="candles")
    assert build_model(bright).solve(effort=1).value == 0
    with pytest.raises(InputError, match=r"line 2: .* about 30 pairs"):
        build_model(bright, rules=in_a_file("m.spots_for[0, 0]"))

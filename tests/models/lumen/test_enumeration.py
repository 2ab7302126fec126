from itertools import combinations
from random import Random

import pytest
from fixtures.rooms import effort, empty, levels_by_the_rule, stopped, walled

from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import solutions
from gridwright.models.rules import Rules


def placings(room):
    """Each set of added candles that the room's objective allows, with its dark cells."""
    spots = room.cells("X")
    most = {"dark": 0, "candles": len(spots), "lit": room.budget}[room.objective]
    for added in (some for k in range(most + 1) for some in combinations(spots, k)):
        dark = sum(not v for v in levels_by_the_rule(room, {*room.cells("C"), *added}).values())
        if not dark or room.objective != "candles":
            yield added, dark


def listed(found):
    return [tuple(candle.cell for candle in result.added) for result in found.results]


@Rules.of
def with_a_free_variable_and_a_tie_break(m):
    spare = m.model.new_int_var(0, 3, "spare")
    m.add(m.any(spare == 2, m.negate(m.candle[0, 3])))
    m.add(m.negate(m.all(m.candle[0, 3], m.candle[1, 3])))
    m.then_maximize(sum(spot.col * candle for spot, candle in m.candle.items()), name="right")


@pytest.mark.parametrize("seed", range(18))
def test_every_placing_is_listed_once_and_best_first(seed):
    random, objective = Random(seed), ["candles", "lit", "dark"][seed % 5 % 3]
    rows = ["".join(random.choices("X#OC", [12, 2, 2, 1], k=3)) + "X" for _ in range(2)]
    room = Room(rows=rows, strength=2, moves=random.choice([4, 8]), objective=objective, budget=2)
    rules = with_a_free_variable_and_a_tie_break if seed % 2 else None
    rank = {
        added: (
            len(added) if objective == "candles" else dark,
            -sum(c.col for c in added) * bool(rules),
        )
        for added, dark in placings(room)
        if not (rules and {(0, 3), (1, 3)} <= set(added))
    }
    best = {added for added in rank if rank[added] == min(rank.values())}

    def find(**options):
        return solutions(room, effort(), rules=rules, **options)

    every, optimal, first = find(), find(optimal=True), find(limit=3)
    assert (sorted(listed(every)), every.count, every.complete) == (sorted(rank), len(rank), True)
    assert [rank[added] for added in listed(every)] == sorted(rank.values())
    assert [r.status == "optimal" for r in every.results] == [a in best for a in listed(every)]
    assert (set(listed(optimal)), optimal.complete) == (best, True)
    assert [rank[added] for added in listed(first)] == sorted(rank.values())[:3]
    assert (first.complete, first.proved_best) == (len(rank) <= 3, True)
    counts = find(count_only=True), find(count_only=True, optimal=True)
    assert [(one.count, one.results) for one in counts] == [(len(rank), ()), (len(best), ())]


@pytest.mark.parametrize(
    ("side", "moves", "count"), [(5, 8, 79), (7, 8, 243_856), (8, 8, 3600), (6, 4, 288), (7, 4, 2)]
)
def test_the_best_placings_of_empty_rooms_are_counted(side, moves, count):
    room = empty(side, side, 2, moves=moves, objective="candles")
    found = solutions(room, effort(), optimal=True, count_only=True)
    assert (found.count, found.complete) == (count, True)
    if count < 100:
        assert len(set(listed(solutions(room, effort(), optimal=True)))) == count


@pytest.mark.parametrize("budget", [stopped(), effort(0.05)])
@pytest.mark.parametrize("count_only", [False, True])
def test_a_list_that_was_cut_short_says_so(budget, count_only):
    found = solutions(walled(25, 3, objective="candles"), budget, count_only=count_only)
    assert found.count >= 1
    assert not found.complete


def test_an_impossible_room_has_no_placings_and_a_reason():
    found = solutions(Room(rows=["X#O"], strength=2, objective="candles"), effort())
    assert (found.count, found.complete, found.results) == (0, True, ())
    assert "cannot be lit" in found.reason

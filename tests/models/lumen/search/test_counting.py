import pytest
from fixtures.rooms import (
    effort,
    levels_by_the_rule,
    small_room,
    stopped,
)

from gridwright.io.room import parse_room
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import solve


@pytest.mark.parametrize("seed", range(20))
def test_every_way_to_count_agrees_with_the_rule(seed):
    room = small_room(seed, most_side=12)
    levels = levels_by_the_rule(room, room.cells("C"))
    dark = sum(level < room.min_level for level in levels.values())
    counts = [solve(room, budget) for budget in (effort(), effort(formulation="cover"), stopped())]
    assert [(count.status, count.value) for count in counts] == [("optimal", dark)] * 3
    assert [count.found_by for count in counts] == ["cpsat", "cpsat", "breadth-first search"]
    assert FloorPlan(room).levels(added=()) == levels


@pytest.mark.parametrize(("name", "dark"), [("one-candle", 9), ("twenty", 34)])
def test_known_counts(instances, name, dark):
    room = Room(**parse_room((instances / "lumen" / f"{name}.txt").read_text()))
    assert solve(room, effort()).value == dark

"""Each rule with a result that the verifier allows and one that it forbids."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.models.lumen.schema import Objective, Position, Room, RoomResult
from gridwright.models.lumen.verify import instance_of, settings_of, verify
from gridwright.models.result import Status


def at(*columns):
    return [{"row": 0, "col": col} for col in columns]


ROOM = Room(strength=2, rows=["CXXO#X"])
COUNTED = RoomResult(
    objective="dark",
    status="optimal",
    value=3,
    bound=3,
    dark=3,
    levels=[[2, 1, 0, 0, None, 0]],
    candles=at(0),
)
COVERED = COUNTED.replace(
    objective="candles",
    value=2,
    bound=2,
    dark=0,
    levels=[[2, 1, 2, 1, None, 2]],
    candles=at(0, 2, 5),
    added=at(2, 5),
)
MOST_LIT = COVERED.replace(objective="lit", budget=2, value=5, bound=5)
OWN = COVERED.replace(objective="cost", maximised=False, in_place_of="candles", value=9, bound=9)
IMPOSSIBLE = RoomResult(objective="candles", status="infeasible")


@pytest.mark.parametrize(
    "result",
    [
        COUNTED,
        COVERED,
        MOST_LIT,
        COVERED.replace(status="feasible", bound=1),
        MOST_LIT.replace(status="feasible", bound=6),
        OWN,
        OWN.replace(status="feasible", bound=None),
        OWN.replace(status="feasible", maximised=True, bound=10, in_place_of="dark"),
        IMPOSSIBLE.replace(rules="own.py"),
    ],
)
def test_a_valid_result_has_no_faults(result):
    assert verify(ROOM, result) == []


@pytest.mark.parametrize(
    ("result", "changes", "fault"),
    [
        (COUNTED, {"levels": [[1, 1, 0, 0, None, 0]]}, "row 0, column 0 is level 2"),
        (COUNTED, {"levels": [[2, 1, 1, 0, None, 0]]}, "row 0, column 2 is level 0"),
        (COUNTED, {"levels": [[2, 1, 0, 0, 0, 0]]}, "row 0, column 4 is a wall"),
        (COUNTED, {"levels": [[2, 1]]}, "not 1 rows of 6"),
        (COUNTED, {"levels": None}, "not 1 rows of 6"),
        (COUNTED, {"dark": 2}, "3 cells are dark"),
        (COUNTED, {"value": 2, "bound": 2}, "the value is 3"),
        (COUNTED, {"candles": []}, "row 0, column 0 is missing"),
        (COUNTED, {"candles": at(0, 1)}, "row 0, column 1 is neither"),
        (COUNTED, {"candles": at(0, 0)}, "row 0, column 0 is listed twice"),
        (COUNTED, {"strength": 3}, "strength 3"),
        (COUNTED, {"rows": ["CXXX#X"]}, "other cells"),
        (COUNTED, {"objective": "candles"}, "row 0, column 2 is left dark"),
        (COVERED, {"objective": "dark"}, "added at row 0, column 2"),
        (COVERED, {"added": at(0)}, "row 0, column 0 is 'C'"),
        (COVERED, {"added": at(3)}, "row 0, column 3 is 'O'"),
        (COVERED, {"added": at(4)}, "row 0, column 4 is '#'"),
        (COVERED, {"added": at(-1)}, "row 0, column -1 is outside"),
        (COVERED, {"added": at(2, 2, 5)}, "row 0, column 2 is listed twice"),
        (COVERED, {"bound": 3}, "rules out"),
        (COVERED, {"bound": 1}, "optimal, but"),
        (COVERED, {"bound": None}, "missing"),
        (MOST_LIT, {"bound": 4}, "rules out"),
        (MOST_LIT, {"budget": 1}, "row 0, column 5 is over the budget"),
        (OWN, {"maximised": None}, "'cost' is no objective"),
        (OWN, {"bound": None}, "optimal, but"),
        (OWN, {"bound": 10}, "rules out"),
        (OWN, {"bound": 8, "maximised": True}, "rules out"),
        (OWN, {"in_place_of": "lit", "budget": 1}, "over the budget"),
        (COUNTED, {"objective": "cost", "maximised": True, "in_place_of": "candles"}, "left dark"),
        (IMPOSSIBLE, {}, "every cell can be lit"),
        (IMPOSSIBLE, {"objective": "dark"}, "always has a value"),
        (IMPOSSIBLE, {"value": 1}, "has a value"),
    ],
)
def test_a_broken_rule_is_named(result, changes, fault):
    assert fault in "\n".join(verify(ROOM, result.replace(**changes)))


def test_a_true_claim_of_impossibility_is_valid():
    assert verify(Room(strength=2, rows=["X#O"]), IMPOSSIBLE) == []


def test_the_room_decides_the_moves_and_the_least_lit_level():
    room = Room(strength=2, rows=["CX", "XX"])
    result = COUNTED.replace(value=0, bound=0, dark=0, levels=[[2, 1], [1, 1]])
    assert verify(room, result) == []
    assert "row 1, column 1 is level 0" in verify(room.replace(moves=4), result)[0]
    assert "3 cells are dark" in verify(room.replace(min_level=2), result)[0]


@pytest.mark.parametrize("result", [COUNTED, COVERED, MOST_LIT.replace(budget=None)])
def test_a_result_that_records_no_room_implies_one(result):
    room = instance_of(result)
    assert (room.rows, room.strength) == (("CXXX#X",), 2)
    assert verify(room, result) == []


def test_settings_are_only_those_recorded():
    assert settings_of(MOST_LIT.replace(moves=4)) == {"objective": "lit", "budget": 2, "moves": 4}


_numbers = st.none() | st.integers(0, 3)
_positions = st.lists(st.builds(Position, row=st.integers(-1, 1), col=st.integers(-1, 6)))


@given(
    st.builds(
        RoomResult,
        objective=st.sampled_from(Objective),
        status=st.sampled_from([Status.OPTIMAL, Status.INFEASIBLE]),
        value=_numbers,
        bound=_numbers,
        budget=_numbers,
        dark=st.just(99),
        levels=st.none() | st.lists(st.lists(_numbers, min_size=6, max_size=6), max_size=2),
        candles=_positions,
        added=_positions,
    )
)
def test_nonsense_gives_faults_and_no_crash(result):
    assert verify(ROOM, result)


def test_the_verifier_loads_no_solver():
    code = "import sys, gridwright.models.lumen.verify; sys.exit('ortools' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

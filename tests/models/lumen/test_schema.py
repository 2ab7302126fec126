import pytest
from pydantic import ValidationError

from gridwright.models.lumen.schema import MAX_CELLS, MAX_SIDE, Room, RoomResult


@pytest.mark.parametrize("rows", [["XC", "#O"], ["x c", "# o"], "\n  X C\r\n\n  # O\n"])
def test_case_spaces_and_blank_lines_do_not_matter(rows):
    assert Room(strength=2, rows=rows).rows == ("XC", "#O")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rows": []}, "at least one row"),
        ({"rows": ["XX", "X"]}, "row 1 has 1 cells"),
        ({"rows": ["XX", "XQ"]}, "'Q' at row 1, column 1"),
        ({"rows": ["X" * (MAX_SIDE + 1)]}, f"{MAX_SIDE} a side"),
        ({"rows": ["X" * 301] * 300}, f"{MAX_CELLS} cells"),
        ({"strength": -1}, "strength"),
        ({"moves": 6}, "moves"),
        ({"min_level": 0}, "min_level"),
        ({"budget": -1}, "budget"),
        ({"objective": "lit"}, "needs a budget"),
    ],
)
def test_a_bad_room_is_refused_with_its_cause(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        Room(**{"strength": 2, "rows": ["X"], **fields})


def test_ragged_levels_are_refused():
    with pytest.raises(ValidationError, match="differ in length"):
        RoomResult(objective="dark", status="optimal", levels=[[0, 0], [0]])

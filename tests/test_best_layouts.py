from pathlib import Path

import pytest

import gridwright

LISTS = Path(__file__).parent.parent / "instances" / "crossword"
SAVED = sorted((LISTS / "best").glob("*.json"))


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_each_is_valid_and_listed_with_its_value(saved):
    name, objective = saved.stem.split(".")
    result = gridwright.read_result(saved)
    assert (result.objective, result.left_out) == (objective, ())
    assert gridwright.verify(gridwright.read(LISTS / f"{name}.txt"), result) == []
    table = (LISTS / "best" / "README.md").read_text(encoding="utf-8")
    assert f"| {name} | {objective} | {result.value} | {result.bound} |" in table


def test_every_list_has_its_best():
    wanted = {
        f"{path.stem}.{goal}" for path in LISTS.glob("*.txt") for goal in ("area", "intersections")
    }
    assert {path.stem for path in SAVED} == wanted

import json
import re
import shutil
from pathlib import Path

import pytest
from ortools.sat.python import cp_model

import gridwright

ROOT = Path(__file__).parent.parent
FORMAT_1 = ROOT / "tests" / "fixtures" / "format_1"


@pytest.mark.parametrize(("file", "value"), [("words.txt", 12), ("room.txt", 5)])
def test_read_solve_verify_write(scratch, file, value):
    puzzle = gridwright.read(file)
    result = gridwright.solve(puzzle)
    assert (result.value, gridwright.verify(puzzle, result)) == (value, [])
    gridwright.write(result, "out.json")
    assert gridwright.read_result("out.json") == result


def test_a_mistyped_option_is_refused():
    with pytest.raises(gridwright.InputError, match="time_limt here; did you mean 'time_limit'"):
        gridwright.solve(gridwright.Crossword(words=["cat"]), time_limt=1)


@pytest.mark.parametrize(("objective", "value"), [("area", 15), ("side", 4), ("intersections", 2)])
def test_the_plain_model_has_the_objective(objective, value):
    built = gridwright.build_model(
        gridwright.Crossword(words=["moon", "note", "ten"], objective=objective)
    )
    solver = cp_model.CpSolver()
    assert solver.solve(built.model) == cp_model.OPTIMAL
    assert solver.objective_value == value


def test_the_plain_model_takes_further_constraints(tmp_path):
    built = gridwright.build_model(gridwright.Crossword(words=["moon", "note", "ten"]))
    built.model.add(built.size.width == 4)
    solver = cp_model.CpSolver()
    assert solver.solve(built.model) == cp_model.OPTIMAL
    assert built.layout(solver).box == (4, 4)
    assert built.model.export_to_file(str(tmp_path / "model.pb.txt"))


def test_the_docs_list_the_public_names():
    documented = re.findall(r"`(\w+)", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"))
    assert set(gridwright.__all__) <= set(documented)
    for name in gridwright.__all__:
        assert getattr(getattr(gridwright, name), "__name__", name) == name


@pytest.mark.parametrize(
    "saved", sorted(FORMAT_1.glob("*.result.json")), ids=lambda path: path.name
)
def test_files_of_format_1_still_open_whole(saved):
    (document,) = FORMAT_1.glob(saved.name.split("-")[0] + ".instance.*")
    result = gridwright.read_result(saved)
    assert gridwright.verify(gridwright.read(document), result) == []
    assert_contains(json.loads(gridwright.render(result, "json")), json.loads(saved.read_bytes()))


def assert_contains(new, old):
    """A later release may add keys, but not lose or change one."""
    if isinstance(old, dict):
        for key in old:
            assert_contains(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_contains(*pair)
    else:
        assert new == old


def test_a_newer_format_is_refused_clearly(scratch):
    shutil.copy(FORMAT_1 / "room-lit.result.json", "new.json")
    text = Path("new.json").read_text().replace('"format_version": 1', '"format_version": 2')
    Path("new.json").write_text(text)
    with pytest.raises(gridwright.InputError, match="newer"):
        gridwright.read_result("new.json")


def test_the_best_placings_of_a_room():
    corridor = gridwright.Room(strength=2, rows=["XXXX"], objective="candles")
    found = gridwright.solutions(corridor, optimal=True)
    placings = sorted([candle.col for candle in result.added] for result in found.results)
    assert placings == [[0, 2], [0, 3], [1, 2], [1, 3]]
    assert (found.count, found.complete, found.only_best) == (4, True, True)
    assert gridwright.verify(corridor, found) == []

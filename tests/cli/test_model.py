from pathlib import Path

import pytest
from ortools.sat.python import cp_model

TALL = "def rules(m):\n    m.model.add(m.height > m.width)\n"


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        (["words.txt"], "keep other words apart"),
        (["words.txt", "--formulation", "box", "--frame", "5x5"], "forbid touching"),
        (["words.txt", "--rules", "mine.py"], "your own rules"),
        (["room.txt", "--objective", "candles"], "light every cell"),
    ],
)
def test_the_rules_are_counted(gridwright, arguments, rule):
    Path("mine.py").write_text(TALL)
    done = gridwright("model", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    *rows, total = [line.split() for line in done.stdout.splitlines() if line[-1:].isdigit()]
    assert rule in done.stdout
    assert sum(int(row[-1].replace(",", "")) for row in rows) == int(total[-1].replace(",", ""))


@pytest.mark.parametrize(
    ("arguments", "value"),
    [(["words.txt", "--objective", "intersections"], 4), (["room.txt"], 5)],
)
def test_plain_or_tools_solves_the_export(gridwright, arguments, value):
    assert gridwright("model", *arguments, "-o", "model.pb.txt").returncode == 0
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format(Path("model.pb.txt").read_text())
    assert (solver.solve(model), solver.objective_value) == (cp_model.OPTIMAL, value)


@pytest.mark.parametrize(("output", "cause"), [("model.pdf", "as .pb"), ("words.txt", "input")])
def test_a_wrong_output_is_refused(gridwright, output, cause):
    done = gridwright("model", "words.txt", "-o", output)
    assert done.returncode == 2
    assert cause in done.stderr


def test_check_runs_rules_only_when_they_are_named(gridwright):
    Path("mine.py").write_text(TALL)
    gridwright("solve", "words.txt", "-o", "free.json")
    gridwright("solve", "words.txt", "--rules", "mine.py", "-o", "ruled.json")
    assert gridwright("check", "words.txt", "ruled.json", "--rules", "mine.py").returncode == 0
    assert "only --rules would check" in gridwright("check", "words.txt", "ruled.json").stderr
    broken = gridwright("check", "words.txt", "free.json", "--rules", "mine.py")
    assert broken.returncode == 1
    assert "mine.py, line 2" in broken.stderr

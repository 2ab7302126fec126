import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def four_layouts(scratch):
    Path("words.txt").write_text("cat\ntoe\nwee\n")


def test_count_prints_the_number_alone(gridwright):
    done = gridwright("enumerate", "words.txt", "--count")
    assert (done.returncode, done.stdout, done.stderr) == (0, "4\n", "")
    done = gridwright("enumerate", "room.txt", "--objective", "candles", "--optimal", "--count")
    assert (done.returncode, done.stdout) == (0, "1\n")


def test_a_count_that_was_cut_short_is_not_printed_as_exact(gridwright, instances):
    assert gridwright("enumerate", "words.txt", "--count", "--limit", "3").stdout == "at least 3\n"
    done = gridwright("enumerate", instances / "crossword/nato.txt", "--count", "--effort", "0.05")
    assert done.stdout.startswith("at least ")


def test_the_list_is_best_first_and_says_whether_it_is_complete(gridwright):
    done = gridwright("enumerate", "words.txt", "-o", "all.json", "-o", "-")
    found = json.loads(Path("all.json").read_text())
    values = [result["value"] for result in found["results"]]
    assert (found["count"], found["complete"], values) == (4, True, sorted(values))
    assert "The list is complete" in done.stdout
    assert gridwright("check", "words.txt", "all.json").returncode == 0

    done = gridwright("enumerate", "words.txt", "--limit", "1", "--format", "json")
    first = json.loads(done.stdout)
    assert (first["complete"], [one["value"] for one in first["results"]]) == (False, values[:1])


def test_wishes_and_rules_apply(gridwright):
    Path("mine.py").write_text("def rules(m):\n    m.add(m.word('cat').down)\n")
    assert gridwright("enumerate", "words.txt", "--count", "--rules", "mine.py").stdout == "2\n"
    assert gridwright("enumerate", "words.txt", "--count", "--pin", "cat:down").stdout == "2\n"


def test_no_solution_exits_1_and_replaces_no_file(gridwright):
    done = gridwright("enumerate", "words.txt", "--count", "--frame", "2x2")
    assert (done.returncode, done.stdout, done.stderr[:11]) == (1, "0\n", "impossible:")
    gridwright("enumerate", "words.txt", "-o", "all.json")
    before = Path("all.json").read_bytes()
    done = gridwright("enumerate", "words.txt", "--frame", "2x2", "-o", "all.json", "-o", "a.pdf")
    assert (done.returncode, Path("all.json").read_bytes()) == (1, before)
    assert not Path("a.pdf").exists()

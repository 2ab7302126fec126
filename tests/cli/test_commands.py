import json
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest


def test_a_count_prints_the_number_alone(gridwright):
    for done in (gridwright("solve", "room.txt"), gridwright("solve", "-", input="3 2 CXXXXXXXX")):
        assert (done.returncode, done.stdout, done.stderr) == (0, "5\n", "")


def test_text_shows_the_grid_and_checks_as_a_typed_grid(gridwright):
    done = gridwright("solve", "words.txt", "-i")
    assert "4 intersections" in done.stdout
    assert "proved best" in done.stdout
    assert gridwright("check", "words.txt", "-", input=done.stdout).returncode == 0


def test_json_has_the_fields_of_the_contract(gridwright):
    result = json.loads(gridwright("solve", "words.txt", "--format", "json").stdout)
    expected = {
        "format_version": 1,
        "puzzle": "crossword",
        "objective": "area",
        "status": "optimal",
    }
    assert result.items() >= (expected | {"value": 12, "bound": 12, "left_out": []}).items()
    assert result["width"] * result["height"] == 12
    fields = {"entry", "word", "row", "col", "direction", "length", "clue", "filler"}
    assert [placement.keys() for placement in result["placements"]] == [fields] * 4


def test_an_impossible_list_exits_1_with_the_reason_and_its_json(gridwright):
    done = gridwright("solve", "--format", "json", input="cat\ncow\nfizz\n")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "infeasible")
    assert "fizz shares no letter" in done.stderr


def test_nothing_found_exits_3_and_leaves_an_earlier_result_alone(gridwright, instances):
    Path("out.json").write_text("earlier")
    arguments = "--frame", "14x14", "--effort", "0.05", "-o", "out.json"
    done = gridwright("solve", instances / "crossword/nato.txt", *arguments)
    assert (done.returncode, Path("out.json").read_text()) == (3, "earlier")
    assert "no layout: " in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve missing.txt", "missing.txt: cannot be read: no such file"),
        ("solve words.txt --time-limit 0", "--time-limit"),
        ("solve words.txt --time-limit nan", "--time-limit"),
        ("solve words.txt --workers 0", "--workers"),
        ("solve words.txt --objective candles", "--objective"),
        ("solve words.txt -i --objective area", "different things"),
        ("solve words.txt --frame big", "WIDTHxHEIGHT"),
        ("solve words.txt --cross cat+dog", "dog"),
        ("solve room.txt --frame 3x3", "--frame"),
        ("solve room.txt --objective lit", "budget"),
        ("solve room.txt -o room.puz", "puz is for crosswords"),
        ("solve words.txt -o words.txt", "it is an input file"),
        ("solve words.txt -o nowhere/out.json", "no such directory"),
        ("solve words.txt -o out.xyz", "--format"),
        ("solve words.txt --start room.txt", "--start: this is no layout"),
        ("solve words.txt --time-limit 8d", "30s, 5m or 1.5h"),
        ("solve words.txt --param symmetry_level", "NAME=VALUE"),
        ("solve words.txt --rules missing.py", "missing.py: cannot be read"),
        ("solve words.txt --rules room.txt -o room.txt", "it is an input file"),
        ("solve words.txt room.txt --keep a.json", "not a batch"),
        ("solve words.txt --move cat:down@0,0", "--move needs --keep"),
        ("solve words.txt --lock cat", "--lock needs --keep"),
        ("solve words.txt --select 2", "--select needs --keep"),
        ("solve words.txt --format pdf --format html", "several formats"),
        ("solve words.txt --split 3", "need 6 different words, and the list has 4"),
        ("solve words.txt --split 0", "--split"),
        ("solve room.txt --split 2", "--split is for crosswords"),
        ("solve words.txt --split 2 -o a.html", "one puzzle"),
        ("enumerate words.txt --limit 0", "--limit"),
        ("enumerate words.txt --count -o a.pdf", "--count"),
        ("solve words.txt room.txt -o a/ -o b/", "one folder"),
        ("solve words.txt -o a.json -o nowhere/a.pdf", "no such directory"),
        ("compare words.txt room.txt --front", "one file"),
        ("compare words.txt --seed 1 --seed -1", "--seed"),
        ("compare words.txt --formulation box --formulation boks", "--formulation"),
        ("compare words.txt room.txt -o out.html", ".csv"),
        ("solve words.txt room.txt -o out.json", "needs a folder"),
        ("compare room.txt --objective lit", "budget"),
        ("render missing.json", "missing.json: cannot be read"),
    ],
)
def test_bad_input_exits_2_with_one_message(gridwright, arguments, message):
    done = gridwright(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert Path("words.txt").read_text() == "cat\ncow\ntoe\nweed\n"
    assert sorted(path.name for path in Path().iterdir()) == ["room.txt", "words.txt"]


def test_check_names_the_broken_rule_and_its_cell(gridwright):
    done = gridwright("check", "words.txt", "-", input="cat.\no.ox\nweed\n")
    assert done.returncode == 1
    assert "OX at row 1, column 2 is not in the list" in done.stderr


def test_check_takes_the_options_that_a_result_records(gridwright):
    Path("mots.txt").write_text("été\nmer\nzzz\n", encoding="utf-8")
    done = gridwright("solve", "mots.txt", "--language", "fr", "--best-effort", "-o", "out.json")
    assert "LEFT OUT: mots.txt: zzz" in done.stderr
    assert gridwright("check", "mots.txt", "out.json").returncode == 0
    assert gridwright("check", "mots.txt", "out.json", "--frame", "2x2").returncode == 1
    assert gridwright("check", "words.txt", "out.json").returncode == 1


def test_render_refuses_a_result_that_was_tampered_with(gridwright):
    gridwright("solve", "words.txt", "-o", "out.json")
    assert gridwright("render", "out.json", "--title", "Pets", "-o", "out.html").returncode == 0
    assert "Pets" in Path("out.html").read_text(encoding="utf-8")
    Path("out.json").write_text(Path("out.json").read_text().replace('"TOE"', '"TIE"'))
    done = gridwright("render", "out.json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "not valid" in done.stderr


@pytest.mark.parametrize(
    ("file", "objectives"),
    [("words.txt", ["area", "intersections", "side"]), ("room.txt", ["dark", "candles"])],
)
def test_compare_gives_a_result_for_each_objective(gridwright, file, objectives):
    assert gridwright("compare", file, "-o", "out.json").returncode == 0
    results = json.loads(Path("out.json").read_text())["results"]
    assert [result["objective"] for result in results] == objectives
    assert gridwright("check", file, "out.json").returncode == 0


def test_a_teachers_list_gives_a_worksheet_and_a_key(gridwright, instances):
    words = instances / "crossword/vocabulaire.tsv"
    assert (
        gridwright("solve", words, "--language", "fr", "--effort", "0.5", "-o", "a.pdf").returncode
        == 0
    )
    assert len(pypdfium2.PdfDocument("a.pdf")) == 2


def test_a_pdf_does_without_the_shape_of_a_page_where_it_must(gridwright):
    assert gridwright("solve", "-o", "a.pdf", input="cat\nelephant\n").returncode == 0
    assert len(pypdfium2.PdfDocument("a.pdf")) == 2


def test_a_thin_grid_comes_with_a_hint(gridwright):
    assert "--max-aspect" in gridwright("solve", input="cat\nelephant\n").stderr
    assert gridwright("solve", "words.txt").stderr == ""


def test_many_words_left_out_are_summarised_once(gridwright):
    strays = ["z" * length for length in range(2, 32)]
    words = "\n".join(["cat", "cow", "toe", "weed", *strays])
    done = gridwright("solve", "--best-effort", "--frame", "4x4", input=words)
    assert (done.returncode, done.stderr.count("LEFT OUT")) == (0, 1)
    assert done.stderr.endswith(" and 10 more\n")


def test_words_that_an_objective_does_not_choose_are_no_news(gridwright):
    done = gridwright(
        "solve", "words.txt", "--objective", "words", "--frame", "3x3", "-o", "a.json"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(Path("a.json").read_text())["left_out"]


def test_rules_reach_a_solve_a_comparison_and_an_experiment(gridwright):
    Path("tall.py").write_text("def rules(m):\n    m.maximize(m.height, name='=tall')\n")
    solved = gridwright("solve", "--rules", "tall.py", "--format", "json", input="cat\nelephant\n")
    assert (json.loads(solved.stdout)["value"], solved.stderr) == (8, "")
    assert "=tall" in gridwright("compare", "words.txt", "--rules", "tall.py").stdout
    table = gridwright("compare", "words.txt", "--rules", "tall.py", "--format", "csv").stdout
    assert "words.txt,'=tall,auto" in table


def test_the_log_shows_the_parameters_that_reach_cp_sat(gridwright):
    options = "--engine", "cpsat", "--formulation", "box", "--param", "symmetry_level = 1"
    done = gridwright("solve", "words.txt", *options, "--log", "--format", "json")
    assert json.loads(done.stdout)["value"] == 12
    assert "symmetry_level: 1" in done.stderr
    assert "#gridwright" in done.stderr


def test_users_text_cannot_command_the_terminal(gridwright):
    done = gridwright("solve", input='["cat", "cow", "[red]fi\\u001b[2Jzz"]')
    assert "\x1b" not in done.stdout + done.stderr
    assert "[red]" in done.stderr


def test_help_has_examples_and_version_and_completion_work(gridwright, monkeypatch):
    for command in ([], ["solve"], ["compare"], ["check"], ["render"]):
        assert "Examples:" in gridwright(*command, "--help").stdout
    assert gridwright("--version").stdout.startswith("gridwright 0.")
    asking = {
        "_GRIDWRIGHT_COMPLETE": "complete_bash",
        "COMP_WORDS": "gridwright solve --fr",
        "COMP_CWORD": "2",
    }
    for name, value in asking.items():
        monkeypatch.setenv(name, value)
    assert gridwright().stdout.split() == ["--frame"]


def test_schema_is_json(gridwright):
    assert {"Crossword", "RoomResult"} <= json.loads(gridwright("schema").stdout)["$defs"].keys()


def test_checking_loads_no_solver(scratch):
    script = (
        "import sys, gridwright, gridwright.cli.app\n"
        "result = gridwright.RoomResult(objective='dark', status='unknown')\n"
        "gridwright.verify(gridwright.read('room.txt'), result)\n"
        "print({'numba', 'ortools', 'typst', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_check_and_keep_read_a_list_as_its_result_was_spelled(gridwright):
    Path("words.txt").write_text("der Mann\ndie Nase\n")
    gridwright("solve", "words.txt", "--language", "de", "--articles", "drop", "-o", "a.json")
    for arguments in (["check", "words.txt", "a.json"], ["solve", "words.txt", "--keep", "a.json"]):
        done = gridwright(*arguments)
        assert (done.returncode, done.stderr) == (0, "")

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from threading import Event

import pandas
import pypdfium2
import pytest
from fixtures.command import gridwright

from gridwright import Crossword, InputError, Room
from gridwright.experiment import run_experiment, write_experiment

pytestmark = pytest.mark.usefixtures("scratch")


def run_here(*files, **options):
    with ThreadPoolExecutor(1) as thread:
        return run_experiment(files, executor=thread, **options)


def rows_of(experiment):
    write_experiment(experiment, "runs.csv")
    return list(csv.DictReader(Path("runs.csv").read_text(encoding="utf-8").splitlines()))


def test_every_combination_is_run_once():
    choices = {"objectives": ["area", "side"], "formulations": ["box", "crossing"]}
    experiment = run_here("words.txt", **choices, seeds=[1, 2, 1], engine="cpsat")
    rows = rows_of(experiment)
    assert [(row["objective"], row["formulation"], row["seed"]) for row in rows] == list(
        product(*choices.values(), "12")
    )
    assert {(row["engine"], row["status"], row["value"], row["bound"]) for row in rows} == {
        ("cpsat", "optimal", "12", "12"),
        ("cpsat", "optimal", "4", "4"),
    }
    for run in experiment.runs:
        assert run.trace[-1].value == run.result.value


def test_with_nothing_else_varied_each_file_has_its_objectives_and_its_measures():
    rows = rows_of(run_here("words.txt", "room.txt"))
    assert list(rows[0])[:9] == [
        *("file", "objective", "engine", "formulation", "seed"),
        *("status", "value", "bound", "seconds"),
    ]
    assert [row["objective"] for row in rows] == [
        "area",
        "intersections",
        "side",
        "dark",
        "candles",
    ]
    assert all(row[row["objective"]] == row["value"] for row in rows)
    assert (rows[3]["lit"], rows[3]["area"], rows[0]["dark"]) == ("4", "", "")


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", " =a"])
def test_a_files_name_is_no_formula_in_a_spreadsheet(name):
    Path("room.txt").rename(name)
    assert rows_of(run_here(name, objectives=["dark"]))[0]["file"] == f"'{name}"


def test_a_bad_file_or_objective_costs_only_its_own_runs():
    runs = run_here("missing.txt", "words.txt", "room.txt", objectives=["dark"]).runs
    assert [run.status for run in runs] == ["error", "error", "optimal"]
    assert runs[0].error.startswith("missing.txt: cannot be read")
    assert runs[1].error.startswith("words.txt: ")
    assert "objective: 'dark' is unknown" in runs[1].error


def test_a_stop_leaves_the_later_runs_not_begun():
    stop = Event()
    runs = run_here("words.txt", seeds=range(50), stop=stop, on_run=lambda _: stop.set()).runs
    assert (runs[0].status, runs[-1].status, len(runs)) == ("optimal", "not begun", 50)


def test_the_picture_has_a_plot_for_each_file_and_shows_names_as_typed():
    Path("#*stray*.txt").write_text("cat\ndog\n")
    experiment = run_here("words.txt", "#*stray*.txt", engines=["auto", "cpsat"])
    write_experiment(experiment, "plot.pdf")
    text = pypdfium2.PdfDocument("plot.pdf")[0].get_textpage().get_text_range()
    for part in ("words.txt: area", "#*stray*.txt: area", "No run found", "cpsat", "seconds"):
        assert part in text
    with pytest.raises(InputError, match="csv"):
        write_experiment(experiment, "plot.html")


def test_the_command_writes_each_output_and_exits_with_the_worst_code():
    Path("lists").mkdir()
    Path("room.txt").rename("lists/room.txt")
    Path("lists/bad.txt").write_text("cat\na\n")
    outputs = "-o", "-", "-o", "runs.json", "-o", "runs.csv"
    done = gridwright("compare", "lists", "--seed", "1", "--seed", "2", "--workers", "1", *outputs)
    assert (done.returncode, done.stderr.count("bad.txt, line 2")) == (2, 1)
    assert (done.stdout.count("error"), done.stdout.count("optimal")) == (2, 2)
    runs = json.loads(Path("runs.json").read_text())["runs"]
    assert [run["result"] and run["result"]["value"] for run in runs] == [None, None, 5, 5]
    assert len(Path("runs.csv").read_text().splitlines()) == 5


def test_instances_are_named_and_their_runs_make_a_data_frame():
    pets = Crossword(words=["cat", "cow"], title="Pets")
    experiment = run_here(pets, Room(strength=2, rows=["CXX"]), seeds=[1, 2])
    frame = pandas.DataFrame(experiment.rows())
    assert frame.groupby("file")["value"].min().to_dict() == {"Pets": 9, "puzzle 2": 1}
    assert list(frame.columns) == list(rows_of(experiment)[0])

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier, Event

import pypdfium2
import pytest
from distributed import Client, LocalCluster
from fixtures.command import gridwright as in_a_process

from gridwright import Crossword, api, runner, solve_files
from gridwright.io.errors import note

pytestmark = pytest.mark.usefixtures("scratch")


def test_one_bad_file_does_not_stop_the_others():
    Path("more").mkdir()
    Path("more/bad.txt").write_text("cat\na\n")
    Path("more/stray.txt").write_text("cat\ndog\n")
    Path("more/~$open.xlsx").write_bytes(b"lock")
    Path("more/README.md").write_text("- cat\n- cow\n")
    Path("more/photo.png").write_bytes(b"\x89PNG")
    done = in_a_process("solve", "words.txt", "room.txt", "more", "--format", "json", "-o", "out/")
    assert done.returncode == 2
    values = {path.name: json.loads(path.read_text())["value"] for path in Path("out").iterdir()}
    assert values == {"words.json": 12, "room.json": 5, "stray.json": None}
    assert "bad.txt, line 2" in done.stderr
    assert "passed over README.md, photo.png\n" in done.stderr
    statuses = [line.split()[2] for line in done.stdout.splitlines()[2:]]
    assert statuses == ["optimal", "optimal", "error", "infeasible"]


def test_skip_existing_resumes():
    Path("out").mkdir()
    Path("out/words.txt").write_text("done before")
    done = in_a_process("solve", "words.txt", "room.txt", "--skip-existing", "-o", "out")
    assert (done.returncode, "skipped" in done.stdout) == (0, True)
    assert (Path("out/words.txt").read_text(), Path("out/room.txt").read_text()) == (
        "done before",
        "5\n",
    )


def test_a_batch_never_writes_over_its_inputs():
    done = in_a_process("solve", "words.txt", "room.txt", "-o", ".")
    assert (done.returncode, done.stderr.count("it is an input file")) == (2, 2)
    assert Path("words.txt").read_text().startswith("cat")


def test_without_a_folder_every_result_is_printed():
    long_name = Path("room.txt").rename("a-long-name-" * 10).name
    done = in_a_process("solve", "words.txt", long_name)
    assert "proved best" in done.stdout
    assert f"{long_name}\n5\n" in done.stdout
    assert done.stdout.splitlines()[-1].split() == [long_name, "dark", "optimal", "5", "5", "-"]


def test_files_of_one_name_get_outputs_of_their_own():
    Path("words.json").write_text('["moon", "note", "ten"]')
    items = solve_files(["words.txt", "words.json"], "out", "json")
    assert {item.output.name: item.result.value for item in items} == {
        "words.txt.json": 12,
        "words.json.json": 15,
    }


def test_threads_keep_their_notes_apart(monkeypatch):
    solve, both_at_work = api.solve, Barrier(2, timeout=60)

    def solve_with_a_note(instance, **options):
        both_at_work.wait()
        note("a doubt")
        both_at_work.wait()
        return solve(instance, **options)

    monkeypatch.setattr(api, "solve", solve_with_a_note)
    with ThreadPoolExecutor(2) as threads:
        items = solve_files(["words.txt", "room.txt"], executor=threads)
    assert [item.notes for item in items] == [("words.txt: a doubt",), ("room.txt: a doubt",)]


def test_a_file_that_was_cut_off_is_taken_up_from_its_saved_layout(instances, monkeypatch):
    nato, halt = instances / "crossword/nato.txt", Event()
    monkeypatch.setattr(runner, "_stop", halt)
    solve, starts = api.solve, []

    def solve_until_a_layout_is_found(puzzle, **options):
        starts.append(options.get("start"))
        return solve(puzzle, **options, on_progress=lambda progress: progress.value and halt.set())

    def run_batch(**options):
        halt.clear()
        with ThreadPoolExecutor(1) as thread:
            return solve_files([nato], "out", executor=thread, skip_existing=True, **options)[0]

    monkeypatch.setattr(api, "solve", solve_until_a_layout_is_found)
    cut_off = run_batch(effort=100)
    again = run_batch(effort=100)
    assert starts == [None, cut_off.result]
    assert again.result.value <= cut_off.result.value

    monkeypatch.setattr(api, "solve", solve)
    assert run_batch(effort=0.1).result.value <= again.result.value
    assert [path.name for path in Path("out").iterdir()] == ["nato.txt"]
    assert run_batch().result is None


def test_a_batch_with_no_solution_keeps_the_earlier_one():
    with ThreadPoolExecutor(1) as thread:
        solve_files(["words.txt"], "out", "json", executor=thread)
        (item,) = solve_files(["words.txt"], "out", "json", executor=thread, frame="2x2")
    assert (item.code, item.output) == (1, None)
    assert "is kept as it was" in item.notes[0]
    assert json.loads(Path("out/words.json").read_text())["value"] == 12


def test_workers_need_none_of_the_files_that_options_name():
    named = {"fill": Path("fill.txt"), "rules": Path("rules.py")}
    named["fill"].write_text("wet\n")
    named["rules"].write_text("def rules(m):\n    m.model.add(m.word('weed').down == 1)\n")

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, task):
            for path in named.values():
                path.unlink()
            return super().submit(pickle.loads(pickle.dumps(task)))

    with Elsewhere(1) as executor:
        (item,) = solve_files(["words.txt"], executor=executor, **named)
    directions = {placement.entry: placement.direction for placement in item.result.placements}
    assert directions["weed"] == "down"


def test_a_dask_cluster():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        files = ["words.txt", "room.txt", "missing.txt"]
        items = solve_files(files, "out", "svg", executor=client.get_executor(), time_limit=60)
    values = {item.source.name: item.result and item.result.value for item in items}
    assert values == {"words.txt": 12, "room.txt": 5, "missing.txt": None}
    assert sorted(path.name for path in Path("out").iterdir()) == ["room.svg", "words.svg"]


def test_several_formats_come_from_one_layout_titled_by_its_file(gridwright):
    Path("words.txt").rename("farm_animals.txt")
    formats = "--format", "pdf", "--format", "json", "--format", "text"
    done = gridwright("solve", "farm_animals.txt", *formats, "--paper", "a5", "-o", "out/")
    assert (done.returncode, done.stderr) == (0, "")
    again = gridwright("render", "out/farm_animals.json")
    assert again.stdout == Path("out/farm_animals.txt").read_text()
    page = pypdfium2.PdfDocument("out/farm_animals.pdf")[0]
    assert "farm animals" in page.get_textpage().get_text_range()


def test_a_script_needs_no_main_guard():
    script = "import gridwright\nprint(gridwright.solve_files('room.txt')[0].result.value)\n"
    Path("script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("5\n", "")


def test_instances_and_rules_that_no_worker_could_import():
    direction = 1
    puzzles = {"pets": Crossword(words=["cat", "cow"]), "sky": Crossword(words=["cat", "star"])}
    items = solve_files(
        puzzles, "out", workers=1, rules=lambda m: m.model.add(m.word("cat").down == direction)
    )
    assert [item.output.name for item in items] == ["pets.txt", "sky.txt"]
    for item in items:
        assert [p.direction for p in item.result.placements if p.entry == "cat"] == ["down"]

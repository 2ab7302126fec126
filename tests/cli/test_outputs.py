"""What is written where, and what is never lost."""

import errno
import json
import os
import pickle
import signal
import time
from concurrent.futures import Future
from pathlib import Path
from threading import Event, current_thread, main_thread

import pypdfium2
import pytest
from PIL import Image
from typer import Exit

from gridwright import api, read_result, request, saving
from gridwright.cli import delivery
from gridwright.cli.process import run_until_signal


def saved(name):
    return json.loads(Path(name).read_text())


def text_of(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def test_every_output_is_written_with_one_layout_and_one_numbering(gridwright):
    Path("clued.txt").write_text("elephant: Big\ncat: Purrs\nsnail: Slow\nemu: Runs\n")
    outputs = "-o", "a.pdf", "-o", "a.json", "-o", "a.txt", "-o", "-"
    done = gridwright("solve", "clued.txt", *outputs, "--paper", "letter")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == Path("a.txt").read_text() == gridwright("render", "a.json").stdout
    gridwright("render", "a.json", "-o", "again.pdf", "--paper", "letter")
    assert text_of("again.pdf") == text_of("a.pdf")


def test_among_several_outputs_the_format_is_for_those_whose_names_give_none(gridwright):
    done = gridwright("solve", "words.txt", "--format", "json", "-o", "a.svg", "-o", "-")
    assert json.loads(done.stdout)["value"] == 12
    assert Path("a.svg").read_text().startswith("<svg")
    gridwright("solve", "words.txt", "--format", "json", "-o", "b.svg")
    assert saved("b.svg")["value"] == 12


@pytest.mark.parametrize("name", ["best.json", "best.txt"])
def test_no_solution_never_replaces_one(gridwright, name):
    gridwright("solve", "words.txt", "-o", name)
    before = Path(name).read_bytes()
    done = gridwright("solve", "words.txt", "--frame", "2x2", "-o", name)
    assert (done.returncode, Path(name).read_bytes()) == (1, before)
    assert f"{name} is kept as it was" in done.stderr


def test_no_solution_does_replace_an_empty_file_or_another_refusal(gridwright):
    Path("out.json").touch()
    for frame in ("2x2", "3x2"):
        gridwright("solve", "words.txt", "--frame", frame, "-o", "out.json")
        assert frame in saved("out.json")["reason"]


def test_json_is_saved_while_the_search_goes_on(gridwright, monkeypatch):
    solve = api.solve

    def solve_and_be_killed(puzzle, on_solution, **options):
        solve(puzzle, on_solution=on_solution, **options)
        for _ in range(3000):
            if Path("best.json").exists():
                break
            time.sleep(0.01)
        raise KeyboardInterrupt

    monkeypatch.setattr(saving, "CHECKPOINT_SECONDS", 0.01)
    monkeypatch.setattr(api, "solve", solve_and_be_killed)
    assert gridwright("solve", "words.txt", "-o", "best.json", "-o", "a.svg").returncode == 130
    assert gridwright("check", "words.txt", "best.json").returncode == 0
    assert not Path("a.svg").exists()


def test_ctrl_c_ends_a_drawing_with_the_json_already_saved(gridwright, monkeypatch):
    render = delivery.render

    def render_and_be_interrupted(*arguments):
        os.kill(os.getpid(), signal.SIGINT)
        return render(*arguments)

    monkeypatch.setattr(delivery, "render", render_and_be_interrupted)
    assert gridwright("solve", "words.txt", "-o", "a.html", "-o", "a.json").returncode == 130
    assert (Path("a.html").exists(), saved("a.json")["value"]) == (False, 12)


def test_under_nohup_a_closed_terminal_stops_nothing():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with pytest.raises(Exit) as ending:
        run_until_signal(lambda stop: os.kill(os.getpid(), signal.SIGHUP) or 0)
    signal.signal(signal.SIGHUP, before)
    assert ending.value.exit_code == 0


def test_start_keeps_the_saved_title_and_notes_another_objective(gridwright):
    gridwright("solve", "words.txt", "--title", "Pets", "-o", "a.json")
    assert gridwright("solve", "words.txt", "--start", "a.json", "-o", "a.json").stderr == ""
    assert read_result("a.json").title == "Pets"
    done = gridwright(
        "solve", "words.txt", "--start", "a.json", "-i", "--title", "New", "-o", "a.json"
    )
    assert "made for area, and this one for intersections" in done.stderr
    assert read_result("a.json").title == "New"


def test_keep_may_write_over_its_own_file_and_names_the_words_that_moved(gridwright):
    Path("grid.txt").write_text("cat.\no...\nweed\n")
    Path("words.txt").write_text("cat: Purrs\ncow: Moos\nweed: Grows\n")
    gridwright("solve", "words.txt", "--keep", "grid.txt", "-o", "a.json")
    done = gridwright("solve", "words.txt", "--keep", "a.json", "-o", "a.json", "-o", "a.pdf")
    assert (done.returncode, done.stderr) == (0, "")
    assert gridwright("render", "a.json").stdout.startswith("C A T ·\nO · · ·\nW E E D\n")

    Path("grid.txt").write_text("cat\no..\nwet\n")
    Path("words.txt").write_text("cat\nwet\n")
    done = gridwright("solve", "words.txt", "--keep", "grid.txt", "-o", "a.json")
    assert done.stderr == f"moved: words.txt: {saved('a.json')['moved'][0]}\n"
    assert gridwright("check", "words.txt", "a.json").stderr == ""


@pytest.mark.parametrize("error", [KeyError("lost\nkey"), MemoryError("too\nlarge")])
def test_an_unexpected_error_exits_70_with_a_traceback_only_in_the_log(
    gridwright, monkeypatch, error
):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(api, "solve", fail)
    done = gridwright("solve", "words.txt")
    assert (done.returncode, done.stderr.count("\n")) == (70, 1)
    assert done.stderr.startswith(f"internal error: {type(error).__name__}")
    assert "Traceback" in gridwright("solve", "words.txt", "--log").stderr


def test_typer_does_not_make_an_error_look_like_a_proof(gridwright, monkeypatch):
    monkeypatch.setattr(api, "solve", lambda *_, **__: pickle.loads(b""))
    assert gridwright("solve", "words.txt").returncode == 70


@pytest.fixture
def two_versions(gridwright):
    Path("words.txt").write_text("stone\nnotes\nonset\n")
    gridwright("solve", "words.txt", "--versions", "2", "--effort", "1", "-o", "c.json")


@pytest.mark.parametrize("option", ["--start", "--keep"])
def test_going_on_from_a_set_never_replaces_it(gridwright, two_versions, option):
    before = Path("c.json").read_bytes()
    assert len(saved("c.json")["results"]) == 2
    done = gridwright("solve", "words.txt", option, "c.json", "-o", "./c.json")
    assert (done.returncode, Path("c.json").read_bytes()) == (2, before)
    assert "it holds 2 results" in done.stderr


def test_keep_takes_the_selected_result(gridwright, two_versions):
    done = gridwright("solve", "words.txt", "--keep", "c.json", "--select", "2", "-o", "d.json")
    first, second = (result.grid() for result in read_result("c.json").results)
    assert (done.returncode, first != second) == (0, True)
    assert read_result("d.json").grid() == second


def test_a_file_name_that_is_not_utf_8(gridwright):
    words, rules = os.fsdecode(b"caf\xe9.txt"), os.fsdecode(b"r\xe8gles.py")
    Path(words).write_text("cat\ncow\n")
    Path(rules).write_text("def rules(m):\n    m.model.add(m.width == 3)\n")
    assert gridwright("solve", words, "--rules", rules, "-o", "a.json").returncode == 0
    assert saved("a.json")["rules"] == "r\ufffdgles.py"
    assert gridwright("solve", words, "--format", "json", "-o", "out/").returncode == 0
    assert saved(Path("out", words).with_suffix(".json"))["title"] == "caf\ufffd"
    done = gridwright("compare", words, "--objective", "area", "-o", "b.json", "-o", "b.csv")
    assert (done.returncode, saved("b.json")["runs"][0]["file"]) == (0, "caf\ufffd.txt")


@pytest.fixture
def open_in_a_viewer(monkeypatch):
    """The names of the files that Windows would refuse to replace."""
    names, replace = set(), os.replace

    def replace_unless_open(source, target):
        if Path(target).name in names:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)
    return names


def test_an_output_that_is_open_is_refused_before_the_solve(
    gridwright, monkeypatch, open_in_a_viewer
):
    Path("a.pdf").write_text("old")
    open_in_a_viewer.add("a.pdf")
    monkeypatch.delattr(api, "solve")
    done = gridwright("solve", "words.txt", "-o", "a.json", "-o", "a.pdf")
    assert (done.returncode, Path("a.pdf").read_text()) == (2, "old")
    assert "a.pdf: cannot be written: it is open in another program" in done.stderr


def test_an_output_that_is_opened_during_the_solve_costs_no_other(gridwright, open_in_a_viewer):
    open_in_a_viewer.add("a.html")
    done = gridwright("solve", "words.txt", "-o", "a.html", "-o", "a.txt")
    assert (done.returncode, done.stderr.count("open in another program")) == (2, 1)
    assert "proved best" in Path("a.txt").read_text()


def test_a_name_that_ends_in_a_backslash_is_a_folder(gridwright):
    assert gridwright("solve", "room.txt", "-o", "out\\").returncode == 0
    assert Path("out/room.txt").read_text() == "5\n"


@pytest.mark.parametrize("reports_a_layout", [True, False])
def test_a_solve_that_never_returns_yields_to_ctrl_c(gridwright, monkeypatch, reports_a_layout):
    solve, test_is_over = api.solve, Event()

    def solve_and_hang(puzzle, on_solution, **options):
        solve(puzzle, on_solution=on_solution if reports_a_layout else None, **options)
        os.kill(os.getpid(), signal.SIGINT)
        test_is_over.wait(60)
        raise AssertionError("the command waited for the solve")

    monkeypatch.setattr(request, "SECONDS_TO_STOP", 0.01)
    monkeypatch.setattr(api, "solve", solve_and_hang)
    done = gridwright("solve", "words.txt", "-o", "a.txt")
    test_is_over.set()
    assert (done.returncode, Path("a.txt").exists()) == (130, reports_a_layout)
    if reports_a_layout:
        assert gridwright("check", "words.txt", "a.txt").returncode == 0


def test_the_main_thread_never_waits_without_a_timeout(gridwright, monkeypatch):
    """On Windows, Ctrl-C cannot interrupt such a wait."""
    endless, result = [], Future.result

    def watched_result(future, timeout=None):
        if timeout is None and current_thread() is main_thread() and not future.done():
            endless.append(future)
        return result(future, timeout)

    monkeypatch.setattr(Future, "result", watched_result)
    assert gridwright("solve", "words.txt", "-o", "a.json").returncode == 0
    assert gridwright("solve", "room.txt", "-o", "out/").returncode == 0
    assert endless == []


def test_an_output_format_never_changes_which_words_are_placed(gridwright):
    Path("words.txt").write_text("cat\ncow\ntoe\nhippopotamus\n")
    done = gridwright("solve", "words.txt", "--best-effort", "-o", "a.pdf", "-o", "a.json")
    assert (done.returncode, saved("a.json")["left_out"]) == (0, [])
    assert gridwright("check", "words.txt", "a.json").returncode == 0


def test_a_layout_is_verified_after_it_is_turned_for_the_page(gridwright, monkeypatch):
    def turn_wrongly(result, _):
        return result.replace(placements=result.placements[:1] * len(result.placements))

    monkeypatch.setattr(request, "turned_for_the_page", turn_wrongly)
    done = gridwright("solve", "words.txt", "-o", "a.pdf")
    assert (done.returncode, Path("a.pdf").exists()) == (70, False)


def test_a_moved_word_lies_as_asked_in_every_output(gridwright):
    Path("grid.txt").write_text("elephant\n.....n..\n.....t..\n")
    Path("words.txt").write_text("elephant\nant\n")
    edits = "--keep", "grid.txt", "--lock", "elephant", "--move", "ant:down@-2,7"
    assert gridwright("solve", "words.txt", *edits, "-o", "a.pdf", "-o", "a.json").returncode == 0
    places = {p.entry: (p.direction, p.row, p.col) for p in read_result("a.json").placements}
    assert places == {"elephant": ("across", 2, 0), "ant": ("down", 0, 7)}


@pytest.mark.parametrize("output", [["-o", "cat.png"], ["--format", "png", "-o", "./"]])
def test_no_output_replaces_a_picture_clue(gridwright, output):
    Image.new("RGB", (8, 8)).save("cat.png")
    before = Path("cat.png").read_bytes()
    Path("cat.csv").write_text("word,picture\ncat,cat.png\ncow,cat.png\n")
    done = gridwright("solve", "cat.csv", "--picture-column", "picture", *output)
    assert (done.returncode, Path("cat.png").read_bytes()) == (2, before)
    assert "it is an input file" in done.stderr

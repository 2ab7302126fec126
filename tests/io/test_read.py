import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from gridwright.io import limits
from gridwright.io.errors import InputError, InputWarning
from gridwright.io.read import (
    override,
    parse,
    read,
    read_drawable,
    read_result,
    read_solution,
    with_files_read,
)
from gridwright.models.crossword import schema
from gridwright.models.geometry import Box

CROSSWORD_RESULT = {
    "format_version": 1,
    "puzzle": "crossword",
    "objective": "area",
    "status": "optimal",
    "value": 3,
    "bound": 3,
    "width": 3,
    "height": 1,
    "intersections": 0,
    "left_out": [],
    "placements": [
        {"entry": "cat", "word": "CAT", "row": 0, "col": 0, "direction": "across", "length": 3}
    ],
}
ROOM_RESULT = {
    "format_version": 1,
    "puzzle": "lumen",
    "objective": "dark",
    "status": "optimal",
    "value": 0,
    "bound": 0,
    "dark": 0,
    "levels": [[1, None]],
    "candles": [{"row": 0, "col": 0}],
    "added": [],
}


@pytest.fixture
def saved(tmp_path):
    def save(document):
        path = tmp_path / "saved.json"
        path.write_text(json.dumps(document))
        return path

    return save


@pytest.mark.parametrize(
    ("data", "puzzle"),
    [
        (b"2 1 C X X X", "lumen"),
        (b"\xef\xbb\xbf2\r\n1\r\n\r\ncx\r\nxx\r\n", "lumen"),
        (b"1. cat\n2. toe\n", "crossword"),
        (b"1984\nEmma\n", "crossword"),
        (b'{"words": ["cat"]}', "crossword"),
    ],
)
def test_standard_input_may_hold_any_puzzle(monkeypatch, data, puzzle):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read("-").puzzle == puzzle


def test_a_list_of_numbers_needs_the_puzzle_named():
    with pytest.raises(InputError, match="--puzzle crossword"):
        parse(b"1066\n1492\n1776\n", "years.txt")
    assert len(parse(b"1066\n1492\n1776\n", "years.txt", puzzle="crossword").words) == 3


def test_options_override_the_file_and_leave_the_rest(instances):
    family = read(instances / "crossword" / "family.toml", frame="20x10", title=None, versions=2)
    assert (family.wishes.frame, family.wishes.versions) == (Box(20, 10), 2)
    assert (family.title, family.wishes.tiles) == ("Our family", True)


def test_options_apply_before_validation():
    assert parse("œ".encode(), "a.txt", language="fr").answers == (("O", "E"),)
    assert parse(b'strength = 1\nrows = "X"\nobjective = "lit"', "a.toml", budget=2).budget == 2


def test_override_spells_anew_and_keeps_other_wishes():
    changed = override(parse("été\nmer".encode(), "a.txt", tiles=True), language="fr", frame="5x5")
    assert changed.answers[0] == ("E", "T", "E")
    assert (changed.wishes.tiles, changed.wishes.frame) == (True, Box(5, 5))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"cat", {"max_aspect": 0.5}, "--max-aspect: should be greater"),
        (b"cat", {"frame": "big"}, "--frame: a frame is WIDTHxHEIGHT"),
        (b"cat", {"cross": ["cat+dog"]}, "--cross: 'dog' is not in the list"),
        (b"cat", {"pin": ["cat:up"]}, "--pin: a pin is"),
        (b"cat", {"min_level": 2}, "--min-level: does not apply to a crossword"),
        (b"1 1 X", {"best_effort": True}, "--best-effort: does not apply to a lumen"),
        (b"1 1 X", {"objective": "area"}, "--objective: .* dark, candles, lit"),
    ],
)
def test_a_bad_option_is_named(data, options, message):
    with pytest.raises(InputError, match=message):
        parse(data, "a.txt", **options)
    with pytest.raises(InputError, match=message):
        override(parse(data, "a.txt"), **options)


def test_an_error_survives_the_trip_from_a_worker_process(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: .*no such file") as raised:
        read(tmp_path / "gone.txt")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("a.txt", lambda n: "a" * n, limits.MAX_FILE_BYTES),
        ("a.txt", lambda n: "1 1 " + "X" * n, limits.MAX_TEXT_LENGTH),
        ("a.txt", lambda n: "ab\n" * n, limits.MAX_LINES),
        ("a.txt", lambda n: "ab\n" * n, schema.MAX_WORDS),
        ("a.txt", lambda n: "a" * n, schema.MAX_WORD_LENGTH),
        ("a.txt", lambda n: "ab: " + "c" * n, schema.MAX_CLUE_LENGTH),
        ("a.csv", lambda n: "ab," * n, limits.MAX_CELLS),
        ("a.csv", lambda n: ("ab," * n + "\n") * 2, limits.MAX_COLUMNS),
        ("a.toml", lambda n: "#" * n, limits.MAX_TOML_LENGTH),
        ("a.toml", lambda n: "a." * n + "a = 1", limits.MAX_NESTING),
        ("a.toml", lambda n: "a = " + "[" * n * 1000, limits.MAX_NESTING),
        ("a.toml", lambda n: "a = 0x" + "f" * n * 1000, limits.MAX_DIGITS),
        ("a.json", lambda n: "[" * (n + 1) + "]" * (n + 1), limits.MAX_NESTING),
        ("a.json", lambda n: "[" * n * 1000, limits.MAX_NESTING),
        ("a.json", lambda n: "[" + "1," * n + "1]", limits.MAX_VALUES),
        ("a.json", lambda n: json.dumps(["ab"] * n), schema.MAX_WORDS),
    ],
)
def test_past_a_limit_the_message_names_it(name, make, limit):
    with pytest.raises(InputError, match=f"limit is {limit:,}"):
        parse(make(limit + 1).encode(), name)


def test_a_list_at_the_limits_is_read():
    lines = [f"w{n:099}\t{'c' * 500}" for n in range(schema.MAX_WORDS)]
    assert len(parse("\n".join(lines).encode(), "a.tsv").words) == schema.MAX_WORDS


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="no /dev/zero")
def test_an_endless_file_is_refused():
    with pytest.raises(InputError, match="the limit is"):
        read("/dev/zero")


def test_reading_text_loads_no_heavy_library():
    script = (
        "import sys; from gridwright.io.read import parse; parse(b'cat', 'a.txt');"
        "print({'openpyxl', 'ortools', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("document", [CROSSWORD_RESULT, ROOM_RESULT])
def test_a_result_needs_only_the_fields_of_the_format(saved, document):
    result = read_result(saved(document))
    assert (result.puzzle, result.value) == (document["puzzle"], document["value"])
    assert read_result(saved({"results": [document, document]})).results == (result, result)
    assert read_result(saved(result.model_dump(mode="json"))) == result


def test_fields_that_another_program_added_are_noted(saved):
    placement = CROSSWORD_RESULT["placements"][0] | {"number": 1}
    with pytest.warns(InputWarning, match="number, solver"):
        result = read_result(saved(CROSSWORD_RESULT | {"placements": [placement], "solver": "x"}))
    assert result == read_result(saved(CROSSWORD_RESULT))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (CROSSWORD_RESULT | {"format_version": 2}, "format_version 2 is newer"),
        ({"results": [CROSSWORD_RESULT | {"format_version": 2}]}, "newer"),
        ({"results": []}, "one or more results"),
        ({"words": ["cat"]}, "not a result"),
        (CROSSWORD_RESULT | {"placements": [{}]}, r"placements\[0\].entry: is missing"),
        (ROOM_RESULT, "a lumen result, for a crossword"),
    ],
)
def test_what_is_no_result_of_the_instance(saved, document, message):
    with pytest.raises(InputError, match=message):
        read_solution(saved(document), parse(b"cat", "a.txt"))


def test_nothing_to_override_costs_nothing():
    instance = parse(b"cat", "a.txt")
    assert override(instance, frame=None, fill=None) is instance


@pytest.mark.parametrize("as_given", [str, Path])
def test_fill_and_shape_may_be_files(scratch, as_given):
    Path("ring.txt").write_bytes(b"xxx\r\nx#x\r\n")
    files = {"fill": as_given("words.txt"), "shape": as_given("ring.txt")}
    for crossword in (parse(b"cat", "a.txt", **files), override(parse(b"cat", "a.txt"), **files)):
        assert [entry.word for entry in crossword.fillers.values()] == ["cow", "toe", "weed"]
        assert crossword.wishes.shape == ("XXX", "X.X")


@pytest.mark.parametrize("shape", ["Heart", "XX.X", "XX\nX#", ["XX"], None])
def test_a_name_or_a_picture_is_no_file(shape):
    options = {"shape": shape, "fill": ["cat"]}
    assert with_files_read(options) == options


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shape": "haert"}, "--shape: .*did you mean 'heart'"),
        ({"shape": "gone.txt"}, "^gone.txt: "),
        ({"shape": "words.txt"}, "^words.txt.*line 1"),
        ({"fill": "gone"}, "^gone: "),
    ],
)
def test_a_bad_fill_or_shape_is_named(scratch, options, message):
    with pytest.raises(InputError, match=message):
        parse(b"cat", "a.txt", **options)


@pytest.mark.parametrize("line", ['fill = "words.txt"', 'wishes = {shape = "ring.txt"}'])
def test_a_document_opens_no_file(scratch, line):
    Path("ring.txt").write_text("XXX")
    with pytest.raises(InputError, match=r"^a\.toml, line 2"):
        parse(f'words = ["cat"]\n{line}'.encode(), "a.toml")


def test_a_result_or_a_typed_grid_can_be_drawn(saved, scratch):
    Path("grid.txt").write_text("cat\n")
    for path in ("grid.txt", saved(CROSSWORD_RESULT)):
        assert [placement.word for placement in read_drawable(path).placements] == ["CAT"]


def test_a_front_without_limits_gets_those_that_its_statuses_rest_on(saved):
    points = [CROSSWORD_RESULT, CROSSWORD_RESULT | {"intersections": 2}]
    front = read_result(saved({"kind": "front", "results": points}))
    assert [point.limits.min_intersections for point in front.results] == [None, 2]
    versions = read_result(saved({"kind": "versions", "results": points}))
    assert versions.results[1].limits.min_intersections is None

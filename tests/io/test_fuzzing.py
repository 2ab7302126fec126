"""Any input gives an instance or a result, or else an InputError that names the file."""

import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.io.errors import InputError, reading
from gridwright.io.read import InputFormat, parse, read_result_data
from gridwright.io.results import parse_result
from gridwright.io.typed_grid import read_grid
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Pin, Placement, Wishes
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.puzzles import Instance
from gridwright.models.result import Frozen

pytestmark = pytest.mark.filterwarnings("ignore::gridwright.io.errors.InputWarning")

# Random bytes seldom get past the decoder, so most inputs are made of pieces that mean something.
PIECES = [
    *"\n\n\n\t,;:|\"'#=[]{}<>.·␣ éß語ב\u0301\u00a0\u200b",
    *["cat", "It purrs", "Word", "Clue", "X", "C", "1", "2", "50", "1. ", " - ", ", ", "• "],
    *["sep=;\n", "#html:true\n", "#tags column:1\n", "#separator:", "words", "[wishes]\n"],
    *["|-|-|\n", "{{c1::cat}}", "#columns:", "Week 1", "(", ")", "/", "Spanish"],
    *["\n## ", "---", "{{c1,2::", "}}", "\n: ", "___", "der ", "It is a pet."],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
NAMES = st.sampled_from(["a.txt", "a.txt", "a.csv", "a.tsv", "a.ewl", "a.toml", "a.json"])

MODELS = (Crossword, CrosswordResult, Pin, Placement, Room, RoomResult, Wishes)
KEYS = st.sampled_from(sorted({"results", *(key for m in MODELS for key in m.model_fields)}))
SCALARS = st.sampled_from(
    [None, True, -1, 2, 1.5, 1e999, "", "cat", "cat+toe", "cat:down", "3x3", "lumen", "\ud800"]
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)
CHANGES = st.dictionaries(KEYS, VALUES, max_size=2)


def check(expected, reader, *arguments, **options):
    try:
        outcome = reader(*arguments, **options)
    except InputError as error:
        outcome = error
    if isinstance(outcome, InputError):
        assert outcome.source.startswith("a.")
        assert str(outcome).isprintable()
        assert "Value error" not in str(outcome)
    else:
        assert isinstance(outcome, expected)


@given(st.sampled_from([b"", b"\xff\xfe", b"PK\x03\x04"]), st.binary(max_size=40), NAMES)
def test_any_bytes(start, data, name):
    check(Instance, parse, start + data, name)


@settings(max_examples=500)
@given(TEXTS, NAMES, st.none() | st.sampled_from(get_args(InputFormat)))
def test_any_text(text, name, input_format):
    check(Instance, parse, text.encode(), name, input_format=input_format)


@settings(max_examples=200)
@given(st.sampled_from([{"words": ["cat", "toe"]}, {"strength": 1, "rows": ["X"]}]), CHANGES)
def test_any_document(document, changes):
    check(Instance, parse, json.dumps(document | changes).encode(), "a.json")
    check(
        Instance, parse, json.dumps(document | {"wishes": changes}).encode(), "a.json", tiles=True
    )


@settings(max_examples=200)
@given(st.sampled_from(["area", "dark"]), CHANGES)
def test_any_result(objective, changes):
    with reading("a.json"):
        document = {"objective": objective, "status": "feasible"} | changes
        check(Frozen, parse_result, json.dumps(document))


@given(TEXTS)
def test_any_grid(text):
    with reading("a.txt"):
        check(CrosswordResult, read_grid, text, Crossword(words=["cat"]))


CELLS = st.sampled_from(["A", "A", "#", "-", "_", "AB", "\ud800", 1, None, {}])
GRIDS = st.lists(st.lists(CELLS, max_size=3), max_size=3)


@given(GRIDS, GRIDS, st.lists(CELLS | st.tuples(CELLS, CELLS), max_size=2))
def test_any_ipuz(puzzle, solution, clues):
    document = {"kind": ["crossword"], "puzzle": puzzle, "solution": solution}
    data = json.dumps(document | {"clues": {"Across": clues}}).encode()
    check(Instance, parse, data, "a.ipuz")
    check(CrosswordResult, read_result_data, data, "a.ipuz")

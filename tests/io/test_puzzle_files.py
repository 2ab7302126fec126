import json

import puz
import pytest

import gridwright
from gridwright.io.errors import InputError
from gridwright.io.read import read_data, read_result_data

WORDS = [("SEA-COW", "Slow & <mild>"), ("BARN OWL", "It hoots (at night)"), ("HEN", None)]
IPUZ = {
    "version": "http://ipuz.org/v2",
    "kind": ["http://ipuz.org/crossword#1"],
    "puzzle": [[None, "#", "#", "#"], ["#", "1", 0, {"cell": 2}], ["#", "#", "#", 0]],
    "solution": [[None, "#", "#", "#"], ["#", "C", {"value": "A"}, "T"], ["#", "#", "#", "O"]],
    "clues": {"Across:Rows": [[1.0, "It <i>purrs</i>"]], "Down": ["Towards"]},
}


def entries(data, name=""):
    return {(entry.word, entry.clue) for entry in read_data(data, name).instance.words}


def puz_file(solution, clues, **fields):
    puzzle = puz.Puzzle()
    vars(puzzle).update(width=3, height=2, solution=solution, fill=solution, clues=clues, **fields)
    return puzzle


@pytest.mark.parametrize("kind", ["puz", "ipuz"])
@pytest.mark.parametrize("spaces", ["drop", "blank"])
def test_our_own_files_read_back_as_list_and_as_layout(kind, spaces):
    words = [(word, clue) for word, clue in WORDS if spaces == "drop" or "-" not in word]
    crossword = gridwright.Crossword(words=words, title="Zoo", spaces=spaces)
    result = gridwright.solve(crossword, effort=0.1, workers=1, engine="cpsat")
    data = gridwright.render(result, kind)
    assert entries(data) == set(words)
    layout = read_result_data(data)
    assert (layout.title, set(layout.placements)) == ("Zoo", set(result.placements))
    assert gridwright.verify(crossword, layout) == []


@pytest.mark.parametrize("wrapping", ["{}", "ipuz({})", "```json\n{}\n```\n"])
def test_the_forms_of_cells_and_clues_in_ipuz(wrapping):
    text = wrapping.format(json.dumps(IPUZ))
    assert entries(text) == {("CAT", "It purrs"), ("TO", "Towards")}
    assert [placed.clue for placed in read_result_data(text).placements] == ["It purrs", "Towards"]


def test_a_rebus_is_a_list_but_no_layout():
    puzzle = puz_file("CAT..O", ["Fling", "Yank"])
    puzzle.rebus().add_rebus_squares(2, "ST")
    assert entries(puzzle.tobytes()) == {("CAST", "Fling"), ("STO", "Yank")}
    with pytest.raises(InputError, match="'ST' takes 2 cells"):
        read_result_data(puzzle.tobytes())


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.puz", puz_file("CAT..O", ["a", "b"], solution_state=4).tobytes(), "locked"),
        ("a.puz", puz_file("CAT..O", ["a", "b"]).tobytes()[:-4], "damaged"),
        ("a.ipuz", json.dumps(IPUZ | {"solution": None}), "missing"),
        ("a.ipuz", json.dumps(IPUZ | {"kind": ["http://ipuz.org/sudoku#1"]}), "another kind"),
        ("a.ipuz", json.dumps(IPUZ | {"clues": {"Across": [[2, "After a bar"]]}}), "barred"),
        ("a.ipuz", "[1]", "damaged"),
    ],
    ids=lambda value: value if len(value) < 13 else "",
)
def test_refusals(name, data, message):
    with pytest.raises(InputError, match=message):
        read_data(data, name)

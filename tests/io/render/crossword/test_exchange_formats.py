"""ipuz and puz, read back by other people's readers."""

import ipuz
import puz
import pytest
from fixtures.layouts import layout, pets, stored, vocabulaire, with_clues

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions


def read_ipuz(result, **options):
    return ipuz.read(render(result, Format.IPUZ, RenderOptions(**options)).decode())


def read_puz(result, **options):
    return puz.load(render(result, Format.PUZ, RenderOptions(**options)))


def test_ipuz_holds_the_grid_and_the_clues():
    read = read_ipuz(pets(title="Pets"))
    assert (read["title"], read["dimensions"]) == ("Pets", {"width": 3, "height": 3})
    assert read["puzzle"] == [[1, 0, 2], [0, "#", 0], [3, 0, 0]]
    assert read["solution"] == [list("CAT"), list("O#O"), list("WEE")]
    assert read["clues"]["Down"] == [
        {"number": 1, "clue": "It moos", "enumeration": "3"},
        {"number": 2, "clue": "On a foot", "enumeration": "3"},
    ]


def test_ipuz_escapes_html():
    read = read_ipuz(layout("CAT", {"cat": "<img src=x onerror=f()> & co"}, title="<b>"))
    assert read["clues"]["Across"][0]["clue"] == "&lt;img src=x onerror=f()&gt; &amp; co"
    assert read["title"] == "&lt;b&gt;"


def test_ipuz_carries_hints():
    read = read_ipuz(pets(), reveal=("c",), solution_word="at", word_bank=True)
    assert read["puzzle"][0][0] == {"cell": 1, "value": "C"}
    assert read["puzzle"][0][1]["style"] == {"shapebg": "circle", "mark": {"BR": "1"}}
    assert (read["answer"], read["intro"]) == ("AT", "Word bank: cat, cow, toe, wee")


def test_the_word_bank_of_ipuz_stays_apart_with_or_without_its_tags():
    assert (
        read_ipuz(layout("TOAST O.... E...."))["intro"] == "3 letters: TOE; <br/>5 letters: TOAST"
    )


def test_ipuz_omits_the_cells_outside_a_shape():
    read = read_ipuz(layout("... .HI", shape=[".X.", "XXX"]))
    assert read["solution"] == [[None, "#", None], ["#", "H", "I"]]


def test_puz_folds_typographic_punctuation_to_stay_at_the_old_version():
    read = read_puz(layout("AÑO", {"año": "“It’s 1–2” — so…\u202f«sí»"}, title="Zoe\u0308’s"))
    assert (read.version, read.title) == (b"1.3", "Zoë's")
    assert read.clues == ['"It\'s 1-2" -- so... «sí» (3)']


def test_ipuz_tells_the_digit_zero_from_an_empty_cell():
    read = read_ipuz(layout("A0"))
    assert read["solution"] == [["A", "0"]]
    assert read["puzzle"] == [[1, read["empty"]]] != [[1, 0]]


def test_ipuz_warns_that_it_cannot_mirror():
    with pytest.warns(InputWarning, match="left to right"):
        assert read_ipuz(layout("אבג"))["solution"] == [list("אבג")]


@pytest.mark.parametrize("result", [vocabulaire(), with_clues(stored("elements"))])
def test_a_puz_reader_finds_each_clue_at_its_word_with_the_number_that_ipuz_gives(result):
    numbering = read_puz(result).clue_numbering()
    found = {(c["row"], c["col"], c["dir"]): c for c in [*numbering.across, *numbering.down]}
    numbers = read_ipuz(result)["puzzle"]
    assert len(found) == len(result.placements)
    for placed in result.placements:
        clue = found[placed.row, placed.col, placed.direction]
        assert clue["clue"].startswith(f"{placed.clue} (")
        assert clue["num"] == numbers[placed.row][placed.col]


def test_puz_carries_hints():
    read = read_puz(pets(), reveal=("c",), solution_word="a")
    assert (read.solution, read.fill) == ("CATO.OWEE", "C---.----")
    assert read.markup().get_markup_squares() == [1]
    assert read.notes == "Solution word: row 1, column 2"


def test_a_kept_space_comes_filled_in_and_does_not_split_its_word():
    result = layout("GO_ON", {"go on": "Continue"})
    assert (read_puz(result).fill, read_puz(result).clues) == ("--_--", ["Continue (2,2)"])
    assert read_ipuz(result)["puzzle"][0][2] == {"cell": 0, "value": "_"}


def test_a_fill_in_lists_its_words_in_the_notes():
    assert read_puz(layout("TOAST O.... E....")).notes == "3 letters: TOE\n5 letters: TOAST"


@pytest.mark.parametrize(
    ("word", "clue", "version"),
    [("AÑO", "Doce meses. " * 60 + "Sí", b"1.3"), ("CAT", "猫, or meow", b"2.0")],
)
def test_puz_takes_the_version_that_holds_its_text(word, clue, version):
    read = read_puz(layout(word, {word: clue}))
    assert (read.version, read.solution, read.clues) == (version, word, [f"{clue} (3)"])


@pytest.mark.parametrize(
    "result", [layout("КОТ"), layout("AÑO", {"año": "年"}), layout("AB" + "." * 253 + "CD")]
)
def test_what_puz_cannot_hold_is_refused_in_favour_of_ipuz(result):
    with pytest.raises(InputError, match="ipuz"):
        read_puz(result)

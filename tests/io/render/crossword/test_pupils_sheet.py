"""The options with which a teacher adapts a worksheet."""

import json

import pytest
from fixtures.layouts import layout, pets, stored, with_clues
from fixtures.printed import (
    MM,
    PICTURE_COLOURS,
    assert_margins_are_clear,
    colours_on,
    font_size,
    pdf,
    size_mm,
    texts,
    with_pictures,
)

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions


def test_a_pupils_sheet_has_pictures_first_letters_and_no_key():
    document = pdf(
        with_pictures(pets(title="Pets")),
        key="none",
        subtitle="Class 1B #v(1cm)",
        instructions="Say *each* word.",
        first_letters=True,
        lowercase=True,
    )
    (page,) = texts(document)
    assert page.startswith("Pets Class 1B #v(1cm) Name Date Say *each* word.")
    assert page.endswith("Across 1 (3) 3 (3) Down 1 (3) 2 (3)")
    grid = page.split("word.")[1].split("Across")[0]
    assert sorted(filter(str.isalpha, grid)) == ["c", "t", "w"]
    assert_margins_are_clear(document)

    image = document[0].render().to_pil().convert("RGB")
    words = document[0].get_textpage()
    search = words.search("(3)")
    for colour in PICTURE_COLOURS:  # Each is above its own clue's number.
        left, _, _, top = words.get_charbox(search.get_next()[0])
        assert image.getpixel((left, image.height - top - 15 * MM)) == colour


def test_a_picture_stands_beside_a_long_clue():
    clue = "What do you see in this little picture?"
    document = pdf(with_pictures(pets(), clue), key="none")
    assert texts(document)[0].count(clue) == 4
    assert colours_on(document[0]) >= set(PICTURE_COLOURS)


def test_a_format_without_pictures_lists_their_words_instead():
    with pytest.warns(InputWarning, match="ipuz cannot hold picture clues"):
        written = json.loads(render(with_pictures(pets()), Format.IPUZ))
    assert "CAT, COW, TOE, WEE" in written["intro"]


def test_an_exchange_format_carries_the_subtitle_and_the_instructions():
    options = RenderOptions(subtitle="<b>1B", instructions="Go on.")
    assert json.loads(render(pets(), Format.IPUZ, options))["intro"] == "&lt;b&gt;1B; <br/>Go on."
    assert b"<b>1B\nGo on." in render(pets(), Format.PUZ, options)


def test_the_key_can_be_printed_alone():
    (page,) = texts(pdf(pets(), key="only"))
    assert "Answer key" in page
    assert "It purrs" not in page


def test_the_keys_answers_are_large_where_there_is_room():
    assert font_size(pdf(pets(), key="only")[0], "cow") >= 13


def test_a_fill_ins_instruction_stays_with_its_words_and_its_key_says_it_has_one_solution():
    grid, words, key = texts(pdf(stored("states"), paper="16x20cm", transpose=False))
    assert "Fit every word" not in grid
    assert "Fit every word into the grid. 4 letters IOWA" in words
    assert "exactly one solution" in key


@pytest.mark.parametrize(
    ("paper", "size"), [("a3", (297, 420)), ("A5", (148, 210)), ("6 x 9 in", (152, 229))]
)
def test_other_paper(paper, size):
    document = pdf(pets(), paper=paper)
    assert [size_mm(page) for page in document] == [size] * 2
    assert_margins_are_clear(document)


def test_text_grows_with_the_paper():
    assert font_size(pdf(pets(), paper="a3", key="none")[0], "purrs") > 16


def test_text_that_leaves_no_room_for_the_grid_is_refused():
    with pytest.raises(InputError, match="no room for the grid"):
        pdf(pets(), paper="10x10cm", instructions="Do this. " * 100, large_print=True)


def test_a_cell_that_is_larger_than_the_paper_is_refused():
    with pytest.raises(InputError, match="smaller cells"):
        pdf(with_clues(layout("HI")), paper="a5", cell_size=140)


def test_a_clues_own_length_is_printed_once():
    (page,) = texts(pdf(layout("CAT", {"cat": "It purrs (3)"}), key="none"))
    assert page.endswith("It purrs (3)")

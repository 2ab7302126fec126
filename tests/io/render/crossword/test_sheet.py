"""Numbering, hints and word banks: what every format shares."""

from typing import get_args

import pytest
from fixtures.layouts import layout, pets, unsolved, vocabulaire

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.crossword.labels import labels_in
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.options import RenderOptions
from gridwright.models.crossword.letters import Language


def sheet(result, **options):
    return PuzzleSheet.to_solve(result, RenderOptions(**options))


def numbered(grid):
    return [(grid.numbers[slot.start], slot.direction, slot.entry) for slot in grid.slots]


def spelled(made):
    return "".join(made.layout.letters[cell] if cell else " " for cell in made.solution_word)


def test_words_that_start_in_one_cell_share_a_number():
    assert numbered(NumberedGrid.of(pets())) == [
        (1, "across", "cat"),
        (3, "across", "wee"),
        (1, "down", "cow"),
        (2, "down", "toe"),
    ]


def test_enumerations_follow_the_entry_as_typed():
    lengths = {slot.entry: slot.enumeration for slot in NumberedGrid.of(vocabulaire()).slots}
    assert lengths["pomme de terre"] == "(5,2,5)"
    assert lengths["arc-en-ciel"] == "(3-2-4)"
    assert lengths["œuf"] == "(4)"


def test_a_result_without_a_layout_is_refused():
    with pytest.raises(InputError, match="no layout"):
        NumberedGrid.of(unsolved())


@pytest.mark.parametrize("row", [-1, 10**9])
def test_a_word_off_the_grid_is_refused(row):
    result = layout("CAT")
    with pytest.raises(InputError, match="not on the grid"):
        NumberedGrid.of(result.replace(placements=[result.placements[0].replace(row=row)]))


@pytest.mark.parametrize(
    ("reveal", "cells"),
    [
        (("o",), {(1, 0), (1, 2)}),
        (("Cat",), {(0, 0), (0, 1), (0, 2)}),
        (("a, w",), {(0, 1), (2, 0)}),
        (("a", "cow"), {(0, 1), (0, 0), (1, 0), (2, 0)}),
    ],
)
def test_reveal_takes_letters_and_words(reveal, cells):
    assert sheet(pets(), reveal=reveal).given == cells


def test_reveal_spells_as_the_language_does():
    assert len(sheet(vocabulaire(), reveal=("Œuf",)).given) == 4


def test_revealing_a_word_that_is_not_listed_is_an_error():
    with pytest.raises(InputError, match="'dog'"):
        sheet(pets(), reveal=("dog",))


@pytest.mark.parametrize("name", ["z", "zebra"])
def test_revealing_what_is_not_in_the_grid_is_a_warning(name):
    with pytest.warns(InputWarning, match=name.upper()):
        assert not sheet(pets(left_out=["zebra"]), reveal=(name,)).given


def test_the_solution_word_takes_a_cell_of_its_own_for_each_letter():
    made = sheet(vocabulaire(), solution_word="très très bien")
    assert spelled(made) == "TRES TRES BIEN"
    assert sorted(made.marks.values()) == list(range(1, 13))


def test_the_solution_word_avoids_revealed_cells():
    assert sheet(pets(), solution_word="o", reveal=("cow",)).solution_word == ((1, 2),)


def test_a_scarce_letter_serves_twice():
    made = sheet(pets(), solution_word="tact")
    assert [made.marks[cell] for cell in made.solution_word] == [1, 2, 3, 1]


@pytest.mark.parametrize(("word", "cause"), [("zoo", "no answer has Z"), ("?", "from 1 to")])
def test_a_solution_word_that_cannot_be_spelled_is_an_error(word, cause):
    with pytest.raises(InputError, match=cause):
        sheet(pets(), solution_word=word)


def test_a_clued_sheet_has_a_word_bank_only_on_request():
    assert sheet(pets()).word_bank_lines() == []
    assert sheet(pets(), word_bank=True).word_bank_lines() == ["Word bank: cat, cow, toe, wee"]


def test_a_fill_in_groups_its_words_by_length():
    made = sheet(layout("TOAST O...E E...A"))
    assert made.word_bank_lines() == ["3 letters: TEA, TOE", "5 letters: TOAST"]


def test_words_without_a_clue_go_to_the_word_bank():
    with pytest.warns(InputWarning, match="TEA, TOE|TOE, TEA"):
        made = sheet(layout("TOAST O...E E...A", {"toast": "Browned bread"}))
    assert made.word_bank_lines() == ["Word bank: TEA, TOE"]
    assert made.clue(made.layout.slots[1]) == "See the word bank"
    assert len(made.given) == 1, "either word fits either slot"


def test_labels_follow_the_language_or_a_right_to_left_script():
    assert sheet(vocabulaire()).title == "Mots croisés"
    assert sheet(layout("שלום")).text_direction == "rtl"
    assert sheet(layout("שלום", {"שלום": "A greeting"})).text_direction == "ltr"


@pytest.mark.parametrize("language", get_args(Language))
def test_every_language_has_every_label(language):
    labels = labels_in(language)
    assert labels.keys() == labels_in("en").keys()
    assert "7" in labels["letters"].format(count=7)
    assert {"7", "8"} <= set(labels["cell"].format(row=7, column=8))


@pytest.mark.parametrize(
    ("typed", "clue", "length"),
    [
        ("Cold treat (8)", "Cold treat", "(8)"),
        ("Cold treat [8 letters].", "Cold treat", "(8)"),
        ("Cold treat (3,5)", "Cold treat", "(3,5)"),
        ("First sold in cones (1904)", "First sold in cones (1904)", "(8)"),
        ("Value of f(8)", "Value of f(8)", "(8)"),
    ],
)
def test_a_length_at_the_end_of_a_clue_is_not_repeated(typed, clue, length):
    (slot,) = sheet(layout("ICECREAM", {"icecream": typed})).layout.slots
    assert (slot.clue, slot.enumeration, slot.wrong_length) == (clue, length, None)


def test_a_wrong_length_is_replaced_with_a_note():
    with pytest.warns(InputWarning, match=r"'cat' ends in \(4\).*\(3\) is printed"):
        (slot,) = sheet(layout("CAT", {"cat": "It purrs (4)"})).layout.slots
    assert (slot.clue, slot.enumeration) == ("It purrs", "(3)")


def test_a_list_of_numbers_is_grouped_by_digits():
    made = sheet(layout("123 4.."))
    assert made.word_bank_lines() == ["2 digits: 14", "3 digits: 123"]
    assert made.instructions == "Fit every number into the grid."


def test_first_letters_are_given():
    assert sheet(pets(), first_letters=True).given == {(0, 0), (0, 2), (2, 0)}


@pytest.mark.parametrize(("language", "small"), [("tr", "ılik"), (None, "ilik")])
def test_small_letters_follow_the_language(language, small):
    assert sheet(pets(language=language), lowercase=True).cased("ILİK") == small

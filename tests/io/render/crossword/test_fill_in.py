import random
from itertools import count

import pytest
from fixtures.layouts import layout, stored
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridwright.io.render.crossword import fill_in
from gridwright.io.render.crossword.fill_in import starter_cells
from gridwright.io.render.crossword.numbered_grid import NumberedGrid, Slot
from gridwright.models.geometry import Cell, Direction


def fills(slots, words, letters):
    """Every way to complete the grid, by trying each word in each slot."""
    if not slots:
        yield letters
        return
    slot, *later = slots
    for word in {word for word in words if len(word) == len(slot.cells)}:
        written = dict(zip(slot.cells, word, strict=True))
        if all(letters.get(cell, letter) == letter for cell, letter in written.items()):
            rest = list(words)
            rest.remove(word)
            yield from fills(later, rest, letters | written)


def count_fills(grid, known):
    words = [slot.answer for slot in grid.slots]
    return sum(1 for _ in fills(grid.slots, words, {cell: grid.letters[cell] for cell in known}))


def starters(grid, known=()):
    return starter_cells(NumberedGrid.of(layout(grid)).slots, known)


def test_a_puzzle_with_one_fill_gets_no_starter():
    assert starters("TOAST O.... E....") == set()
    assert starter_cells(NumberedGrid.of(stored("planets")).slots, ()) == set()


def test_words_that_can_swap_get_one_starter():
    assert starters("TOAST O...E E...A") == {(1, 0)}


def test_a_known_letter_saves_the_starter():
    assert starters("TOAST O...E E...A", known=[(2, 4)]) == set()


def test_a_repeated_word_is_no_second_fill():
    assert starters("TOAST O...O E...E") == set()


def test_a_blank_cell_tells_words_apart():
    assert starters("TOAST _...E E...A") == set()


@pytest.mark.parametrize("name", ["presidents", "states", "elements"])
def test_real_lists_need_few_starters(name):
    grid = NumberedGrid.of(stored(name))
    assert len(starter_cells(grid.slots, ())) <= len(grid.slots) / 10


@settings(max_examples=300)
@given(st.lists(st.text("ABC.", min_size=4, max_size=4), min_size=2, max_size=4))
def test_starters_leave_exactly_one_fill(rows):
    result = layout(" ".join(rows))
    assume(result.placements)
    grid = NumberedGrid.of(result)
    assert count_fills(grid, starter_cells(grid.slots, ())) == 1


def chain(length):
    """Words of five letters, each of which starts where the last one ends."""
    choose = random.Random(0).choices
    slots, start, word = [], Cell(0, 0), ("A",)
    for direction in list(Direction) * (length // 2):
        word = (word[-1], *choose("ABCDEFGH", k=4))
        slots.append(Slot(start, direction, word, "", None, ""))
        start = slots[-1].cells[-1]
    return slots


def test_the_work_for_starters_grows_as_the_list_does(monkeypatch):
    looks, keep = count(), fill_in._Deduction._keep
    monkeypatch.setattr(fill_in._Deduction, "_keep", lambda *args: (next(looks), keep(*args)))

    def looks_at_a_slot(length):
        before = next(looks)
        starter_cells(chain(length), ())
        return next(looks) - before

    assert looks_at_a_slot(1600) < 1.5 * 4 * looks_at_a_slot(400)


def test_starters_that_are_given_in_haste_leave_one_fill_too(monkeypatch):
    monkeypatch.setattr(fill_in, "FEW_SLOTS", 0)
    monkeypatch.setattr(fill_in, "SHARE_CLOSED_IN_A_ROUND", 0.5)
    grid = NumberedGrid(chain(8))
    assert count_fills(grid, starter_cells(grid.slots, ())) == 1

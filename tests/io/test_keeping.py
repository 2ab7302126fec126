"""What `keep` takes from a saved result, and what it refuses."""

import pytest
from fixtures.layouts import layout, pets, several, unsolved

import gridwright
from gridwright.io.errors import InputError, InputWarning
from gridwright.io.keeping import with_saved_settings
from gridwright.io.typed_grid import read_grid
from gridwright.models.crossword.schema import Crossword, Wishes
from gridwright.models.notes import collecting_notes

PETS = Crossword(words=["cat", "cow", "toe", "wee"])


def test_saved_settings_apply_unless_the_list_sets_them():
    saved = pets(title="Old", language="fr", wishes={"frame": "5x5", "tiles": True, "versions": 3})
    puzzle = with_saved_settings(PETS.replace(title="New", wishes={"frame": "9x9"}), saved)
    assert (puzzle.title, puzzle.language) == ("New", "fr")
    assert puzzle.wishes == Wishes(frame="9x9", tiles=True)


def test_a_wish_about_a_removed_word_is_dropped_with_a_note():
    wishes = {"cross": ["cat+cow", "toe+wee"], "pin": ["wee:across"], "pick": 4}
    with pytest.warns(InputWarning, match="dropped a wish about (toe and )?wee"):
        puzzle = with_saved_settings(Crossword(words=["cat", "cow", "toe"]), pets(wishes=wishes))
    assert puzzle.wishes == Wishes(cross="cat+cow", pick=3)


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (several("versions", pets(), pets()), "the first of 2"),
        (pets(rules="mine.py"), "only if --rules"),
    ],
)
def test_what_is_not_kept_is_noted(saved, said):
    with pytest.warns(InputWarning, match=said):
        assert gridwright.solve(PETS, keep=saved).limits.kept == 4


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"start": pets()}, "give one of them"),
        ({"versions": 2}, "--versions 1"),
        ({"keep": unsolved()}, "holds no crossword layout"),
        ({"keep": read_grid("cat\ncow\ntoe")}, "that is a word list"),
        ({"keep": pets(width=7)}, "--keep: the result is not valid: the width is 3"),
    ],
)
@pytest.mark.parametrize("solve", [gridwright.solve, gridwright.solve_versions])
def test_what_cannot_be_kept_is_refused(solve, options, said):
    with pytest.raises(InputError, match=said):
        solve(PETS, **{"keep": pets()} | options)


def test_an_old_word_that_has_to_be_left_out_is_named():
    saved = layout("CAT.. ..O.. ..PEN", wishes={"best_effort": True})
    with pytest.warns(InputWarning, match="no longer a place for (CAT|PEN)$"):
        result = gridwright.solve(Crossword(words=["CAT", "PEN"]), keep=saved, effort=1)
    assert len(result.placements) == result.limits.kept == 1


def test_a_room_keeps_nothing(instances):
    with pytest.raises(InputError, match="--keep is for crosswords"):
        gridwright.solve(gridwright.read(instances / "lumen" / "flat.txt"), keep=pets())


def test_a_grid_far_larger_than_a_fresh_one_gets_a_note():
    saved = layout("STONE.... ....A.... ....S.... ....TRAIN ........O ........T ........E")
    words = [placed.entry for placed in saved.placements]
    with collecting_notes() as notes:
        gridwright.solve(Crossword(words=words), keep=saved)
        gridwright.solve(PETS.replace(words=[*PETS.words, "ewe"]), keep=pets())
        assert not notes
        result = gridwright.solve(Crossword(words=[*words, "enter"]), keep=saved)
    assert f"the grid is now {result.width}x{result.height}. Without --keep" in notes[0]
    fresh = gridwright.solve(Crossword(words=[*words, "enter"]), engine="cpsat", effort=1)
    assert fresh.value < result.value / 1.5

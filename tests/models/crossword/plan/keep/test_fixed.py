"""`move` and `lock`, through `solve`."""

import pytest
from fixtures.layouts import layout, stored

import gridwright
from gridwright import Crossword, InputError

pytestmark = pytest.mark.filterwarnings("ignore:--keep. the grid is now")

CHAIN = layout("CAT.. ..O.. ..PEN")


def edit(saved, *more_words, **options):
    words = [*(placed.entry for placed in saved.placements), *more_words]
    return gridwright.solve(Crossword(words=words), keep=saved, **{"effort": 10} | options)


def spots(result, origin=None):
    """Each word's spot, as seen from the first letter of one word."""
    at = {p.word: (p.row, p.col, p.direction) for p in result.placements}
    top, left, _ = at[origin] if origin else (0, 0, None)
    return {word: (row - top, col - left, way) for word, (row, col, way) in at.items()}


def test_rows_and_columns_are_the_saved_ones_and_may_be_negative():
    result = edit(layout("CAT ..O ..P"), "pic", move="PIC: Down @ -2, 0")
    assert (spots(result), result.moved) == (spots(layout("P.. I.. CAT ..O ..P")), ())


def test_a_word_that_is_moved_to_where_it_is_changes_nothing():
    block = layout("AB CD")
    assert spots(edit(block, move="ab:across@0,0")) == spots(block)


@pytest.mark.parametrize("move", ["ADAMS:down@3,7", "GRANT:across@-2,4", "TAFT:down@9,12"])
def test_on_a_dense_grid_most_words_stay(move):
    saved, (word, target) = stored("presidents"), move.split(":")
    way, row, col = target.replace("@", ",").split(",")
    result = edit(saved, move=move)
    seen = {w: (r + int(row), c + int(col), d) for w, (r, c, d) in spots(result, word).items()}
    assert seen[word][2] == way
    assert {w for w in seen if seen[w] != spots(saved)[w]} - {word} == {*result.moved}
    assert len(result.moved) < len(saved.placements) / 2


def test_a_lock_makes_another_word_give_way():
    puzzle = Crossword(words=["cat", "pen", "net"])
    for locked, other in [("cat", "pen"), ("pen", "cat")]:
        result = gridwright.solve(puzzle, keep=CHAIN, lock=locked, effort=10)
        assert result.moved == (other,)


def test_rearranging_keeps_only_the_locked_words():
    saved = layout("CAT.... ..O.... ..PEN.. ....E.. ....TOP")
    free = edit(saved, rearrange=True, engine="cpsat")
    result = edit(saved, lock=["cat", "net"], rearrange=True, engine="cpsat")
    assert spots(result, "CAT")["NET"] == (2, 4, "down")
    assert free.value < result.value


def test_the_nearest_copy_moves_unless_one_is_named():
    saved = layout("TOTEMS A.A... P.P...")
    for name, staying in [("tap", 0), ("tap#1", 2)]:
        result = edit(saved, "spat", move=f"{name}:across@3,5")
        down = next(p for p in result.placements if (p.word, p.direction) == ("TAP", "down"))
        assert down.col - spots(result)["TOTEMS"][1] == staying


def test_in_a_shape_a_word_goes_to_that_very_cell():
    shape = ("XXXXX",) * 4
    saved = layout("CAT.. ..O.. ..P.. .....", shape=shape, wishes={"shape": shape})
    saved = saved.replace(width=3, height=3, value=9, bound=9)
    result = edit(saved, move="cat:across@1,2", engine="cpsat")
    assert (spots(result)["CAT"], result.moved) == ((1, 2, "across"), ("TOP",))
    result = edit(saved, move="cat:across@1,3")
    assert (result.status, "inside the shape" in result.reason) == ("infeasible", True)


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ({"move": "cat:across@2,1", "lock": "pen"}, "infeasible", "with --lock PEN: these words"),
        ({"move": "cat:down@0,0", "pin": "cat:across"}, "infeasible", "conflicts with --pin"),
        ({"move": "cat:across@0,9", "lock": "pen", "frame": "5x5"}, "infeasible", "--frame 5x5"),
        ({"move": "cat:across@900,0", "lock": "pen"}, "infeasible", "too far apart"),
        ({"move": "cat:across@-2000,2000"}, "unknown", "try a nearer spot"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(options, status, said):
    result = edit(CHAIN, **options)
    assert (result.status, result.placements) == (status, ())
    assert said in result.reason
    assert "CAT" in result.at_fault.words


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"move": "cat:across"}, "a move is WORD:across@ROW,COL"),
        ({"move": "cap:down@0,0"}, "--move: 'cap' is not in the list; did you mean 'cat'"),
        ({"move": "cat:down@0,99999"}, "from -2000 to 2000"),
        ({"move": ["cat:down@0,0", "CAT:down@1,1"]}, "moved twice"),
        ({"move": "cat#2:down@0,0"}, "no copy 'cat#2'"),
        ({"move": "cat:down@0,0", "lock": "cat"}, "both locked and moved"),
        ({"lock": "net"}, "--lock: 'net' is not in the saved layout"),
    ],
)
def test_a_bad_move_or_lock_is_refused(options, said):
    with pytest.raises(InputError, match=said):
        edit(CHAIN, "net", **options)


def test_in_a_tight_frame_the_engines_find_room_and_many_words_stay():
    saved = stored("presidents")
    result = edit(saved, move="adams:down@4,5", frame=(saved.width + 2, saved.height + 2))
    assert spots(result)["ADAMS"][2] == "down"
    assert result.limits.kept >= 10


def test_a_word_that_all_the_others_would_have_to_follow_has_not_moved():
    saved = stored("planets")
    result = edit(saved, move=f"mars:{spots(saved)['MARS'][2]}@-70,0")
    assert (result.status, "try a nearer spot" in result.reason) == ("unknown", True)


def test_a_word_moved_well_outside_the_grid_is_reached_by_a_few_others():
    result = edit(stored("presidents"), move="taft:across@-5,4")
    assert 0 < len(result.moved) <= 6

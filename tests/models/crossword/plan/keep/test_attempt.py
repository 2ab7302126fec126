"""The edits that a teacher makes, through `solve`."""

import pytest
from fixtures.layouts import layout, pets, stored, vocabulaire
from fixtures.problems import listed

import gridwright
from gridwright.io.errors import InputError
from gridwright.io.typed_grid import read_grid
from gridwright.models.crossword.schema import Crossword
from gridwright.models.crossword.shapes import Shape
from gridwright.models.geometry import Box

CHAIN = "CAT.. ..O.. ..PEN"
"""TOP joins the other two."""

ALPHABET = """
...D...WHISKEY.ROMEO.S
.QUEBEC..N.I..Y..I...I
C..L...F.D.LIMA..K...E
H..TANGO.I.O..NOVEMBER
ALFA...XRAY...K.I..R.R
R......T...Z..E.C.PAPA
L..OSCAR..JULIETT..V..
I......O...L....O.GOLF
ECHO.HOTEL.UNIFORM....
"""


def keep(saved, words, **options):
    words = words.split() if isinstance(words, str) else words
    return gridwright.solve(Crossword(words=words), keep=saved, **{"effort": 10} | options)


def entries(result):
    return [placed.entry for placed in result.placements]


def spots(result):
    return {(p.word, p.row, p.col, p.direction) for p in result.placements}


def elsewhere(saved, result):
    """The words that lie otherwise, seen from one that is not named as moved."""
    was, now = ({p.word: p for p in one.placements} for one in (saved, result))
    first = next(word for word in now if word in was and now[word].entry not in result.moved)

    def seen(placed, word):
        one, origin = placed[word], placed[first]
        return one.row - origin.row, one.col - origin.col, one.direction

    return {now[w].entry for w in now.keys() & was.keys() if seen(now, w) != seen(was, w)}


def test_the_same_words_in_any_order_take_new_clues_and_the_saved_settings():
    unscored = {"status": "feasible", "value": None, "bound": None}
    saved = vocabulaire().replace(title="Unit 3", objective="side", **unscored)
    result = keep(saved, [(entry, f"New for {entry}") for entry in reversed(entries(saved))])
    assert spots(result) == spots(saved)
    assert all(placed.clue == f"New for {placed.entry}" for placed in result.placements)
    assert (result.title, result.language, result.objective) == ("Unit 3", "fr", "side")
    assert (result.status, result.limits.kept) == ("optimal", len(saved.placements))


def test_a_tall_layout_is_not_turned_and_options_come_before_saved_settings():
    saved = layout("C.. A.. TOP S..", title="Old")
    result = keep(saved, "top cats", title="New", objective="intersections")
    assert spots(result) == spots(saved)
    assert (result.title, result.objective) == ("New", "intersections")


@pytest.mark.parametrize(("added", "status"), [(3, "optimal"), (9, "feasible")])
def test_new_words_go_around_the_old(added, status):
    saved = stored("presidents")
    new = [
        "pencil",
        "window",
        "garden",
        "holiday",
        "orange",
        "bicycle",
        "kitchen",
        "mountain",
        "river",
    ][:added]
    result = keep(saved, entries(saved) + new, effort=2)
    assert (result.status, result.moved, elsewhere(saved, result)) == (status, (), set())
    assert result.limits.kept == len(saved.placements)


def test_many_new_words_are_packed_tightly():
    saved, new = read_grid(ALPHABET), [word for word in listed("greek") if word != "DELTA"]
    result = keep(saved, entries(saved) + new, effort=2)
    assert (result.moved, elsewhere(saved, result)) == ((), set())
    assert result.value <= 1.15 * (198 + 128)  # The best areas known for the two lists apart.


def test_a_new_word_joins_what_a_removal_split():
    result = keep(layout(CHAIN), "cat pen tap")
    assert (result.moved, result.limits.kept) == ((), 2)


def test_a_corrected_word_takes_its_old_place():
    result = keep(layout("CAT O.. W.."), "cat caw")
    assert spots(result) == spots(layout("CAT A.. W.."))


def test_each_removal_names_exactly_the_words_that_lie_elsewhere():
    saved, counts = stored("planets"), set()
    for removed in entries(saved):
        result = keep(saved, [entry for entry in entries(saved) if entry != removed], effort=3)
        assert set(result.moved) == elsewhere(saved, result)
        assert result.limits.kept + len(result.moved) == len(saved.placements) - 1
        counts.add(len(result.moved))
    assert 0 in counts
    assert len(counts) > 1


def test_letters_may_touch_until_a_further_word_joins_them():
    result = keep(layout("AB C."), "ab ac cd bd", frame="2x2")
    assert spots(result) == spots(layout("AB CD"))


def test_copies_of_a_word_keep_their_clues_and_a_further_copy_is_new():
    saved = layout("ANNA N... N... A...")
    saved = saved.replace(placements=[p.replace(clue=p.direction) for p in saved.placements])
    result = keep(saved, [("anna", "new"), ("anna", "down"), ("anna", "across")])
    assert [p.direction for p in result.placements[1:]] == ["down", "across"]
    assert (result.moved, result.limits.kept) == ((), 2)


@pytest.mark.parametrize("pin", ["top:across", "top:down"])
def test_a_pin_takes_the_copy_that_obeys_it(pin):
    saved = layout("TOP O.. PEN", wishes={"pin": pin})
    assert spots(keep(saved, "pen top top")) == spots(saved)


def test_of_two_copies_the_one_that_holds_the_grid_together_stays():
    result = keep(layout("TOP.. ..A.. ..TOP ....E ....N"), "top pat pen")
    assert result.moved == ()


def test_a_saved_aspect_holds_where_it_can_and_never_moves_a_word():
    saved = pets(wishes={"max_aspect": 1.4})
    assert keep(saved, "cat cow toe wee").wishes.max_aspect == 1.4
    saved = layout("CAT O.. W..", wishes={"max_aspect": 1.4})
    result = keep(saved, "cat cow tuuuuuuuuuuuuuuu")
    assert (result.moved, result.wishes.max_aspect) == ((), None)


def test_a_saved_frame_holds_though_a_word_has_to_move():
    saved = layout("TAT ..O ..P")
    assert keep(saved, "tat top pun").moved == ()
    result = keep(saved.replace(wishes={"frame": "3x3"}), "tat top pun")
    assert (result.width, result.height, len(result.moved)) == (3, 3, 1)


@pytest.mark.parametrize("wish", [{"pin": "pen:down"}, {"cross": "top+open"}, {"frame": "4x9"}])
def test_a_new_wish_is_met(wish):
    result = keep(layout(CHAIN), "cat top pen open", **wish)
    assert result.status == "optimal"
    assert set(result.moved) == elsewhere(layout(CHAIN), result)


def test_rules_judge_the_new_words():
    def rules(m):
        m.model.add(m.word("open").crossings == 1)
        m.maximize(m.word("open").col, name="rightness")

    result = keep(layout(CHAIN), "cat top pen open", rules=rules)
    assert (result.value, result.status, result.moved) == (4, "optimal", ())


def test_a_shape_keeps_its_coordinates():
    shape = ("..XXX", "..XXX", "XXXXX")
    saved = layout("..CAT ....O ....P", shape=shape, wishes={"shape": shape})
    saved = saved.replace(width=3, value=9, bound=9)
    result = keep(saved, "cat top strap")
    assert spots(result) == spots(saved) | {("STRAP", 2, 0, "across")}


def test_a_built_in_shape_keeps_its_size_until_a_word_needs_more_room():
    circle = Shape.named("circle", Box(3, 3)).rows
    saved = layout("CAT O.. W..", shape=circle, wishes={"shape": "circle"})
    same = keep(saved, "cat cow")
    assert (same.shape, spots(same)) == (circle, spots(saved))
    grown = keep(saved, "cat cow west")
    assert len(grown.shape) > len(circle)
    assert (grown.moved, grown.limits.kept) == ((), 2)


def test_parts_are_joined_by_a_chain_of_words_before_one_is_given_up():
    saved = read_grid(ALPHABET)
    result = keep(saved, [entry for entry in entries(saved) if entry != "XRAY"], effort=3)
    assert set(result.moved) == elsewhere(saved, result)
    assert len(result.moved) < 9  # The smaller part has as many.


def test_fillers_stay_with_their_clues_and_new_ones_join_a_split():
    saved = layout(CHAIN, {"top": "Summit"})
    saved = saved.replace(placements=[p.replace(filler=p.word == "TOP") for p in saved.placements])
    result = keep(saved, "cat pen")
    assert set(result.placements) >= {p for p in saved.placements if p.filler}
    result = keep(saved, "cat pen", fill=["open", "tip", "net"])
    assert ([p.entry for p in result.placements if p.filler], result.moved) == (["tip"], ())


def test_the_words_drawn_stay_and_one_that_is_gone_is_replaced():
    saved = layout(CHAIN, wishes={"pick": 3})
    assert spots(keep(saved, "pin pun cat top pen pry", seed=5)) == spots(saved)
    result = keep(saved, "pin pun cat top pry")
    assert (len(result.placements), result.limits.kept) == (3, 2)


def test_words_left_out_stay_out_until_the_list_changes():
    saved = layout(CHAIN, wishes={"best_effort": True}, left_out=["net", "zzz"])
    assert keep(saved, "cat top pen net zzz").left_out == ("net", "zzz")
    result = keep(saved, "cat top pen net zzz cow qq")
    assert (result.left_out, result.moved, result.limits.kept) == (("zzz", "qq"), (), 3)


def test_a_typed_grid_can_be_kept():
    result = keep(read_grid("cat..\n..o..\n..pen"), "cat top pen net")
    assert (result.moved, result.limits.kept) == ((), 3)


def test_a_list_with_no_layout_gets_the_usual_reason():
    result = keep(pets(), "cat cow toe wee zzz", engine="cpsat")
    assert result.status == "infeasible"
    assert "zzz" in result.reason


def test_where_nothing_can_stay_the_ordinary_search_takes_over():
    result = keep(layout("CAT O.. W.."), "cat cow", pin=["cat:down", "cow:across"], engine="cpsat")
    assert (result.moved, result.limits.kept) == (("cat", "cow"), 0)


def test_each_better_layout_is_heard_with_what_it_kept():
    heard, saved = [], stored("planets")
    new = ["pluto", "ceres", "eris", "vesta", "titan", "europa", "oberon"]
    keep(saved, entries(saved) + new, effort=1, on_solution=lambda result: heard.append(result()))
    assert {result.limits.kept for result in heard} == {len(saved.placements)}


def test_a_layout_of_other_words_is_refused():
    with pytest.raises(InputError, match="--keep: that layout has no word of this list"):
        keep(pets(), "top pen")


def test_a_pin_against_the_only_word_that_could_stay():
    result = keep(layout("CAT ..I ..N"), "cat tap", pin="cat:down", engine="cpsat")
    assert (result.status, result.moved) == ("optimal", ("cat",))


def test_in_a_shape_the_old_words_shift_together_to_make_room():
    shape = ("XXXXX",) * 3
    saved = layout("CAT.. ..O.. ..P..", shape=shape, wishes={"shape": shape})
    result = keep(saved.replace(width=3, value=9, bound=9), "cat top strap")
    assert (result.moved, result.limits.kept) == ((), 2)
    assert spots(result) == spots(layout("..CAT ....O STRAP"))


def test_the_proportions_of_a_page_are_kept_without_becoming_a_wish():
    saved = layout("CAT O.. W..", limits={"page": {"max_aspect": 1.4}})
    result = keep(saved, "cat cow tuba")
    assert (result.limits.page.max_aspect, result.wishes.max_aspect) == (1.4, None)
    assert max(result.width, result.height) <= 1.4 * min(result.width, result.height)
    result = keep(saved, "cat cow tuuuuuuuuuuuuuuu")
    assert (result.moved, result.limits.page, result.status) == ((), None, "optimal")


def test_a_rule_may_take_either_old_copy_as_the_first():
    saved = layout("ANNA N... N... A...")
    for down in (0, 1):
        result = keep(saved, "anna anna", rules=lambda m, d=down: m.add(m.word("anna").down == d))
        assert (result.limits.kept, result.placements[0].direction == "down") == (2, bool(down))

"""Choosing words and filling shapes: fillers, draws, pools, points and sizes."""

from itertools import product
from random import Random

import pytest
from fixtures.problems import listed
from pydantic import ValidationError

import gridwright
from gridwright import Crossword, InputError
from gridwright.models.crossword.shapes import Shape
from gridwright.models.geometry import Box


def solve(words, **options):
    words = words.split() if isinstance(words, str) else words
    puzzle = Crossword(words=words, **{k: options.pop(k) for k in ("wishes",) if k in options})
    result = gridwright.solve(puzzle, **{"effort": 60, "workers": 2} | options)
    if result.status.solved:
        gridwright.render(result, "json")  # Which verifies it without its list.
    return result


def placed(result, filler=False):
    return {p.word for p in result.placements if p.filler == filler}


@pytest.fixture(scope="module")
def pool():
    random = Random(0)
    words = (
        "".join(random.choices("EEAAIOTNSRLDHCMU", k=random.randint(4, 9))) for _ in range(4000)
    )
    return list(dict.fromkeys(words))


@pytest.mark.parametrize(
    ("words", "options", "value"),
    [
        ("zoo ooze toy yes sea zest", {"objective": "words", "frame": "5x4"}, 5),
        ("zoo ooze toy yes sea zest", {"objective": "points", "frame": "5x4"}, 170),
        ("at no an to zip", {"objective": "points", "frame": "2x2"}, 74),
        ("at no an to zip", {"objective": "words", "frame": "3x3", "require": "zip"}, 1),
        ("zip pat", {"objective": "points", "points": "scrabble"}, 14 + 5),
        ("zip pat", {"objective": "points", "points": {"letter": 1, "crossed": {"pq": 7}}}, 13),
        ("moon note ten stone", {"apart": "stone+moon"}, 28),
        ("star sand ring drag", {"shape": "XXXX\nX##X\nx. x\nXXXX"}, 16),
        ("anna anna noah", {"pin": ["anna:across", "anna:down"]}, 16),
    ],
)
def test_known_optima(words, options, value):
    result = solve(words, **options)
    assert (result.status, result.value) == ("optimal", value)


def test_one_filler_rescues_a_list_and_is_marked():
    assert "--fill" in solve("cat dog").reason
    result = solve("cat dog", fill=["giraffe", "toad", "cold", "CAT", "toad"])
    assert (result.status, result.value, result.left_out) == ("optimal", 12, ())
    assert placed(result) == {"CAT", "DOG"}
    assert placed(result, filler=True) in ({"TOAD"}, {"COLD"})
    assert gridwright.verify(Crossword(words=["cat", "dog"]), result) == []
    assert gridwright.verify(Crossword(words=["cat", "dog"], fill=["fox"]), result) != []


def test_the_one_word_of_a_pool_that_joins_a_list_is_found(pool):
    result = solve("zz qq", fill=[*pool, "quartz"], effort=2)
    assert placed(result, filler=True) == {"QUARTZ"}
    assert result.status == "feasible"  # Only a shortlist was searched.


def test_a_list_that_joins_takes_no_filler_that_it_can_do_without(pool):
    result = solve(listed("planets"), fill=pool, effort=2)
    assert result.value <= 77
    assert result.value < 77 or not placed(result, filler=True)


def test_fillers_fill_a_heart_and_never_push_a_name_out(instances):
    puzzle = gridwright.read(instances / "crossword" / "heart.toml")
    result = gridwright.solve(puzzle, effort=1, workers=2)
    assert placed(result) == set(listed("family"))
    assert len(placed(result, filler=True)) >= 6
    assert result.value < result.bound <= len(puzzle.entries)


def test_a_built_in_shape_takes_the_least_size_that_holds_the_words():
    result = solve("moon note ten stone", shape="heart")
    width = len(result.shape[0])
    assert result.shape == Shape.named("heart", Shape.natural_box("heart", width)).rows
    smaller = Shape.natural_box("heart", width - 1)
    assert solve("moon note ten stone", shape="heart", frame=smaller).status == "infeasible"


def test_each_smaller_shape_is_heard_so_that_a_killed_run_can_have_saved_it():
    heard = []
    result = solve(
        listed("planets"), shape="heart", effort=2, on_solution=lambda made: heard.append(made())
    )
    assert len(heard[0].shape) > len(result.shape)
    assert heard[-1].shape == result.shape


@pytest.mark.parametrize(("name", "side"), [*product(("heart", "circle", "star"), (8, 15, 41))])
def test_built_in_shapes_are_symmetric_and_fill_their_frame(name, side):
    shape = Shape.named(name, Box(side, side))
    assert all(row == row[::-1] for row in shape.rows)
    assert 0.35 * side**2 < len(shape.cells) < 0.85 * side**2


def test_the_seed_draws_the_words(pool):
    first, again, other = (solve(pool, wishes={"pick": 8}, seed=s, effort=0.5) for s in (1, 1, 2))
    assert len(first.placements) == len(other.placements) == 8
    assert (first, first.left_out) == (again, ())
    assert placed(first).isdisjoint(placed(other))


@pytest.mark.parametrize("seed", range(4))
def test_a_drawn_word_that_will_not_go_in_is_swapped(seed):
    result = solve("moon note ten zzz qq xyx elephantine", pick=3, frame="5x5", seed=seed)
    assert placed(result) == {"MOON", "NOTE", "TEN"}


def test_a_tight_frame_draws_shorter_words():
    assert len(solve(listed("elements"), pick=11, frame="10x10", effort=6).placements) == 11


def test_wishes_and_rules_name_words_that_are_then_drawn():
    def rules(m):
        m.model.add(m.word("tin").down == 1)
        for word in m.words:
            m.model.add(word.crossings >= 1)

    result = solve(listed("elements"), pick=4, require="gold", rules=rules)
    assert {"TIN", "GOLD"} < placed(result)
    assert gridwright.verify(Crossword(words=listed("elements")), result, rules=rules) == []


def test_a_failed_draw_proves_nothing_unless_no_other_was_possible():
    assert solve("cat dog fizz", pick=2, effort=2).status == "unknown"
    assert solve("cat dog", pick=2).status == "infeasible"


def test_a_pool_has_a_bound_for_all_of_it(pool):
    puzzle = Crossword(words=pool, objective="words", wishes={"frame": "9x9"})
    result = gridwright.solve(puzzle, effort=0.5, workers=2)
    assert 12 <= result.value < result.bound == (2 * 81 + 18) // 5
    assert len(result.left_out) == len(pool) - result.value


def test_best_effort_states_the_bound_that_is_still_open():
    result = solve(listed("elements"), best_effort=True, frame="12x12", effort=0.5)
    assert result.limits.min_words == len(result.placements) < result.words_bound < 50
    assert f"words ≤ {result.words_bound}" in gridwright.render(result, "text").decode()


def test_running_out_of_time_names_the_words_left_over():
    result = solve(listed("nato"), frame="13x13", effort=1)
    assert result.status == "unknown"
    assert "Left over: " in result.reason
    assert "--best-effort" in result.reason


@pytest.mark.parametrize(
    ("words", "options", "reason"),
    [
        (
            "tab mad cob",
            {},
            "mad and cob cannot be joined without touching, directly or through tab",
        ),
        ("elephant ant", {"shape": "XXXX#XXXX\nXXXXXXX##"}, "elephant has 8 letters, too many"),
        ("moon note ten stone", {"min_crossings": 2, "frame": "9x9"}, "with --min-crossings 2"),
        ("moon note zit", {"min_crossings": 2}, "zit shares only 1 of its letters"),
        ("moon note", {"apart": "moon+note"}, "with --apart moon+note"),
        ("moon note", {"apart": "moon+note", "cross": "note+moon"}, "moon+note and --apart"),
        ("cat toe fizz", {"objective": "words", "require": ["cat", "fizz"]}, "cat and fizz"),
        ("cat toe", {"shape": "XXX\n..X\n..X", "pin": "cat:down@0,0"}, "would leave the shape"),
    ],
)
def test_each_impossible_wish_is_named(words, options, reason):
    result = solve(words, **options)
    assert result.status == "infeasible"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pick": 12}, "--pick: cannot draw 12 words from a list of 7"),
        ({"pick": 1, "require": ["monday", "friday"]}, "--pick 1: wishes and rules name 2"),
        ({"require": "mondey"}, "--require: .* did you mean 'monday'"),
        ({"shape": "haert"}, "did you mean 'heart'"),
        ({"shape": "XX\nXO"}, "'O' in line 2"),
        ({"points": "golf"}, "crozzle or scrabble"),
        ({"formulation": "cover"}, "box or crossing"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        solve(listed("days"), **options)


def test_only_a_list_to_choose_from_may_be_very_long(pool):
    with pytest.raises(ValidationError, match="unless --pick"):
        Crossword(words=pool)


def test_a_plain_heart_has_letters_in_both_lobes_and_halves():
    result = solve(listed("family"), shape="heart", effort=3)
    width, height = len(result.shape[0]), len(result.shape)
    for rows in (range(height // 4 + 1), range(height)):
        cols = [2 * cell.col - (width - 1) for cell in result.grid() if cell.row in rows]
        assert min(sum(col < 0 for col in cols), sum(col > 0 for col in cols)) >= len(cols) // 3 > 2


def test_fillers_that_a_shape_does_not_use_get_a_hint():
    with pytest.warns(gridwright.InputWarning, match="--objective words and room for them"):
        solve(["cat", "cow"], fill=["toe"], shape="circle", effort=5)

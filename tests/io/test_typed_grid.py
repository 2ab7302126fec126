import pytest

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.crossword.text import display
from gridwright.io.render.terminal import as_text
from gridwright.io.typed_grid import read_grid
from gridwright.models.crossword.schema import Crossword
from gridwright.models.crossword.verify import instance_of, verify

PETS = Crossword(words=[("cat", "It purrs"), "toe"])


def runs(result):
    return [(p.word, p.row, p.col, p.direction) for p in result.placements]


@pytest.mark.parametrize(
    "text",
    [
        "CAT\n..O\n..E\n",
        "cat\n##o\n_-e",
        "\n  CAT\n    O\n    E\n",
        "C A T\n· · O\n· · E\n",
        " C A T\n     O\n     E\n",
        "C  A  T\n.  .  O\n.  .  E\n",
        ".....\n.CAT.\n...O.\n...E.\n",
        "C\tA\tT\n\t\tO\n\t\tE\n",
    ],
)
def test_ways_to_type_one_grid(text):
    result = read_grid(text, PETS)
    assert runs(result) == [("CAT", 0, 0, "across"), ("TOE", 0, 2, "down")]
    assert (result.width, result.height, result.intersections) == (3, 3, 1)
    assert (result.status, result.value, result.bound) == ("feasible", None, None)
    assert (result.placements[0].entry, result.placements[0].clue) == ("cat", "It purrs")
    assert verify(PETS, result) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("crossword", "text"),
    [
        (PETS, "CAT\n..O\n..E"),
        (Crossword(words=["cat"]), "C\nA\nT"),
        (Crossword(words=["a b", "be"], spaces="blank"), "A␣B\n..E"),
        (Crossword(words=["été", "et"], language="fr"), "été\n..t"),
        (Crossword(words=["日本語", "語学"]), "日本語\n..学"),
        (Crossword(words=["किताब", "बस"]), "किताब\n..स"),
        (Crossword(words=["אבג", "גד"]), "אבג\n..ד"),
    ],
)
def test_what_a_solve_prints_can_be_checked(crossword, text):
    result = read_grid(text, crossword)
    assert verify(crossword, result) == []
    printed = as_text(display(result.replace(value=result.width * result.height, bound=1)))
    assert read_grid(printed, crossword) == result


def test_stray_runs_and_lone_letters_are_left_for_the_verifier():
    assert runs(read_grid("CAT\n.X.\n\n..Z", PETS)) == [
        ("CAT", 0, 0, "across"),
        ("AX", 0, 1, "down"),
        ("Z", 3, 2, "across"),
    ]


def test_missing_words_are_left_out_only_under_best_effort():
    assert read_grid("CAT", PETS).left_out == ()
    assert read_grid("CAT", PETS.replace(wishes={"best_effort": True})).left_out == ("toe",)


def test_prose_below_the_grid_is_noted():
    with pytest.warns(InputWarning, match="line 3: ignored"):
        assert len(read_grid("CAT\n\nBy Anna, class 4", PETS).placements) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...\n", "no grid"),
        ("CAT\n..?", "line 2: '\\?' is neither a letter"),
        ("aß", "takes 2 cells"),
        ("A" * 1001, "the limit is"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_grid(text, PETS)


def test_with_no_list_the_runs_are_the_words():
    result = read_grid("a␣b\n..e")
    assert [p.entry for p in result.placements] == ["A B", "BE"]
    assert verify(instance_of(result), result) == []


def test_a_run_may_be_a_filler():
    crossword = Crossword(words=["cat"], fill=[("toe", "On a foot"), "ten"])
    result = read_grid("CAT\n..O\n..E", crossword)
    assert [(p.filler, p.clue) for p in result.placements] == [(False, None), (True, "On a foot")]
    assert verify(crossword, result) == []


@pytest.mark.parametrize("choice", [{"objective": "words"}, {"wishes": {"pick": 1}}])
def test_words_may_be_absent_where_they_may_stay_out(choice):
    crossword = PETS.replace(**choice)
    assert verify(crossword, read_grid("CAT", crossword)) == []


@pytest.mark.parametrize(
    ("text", "corner"),
    [("..CAT\n....O\n....E", (0, 2)), ("CAT\n..O\n..E", (0, 1)), ("\n\n\nCAT\n..O\n..E", (0, 1))],
)
def test_in_a_shape_a_grid_stays_where_it_is_typed_or_moves_to_where_it_fits(text, corner):
    crossword = PETS.replace(wishes={"shape": [".XXXX", "...XX", "...XX"]})
    result = read_grid(text, crossword)
    assert runs(result)[0][1:3] == corner
    assert verify(crossword, result) == []


def test_a_built_in_shape_is_as_large_as_the_typed_grid():
    crossword = PETS.replace(wishes={"shape": "circle"})
    assert verify(crossword, read_grid(".....\n.CAT.\n...O.\n...E.\n.....", crossword)) == []


def test_dutch_ij_may_be_typed_as_two_letters():
    crossword = Crossword(words=["ijs", "sla"], language="nl")
    assert verify(crossword, read_grid("IJ S\n. L\n. A", crossword)) == []


def test_a_word_list_is_not_taken_for_a_grid():
    with pytest.raises(InputError, match="this is a word list"):
        read_grid("cat\ncow\ntoe\nweed\n")
    assert len(read_grid("at\nno\n").placements) == 4

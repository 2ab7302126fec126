import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.read import parse
from gridwright.io.room import looks_like_room, parse_room
from gridwright.models.lumen.schema import MAX_CELLS, MAX_STRENGTH, Room


@pytest.mark.parametrize(
    "text",
    ["2 3 C X # O", "2\n3\nC X\n# O\n", "\n2\r\n3\r\n\r\ncx\r\n#o", "2 2 3\nCX#O", "2\t3CX#O"],
)
def test_case_and_spacing_do_not_matter(text):
    assert looks_like_room(text)
    assert parse_room(text) == {"strength": 3, "rows": ("CX", "#O")}


def test_three_numbers_are_rows_columns_and_strength():
    assert parse_room("3 1 9 C X X") == {"strength": 9, "rows": ("C", "X", "X")}


@pytest.mark.parametrize("text", ["", "CAT\nDOG", "1984\nDUNE", "12 34th street", "3 1.5", "33"])
def test_other_text_is_not_a_room(text):
    assert not looks_like_room(text)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\nCAT", 2, "opens with its size"),
        ("3 2 C X X X X X X X", 1, "9 cells, but 8"),
        ("3 2\nCXX\nXX\nXXX\n", 3, "9 cells, but 8"),
        ("2 2\nCX\nXX\nXX\n", 4, "4 cells, but 6"),
        ("2 2\nCX\n\n", 2, "4 cells, but 2"),
        ("2\n2\nC X\nX Q\n", 4, "'Q' is not"),
        ("2\r2\rC X\rX \x1b\r", 4, r"'\x1b' is not"),
        ("0 2", 1, "at least one row"),
        ("1 -2 X", 1, "negative"),
        ("100000 2 X", 1, f"limit is {MAX_CELLS}"),
        (f"1\n{MAX_STRENGTH + 1}\nX", 2, f"limit is {MAX_STRENGTH}"),
        pytest.param("9" * 5000 + " 2 X", 1, "5000 digits", id="a huge number"),
    ],
)
def test_a_refusal_names_file_line_and_cause(text, line, cause):
    with pytest.raises(InputError) as refusal:
        parse_room(text, "room.txt")
    assert (refusal.value.source, refusal.value.line) == ("room.txt", line)
    assert cause in refusal.value.cause


@given(st.sampled_from(["", "1 2 ", "1 2 3\n"]), st.text("012 \n-xC#Oq", max_size=4) | st.text())
def test_any_text_is_a_room_or_a_clear_error(header, rest):
    try:
        outcome = Room(**parse_room(header + rest)).rows
    except InputError as error:
        outcome = error.line
    assert outcome


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "strength"),
    [
        ("2 3 4\nC.#\n. . O\n", None),
        ("2 3 9\nCX#\nXXO\n", 4),
        ("CX#\nXXO\n", 4),
        ("\nc . #\n. . o\n", 4),
        ("2 3\nCX#\nXXO\n", 4),
    ],
)
def test_dots_are_floor_and_the_strength_may_be_an_option(text, strength):
    room = parse(text.encode(), "a.txt", strength=strength)
    assert room == Room(strength=4, rows=["CX#", "XXO"])


@pytest.mark.parametrize(
    ("text", "strength", "message"),
    [
        ("###\n#X#\n", None, "line 1: .*add --strength L"),
        ("XXX\nXCX\nXXX\n", None, "add --strength L"),
        ("3\nCXX\nXXX\nXXX\n", None, "add --strength L"),
        ("3 2\nXXX\nXXX\n", None, "add --strength L"),
        ("###\n# #\n###\n", 2, "line 2: this row has 2 cells, but the first has 3"),
    ],
)
def test_a_plan_is_never_taken_for_a_word_list(text, strength, message):
    with pytest.raises(InputError, match=message):
        parse(text.encode(), "a.txt", strength=strength)


@pytest.mark.parametrize(
    ("text", "rows"), [("3 2 1\nC#X\nXXO\n", ("C#X", "XXO")), ("1 4 1\nC#\nXO\n", ("C#XO",))]
)
def test_a_size_that_disagrees_with_the_lines_is_noted(text, rows):
    with pytest.warns(InputWarning, match="line 1: the size is written ROWS COLS"):
        assert parse_room(text)["rows"] == rows

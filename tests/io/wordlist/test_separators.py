import pytest
from fixtures.lists import understood

from gridwright.io.errors import AmbiguousInput, InputError

CARDS = [("sea-cow", "Slow, and mild"), ("hen", "Note: it lays"), ("barn owl", "It hoots")]
CLUES = [clue for _, clue in CARDS]


@pytest.mark.parametrize("separator", ["---", "#", "/////", " ~ ", "--", "@@", " ==> "])
@pytest.mark.parametrize("between_cards", ["\n", "\n\n", "\n%%%\n", "%%%"])
def test_an_unknown_separator_is_asked_about_and_then_used(separator, between_cards):
    text = between_cards.join(map(separator.join, CARDS))
    with pytest.raises(AmbiguousInput, match="--separator") as raised:
        understood(text)
    [choice] = raised.value.choices
    assert choice.value == separator.strip()
    assert understood(text, separator=choice.value) == ("SEACOW HEN BARNOWL", CLUES, "")


@pytest.mark.parametrize(
    ("text", "separator", "clue"),
    [
        ("sharp#The # sign\nflat#Lower\n", "#", "The # sign"),
        ("sharp Half a tone up\nflat Lower\n", " ", "Half a tone up"),
        ("sharp\tUp, a bit\nflat\tLower\n", r"\t", "Up, a bit"),
        ('sharp;"Up; a bit"\nflat;Lower\n', ";", "Up; a bit"),
        ("Clue~Level~Word\nHigher~1~sharp\nLower~2~flat\n", "~", "Higher"),
    ],
)
def test_a_named_separator(text, separator, clue):
    assert understood(text, separator=separator)[:2] == ("SHARP FLAT", [clue, "Lower"])


@pytest.mark.parametrize(
    "text", ["gato/a\nalto/a\n", "R&D\nAT&T\n", "C++\nC##\n", "cat -> chat\ndog -> chien\n"]
)
def test_signs_in_words_and_known_separators_raise_no_question(text):
    assert len(understood(text.replace("C", "CC")).clues) == 2


@pytest.mark.parametrize("separator", ["#", ""])
def test_a_separator_that_is_not_there(separator):
    with pytest.raises(InputError, match=r"--separator: .* is not in the file"):
        understood("cat\ndog\n", separator=separator)

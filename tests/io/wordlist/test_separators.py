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
    "text",
    [
        "gato/a\nalto/a\n",
        "R&D\nAT&T\n",
        "Go++\nDo++\n",
        "cat -> chat\ndog -> chien\n",
        "cat....chat\ndog....chien",
        "The ___ purrs,cat\nThe ___ barks,dog",
        "cat (n./v.): chat\ndog (n./v.): chien",
    ],
)
def test_signs_in_words_and_known_separators_raise_no_question(text):
    assert len(understood(text).clues) == 2


@pytest.mark.parametrize("separator", ["!!", "_", ".."])
def test_punctuation_may_be_the_separator(separator):
    with pytest.raises(AmbiguousInput, match=f"--separator='{separator}'"):
        understood("\n".join(map(separator.join, CARDS)))


def test_a_file_named_csv_may_have_another_separator():
    with pytest.raises(AmbiguousInput, match="--separator='#'"):
        understood("owl#Wise, they say\nhen#Brown, or white\n", "a.csv")
    assert understood("3+4,seven\n5+5,ten\n", "a.csv").answers == "SEVEN TEN"


@pytest.mark.parametrize("separator", ["\t", ","])
def test_cards_in_one_line_with_a_usual_separator(separator):
    text = "owl=hibou/////hen=poule/////elk=élan/////".replace("=", separator)
    assert understood(text)[:2] == ("OWL HEN ELK", ["hibou", "poule", "élan"])


def test_a_card_of_two_lines_is_named():
    with pytest.raises(InputError, match=r"line 2: .*rest of the line above"):
        understood("owl#It hoots\nat night\nhen#It lays\nelk#A deer\n", separator="#")


@pytest.mark.parametrize("separator", ["#", ""])
def test_a_separator_that_is_not_there(separator):
    with pytest.raises(InputError, match=r"--separator: .* is not in the file"):
        understood("cat\ndog\n", separator=separator)

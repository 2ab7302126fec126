"""Word lists as people have them. A test that expects no note fails on one."""

import warnings

import pytest
from fixtures.lists import understood
from hypothesis import given
from hypothesis import strategies as st

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.read import parse, read

pytestmark = pytest.mark.filterwarnings("error::gridwright.io.errors.InputWarning")

WORDS = [("cat", None), ("toe", None), ("ten", None)]
CLUED = [("cat", "It purrs"), ("toe", "On a foot")]


def entries(text, name="list.txt", **options):
    return [(entry.word, entry.clue) for entry in parse(text.encode(), name, **options).words]


@pytest.mark.parametrize(
    "text",
    [
        "cat\ntoe\nten",
        "\n  cat \n\n\u00a0toe\u200b\r\n\tten\n",
        "1. cat\n2. toe\n3. ten\n",
        "1) cat\n(2) toe\n3.ten\n",
        "1 cat\n2 toe\n3 ten\n",
        "1 - cat\n2 - toe\n3 - ten\n",
        "a. cat\nb. toe\nc. ten\n",
        "1.\tcat\n2.\ttoe\n3.\tten\n",
        "• cat\n- toe\n* [x] ten\n",
        "\uf0b7\tcat\n\uf0b7\ttoe\n\uf0b7\tten\n",
        "cat, toe, ten\n",
        "cat,toe, ten\n",
        "cat;toe;ten",
        "cat\ttoe\tten",
        "cat,\ntoe,\nten\n",
        "```\ncat\ntoe\n---\nten\n```\n",
    ],
)
def test_words_without_clues(text):
    assert entries(text) == WORDS


@pytest.mark.parametrize("name", ["list.txt", "list.csv", "list.tsv"])
@pytest.mark.parametrize(
    "text",
    [
        "cat: It purrs\ntoe: On a foot\n",
        "cat - It purrs\ntoe – On a foot\n",
        "1. cat = It purrs\n2. toe=On a foot\n",
        "•\tcat - It purrs\n•\ttoe - On a foot\n",
        "cat,It purrs\ntoe,On a foot\n",
        '"cat","It purrs"\n"toe", "On a foot"\n',
        "cat;It\u00a0purrs\n;\ntoe;On a foot\n",
        "sep=;\ncat;It purrs\ntoe;On a foot\n",
        "cat\t\tIt purrs\ntoe\tOn a foot\n",
        '"cat"\t"It purrs"\n"toe"\t"On a foot"\n',
        "Word,Clue\ncat,It purrs\nWord,Clue\ntoe,On a foot\n",
        "Définition;Mot\nIt purrs;cat\nOn a foot;toe\n",
        "#,Word,Clue\n1,cat,It purrs\n2,toe,On a foot\n",
        ",,\n,cat,It purrs\n,toe,On a foot\n",
        "| Word | Clue |\n|---|---|\n| cat | It purrs |\n| toe | On a foot |\n",
        "#separator:Semicolon\n#html:true\n#deck column:1\nA;<i>cat</i>;It purrs\nA;toe;On a foot",
    ],
)
def test_words_with_clues(text, name):
    assert entries(text, name) == CLUED


@pytest.mark.parametrize(
    ("name", "layout", "clue"),
    [
        ("a.txt", "cat: {}\ntoe: On a foot", "Note: small, furry; it - purrs"),
        ("a.txt", "cat - {}\ntoe - On a foot", "Note: 2 = two"),
        ("a.txt", "cat, {}\ntoe, On a foot", "Small, furry"),
        ("a.csv", "cat,{}\ntoe,On a foot", "Small, furry"),
        ("a.csv", 'cat,"{}"\ntoe,On a foot', "Dr. J. Watson's,pet\nof old"),
        ("a.csv", "cat,{}\ntoe,On a foot", '"Meow" sayer'),
        ("a.csv", "cat;{}\ntoe;Petit, rond", "Petit, poilu\u00a0!"),
        ("a.csv", "cat,{}\ntoe,10", "9"),
        ("a.txt", 'cat\t{}\ntoe\t2" long', '"Meow" sayer'),
        ("a.txt", 'cat\t{}\ntoe\tAt most 2"', '"Meow'),
        ("a.txt", "cat\t{}\ntoe\tOn a foot", '"To be, or not"'),
        ("a.ewl", "; EclipseCrossword\r\n;\r\nCAT:  {}\r\nTOE:  On a foot\r\n", "Note: it purrs"),
        ("a.txt", "; EclipseCrossword\r\n;\r\nCAT:  {}\r\nTOE:  On a foot\r\n", "One; two"),
    ],
)
def test_a_clue_comes_through_unchanged(name, layout, clue):
    first, _ = entries(layout.format(clue), name)
    assert (first[0].lower(), first[1]) == ("cat", clue)


@pytest.mark.parametrize(
    "lines",
    [
        ["New York", "Oslo", "ROME"],
        ["pomme de terre", "arc-en-ciel", "ice cream"],
        ["Martin Luther King", "Statue of Liberty"],
        ["E. coli", "J. Smith", "7 Up"],
        ["1984", "Emma"],
    ],
)
def test_phrases_are_whole_entries(lines):
    assert entries("\n".join(lines)) == [(line, None) for line in lines]


def test_excel_quotes_cells_between_tabs_too():
    data = 'word\tclue\r\ncat\t"Small, furry"\r\ntoe\tOn a foot\r\n'.encode("utf-16")
    assert parse(data, "a.txt").words[0].clue == "Small, furry"
    assert entries('cat\t"""Meow"" sayer"\ntoe\tOn a foot')[0] == ("cat", '"Meow" sayer')


def test_names_of_columns_can_be_entries():
    text = "word,A unit of language\ncat,It purrs\nquestion,answer\n"
    assert [word for word, _ in entries(text, "a.csv")] == ["word", "cat", "question"]


@pytest.mark.parametrize(
    ("text", "expected", "remark"),
    [
        ("Week 3,\n,\nClue,Answer\nIt purrs,cat\nOn a foot,toe\n", CLUED, "line 1: skipped"),
        ("Class,4b\nWord,Clue\ncat,It purrs\ntoe,On a foot\n", CLUED, "skipped the title"),
        ("Week 3\n\ncat: It purrs\ntoe: On a foot\n", CLUED, "skipped the heading 'Week 3'"),
        ("Spellings:\ncat\ntoe\nten\n", WORDS, "skipped the heading"),
        ("Spellings:\ncat, toe, ten\n", WORDS, "skipped the heading"),
        ("# Week 3\ncat\ntoe\nten\n", WORDS, "skipped the comment"),
        ("Animal,Description\ncat,It purrs\ntoe,On a foot\n", CLUED, "as a header"),
        ("Spelling words,Hint\ncat,It purrs\ntoe,On a foot\n", CLUED, "as a header"),
        ("It purrs,cat\nOn a foot,toe\n", CLUED, "words from column 2"),
        ("Word,Level,Clue\ncat,1,It purrs\ntoe,2,On a foot\n", CLUED, "column 2 'Level'"),
        ("cat;50\ntoe;45\nten;60\n", WORDS, "ignored column 2"),
        ("word\ncat\ntoe\nten\n", [("word", None), *WORDS], "if it is a heading"),
        ("Farm animals\ncat\ntoe\nten\n", [("Farm animals", None), *WORDS], "if it is a heading"),
        ("cat,It purrs\ntoe,On a foot\ndog,\n", [*CLUED, ("dog", None)], "no clue for"),
        ("a-b\nc-d\ne-f", [("a-b", None), ("c-d", None), ("e-f", None)], "follows the hyphen"),
        ("cat toe ten", [("cat toe ten", None)], "--input-format words"),
        ("cat\ntoe\nten\nAlien: 3", [*WORDS, ("Alien", "3")], "--input-format phrases"),
        ("cat\ntoe\nten\nR&D", [*WORDS, ("R&D", None)], "becomes RD, without '&'"),
        ("der Hund\ndie Katze", [("der Hund", None), ("die Katze", None)], "--articles drop"),
        ("cat\ntoe\nten\nCat", [*WORDS, ("Cat", None)], "line 4: 'Cat' is repeated"),
        (
            "#separator:tab\n#html:true\n#tags column:3\n"
            "<b>cat</b>\tIt&nbsp;purrs [sound:a.mp3]\tpets\ntoe\tOn a<br>foot\t\n",
            CLUED,
            "sounds and pictures",
        ),
    ],
)
def test_nothing_is_dropped_or_guessed_without_a_note(text, expected, remark):
    with pytest.warns(InputWarning, match=remark):
        assert entries(text) == expected


@pytest.mark.parametrize(
    ("text", "input_format", "expected"),
    [
        ("cat It purrs\ntoe On a foot\n", "word-clue", CLUED),
        ("cat It purrs\ntoe On foot", "phrases", [("cat It purrs", None), ("toe On foot", None)]),
        ("cat Pet\ntoe Digit\n", "word-clue", [("cat", "Pet"), ("toe", "Digit")]),
        (
            "cat It purrs, softly\ntoe On a foot, or two\n",
            "word-clue",
            [("cat", "It purrs, softly"), ("toe", "On a foot, or two")],
        ),
        ("cat, toe, ten,\nant, bee\n", "words", [*WORDS, ("ant", None), ("bee", None)]),
    ],
)
def test_an_ambiguous_list_names_the_option_that_settles_it(text, input_format, expected):
    with pytest.raises(InputError, match=f"line 1: .*--input-format {input_format}"):
        entries(text)
    assert entries(text, input_format=input_format) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "list.txt: it is empty"),
        ("Word,Clue\n", "no words"),
        ("cat\na\ntoe\n", "list.txt, line 2: 'a' has fewer than two letters"),
        ('cat,"two\nlines"\nx,On a foot\n', "line 3: 'x'"),
        ("cat,It purrs\n,On a foot\n", "line 2: the clue 'On a foot' has no word"),
        ("Word,Clue\ncat,Small,furry\n", "line 2: more cells than the header"),
        ("Word,Clue\n#N/A,It purrs\n", "line 2: #N/A"),
        ("#separator:nothing\ncat\n", "the separator 'nothing'"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        understood(text)


@given(st.lists(st.text("AEIRSTNLBC", min_size=2, max_size=6), min_size=1, max_size=5))
def test_one_word_a_line_is_always_just_that(words):
    with warnings.catch_warnings(action="ignore"):
        assert entries("\n".join(words) + "\n") == [(word, None) for word in words]


def test_the_examples_read_without_a_note(instances):
    paths = [path for path in (instances / "crossword").iterdir() if path.is_file()]
    crosswords = {path.name: read(path) for path in paths}
    assert len(crosswords["elements.txt"].words) == 118
    assert crosswords["family.toml"].answers == crosswords["family.txt"].answers
    assert crosswords["vocabulaire.tsv"].words[1].clue == "On en fait des frites"


@pytest.mark.parametrize(
    "text",
    [
        "cat\nIt purrs\ntoe\nOn a foot\n",
        "cat:\nIt purrs\n\ntoe:\nOn a foot\n",
    ],
)
def test_a_word_and_its_clue_on_two_lines(text):
    with pytest.raises(InputError, match=r"line 2: .*--input-format pairs"):
        entries(text)
    assert entries(text, input_format="pairs") == CLUED


@pytest.mark.parametrize(
    "text",
    [
        "gato\ncat\n\nperro\ndog\n\nvaca\ncow\n",
        "OWL night bird\nHEN layer\n",
        "кошка cat\nсобака dog\n",
        "the 2313\nof 1315\n",
        "cat\tdog\tcow\nhen\tpig\tgoat\n",
    ],
)
def test_lines_that_may_hold_more_than_an_answer_are_not_guessed_at(text):
    with pytest.raises(InputError, match="--input-format"):
        entries(text)


@pytest.mark.parametrize(
    "text",
    [
        "cat       It purrs\ntoe       On a foot\n",
        "- **cat:** It purrs\n- `toe` — On a foot\n",
        "cat\tIt purrs;toe\tOn a foot;ten\tTwice five;",
    ],
)
def test_other_ways_to_set_off_a_clue(text):
    assert entries(text)[:2] == CLUED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "<list>\n  <word>cat</word>\n  <word>toe</word>\n</list>\n"),
        ("a.txt", "- term: cat\n  text: It purrs\n- term: toe\n  text: On a foot\n"),
        ("a.yml", "name: Pets\nwords:\n  - cat\n"),
        ("a.txt", "Q: Which pet purrs?\nA: cat\n\nQ: What is on a foot?\nA: toe\n"),
        ("a.txt", "Which purrs?\nA. cat\nB. dog\nANSWER: A\nAnd barks?\nA. cat\nB. dog\nANSWER: B"),
        ("a.txt", "Which pet purrs? {=cat ~dog}\n\nWhich barks? {=dog ~cat}\n"),
        ("a.txt", "\\begin{itemize}\n\\item cat\n\\end{itemize}\n"),
    ],
)
def test_markup_is_refused_with_the_way_on(name, text):
    with pytest.raises(InputError, match="save it as CSV"):
        entries(text, name)


def test_a_quoted_cell_may_hold_a_tab():
    assert understood('cat\tIt purrs\ntea\t"Hot\tdrink"\n').clues == ["It purrs", "Hot\tdrink"]
    assert understood('cat\tIt purrs\n"ice\tcream"\tIt melts\n').answers == "CAT ICECREAM"


@pytest.mark.parametrize("input_format", ["pairs", None])
def test_a_count_above_the_list_is_skipped(input_format):
    text = "2\ncat\nIt purrs\ntoe\nOn a foot\n"
    text = text if input_format else text.replace("\nI", ": I").replace("\nO", ": O")
    with pytest.warns(InputWarning, match="line 1: skipped the count"):
        assert entries(text, input_format=input_format) == CLUED


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize("stray", ["17", "hen"])
def test_the_line_that_spoils_the_pairs_is_blamed(at, stray):
    lines = ["owl", "It hoots", "toe", "On a foot"]
    lines.insert(at, stray)
    with pytest.raises(InputError, match=f"line {at + 1}: '{stray}' is left over"):
        entries("\n".join(lines), input_format="pairs")

from pathlib import Path

import pytest
from fixtures.lists import understood

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.notes import notes_in_detail
from gridwright.io.read import parse

FLAWED = (
    "owl\tHoots\nA\tArticle\n#REF!\tGone\nhen\tLays\nbut not at night\n\tOrphan\nelk\tAntlers\n"
)
GLOSSARY = "(s')asseoir\tto sit\nniño/a\tchild\nBlume, -n\tflower\nAC/DC\tband\n"


def test_all_unusable_rows_are_in_one_message():
    with pytest.raises(InputError, match=r"line 2: .*line 3: .*line 5: .*line 6: .*--best-effort"):
        understood(FLAWED)
    with pytest.raises(InputError, match=r"and 19 more, in lines 13, .* 31\. "):
        understood("owl\n" + "a\n" * 30)


@pytest.mark.parametrize(
    "options", [{"best_effort": True}, {"pick": 2}, {"objective": "words"}, {"objective": "points"}]
)
def test_where_words_may_stay_out_they_are_passed_over(options):
    read = understood(FLAWED, **options)
    assert read.answers == "OWL HEN ELK"
    assert read.notes.count("passed over") == 4


def test_with_fillers_the_list_itself_is_required():
    with pytest.raises(InputError, match="line 2"):
        understood(FLAWED, objective="words", fill=["cat"])


def test_a_fill_file_is_read_as_a_list_and_named_in_its_notes(scratch):
    Path("more.csv").write_text("word,clue\nzee (de),Water\nij,Letter\n")
    with pytest.warns(InputWarning, match=r"^more\.csv, line [23]") as notes:
        crossword = parse(b'language = "nl"\nwords = ["kat"]', "a.toml", fill="more.csv")
    assert [(entry.word, entry.clue) for entry in crossword.fill] == [("zee", "Water")]
    assert len(notes) == 2


def test_remarks_leave_the_grid_but_not_the_entry():
    with pytest.warns(InputWarning) as notes:
        crossword = parse(GLOSSARY.encode(), "a.txt")
    assert ["".join(answer) for answer in crossword.answers] == ["ASSEOIR", "NIÑO", "BLUME", "ACDC"]
    assert crossword.words[2].word == "Blume, -n"
    assert sum("remarks" in str(note.message) for note in notes) == 1


def test_remarks_can_be_kept():
    assert understood(GLOSSARY, remarks="keep").answers == "SASSEOIR NIÑOA BLUMEN ACDC"
    assert understood("ami(e)\nniño/a", input_format="phrases").answers == "AMIE NIÑOA"


def test_a_list_to_pick_from_may_be_long_and_counts_a_word_once():
    text = "".join(f"w{n}x\nW{n}X\nq\n" for n in range(3000))
    read = understood(text, pick=5)
    assert len(read.clues) == 3000
    assert "2,999 more words are repeated" in read.notes
    assert read.notes.count("\n") < 15
    with notes_in_detail("decisions"):
        assert understood("owl\n" + "q\n" * 30, pick=1).notes.count("passed over") == 30


@pytest.mark.parametrize(
    ("options", "answers", "advice"),
    [
        ({}, "LÉLÈVE LAMER", "use --language fr and --articles drop"),
        ({"language": "fr"}, "LELEVE LAMER", "use --articles drop"),
        ({"language": "fr", "articles": "keep"}, "LELEVE LAMER", ""),
        ({"language": "fr", "articles": "drop"}, "ELEVE MER", ""),
    ],
)
def test_articles_are_dropped_or_noted(options, answers, advice):
    read = understood("l'élève\nla mer\n", **options)
    assert (read.answers, read.notes.partition("leave them out, ")[2]) == (answers, advice)


def test_dropping_articles_needs_their_language():
    with pytest.raises(InputError, match=r"--articles: .*needs --language"):
        understood("la mer", articles="drop")


def test_a_sign_that_changes_a_number_is_noted():
    read = understood("answer,clue\n3.14,Pi\n-12,Cold\n144,A gross\n", "a.csv")
    assert "line 2: '3.14' becomes 314" in read.notes
    assert "line 3: '-12' becomes 12" in read.notes


def test_decisions_come_first_and_routine_notes_are_counted():
    rows = [f"word{n}th,{f'Number {n}' * (n % 3 > 0)}" for n in range(300)]
    text = "\n".join(["Word,Clue", *rows, *rows[:30], *["a,Article"] * 8])
    with notes_in_detail("decisions"):
        notes = understood(text, "a.csv", strict=False).notes.split("\n")
    assert ["passed over" in note for note in notes] == [True] * 8 + [False] * 4
    assert "109 more words have no clue" in notes[9]
    with notes_in_detail("all"):
        assert understood(text, "a.csv", strict=False).notes.count("is repeated") == 30

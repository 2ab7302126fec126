import re

import pytest
from fixtures.lists import understood

from gridwright.io.errors import AmbiguousInput, InputError

THREE_LANGUAGES = "Dutch,English,French\nkat,cat,chat\nhond,dog,chien\n"


@pytest.mark.parametrize(
    "text",
    [
        "id,topic,word,definition\n1,pets,cat,chat\n2,farm,dog,chien\n",
        "Level,English,French\nA1,cat,chat\nB2,dog,chien\n",
        "A1,cat,chat\nB2,dog,chien\n",
        "English,French,cat,chat\nEnglish,French,dog,chien\n",
        "cat,n.,/kæt/,chat,The cat sat on the mat.\ndog,n.,/dɒɡ/,chien,The dog ran to me.\n",
        "english,plural,french,example_en\ncat,cats,chat,A cat sat\ndog,dogs,chien,A dog ran\n",
        "wrong_answer,question,correct_answer\ndog,chat,cat\ncat,chien,dog\n",
    ],
)
def test_the_one_likely_column_is_read_and_the_others_are_named(text):
    read = understood(text, "a.csv")
    assert (read.answers, read.clues) == ("CAT DOG", ["chat", "chien"])
    assert "ignored column" in read.notes


@pytest.mark.parametrize(
    "text",
    [
        "Farm,cat,chat\n,dog,chien\n,hen,poule\n,cow,vache",
        "Topic,English,French\nPets,cat,chat\n,dog,chien\nFarm,hen,poule\n,cow,vache",
        "cat;chat;minou\ndog;chien\nhen;poule\ncow;vache",
    ],
)
def test_a_sparse_column_holds_neither_words_nor_clues(text):
    read = understood(text, "a.csv")
    assert (read.answers, read.clues) == ("CAT DOG HEN COW", ["chat", "chien", "poule", "vache"])


@pytest.mark.parametrize(
    "text",
    [
        THREE_LANGUAGES,
        "pinyin,hanzi,english\nmāo,猫,cat\ngǒu,狗,dog\n",
        "To eat,Le repas,essen\nTo see,La vue,sehen\n",
        "Hund,1,dog,chien\nKatze,2,cat,chat\n",
        "Pets,cat,chat\n,dog,chien\nFarm,hen,poule\n,cow,vache",
        "学校,がっこう,school\n,ありがとう,thanks\n先生,せんせい,teacher\n,さようなら,bye\n",
        "gato,cat\n,dog\n,hen\nvaca,cow\n",
        "de,kat,cat\nhet,paard,horse\n",
        "fruit,apple\nfruit,pear\nherb,mint\n",
        "Question,Answer\nWhat is a cat?,A small pet that purrs\nA toe?,One of five on a foot\n",
        "question,a,b,answer\nWhich purrs?,cat,dog,A\nWhich barks?,hen,fox,B\n",
    ],
)
def test_when_unsure_the_columns_are_listed(text):
    last_cell = text.split("\n")[1].split(",")[-1]
    with pytest.raises(InputError, match=f"--word-column.*{last_cell[:20]}"):
        understood(text, "a.csv")


@pytest.mark.parametrize(
    ("word", "clue", "answers", "clues"),
    [
        ("french", "DUTCH", "CHAT CHIEN", ["kat", "hond"]),
        (2, "1", "CAT DOG", ["kat", "hond"]),
        ("2", None, "CAT DOG", ["chat", "chien"]),
        (1, "none", "KAT HOND", [None, None]),
        (None, 1, "CAT DOG", ["kat", "hond"]),
    ],
)
def test_columns_by_name_or_number(word, clue, answers, clues):
    read = understood(THREE_LANGUAGES, "a.csv", word_column=word, clue_column=clue)
    assert (read.answers, read.clues) == (answers, clues)


def test_naming_a_column_makes_the_first_row_a_header():
    text = "beast,noise\ncat,meow\ncow,moo\n"
    assert understood(text, "a.csv", word_column="Noise").answers == "MEOW MOO"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"word_column": "Latin"}, "--word-column: there is no 'Latin' among 1 'Dutch'"),
        ({"clue_column": 0}, "--clue-column: there is no '0'"),
        ({"word_column": 1, "clue_column": "dutch"}, "the same column"),
        ({"sheet": 1}, "--sheet: this is not a workbook"),
    ],
)
def test_a_wrong_choice_is_named(options, message):
    with pytest.raises(InputError, match=message):
        understood(THREE_LANGUAGES, "a.csv", **options)


@pytest.mark.parametrize(
    "text",
    [
        "Word,Definition,French\ncat,It purrs,chat\ndog,,chien\nhen,,poule\ncow,It moos,vache\n",
        "Word,Level,Example\ncat,1,The ___ sat.\ndog,1,The ___ ran.\n",
    ],
)
def test_a_doubtful_column_of_clues_is_asked_for(text):
    with pytest.raises(AmbiguousInput, match="which column holds the clues") as raised:
        understood(text, "a.csv")
    assert raised.value.option == "clue_column"
    assert all(understood(text, "a.csv", clue_column=3).clues)


def test_the_note_names_both_columns():
    read = understood("Word,Pinyin,English\n学校,xuéxiào,school\n学生,xuésheng,pupil\n", "a.csv")
    assert read.clues == ["school", "pupil"]
    assert re.search("words from column 1 'Word'.* clues from column 3 'English'", read.notes)


def test_single_characters_can_be_clues():
    assert understood("猫,cat,1\n狗,dog,1\n", "a.csv").clues == ["猫", "狗"]

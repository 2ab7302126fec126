"""Headers and headings stay out of the grid, and each gets a note."""

import pytest
from fixtures.lists import understood


@pytest.mark.parametrize(
    "header",
    [
        "French,English",
        "fr,en",
        "Français,Anglais",
        "Walloon,English",
        "word_fr,word_en",
        "Front,Back",
        "Creature,Gloss",
        "ITEM,MATCH",
    ],
)
def test_a_header_is_no_entry(header):
    read = understood(f"{header}\nchat,cat\nloup,wolf\nours,bear\n", "a.csv")
    assert (read.answers, read.clues) == ("CHAT LOUP OURS", ["cat", "wolf", "bear"])
    assert "line 1" in read.notes


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("French,français\nGerman,allemand\nSpanish,espagnol\n", "FRENCH GERMAN SPANISH"),
        ("German,English\nSchule,school\nDeutsch,German\nTafel,board\n", "SCHULE DEUTSCH TAFEL"),
        ("Schule,School\n\nDeutsch,German\nTafel,Board\n", "SCHULE DEUTSCH TAFEL"),
        ("English\nFrench\nGerman\n", "ENGLISH FRENCH GERMAN"),
        ("back,Rücken\narm,Arm\nleg,Bein\n", "BACK ARM LEG"),
        ("Week 1\nWeek 2\nWeek 3\n", "WEEK1 WEEK2 WEEK3"),
        ("cat\ndog\n\nowl\n\nhen\npig\n", "CAT DOG OWL HEN PIG"),
    ],
)
def test_entries_that_only_resemble_one_stay(text, answers):
    assert understood(text).answers == answers


@pytest.mark.parametrize(
    "text",
    [
        "Pets:\ncat\ndog\nTrees:\noak\nelm\n",
        "Pets\ncat\ndog\n\nTrees\noak\nelm\n",
        "PETS\n\nCat\nDog\n\nTREES\n\nOak\nElm\n",
        "Pets\n- cat\n- dog\nTrees\n- oak\n- elm\n",
        "## Pets\ncat\ndog\n## Trees\noak\nelm\n",
        "== Pets ==\ncat\ndog\n== Trees ==\noak\nelm\n",
        "[Pets]\ncat=chat\ndog=chien\n[Trees]\noak=chêne\nelm=orme\n",
        "Unit 1: Pets\ncat: chat\ndog: chien\nUnit 2: Trees\noak: chêne\nelm: orme\n",
        "Word,Clue\nPets,\ncat,chat\ndog,chien\nTrees,\noak,chêne\nelm,orme\n",
    ],
)
def test_headings_between_groups(text):
    read = understood(text)
    assert read.answers == "CAT DOG OAK ELM"
    assert "pets" in read.notes.lower()
    assert "trees" in read.notes.lower()


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("a.csv", "word"),
        ("a.txt", "Spanish"),
        ("a.txt", "My spelling list"),
        ("a.txt", "Pets\n===="),
    ],
)
def test_a_title_above_one_column(name, title):
    read = understood(f"{title}\ncat\ndog\nhen\n", name)
    assert read.answers == "CAT DOG HEN"
    assert "line 1: skipped" in read.notes


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Animal,Noise\nCat,It purrs a lot\nDog,It barks at us\nCow,It says moo\n", 1),
        ("Paris\ncat\ndog\n", 1),
        ("cat\ndog\nhen\n\nTrees\noak\n", 5),
    ],
)
def test_what_may_be_either_is_kept_with_a_note(text, line):
    read = understood(text)
    assert len(read.clues) == len(text.split("\n")) - text.split("\n").count("")
    assert f"line {line}: read" in read.notes


@pytest.mark.parametrize(
    "text",
    [
        "Word,Clue\nowl,hibou\nWord,Meaning\nhen,poule\nelk,élan\n",
        "Name: ______  Date: ______\nowl - hibou\nhen - poule\nelk - élan\n",
        "No.,Word,Clue\n1,owl,hibou\n2,hen,poule\n3,elk,élan\n4,,\n5,,\n",
        "Class,4b\n\nEnglish,French\nowl,hibou\nhen,poule\nelk,élan\n",
        "Keys,Texts,Texts\nid,word,clue\n1,owl,hibou\n2,hen,poule\n3,elk,élan\n",
        "English,French,Score\nowl,hibou,1\nhen,poule,2\nelk,élan,3\nTotal,,6\n",
        "#separator:tab\nBirds and beasts\n\nowl\thibou\nhen\tpoule\nelk\télan\n",
    ],
)
def test_rows_around_a_table(text):
    read = understood(text)
    assert read.answers == "OWL HEN ELK"
    assert "skipped the" in read.notes

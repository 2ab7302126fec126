import pytest

from gridwright.models.crossword.letters import Spelling
from gridwright.models.crossword.remarks import headword


@pytest.mark.parametrize(
    ("entry", "word"),
    [
        ("(s')asseoir", "asseoir"),
        ("courir (v, irr.)", "courir"),
        ("ami(e)", "ami"),
        ("table [f]", "table"),
        ("maison n.f.", "maison"),
        ("quick adj.", "quick"),
        ("look after sb", "look after"),
        ("alto -a", "alto"),
        ("étudiant·e", "étudiant"),
        ("tree /triː/", "tree"),
        ("猫（ねこ）", "猫"),
        ("niño/a", "niño"),
        ("ALTO/ALTA", "ALTO"),
        ("gato/a negro/a", "gato negro"),
        ("el/la estudiante", "el estudiante"),
        ("el gato/la gata", "el gato"),
        ("Lehrer/-in", "Lehrer"),
        ("lift / elevator", "lift"),
        ("big; large", "big"),
        ("go, went, gone", "go"),
        ("der Apfel, ¨-", "der Apfel"),
        ("Blume, die", "Blume"),
        ("Auto, Autos", "Auto"),
        ("いえ/うち", "いえ"),
        ("나/저", "나"),
        ("بيت/منزل", "بيت"),
    ],
)
def test_remarks_come_off(entry, word):
    assert headword(entry) == word


@pytest.mark.parametrize(
    "entry",
    [
        "AC/DC",
        "24/7",
        "1/2カップ",
        "km/h",
        "Paris, Texas",
        "Yes, please",
        "1,000 miles",
        "Vitamin F",
        "(cat)",
    ],
)
def test_names_stay_whole(entry):
    assert headword(entry) == entry


def test_the_enumeration_counts_the_answer_alone():
    assert Spelling(remarks="drop").enumeration("pomme de terre (f)") == "(5,2,5)"

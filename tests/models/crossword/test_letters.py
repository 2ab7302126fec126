import unicodedata
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.models.crossword.letters import (
    BLANK,
    Language,
    Spelling,
    graphemes,
    lost_symbols,
    reads_right_to_left,
    spell,
)


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        (None, "hélicoptère", "HÉLICOPTÈRE"),
        (None, "bla\u030a", "BLÅ"),
        (None, "œuf", "ŒUF"),
        (None, "R2-D2", "R2D2"),
        (None, "H₂O", "H2O"),
        (None, "ｃａｔ", "CAT"),
        (None, "ﬁsh", "FISH"),
        (None, "Hawaiʻi", "HAWAII"),
        (None, "soft\u00adhyphen", "SOFTHYPHEN"),
        (None, "snake_case", "SNAKECASE"),
        ("en", "Encyclopædia", "ENCYCLOPAEDIA"),
        ("en", "Łódź", "LODZ"),
        ("fr", "œuf", "OEUF"),
        ("fr", "aujourd’hui", "AUJOURDHUI"),
        ("fr", "arc-en-ciel", "ARCENCIEL"),
        ("it", "città", "CITTA"),
        ("pt", "coração", "CORACAO"),
        ("es", "niño pingüino", "NIÑOPINGUINO"),
        ("es", "¿an\u0303o?", "AÑO"),
        ("de", "Größe Bär Tür Café", "GROESSEBAERTUERCAFE"),
        ("de", "STRAẞE", "STRASSE"),
        ("sv", "räksmörgås idé", "RÄKSMÖRGÅSIDE"),
        ("no", "blåbærsyltetøy", "BLÅBÆRSYLTETØY"),
        ("da", "æble", "ÆBLE"),
        ("fi", "yö", "YÖ"),
        ("tr", "ılık içki", "ILIKİÇKİ"),
        ("tr", "kâğıt", "KAĞIT"),
        ("el", "κόσμος", "ΚΟΣΜΟΣ"),
        ("el", "μαΐου", "ΜΑΪΟΥ"),
        ("he", "שלום", "שלום"),
        ("ar", "كتـاب", "كتاب"),
        ("en", "йод", "ЙОД"),
    ],
)
def test_conventions(language, typed, word):
    assert "".join(spell(typed, language)) == word


@pytest.mark.parametrize("language", [None, *get_args(Language)])
@pytest.mark.parametrize("cells", [("कि", "ता", "ब"), ("น้ำ", "ใ", "จ"), ("が", "く", "ぶ")])
def test_marks_of_other_scripts_stay_in_their_cell(language, cells):
    assert spell("".join(cells), language) == cells


def test_a_kept_space_is_one_blank_cell():
    assert spell("  New \u00a0 - York ", spaces="blank") == tuple("NEW YORK")


@pytest.mark.parametrize(
    ("typed", "language", "lengths"),
    [
        ("cat", None, "(3)"),
        ("New York", None, "(3,4)"),
        ("arc-en-ciel", None, "(3-2-4)"),
        ("aujourd'hui", None, "(10)"),
        ("Jean–Paul & Sartre", None, "(4-4,6)"),
        ("œuf dur", "fr", "(4,3)"),
    ],
)
def test_enumeration(typed, language, lengths):
    assert Spelling(language).enumeration(typed) == lengths


def test_only_symbols_that_may_matter_count_as_lost():
    assert lost_symbols("R&D, C++") == "&,+"
    assert lost_symbols("¿St. John’s-wort?") == ""


def test_direction_follows_the_script():
    assert reads_right_to_left("שלום")
    assert reads_right_to_left("كتاب")
    assert not reads_right_to_left("CAT")


AWKWARD = st.sampled_from(" -'aiİßŉΐ\u0301\u0345\u0d4e\u0e33\u094dक\u1100\u1161\u200d\ufdfaﾞ🇫🇷")


@settings(max_examples=400)
@given(
    st.text(AWKWARD, max_size=8) | st.text(max_size=8),
    st.sampled_from([None, *get_args(Language)]),
    st.sampled_from(["drop", "blank"]),
)
def test_a_word_splits_back_into_its_cells(typed, language, spaces):
    cells = spell(typed, language, spaces)
    word = "".join(cells)
    assert graphemes(word) == cells
    assert word == word.strip(BLANK)
    assert BLANK * 2 not in word
    assert all(cell == BLANK or BLANK not in cell for cell in cells)


@pytest.mark.parametrize(
    ("text", "language", "cells"),
    [
        ("ijsvrij", "nl", "Ĳ S V R Ĳ"),
        ("IJssel", "nl", "Ĳ S S E L"),
        ("ski-jas", "nl", "S K I J A S"),
        ("zeeën", "nl", "Z E E E N"),
        ("ijs", "en", "I J S"),
        ("がっこう", "ja", "が つ こ う"),
        ("ｼﾞｭｰｽ", "ja", "ジ ユ ー ス"),
    ],
)
def test_dutch_and_japanese_cells_survive_the_grid(text, language, cells):
    assert spell(text, language) == graphemes(cells.replace(" ", "")) == tuple(cells.split())


@given(
    st.text(st.characters(min_codepoint=32, max_codepoint=0x52F)),
    st.sampled_from(get_args(Language)),
)
def test_the_short_cuts_spell_as_the_long_way_does(text, language):
    assert spell(text, language) == spell(text + "\u200b", language)


@pytest.mark.parametrize(
    ("typed", "cells", "old_count"),
    [
        ("مَدْرَسَة", "م د ر س ة", 5),
        ("أُمّ", "أ م", 2),
        ("קוֹף", "ק ו ף", 3),
        ("שָׁנָה", "ש נ ה", 3),
        ("ಕನ್ನಡ", "ಕ ನ್ನ ಡ", 4),
        ("ರಾಷ್ಟ್ರ", "ರಾ ಷ್ಟ್ರ", 4),
        ("ಬಸ್", "ಬ ಸ್", 2),
        ("ਪ੍ਰੇਮ", "ਪ੍ਰੇ ਮ", 3),
        ("அம்மா", "அ ம் மா", 3),
        ("ဆရာ", "ဆ ရာ", 3),
        ("ကျောင်းသား", "ကျောင်း သား", 7),
    ],
)
def test_cells_of_scripts_with_marks(typed, cells, old_count):
    assert spell(typed) == graphemes(cells.replace(" ", "")) == tuple(cells.split())
    old = Spelling(spelling_version=1).cells(typed)
    assert (len(old), "".join(old)) == (old_count, unicodedata.normalize("NFC", typed))


@pytest.mark.parametrize(
    ("typed", "lost"),
    [("3.14", "."), ("-12", "-"), ("−0,5", "−,"), (".5", "."), ("1914–18", "–"), ("COVID-19", "")],
)
def test_a_sign_that_changes_a_number_counts_as_lost(typed, lost):
    assert lost_symbols(typed) == lost


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        ("de", "der Mann, -er", "MANN"),
        ("de", "Die Tür", "TUER"),
        ("de", "der/die Bekannte", "BEKANNTE"),
        ("de", "Diener", "DIENER"),
        ("de", "die", "DIE"),
        ("fr", "l’élève (m)", "ELEVE"),
        ("fr", "la pomme de terre", "POMMEDETERRE"),
        ("it", "un'amica", "AMICA"),
        ("en", "to compute", "COMPUTE"),
        ("en", "der Mann", "DERMANN"),
        ("el", "το σπίτι", "ΣΠΙΤΙ"),
    ],
)
def test_articles_of_the_language_can_be_dropped(language, typed, word):
    spelling = Spelling(language, remarks="drop", articles="drop")
    assert "".join(spelling.cells(typed)) == word
    assert sum(map(int, spelling.enumeration(typed).strip("()").split(","))) == len(word)

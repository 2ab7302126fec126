import json

import pytest
from fixtures.lists import understood

from gridwright.io.errors import InputError

OWL, HEN = {"word": "owl", "hint": "It hoots"}, {"word": "hen", "hint": "It lays"}


@pytest.mark.parametrize(
    "document",
    [
        {"owl": "It hoots", "hen": "It lays"},
        {"It hoots": "owl", "It lays": "hen"},
        {"owl": ["It hoots"], "hen": ["It lays"]},
        {"owl": {"definition": "It hoots", "level": 1}, "hen": {"definition": "It lays"}},
        {"Wild": {"owl": "It hoots"}, "Tame": {"hen": "It lays"}},
        [["Term", "Meaning"], ["owl", "It hoots"], ["hen", "It lays"]],
        [{"en": "owl", "notes": None, "de": "It hoots"}, {"en": "hen", "de": "It lays"}],
        {"words": [OWL | {"id": 7}, HEN | {"id": 8}], "language": "English"},
        {"status": "ok", "meta": {"by": "me", "on": "Monday", "at": "noon"}, "results": [OWL, HEN]},
        {"decks": [{"name": "Wild", "cards": [OWL]}, {"name": "Tame", "cards": [HEN]}]},
        {"across": {"1": OWL}, "down": {"2": HEN}},
        [{"word": w, "senses": [{"definition": c}]} for w, c in (OWL.values(), HEN.values())],
    ],
)
def test_json_as_other_programs_write_it(document):
    read = understood(json.dumps(document), "a.json")
    assert (read.answers, read.clues) == ("OWL HEN", ["It hoots", "It lays"])


def test_what_is_not_read_is_named():
    read = understood('{"author": "Me", "words": [{"word": "owl", "level": 3}]}', "a.json")
    assert "ignored 'author'" in read.notes
    assert "ignored column 2 'level'" in read.notes


def test_our_own_keys_may_be_words():
    text = '{"title": "titre", "world": "monde", "cat": "chat", "dog": "chien"}'
    assert understood(text, "a.json").answers == "TITLE WORLD CAT DOG"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"wrods": ["owl"]}', "did you mean 'words'"),
        ('{"words": ["owl"], "titel": "Birds"}', "did you mean 'title'"),
        ('{"words": [{"word": "owl", "clu": "Hoots"}]}', "did you mean 'clue'"),
        ('{"words": ["owl"], "frame": "3x3"}', r"belongs under \[wishes\]"),
        ('{"words": ["owl"], "objective": "side", "by": "me"}', "by: unknown key"),
        ('[\n"owl",\n"I"\n]', "line 3: 'I'"),
        ("{}", "no words"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        understood(text, "a.json")

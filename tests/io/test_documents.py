import json
import re

import pytest

from gridwright.io.documents import json_schema
from gridwright.io.errors import InputError
from gridwright.io.read import parse, read
from gridwright.models.geometry import Box


@pytest.mark.parametrize(
    "text",
    [
        'words = [["cat", "It purrs"], "toe"]',
        'words = [{word = "cat", clue = "It purrs"}, {answer = "toe"}]',
        '[[words]]\nword = "cat"\nclue = "It purrs"\n[[words]]\nword = "toe"',
        '[words]\ncat = "It purrs"\ntoe = ""',
        '{"$schema": "schema.json", "words": {"cat": "It purrs", "toe": null}}',
        '[{"word": "cat", "clue": "It purrs"}, "toe"]',
        '```json\n[["cat", "It purrs"], "toe"]\n```\n',
    ],
)
def test_ways_to_write_words_with_clues(text):
    words = parse(text.encode(), "standard input").words
    assert [(entry.word, entry.clue) for entry in words] == [("cat", "It purrs"), ("toe", None)]


def test_a_whole_crossword(instances):
    family = read(instances / "crossword" / "family.toml")
    assert (family.title, family.wishes.frame) == ("Our family", Box(12, 9))
    assert family.crossed_pairs == ((0, 1),)
    assert parse(family.model_dump_json().encode(), "copy.json") == family


def test_one_wish_needs_no_brackets():
    text = b'words = ["cat", "toe"]\n[wishes]\ncross = "cat+toe"\npin = "toe:down"'
    wishes = parse(text, "a.toml").wishes
    assert (wishes.cross, str(*wishes.pin)) == ((("cat", "toe"),), "toe:down")


def test_a_room_is_known_by_its_keys():
    room = parse(b'strength = 2\nrows = ["CX", "X#"]', "a.toml")
    assert (room.puzzle, room.rows) == ("lumen", ("CX", "X#"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('wrds = ["cat"]', "line 1: wrds: unknown key; did you mean 'words'?"),
        (
            'words = ["cat"]\nframe = "3x3"',
            "line 2: frame: unknown key here; 'frame' belongs under",
        ),
        ('words = ["cat"]\n[wishes]\ntitle = "x"', "line 3: wishes.title: unknown key here"),
        ('words = ["cat"]\n[wishes]\nmax-aspect = 2', "did you mean 'max_aspect'?"),
        ('words = ["cat"]\n[wishes]\ncross = "cat+dog"', "line 3: wishes.cross: 'dog' is not in"),
        ('words = ["cat"]\n[wishes]\nframe = 12', "line 3: wishes.frame: a frame is WIDTHxHEIGHT"),
        ('words = ["cat"]\nobjective = "aera"', "line 2: objective: 'aera' is unknown; did you"),
        ('words = [\n"cat",\n"cat",\n"a",\n]', "line 4: words[2]: 'a' has fewer than two"),
        ('[[words]]\nword = "cat"\n[[words]]\nword = "toe"\nclu = "x"', "line 5: words[1].clu"),
        ('[words]\ncat = "Pet"\nten = 10', "line 3: words[1].clue: should be text"),
        ("words = []", "words: is empty"),
        ('title = "Pets"', "words: is missing"),
        ('title = "Pets"\nwords = [cat]', "line 2: not valid TOML"),
        ('words\xa0= ["cat"]', "no-break space"),
        ('puzzle = "lumens"', "did you mean 'lumen'?"),
        ('strenght = 2\nrows = ["X"]', "did you mean 'strength'?"),
        ("format_version = 2\nnovelty = 1", "format_version 2 is newer"),
        ('{"words":\n["cat",]}', "line 2: not valid JSON"),
        ('{"words": {"cat": "a", "cat": "b"}}', "'cat' is given twice"),
        ('{"status": "optimal"}', "a result, not an instance"),
    ],
)
def test_errors_point_to_the_field(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse(text.encode(), "a.json" if text.startswith("{") else "a.toml")


def test_the_schema_covers_both_puzzles_and_refers_only_to_itself():
    schema = json_schema()
    assert schema["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    covered = {option["$ref"].removeprefix("#/$defs/") for option in schema["anyOf"]}
    assert covered > {"Crossword", "CrosswordResult", "Room", "RoomResult"}
    assert set(re.findall(r'"#/\$defs/([^"]+)"', json.dumps(schema))) == set(schema["$defs"])


def test_the_documents_in_the_manual_are_valid(instances):
    manual = (instances.parent / "docs" / "input.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert [parse(text.encode(), "a.toml").puzzle for text in examples] == ["crossword", "lumen"]

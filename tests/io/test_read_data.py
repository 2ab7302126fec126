"""Reading for a program: from text or bytes, with notes and questions as data."""

import pickle
from pathlib import Path

import pytest

from gridwright.io.errors import AmbiguousInput, InputError, TablePreview
from gridwright.io.read import from_document, read_data, read_entries

pytestmark = pytest.mark.filterwarnings("error")

FLAWED = "Birds,\nWord,Clue\nowl (n),Hoots\nI,Myself\nhen,Lays\n"


@pytest.mark.parametrize("data", [FLAWED, FLAWED.encode("utf-16")])
def test_notes_are_data_and_decisions_come_first(data):
    parsed = read_data(data, strict=False)
    assert [(note.line, note.routine) for note in parsed.notes] == [
        (4, False),
        (1, True),
        (3, True),
    ]
    assert parsed.lines == (3, 5)
    assert [row[:3] for row in parsed.skipped] == [(4, "I", "Myself")]
    assert parsed.table.header == ("Word", "Clue")
    assert (parsed.table.word_column, parsed.table.clue_column) == (1, 2)


def test_a_question_is_data_and_can_be_answered():
    text = "Dutch,English,French\nkat,cat,chat\nhond,dog\n" + "koe,cow,vache\nkip,hen,poule\n"
    with pytest.raises(AmbiguousInput) as raised:
        read_data(text, "a.csv")
    asked = pickle.loads(pickle.dumps(raised.value))
    assert asked.table._replace(rows=asked.table.rows[:2]) == TablePreview(
        ("Dutch", "English", "French"), (("kat", "cat", "chat"), ("hond", "dog", ""))
    )
    assert asked.choices[1].label == "English"
    answered = read_data(text, "a.csv", **{asked.option: asked.choices[1].value})
    assert answered.instance.words[0].word == "cat"


@pytest.mark.parametrize("options", [{"fill": "words.txt"}, {"shape": "ring.txt"}])
@pytest.mark.parametrize("as_given", [str, Path])
def test_no_option_opens_a_file(scratch, options, as_given):
    Path("ring.txt").write_text("XXX")
    [(name, path)] = options.items()
    with pytest.raises(InputError, match=f"{name}: "):
        read_data("cat", **{name: as_given(path)})
    with pytest.raises(InputError, match=f"{name}: "):
        read_entries([("cat", None)], **{name: as_given(path)})


def test_typed_entries_are_numbered_as_lines():
    parsed = read_entries([("Word", "Clue"), ("a", None), ("", "Lost"), ("R&D", "")], strict=False)
    assert [entry.word for entry in parsed.instance.words] == ["Word", "R&D"]
    assert [note.line for note in parsed.notes] == [2, 3, 4]


def test_a_loaded_document_names_the_field_at_fault():
    assert from_document({"strength": 1, "rows": ["X"]}).puzzle == "lumen"
    with pytest.raises(InputError, match="fewer than two") as raised:
        from_document({"words": ["cat", "a"]})
    assert raised.value.path == ("words", 1)

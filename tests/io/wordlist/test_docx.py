from io import BytesIO

import docx
import pytest
from docx.oxml import OxmlElement
from fixtures.lists import understood

from gridwright.io.errors import InputError

BIRDS = [("owl", "It hoots at night."), ("hen", "It lays eggs."), ("swan", "It has a long neck.")]
EXPECTED = ("OWL HEN SWAN", [clue for _, clue in BIRDS])


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


@pytest.fixture
def document():
    page = docx.Document()
    page.add_heading("Birds")
    return page


@pytest.mark.parametrize(
    ("style", "separator"), [(None, "\t"), ("List Number", " – "), ("List Bullet", ": ")]
)
def test_lines_below_a_box_for_the_name(document, style, separator):
    add_table(document, [("Name", "Date")])
    for bird in BIRDS:
        document.add_paragraph(separator.join(bird), style)
    read = understood(saved(document), "a.docx")
    assert read[:2] == EXPECTED
    assert "Birds" in read.notes
    assert "Name Date" in read.notes


def test_tables_with_a_merged_title(document):
    document.add_paragraph("Learn these by Friday.")
    first = add_table(document, [("Night birds", ""), ("Word", "Clue"), BIRDS[0]])
    first.cell(0, 0).merge(first.cell(0, 1))
    document.add_paragraph("And then these.")
    add_table(document, [("Word", "Clue"), *BIRDS[1:]])
    read = understood(saved(document), "a.docx")
    assert read[:2] == EXPECTED
    assert "line 2: skipped the line 'Learn these by Friday.'" in read.notes


def test_a_heading_for_each_term(document):
    for word, clue in BIRDS:
        document.add_heading(word, 2)
        document.add_paragraph(clue)
    assert understood(saved(document), "a.docx")[:2] == EXPECTED


def test_tracked_changes_count_as_accepted(document):
    paragraph = document.add_paragraph("sw")
    for change, text in (("w:del", "ift"), ("w:ins", "an")):
        mark = OxmlElement(change)
        mark.append(paragraph.add_run(text)._r)
        paragraph._p.append(mark)
    assert understood(saved(document), "a.docx").answers == "SWAN"


@pytest.mark.parametrize("limit", ["archive.MAX_UNPACKED_BYTES", "wordlist.docx.MAX_WORD_TAGS"])
def test_the_limits_apply(document, monkeypatch, limit):
    monkeypatch.setattr(f"gridwright.io.{limit}", 100)
    with pytest.raises(InputError, match="the limit is 100 "):
        understood(saved(document), "a.docx")

import zipfile
from datetime import date
from io import BytesIO

import openpyxl
import pytest

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.limits import MAX_UNPACKED_BYTES, MAX_XML_TAGS
from gridwright.io.read import parse


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def archive(name, data):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, data)
    return file.getvalue()


def entries(data):
    return [(entry.word, entry.clue) for entry in parse(data, "list.xlsx").words]


def test_numbers_dates_and_empty_cells():
    rows = [[], [None, "Word", "Clue"], [None, 1984.0, "Novel"], [], [None, "pi", 3.14]]
    assert entries(workbook(List=[*rows, [None, "moon", date(1969, 7, 20)]])) == [
        ("1984", "Novel"),
        ("pi", "3.14"),
        ("moon", "1969-07-20"),
    ]


@pytest.mark.parametrize("rows", [[["cat"], ["toe"], ["ten"]], [["cat", "toe", "ten"]]])
def test_one_column_or_one_row_of_words(rows):
    assert entries(workbook(List=rows)) == [("cat", None), ("toe", None), ("ten", None)]


def test_the_sheet_with_a_header_is_read_and_the_others_are_named():
    data = workbook(About=[["For class 4"]], Empty=[], List=[["Word", "Clue"], ["cat", "Pet"]])
    with pytest.warns(InputWarning, match="read the sheet 'List', and ignored 'About'$"):
        assert entries(data) == [("cat", "Pet")]


def test_an_error_names_the_row_of_the_sheet():
    with pytest.raises(InputError, match="line 3: 'a'"):
        entries(workbook(List=[["cat"], [], ["a"]]))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(List=[]), "no words"),
        (lambda: workbook(List=[["cat"]])[:-100], "damaged"),
        (lambda: archive("word/document.xml", "cat"), "no workbook"),
        (lambda: archive("xl/a.xml", bytes(MAX_UNPACKED_BYTES + 1)), "limit .* unpacked"),
        (lambda: archive("xl/a.xml", "<c/>" * (MAX_XML_TAGS + 1)), "limit .* tags"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        entries(make())

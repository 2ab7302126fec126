import zipfile
from datetime import date
from io import BytesIO

import openpyxl
import pytest
from fixtures.lists import understood

from gridwright.io.errors import InputError, InputWarning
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
    with pytest.warns(InputWarning, match="read the sheet 'List', and ignored 'About'; "):
        assert entries(data) == [("cat", "Pet")]


def test_an_error_names_the_row_of_the_sheet():
    with pytest.raises(InputError, match="line 3: 'a'"):
        entries(workbook(List=[["cat"], [], ["a"]]))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(List=[]), "no words"),
        (lambda: workbook(List=[["cat"]])[:-100], "damaged"),
        (lambda: archive("words.txt", "cat"), "not a workbook"),
        (lambda: archive("xl/workbook.xml", bytes(100_001)), "limit .* unpacked"),
        (lambda: workbook(List=[["cat"]] * 300), "limit .* tags"),
    ],
)
def test_refusals(monkeypatch, make, message):
    monkeypatch.setattr("gridwright.io.archive.MAX_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr("gridwright.io.archive.MAX_XML_TAGS", 1000)
    with pytest.raises(InputError, match=message):
        entries(make())


def edited(data, *replacements):
    file = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            for before, after in replacements:
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return file.getvalue()


BIRDS = [["Word", "Clue"], ["owl", "It hoots"], ["hen", "It lays"]]
STRICT = [
    (
        "schemas.openxmlformats.org/spreadsheetml/2006/main",
        "purl.oclc.org/ooxml/spreadsheetml/main",
    ),
    (
        "schemas.openxmlformats.org/officeDocument/2006/rel",
        "purl.oclc.org/ooxml/officeDocument/rel",
    ),
]
FORMATTED = "".join(
    f'<row r="{n}"><c r="XFD{n}" s="1"/></row>' for n in range(1_048_000, 1_048_576)
)


@pytest.mark.parametrize(
    "replacements",
    [
        STRICT,
        [("</sheetData>", FORMATTED + "</sheetData>")],
        [("It hoots", "It_x000B_hoots_x000D_")],
        [("<t>owl</t>", "<r><t>o</t></r><r><t>wl</t></r><rPh><t>aul</t></rPh>")],
    ],
)
def test_workbooks_as_programs_save_them(replacements):
    data = edited(workbook(List=BIRDS), *replacements)
    assert data != edited(workbook(List=BIRDS))
    assert understood(data, "a.xlsx") == ("OWL HEN", ["It hoots", "It lays"], "")


def test_hidden_rows_stay_out_with_a_note():
    read = understood(edited(workbook(List=BIRDS), ('<row r="2"', '<row r="2" hidden="1"')))
    assert read.answers == "HEN"
    assert "line 2: skipped the hidden row" in read.notes


@pytest.mark.parametrize(
    ("cell", "cause"), [("#SPILL!", "error of a"), ("=B7", "without its value")]
)
def test_a_formula_that_gives_no_word(cell, cause):
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        entries(workbook(List=[*BIRDS, [cell, "Lost"]]))


@pytest.mark.parametrize(
    ("sheet", "answers"), [(None, "OWL HEN"), ("trees", "OAK ELM"), (3, "OAK ELM")]
)
def test_a_summary_is_passed_over_and_a_sheet_can_be_chosen(sheet, answers):
    summary = [["Sheet", "Words"], ["Birds", 2], ["Trees", 2]]
    data = workbook(Summary=summary, Birds=[["owl"], ["hen"]], Trees=[["oak"], ["elm"]])
    assert understood(data, sheet=sheet).answers == answers
    with pytest.raises(InputError, match="no 'Fish'; choose from 'Summary', 'Birds', 'Trees'"):
        understood(data, sheet="Fish")


def test_a_truth_value_gets_a_note():
    read = understood(workbook(List=[*BIRDS, [True, "Not false"], ["faux", False]]))
    assert read.answers == "OWL HEN TRUE FAUX"
    assert "line 4: TRUE may be" in read.notes
    assert "line 5: FALSE may be" in read.notes


def test_cards_that_were_pasted_into_one_column():
    data = workbook(List=[["owl---It hoots"], [], ["hen---It lays"], ["a---One"]])
    with pytest.raises(InputError, match="--separator='---'"):
        understood(data)
    read = understood(data, separator="---", strict=False)
    assert read[:2] == ("OWL HEN", ["It hoots", "It lays"])
    assert "line 4: passed over" in read.notes


def test_a_lock_file_is_named_as_such():
    with pytest.raises(InputError, match="lock file"):
        parse(b"\x04Anna  \0A\0", "lists/~$week.xlsx")

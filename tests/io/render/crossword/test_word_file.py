import io
import time

import docx
import pytest
from fixtures.layouts import layout, pets, several, staircase
from fixtures.printed import PICTURE_COLOURS, with_pictures
from PIL import Image

from gridwright.io.errors import InputError
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions


def word(report, **options):
    return docx.Document(io.BytesIO(render(report, Format.DOCX, RenderOptions(**options))))


def cells(table):
    return [[cell.text.replace("\n", "") for cell in row.cells] for row in table.rows]


def lines(document):
    return [(line.style.name, line.text) for line in document.paragraphs if line.text]


def numbered(document, column):
    """Each item of a list, with the number that Word gives it."""
    numbering = document.part.numbering_part.element
    start = "w:num[@w:numId={}]//w:startOverride/@w:val"
    return [
        (int(numbering.xpath(start.format(line._p.pPr.numPr.numId.val))[0]), line.text)
        for line in column.paragraphs[1:]
    ]


def test_a_word_file_has_an_editable_grid_numbered_clues_and_a_key():
    document = word(pets(title="<Pets> & \x1b"), subtitle="1B", instructions="Go.", reveal=["a"])
    grid, clues, key, answers = document.tables
    assert cells(grid) == [["1", "A", "2"], ["", "", ""], ["3", "", ""]]
    assert cells(key) == [["1C", "A", "2T"], ["O", "", "O"], ["3W", "E", "E"]]
    assert grid.rows[0].height == grid.columns[0].width

    across, down = clues.rows[0].cells
    assert numbered(document, across) == [(1, "It purrs\xa0(3)"), (3, "Tiny\xa0(3)")]
    assert numbered(document, down) == [(1, "It moos\xa0(3)"), (2, "On a foot\xa0(3)")]
    assert numbered(document, answers.cell(0, 0)) == [(1, "cat"), (3, "wee")]
    assert lines(document) == [
        ("Title", r"<Pets> & \x1b"),
        ("Subtitle", "1B"),
        ("Name and Date", "Name \t  Date \t"),
        ("Instructions", "Go."),
        ("Title", r"<Pets> & \x1b"),
        ("Subtitle", "1B  ·  Answer key"),
    ]


def test_a_hole_is_shaded_and_has_no_lines():
    grid = word(pets(), key="none").tables[0]
    assert [len(grid.cell(1, 1)._tc.xpath(f".//w:{tag}")) for tag in ("shd", "tcBorders")] == [1, 0]
    assert [len(grid.cell(1, 0)._tc.xpath(f".//w:{tag}")) for tag in ("shd", "tcBorders")] == [0, 1]


def test_picture_clues_are_in_order():
    document = word(with_pictures(pets()), key="none")
    ids = document.element.xpath("//a:blip/@r:embed")
    images = [Image.open(io.BytesIO(document.part.related_parts[each].blob)) for each in ids]
    assert [image.getpixel((0, 0)) for image in images] == PICTURE_COLOURS
    assert len(document.tables) == 2


def test_the_options_of_a_worksheet_apply():
    options = {"paper": "a5", "font": "libertinus serif", "colour": "264", "large_print": True}
    document = word(pets(), key="only", lowercase=True, solution_word="we", **options)
    assert cells(document.tables[1]) == [["(1)w", "(2)e"]]
    assert round(document.sections[0].page_width.mm) == 148
    font = document.styles["Heading 1"].font
    assert (font.name, font.size.pt, str(font.color.rgb)) == ("Libertinus Serif", 18, "226644")


def test_a_fill_in_lists_its_words():
    assert lines(word(layout("CAT"), key="none"))[-2:] == [
        ("Instructions", "Fit every word into the grid."),
        ("Word Bank", "3 letters: CAT"),
    ]


def test_a_right_to_left_grid_is_mirrored():
    assert cells(word(layout("אבג"), key="only").tables[0]) == [["ג", "ב", "א"]]


def test_each_puzzle_of_a_booklet_starts_a_page():
    document = word(several("puzzles", pets(title="A"), pets(title="B")), key="none")
    titles = [line for line in document.paragraphs if line.style.name == "Title"]
    starts = [(line.text, bool(line.paragraph_format.page_break_before)) for line in titles]
    assert starts == [("1. A", False), ("2. B", True)]


def test_the_bytes_do_not_depend_on_the_time(monkeypatch):
    before = render(pets(), Format.DOCX)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert render(pets(), Format.DOCX) == before


def test_a_grid_that_is_too_wide_for_word_is_refused():
    with pytest.raises(InputError, match=r"71 columns.*\.pdf"):
        word(staircase(7), paper="100x100cm")

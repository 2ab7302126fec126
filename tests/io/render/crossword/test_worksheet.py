import re
from itertools import pairwise

import pypdfium2
import pytest
from fixtures.layouts import (
    heart,
    layout,
    pets,
    several,
    staircase,
    stored,
    vocabulaire,
    with_clues,
)
from fixtures.printed import MM, assert_margins_are_clear, font_size, pdf, texts

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.formats import render, turned_for_the_page
from gridwright.io.render.options import Format, RenderOptions


def is_landscape(page):
    return page.get_width() > page.get_height()


def cell_mm(page):
    """The usual distance between the grid's upright lines."""
    boxes = [item.get_bounds() for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    long = [box for box in boxes if box[3] - box[1] > 5 * MM]
    upright = [box for box in long if box[2] - box[0] < max(3, (box[3] - box[1]) / 20)]
    lines = sorted({round(box[0], 1) for box in upright})
    return min(after - before for before, after in pairwise(lines)) / MM


def test_a_class_list_gives_a_worksheet_page_and_a_key_page():
    result = vocabulaire()
    document = pdf(result)
    worksheet, key = texts(document)
    for label in ("Mots croisés", "Nom", "Date", "Horizontalement", "Verticalement"):
        assert label in worksheet
    for placed in result.placements:
        assert placed.clue in worksheet
        assert placed.entry in key
    assert "bibliothèque" not in worksheet
    assert "Corrigé" in key
    assert cell_mm(document[0]) >= 9
    assert_margins_are_clear(document)


@pytest.mark.parametrize(
    ("name", "pages", "smallest_mm"),
    [("planets", 2, 12), ("presidents", 2, 7), ("states", 2, 6), ("elements", 3, 5)],
)
def test_every_clue_is_printed_once_and_cells_can_be_written_in(name, pages, smallest_mm):
    result = with_clues(stored(name))
    document = pdf(result)
    assert len(document) == pages
    printed = re.findall(r"w\d+x", " ".join(texts(document)))
    assert sorted(printed) == sorted(placed.clue.split()[-1] for placed in result.placements)
    assert cell_mm(document[0]) >= smallest_mm
    assert_margins_are_clear(document)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(paper, size):
    assert [tuple(map(round, page.get_size())) for page in pdf(pets(), paper=paper)] == [size] * 2


def test_the_page_turns_for_a_wide_grid_that_must_stay_as_it_is():
    wide = layout("ABCDEFGHIJ" * 3, wishes={"frame": "30x1"})
    assert all(map(is_landscape, pdf(wide)))


@pytest.mark.parametrize(
    ("wishes", "options", "heading"),
    [
        ({}, {}, "Across"),
        ({}, {"transpose": False}, "Down"),
        ({"frame": "1x40"}, {}, "Down"),
        ({"pin": ["ABCDEFGHIJ" * 4 + ":down"]}, {}, "Down"),
    ],
)
def test_a_tall_grid_is_transposed_only_where_it_may_be(wishes, options, heading):
    assert heading in texts(pdf(tall(wishes=wishes), **options))[-1]


def tall(**fields):
    return with_clues(layout(" ".join("ABCDEFGHIJ" * 4), **fields))


def test_a_turned_result_prints_as_the_pdf_would_have():
    turned = turned_for_the_page(tall(), RenderOptions())
    assert (turned.width, turned.height, turned.placements[0].direction) == (40, 1, "across")
    assert render(turned, Format.PDF, RenderOptions(transpose=False)) == render(tall(), Format.PDF)
    versions = turned_for_the_page(several("versions", tall(), pets()), RenderOptions())
    assert versions.results == (turned, pets())


@pytest.mark.parametrize(
    "fields", [{"shape": ["X"] * 40}, {"rules": "mine.py"}, {"limits": {"kept": 1}}]
)
def test_a_shape_rules_or_a_kept_layout_say_which_way_is_across(fields):
    assert turned_for_the_page(tall(**fields), RenderOptions()) == tall(**fields)


@pytest.mark.parametrize("clue", ["Long. " * 330 + "{}", "W" * 900 + " {}"])
def test_very_long_clues_flow_onto_further_pages(clue):
    document = pdf(with_clues(pets(), clue))
    printed = " ".join(texts(document))
    assert len(re.findall(r"w\dx", printed)) == 4
    assert printed.count(clue[0]) >= 4 * clue.count(clue[0])
    assert_margins_are_clear(document)


def test_a_grid_too_large_for_a_page_is_printed_in_parts():
    document = pdf(with_clues(staircase(6)))
    pages = texts(document)
    assert "1/4" in pages[0]
    assert "4/4" in pages[3]
    assert cell_mm(document[0]) >= 5
    assert_margins_are_clear(document)


def test_cells_have_their_true_size_on_the_worksheet_and_the_key():
    with pytest.warns(InputWarning, match=r"finished size is 60 x 60 mm \(2.4 x 2.4 in\)"):
        document = pdf(pets(), cell_size="2cm")
    assert [cell_mm(page) for page in document] == pytest.approx([20, 20], abs=0.05)


@pytest.mark.filterwarnings("ignore:the finished size")
@pytest.mark.parametrize(("mm", "parts"), [(40, 2), (150, 9)])
def test_a_true_size_is_tiled_over_as_few_pages_as_it_needs(mm, parts):
    document = pdf(with_clues(layout("ABCDEFGHI")), cell_size=mm)
    tiles = [
        page for page, text in zip(document, texts(document), strict=True) if f"/{parts}" in text
    ]
    assert [cell_mm(page) for page in tiles] == pytest.approx([mm] * 2 * parts, abs=0.05)
    assert_margins_are_clear(document)


def test_a_true_size_that_would_take_reams_is_refused():
    with pytest.raises(InputError, match="smaller cells"):
        pdf(staircase(6), cell_size="10cm", transpose=False)


@pytest.mark.parametrize(
    ("result", "word"), [(vocabulaire(), "roues"), (stored("planets"), "VENUS")]
)
def test_large_print(result, word):
    document = pdf(result, large_print=True)
    page = next(page for page, text in zip(document, texts(document), strict=True) if word in text)
    assert font_size(page, word) >= 18
    assert cell_mm(document[0]) >= 10
    assert_margins_are_clear(document)


def test_a_worksheet_and_its_key_show_the_shape():
    for page in pdf(heart()):
        drawn = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
        corners = [pypdfium2.raw.FPDFPath_CountSegments(path) for path in drawn]
        assert sum(count > 200 for count in corners) == 2, "its ground and its line"


def test_the_unused_words_of_a_pool_are_not_on_the_key():
    assert "zebu" not in texts(pdf(pets(objective="words", left_out=["zebu"])))[-1]


def test_a_list_without_clues_is_a_fill_in():
    worksheet, key = texts(pdf(stored("planets")))
    assert "5 letters EARTH VENUS 6 letters SATURN URANUS" in worksheet
    assert "Across" not in worksheet
    assert "Answer key" in key


def test_the_word_bank_and_the_solution_word_are_on_the_worksheet():
    worksheet, _ = texts(pdf(pets(), word_bank=True, solution_word="tea"))
    assert "Word bank cat · cow · toe · wee" in worksheet
    assert "Solution word 1 2 3" in worksheet


def test_only_revealed_letters_are_in_the_worksheets_grid():
    result = with_clues(layout("QXZ"))
    assert set(texts(pdf(result, reveal=("x",)))[0]) & set("QXZ") == {"X"}


def test_versions_are_lettered_and_their_keys_come_last():
    pages = texts(pdf(several("versions", pets(), with_clues(layout("COW A.E TOE")))))
    assert [re.search("Version (.)", page)[1] for page in pages] == list("ABAB")
    assert ["Answer key" in page for page in pages] == [False, False, True, True]


def test_left_out_words_are_named_on_the_key():
    worksheet, key = texts(pdf(pets(left_out=["zebu"])))
    assert "Left out: zebu" in key
    assert "zebu" not in worksheet


def test_a_right_to_left_grid_is_mirrored():
    page = pdf(layout("אבג", {"אבג": "Three letters"}), reveal=("א", "ג"))[0].get_textpage()
    first, last = (page.get_charbox(page.search(letter).get_next()[0]) for letter in "אג")
    assert first[0] > last[0]


def test_markup_in_a_clue_or_a_title_stays_text():
    clue = "#pagebreak() <img src=x> [red] *a* $x$ \x1b[0m"
    worksheet, _ = texts(pdf(layout("CAT", {"cat": clue}, title="#panic()")))
    assert "#panic()" in worksheet
    assert clue.replace("\x1b", r"\x1b") in worksheet

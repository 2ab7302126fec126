import io
import re
from xml.etree import ElementTree

import pytest
from fixtures.layouts import heart, layout, pets, several, stored
from fixtures.printed import colours_on, font_size, inked_box, pdf, size_mm, texts
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.crossword.style import accent, contrast, letter_colour
from gridwright.io.render.formats import render, turned_for_the_page
from gridwright.io.render.options import Format, RenderOptions


def poster(report, **options):
    return pdf(report, style="poster", **options)


def test_a_poster_is_one_page_with_centred_tiles_above_a_caption():
    document = poster(heart(title="Our *family*"), paper="30x40cm", subtitle="2026", colour="264")
    (page,), (text,) = document, texts(document)
    assert size_mm(page) == (300, 400)
    assert text.replace(" ", "") == "ANNAOAHUG" + "Our*family*2026", "and nothing of a worksheet"
    left, top, right, bottom = inked_box(page)
    assert left == pytest.approx(right, abs=2)
    assert top == pytest.approx(bottom, abs=3)
    assert 20 < left < 30
    assert font_size(page, "family") > 2 * font_size(page, "2026") > 40
    assert (0x22, 0x66, 0x44) in colours_on(page)


def test_a_poster_without_a_title_has_no_caption():
    assert texts(poster(layout("CAT")))[0].replace(" ", "") == "CAT"


@pytest.mark.parametrize("title", ["W" * 200, "A long title " * 15])
def test_a_long_caption_stays_inside_the_margins(title):
    (page,) = poster(pets(title=title), subtitle="Sub " * 50, paper="a5")
    assert min(inked_box(page)) >= 10


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("21x30cm", (210, 300))])
def test_only_named_paper_is_turned_for_a_wide_layout(paper, size):
    assert size_mm(poster(layout("WIDE"), paper=paper, transpose=False)[0]) == size


def test_a_layout_is_transposed_to_fill_the_poster():
    options = RenderOptions(style="poster", paper="30x40cm")
    assert turned_for_the_page(layout("WIDE"), options).height == 4


def test_svg_and_png_have_the_papers_size():
    options = RenderOptions(style="poster", paper="4x5in")
    svg = ElementTree.fromstring(render(pets(), Format.SVG, options))
    assert (svg.get("width"), svg.get("height")) == ("101.600mm", "127.000mm")
    png = Image.open(io.BytesIO(render(pets(), Format.PNG, options)))
    assert (png.size, round(png.info["dpi"][0])) == ((1200, 1500), 300)


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        ({}, ["10", "1", "1", "10"]),
        ({"points": {"letter": {"QZ": 7, "UI": 2}}}, ["7", "2", "2", "7"]),
    ],
)
def test_tiles_show_their_points(fields, values):
    (text,) = texts(poster(layout("QUIZ", **fields), tile_values=True))
    assert re.findall(r"\d+", text) == values


def test_a_letter_without_points_gets_a_note():
    with pytest.warns(InputWarning, match="no points to show: 'É'"):
        poster(layout("ÉTÉ"), tile_values=True)


def test_tiles_of_a_true_size_must_fit():
    with pytest.warns(InputWarning, match="60 x 60 mm"):
        left, _, right, _ = inked_box(poster(pets(), cell_size=20)[0])
    assert 210 - left - right == pytest.approx(59, abs=1.5)
    with pytest.raises(InputError, match=r"of at most \d"):
        poster(stored("states"), cell_size=20)


def test_several_posters_need_a_pdf():
    versions = several("versions", pets(), pets())
    assert len(poster(versions)) == 2
    with pytest.raises(InputError, match="--select"):
        render(versions, Format.PNG, RenderOptions(style="poster"))


def test_a_worksheets_option_has_no_effect_on_a_poster():
    with pytest.warns(InputWarning, match="first-letters has no effect on a pdf poster"):
        poster(pets(), first_letters=True)


@given(st.binary(min_size=3, max_size=3))
def test_letters_and_headings_are_legible_in_any_colour(channels):
    colour = "#" + channels.hex()
    assert contrast(letter_colour(colour), colour) >= 4.5
    assert contrast(accent(colour), "#ffffff") >= 4.5


def test_contrast_is_that_of_wcag():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


def test_pale_tiles_get_black_letters():
    assert (0, 0, 0) in colours_on(poster(pets(), colour="fe9")[0])

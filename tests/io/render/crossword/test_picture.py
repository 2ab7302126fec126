import io
from collections import Counter
from xml.etree import ElementTree

import pypdfium2
import pytest
from fixtures.layouts import heart, layout, pets, several, staircase, stored, unsolved
from PIL import Image

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.crossword.drawing import Canvas, borders
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.models.geometry import Cell, Direction

CELL = 60
MARGIN = 30


def png(report, **options):
    return Image.open(io.BytesIO(render(report, Format.PNG, RenderOptions(**options)))).convert("L")


def has_letter(image, row, col):
    """Whether there is ink in the middle of a cell, clear of its number."""
    x, y = MARGIN + col * CELL, MARGIN + row * CELL
    return image.crop((x + 20, y + 22, x + 45, y + 50)).getextrema()[0] < 100


def pdf_text(report):
    (page,) = pypdfium2.PdfDocument(render(report, Format.PDF))
    return " ".join(page.get_textpage().get_text_range().split())


def test_every_edge_is_drawn_exactly_once():
    cells = stored("states").grid().keys()
    for direction in Direction:
        drawn = Counter(
            start.step(direction, k)
            for start, end in borders(cells, direction)
            for k in range(sum(end) - sum(start))
        )
        assert set(drawn) == {cell.step(direction.other, k) for cell in cells for k in (0, 1)}
        assert set(drawn.values()) == {1}


def test_inner_and_outer_borders_are_equally_thin_and_sharp():
    image = png(layout("CAT"))
    shades = [image.getpixel((x, MARGIN + 5)) for x in range(image.width)]
    dark = [x for x, shade in enumerate(shades) if shade not in (shades[0], shades[MARGIN + 5])]
    assert dark == [MARGIN + col * CELL + offset for col in range(4) for offset in (-1, 0)]


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, [True, True, True]),
        ({"empty": True}, [False, False, False]),
        ({"reveal": ("a",)}, [False, True, False]),
    ],
)
def test_the_grid_is_filled_or_empty(options, shown):
    image = png(pets(), **options)
    assert [has_letter(image, 0, col) for col in range(3)] == shown


def test_a_right_to_left_grid_is_mirrored():
    image = png(layout("אבג ד.."))
    assert [has_letter(image, 1, col) for col in range(3)] == [False, False, True]


def test_the_solution_word_adds_boxes_under_the_grid():
    assert png(pets(), solution_word="tea").height >= png(pets()).height + CELL


def test_a_huge_grid_gets_smaller_cells():
    assert max(png(staircase(10)).size) <= 4100


def test_an_svg_needs_no_fonts_and_holds_no_text_of_the_user():
    picture = svg(layout("CAT", {"cat": "<script>"}, title="<script>"))
    tags = {element.tag.split("}")[1] for element in picture.iter()}
    assert "path" in tags
    assert not tags & {"text", "script", "image"}


def svg(report, **options):
    return ElementTree.fromstring(render(report, Format.SVG, RenderOptions(**options)))


def paths(picture, group):
    return picture.findall(f".//*[@id='{group}']//{{*}}path")


def test_an_svg_has_named_groups_for_a_cutter():
    picture = svg(pets())
    (outline,) = paths(picture, "outline")
    assert outline.get("d").count("Z") == 2, "round the grid, and round its hole"
    assert len(paths(picture, "cell-lines")) == 8
    assert len(picture.findall(".//*[@id='letters']//{*}use")) == 8
    assert not paths(picture, "letters")


@pytest.mark.parametrize(("size", "mm"), [("20mm", 20), ("1,5 cm", 15), ("0.75in", 19.05)])
def test_an_svg_has_its_true_size(size, mm):
    with pytest.warns(InputWarning, match=f"finished size is {3 * mm:.0f} x {mm:.0f} mm"):
        picture = svg(layout("CAT"), cell_size=size)
    mm_per_unit = float(picture.get("width").removesuffix("mm")) / float(
        picture.get("viewBox").split()[2]
    )
    for line in paths(picture, "cell-lines"):
        assert float(line.get("d").split("v")[-1]) * mm_per_unit == pytest.approx(mm, abs=0.001)
    assert len(paths(picture, "cell-lines")) == 2


def test_a_shape_is_drawn_with_its_own_words_standing_out():
    result = heart()
    image, canvas = png(result), Canvas.of(NumberedGrid.of(result))
    cell = image.width / (canvas.box.width + 1)

    def shade(row, col):
        row, col = canvas.place(Cell(row, col))
        return image.getpixel((int((col + 0.6) * cell), int((row + 0.6) * cell)))

    name, ground, filler = shade(2, 2), shade(3, 5), shade(5, 4)
    assert name < 100 < ground < filler
    assert shade(7, 0) == 255, "outside the heart"


def test_versions_carry_no_figures_of_the_solver():
    picture = render(several("versions", pets(), pets()), Format.SVG)
    unproved = pets(status="feasible", bound=4)
    assert picture == render(several("versions", unproved, unproved), Format.SVG)


def test_a_comparison_captions_each_grid():
    shown = pdf_text(several("objectives", pets(), unsolved("unknown", "side")))
    assert "Smallest area 3x3, area 9, 4 intersections proved best" in shown
    assert "Smallest square none found in time" in shown


def test_a_comparison_sets_grids_side_by_side():
    one, two = png(several("objectives", pets())), png(several("objectives", pets(), pets()))
    assert two.height == one.height
    assert two.width > 1.5 * one.width


@pytest.mark.parametrize("points", [1, 2])
def test_a_front_is_plotted(points):
    results = [pets(), stored("planets", status="feasible")][:points]
    shown = pdf_text(several("front", *results))
    assert "area intersections" in shown
    assert "Layout 1 3x3, area 9, 4 intersections proved on the front" in shown


def test_a_set_without_any_layout_is_refused():
    with pytest.raises(InputError, match="no layout"):
        png(several("objectives", unsolved()))


def test_an_enclosed_hole_does_not_look_like_a_tile():
    image = png(pets())
    tile, hole = (image.getpixel((MARGIN + col * CELL + 5, MARGIN + CELL + 5)) for col in (0, 1))
    assert hole == 255
    assert tile < 245


def test_an_empty_fill_in_has_its_starter_letters_and_no_numbers():
    result = layout("TOAST O...E E...A")
    (starter,) = PuzzleSheet.to_solve(result, RenderOptions()).given
    image = png(result, empty=True)
    assert [cell for cell in result.grid() if has_letter(image, *cell)] == [starter]
    assert not svg(result, empty=True).findall(".//*[@id='numbers']//{*}use")
    assert svg(pets(), empty=True).findall(".//*[@id='numbers']//{*}use")


def test_a_picture_of_solutions_says_whether_they_are_all_there():
    solutions = several("solutions", *[layout("HI")] * 40).replace(count=40, complete=True)
    shown = pdf_text(solutions)
    assert shown.startswith("40 solutions. The list is complete. The first 36 are drawn.")
    assert shown.count("Solution ") == 36

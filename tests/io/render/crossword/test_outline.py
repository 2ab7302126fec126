from itertools import pairwise, product

import pytest
from fixtures.layouts import stored
from PIL import Image, ImageDraw

from gridwright.io.render.crossword.drawing import borders
from gridwright.io.render.crossword.outline import round_cells, smooth, with_margin
from gridwright.models.crossword.shapes import Shape
from gridwright.models.geometry import Box, Direction


def edges(loops):
    return [edge for loop in loops for edge in pairwise([*loop, loop[0]])]


def area(loop):
    return sum((start.conjugate() * end).imag for start, end in edges([loop])) / 2


def test_a_ring_has_a_loop_round_it_and_one_round_its_hole():
    ring = Shape.typed(["XXX", "X.X", "XXX"]).cells
    assert [area(loop) for loop in round_cells(ring)] == [9, -1]
    assert [area(loop) for loop in with_margin(ring)] == [3.5**2, -(0.5**2)]


def test_cells_that_meet_at_a_corner_share_a_loop():
    assert [area(loop) for loop in round_cells(Shape.typed(["X.", ".X"]).cells)] == [2]


def test_the_outline_and_the_inner_borders_make_up_all_borders():
    cells = stored("states").grid().keys()

    def length(**options):
        lines = [line for way in Direction for line in borders(cells, way, **options)]
        return sum(sum(end) - sum(start) for start, end in lines)

    round_it = sum(abs(end - start) for start, end in edges(round_cells(cells)))
    assert round_it + length(inner_only=True) == length()


@pytest.mark.parametrize("name", ["heart", "circle", "star"])
@pytest.mark.parametrize("box", [Box(3, 3), Box(12, 11), Box(17, 15), Box(24, 6), Box(7, 18)])
def test_a_smooth_outline_cuts_no_cell(name, box):
    cells = Shape.named(name, box).cells
    pixels, room = 8, 30
    image = Image.new("1", (pixels * 3 * room,) * 2)
    points = [pixels * (point + room + room * 1j) for point in smooth(name, box, cells)]
    ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in points], fill=1)
    for (row, col), down, right in product(cells, range(pixels + 1), range(pixels + 1)):
        assert image.getpixel((pixels * (room + col) + right, pixels * (room + row) + down))

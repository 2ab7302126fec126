"""What a layout measures when its cells have a true size."""

from gridwright.io.errors import InputError, note
from gridwright.io.render.crossword.drawing import Canvas
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.options import MM_PER_UNIT

LARGEST_IN_PRINT_M2 = 25
"""Some 500 pages, and as many for the key."""


def state_finished_size(layout: NumberedGrid, cell_mm: float | None) -> None:
    """Tell what frame to buy."""
    if cell_mm:
        width, height = (cells * cell_mm for cells in Canvas.of(layout).extent)
        inch = MM_PER_UNIT["in"]
        note(
            f"the finished size is {width:.0f} x {height:.0f} mm "
            f"({width / inch:.1f} x {height / inch:.1f} in)"
        )


def check_printable(layout: NumberedGrid, cell_mm: float | None) -> None:
    if cell_mm and (area := layout.box.area * (cell_mm / 1000) ** 2) > LARGEST_IN_PRINT_M2:
        raise InputError(
            f"cells of {cell_mm:g} mm would take {area:,.0f} m² of paper, and the limit is "
            f"{LARGEST_IN_PRINT_M2}; choose smaller cells, or write .svg"
        )

"""The data from which templates/grid.typ draws a grid. Lengths are counted in cells."""

from collections.abc import Collection, Iterator
from math import ceil, floor
from typing import Any, NamedTuple

from gridwright.io.errors import note
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.crossword.outline import Loop, round_cells, smooth, with_margin
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.options import MM_PER_UNIT
from gridwright.models.crossword.letters import BLANK
from gridwright.models.geometry import Box, Cell, Direction


class Canvas(NamedTuple):
    """The whole cells that a drawing covers. A shape's outline lies outside the shape's own box."""

    corner: Cell
    box: Box
    outline: list[Loop]
    """The shape's outline, if there is a shape, measured from the corner."""

    @classmethod
    def of(cls, layout: NumberedGrid) -> "Canvas":
        if not layout.shape:
            return cls(Cell(0, 0), layout.box, [])
        if layout.shape_name:
            loops = [smooth(layout.shape_name, layout.box, _seen(layout, layout.letters))]
        else:
            loops = with_margin(_seen(layout, layout.shape.cells))
        low, high = _bounds(loops)
        corner = Cell(floor(low.imag), floor(low.real))
        box = Box(ceil(high.real) - corner.col, ceil(high.imag) - corner.row)
        shift = complex(corner.col, corner.row)
        return cls(corner, box, [[point - shift for point in loop] for loop in loops])

    @property
    def bounds(self) -> tuple[complex, complex]:
        """The top left and bottom right corners of what is drawn."""
        return _bounds(self.outline) if self.outline else (0, complex(*self.box))

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height of what is drawn."""
        low, high = self.bounds
        return (high - low).real, (high - low).imag

    def place(self, seen: Cell) -> Cell:
        return Cell(seen.row - self.corner.row, seen.col - self.corner.col)


def drawing(sheet: PuzzleSheet, to_cut_out: bool = False) -> dict[str, Any]:
    """With `to_cut_out`, a grid that has no shape gets its outer borders as one closed outline."""
    layout, canvas = sheet.layout, Canvas.of(sheet.layout)
    placed = {canvas.place(cell) for cell in _seen(layout, layout.letters)}
    is_own_outline = to_cut_out and not layout.shape
    outline = round_cells(placed) if is_own_outline else canvas.outline
    return {
        "width": canvas.box.width,
        "height": canvas.box.height,
        "bounds": [(corner.real, corner.imag) for corner in canvas.bounds],
        "numbered": not sheet.is_fill_in,
        "mirrored": layout.right_to_left,
        "shape": layout.shape and (layout.shape_name or "typed"),
        "outline": [[(point.real, point.imag) for point in loop] for loop in outline],
        "cells": [_cell(sheet, canvas, cell) for cell in sorted(layout.letters)],
        "borders": [
            {"x1": start.col, "y1": start.row, "x2": end.col, "y2": end.row}
            for direction in Direction
            for start, end in borders(placed, direction, inner_only=is_own_outline)
        ],
        "solution_word": [
            cell and _cell(sheet, canvas, cell) | {"number": None} for cell in sheet.solution_word
        ],
    }


def note_finished_size(layout: NumberedGrid, cell_mm: float | None) -> None:
    """State what the drawing measures at a true size, so that the user can buy a frame for it."""
    if cell_mm:
        width, height = (cells * cell_mm for cells in Canvas.of(layout).extent)
        inch = MM_PER_UNIT["in"]
        note(
            f"the finished size is {width:.0f} x {height:.0f} mm "
            f"({width / inch:.1f} x {height / inch:.1f} in)"
        )


def borders(
    cells: Collection[Cell], direction: Direction, inner_only: bool = False
) -> Iterator[tuple[Cell, Cell]]:
    """The longest straight lines along the cells' edges, from corner to corner.

    No edge is drawn twice, so none looks heavier, and a cutting machine passes once.
    A corner is named after the cell whose top left it is.
    """
    before, after = set(cells), {cell.step(direction.other) for cell in cells}
    edges = before & after if inner_only else before | after
    for start in sorted(edges):
        if start.step(direction, -1) not in edges:
            end = start
            while end in edges:
                end = end.step(direction)
            yield start, end


def _seen(layout: NumberedGrid, cells: Collection[Cell]) -> set[Cell]:
    return {layout.as_seen(cell) for cell in cells}


def _bounds(loops: list[Loop]) -> tuple[complex, complex]:
    xs, ys = zip(*((point.real, point.imag) for loop in loops for point in loop), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _cell(sheet: PuzzleSheet, canvas: Canvas, cell: Cell) -> dict[str, Any]:
    y, x = canvas.place(sheet.layout.as_seen(cell))
    letter = sheet.layout.letters[cell]
    return {
        "x": x,
        "y": y,
        "letter": sheet.cased(letter),
        "value": sheet.tile_values.get(letter),
        "blank": letter == BLANK,
        "own": cell in sheet.layout.own_cells,
        "given": cell in sheet.given,
        "number": sheet.layout.numbers.get(cell),
        "mark": sheet.marks.get(cell),
    }

"""A sheet's grid as templates/grid.typ draws it. The unit is one cell."""

from collections.abc import Collection, Iterator
from typing import Any

from gridwright.io.render.crossword.sheet import Sheet
from gridwright.models.crossword.letters import BLANK
from gridwright.models.geometry import Cell, Direction


def drawing(sheet: Sheet) -> dict[str, Any]:
    layout = sheet.layout
    seen = {layout.as_seen(cell) for cell in layout.letters}
    return {
        "width": layout.box.width,
        "height": layout.box.height,
        "mirrored": layout.right_to_left,
        "cells": [_cell(sheet, cell) for cell in sorted(layout.letters)],
        "borders": [
            {"x1": start.col, "y1": start.row, "x2": end.col, "y2": end.row}
            for direction in Direction
            for start, end in borders(seen, direction)
        ],
        "solution_word": [
            cell and _cell(sheet, cell) | {"number": None} for cell in sheet.solution_word
        ],
    }


def borders(cells: Collection[Cell], direction: Direction) -> Iterator[tuple[Cell, Cell]]:
    """The longest straight lines along the cells' edges, from corner to corner.

    No edge is drawn twice, so none looks heavier, and a cutting machine passes once.
    A corner is named after the cell whose top left it is.
    """
    edges = {*cells, *(cell.step(direction.other) for cell in cells)}
    for start in sorted(edges):
        if start.step(direction, -1) not in edges:
            end = start
            while end in edges:
                end = end.step(direction)
            yield start, end


def _cell(sheet: Sheet, cell: Cell) -> dict[str, Any]:
    y, x = sheet.layout.as_seen(cell)
    letter = sheet.layout.letters[cell]
    return {
        "x": x,
        "y": y,
        "letter": letter,
        "blank": letter == BLANK,
        "given": cell in sheet.given,
        "number": sheet.layout.numbers.get(cell),
        "mark": sheet.marks.get(cell),
    }

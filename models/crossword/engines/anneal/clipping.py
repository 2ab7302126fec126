"""Clipping boxes to their limits and laying them over a layout, for the local searches."""

from collections.abc import Iterable

from gridwright.models.crossword.schema import MAX_SIDE
from gridwright.models.geometry import Box, Cell


def clipped(box: Box, *limits: Box) -> Box:
    """The part of a box that lies within all these limits, and within the largest grid."""
    return Box(*map(min, box, *limits, Box(MAX_SIDE, MAX_SIDE)))


def maximal(boxes: Iterable[Box]) -> list[Box]:
    """The boxes that no other one holds, from the tallest to the widest."""
    kept: list[Box] = []
    for box in sorted(boxes, key=Box.transposed, reverse=True):
        if not kept or box.width > kept[-1].width:
            kept.append(box)
    return kept


def corner_over(corner: Cell, size: Box, box: Box, above: float, left: float) -> Cell:
    """The corner of a box that is laid over a layout with this corner and size.

    `above` and `left` are the shares of the spare rows and columns that go on those sides. Where
    the box is smaller than the layout, they are the shares of the lines that are cropped there.
    """
    return Cell(
        corner.row - round(above * (box.height - size.height)),
        corner.col - round(left * (box.width - size.width)),
    )


def clamped(corner: Cell, first: Cell, last: Cell) -> Cell:
    """The nearest cell in the rectangle from `first` to `last`."""
    return Cell(*map(min, map(max, corner, first), last))

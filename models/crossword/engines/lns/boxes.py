"""The box that a walk fills: the first one, a larger one when words stay out, or a tighter one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from math import ceil, sqrt
from random import Random

from gridwright.models.crossword.engines.anneal.clipping import (
    clamped,
    clipped,
    corner_over,
    maximal,
)
from gridwright.models.crossword.engines.bitboard import Bitboard, Window
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box, Cell, Direction

_LEAST_AREA_SHARE = 0.93
"""A box with less than this share of the largest one's area is not tried."""
_ENDS_AND_MIDDLE = [0, 0.5, 1]


@dataclass(frozen=True)
class BoxChooser:
    problem: Problem
    open_boxes: list[Box]
    """Between them they hold every layout that is still sought."""
    is_anchored: bool
    random: Random

    def first_board(self, cells_per_letter: float) -> Bitboard:
        problem = self.problem
        area = cells_per_letter * sum(map(len, problem.words))
        width = max(ceil(sqrt(area)), *map(len, problem.words), *map(max, problem.pin_boxes))
        height = max([ceil(area / width), *(box.height for box in problem.pin_boxes)])
        boxes = [Box(width, max(height, ceil(width / (problem.max_aspect or width))))]
        if problem.is_confined and (problem.shape or problem.limit.area < 2 * area):
            boxes = [problem.limit]
        return self.refitted({}, boxes)

    def grown(self, board: Bitboard, kept: Direction | None) -> Bitboard:
        """One more row or column: on the shorter side if allowed, and not along `kept`."""
        width, height = box = board.window.box
        larger = [Box(width + 1, height), Box(width, height + 1)]
        larger.sort(key=lambda one: one.extent(kept) if kept else max(one))
        for wanted in [*larger, Box(width + 1, height + 1)]:
            if self.problem.allows(wanted) and self._clipped([wanted]) == [wanted]:
                return self.refitted(board.spots(), [wanted])
        return board if box in self.open_boxes else self.refitted(board.spots(), larger)

    def squeezed(self, layout: Layout, axis: Direction | None) -> Bitboard:
        """One row or column fewer. If only one axis has to shrink, the other grows to match."""
        width, height = layout.box
        wider, taller = (ceil(width / height), ceil(height / width)) if axis else (0, 0)
        boxes = {
            Direction.ACROSS: Box(max(1, width - 1), height + taller),
            Direction.DOWN: Box(width + wider, max(1, height - 1)),
        }
        return self.refitted(layout.spots, [boxes[axis]] if axis else boxes.values())

    def refitted(self, spots: Mapping[int, Spot], wanted: Iterable[Box]) -> Bitboard:
        """The largest connected part of a layout that fits an open box close to a wanted one."""
        boards = [
            self._cropped(spots, Window(self.problem, box, offset))
            for box in self._clipped(wanted)
            for offset in self._offsets(spots, box)
        ]

        def loss(board: Bitboard) -> float:
            lost = spots.keys() - board.pieces.keys()
            return sum(len(self.problem.words[word]) for word in lost) * self.random.uniform(1, 2)

        return min(self.random.sample(boards, len(boards)), key=loss)

    def _clipped(self, wanted: Iterable[Box]) -> list[Box]:
        boxes = maximal(clipped(box, limit) for box, limit in product(wanted, self.open_boxes))
        least = _LEAST_AREA_SHARE * max(box.area for box in boxes)
        return [box for box in boxes if box.area >= least]

    def _offsets(self, spots: Mapping[int, Spot], box: Box) -> list[Cell]:
        """Where to put the box: centred on a smaller layout, or at the ends of a larger one."""
        shape = self.problem.shape
        if self.is_anchored or not (spots or shape):
            return [Cell(0, 0)]
        layout = Layout(self.problem.words, dict(spots))
        corner, size = (
            (Cell(0, 0), shape.box) if shape and not spots else (layout.corner, layout.box)
        )
        middle = [self.random.uniform(0.49, 0.51)]  # An odd spare line goes to either side.
        above = _ENDS_AND_MIDDLE if size.height > box.height else middle
        left = _ENDS_AND_MIDDLE if size.width > box.width else middle
        corners = {corner_over(corner, size, box, *shares) for shares in product(above, left)}
        if shape:
            last = Cell(shape.box.height - box.height, shape.box.width - box.width)
            corners = {clamped(one, Cell(0, 0), last) for one in corners}
        return sorted(corners)

    def _cropped(self, spots: Mapping[int, Spot], window: Window) -> Bitboard:
        board = Bitboard(window, window.pieces(spots.items()))
        board.lift([])  # Letters that a cropped word joined now merely touch.
        board.lift(board.words_on(sum(board.islands()[1:])))
        return board

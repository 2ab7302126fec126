"""The box that a walk fills: the first one, a larger one when words stay out, or a tighter one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from math import ceil, sqrt
from random import Random

from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import MAX_SIDE
from gridwright.models.crossword.search.neighbourhoods.board import Board, Window
from gridwright.models.crossword.search.neighbourhoods.parameters import NEIGHBOURHOODS
from gridwright.models.crossword.wishes import Kept
from gridwright.models.geometry import Box, Cell

_NEARLY = 0.93
"""A box with less than this share of the largest one's area is not worth a try."""


@dataclass(frozen=True)
class Room:
    problem: Problem
    open_boxes: list[Box]
    """Between them they hold every layout that is still sought."""
    is_anchored: bool
    random: Random

    def first_board(self) -> Board:
        """It is tight, since a dense layout gains a line more easily than a loose one loses it."""
        problem = self.problem
        area = NEIGHBOURHOODS.first_cells_per_letter * sum(map(len, problem.words))
        width = max(ceil(sqrt(area)), *map(len, problem.words), *map(max, problem.pin_boxes))
        height = max([ceil(area / width), *(box.height for box in problem.pin_boxes)])
        boxes = [Box(width, max(height, ceil(width / (problem.max_aspect or width))))]
        kept = {
            word: spot
            for wish in problem.wishes_of(Kept)
            for word, spot in zip(wish.words, wish.spots, strict=True)
        }
        if kept:
            boxes = [Box(*map(max, boxes[0], Layout(problem.words, kept).box))]
        if problem.is_confined and (problem.shape or problem.limit.area < 2 * area):
            boxes = [problem.limit]
        return self.refitted(kept, boxes)

    def grown(self, board: Board) -> Board:
        """With a line more, on the shorter side if that is allowed."""
        width, height = box = board.window.box
        larger = sorted([Box(width + 1, height), Box(width, height + 1)], key=max)
        if board.window.problem.wishes:
            self.random.shuffle(larger)
        for wanted in [*larger, Box(width + 1, height + 1)]:
            if self.problem.allows(wanted) and self._clipped([wanted]) == [wanted]:
                return self.refitted(board.spots(), [wanted])
        return board if box in self.open_boxes else self.refitted(board.spots(), larger)

    def refitted(self, spots: Mapping[int, Spot], wanted: Iterable[Box]) -> Board:
        """As much of a layout as stays in one piece, in an open box that is like a wanted one."""
        boards = [
            self._cropped(spots, Window(self.problem, box, offset))
            for box in self._clipped(wanted)
            for offset in self._offsets(spots, box)
        ]

        def loss(board: Board) -> float:
            lost = spots.keys() - board.pieces.keys()
            return sum(len(self.problem.words[word]) for word in lost) * self.random.uniform(1, 2)

        return min(self.random.sample(boards, len(boards)), key=loss)

    def _clipped(self, wanted: Iterable[Box]) -> list[Box]:
        boxes = {
            Box(*(min(*sides, MAX_SIDE) for sides in zip(box, limit, strict=True)))
            for box, limit in product(wanted, self.open_boxes)
        }
        least = _NEARLY * max(box.area for box in boxes)
        largest = [box for box in sorted(boxes) if box.area >= least]
        return [box for box in largest if not any(b != box and b.holds(box) for b in largest)]

    def _offsets(self, spots: Mapping[int, Spot], box: Box) -> list[Cell]:
        """A box lies around the middle of a layout that it holds, or at either end of one."""
        shape = self.problem.shape
        if self.is_anchored or not (spots or shape):
            return [Cell(0, 0)]
        layout = Layout(self.problem.words, dict(spots))
        corner, size = (
            (Cell(0, 0), shape.box) if shape and not spots else (layout.corner, layout.box)
        )
        rows = self._ends(corner.row, size.height - box.height)
        cols = self._ends(corner.col, size.width - box.width)
        if shape:
            rows = [max(0, min(row, shape.box.height - box.height)) for row in rows]
            cols = [max(0, min(col, shape.box.width - box.width)) for col in cols]
        return sorted({Cell(*offset) for offset in product(rows, cols)})

    def _ends(self, first: int, excess: int) -> list[int]:
        if excess > 0:
            return [first, first + excess // 2, first + excess]
        return [first + (excess + self.random.randrange(2)) // 2]

    def _cropped(self, spots: Mapping[int, Spot], window: Window) -> Board:
        board = Board(window, window.pieces(spots.items()))
        board.lift([])  # Words that the lost ones joined are touching now.
        board.lift(board.words_on(sum(board.islands()[1:])))
        return board

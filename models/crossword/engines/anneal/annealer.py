"""The Python side of the compiled annealer: a partial layout in, a better one out."""

from typing import NamedTuple

import numpy as np

from gridwright.models.crossword.engines.anneal.encoding import Encoding
from gridwright.models.crossword.engines.anneal.kernel.loop import anneal
from gridwright.models.crossword.engines.anneal.kernel.state import (
    EMPTY,
    LAST_CONTENT_BIT,
    LETTER_PLANES,
    OVERRUN,
    STATE,
    lanes_for,
)
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.partial_layout import Numbers, PartialLayout
from gridwright.models.crossword.engines.anneal.program import BEYOND_REACH, unused_code
from gridwright.models.crossword.engines.anneal.task import AnnealingTask
from gridwright.models.geometry import Box, Cell
from gridwright.models.jit.state import StateMemory

_WORK_PER_SECOND = 7e8
_ANYTHING = -1
"""Every bit set: what a cell without rules may hold."""
_LOOSE_ENDS_PER_LETTER = 4
"""A move takes a word off at most this often."""


class RunRequest(NamedTuple):
    """What one run of the compiled loop is to do. The box must have room for every pin."""

    layout: PartialLayout
    corner: Cell
    box: Box
    value_to_beat: int | None
    temperature: float
    seed: int


class RunResult(NamedTuple):
    """The result of one run of the compiled loop."""

    layout: PartialLayout
    found: PartialLayout | None
    shortfall: float
    """The words, crossings and rules that the board lacked, on average."""
    seconds: float
    """Its counted work, as a nominal time."""
    moves: int


class Annealer:
    """The memory of one search, for one thread at a time."""

    def __init__(self, task: AnnealingTask, encoding: Encoding) -> None:
        self.task, self.state = task, StateMemory(STATE, _WORK_PER_SECOND)
        self._code_count = unused_code(encoding.codes) + 1
        codes: dict[str | None, int] = {None: EMPTY} | encoding.codes
        self._allowed = {
            cell: sum({1 << min(codes[letter], LAST_CONTENT_BIT) for letter in letters})
            for cell, letters in task.fixed.contents.items()
            if letters != {None}
        }
        self.state.update(encoding.fields)
        self.state.allocate(
            crossings_at=self._code_count,
            loose=_LOOSE_ENDS_PER_LETTER * task.lengths.sum(),
            broken=len(task.rules),
            extra_penalty=len(task.lengths) + len(task.rules),
            values=len(encoding.fields["nodes"]),
        )

    def run(self, request: RunRequest, seconds: float) -> RunResult:
        state, task, (_, corner, box, *_) = self.state, self.task, request
        self._set_box(corner, box)
        stride, top, left = box.width + 2, corner.row - 1, corner.col - 1

        def cell_at(row: Numbers | int, col: Numbers | int) -> Numbers | int:
            return (row - top) * stride + col - left

        def read(start: str, direction: str) -> PartialLayout:
            rows, cols = np.divmod(state[start][: len(task.lengths)], stride)
            directions, penalties = state[direction][: len(rows)], state["extra_penalty"]
            return PartialLayout(
                task.lengths, rows + top, cols + left, directions.copy(), penalties.copy()
            )

        layout = request.layout.cropped(corner, box)
        state["given_start"] = cell_at(layout.rows, layout.cols)
        state["given_direction"] = layout.directions
        for index, spot in task.fixed.pins.items():
            state["pinned_cell"][index] = cell_at(*spot.start)
        state["extra_penalty"][:] = layout.extra_penalties
        value = task.value_to_reach(request.value_to_beat)
        state["min_value"] = -BEYOND_REACH if value is None else value
        state["origin"], state["found"] = (-top, -left), False
        warm_up = 0 if task.is_complete else ANNEALING.warm_up_share
        state["report_below_work"] = int(seconds * _WORK_PER_SECOND * (1 - warm_up))

        used = state.run(anneal, request.temperature, seconds=seconds, seed=request.seed)
        return RunResult(
            layout=read("start", "direction"),
            found=read("found_start", "found_direction") if state["found"] else None,
            shortfall=float(state["shortfall"]),
            seconds=used,
            moves=int(state["moves"]),
        )

    def _set_box(self, corner: Cell, box: Box) -> None:
        state, lanes = self.state, lanes_for(*box)
        closed = np.pad(self.task.fixed.closed(corner, box), 1)
        state.update({"width": box.width, "height": box.height, "lane_count": lanes})
        state["closed"] = closed.ravel()
        crossable = lanes * min(self._code_count, LETTER_PLANES) + OVERRUN
        state.allocate(cells=closed.size, first_cell=lanes + 1, crossable=crossable)
        if self._allowed:
            allowed = np.full(closed.shape, _ANYTHING)
            for (row, col), bits in self._allowed.items():
                if 0 <= row - corner.row < box.height and 0 <= col - corner.col < box.width:
                    allowed[row - corner.row + 1, col - corner.col + 1] = bits
            state["allowed"] = allowed.ravel()

"""The Python side of the compiled annealer: a sketch in, a better one out."""

import mmap
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.anneal.encoding import BEYOND_REACH, Encoding
from gridwright.models.crossword.engines.anneal.kernel.schedule import anneal
from gridwright.models.crossword.engines.anneal.kernel.state import (
    LETTER_PLANES,
    OVERRUN,
    STATE,
    State,
    lanes_for,
)
from gridwright.models.crossword.engines.anneal.kernel.tables import point
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.engines.anneal.sketch import Numbers, Sketch
from gridwright.models.crossword.engines.anneal.task import Task
from gridwright.models.geometry import Box, Cell

_WORK_PER_SECOND = 7e8
_LOOSE_ENDS_PER_LETTER = 4
"""A move takes a word off at most this often."""


class Order(NamedTuple):
    """What one run of the compiled loop is to do. The box must have room for every pin."""

    sketch: Sketch
    corner: Cell
    box: Box
    value_to_beat: int | None
    temperature: float
    seed: int


@dataclass(frozen=True)
class Stint:
    """What came of one run of the compiled loop."""

    sketch: Sketch
    found: Sketch | None
    shortfall: float
    """The words, crossings and rules that the board lacked, on average."""
    seconds: float
    """The nominal time that its work takes."""
    moves: int


def new_state() -> State:
    """Zeroed memory from the system, which provides each page only when it is first used."""
    return np.frombuffer(mmap.mmap(-1, STATE.itemsize, access=mmap.ACCESS_COPY), STATE)[0]


class Annealer:
    """One board, for one thread at a time."""

    def __init__(self, task: Task, encoding: Encoding) -> None:
        self.task, self._state = task, new_state()
        self._tables: dict[str, NDArray[Any]] = {}
        self._letter_kinds = 1 + max(encoding.codes.values())
        for name, number in encoding.numbers.items():
            self._state[name] = number
        for name, numbers in encoding.by_word.items():
            self._state[name][: len(numbers)] = numbers
        for index, word in enumerate(task.problem.words):
            self._state["text"][index, : len(word)] = [encoding.codes[letter] for letter in word]
        for name, table in encoding.tables.items():
            self._attach(name, table)
        self._allocate("crossings_at", self._letter_kinds)
        self._allocate("loose", _LOOSE_ENDS_PER_LETTER * task.lengths.sum())
        self._allocate("broken", len(task.rules))
        self._allocate("grudge", len(task.lengths) + len(task.rules))

    def _attach(self, name: str, table: NDArray[Any]) -> None:
        self._tables[name] = table
        point(self._state[name], table)

    def _allocate(self, name: str, length: int) -> None:
        self._attach(name, np.zeros(length, STATE[name]["item"]))

    def run(self, order: Order, seconds: float) -> Stint:
        state, task, words = self._state, self.task, slice(len(self.task.lengths))
        self._lay_board(order.corner, order.box)
        stride, top, left = order.box.width + 2, order.corner.row - 1, order.corner.col - 1

        def cell_at(row: Numbers | int, col: Numbers | int) -> Numbers | int:
            return (row - top) * stride + col - left

        def read(start: str, direction: str) -> Sketch:
            rows, cols = np.divmod(state[start][words], stride)
            directions, grudges = state[direction][words].copy(), self._tables["grudge"].copy()
            return Sketch(task.lengths, rows + top, cols + left, directions, grudges)

        sketch = order.sketch.cropped(order.corner, order.box)
        state["given_start"][words] = cell_at(sketch.rows, sketch.cols)
        state["given_direction"][words] = sketch.directions
        for index, spot in task.ground.pins.items():
            state["pinned_cell"][index] = cell_at(*spot.start)
        self._tables["grudge"][:] = sketch.grudges
        value = task.value_to_reach(order.value_to_beat)
        state["min_value"] = -BEYOND_REACH if value is None else value
        state["origin"], state["random_bits"], state["found"] = (-top, -left), order.seed | 1, False
        state["work_left"] = work = int(seconds * _WORK_PER_SECOND)
        unjudged = 0 if task.is_whole else ANNEALING.unjudged_share
        state["work_when_finds_count"] = int(work * (1 - unjudged))

        anneal(state, order.temperature)

        return Stint(
            sketch=read("start", "direction"),
            found=read("found_start", "found_direction") if state["found"] else None,
            shortfall=float(state["shortfall"]),
            seconds=(work - int(state["work_left"])) / _WORK_PER_SECOND,
            moves=int(state["moves"]),
        )

    def _lay_board(self, corner: Cell, box: Box) -> None:
        closed, lanes = np.pad(self.task.ground.closed(corner, box), 1), lanes_for(*box)
        self._state["width"], self._state["height"], self._state["lane_count"] = *box, lanes
        self._attach("closed", closed.ravel())
        self._allocate("cells", closed.size)
        self._allocate("first_cell", lanes + 1)
        self._allocate("crossable", lanes * min(self._letter_kinds, LETTER_PLANES) + OVERRUN)

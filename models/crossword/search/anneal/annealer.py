"""The Python side of the compiled annealer: a problem in, layouts out."""

import mmap
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword import letters
from gridwright.models.crossword.layout import Spot
from gridwright.models.crossword.objectives import INTERSECTIONS, WORDS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import MAX_WORD_LENGTH
from gridwright.models.crossword.search.anneal.schedule import anneal
from gridwright.models.crossword.search.anneal.state import (
    BLANK,
    HORIZONTAL,
    NONE,
    STATE,
    VERTICAL,
    State,
)
from gridwright.models.crossword.search.anneal.tuning import Tuning
from gridwright.models.geometry import Box, Cell, Direction

_CODES = {Direction.ACROSS: HORIZONTAL, Direction.DOWN: VERTICAL}
_DIRECTIONS = {code: direction for direction, code in _CODES.items()}
_WORK_PER_SECOND = 7e8


@dataclass(frozen=True)
class Sketch:
    """Where each word lies on a board that may be unfinished. Unplaced words have no direction."""

    rows: NDArray[np.int64]
    cols: NDArray[np.int64]
    directions: NDArray[np.int64]
    grudges: NDArray[np.float64]

    @classmethod
    def of(cls, word_count: int, spots: dict[int, Spot]) -> "Sketch":
        rows, cols, directions = np.full((3, word_count), NONE, dtype=np.int64)
        sketch = cls(rows, cols, directions, np.zeros(word_count))
        for index, (start, direction) in spots.items():
            sketch.rows[index], sketch.cols[index] = start
            sketch.directions[index] = _CODES[direction]
        return sketch

    def spots(self) -> list[tuple[int, Spot]]:
        triples = zip(self.rows.tolist(), self.cols.tolist(), self.directions.tolist(), strict=True)
        return [
            (index, Spot(Cell(row, col), _DIRECTIONS[code]))
            for index, (row, col, code) in enumerate(triples)
            if code != NONE
        ]

    @property
    def extent(self) -> int:
        """The most lines between the starts of two words."""
        placed = self.directions != NONE
        return int(max(np.ptp(self.rows[placed]), np.ptp(self.cols[placed]))) if placed.any() else 0

    def fitted(self, box: Box, lengths: NDArray[np.int64], share: float | None) -> "Sketch":
        """Cropped to a box, after moving this share of the spare room to the top and left."""
        placed = self.directions != NONE
        if not placed.any():
            return self
        moved, inside = [], placed
        for starts, axis, room in (
            (self.rows, VERTICAL, box.height),
            (self.cols, HORIZONTAL, box.width),
        ):
            spans = np.where(self.directions == axis, lengths, 1)
            if share is not None:
                first, end = starts[placed].min(), (starts + spans)[placed].max()
                starts = starts - first + round(share * (room - (end - first)))
            inside = inside & (starts >= 0) & (starts + spans <= room)
            moved.append(starts)
        return Sketch(moved[0], moved[1], np.where(inside, self.directions, NONE), self.grudges)


@dataclass(frozen=True)
class Stint:
    """What came of one run of the compiled loop."""

    sketch: Sketch
    found: Sketch | None
    shortfall: float
    """The words and crossings that the board lacked, on average."""
    seconds: float
    """The nominal time that its work takes."""
    moves: int


def new_state() -> State:
    """Zeroed memory from the system, which provides each page only when it is first used."""
    return np.frombuffer(mmap.mmap(-1, STATE.itemsize, access=mmap.ACCESS_COPY), STATE)[0]


class Annealer:
    """One board, for one thread at a time."""

    def __init__(self, problem: Problem, goal: Goal, tuning: Tuning) -> None:
        self._problem = problem
        self._count = len(problem.words)
        self._state = state = new_state()
        for name, value in tuning._asdict().items():
            state[name] = value
        state["wants_more_words"] = goal is WORDS
        state["wants_more_crossings"] = goal is INTERSECTIONS
        self._enter_words()
        self._enter_wishes()

    def _enter_words(self) -> None:
        # The commonest letters come first, so that each has a bitboard plane to itself.
        counts = Counter(letter for word in self._problem.words for letter in word)
        codes = {letter: code for code, (letter, _) in enumerate(counts.most_common(), BLANK + 1)}
        codes[letters.BLANK] = BLANK
        self._state["word_count"] = self._count
        for index, word in enumerate(self._problem.words):
            self._state["length"][index] = len(word)
            self._state["text"][index, : len(word)] = [codes[letter] for letter in word]
        self._state["required"][self._problem.required] = True

    def _enter_wishes(self) -> None:
        state, problem = self._state, self._problem
        state["anchored"], state["max_aspect"] = problem.anchored, problem.max_aspect or 0
        state["pinned_direction"] = state["pinned_cell"] = NONE
        for index, pin in problem.pins:
            state["pinned_direction"][index] = _CODES[pin.direction]
        for word, mate in (*problem.crossed, *(words[::-1] for words in problem.crossed)):
            if state["mate_count"][word] < MAX_WORD_LENGTH:  # More could never all cross it.
                state["mates"][word, state["mate_count"][word]] = mate
                state["mate_count"][word] += 1
        state["rival_count"], state["max_shared"] = len(problem.rivals), problem.max_shared
        for number, rival in enumerate(problem.rivals):
            for first, second in rival:
                state["rivals_crossing"][[first, second], [second, first]] |= 1 << number

    def run(
        self,
        question: Problem,
        box: Box,
        sketch: Sketch,
        temperature: float,
        seconds: float,
        seed: int,
    ) -> Stint:
        """Anneal a sketch that lies within the box. The box must have room for every pin."""
        state, words, stride = self._state, slice(self._count), box.width + 2
        state["width"], state["height"] = box
        state["min_words"], state["min_crossings"] = question.min_words, question.min_crossings
        state["given_start"][words] = (sketch.rows + 1) * stride + sketch.cols + 1
        state["given_direction"][words] = sketch.directions
        for index, pin in self._problem.pins:
            if pin.cell:
                state["pinned_cell"][index] = (pin.cell.row + 1) * stride + pin.cell.col + 1
        state["grudge"][words] = sketch.grudges
        state["random_bits"], state["found"] = seed | 1, False
        state["work_left"] = work = int(seconds * _WORK_PER_SECOND)

        anneal(state, temperature)

        def read(start: str, direction: str) -> Sketch:
            rows, cols = np.divmod(state[start][words], stride)
            return Sketch(
                rows - 1, cols - 1, state[direction][words].copy(), state["grudge"][words].copy()
            )

        return Stint(
            sketch=read("start", "direction"),
            found=read("found_start", "found_direction") if state["found"] else None,
            shortfall=float(state["shortfall"]),
            seconds=(work - int(state["work_left"])) / _WORK_PER_SECOND,
            moves=int(state["moves"]),
        )

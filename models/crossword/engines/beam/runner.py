"""The Python side of the compiled search: a problem in, layouts out."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword import letters
from gridwright.models.crossword.engines.beam.kernel.chain import run_chain
from gridwright.models.crossword.engines.beam.kernel.lexicon import enter_words
from gridwright.models.crossword.engines.beam.kernel.state import (
    BLANK,
    CURRENT,
    MARGIN,
    PLACEMENT,
    RECORD,
    STATE,
)
from gridwright.models.crossword.engines.beam.task import BeamTask
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.geometry import Cell, Direction
from gridwright.models.jit.state import StateMemory

_WAYS = tuple(Direction)
_WORK_PER_SECOND = 5.5e8
_ALL_CELLS = 2**64 - 1


class PackedLayout(NamedTuple):
    """A layout as the compiled search holds it."""

    placements: NDArray[np.void] = np.zeros(0, PLACEMENT)
    worth: float = 0
    footprint: int = 0

    @classmethod
    def of(cls, layout: Layout, task: BeamTask) -> "PackedLayout":
        """Empty, if the layout is too large for the board."""
        if not (task.problem.shape or task.frame.holds(layout.box)):
            return cls()
        placements, worth = [], sum(map(task.word_worth, layout.spots))
        for index, ((row, col), direction) in layout.spots.items():
            way = _WAYS.index(direction)
            line, start = (col, row) if way else (row, col)
            cells = (1 << len(layout.words[index])) - 1 << start + MARGIN
            placements.append((cells, task.numbers[index], way, line + MARGIN, start + MARGIN))
        worth += sum(map(task.letter_worth, layout.crossed_letters.values()))
        worth += task.parameters.wish_worth * len(task.problem.crossed)
        corners = {
            (row + i, col + j) for row, col in layout.words_in for i in (0, 1) for j in (0, 1)
        }
        return cls(np.array(placements, PLACEMENT), worth, len(corners))

    def layout(self, task: BeamTask) -> Layout:
        spots = []
        for _, word, way, line, start in self.placements.tolist():
            row, col = (start, line) if way else (line, start)
            spots.append((task.indices[word], Spot(Cell(row - MARGIN, col - MARGIN), _WAYS[way])))
        return task.problem.layout(spots)


class BeamRun(NamedTuple):
    """The result of one run of the compiled loop."""

    chain: PackedLayout
    found: Layout | None
    """The best layout seen, if it beat the score that it had to."""
    score: int
    seconds: float
    """Its counted work, as a nominal time."""


class BeamRunner:
    """The memory of one search, for one thread at a time."""

    def __init__(self, task: BeamTask) -> None:
        self._task = task
        self._state = state = StateMemory(STATE, _WORK_PER_SECOND)
        state.update(task.parameters._asdict() | {"frame": task.frame})
        self._enter_words()
        if shape := task.problem.shape:
            state["shape"], state["walls"] = shape.box, _ALL_CELLS
            for row, col in shape.cells:
                state["walls"][0, row + MARGIN] ^= np.uint64(1 << col + MARGIN)
                state["walls"][1, col + MARGIN] ^= np.uint64(1 << row + MARGIN)

    def _enter_words(self) -> None:
        task, state = self._task, self._state
        words = [task.problem.words[index] for index in task.indices]
        # The commonest letters come first, so that they do not share one of the 64 kinds.
        counts = Counter(letter for word in words for letter in word if letter != letters.BLANK)
        alphabet = [letters.BLANK, *(letter for letter, _ in counts.most_common())]
        codes = {letter: code for code, letter in enumerate(alphabet, BLANK)}
        enter_words(state, [[codes[letter] for letter in word] for word in words])

        for name in "word_worth", "word_score", "promise":
            state[name] = list(map(getattr(task, name), task.indices))
        for name in "letter_worth", "letter_score":
            state[name] = list(map(getattr(task, name), alphabet))
        state["needed_worth"], state["wish_score"] = task.all_needed_worth, task.needed_score
        for (first, second), wish in task.wishes.items():
            if first in task.numbers and second in task.numbers:
                pair = [task.numbers[first], task.numbers[second]]
                state["wish"][pair, pair[::-1]] = wish

    def run(
        self, chain: PackedLayout, to_beat: int, temperature: float, seconds: float, seed: int
    ) -> BeamRun:
        state, current = self._state, self._state["layouts"][CURRENT]
        current["placements"][: len(chain.placements)] = chain.placements
        current["count"] = len(chain.placements)
        current["worth"], current["footprint"] = chain.worth, chain.footprint
        state["record_score"] = to_beat
        for name in "noise", "lead_margin":
            state[name] = getattr(self._task.parameters, name) * temperature
        used = state.run(run_chain, temperature, seconds=seconds, seed=seed)
        score = int(state["record_score"])
        found = self._read(RECORD).layout(self._task) if score > to_beat else None
        return BeamRun(self._read(CURRENT), found, score, used)

    def _read(self, which: int) -> PackedLayout:
        layout = self._state["layouts"][which]
        placements = layout["placements"][: layout["count"]].copy()
        return PackedLayout(placements, float(layout["worth"]), int(layout["footprint"]))

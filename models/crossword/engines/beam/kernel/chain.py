"""The compiled loop: remove words, regrow the layout, and apply the Metropolis rule."""

from math import log

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.beam.kernel.board import toggle, worth_and_score
from gridwright.models.crossword.engines.beam.kernel.regrow import regrow
from gridwright.models.crossword.engines.beam.kernel.ruin import ruin
from gridwright.models.crossword.engines.beam.kernel.state import (
    CURRENT,
    MARGIN,
    RECORD,
    TRIAL,
    Placements,
)
from gridwright.models.jit import bits
from gridwright.models.jit.bits import BITS
from gridwright.models.jit.compiled import compiled, entry_point
from gridwright.models.jit.state import State, below, uniform


@entry_point
def run_chain(states: NDArray[np.void], temperature: float) -> None:
    """Step from the current layout until the work is used up, noting each new record."""
    state: State = states[0]
    current, trial = state.layouts[CURRENT], state.layouts[TRIAL]
    while state.work_left > 0:
        ruin(state)
        if not trial.count and not _start_from_one_word(state):
            continue
        acceptable = current.worth + temperature * log(uniform(state))
        regrow(state, acceptable)
        score = _clear_and_score(state)
        if score > state.record_score and trial.worth > -np.inf:
            state.record_score = score
            _copy_trial(state, state.layouts[RECORD])
        if trial.worth >= acceptable:
            _copy_trial(state, current)


@compiled
def _start_from_one_word(state: State) -> bool:
    """Make the trial layout one random word. Returns whether that fits the shape and the frame."""
    trial = state.layouts[TRIAL]
    word, way = below(state, state.word_count), below(state, 2)
    length = state.length[word]
    start, line = (BITS - length) // 2, BITS // 2
    if state.shape[0]:
        start = MARGIN + below(state, max(state.shape[way] - length + 1, 1))
        line = MARGIN + below(state, state.shape[way ^ 1])
    placement = trial.placements[0]
    placement.word, placement.way, placement.line, placement.start = word, way, line, start
    placement.cells, trial.count = bits.run_of(start, length), 1
    return bool(length <= state.frame[way] and not placement.cells & state.walls[way, line])


@compiled
def _clear_and_score(state: State) -> int:
    """Clear the trial layout off the board, adding up its score."""
    trial, score = state.layouts[TRIAL], 0
    for placement in trial.placements[: trial.count]:
        score += worth_and_score(state, placement)[1]
        toggle(state, placement)
    return score


@compiled
def _copy_trial(state: State, layout: Placements) -> None:
    trial = state.layouts[TRIAL]
    layout.worth, layout.footprint, layout.count = trial.worth, trial.footprint, trial.count
    for index in range(trial.count):
        layout.placements[index] = trial.placements[index]

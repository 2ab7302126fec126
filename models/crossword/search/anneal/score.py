"""How good the board is, and whether it is a layout that was asked for."""

import numpy as np

from gridwright.models.crossword.search.anneal.spots import count_free
from gridwright.models.crossword.search.anneal.state import NONE, VERTICAL, State
from gridwright.models.crossword.search.compiled import compiled, lowest_bit

_FLAW_PENALTY = 1.5
_WISHED_WORD_PENALTY = 4.0


@compiled
def score(state: State) -> float:
    """More is better."""
    total = state.crossing_reward * state.crossings - _FLAW_PENALTY * _flaws(state)
    if state.room_reward:
        total += state.room_reward * count_free(state)
    for slot in range(state.unplaced_count):
        word = state.unplaced[slot]
        total -= state.word_penalty + state.letter_penalty * state.length[word] + state.grudge[word]
        if state.mate_count[word] or state.pinned_direction[word] != NONE:
            total -= _WISHED_WORD_PENALTY
    return float(total)


@compiled
def shortfall(state: State) -> int:
    """How many words and crossings the board is short of a layout within the limits."""
    missing = 0
    for slot in range(state.unplaced_count):
        missing += state.required[state.unplaced[slot]]
    missing = max(missing, state.min_words - state.word_count + state.unplaced_count)
    missing += max(0, state.min_crossings - state.crossings)
    return int(missing or _flaws(state))


@compiled
def _flaws(state: State) -> int:
    """How far the board is from the wishes that no single word can honour."""
    flaws = max(0, state.island_count - 1) + (_excess_shared(state) if state.rival_count else 0)
    return flaws + (_shape_flaws(state) if state.anchored or state.max_aspect else 0)


@compiled
def _shape_flaws(state: State) -> int:
    """Lines too many for the aspect limit, and empty lines above or left of a pinned layout."""
    top, left, bottom, right = state.height, state.width, 1, 1
    stride = np.uint32(state.step[VERTICAL])
    for word in range(state.word_count):
        direction = state.direction[word]
        if direction != NONE:
            row, col = divmod(np.uint32(state.start[word]), stride)
            top, left = min(top, row), min(left, col)
            bottom = max(bottom, row + (state.length[word] - 1) * direction)
            right = max(right, col + (state.length[word] - 1) * (1 - direction))
    state.work_left -= 3 * state.word_count
    flaws = top + left - 2 if state.anchored else 0
    height, width = max(1, bottom - top + 1), max(1, right - left + 1)
    short, long = min(height, width), max(height, width)
    if state.max_aspect and long / short > state.max_aspect:
        flaws += 1 + int(long / state.max_aspect - short)
    return int(flaws)


@compiled
def _excess_shared(state: State) -> int:
    """Crossings in common with each earlier version, beyond those allowed."""
    for rival in range(state.rival_count):
        state.shared[rival] = 0
    for word in range(state.word_count):
        for slot in range(state.degree[word] if state.direction[word] == VERTICAL else 0):
            rivals = np.int64(state.rivals_crossing[word, state.neighbours[word, slot]])
            while rivals:
                state.shared[lowest_bit(rivals)] += 1
                rivals &= rivals - 1
    state.work_left -= 8 * state.word_count
    excess = 0
    for rival in range(state.rival_count):
        excess += max(0, state.shared[rival] - state.max_shared)
    return excess

"""Finding every legal spot for a word at once, in the bitboards, and choosing one."""

import numpy as np

from gridwright.models.crossword.engines.anneal.kernel.board import (
    line_length,
    placed_count,
    plane_of,
    put,
)
from gridwright.models.crossword.engines.anneal.kernel.rules import (
    REFUSED,
    penalty_of_spot,
    reward_for_cells,
)
from gridwright.models.crossword.engines.anneal.kernel.state import (
    BLANK,
    EMPTY,
    LANE_BITS,
    LANES_AT_ONCE,
    NONE,
)
from gridwright.models.jit.bits import count_bits, lowest_bit
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, uniform, view


@compiled
def _lane_count(state: State) -> int:
    """The number of lanes. Rounding it tells the compiler that vector loops leave no remainder."""
    return natural(state.lane_count) & -LANES_AT_ONCE


@compiled
def _refresh_free(state: State) -> None:
    if not state.free_is_stale:
        return
    state.free_is_stale = False
    for lane in range(_lane_count(state)):
        filled = state.filled[lane]
        state.free[lane] = state.inside[lane] & ~(filled | filled << 1 | filled >> 1)
    for direction in range(2):
        # A band's first line lies beside the last line of the band before.
        band = natural(state.first_lane[direction])
        next_band = natural(band + line_length(state, direction) + 1)
        for lane in range(state.first_lane[direction + 1] - next_band):
            state.free[band + lane] &= ~(state.filled[next_band + lane] << LANE_BITS - 1)
        for lane in range(state.first_lane[direction + 1] - next_band):
            state.free[next_band + lane] &= ~(state.filled[band + lane] >> LANE_BITS - 1)


@compiled
def count_free(state: State) -> int:
    _refresh_free(state)
    count = 0
    for lane in range(_lane_count(state)):
        count += count_bits(state.free[lane])
    return count


@compiled
def _mark_spots(state: State, word: int) -> None:
    """Set the bit just before each spot where the word fits, and where it would cross."""
    _refresh_free(state)
    lanes, length = _lane_count(state), state.length[word]
    state.work_left -= length * (4 + lanes // 16)
    beyond, crossable = natural(length + 1), view(state.crossable)
    for lane in range(lanes):
        state.fitting[lane] = ~(state.filled[lane] | state.filled[lane + beyond])
        state.crossing[lane] = 0
    for k in range(length):
        ahead, plane = natural(k + 1), natural(plane_of(state, state.text[word, k]) + k + 1)
        for lane in range(lanes):
            same_letter = crossable[lane + plane]
            state.fitting[lane] &= state.free[lane + ahead] | same_letter
            state.crossing[lane] |= same_letter


@compiled
def _rate(state: State, word: int, start: int, direction: int) -> float:
    """A spot's crossings, plus random noise, plus what rules reward or less what they penalise."""
    cells, step = view(state.cells), state.step[direction]
    crossings, agrees = 0, True
    for k in range(state.length[word]):
        letter = cells[natural(start + k * step)].letter
        crossings += letter != EMPTY
        agrees &= (letter == EMPTY) | ((letter == state.text[word, k]) & (letter != BLANK))
    state.work_left -= 10 + state.length[word]
    if not agrees or state.pinned_direction[word] == 1 - direction:
        return -REFUSED
    rating = crossings + state.noise * uniform(state)
    if state.allowed.length:
        rating += reward_for_cells(state, word, start, direction)
    if state.first_guide[word] < state.first_guide[word + 1]:
        rating -= penalty_of_spot(state, word, start, direction)
    return float(rating)


@compiled
def _keep_crossing_spots(state: State, word: int) -> bool:
    """Strike out the spots that cross nothing. A pinned word has one spot, crossing or not."""
    if state.pinned_cell[word] != NONE:
        for lane in range(_lane_count(state)):
            state.crossing[lane] = 0
        cell, direction = view(state.cells)[state.pinned_cell[word]], state.pinned_direction[word]
        state.crossing[cell.lane[direction] - 1] = cell.bit[direction]
    elif not placed_count(state):
        return True
    anywhere = np.uint32(0)
    for lane in range(_lane_count(state)):
        state.fitting[lane] &= state.crossing[lane]
        anywhere = np.uint32(anywhere | state.fitting[lane])
    return bool(anywhere)


@compiled
def insert(state: State, word: int) -> bool:
    """Put a word at its best legal spot, if it has one."""
    word = natural(word)
    _mark_spots(state, word)
    if not _keep_crossing_spots(state, word):
        return False
    best_rating, best_start, best_direction = -REFUSED, NONE, NONE
    for lane in range(_lane_count(state)):
        spots = np.uint64(state.fitting[lane])
        while spots:
            line = np.int64(lowest_bit(spots))
            spots &= spots - np.uint64(1)
            direction = int(lane + 1 >= state.first_lane[1])
            start = view(state.first_cell)[lane + 1] + line * state.step[1 - direction]
            rating = _rate(state, word, start, direction)
            if rating > best_rating:
                best_rating, best_start, best_direction = rating, start, direction
    if best_start != NONE:
        put(state, word, natural(best_start), natural(best_direction))
    return best_start != NONE

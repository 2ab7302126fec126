"""Putting words on the board and taking them off, with a log to undo it."""

from gridwright.models.crossword.schema import MAX_WORD_LENGTH
from gridwright.models.crossword.search.anneal.state import (
    EMPTY,
    HORIZONTAL,
    LANE_BITS,
    LANES_AT_ONCE,
    LETTER_PLANES,
    NONE,
    VERTICAL,
    State,
)
from gridwright.models.crossword.search.compiled import compiled, natural

_WORK_PER_LETTER = 9


@compiled
def clear(state: State) -> None:
    """Empty the board, for a box of the state's width and height."""
    state.step[HORIZONTAL], state.step[VERTICAL] = 1, state.width + 2
    for cell in range((state.width + 2) * (state.height + 2)):
        state.letter[cell] = EMPTY
        state.owner[cell, HORIZONTAL] = state.owner[cell, VERTICAL] = NONE
    state.crossings = state.changed_count = state.loose_count = 0
    state.unplaced_count = state.word_count
    for word in range(state.word_count):
        state.unplaced[word] = state.unplaced_slot[word] = word
        state.direction[word] = NONE
        state.degree[word] = 0
        state.is_changed[word] = False
    _lay_lanes(state)


@compiled
def line_length(state: State, direction: int) -> int:
    return int(state.height if direction == VERTICAL else state.width)


@compiled
def _lay_lanes(state: State) -> None:
    """Each band of 32 lines has a lane for each cell along them, then one as a wall."""
    state.first_lane[HORIZONTAL] = 1
    for direction in range(2):
        bands = -(-line_length(state, 1 - direction) // LANE_BITS)
        lanes = bands * (line_length(state, direction) + 1)
        state.first_lane[direction + 1] = state.first_lane[direction] + lanes
    state.lane_count = -(-(state.first_lane[2] - 1) // LANES_AT_ONCE) * LANES_AT_ONCE
    overrun = MAX_WORD_LENGTH + 2
    for lane in range(state.lane_count + overrun):
        state.inside[lane] = state.filled[lane] = state.free[lane] = 0
    for lane in range(state.lane_count * LETTER_PLANES + overrun):
        state.crossable[lane] = 0
    state.free_is_stale = True

    for direction in range(2):
        length = line_length(state, direction)
        for line in range(line_length(state, 1 - direction)):
            for along in range(length):
                cell = (along + 1) * state.step[direction] + (line + 1) * state.step[1 - direction]
                lane = state.first_lane[direction] + line // LANE_BITS * (length + 1) + along
                state.lane_of[cell, direction] = lane
                state.bit_of[cell, direction] = 1 << line % LANE_BITS
                state.inside[lane] |= state.bit_of[cell, direction]
                if line % LANE_BITS == 0:
                    state.first_cell[lane] = cell


@compiled
def plane_of(state: State, letter: int) -> int:
    """Where a letter's lanes begin in `crossable`."""
    return natural(natural(letter) % LETTER_PLANES * state.lane_count)


@compiled
def _toggle(state: State, cell: int, letter: int, direction: int, is_crossing: bool) -> None:
    """Enter a word's letter in the bitboards, or strike it out: each undoes the other."""
    plane = plane_of(state, letter)
    lane, bit = state.lane_of[cell, direction], state.bit_of[cell, direction]
    if is_crossing:
        state.crossable[plane + lane] ^= bit
    else:
        other_lane, other_bit = (
            state.lane_of[cell, 1 - direction],
            state.bit_of[cell, 1 - direction],
        )
        state.filled[lane] ^= bit
        state.filled[other_lane] ^= other_bit
        state.crossable[plane + other_lane] ^= other_bit


@compiled
def put(state: State, word: int, start: int, direction: int) -> None:
    _log(state, word)
    state.start[word], state.direction[word] = start, direction
    state.unplaced_count -= 1
    slot, last = state.unplaced_slot[word], state.unplaced[state.unplaced_count]
    state.unplaced[slot], state.unplaced_slot[last] = last, slot
    for k in range(state.length[word]):
        cell = natural(start + k * state.step[direction])
        other = state.owner[cell, 1 - direction]
        state.owner[cell, direction] = word
        state.letter[cell] = state.text[word, k]
        _toggle(state, cell, state.text[word, k], direction, other != NONE)
        if other != NONE:
            _link(state, word, other)


@compiled
def take(state: State, word: int) -> None:
    """Take a word off, and note in `loose` each word that it crossed."""
    _log(state, word)
    direction = state.direction[word]
    state.direction[word] = NONE
    state.degree[word] = 0
    state.unplaced[state.unplaced_count], state.unplaced_slot[word] = word, state.unplaced_count
    state.unplaced_count += 1
    for k in range(state.length[word]):
        cell = natural(state.start[word] + k * state.step[direction])
        other = state.owner[cell, 1 - direction]
        state.owner[cell, direction] = NONE
        _toggle(state, cell, state.text[word, k], direction, other != NONE)
        if other == NONE:
            state.letter[cell] = EMPTY
        else:
            _unlink(state, other, word)
            note_loose(state, other, cell)


@compiled
def note_loose(state: State, word: int, cell: int) -> None:
    state.loose[state.loose_count, 0], state.loose[state.loose_count, 1] = word, cell
    state.loose_count += 1


@compiled
def _link(state: State, word: int, other: int) -> None:
    state.crossings += 1
    state.neighbours[word, state.degree[word]] = other
    state.neighbours[other, state.degree[other]] = word
    state.degree[word] += 1
    state.degree[other] += 1


@compiled
def _unlink(state: State, word: int, gone: int) -> None:
    state.crossings -= 1
    slot = 0
    while state.neighbours[word, slot] != gone:
        slot += 1
    state.degree[word] -= 1
    state.neighbours[word, slot] = state.neighbours[word, state.degree[word]]


@compiled
def _log(state: State, word: int) -> None:
    state.free_is_stale = True
    state.work_left -= _WORK_PER_LETTER * state.length[word]
    if not state.is_changed[word]:
        state.is_changed[word] = True
        state.changed[state.changed_count] = word
        state.changed_count += 1
        state.old_start[word], state.old_direction[word] = state.start[word], state.direction[word]


@compiled
def _has_moved(state: State, word: int) -> bool:
    if state.direction[word] != state.old_direction[word]:
        return True
    return bool(state.direction[word] != NONE and state.start[word] != state.old_start[word])


@compiled
def anything_moved(state: State) -> bool:
    moved = False
    for entry in range(state.changed_count):
        moved |= _has_moved(state, state.changed[entry])
    return moved


@compiled
def commit(state: State) -> None:
    for entry in range(state.changed_count):
        state.is_changed[state.changed[entry]] = False
    state.changed_count = state.loose_count = 0


@compiled
def undo(state: State) -> None:
    for entry in range(state.changed_count):
        word = state.changed[entry]
        if state.direction[word] != NONE and _has_moved(state, word):
            take(state, word)
    for entry in range(state.changed_count):
        word = state.changed[entry]
        if _has_moved(state, word):
            put(state, word, state.old_start[word], state.old_direction[word])
    commit(state)

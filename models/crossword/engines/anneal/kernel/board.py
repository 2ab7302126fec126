"""Putting words on the board and taking them off, with a log to undo it."""

from gridwright.models.crossword.engines.anneal.kernel.state import (
    EMPTY,
    HORIZONTAL,
    LANE_BITS,
    LETTER_PLANES,
    NONE,
    OVERRUN,
    VERTICAL,
)
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, below, view

_WORK_PER_LETTER = 9


@compiled
def clear(state: State) -> None:
    """Empty the board, for a box of the state's width and height."""
    state.step[HORIZONTAL], state.step[VERTICAL] = 1, state.width + 2
    for cell in view(state.cells):
        cell.letter = EMPTY
        cell.owner[HORIZONTAL] = cell.owner[VERTICAL] = NONE
    view(state.crossings_at).fill(0)
    state.crossings = state.changed_count = state.loose_count = 0
    state.placed_worth = state.placed_gain = 0
    state.first_placed, state.first_idle = 0, state.word_count
    for word in range(state.word_count):
        state.first_idle -= state.is_spare[word]
        slot = state.first_idle if state.is_spare[word] else state.first_placed
        state.first_placed += not state.is_spare[word]
        state.roster[slot], state.roster_slot[word] = word, slot
        state.direction[word] = NONE
        state.degree[word] = 0
        state.is_changed[word] = False
    _lay_lanes(state)


@compiled
def placed_count(state: State) -> int:
    return int(state.first_idle - state.first_placed)


@compiled
def any_placed_word(state: State) -> int:
    return natural(state.roster[state.first_placed + below(state, placed_count(state))])


@compiled
def line_length(state: State, direction: int) -> int:
    return int(state.height if direction == VERTICAL else state.width)


@compiled
def _lay_lanes(state: State) -> None:
    for lane in range(state.lane_count + OVERRUN):
        state.inside[lane] = state.filled[lane] = state.free[lane] = 0
    view(state.crossable).fill(0)
    state.free_is_stale = True

    state.first_lane[HORIZONTAL] = 1
    for direction in range(2):
        length, lines = line_length(state, direction), line_length(state, 1 - direction)
        bands = -(-lines // LANE_BITS)
        state.first_lane[direction + 1] = state.first_lane[direction] + bands * (length + 1)
        for line in range(lines):
            for along in range(length):
                index = (along + 1) * state.step[direction] + (line + 1) * state.step[1 - direction]
                lane = state.first_lane[direction] + line // LANE_BITS * (length + 1) + along
                cell = view(state.cells)[index]
                cell.lane[direction], cell.bit[direction] = lane, 1 << line % LANE_BITS
                if not view(state.closed)[index]:
                    state.inside[lane] |= cell.bit[direction]
                if line % LANE_BITS == 0:
                    view(state.first_cell)[lane] = index


@compiled
def plane_of(state: State, letter: int) -> int:
    """Where a letter's lanes begin in `crossable`."""
    return natural(natural(letter) % LETTER_PLANES * state.lane_count)


@compiled
def _toggle(state: State, cell: State, letter: int, direction: int) -> None:
    """Add a word's letter to the bitboards or, if it is there, remove it."""
    plane, crossable = plane_of(state, letter), view(state.crossable)
    lane, bit = cell.lane[direction], cell.bit[direction]
    if cell.owner[direction ^ 1] != NONE:
        crossable[plane + lane] ^= bit
    else:
        other_lane, other_bit = cell.lane[direction ^ 1], cell.bit[direction ^ 1]
        state.filled[lane] ^= bit
        state.filled[other_lane] ^= other_bit
        crossable[plane + other_lane] ^= other_bit


@compiled
def move_in_roster(state: State, word: int, slot: int) -> None:
    other, own_slot = state.roster[natural(slot)], state.roster_slot[natural(word)]
    state.roster[natural(own_slot)], state.roster_slot[natural(other)] = other, own_slot
    state.roster[natural(slot)], state.roster_slot[natural(word)] = word, slot


@compiled
def put(state: State, word: int, start: int, direction: int) -> None:
    word, direction = natural(word), direction & 1
    _log(state, word)
    state.start[word], state.direction[word] = start, direction
    state.placed_worth += state.worth[word]
    state.placed_gain += state.gain[word]
    if state.is_spare[word]:
        move_in_roster(state, word, state.first_idle)
        state.first_idle += 1
    else:
        state.first_placed -= 1
        move_in_roster(state, word, state.first_placed)
    cells, step = view(state.cells), state.step[direction]
    for k in range(state.length[word]):
        cell, letter = cells[natural(start + k * step)], state.text[word, k]
        other = cell.owner[direction ^ 1]
        cell.owner[direction], cell.letter = word, letter
        _toggle(state, cell, letter, direction)
        if other != NONE:
            state.crossings += 1
            view(state.crossings_at)[natural(letter)] += 1
            _link(state, word, other)


@compiled
def take(state: State, word: int) -> None:
    """Take a word off, and note in `loose` each word that it crossed."""
    word = natural(word)
    _log(state, word)
    start, direction = state.start[word], state.direction[word] & 1
    state.direction[word] = NONE
    state.degree[word] = 0
    state.placed_worth -= state.worth[word]
    state.placed_gain -= state.gain[word]
    if state.is_spare[word]:
        state.first_idle -= 1
        move_in_roster(state, word, state.first_idle)
    else:
        move_in_roster(state, word, state.first_placed)
        state.first_placed += 1
    cells, step = view(state.cells), state.step[direction]
    for k in range(state.length[word]):
        cell, letter = cells[natural(start + k * step)], state.text[word, k]
        other = cell.owner[direction ^ 1]
        cell.owner[direction] = NONE
        _toggle(state, cell, letter, direction)
        if other == NONE:
            cell.letter = EMPTY
        else:
            state.crossings -= 1
            view(state.crossings_at)[natural(letter)] -= 1
            _unlink(state, other, word)
            _note_loose(state, natural(other), start + k * step)


@compiled
def _note_loose(state: State, word: int, cell: int) -> None:
    end = view(state.loose)[natural(state.loose_count)]
    end.word, end.cell = word, cell
    state.loose_count += 1


@compiled
def mark_unchecked(state: State, word: int) -> None:
    """Add a word's uncrossed letters to `loose`, to check later whether they touch others."""
    direction = state.direction[word]
    for k in range(state.length[word]):
        cell = state.start[word] + k * state.step[direction]
        if view(state.cells)[cell].owner[1 - direction] == NONE:
            _note_loose(state, word, cell)


@compiled
def _link(state: State, word: int, other: int) -> None:
    state.neighbours[word, state.degree[word]] = other
    state.neighbours[other, state.degree[other]] = word
    state.degree[word] += 1
    state.degree[other] += 1


@compiled
def _unlink(state: State, word: int, gone: int) -> None:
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

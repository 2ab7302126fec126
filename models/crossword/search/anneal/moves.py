"""The one move: ruin a neighbourhood of the layout, then recreate it greedily."""

from gridwright.models.crossword.search.anneal.board import line_length, put, take
from gridwright.models.crossword.search.anneal.islands import drop_small_islands
from gridwright.models.crossword.search.anneal.spots import insert
from gridwright.models.crossword.search.anneal.state import (
    EMPTY,
    NONE,
    VERTICAL,
    State,
    below,
    uniform,
)
from gridwright.models.crossword.search.compiled import compiled

_PROBES = 60
"""Cells tried, ever further from a move's centre, in search of words to remove."""
_PROBES_PER_RING = 4
_LEAST_URGENCY = 0.8
"""Words go back in by length times a chance factor, from this to 1 more."""
_WAITING_URGENCY = 3
"""A word that was out before the move gets first pick of the room, or little would change."""
_WISHED_URGENCY = 1000
"""Words that a wish ties down go back in first."""
_OVERTIME = -20_000_000
"""A move on a huge board is cut short once the run is this far over its work."""


@compiled
def ruin(state: State) -> None:
    """Take off a few words near a random letter, and those that cannot stay without them."""
    if state.unplaced_count == state.word_count:
        return
    word = _any_placed_word(state)
    for _ in range(int(state.centre_draws) - 1):
        other = _any_placed_word(state)
        word = other if state.degree[other] < state.degree[word] else word
    letter = below(state, state.length[word])
    centre = state.start[word] + letter * state.step[state.direction[word]]
    wanted = 1 + int(uniform(state) * state.ruin_size)
    for probe in range(_PROBES):
        word = _word_near(state, centre, 1 + probe // _PROBES_PER_RING)
        if word != NONE:
            take(state, word)
            wanted -= 1
            if not wanted:
                break
    drop_touching(state)
    drop_small_islands(state, int(uniform(state) * state.island_size))


@compiled
def _any_placed_word(state: State) -> int:
    word = below(state, state.word_count)
    while state.direction[word] == NONE:
        word = below(state, state.word_count)
    return word


@compiled
def _word_near(state: State, centre: int, radius: int) -> int:
    rows, cols = below(state, 2 * radius + 1) - radius, below(state, 2 * radius + 1) - radius
    cell = centre + rows * state.step[VERTICAL] + cols
    if not 0 <= cell < state.step[VERTICAL] * (state.height + 2) or state.letter[cell] == EMPTY:
        return NONE
    direction = below(state, 2)
    word = state.owner[cell, direction]
    return int(word if word != NONE else state.owner[cell, 1 - direction])


@compiled
def drop_touching(state: State) -> None:
    """Two words may lie side by side only where a third joins them: drop one if that has gone."""
    entry = 0
    while entry < state.loose_count:
        word, cell = state.loose[entry, 0], state.loose[entry, 1]
        entry += 1
        if state.direction[word] != NONE:
            sideways = state.step[1 - state.direction[word]]
            if state.letter[cell - sideways] != EMPTY or state.letter[cell + sideways] != EMPTY:
                take(state, word)


@compiled
def recreate(state: State) -> None:
    """Insert every unplaced word that will go in, roughly the longest first."""
    if state.unplaced_count == state.word_count and not state.anchored:
        _plant_first_word(state)
    waiting = _order_unplaced(state)
    for _ in range(2):
        # A word gets a second try only if another, which it might cross, went in after its first.
        failed = worth_retrying = 0
        for slot in range(waiting):
            word = state.order[slot]
            if state.work_left < _OVERTIME:
                return
            if insert(state, word):
                worth_retrying = failed
            else:
                state.order[failed] = word
                failed += 1
        waiting = worth_retrying


@compiled
def _plant_first_word(state: State) -> None:
    word = below(state, state.word_count)
    direction = state.pinned_direction[word]
    if direction == NONE:
        direction = below(state, 2)
    slack = line_length(state, direction) - state.length[word]
    if slack >= 0:
        along, line = below(state, slack + 1), below(state, line_length(state, 1 - direction))
        start = (along + 1) * state.step[direction] + (line + 1) * state.step[1 - direction]
        put(state, word, start, direction)


@compiled
def _order_unplaced(state: State) -> int:
    """Sort the unplaced words into `order` by insertion, as there are seldom more than ten."""
    for count in range(state.unplaced_count):
        word = state.unplaced[count]
        urgency = state.length[word] * (_LEAST_URGENCY + uniform(state))
        urgency += 0 if state.is_changed[word] else _WAITING_URGENCY
        urgency += _WISHED_URGENCY * (state.mate_count[word] + (state.pinned_cell[word] != NONE))
        slot = count
        while slot and state.urgency[slot - 1] < urgency:
            state.urgency[slot], state.order[slot] = state.urgency[slot - 1], state.order[slot - 1]
            slot -= 1
        state.urgency[slot], state.order[slot] = urgency, word
    state.work_left -= state.unplaced_count**2 // 8
    return int(state.unplaced_count)

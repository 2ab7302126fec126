"""The steps of a move: take off some words (ruin), then put words back greedily (recreate)."""

from gridwright.models.crossword.engines.anneal.kernel.board import (
    any_placed_word,
    mark_unchecked,
    move_in_roster,
    take,
)
from gridwright.models.crossword.engines.anneal.kernel.spots import insert
from gridwright.models.crossword.engines.anneal.kernel.state import BLANK, EMPTY, NONE, VERTICAL
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, below, uniform, view

_OVERTIME = -20_000_000
"""A move on a huge board is cut short once the run is this far over its work."""


@compiled
def ruin(state: State, centre: int) -> None:
    """Take off a few words near a cell."""
    wanted = 1 + int(uniform(state) * state.ruin_size)
    radius = probes_to_next_ring = 0
    for _ in range(state.probes):
        if not probes_to_next_ring:
            radius, probes_to_next_ring = radius + 1, state.probes_per_ring
        probes_to_next_ring -= 1
        word = _word_near(state, centre, radius)
        if word != NONE and state.pinned_cell[word] == NONE:
            take(state, word)
            wanted -= 1
            if not wanted:
                break


@compiled
def any_filled_cell(state: State) -> int:
    word = any_placed_word(state)
    for _ in range(state.centre_draws - 1):
        other = any_placed_word(state)
        word = other if state.degree[other] < state.degree[word] else word
    return any_cell_of(state, word)


@compiled
def any_cell_of(state: State, word: int) -> int:
    letter = below(state, state.length[word])
    return int(state.start[word] + letter * state.step[state.direction[word]])


@compiled
def _word_near(state: State, centre: int, radius: int) -> int:
    rows, cols = below(state, 2 * radius + 1) - radius, below(state, 2 * radius + 1) - radius
    cells, index = view(state.cells), centre + rows * state.step[VERTICAL] + cols
    if not 0 <= index < len(cells) or cells[index].letter == EMPTY:
        return NONE
    owner, direction = cells[index].owner, int(uniform(state) < 0.5)
    return int(owner[direction] if owner[direction] != NONE else owner[1 - direction])


@compiled
def drop_touching(state: State) -> None:
    """Two words may lie side by side only where a third joins them: drop one if that has gone."""
    cells, entry = view(state.cells), 0
    while entry < state.loose_count:
        end = view(state.loose)[entry]
        entry += 1
        direction = state.direction[end.word]
        if direction != NONE:
            sideways = state.step[1 - direction]
            before, after = cells[natural(end.cell - sideways)], cells[natural(end.cell + sideways)]
            if before.letter != EMPTY or after.letter != EMPTY:
                take(state, natural(end.word))


@compiled
def make_room(state: State, word: int, start: int, direction: int, spared: int) -> None:
    """Take off what a word would clash with or touch, except the words through `spared`."""
    cells, step, sideways = view(state.cells), state.step[direction], state.step[1 - direction]
    length = state.length[word]
    _vacate(state, start - step, spared)
    _vacate(state, start + length * step, spared)
    for k in range(length):
        cell, letter = cells[start + k * step], state.text[word, k]
        if cell.letter != letter or letter == BLANK or cell.owner[direction] != NONE:
            _vacate(state, start + k * step, spared)
    for k in range(length):
        if cells[start + k * step].letter == EMPTY:
            _vacate(state, start + k * step - sideways, spared)
            _vacate(state, start + k * step + sideways, spared)


@compiled
def _vacate(state: State, cell: int, spared: int) -> None:
    cells = view(state.cells)
    for direction in range(2):
        word = cells[cell].owner[direction]
        if word != NONE and cells[spared].owner[direction] != word:
            take(state, natural(word))


@compiled
def recheck_loose_ends(state: State, one: int, two: int) -> None:
    """Update `loose` after two words, or one given twice, were put down where room was made."""
    loose, cells, kept = view(state.loose), view(state.cells), 0
    for entry in range(state.loose_count):
        word, cell = loose[entry].word, loose[entry].cell
        is_crossed = min(cells[cell].owner[0], cells[cell].owner[1]) != NONE
        if word not in (one, two) and not is_crossed:
            loose[kept].word, loose[kept].cell = word, cell
            kept += 1
    state.loose_count = kept
    mark_unchecked(state, one)
    if two != one:
        mark_unchecked(state, two)


@compiled
def recreate(state: State) -> None:
    """Insert the waiting words and some spares where they go in, roughly the longest first."""
    state.queued = 0
    for slot in range(state.first_placed):
        _queue(state, state.roster[slot])
    has_spares = state.first_idle < state.word_count
    if has_spares:
        _queue_spares(state)
    count = state.queued
    state.work_left -= count**2 // 8
    for _ in range(2):
        # A word gets a second try only if another, which it might cross, went in after its first.
        failed = worth_retrying = 0
        for slot in range(count):
            word = state.order[slot]
            if state.work_left < _OVERTIME:
                return
            if insert(state, word):
                worth_retrying = failed
            else:
                state.order[failed] = word
                failed += 1
        count = worth_retrying
    if has_spares and uniform(state) < state.pruning_chance:
        _prune_spares(state)


@compiled
def _queue(state: State, word: int) -> None:
    """Sort a word into `order` by insertion, as there are seldom more than ten."""
    word = natural(word)
    urgency = state.precedence[word] + state.length[word] * (state.least_urgency + uniform(state))
    urgency += 0 if state.is_changed[word] else state.waiting_urgency
    slot = natural(state.queued)
    while slot > 0 and state.urgency[slot - 1] < urgency:
        state.urgency[slot], state.order[slot] = state.urgency[slot - 1], state.order[slot - 1]
        slot -= 1
    state.urgency[slot], state.order[slot] = urgency, word
    state.queued += 1


@compiled
def _queue_spares(state: State) -> None:
    """Queue the spare words that this move took off, and a sample of the other spare words."""
    tries_many = uniform(state) < state.many_spares_chance
    for entry in range(state.changed_count):
        word = state.changed[entry]
        is_off = state.is_spare[word] and state.direction[word] == NONE
        if is_off and (tries_many or uniform(state) < 0.5):
            _queue(state, word)
    sample = state.many_spares if tries_many else below(state, state.few_spares + 1)
    for slot in range(state.first_idle, min(state.word_count, state.first_idle + sample)):
        word = state.roster[slot + below(state, state.word_count - slot)]
        move_in_roster(state, word, slot)
        if not state.is_changed[word]:
            _queue(state, word)


@compiled
def _prune_spares(state: State) -> None:
    """Take off spare words with too few crossings. The latest go first: they may need the rest."""
    state.loose_count = 0
    for entry in range(state.changed_count - 1, -1, -1):
        word = state.changed[entry]
        if state.direction[word] != NONE and state.degree[word] < state.least_degree[word]:
            take(state, word)
    drop_touching(state)

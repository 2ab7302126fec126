"""The annealing loop, and the score that it raises."""

import math

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.anneal.kernel.board import (
    anything_moved,
    clear,
    commit,
    mark_unchecked,
    placed_count,
    put,
    undo,
)
from gridwright.models.crossword.engines.anneal.kernel.closing import close_a_block
from gridwright.models.crossword.engines.anneal.kernel.expressions import (
    evaluate,
    measure_edges,
    size_of_layout,
)
from gridwright.models.crossword.engines.anneal.kernel.islands import (
    drop_small_islands,
    keep_largest_island,
)
from gridwright.models.crossword.engines.anneal.kernel.moves import (
    any_filled_cell,
    drop_touching,
    recreate,
    ruin,
)
from gridwright.models.crossword.engines.anneal.kernel.repair import (
    cell_to_aim_at,
    choose_target,
    fetch_letter,
)
from gridwright.models.crossword.engines.anneal.kernel.rules import (
    note_broken_rules,
    penalty_of_rules,
)
from gridwright.models.crossword.engines.anneal.kernel.spots import count_free
from gridwright.models.crossword.engines.anneal.kernel.state import LEFT, NONE, TOP, Source
from gridwright.models.jit.compiled import compiled, entry_point, natural
from gridwright.models.jit.state import State, uniform, view

_WORK_PER_MOVE = 250


@entry_point
def anneal(states: NDArray[np.void], temperature: float) -> None:
    """Anneal from the given spots until the work is used up or a layout is found."""
    state: State = states[0]
    _load(state)
    moves, next_update, total_shortfall = 0, state.moves_per_penalty_update, 0.0
    missing = _shortfall(state)
    is_found = not missing and state.work_left <= state.report_below_work
    while state.work_left > 0 or is_found:
        if is_found:
            _keep_found(state)
            if not state.wants_more:
                break
            missing, is_found = 1.0, False
        state.work_left -= _WORK_PER_MOVE
        if _try_move(state, state.score + temperature * math.log(uniform(state))):
            missing = _shortfall(state)
            is_found = not missing and state.work_left <= state.report_below_work
        moves += 1
        total_shortfall += missing
        if moves == next_update:
            next_update += state.moves_per_penalty_update
            _update_penalties(state)
    state.moves = moves
    state.shortfall = total_shortfall / max(1, moves)


@compiled
def _load(state: State) -> None:
    """Put back a layout that may have been cropped, then make it legal and fill it up."""
    clear(state)
    for word in range(state.word_count):
        if state.given_direction[word] != NONE:
            put(state, word, state.given_start[word], state.given_direction[word])
    for slot in range(state.first_placed, state.first_idle):
        mark_unchecked(state, state.roster[slot])
    drop_touching(state)
    keep_largest_island(state)
    commit(state)
    measure_edges(state)
    _accept(state, 0.0)
    # A complete layout needs no further words.
    if _shortfall(state):
        recreate(state)
        keep_largest_island(state)
    _accept(state, _score(state, -math.inf))


@compiled
def _try_move(state: State, threshold: float) -> bool:
    """Make a move, and keep it if it changes the board and scores at least the threshold."""
    island_count = state.island_count
    state.island_count = 1
    # Some rules hold only in a layout of many words, so a layout could never begin under them.
    state.is_lenient = placed_count(state) < state.first_placed
    if placed_count(state):
        _disturb(state)
    recreate(state)
    # Connectivity costs the most to check, so it comes last.
    value = _score(state, threshold) if anything_moved(state) else -math.inf
    if value >= threshold and keep_largest_island(state):
        recreate(state)
        keep_largest_island(state)
        value = _score(state, threshold)
    if value >= threshold:
        _accept(state, value)
    else:
        undo(state)
        state.island_count = island_count
    return bool(value >= threshold)


@compiled
def _disturb(state: State) -> None:
    """The first half of a move: take off some words, and perhaps put one or two in a new place."""
    target = centre = NONE
    if not (uniform(state) < state.closing_chance and close_a_block(state)):
        target = choose_target(state)
        centre = any_filled_cell(state)
        if target != NONE:
            aimed = cell_to_aim_at(state, view(state.terms)[target])
            centre = centre if aimed == NONE else aimed
        ruin(state, centre)
    drop_touching(state)
    drop_small_islands(state, int(uniform(state) * state.island_size))
    if target != NONE:
        term = view(state.terms)[target]
        if term.source == Source.LETTER and uniform(state) < state.fetching_chance:
            fetch_letter(state, centre, term.letter)


@compiled
def _accept(state: State, value: float) -> None:
    commit(state)
    state.score = value
    for edge in range(4):
        state.accepted_edges[edge] = state.edges[edge]
    note_broken_rules(state)


@compiled
def _keep_found(state: State) -> None:
    """Save the layout, and ask for a better one."""
    state.found = True
    for word in range(state.word_count):
        state.found_start[word] = state.start[word]
        state.found_direction[word] = state.direction[word]
    state.min_value = _objective(state) + 1


@compiled
def _update_penalties(state: State) -> None:
    """The penalty for a word rises the longer it stays unplaced, and likewise for a broken rule."""
    extra_penalty = view(state.extra_penalty)
    for index in range(len(extra_penalty)):
        extra_penalty[index] *= state.penalty_decay
    for slot in range(state.first_placed):
        word = state.roster[slot]
        extra_penalty[word] += state.omission_penalty_step * state.required[word]
    for slot in range(state.broken_count):
        extra_penalty[state.word_count + view(state.broken)[slot]] += state.rule_penalty_step
    state.score = _score(state, -math.inf)


@compiled
def _score(state: State, at_least: float) -> float:
    """More is better. A score under `at_least` is not worked out in full."""
    total = state.placed_worth + state.crossing_reward * state.crossings
    if state.room_reward:
        total += state.room_reward * count_free(state)
    for slot in range(state.first_placed):
        total -= view(state.extra_penalty)[natural(state.roster[slot])]
    if total < at_least and not state.objective_reward:
        return float(total)
    if state.needs_edges:
        measure_edges(state)
    if state.objective_reward:
        total += state.objective_reward * _objective(state)
    total -= state.flaw_penalty * _flaws(state)
    return float(total - penalty_of_rules(state, total - at_least))


@compiled
def _objective(state: State) -> int:
    return int(state.placed_gain + evaluate(state, 0, state.objective_root))


@compiled
def _shortfall(state: State) -> float:
    """How many words, crossings and rules the board is short of a layout that beats the best."""
    missing = 0
    for slot in range(state.first_placed):
        missing += state.required[state.roster[slot]]
    missing = max(missing, state.min_words - placed_count(state))
    missing += max(0, state.min_crossings - state.crossings) + state.broken_count + _flaws(state)
    return float(missing + max(0, state.min_value - _objective(state)) / state.objective_step)


@compiled
def _flaws(state: State) -> int:
    """Count extra islands, empty lines at a fixed corner, and lines beyond the aspect limit."""
    flaws = max(0, state.island_count - 1)
    if state.cornered:
        flaws += state.edges[TOP] + state.edges[LEFT] - 2
    if state.max_aspect:
        width, height = size_of_layout(state)
        short, long = min(height, width), max(height, width)
        if long / short > state.max_aspect:
            flaws += 1 + int(long / state.max_aspect - short)
    return int(flaws)

"""The Metropolis loop: the compiled code's only entry point."""

import math

from gridwright.models.crossword.search.anneal.board import (
    anything_moved,
    clear,
    commit,
    note_loose,
    put,
    undo,
)
from gridwright.models.crossword.search.anneal.islands import keep_mainland
from gridwright.models.crossword.search.anneal.moves import drop_touching, recreate, ruin
from gridwright.models.crossword.search.anneal.score import score, shortfall
from gridwright.models.crossword.search.anneal.state import NONE, State, uniform
from gridwright.models.crossword.search.compiled import compiled, entry_point

_WORK_PER_MOVE = 250
_MOVES_PER_GRUDGE = 256
_GRUDGE_KEPT = 0.99


@entry_point
def anneal(state: State, temperature: float) -> None:
    """Go on from the given spots until the work is used up or a layout ends the run."""
    _load(state)
    current = score(state)
    moves = total_shortfall = 0
    missing = shortfall(state)
    while state.work_left > 0 or not missing:
        if not missing:
            _keep_found(state)
            missing = shortfall(state)
            if not missing:
                break
        state.work_left -= _WORK_PER_MOVE
        threshold = current + temperature * math.log(uniform(state))
        if _try_move(state, threshold):
            current, missing = score(state), shortfall(state)
        moves += 1
        total_shortfall += missing
        if state.grudge_step and moves % _MOVES_PER_GRUDGE == 0:
            _bear_grudges(state)
            current = score(state)
    state.moves = moves
    state.shortfall = total_shortfall / max(1, moves)


@compiled
def _load(state: State) -> None:
    """Put back a layout that may have been cropped, then mend it and fill it up."""
    clear(state)
    for word in range(state.word_count):
        start, direction = state.given_start[word], state.given_direction[word]
        if direction != NONE:
            put(state, word, start, direction)
    for word in range(state.word_count):
        direction = state.direction[word]
        for k in range(state.length[word] if direction != NONE else 0):
            cell = state.start[word] + k * state.step[direction]
            if state.owner[cell, 1 - direction] == NONE:
                note_loose(state, word, cell)
    drop_touching(state)
    keep_mainland(state)
    recreate(state)
    keep_mainland(state)
    commit(state)


@compiled
def _try_move(state: State, threshold: float) -> bool:
    """Make a move, and keep it if it changes the board and scores at least the threshold."""
    island_count = state.island_count
    state.island_count = 1
    ruin(state)
    recreate(state)
    # Connectivity costs the most to check, so it comes last.
    accepted = anything_moved(state) and score(state) >= threshold
    if accepted and keep_mainland(state):
        recreate(state)
        if state.anchored:
            keep_mainland(state)
        accepted = score(state) >= threshold
    if accepted:
        commit(state)
    else:
        undo(state)
        state.island_count = island_count
    return accepted


@compiled
def _keep_found(state: State) -> None:
    """Save the layout and, where the goal allows it in the same box, ask for a better one."""
    state.found = True
    for word in range(state.word_count):
        state.found_start[word] = state.start[word]
        state.found_direction[word] = state.direction[word]
    if state.wants_more_words:
        state.min_words = state.word_count - state.unplaced_count + 1
    if state.wants_more_crossings:
        state.min_crossings = state.crossings + 1


@compiled
def _bear_grudges(state: State) -> None:
    for word in range(state.word_count):
        state.grudge[word] *= _GRUDGE_KEPT
    for slot in range(state.unplaced_count):
        state.grudge[state.unplaced[slot]] += state.grudge_step

"""The Metropolis loop: the compiled code's only entry point."""

import math

from gridwright.models.crossword.engines.anneal.kernel.board import (
    anything_moved,
    clear,
    commit,
    placed_count,
    put,
    suspect,
    undo,
)
from gridwright.models.crossword.engines.anneal.kernel.closing import close_a_block
from gridwright.models.crossword.engines.anneal.kernel.handles import measure_edges
from gridwright.models.crossword.engines.anneal.kernel.islands import (
    drop_small_islands,
    keep_mainland,
)
from gridwright.models.crossword.engines.anneal.kernel.moves import drop_touching, recreate, ruin
from gridwright.models.crossword.engines.anneal.kernel.rules import note_broken_rules
from gridwright.models.crossword.engines.anneal.kernel.score import objective, score, shortfall
from gridwright.models.crossword.engines.anneal.kernel.state import NONE, State, uniform
from gridwright.models.crossword.engines.anneal.kernel.tables import view
from gridwright.models.jit.compiled import compiled, entry_point

_WORK_PER_MOVE = 250


@entry_point
def anneal(state: State, temperature: float) -> None:
    """Go on from the given spots until the work is used up or a layout ends the run."""
    _load(state)
    moves, next_grudge, total_shortfall = 0, state.moves_per_grudge, 0.0
    missing = shortfall(state)
    is_found = not missing and state.work_left <= state.work_when_finds_count
    while state.work_left > 0 or is_found:
        if is_found:
            _keep_found(state)
            if not state.wants_more:
                break
            missing, is_found = 1.0, False
        state.work_left -= _WORK_PER_MOVE
        if _try_move(state, state.score + temperature * math.log(uniform(state))):
            missing = shortfall(state)
            is_found = not missing and state.work_left <= state.work_when_finds_count
        moves += 1
        total_shortfall += missing
        if moves == next_grudge:
            next_grudge += state.moves_per_grudge
            _bear_grudges(state)
    state.moves = moves
    state.shortfall = total_shortfall / max(1, moves)


@compiled
def _load(state: State) -> None:
    """Put back a layout that may have been cropped, then mend it and fill it up."""
    clear(state)
    for word in range(state.word_count):
        if state.given_direction[word] != NONE:
            put(state, word, state.given_start[word], state.given_direction[word])
    for slot in range(state.first_placed, state.first_idle):
        suspect(state, state.roster[slot])
    drop_touching(state)
    keep_mainland(state)
    commit(state)
    measure_edges(state)
    _accept(state, 0.0)
    # A layout that is given whole has no need of more spare words.
    if shortfall(state):
        recreate(state)
        keep_mainland(state)
    _accept(state, score(state, -math.inf))


@compiled
def _try_move(state: State, threshold: float) -> bool:
    """Make a move, and keep it if it changes the board and scores at least the threshold."""
    island_count = state.island_count
    state.island_count = 1
    if placed_count(state):
        if not (uniform(state) < state.closing_chance and close_a_block(state)):
            ruin(state)
        drop_touching(state)
        drop_small_islands(state, int(uniform(state) * state.island_size))
    recreate(state)
    # Connectivity costs the most to check, so it comes last.
    value = score(state, threshold) if anything_moved(state) else -math.inf
    if value >= threshold and keep_mainland(state):
        recreate(state)
        keep_mainland(state)
        value = score(state, threshold)
    if value >= threshold:
        _accept(state, value)
    else:
        undo(state)
        state.island_count = island_count
    return bool(value >= threshold)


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
    state.min_value = objective(state) + 1


@compiled
def _bear_grudges(state: State) -> None:
    grudge = view(state.grudge)
    for index in range(len(grudge)):
        grudge[index] *= state.grudge_kept
    for slot in range(state.first_placed):
        word = state.roster[slot]
        grudge[word] += state.grudge_step * state.required[word]
    for slot in range(state.broken_count):
        grudge[state.word_count + view(state.broken)[slot]] += state.rule_grudge_step
    state.score = score(state, -math.inf)

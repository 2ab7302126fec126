"""Keeping the layout in one piece. An island is a group of words joined by crossings."""

from gridwright.models.crossword.engines.anneal.kernel.board import placed_count, take
from gridwright.models.crossword.engines.anneal.kernel.state import NONE
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, view

_WORK_PER_WORD = 8


@compiled
def _flood(state: State, word: int, limit: int) -> int:
    """List a word's island in `flooded` and return its size, stopping once past the limit."""
    state.flood_count += 1
    flood = state.flood_count
    state.flooded_by[word], state.flooded[0] = flood, word
    visited, size = 0, 1
    while visited < size <= limit:
        here = state.flooded[visited]
        visited += 1
        for slot in range(state.degree[here]):
            # Written always and counted only if new: a branch here would be mispredicted.
            there = state.neighbours[here, slot]
            state.flooded[size] = there
            size += state.flooded_by[there] != flood
            state.flooded_by[there] = flood
    state.work_left -= _WORK_PER_WORD * size
    return size


@compiled
def _drop_flooded(state: State, size: int) -> bool:
    """Take the flooded island off the board, unless a pin holds it there."""
    for slot in range(size):
        if state.pinned_cell[state.flooded[slot]] != NONE:
            return False
    for slot in range(size):
        take(state, state.flooded[slot])
    return True


@compiled
def drop_small_islands(state: State, limit: int) -> None:
    """Drop islands of up to `limit` words that the move cut off. It looks no further than that."""
    limit = min(limit, placed_count(state) // 2)
    for entry in range(state.loose_count):
        word = natural(view(state.loose)[entry].word)
        if state.direction[word] != NONE and state.degree[word] < limit:
            size = _flood(state, word, limit)
            if size <= limit:
                _drop_flooded(state, size)


@compiled
def keep_largest_island(state: State) -> bool:
    """Keep the largest island, or else those with a pin. Returns whether there were several."""
    placed = placed_count(state)
    earlier_floods, largest, kept_flood = state.flood_count, 0, NONE
    state.island_count = 1
    for slot in range(state.first_placed, state.first_idle):
        word = state.roster[slot]
        if state.flooded_by[word] <= earlier_floods:
            size = _flood(state, word, placed)
            if size == placed:
                return False
            if size > largest and not state.anchored:
                largest, kept_flood = size, state.flood_count
    earlier_floods = state.flood_count
    state.island_count = int(kept_flood != NONE)
    for word in range(state.word_count):
        flood = state.flooded_by[word]
        if state.direction[word] != NONE and flood != kept_flood and flood <= earlier_floods:
            state.island_count += not _drop_flooded(state, _flood(state, word, placed))
    return True

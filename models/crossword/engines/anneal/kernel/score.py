"""How good the board is, and whether it is a layout that was asked for."""

from gridwright.models.crossword.engines.anneal.kernel.board import placed_count
from gridwright.models.crossword.engines.anneal.kernel.handles import (
    measure_edges,
    size_of_layout,
    sum_of,
)
from gridwright.models.crossword.engines.anneal.kernel.rules import charge_for_rules
from gridwright.models.crossword.engines.anneal.kernel.spots import count_free
from gridwright.models.crossword.engines.anneal.kernel.state import LEFT, TOP, State
from gridwright.models.crossword.engines.anneal.kernel.tables import view
from gridwright.models.jit.compiled import compiled, natural


@compiled
def score(state: State, at_least: float) -> float:
    """More is better. A score under `at_least` is not worked out in full."""
    total = state.placed_worth + state.crossing_reward * state.crossings
    if state.room_reward:
        total += state.room_reward * count_free(state)
    for slot in range(state.first_placed):
        total -= view(state.grudge)[natural(state.roster[slot])]
    if total < at_least and not state.objective_reward:
        return float(total)
    if state.needs_edges:
        measure_edges(state)
    if state.objective_reward:
        total += state.objective_reward * objective(state)
    total -= state.flaw_penalty * _flaws(state)
    return float(total - charge_for_rules(state, total - at_least))


@compiled
def objective(state: State) -> int:
    return int(state.placed_gain + sum_of(state, 0, state.objective_terms))


@compiled
def shortfall(state: State) -> float:
    """How many words, crossings and rules the board is short of a layout that beats the best."""
    missing = 0
    for slot in range(state.first_placed):
        missing += state.required[state.roster[slot]]
    missing = max(missing, state.min_words - placed_count(state))
    missing += max(0, state.min_crossings - state.crossings) + state.broken_count + _flaws(state)
    return float(missing + max(0, state.min_value - objective(state)) / state.objective_step)


@compiled
def _flaws(state: State) -> int:
    """Islands too many, empty lines where the layout must start, and lines that make it thin."""
    flaws = max(0, state.island_count - 1)
    if state.cornered:
        flaws += state.edges[TOP] + state.edges[LEFT] - 2
    if state.max_aspect:
        width, height = size_of_layout(state)
        short, long = min(height, width), max(height, width)
        if long / short > state.max_aspect:
            flaws += 1 + int(long / state.max_aspect - short)
    return int(flaws)

"""Row-weighting local search, in short attempts that each stay in one neighbourhood.

An attempt removes a random candle, or under a limit on candles picks a dark cell. Each step then
lights a dark cell by the best swap of one candle for another. When no swap gains anything, a dark
cell gets more weight, which pushes the search out of the local optimum. A failed attempt is undone
back to its last placing that was as good as the best. So the rest of the room is never disturbed,
and the time that a room needs grows only with its size.
"""

from typing import Any

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.jit.compiled import compiled, entry_point
from gridwright.models.jit.state import (
    State,
    StateMemory,
    below,
    record_type,
    state_type,
    table_of,
    view,
)
from gridwright.models.lumen.search.cover import Cover, Flags

MOST_STEPS = 2000
"""Of one attempt. Attempts start short, and grow as the easy gains are used up."""
_MOST_CANDIDATES = 128
"""Of the spots that could light a cell, a step rates only so many."""
_STEPS_UNDER_A_LIMIT = 20
_FAR_CANDLES = 20
"""Under a limit, an attempt may also move any of so many random candles, from however far."""

_ROW = ("start", "u4"), ("size", "u4")
SPOT = record_type(
    *_ROW,
    ("cost", "i8"),
    ("loss", "i8"),  # For a candle, the weight of the cells that need it.
    ("relief", "i8"),  # How much of that the spot that is being rated would take over.
    ("changed", "i8"),  # The step at which its candle last came or went.
    ("chosen", "?"),
    ("is_near", "?"),
)
CELL = record_type(*_ROW, ("candles", "i4"), ("demand", "i4"), ("weight", "i4"), ("place", "i4"))
STATE = state_type(
    ("spots", table_of(SPOT)),
    ("cells", table_of(CELL)),
    ("wanted", table_of("?")),  # The placing to go on from.
    *((name, table_of("u4")) for name in ("cells_of", "spots_of", "candles_of")),
    # Lists: the cells that this attempt has left dark, the candles that it has come near, the spots
    # to flip to undo it, and the candles with some relief.
    *((name, table_of("u4")) for name in ("dark", "near", "undo", "relieved")),
    *((name, "i8") for name in ("dark_count", "near_count", "undo_count")),
    *((name, "i8") for name in ("limit", "spent", "shortfall", "best", "step", "candle_count")),
)


@entry_point
def improve(states: Any) -> None:
    """Leave in the spots' `chosen` a placing that is no worse than `wanted`."""
    state = states[0]
    for spot, wanted in enumerate(view(state.wanted)):
        if view(state.spots)[spot].chosen != wanted:
            _flip(state, spot)
    while state.work_left > 0 and state.candle_count and (state.shortfall or not state.limit):
        _attempt(state)


@compiled
def _attempt(state: State) -> None:
    spots, cells = view(state.spots), view(state.cells)
    for spot in view(state.near)[: state.near_count]:
        spots[spot].is_near = False
    for cell in view(state.dark)[: state.dark_count]:
        cells[cell].place = -1
    state.dark_count = state.near_count = 0
    state.best = before = state.shortfall if state.limit else state.spent
    allowed = state.limit or before - 1
    steps = min(MOST_STEPS, 30 + 12 * state.step // state.candle_count)
    if state.limit:
        steps = _STEPS_UNDER_A_LIMIT
        cell = below(state, len(cells))
        while cells[cell].candles:
            cell = (cell + 1) % len(cells)
        _note_dark(state, cell)
        for _ in range(_FAR_CANDLES):
            _note_near(state, _random_candle(state))
    else:
        _move(state, _random_candle(state))
    for _ in range(steps):
        if (
            state.best < before
            or state.work_left < 0
            or not (state.dark_count and state.candle_count)
        ):
            break
        _swap(state, allowed)
    while state.undo_count:
        state.undo_count -= 1
        _flip(state, view(state.undo)[state.undo_count])


@compiled
def _swap(state: State, allowed: int) -> None:
    spots, cells = view(state.spots), view(state.cells)
    state.step += 1
    recent = state.step - 1 - below(state, 2)  # A spot that changed since then must stay as it is.
    cell = cells[view(state.dark)[below(state, state.dark_count)]]
    cheapest = _least_needed(state, recent)
    if cheapest < 0:
        cheapest = _random_candle(state)
        _note_near(state, cheapest)
    best, added, removed = -1e18, -1, -1
    first = below(state, cell.size)
    for index in range(min(cell.size, _MOST_CANDIDATES)):
        spot = view(state.spots_of)[cell.start + (first + index) % cell.size]
        if not spots[spot].chosen and spots[spot].changed < recent:
            gain, candle = _rate(state, spot, cheapest, recent)
            if gain > best or (gain == best and spots[spot].changed < spots[added].changed):
                best, added, removed = gain, spot, candle
    if added >= 0:
        _move(state, added)
        while state.spent > allowed:
            _move(state, removed)
            if state.spent > allowed:  # Costs differ, and one was not enough.
                removed = _least_needed(state, state.step + 1)
    # Under a limit some cells must stay dark, so weights would only mislead.
    if best <= 0 and state.dark_count and not state.limit:
        cell = cells[view(state.dark)[below(state, state.dark_count)]]
        cell.weight += 1
        for candle in view(state.candles_of)[cell.start : cell.start + cell.candles]:
            spots[candle].loss += 1


@compiled
def _rate(state: State, spot: int, cheapest: int, recent: int) -> tuple[float, int]:
    """What a candle on this spot gains in place of the best one to remove, and which that is."""
    spots, cells, relieved = view(state.spots), view(state.cells), view(state.relieved)
    own, lit, count = spots[spot], 0, 0
    for index in view(state.cells_of)[own.start : own.start + own.size]:
        cell = cells[index]
        if cell.candles < cell.demand:
            lit += cell.weight
        elif cell.candles == cell.demand:
            for candle in view(state.candles_of)[cell.start : cell.start + cell.candles]:
                relieved[count] = candle
                count += spots[candle].relief == 0
                spots[candle].relief += cell.weight
    # A unit of cost is worth as much weight as the cheapest candle lights for it.
    rate = spots[cheapest].loss / spots[cheapest].cost
    least, removed = 0.0, cheapest
    for candle in relieved[:count]:
        other = spots[candle]
        loss, other.relief = other.loss - other.relief - rate * other.cost, 0
        is_older = other.changed < spots[removed].changed
        if other.changed < recent and (loss < least or (loss == least and is_older)):
            least, removed = loss, candle
    state.work_left -= 30 + 3 * own.size
    return lit - rate * own.cost - least, removed


@compiled
def _least_needed(state: State, recent: int) -> int:
    """The nearby candle whose removal loses the least for what it costs, or -1."""
    spots, near, least, found = view(state.spots), view(state.near), 1e18, -1
    listed, state.near_count = near[: state.near_count], 0
    for spot in listed:
        own = spots[spot]
        own.is_near, near[state.near_count] = own.chosen, spot  # Only candles stay on the list.
        state.near_count += own.chosen
        loss = own.loss / own.cost
        is_better = loss < least or (loss == least and own.changed < spots[found].changed)
        if is_better and own.chosen and own.changed < recent:
            least, found = loss, spot
    state.work_left -= 3 * len(listed)
    return found


@compiled
def _move(state: State, spot: int) -> None:
    """Flip a spot. From a placing that is as good as the best, there is nothing to undo."""
    _flip(state, spot)
    view(state.undo)[state.undo_count] = spot
    state.undo_count += 1
    score = state.shortfall if state.limit else state.spent
    is_valid = state.spent <= state.limit if state.limit else state.shortfall == 0
    if is_valid and score <= state.best:
        state.best, state.undo_count = score, 0


@compiled
def _flip(state: State, spot: int) -> None:
    """Add or remove a candle."""
    spots, cells, dark = view(state.spots), view(state.cells), view(state.dark)
    own = spots[spot]
    own.chosen, own.changed, own.loss = not own.chosen, state.step, 0
    sign = 1 if own.chosen else -1
    state.spent += sign * own.cost
    state.candle_count += sign
    state.work_left -= 100 + 8 * own.size
    for index in view(state.cells_of)[own.start : own.start + own.size]:
        cell = cells[index]
        candles = view(state.candles_of)[cell.start :]
        others = cell.candles - (not own.chosen)
        cell.candles += sign
        for place in range(others):
            if candles[place] == spot:
                candles[place] = candles[others]
            if others == cell.demand:
                spots[candles[place]].loss -= sign * cell.weight
                _note_near(state, candles[place])
        candles[others] = spot
        if others < cell.demand:
            own.loss += cell.weight
            state.shortfall -= sign
            if not own.chosen:
                _note_dark(state, index)
            elif cell.candles == cell.demand and cell.place >= 0:
                state.dark_count -= 1
                dark[cell.place] = last = dark[state.dark_count]
                cells[last].place, cell.place = cell.place, -1
    _note_near(state, spot)


@compiled
def _note_dark(state: State, cell: int) -> None:
    if view(state.cells)[cell].place < 0:
        view(state.cells)[cell].place, view(state.dark)[state.dark_count] = state.dark_count, cell
        state.dark_count += 1


@compiled
def _note_near(state: State, spot: int) -> None:
    if not view(state.spots)[spot].is_near:
        view(state.spots)[spot].is_near, view(state.near)[state.near_count] = True, spot
        state.near_count += 1


@compiled
def _random_candle(state: State) -> int:
    spots = view(state.spots)
    while True:
        spot = below(state, len(spots))
        state.work_left -= 5
        if spots[spot].chosen:
            return spot


class LocalSearch:
    """Python's side of one search. It keeps its weights from one call to the next."""

    def __init__(self, cover: Cover) -> None:
        spots, cells = np.zeros(len(cover.cost), SPOT), np.zeros(len(cover.demand), CELL)
        spots["start"], spots["size"] = cover.cells_of.starts[:-1], cover.cells_of.sizes
        cells["start"], cells["size"] = cover.spots_of.starts[:-1], cover.spots_of.sizes
        spots["cost"], spots["changed"] = cover.cost, -2
        cells["demand"], cells["weight"], cells["place"] = cover.demand, 1, -1
        self._memory = memory = StateMemory(STATE, work_per_second=6e8)
        memory.update({"spots": spots, "cells": cells, "limit": cover.limit or 0})
        memory.update({"cells_of": cover.cells_of.items, "spots_of": cover.spots_of.items})
        memory["shortfall"] = cover.demand.sum()
        memory.allocate(candles_of=len(cover.spots_of.items), dark=len(cells), near=len(spots))
        memory.allocate(undo=2 * MOST_STEPS + len(spots), relieved=len(spots) + 1)

    def improve(self, chosen: Flags, budget: Budget, seconds: float, seed: int) -> Flags:
        self._memory["wanted"] = chosen
        budget.charge(self._memory.run(improve, seconds=seconds, seed=seed))
        return np.array(self._memory["spots"]["chosen"])

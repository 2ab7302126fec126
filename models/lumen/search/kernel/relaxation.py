"""The linear relaxation of a cover, by a first-order method (ADMM with coordinate steps).

Its dual gives each cell a price, such that no spot lights cells worth more than it costs. The
prices then add up to a bound. A spot whose cells are worth too much gains a fraction of a candle,
and a cell's price rises while those fractions leave it short of light.
"""

from typing import Any

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.jit.compiled import compiled, entry_point
from gridwright.models.jit.state import State, StateMemory, state_type, table_of, view
from gridwright.models.lumen.search.cover import Cover, Flags, Reals

_CELLS_PER_STIFFNESS = 16
"""The penalty on overpriced spots grows with the cells that a spot lights. This ratio did best."""

STATE = state_type(
    ("starts", table_of("i8")),
    ("spots_of", table_of("u4")),
    ("rest", table_of("i1")),  # For each cell, how many passes will skip it.
    # `pull` is what a spot's fraction will be next, before it is clipped to between 0 and 1.
    *((name, table_of("f4")) for name in ("demand", "price", "fraction", "pull")),
    *((name, "f8") for name in ("stiffness", "highest_price", "limit")),
)


@entry_point
def iterate(states: Any) -> None:
    state = states[0]
    fraction, pull, cells = view(state.fraction), view(state.pull), len(view(state.price))
    while state.work_left > 0:
        for turn in range(2 * cells):  # Forwards and then backwards, or the method can diverge.
            _set_price(state, min(turn, 2 * cells - 1 - turn))
            if state.limit and turn == cells - 1:
                _set_price_of_a_candle(state)
        for spot in range(len(pull)):
            new = min(max(pull[spot], 0), 1)
            pull[spot] += new - fraction[spot]
            fraction[spot] = new
        state.work_left -= 3 * (len(pull) + cells)


@compiled
def _set_price(state: State, cell: int) -> None:
    starts, rest = view(state.starts), view(state.rest)
    pull, price = view(state.pull), view(state.price)
    if rest[cell]:
        rest[cell] -= 1
        return
    spots = view(state.spots_of)[starts[cell] : starts[cell + 1]]
    short, used = view(state.demand)[cell], 1
    for spot in spots:
        short -= min(max(pull[spot], np.float32(0)), np.float32(1))
        used += pull[spot] > 0
    old = price[cell]
    price[cell] = min(max(old + short / (state.stiffness * used), 0), state.highest_price)
    change = np.float32(state.stiffness * (price[cell] - old))
    if change != 0:
        for spot in spots:
            pull[spot] += change
    else:  # Its price is at a limit, and will stay there for a while.
        rest[cell] = min(8, int(30 * abs(short)))
    state.work_left -= 20 + 2 * len(spots)


@compiled
def _set_price_of_a_candle(state: State) -> None:
    """Under a limit, all spots cost the same, and that rises while too many candles are used."""
    pull, excess, used = view(state.pull), -state.limit, 1
    for value in pull:
        excess += min(max(value, 0), 1)
        used += value > 0
    for spot in range(len(pull)):
        pull[spot] -= excess / used


class Relaxation:
    """Python's side. The kernel works in units in which a typical spot costs 1."""

    def __init__(self, cover: Cover, chosen: Flags) -> None:
        """`chosen` is a good solution."""
        self._memory = memory = StateMemory(STATE, work_per_second=6e8)
        stiffness = max(0.5, cover.cells_of.sizes.mean() / _CELLS_PER_STIFFNESS)
        self._unit, memory["highest_price"] = np.median(cover.cost), np.inf
        if cover.limit:
            # A candle is worth about half of the fewest cells that one of the chosen lights alone.
            alone = cover.cells_of.fold(np.add, cover.times_lit(chosen) == 1)[chosen]
            self._unit, stiffness = max(1, alone.min() / 2), stiffness / 2
            memory["highest_price"] = 1 / self._unit
        memory["stiffness"] = stiffness
        memory["pull"] = -stiffness * cover.cost / np.median(cover.cost)
        memory.update({"starts": cover.spots_of.starts, "spots_of": cover.spots_of.items})
        memory.update({"demand": cover.demand, "limit": cover.limit or 0})
        memory.allocate(fraction=len(cover.cost), price=len(cover.demand), rest=len(cover.demand))

    def improve(self, budget: Budget, seconds: float) -> tuple[Reals, Reals]:
        """Each cell's price, and each spot's fraction of a candle."""
        budget.charge(self._memory.run(iterate, seconds=seconds, seed=1))
        return self._memory["price"].astype(float) * self._unit, self._memory["fraction"]

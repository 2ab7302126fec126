"""From a room to a cover, and from a cover to a smaller one with the same optimum."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.search.cover import Cover, Table
from gridwright.models.lumen.search.kernel import tables
from gridwright.models.lumen.search.parameters import PARAMETERS


class NoTableError(Exception):
    """The table outgrew its estimate, or the search was stopped during compiling."""


def tabulate(plan: FloorPlan, spots: Collection[Cell], budget: Budget) -> Cover:
    """Light each lightable cell, from these spots at a cost of 1. Both keep reading order."""
    places, cells = np.sort(np.array(plan.places(spots), int)), np.array(plan.lightable_places, int)
    # Reach is mutual, so where few cells are dark, the searches can start from those.
    sources, targets = (cells, places) if 2 * len(cells) < len(places) else (places, cells)
    size = plan.row_length * (len(plan.room.rows) + 2)
    visitor, number = np.full(size, len(sources)), np.full(size, -1)
    visitor[list(plan.cell_at)], number[targets] = -1, np.arange(len(targets))
    starts, queue = np.append(0, np.full(len(sources), -1)), np.zeros(size, int)
    most = len(sources) * min(plan.most_lit_by_one, len(plan.floor))
    items = np.empty(min(most, 4 * PARAMETERS.max_table_pairs), np.uint32)  # Unused pages are free.
    arguments = plan.reach, np.array(plan.steps), visitor, number, sources, starts, items, queue
    _run("spread_light", arguments, len(plan.floor), plan.pairs, budget)
    if starts[-1] < 0:
        raise NoTableError
    budget.charge(starts[-1] * PARAMETERS.seconds_per_table_pair)
    table = Table(starts, items[: starts[-1]])
    table = table if sources is places else table.transposed(len(places))
    return Cover(places, np.ones(len(places), int), np.ones(len(cells), int), table)


def reduce(cover: Cover, budget: Budget) -> Cover:
    """Drop what is dominated and take what is forced, until nothing changes or the budget ends."""
    while True:
        cover = without_dominated(cover, budget)
        choices = cover.spots_of.sizes
        if cover.limit is not None:
            always_dark = choices == 0
            cover = replace(cover, offset=cover.offset + int(always_dark.sum()))
            return cover.only(cover.cells_of.sizes > 0, ~always_dark)
        forced = cover.cells_of.fold(np.add, choices == cover.demand) > 0
        if (unneeded := cover.cells_of.sizes == 0).any() or forced.any():
            cover = cover.deciding(forced, refused=unneeded)
        if not forced.any() or budget.exhausted:
            return cover


def without_dominated(cover: Cover, budget: Budget, *, keep_spots: bool = False) -> Cover:
    """Drop a spot if others that cost no more light all that it does, as often as is demanded.

    Drop a cell if whatever lights some other cell, which demands no less, lights it too. That is
    wrong under a limit, where every cell counts.
    """

    def side(table: Table) -> tuple[Any, ...]:
        rows = len(table.sizes)
        return *table, np.ones(rows, bool), np.ones(rows, bool), np.full(rows, 2**31, np.uint32)

    spots, cells = side(cover.cells_of), side(cover.spots_of)
    found = np.zeros(max(len(cover.cost), len(cover.demand)) + 1, np.uint32)
    needed = np.maximum(cover.cells_of.fold(np.maximum, cover.demand), 1)
    passes = [] if keep_spots else [(spots, cells, cover.cost, needed, found)]
    passes += [(cells, spots, cover.demand, 0 * cover.demand, found)] * (cover.limit is None)
    while passes and not budget.exhausted:
        starts, _, kept, shrunk, _ = passes[0][0]
        if not any((rows[2] & rows[3]).any() for rows, *_ in passes):
            break
        budget.charge(np.diff(starts)[kept & shrunk].sum() * PARAMETERS.seconds_per_table_pair)
        _run("drop_dominated", passes[0], len(cover.demand), cover.pairs, budget)
        passes.reverse()
    return cover.only(spots[2], cells[2])


def _run(loop: str, arguments: tuple[Any, ...], cells: int, pairs: int, budget: Budget) -> None:
    """Run a function of `tables`: as plain Python on a small table, or else compiled."""

    def plain(given: Any) -> Any:  # Python reads a memoryview several times faster than an array.
        if isinstance(given, tuple):
            return tuple(map(plain, given))
        return given.data if isinstance(given, np.ndarray) else given

    if cells <= PARAMETERS.small_cells or pairs <= PARAMETERS.small_pairs:
        getattr(tables, loop)(*plain(arguments))
        return
    from gridwright.models.lumen.search.kernel import entry_points

    entry_points.load().wait(budget)
    if budget.stopped:
        raise NoTableError
    getattr(entry_points, loop)(arguments)

"""A room as a graph: the floor's cells, and the steps that light can take between them."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import islice
from random import Random

from gridwright.models.geometry import Cell
from gridwright.models.lumen.schema import CANDLE, FLOOR, NO_CANDLE, WALL, Objective, Room

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_STEPS = {4: _SIDES, 8: _SIDES + _CORNERS}
_SAMPLE_CELLS = 100
_SAMPLE_PAIRS = 100_000


class FloorPlan:
    """What the solvers need to know of a room.

    Attributes:
        room: the room itself, with its objective.
        floor: every cell but the walls, in reading order.
        neighbours: for each floor cell, those that are one step away.
        candles: the room's own candles.
        spots: the cells that can take an added candle.
        reach: the most steps at which a candle still lights a cell; negative if it lights none.
        dark: the cells that the room's own candles leave dark.
        most_lit_by_one: no candle lights more cells than this.
    """

    def __init__(self, room: Room) -> None:
        self.room = room
        self.strength = room.strength
        self.floor = room.cells(FLOOR + CANDLE + NO_CANDLE)
        self.neighbours = _find_neighbours(self.floor, room)
        self.candles = room.cells(CANDLE)
        self.spots = {cell for cell in self.floor if room.rows[cell.row][cell.col] == FLOOR}
        self.reach = room.strength - room.min_level
        self.dark = set(self.floor) - self.within_reach(self.candles)
        self._listed: dict[Cell, tuple[Cell, ...]] = {}

        # With no wall in the way, a candle lights a square, or with 4 moves a diamond.
        square = (2 * self.reach + 1) ** 2
        self.most_lit_by_one = square if room.moves == 8 else (square + 1) // 2

    def asking(self, objective: Objective, budget: int | None) -> "FloorPlan":
        """The same floor under another objective."""
        plan = copy(self)
        plan.room = self.room.replace(objective=objective, budget=budget)
        return plan

    def with_spots(self, spots: set[Cell]) -> "FloorPlan":
        """The same floor, with only these few of its spots."""
        lighting: dict[Cell, list[Cell]] = {cell: [] for cell in self.floor}
        for spot in sorted(spots):
            for cell in self.within_reach([spot]):
                lighting[cell].append(spot)
        plan = copy(self)
        plan.spots, plan.pairs = spots, sum(map(len, lighting.values()))
        plan.lightable = {cell for cell in self.dark if lighting[cell]}
        plan._listed = {cell: tuple(found) for cell, found in lighting.items()}
        return plan

    def lit_only_by(self, candles: Collection[Cell]) -> "FloorPlan":
        """The same floor with these candles and no others, to be counted."""
        rows = [[WALL] * len(row) for row in self.room.rows]
        for cells, symbol in (self.floor, FLOOR), (candles, CANDLE):
            for row, col in cells:
                rows[row][col] = symbol
        return FloorPlan(self.room.replace(rows=list(map("".join, rows)), objective=Objective.DARK))

    @cached_property
    def lightable(self) -> set[Cell]:
        """The dark cells that have a spot within reach."""
        return self.dark & self.within_reach(self.spots)

    def rings(self, sources: Iterable[Cell]) -> Iterator[set[Cell]]:
        """The cells at 0, 1, 2... steps from the nearest source."""
        inner: set[Cell] = set()
        ring = set(sources)
        while ring:
            yield ring
            around = set[Cell]().union(*map(self.neighbours.__getitem__, ring))
            inner, ring = ring, around - ring - inner

    def within_reach(self, cells: Iterable[Cell]) -> set[Cell]:
        """What candles on these cells would light. Equally, from where these cells can be lit."""
        return set[Cell]().union(*islice(self.rings(cells), max(0, self.reach + 1)))

    def spots_for(self, cell: Cell) -> set[Cell]:
        """The spots from which a candle would light this cell."""
        return self.within_reach([cell]) & self.spots

    def listed_spots_for(self, cell: Cell) -> tuple[Cell, ...]:
        """The same in reading order, and remembered, since rules and models all ask for them."""
        if cell not in self._listed:
            self._listed[cell] = tuple(sorted(self.spots_for(cell)))
        return self._listed[cell]

    def levels(self, added: Iterable[Cell]) -> dict[Cell, int]:
        """Each floor cell's level, once these candles have joined the room's own."""
        levels = dict.fromkeys(self.floor, 0)
        rings = self.rings([*self.candles, *added])
        for level, ring in zip(range(self.strength, 0, -1), rings, strict=False):
            levels.update(dict.fromkeys(ring, level))
        return levels

    def count_lit(self, added: Iterable[Cell]) -> int:
        return len(self.floor) - len(self.dark - self.within_reach(added))

    @cached_property
    def pairs(self) -> int:
        """About how many literals the cover formulation has."""
        return self.count_pairs(sorted(self.dark))

    def count_pairs(self, cells: list[Cell]) -> int:
        """About how many spots these cells have within reach, in all, judged from a sample."""
        sample = Random(0).sample(cells, min(len(cells), _SAMPLE_CELLS))
        found: list[int] = []
        while sample and sum(found) < _SAMPLE_PAIRS:
            found.append(len(self.spots_for(sample.pop())))
        return sum(found) * len(cells) // max(1, len(found))

    def connected_to(self, cells: Iterable[Cell]) -> set[Cell]:
        return set[Cell]().union(*self.rings(cells))

    def parts(self) -> Iterator[set[Cell]]:
        """The pieces of floor that walls seal off from each other."""
        seen: set[Cell] = set()
        for cell in self.floor:
            if cell not in seen:
                yield (part := self.connected_to([cell]))
                seen |= part


def _find_neighbours(floor: list[Cell], room: Room) -> dict[Cell, tuple[Cell, ...]]:
    # One spare row and column, which index -1 reaches too, save a test for the room's edges.
    width, height = room.box
    grid: list[list[Cell | None]] = [[None] * (width + 1) for _ in range(height + 1)]
    for cell in floor:
        grid[cell.row][cell.col] = cell

    def around(row: int, col: int) -> tuple[Cell, ...]:
        found = [grid[row + down][col + right] for down, right in _STEPS[room.moves]]
        return tuple(filter(None, found))

    return {cell: around(*cell) for cell in floor}

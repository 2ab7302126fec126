"""A room as a graph: the floor's cells, and the steps that light can take between them.

For speed, a cell also has a *place*: its number in reading order, in the room with a wall around
it. A step is then an addition, and never leaves the grid.
"""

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
        cell_at: the same, by place.
        steps: what each step of light adds to a place.
        candles: the room's own candles.
        spots: the cells that can take an added candle.
        reach: the most steps at which a candle still lights a cell; negative if it lights none.
        dark: the cells that the room's own candles leave dark.
        most_lit_by_one: no candle lights more cells than this.
    """

    def __init__(self, room: Room) -> None:
        self.room = room
        self.strength = room.strength
        self.row_length = room.box.width + 2
        self.floor = room.cells(FLOOR + CANDLE + NO_CANDLE)
        self.cell_at = dict(zip(self.places(self.floor), self.floor, strict=True))
        self.steps = [down * self.row_length + right for down, right in _STEPS[room.moves]]
        self.candles = room.cells(CANDLE)
        self.spots = set(self.floor).difference(room.cells(CANDLE + NO_CANDLE))
        self.reach = room.strength - room.min_level
        self.dark = set(self.floor) - self.within_reach(self.candles)
        self._listed: dict[Cell, tuple[Cell, ...]] = {}

        # With no wall in the way, a candle lights a square, or with 4 moves a diamond.
        square = (2 * self.reach + 1) ** 2
        self.most_lit_by_one = square if room.moves == 8 else (square + 1) // 2

    def asking(self, objective: Objective, budget: int | None) -> "FloorPlan":
        """The same floor under another objective."""
        _ = self.lightable_places  # Found once, for all the copies.
        plan = copy(self)
        plan.room = self.room.replace(objective=objective, budget=budget)
        return plan

    def lit_only_by(self, candles: Collection[Cell]) -> "FloorPlan":
        """The same floor with these candles and no others, to be counted."""
        rows = [[WALL] * len(row) for row in self.room.rows]
        for cells, symbol in (self.floor, FLOOR), (candles, CANDLE):
            for row, col in cells:
                rows[row][col] = symbol
        return FloorPlan(self.room.replace(rows=list(map("".join, rows)), objective=Objective.DARK))

    def places(self, cells: Iterable[Cell]) -> list[int]:
        length = self.row_length
        return [(row + 1) * length + col + 1 for row, col in cells]

    def cells_at(self, places: Iterable[int]) -> list[Cell]:
        return list(map(self.cell_at.__getitem__, places))

    @cached_property
    def neighbours(self) -> dict[Cell, tuple[Cell, ...]]:
        """For each floor cell, those that are one step away."""
        return {
            cell: tuple(filter(None, [self.cell_at.get(place + step) for step in self.steps]))
            for place, cell in self.cell_at.items()
        }

    @cached_property
    def lightable(self) -> set[Cell]:
        """The dark cells that have a spot within reach."""
        if self.reach >= 0 and self.dark <= self.spots:
            return self.dark
        return self.dark & self.within_reach(self.spots)

    @cached_property
    def lightable_places(self) -> list[int]:
        return [place for place, cell in self.cell_at.items() if cell in self.lightable]

    @property
    def most_lit(self) -> int:
        """How many cells are lit when every spot has a candle."""
        return len(self.floor) - len(self.dark) + len(self.lightable)

    def rings(self, sources: Iterable[Cell]) -> Iterator[set[Cell]]:
        """The cells at 0, 1, 2... steps from the nearest source."""
        return (set(self.cells_at(ring)) for ring in self._rings_of_places(self.places(sources)))

    def within_reach(self, cells: Iterable[Cell]) -> set[Cell]:
        """What candles on these cells would light. Equally, from where these cells can be lit."""
        return set(self.cells_at(self.places_within_reach(self.places(cells))))

    def places_within_reach(self, places: Iterable[int]) -> set[int]:
        return set[int]().union(*islice(self._rings_of_places(places), max(0, self.reach + 1)))

    def _rings_of_places(self, sources: Iterable[int]) -> Iterator[set[int]]:
        inner, ring, floor = set[int](), set(sources), self.cell_at.keys()
        while ring:
            yield ring
            around = {place + step for step in self.steps for place in ring}
            inner, ring = ring, floor & (around - ring - inner)

    def spots_for(self, cell: Cell) -> set[Cell]:
        """The spots from which a candle would light this cell."""
        return self.within_reach([cell]) & self.spots

    def listed_spots_for(self, cell: Cell) -> tuple[Cell, ...]:
        """The same in reading order, and remembered, since rules and models all ask for them."""
        if cell not in self._listed:
            near = self.cells_at(sorted(self.places_within_reach(self.places([cell]))))
            self._listed[cell] = tuple(filter(self.spots.__contains__, near))
        return self._listed[cell]

    def levels(self, added: Iterable[Cell]) -> dict[Cell, int]:
        """Each floor cell's level, once these candles have joined the room's own."""
        levels = dict.fromkeys(self.cell_at, 0)
        rings = self._rings_of_places(self.places([*self.candles, *added]))
        for level, ring in zip(range(self.strength, 0, -1), rings, strict=False):
            levels.update(dict.fromkeys(ring, level))
        return dict(zip(self.floor, levels.values(), strict=True))

    @cached_property
    def own_levels(self) -> dict[Cell, int]:
        return self.levels(added=())

    def count_lit(self, added: Iterable[Cell]) -> int:
        return len(self.places_within_reach(self.places([*self.candles, *added])))

    @cached_property
    def pairs(self) -> int:
        """About how many literals the cover formulation has."""
        return self.count_pairs(list(filter(self.dark.__contains__, self.floor)))

    def count_pairs(self, cells: list[Cell]) -> int:
        """About how many spots these cells have within reach, in all, judged from a sample."""
        sample = Random(0).sample(cells, min(len(cells), _SAMPLE_CELLS))
        found: list[int] = []
        while sample and sum(found) < _SAMPLE_PAIRS:
            found.append(len(self.spots_for(sample.pop())))
        return sum(found) * len(cells) // max(1, len(found))

    def connected_to(self, cells: Iterable[Cell]) -> set[Cell]:
        return set[Cell]().union(*self.rings(cells))

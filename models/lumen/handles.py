"""The handles of a room: what rules may speak of, cell by cell, and what each one means."""

from collections.abc import Callable, Collection, ItemsView, Iterator, KeysView, Mapping, ValuesView
from functools import cached_property
from typing import Any, Literal, NamedTuple, Never, Protocol, TypeVar

from ortools.sat.python.cp_model import IntVar

from gridwright.models.errors import InputError, quoted
from gridwright.models.geometry import Cell
from gridwright.models.language import advice
from gridwright.models.language.expressions import Bounds
from gridwright.models.language.functions import Language
from gridwright.models.language.recording import Recorder, Recording
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.schema import (
    CANDLE,
    FLOOR,
    NO_CANDLE,
    WALL,
    Objective,
    Room,
    RoomResult,
)
from gridwright.models.lumen.set_cover import variable_name
from gridwright.models.lumen.verify import shine
from gridwright.models.rules import Rules

MAX_PAIRS = 20_000_000
"""Of a cell and a spot within its reach. Each pair is a literal of the cover formulation."""

Value = TypeVar("Value", covariant=True)
Default = TypeVar("Default")
Kind = Literal["candle", "lit", "level"]

_WHY_NOT = {
    WALL: "is a wall",
    CANDLE: "holds one of the room's own candles",
    NO_CANDLE: "cannot hold a candle",
    FLOOR: "gets no candle, since the objective dark only counts; ask for candles or lit",
}


class Handle(NamedTuple):
    kind: Kind
    cell: Cell

    def __str__(self) -> str:
        return variable_name(self.kind, self.cell)


class NoSuchCellError(InputError, KeyError):
    """A handle was asked for a cell that has none."""

    def __init__(self, room: Room, handle: str, key: object) -> None:
        width, height = room.box
        match key:
            case tuple((int(row), int(col))) if 0 <= row < height and 0 <= col < width:
                cause = f"{Cell(row, col)} {_WHY_NOT[room.rows[row][col]]}"
            case tuple((int(row), int(col))):
                last = Cell(height - 1, width - 1)
                cause = f"{Cell(row, col)} is outside the room, which ends at {last}"
            case _:
                cause = f"{quoted(key)} is no cell; write m.{handle}[row, col]"
        super().__init__(f"m.{handle}: {cause}")


class NoLevelsError(InputError, AttributeError):
    def __init__(self) -> None:
        super().__init__("the formulation cover has no m.level; the formulation levels has")


class CellMap(Mapping[Cell, Value]):
    """A handle for each of the `known` cells, made when it is first asked for.

    A loop over it gives only the `listed` cells.
    """

    def __init__(
        self,
        room: Room,
        handle: str,
        make: Callable[[Cell], Value],
        known: Collection[Cell],
        listed: Collection[Cell] | None = None,
    ) -> None:
        self._room, self._handle, self._make, self._known = room, handle, make, known
        self._listed = known if listed is None else listed
        self._made: dict[tuple[int, int], Value] = {}

    def __getitem__(self, cell: tuple[int, int]) -> Value:
        try:
            return self._made[cell]
        except (KeyError, TypeError):
            if not isinstance(cell, tuple) or cell not in self._known:
                raise NoSuchCellError(self._room, self._handle, cell) from None
        known = Cell(*map(int, cell))
        return self._made.setdefault(known, self._make(known))

    def __setitem__(self, cell: Never, value: Never) -> None:
        raise InputError(advice.on_assignment(f"m.{self._handle}[row, col]"))

    def __contains__(self, cell: object) -> bool:
        return cell in self._listed

    def __iter__(self) -> Iterator[Cell]:
        return iter(sorted(self._listed))

    def __len__(self) -> int:
        return len(self._listed)


class Variables(dict[Cell, IntVar]):
    """A whole model's variables of one kind. It lists `cells`, and answers for all `variables`."""

    def __init__(
        self, room: Room, kind: Kind, variables: Mapping[Cell, IntVar], cells: Collection[Cell]
    ) -> None:
        super().__init__((cell, variables[cell]) for cell in sorted(cells))
        self._room, self._kind, self._variables = room, kind, variables

    def __missing__(self, cell: Cell) -> IntVar:
        if cell not in self._variables:
            raise NoSuchCellError(self._room, self._kind, cell)
        return self._variables[cell]

    def __setitem__(self, cell: Cell, value: IntVar) -> None:
        raise InputError(advice.on_assignment(f"m.{self._kind}[row, col]"))


class ByCell(Protocol[Value]):
    """What a handle of a room offers: a mapping whose keys may be written `[row, col]`."""

    def __getitem__(self, cell: Any, /) -> Value: ...
    def __contains__(self, cell: object, /) -> bool: ...
    def __iter__(self) -> Iterator[Cell]: ...
    def __len__(self) -> int: ...
    def keys(self) -> KeysView[Cell]: ...
    def values(self) -> ValuesView[Value]: ...
    def items(self) -> ItemsView[Cell, Value]: ...
    def get(self, cell: Any, default: Default, /) -> Value | Default: ...


def check_table_size(pairs: int) -> None:
    """Refuse a room whose table of spots for each cell would be too large to model."""
    if pairs > MAX_PAIRS:
        raise InputError(
            f"the model is too large: about {pairs:,} pairs of a cell and a spot that lights "
            f"it, and the limit is {MAX_PAIRS:,}; the formulation levels needs no such pairs"
        )


class RoomModel(Language[RoomResult]):
    """The `m` of `rules(m)` for a room: its handles, and the language to state rules in."""

    floor: tuple[Cell, ...]
    """Every cell but the walls, in reading order."""
    candle: ByCell[IntVar]
    """For each spot, whether a candle is added there."""
    lit: ByCell[IntVar]
    """For each floor cell, whether it is lit. A loop over it gives the cells that start dark."""
    _plan: FloorPlan

    @cached_property
    def level(self) -> ByCell[IntVar]:
        """For each floor cell, its level of light. The formulation `cover` has none."""
        raise NoLevelsError

    @cached_property
    def spots_for(self) -> ByCell[tuple[Cell, ...]]:
        """For each floor cell, the spots from which an added candle would light it."""
        return CellMap(
            self._plan.room, "spots_for", self._plan.listed_spots_for, self._plan.neighbours
        )


class RoomRecorder(Recorder[RoomResult, Handle], RoomModel):
    """What a rules function is given: the handles of a room, with no model behind them."""

    def __init__(self, plan: FloorPlan, formulation: str | None) -> None:
        super().__init__()
        self._plan, self._formulation = plan, formulation
        self.floor = tuple(plan.floor)
        self.candle = self._handles("candle", plan.spots)
        self.lit = self._handles("lit", plan.neighbours, listed=plan.dark)

    @cached_property
    def level(self) -> ByCell[IntVar]:
        if self._formulation == "cover":
            raise NoLevelsError
        return self._handles("level", self._plan.neighbours)

    @cached_property
    def spots_for(self) -> ByCell[tuple[Cell, ...]]:
        check_table_size(self._plan.count_pairs(self._plan.floor))
        return super().spots_for

    def _handles(
        self, kind: Kind, known: Collection[Cell], listed: Collection[Cell] | None = None
    ) -> ByCell[IntVar]:
        def make(cell: Cell) -> IntVar:
            return self.variable(Handle(kind, cell))

        return CellMap(self._plan.room, kind, make, known, listed)

    def _bounds_of(self, handle: Handle) -> Bounds:
        return Bounds(0, self._plan.strength if handle.kind == "level" else 1)

    def _name_of(self, handle: Handle) -> str:
        return str(handle)


def record(plan: FloorPlan, rules: Rules, formulation: str | None = None) -> Recording[Handle]:
    return RoomRecorder(plan, formulation).record(rules, taken_names=list(Objective))


def cells_touched(recording: Recording[Handle] | None, kind: Kind) -> set[Cell]:
    """The cells at which rules use a handle of this kind."""
    handles = recording.handles.values() if recording else ()
    return {handle.cell for handle in handles if handle.kind == kind}


def values_of_handles(room: Room, added: Collection[Cell]) -> Callable[[Handle], int]:
    """What each handle is when these candles are added, by the verifier's own light."""
    candles = set(added)
    levels = shine(room, [*room.cells(CANDLE), *candles])

    def value_of(handle: Handle) -> int:
        kind, (row, col) = handle
        if kind == "candle":
            return int((row, col) in candles)
        level = levels[row][col] or 0
        return level if kind == "level" else int(level >= room.min_level)

    return value_of

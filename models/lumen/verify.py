"""Checks a result against the rules, by breadth-first search. It shares no code with the solvers.

It confirms a solution, its figures and a claim that a cell cannot be lit. It does not repeat the
proof of a bound, and it knows nothing of a user's own rules.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from gridwright.models.errors import quoted
from gridwright.models.geometry import Cell
from gridwright.models.lumen.schema import CANDLE, FLOOR, WALL, Objective, Room, RoomResult
from gridwright.models.result import Status

MAX_FAULTS = 100
"""One misplaced candle can put thousands of levels wrong."""

_Levels = list[list[int | None]]


def verify(room: Room, result: RoomResult) -> list[str]:
    """The rules that the result breaks under its own objective. Empty if it is valid."""
    return list(islice(_faults(room, result), MAX_FAULTS))


def settings_of(result: RoomResult) -> dict[str, Any]:
    """The fields of Room that the result records, and that a room file does not."""
    settings = {
        "objective": result.room_objective,
        "moves": result.moves,
        "budget": result.budget,
        "min_level": result.min_level,
    }
    if result.room_objective is Objective.LIT and result.budget is None:
        settings["budget"] = len(result.added)
    return {name: value for name, value in settings.items() if value is not None}


def instance_of(result: RoomResult) -> Room:
    """The room that a result records, or else the one that its levels and candles imply."""
    levels = result.levels or ()
    if not result.rows and not levels:
        raise ValueError("the result holds neither the room's rows nor its levels")
    own = {candle.cell for candle in result.candles} - {candle.cell for candle in result.added}
    rows = result.rows or tuple(
        "".join(
            WALL if level is None else CANDLE if (row, col) in own else FLOOR
            for col, level in enumerate(line)
        )
        for row, line in enumerate(levels)
    )
    strength = result.strength
    if strength is None:
        strength = max((level or 0 for line in levels for level in line), default=0)
    return Room(title=result.title, strength=strength, rows=rows, **settings_of(result))


def _faults(room: Room, result: RoomResult) -> Iterator[str]:
    if not isinstance(result.objective, Objective) and result.maximised is None:
        yield f"{quoted(result.objective)} is no objective of a room, nor marked as one's own"
        return
    yield from _check_same_room(room, result)
    if not result.status.solved:
        yield from _check_unsolved(room, result)
        if not result.levels:
            return
    if misplaced := list(islice(_check_candles(room, result), MAX_FAULTS)):
        yield from misplaced
        return

    levels = shine(room, (candle.cell for candle in result.candles))
    dark = _dark_cells(room, levels)
    yield from _check_levels(levels, result)
    if result.dark != len(dark):
        yield f"{len(dark)} cells are dark, but the result says {result.dark}"
    if result.status.solved:
        yield from _check_demands(room, result, dark)
        yield from _check_value(room, result, dark)
        yield from _check_bound(result)


def _check_same_room(room: Room, result: RoomResult) -> Iterator[str]:
    for name in ("strength", "moves", "min_level"):
        if getattr(result, name) not in (None, getattr(room, name)):
            yield f"the result has {name} {getattr(result, name)}, the room {getattr(room, name)}"
    if result.rows not in (None, room.rows):
        yield "the result records a room with other cells"


def _check_unsolved(room: Room, result: RoomResult) -> Iterator[str]:
    if result.value is not None:
        yield f"the status is {result.status}, but the result has a value"
    if result.status is Status.INFEASIBLE and not result.rules:
        if result.room_objective is not Objective.CANDLES:
            yield f"the status is infeasible, but {result.room_objective} always has a value"
        elif not _dark_cells(room, shine(room, room.cells(FLOOR + CANDLE))):
            yield "the status is infeasible, but every cell can be lit"


def _check_candles(room: Room, result: RoomResult) -> Iterator[str]:
    """The room's candles stay, and each added one has a cell of plain floor to itself."""
    candles = Counter(candle.cell for candle in result.candles)
    added = Counter(candle.cell for candle in result.added)
    own = set(room.cells(CANDLE))
    width, height = room.box
    for cell in added:
        if not (0 <= cell.row < height and 0 <= cell.col < width):
            yield f"the candle added at {cell} is outside the room"
        elif (symbol := room.rows[cell.row][cell.col]) != FLOOR:
            yield f"the cell at {cell} is {symbol!r}, and cannot take an added candle"
    for cell in sorted((own | added.keys()) - candles.keys()):
        yield f"the candle at {cell} is missing from the list of candles"
    for cell, times in candles.items():
        if cell not in own and cell not in added:
            yield f"the candle at {cell} is neither in the room nor listed as added"
        if times > 1 or added.get(cell, 0) > 1:
            yield f"the candle at {cell} is listed twice"


def _check_levels(levels: _Levels, result: RoomResult) -> Iterator[str]:
    if [len(line) for line in result.levels or ()] != [len(line) for line in levels]:
        yield f"the levels are not {len(levels)} rows of {len(levels[0])}, as the room is"
        return

    def name(level: int | None) -> str:
        return "a wall" if level is None else f"level {level}"

    for row, (line, claims) in enumerate(zip(levels, result.levels or (), strict=True)):
        if tuple(line) == claims:
            continue
        for col, (level, claim) in enumerate(zip(line, claims, strict=True)):
            if claim != level:
                yield f"{Cell(row, col)} is {name(level)}, but the result says {name(claim)}"


def _check_demands(room: Room, result: RoomResult, dark: list[Cell]) -> Iterator[str]:
    """What the room's objective demands. An own objective in place of `dark` may add candles."""
    if result.objective is Objective.DARK:
        for candle in result.added:
            yield f"a candle is added at {candle.cell}, but the objective dark only counts"
    elif result.room_objective is Objective.CANDLES:
        for cell in dark:
            yield f"the cell at {cell} is left dark"
    elif result.room_objective is Objective.LIT:
        budget = result.budget if room.budget is None else room.budget
        if budget is not None and len(result.added) > budget:
            yield f"the candle at {result.added[budget].cell} is over the budget of {budget}"


def _check_value(room: Room, result: RoomResult, dark: list[Cell]) -> Iterator[str]:
    """Only the rules that state an own objective can tell its value."""
    values: dict[str, int] = {
        Objective.DARK: len(dark),
        Objective.CANDLES: len(result.added),
        Objective.LIT: sum(len(row) - row.count(WALL) for row in room.rows) - len(dark),
    }
    if (value := values.get(result.objective, result.value)) != result.value:
        yield f"the value is {value}, but the result says {result.value}"


def _check_bound(result: RoomResult) -> Iterator[str]:
    value, bound = result.value, result.bound
    is_own = not isinstance(result.objective, Objective)
    maximised = result.maximised if is_own else result.objective is Objective.LIT
    if value is None or (bound is None and not is_own):
        yield f"the status is {result.status}, but the value or the bound is missing"
    elif bound is not None and (bound < value if maximised else bound > value):
        yield f"the bound {bound} rules out the result's own value {value}"
    elif result.status is Status.OPTIMAL and bound != value:
        yield f"the status is optimal, but the bound {bound} is not the value {value}"


def shine(room: Room, candles: Iterable[Cell]) -> _Levels:
    """Light spreads outwards from all candles at once, so the first to arrive is the brightest."""
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if room.moves == 8:
        steps += [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    width, height = room.box
    levels: _Levels = [[None if symbol == WALL else 0 for symbol in row] for row in room.rows]
    queue = deque((row, col, room.strength) for row, col in candles)
    for row, col, level in queue:
        levels[row][col] = level
    while queue:
        row, col, level = queue.popleft()
        if level <= 1:
            break
        for down, right in steps:
            r, c = row + down, col + right
            if 0 <= r < height and 0 <= c < width and levels[r][c] == 0:
                levels[r][c] = level - 1
                queue.append((r, c, level - 1))
    return levels


def _dark_cells(room: Room, levels: _Levels) -> list[Cell]:
    return [
        Cell(row, col)
        for row, line in enumerate(levels)
        for col, level in enumerate(line)
        if level is not None and level < room.min_level
    ]

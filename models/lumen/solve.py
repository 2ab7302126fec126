"""The way in: solve a room, compare its objectives, trace its front, or take its model."""

from collections.abc import Sequence

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.model import FewestCandlesModel, LevelModel, MostLitModel
from gridwright.models.lumen.schema import Objective, Position, Room, RoomResult
from gridwright.models.lumen.search.fewest_candles import fewest_candles
from gridwright.models.lumen.search.levels import find_levels, spread_levels
from gridwright.models.lumen.search.most_lit import MostLitSearch, most_lit
from gridwright.models.lumen.search.placing import Placing
from gridwright.models.lumen.search.sweep import sweep_cover
from gridwright.models.lumen.verify import verify
from gridwright.models.result import InternalError, ResultSet, Status

MAX_FRONT_CELLS = 2_000_000
"""Every point of a front holds a whole light map. This is the most cells in all of them."""

MAX_FULL_MODEL_PAIRS = 20_000_000
"""The most literals that `build_model` will write out."""

_COVER_SHARE = 0.3
"""Of a front's budget, for finding how many candles are enough."""

_SECONDS_A_CELL = 5e-6
"""The nominal cost of writing and verifying a result."""


def solve(room: Room, budget: Budget) -> RoomResult:
    """The best answer found within the budget. It has passed the verifier."""
    return _solve(room, FloorPlan(room), budget)


def compare(
    room: Room, budget: Budget, objectives: Sequence[Objective] | None = None
) -> ResultSet[RoomResult]:
    """One result for each objective. A stop leaves out those that have not begun."""
    if not objectives:
        objectives = [Objective.DARK, Objective.CANDLES]
        objectives += [] if room.budget is None else [Objective.LIT]
    questions = [room.replace(objective=objective) for objective in objectives]
    plan = FloorPlan(room)
    results = []
    for index, question in enumerate(questions):
        results.append(_solve(question, plan, budget.portion(budget.left / len(questions[index:]))))
        if budget.stopped:
            break
    return ResultSet[RoomResult](kind="objectives", results=tuple(results))


def front(room: Room, budget: Budget) -> ResultSet[RoomResult]:
    """The most lit cells for each number of candles, from 0 to enough for all that can be lit.

    Both ends are always there. Where time or memory is short, so are only some of those between.
    """
    plan = FloorPlan(room)
    portion = budget.portion(_COVER_SHARE * budget.left)
    cover = fewest_candles(plan, sweep_cover(plan, budget), portion, budget.report).candles
    search = MostLitSearch(plan, cover)

    def point(count: int, placing: Placing) -> RoomResult:
        levels = spread_levels(plan, plan.candles + placing.candles)
        return _result(room.replace(objective=Objective.LIT, budget=count), plan, levels, placing)

    points = {count: point(count, search.estimate(count)) for count in {0, len(cover)}}
    search.prepare(budget.portion(budget.left / 2))
    between = _counts_between(len(cover), room, budget)
    previous: list[Cell] = []
    for index, count in enumerate(between):
        if budget.exhausted:
            break
        share = _search_time(room, budget.left / len(between[index:]))
        placing = search.solve(count, budget.portion(share), start=previous)
        points[count], previous = point(count, placing), placing.candles
    return ResultSet[RoomResult](kind="front", results=tuple(points[k] for k in sorted(points)))


def build_model(room: Room) -> LevelModel | FewestCandlesModel | MostLitModel:
    """The model of the room's objective, for adding constraints or for export.

    It has a variable for every spot. The spots that `solve` drops as dominated may be the best
    ones under a further constraint.
    """
    plan = FloorPlan(room)
    if room.objective is Objective.DARK:
        return LevelModel(plan, plan.candles)
    spots_for: dict[Cell, list[Cell]] = {}
    pairs = 0
    for cell in sorted(plan.dark):
        spots_for[cell] = sorted(plan.spots_for(cell))
        if (pairs := pairs + len(spots_for[cell])) > MAX_FULL_MODEL_PAIRS:
            raise ValueError(f"the model is over the limit of {MAX_FULL_MODEL_PAIRS} literals")
    if room.objective is Objective.CANDLES:
        return FewestCandlesModel(plan.spots, spots_for)
    return MostLitModel(plan.spots, spots_for, room.budget or 0, len(plan.floor) - len(plan.dark))


def _solve(room: Room, plan: FloorPlan, budget: Budget) -> RoomResult:
    placing: Placing | None
    search = budget.portion(_search_time(room, budget.left))
    match room.objective:
        case Objective.DARK:
            placing = Placing([], value=len(plan.dark), bound=len(plan.dark))
        case Objective.CANDLES if plan.lightable != plan.dark:
            placing = None
        case Objective.CANDLES:
            placing = fewest_candles(plan, sweep_cover(plan, search), search, budget.report)
        case Objective.LIT:
            placing = most_lit(plan, room.budget or 0, search)
    if placing:
        budget.report(placing.value, placing.bound)
    candles = plan.candles + (placing.candles if placing else [])
    return _result(room, plan, find_levels(plan, candles, budget), placing)


def _result(
    room: Room, plan: FloorPlan, levels: dict[Cell, int], placing: Placing | None
) -> RoomResult:
    """The verified result. No placing means that some cell cannot be lit."""
    grid: list[list[int | None]] = [[None] * len(row) for row in room.rows]
    for cell, level in levels.items():
        grid[cell.row][cell.col] = level
    added = [Position(row=row, col=col) for row, col in sorted(placing.candles if placing else [])]
    result = RoomResult(
        title=room.title,
        objective=room.objective,
        status=_status(placing),
        value=placing.value if placing else None,
        bound=placing.bound if placing else None,
        reason=None if placing else _why_unlightable(room, plan),
        dark=sum(level < room.min_level for level in levels.values()),
        levels=tuple(map(tuple, grid)),
        candles=(*(Position(row=row, col=col) for row, col in plan.candles), *added),
        added=tuple(added),
        strength=room.strength,
        rows=room.rows,
        moves=room.moves,
        budget=room.budget if room.objective is Objective.LIT else None,
        min_level=room.min_level,
    )
    if faults := verify(room, result):
        raise InternalError(f"the verifier refuses the solver's result: {faults[0]}")
    return result


def _status(placing: Placing | None) -> Status:
    if not placing:
        return Status.INFEASIBLE
    return Status.OPTIMAL if placing.proved else Status.FEASIBLE


def _why_unlightable(room: Room, plan: FloorPlan) -> str:
    cells = plan.dark - plan.lightable
    if plan.reach < 0:
        cause = f"it needs level {room.min_level}, and a candle's strength is {room.strength}"
    else:
        cause = "no cell within reach of it can hold a candle"
    in_all = f" ({len(cells)} such cells in all)" if len(cells) > 1 else ""
    return f"the cell at {min(cells)} cannot be lit: {cause}{in_all}"


def _search_time(room: Room, seconds: float) -> float:
    """What remains of these seconds once the writing of a result is set aside."""
    return max(0.0, seconds - room.box.area * _SECONDS_A_CELL)


def _counts_between(enough: int, room: Room, budget: Budget) -> range:
    """Every number from 1 to `enough` - 1, or evenly spaced ones if not all would fit."""
    cells = min(MAX_FRONT_CELLS, budget.left / 2 / _SECONDS_A_CELL)
    step = 1 + int(enough * room.box.area / max(cells, 1))
    return range(step, enough, step)

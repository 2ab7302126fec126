"""The most lit cells for each number of candles, from 0 to enough for all that can be lit.

Where time or memory is short, only some of the numbers between the ends are tried.
"""

from collections.abc import Collection, Iterator

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import Handle
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.search.fewest_candles import fewest_candles
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.most_lit import MostLitSearch
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.stages import answer, search_seconds
from gridwright.models.lumen.search.sweep import sweep_cover
from gridwright.models.lumen.search.whole_model import build
from gridwright.models.recording import Recording


def free_front(plan: FloorPlan, budget: Budget) -> list[RoomResult]:
    """With no rules, one table of coverage serves every point, and both ends are always there."""
    portion = budget.portion(PARAMETERS.cover_share * budget.left)
    cover = fewest_candles(
        plan, sweep_cover(plan, budget), portion, lambda p: budget.report(p.value, p.bound)
    )
    search = MostLitSearch(plan, cover.candles, cover.found_by)
    points = {k: _question(plan, k).result(search.estimate(k)) for k in {0, cover.value}}
    search.prepare(budget.portion(PARAMETERS.front_table_share * budget.left))
    previous: Collection[Cell] = ()
    for count, share in _shares(plan, range(1, cover.value), budget):
        question = _question(plan, count)
        incumbent = Incumbent(question, budget)
        portion = budget.portion(search_seconds(plan, share))
        search.solve(count, portion, incumbent.offer, start=previous, quiet=True)
        if incumbent.best:
            points[count], previous = question.result(incumbent.best), incumbent.best.candles
    return [points[count] for count in sorted(points)]


def modelled_front(
    plan: FloorPlan, recording: Recording[Handle] | None, budget: Budget
) -> list[RoomResult]:
    """A whole model for each point. A number of candles that gives no solution is left out."""
    unlimited = _question(plan, len(plan.spots), recording)
    brightest = answer(unlimited, budget.portion(PARAMETERS.cover_share * budget.left))
    if not brightest.status.solved:
        return [brightest]
    portion = budget.portion(PARAMETERS.cover_share * budget.left)
    enough = _with_fewest_candles(unlimited, _placing_of(brightest), portion)
    last = _question(plan, len(enough.candles), recording).result(enough)
    points: list[RoomResult] = []
    for count, share in _shares(plan, range(len(enough.candles)), budget):
        known = None
        if points:  # The last point is a solution here too, and the unlimited bound still holds.
            known = _placing_of(points[-1])._replace(bound=enough.bound, bound_by=enough.bound_by)
        point = answer(_question(plan, count, recording), budget.portion(share), known, quiet=True)
        points += [point] if point.status.solved else []
    return [*points, last]


def _question(plan: FloorPlan, count: int, recording: Recording[Handle] | None = None) -> Question:
    return Question.of(plan.asking(Objective.LIT, count), recording)


def _placing_of(point: RoomResult) -> Placing:
    candles = [candle.cell for candle in point.added]
    return Placing(candles, point.value or 0, point.bound, point.found_by or "", point.proved_by)


def _with_fewest_candles(question: Question, placing: Placing, budget: Budget) -> Placing:
    """As much light as this placing gives, from as few candles as can be found."""
    if model := build(question, budget):
        model.model.add(model.lit_cells >= placing.value)
        model.model.minimize(model.added_candles)
        model.hint(placing.candles)
        status, solver = cpsat.run(model.model, budget, quiet=True, **model.solver_parameters)
        if status.solved and len(candles := model.placing(solver).candles) < len(placing.candles):
            lit = question.plan.count_lit(candles)
            return placing._replace(candles=candles, value=lit, found_by="cpsat")
    return placing


def _shares(plan: FloorPlan, counts: range, budget: Budget) -> Iterator[tuple[int, float]]:
    """Each count, or evenly spaced ones if not all would fit, with its seconds."""
    writable = PARAMETERS.front_writing_share * budget.left / PARAMETERS.seconds_a_result_cell
    cells = max(1, min(PARAMETERS.max_front_cells, writable))
    step = 1 + int(counts.stop * plan.room.box.area / cells)
    chosen = [count for count in counts if count % step == 0]
    for index, count in enumerate(chosen):
        if not budget.exhausted:
            yield count, budget.left / (len(chosen) - index)

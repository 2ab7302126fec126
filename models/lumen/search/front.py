"""The most lit cells for each number of candles, from 0 to enough for all that can be lit."""

from gridwright.models.budget import Budget
from gridwright.models.language.recording import Recording
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import Handle
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.stages import RoomSearch


def trace_front(
    plan: FloorPlan, recording: Recording[Handle] | None, budget: Budget
) -> list[RoomResult]:
    """Where time or memory is short, only evenly spaced numbers between the ends are tried."""
    search, share = RoomSearch(plan, budget), PARAMETERS.first_step_share

    def question(count: int) -> Question:
        return Question.of(plan.asking(Objective.LIT, count), recording)

    if recording or budget.options.formulation:
        unlimited = question(len(plan.spots))
        brightest = search.answer(unlimited, budget.share(share))
        if not brightest.status.solved:
            return [brightest]
        enough = _placing_of(brightest, brightest.bound, brightest.proved_by)
        portion = budget.share(share)
        enough = _with_fewest_candles(search, unlimited, enough, portion)
    else:
        fewest = Incumbent(Question(plan.asking(Objective.CANDLES, None)))
        search.place(fewest, budget.share(share))
        assert fewest.best
        enough = fewest.best._replace(value=plan.most_lit, bound=plan.most_lit, bound_by="counting")
    most = len(enough.candles)
    last = search.answer(question(most), budget.portion(budget.left / (most + 1)), enough)

    writable = share * budget.left / PARAMETERS.seconds_per_result_cell
    step = 1 + int(most * plan.room.box.area / max(1, min(PARAMETERS.max_front_cells, writable)))
    points, counts = list[RoomResult](), range(0, most, step)
    for done, count in enumerate(counts):
        if done and budget.exhausted:
            break
        # The point before is a solution here too, and the bound for any number of candles holds.
        known = _placing_of(points[-1], enough.bound, enough.bound_by) if points else None
        point = search.answer(
            question(count), budget.portion(budget.left / len(counts[done:])), known
        )
        points += [point] if point.status.solved else []
    return [*points, last]


def _placing_of(point: RoomResult, bound: int | None, bound_by: str | None) -> Placing:
    candles = [candle.cell for candle in point.added]
    return Placing(candles, point.value or 0, bound, point.found_by or "", bound_by)


def _with_fewest_candles(
    search: RoomSearch, question: Question, placing: Placing, budget: Budget
) -> Placing:
    """As much light as this placing gives, from as few candles as can be found."""
    if program := search.whole(question, budget):
        program.model.add(program.score <= -placing.value)
        program.model.minimize(
            sum(map(program.model.get_int_var_from_proto_index, program.variables.tolist()))
        )
        status, solver = program.run(budget, question.plan.places(placing.candles), quiet=True)
        if status.solved and len(candles := program.candles(question.plan, solver)) < len(
            placing.candles
        ):
            lit = question.plan.count_lit(candles)
            return placing._replace(candles=candles, value=lit, found_by="cpsat")
    return placing

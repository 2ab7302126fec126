"""Every placing of candles, best first. Two placings are the same if their candles are."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, CpSolverSolutionCallback, LinearExpr

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.language.functions import OwnObjective
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.programs import Program, formulated
from gridwright.models.lumen.search.stages import RoomSearch
from gridwright.models.result import ResultSet, Status

_MAX_STATES = 2_000_000
"""Of the dynamic programme that counts: about 500 MB."""
_SECONDS_PER_STATE = 1e-6
_SECONDS_PER_PLACING = 1e-4


def solutions(
    question: Question, budget: Budget, limit: int | None, *, optimal: bool, count_only: bool
) -> ResultSet[RoomResult]:
    plan = question.plan
    best = RoomSearch(plan, budget).answer(question, budget.share(0.5))
    if not best.status.solved:
        is_proved = best.status is Status.INFEASIBLE
        return _result_set([], 0, complete=is_proved, proved_best=is_proved, reason=best.reason)
    is_plain_cover = question.objective is Objective.CANDLES and not question.recording
    if count_only and is_plain_cover and (count := _count_covers(plan, optimal, budget.share(0.5))):
        shown = min(count, limit or count)
        return _result_set([], shown, complete=shown == count, proved_best=True)
    listing = _Listing(question, best, budget, limit, keeps_results=not count_only)
    complete = question.only_counts or listing.run(optimal)
    count = min(len(listing.seen), limit or len(listing.seen))
    return _result_set(listing.results[:limit], count, complete, listing.is_in_order)


def _result_set(
    results: list[RoomResult],
    count: int,
    complete: bool,
    proved_best: bool,
    reason: str | None = None,
) -> ResultSet[RoomResult]:
    return ResultSet[RoomResult](
        kind="solutions",
        results=tuple(results),
        count=count,
        complete=complete,
        proved_best=proved_best,
        reason=reason,
    )


class _Listing:
    """CP-SAT lists the placings of the best value, then finds the next value, and so on.

    It goes one placing past a limit, to learn whether there are more.
    """

    def __init__(
        self,
        question: Question,
        best: RoomResult,
        budget: Budget,
        limit: int | None,
        keeps_results: bool,
    ) -> None:
        self._question, self._best, self._limit = question, best, limit
        self._budget, self._keeps_results = budget.share(1), keeps_results
        self._start = [candle.cell for candle in best.added]
        self.seen: set[tuple[Cell, ...]] = {tuple(self._start)}
        self.results = [best] if keeps_results else []
        self.is_in_order = best.status is Status.OPTIMAL

    def run(self, optimal: bool) -> bool:
        """True if every placing was listed."""
        question, budget = self._question, self._budget
        usual = "levels" if question.uses_levels else "cover"
        if not (program := formulated(question, budget.options.formulation or usual, budget)):
            return False
        ties = question.recording.tie_breaks if question.recording else ()
        scores = [program.score, *(_score_of(tie, program.model) for tie in ties)]
        values = [self._best.value, *(tie.value for tie in self._best.further_objectives)]
        signs = [question.sign, *(-1 if tie.maximised else 1 for tie in ties)]
        level: list[int] | None = [
            sign * (value or 0) for sign, value in zip(signs, values, strict=True)
        ]
        program.model.proto.clear_objective()
        while level is not None:
            # Unless the first value is proved best, better placings may exist that are not listed.
            if not self._list(program, scores, level) or not self.is_in_order:
                return False
            if optimal:
                return True
            try:
                level = self._next_level(program, scores, level)
            except TimeoutError:
                return False
        return True

    def _list(self, program: Program, scores: Sequence[LinearExpr], level: list[int]) -> bool:
        """List the placings with exactly these scores. True if none was left out."""
        question, budget, best = self._question, self._budget, self._best

        def add(solution: CpSolverSolutionCallback) -> None:
            candles = tuple(program.candles(question.plan, solution))
            # A variable of the user's own can show one placing many times, with any score.
            if candles in self.seen or budget.stopped:
                return
            self.seen.add(candles)
            budget.charge(_SECONDS_PER_PLACING)
            if self._keeps_results:
                placing = Placing(
                    candles, question.sign * level[0], best.bound, "cpsat", best.proved_by
                )
                self.results.append(question.result(self._with_ties(placing)))
                budget.charge(question.plan.room.box.area * PARAMETERS.seconds_per_result_cell)
            if budget.exhausted or len(self.seen) > (self._limit or len(self.seen)):
                budget.cancel()
                solution.stop_search()

        model = _fixing(program.model, scores, level)
        how = {**program.parameters, "enumerate_all_solutions": True, "quiet": True}
        status, _ = cpsat.run(model, budget, on_solution=add, **how)
        return status in (Status.OPTIMAL, Status.INFEASIBLE) and not budget.stopped

    def _with_ties(self, placing: Placing) -> Placing:
        """A tie-break's bound holds for the placings that tie with the best in all before it."""
        if not self._best.further_objectives:
            return placing
        placing, further = self._question.judged(placing), []
        is_tied = placing.value == self._best.value
        for tie, best in zip(placing.further or (), self._best.further_objectives, strict=True):
            further.append(tie.replace(bound=best.bound) if is_tied else tie)
            is_tied &= tie.value == best.value
        return placing._replace(further=tuple(further))

    def _next_level(
        self, program: Program, scores: Sequence[LinearExpr], level: list[int]
    ) -> list[int] | None:
        """The least scores after these, in dictionary order. None if there are none."""
        for kept in reversed(range(len(scores))):
            model, found = _fixing(program.model, scores[:kept], level), level[:kept]
            model.add(scores[kept] > level[kept])
            for score in scores[kept:]:
                model.minimize(score)
                status, solver = cpsat.run(model, self._budget, quiet=True, **program.parameters)
                if status is Status.INFEASIBLE:
                    break
                if status is not Status.OPTIMAL:
                    raise TimeoutError
                found.append(solver.value(score))
                model.add(score == found[-1])
            else:
                return found
        return None


def _score_of(objective: OwnObjective, model: CpModel) -> LinearExpr:
    return objective.in_model(model) * (-1 if objective.maximised else 1)


def _fixing(model: CpModel, scores: Sequence[LinearExpr], values: list[int]) -> CpModel:
    model = model.clone()
    for score, value in zip(scores, values, strict=False):
        model.add(score == value)
    return model


def _count_covers(plan: FloorPlan, optimal: bool, budget: Budget) -> int | None:
    """How many placings light every cell: all, or only those with the fewest candles.

    Dynamic programming: decide the spots in order, and merge the placings that leave the same cells
    dark. None if there are too many such sets, or if the budget ends.
    """
    width, height = plan.room.box
    if plan.pairs > PARAMETERS.max_model_pairs:
        return None
    spots = sorted(plan.spots, key=lambda spot: spot if width <= height else spot[::-1])
    last_chance = {cell: spot for spot in spots for cell in plan.within_reach([spot]) & plan.dark}
    bit = {cell: 1 << number for number, cell in enumerate(last_chance)}
    price = int(optimal)
    # For each set of lit cells that later spots reach: the fewest candles, and in how many ways.
    states = {0: (0, 1)}
    for spot in spots:
        cells = plan.within_reach([spot]) & plan.dark
        lights = sum(bit[cell] for cell in cells)
        due = sum(bit[cell] for cell in cells if last_chance[cell] == spot)
        before, states = states, {}
        for lit, (candles, ways) in before.items():
            for now_lit, used in (lit, candles), (lit | lights, candles + price):
                if now_lit & due == due:
                    fewest, known = states.get(now_lit ^ due, (used, 0))
                    if used <= fewest:
                        states[now_lit ^ due] = used, ways + (known if used == fewest else 0)
        budget.charge(len(before) * _SECONDS_PER_STATE)
        if budget.exhausted or len(states) > _MAX_STATES:
            return None
    return states[0][1]

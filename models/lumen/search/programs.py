"""The search's CP-SAT models: of a cover alone, of a cover under the user's rules, or as asked."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.handles import Handle, check_table_size
from gridwright.models.lumen.model import formulation_named
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.search.cover import Cover, Flags
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.reduction import without_dominated
from gridwright.models.lumen.set_cover import COVER_PARAMETERS
from gridwright.models.result import Status

Solution = cp_model.CpSolver | cp_model.CpSolverSolutionCallback


def add_cover(model: CpModel, cover: Cover) -> list[IntVar]:
    """Add a cover, with its score as the objective. Returns a boolean for each spot."""
    first = len(model.proto.variables)
    candles = [model.new_bool_var("") for _ in cover.spots]
    dark = [] if cover.limit is None else [model.new_bool_var("") for _ in cover.demand]
    for cell, demand in enumerate(cover.demand.tolist()):
        spots = cover.spots_of.row(cell)
        if demand > 1:
            model.add(LinearExpr.sum([candles[spot] for spot in spots]) >= demand)
        else:  # Written straight into the proto, which is several times faster than add_bool_or.
            clause = (first + spots).tolist() + ([dark[cell].index] if dark else [])
            model.proto.constraints.add().bool_or.literals.extend(clause)
    if cover.limit is None:
        model.minimize(LinearExpr.weighted_sum(candles, cover.cost.tolist()) + cover.offset)
    else:
        model.add(LinearExpr.sum(candles) <= cover.limit)
        model.minimize(LinearExpr.sum(dark) + cover.offset)
    return candles


def hint(model: CpModel, candles: Iterable[IntVar], values: Iterable[Any]) -> None:
    """The true ones go first, so that a conflict is resolved by adding candles."""
    model.proto.clear_solution_hint()
    for candle, value in sorted(zip(candles, values, strict=True), key=lambda pair: not pair[1]):
        model.add_hint(candle, bool(value))


class Program(NamedTuple):
    """A CP-SAT model of a question."""

    question: Question
    model: CpModel
    candle: Mapping[Cell, IntVar]
    parameters: Mapping[str, Any]

    @property
    def score(self) -> LinearExpr:
        """The model's present objective, negated if it is maximised."""
        stated = self.model.proto.objective
        variables = [self.model.get_int_var_from_proto_index(index) for index in stated.vars]
        return LinearExpr.weighted_sum(variables, list(stated.coeffs)) + round(stated.offset)

    def candles(self, solution: Solution) -> list[Cell]:
        return [spot for spot, candle in self.candle.items() if solution.boolean_value(candle)]

    def run(self, budget: Budget, start: Collection[Cell] | None, **how: Any) -> cpsat.SolverRun:
        """`start` need not obey the rules. `how` goes to `cpsat.run`."""
        if start is not None:
            hint(self.model, self.candle.values(), map(set(start).__contains__, self.candle))
        return cpsat.run(self.model, budget, **{**self.parameters, **how})

    def improve(
        self, incumbent: Incumbent, budget: Budget, start: Collection[Cell] | None, is_whole: bool
    ) -> Status:
        """Offer each solution, and the bound if the model has every spot."""

        def offer(solution: Solution) -> None:
            candles, value = self.candles(solution), round(solution.objective_value)
            if (
                self.question.objective is Objective.LIT
            ):  # A lit cell may have been counted as dark.
                value = self.question.plan.count_lit(candles)
            if is_whole:
                incumbent.offer_bound(round(solution.best_objective_bound), "cpsat")
            incumbent.offer(candles, value, "cpsat" if is_whole else "windows")

        status, solver = self.run(budget, start, on_solution=offer, quiet=not is_whole)
        if status.solved:
            offer(solver)
        return status


def formulated(question: Question, formulation: str, budget: Budget) -> Program | None:
    """One of the two whole models, or None if building it would use up the budget."""
    plan = question.plan
    pairs = plan.pairs if formulation == "cover" and not question.only_counts else 0
    check_table_size(pairs)
    if not _affords(budget, len(plan.floor), pairs):
        return None
    whole = formulation_named(formulation)(plan, recording=question.recording)
    return Program(question, whole.model, dict(whole.candle.items()), whole.solver_parameters)


def with_rules(
    question: Question, light: Cover, budget: Budget, cells: Flags | None = None
) -> Program | None:
    """The rules, with only the variables that they and the objective need. None if time is short.

    Candles may go on the spots of `light`. The room's objective applies only to `cells`, if given.
    """
    plan, recording = question.plan, question.recording
    assert recording
    if cells is None:
        every_cell = plan.room.objective is Objective.CANDLES or not question.own_objective
        cells = np.full(len(light.demand), every_cell)
    needs = light.only(light.cost > 0, cells)
    if plan.room.objective is Objective.LIT:
        needs = replace(needs, limit=question.limit, offset=-plan.most_lit)
    else:
        needs = without_dominated(needs, budget, keep_spots=True)
    if not _affords(budget, (len(needs.spots) + len(recording.handles)) // 5, needs.pairs):
        return None
    model = recording.new_model()
    candles = add_cover(model, needs)
    candle = dict(zip(plan.cells_at(needs.spots.tolist()), candles, strict=True))
    if question.own_objective:
        question.own_objective.set_on(model)
    program = Program(question, model, candle, COVER_PARAMETERS)
    if question.objective is Objective.LIT:
        model.maximize(-program.score)

    def any_of(causes: list[IntVar]) -> IntVar:
        result = model.new_bool_var("")
        model.add_bool_or(causes).only_enforce_if(result)
        model.add_bool_and([~cause for cause in causes]).only_enforce_if(~result)
        return result

    def level_of(cell: Cell) -> LinearExprT:
        """It is at least strength - k exactly when a candle stands within k steps."""
        least, reached = plan.own_levels[cell], list[IntVar]()
        for ring in islice(plan.rings([cell]), plan.strength - least):
            reached.append(any_of(reached[-1:] + [candle[s] for s in sorted(ring) if s in candle]))
        beyond_the_last_ring = plan.strength - least - len(reached)
        return least + LinearExpr.sum(reached) + beyond_the_last_ring * sum(reached[-1:])

    def meaning_of(handle: Handle) -> LinearExprT:
        kind, cell = handle
        if kind != "lit":
            return candle.get(cell, 0) if kind == "candle" else level_of(cell)
        if cell not in plan.lightable or plan.room.objective is Objective.CANDLES:
            return int(cell in plan.lightable or cell not in plan.dark)
        number = bisect_left(plan.lightable_places, *plan.places([cell]))
        return any_of([candles[spot] for spot in light.spots_of.row(number)])

    recording.tie(model, meaning_of)
    return program


def _affords(budget: Budget, cells: int, pairs: int) -> bool:
    """Whether there is time to build a model of this size. If so, it is charged."""
    seconds = cells * PARAMETERS.seconds_per_model_cell + pairs * PARAMETERS.seconds_per_model_pair
    if affords := not budget.stopped and seconds <= budget.left:
        budget.charge(seconds)
    return affords

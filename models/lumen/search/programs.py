"""The search's CP-SAT models: of a cover alone, of a cover under the user's rules, or as asked."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, LinearExpr

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import check_table_size
from gridwright.models.lumen.model import formulation_named
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.search.cover import Cover, Flags, Numbers
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.reduction import without_dominated
from gridwright.models.lumen.set_cover import COVER_PARAMETERS
from gridwright.models.result import Status

Solution = cp_model.CpSolver | cp_model.CpSolverSolutionCallback


class Program(NamedTuple):
    """A CP-SAT model that places candles.

    Variables are handled by index and constraints written straight into the proto, since the
    search builds thousands of these, and CpModel's own methods are several times slower.
    """

    model: CpModel
    spots: Numbers
    """Their places, in rising order."""
    variables: Numbers
    """The index of each spot's boolean."""
    parameters: Mapping[str, Any] = COVER_PARAMETERS

    @classmethod
    def of(cls, cover: Cover, model: CpModel, known: Mapping[int, int]) -> "Program":
        """Add a cover to a model, with its score as the objective. `known` spots have a boolean."""
        places, constraints = cover.spots.tolist(), model.proto.constraints
        candles = np.array([known[p] if p in known else _new_boolean(model) for p in places], int)
        dark = [] if cover.limit is None else [_new_boolean(model) for _ in cover.demand]
        for cell, demand in enumerate(cover.demand.tolist()):
            literals = candles[cover.spots_of.row(cell)].tolist() + dark[cell : cell + 1]
            if demand == 1:
                constraints.add().bool_or.literals.extend(literals)
            else:
                _add_count(model, literals, demand, len(literals))
        if cover.limit is not None:
            _add_count(model, candles.tolist(), 0, cover.limit)
        objective = model.proto.objective
        objective.vars.extend(candles.tolist() if cover.limit is None else dark)
        objective.coeffs.extend(cover.cost.tolist() if cover.limit is None else [1] * len(dark))
        objective.offset = cover.offset
        return cls(model, cover.spots, candles)

    @property
    def score(self) -> LinearExpr:
        """The model's present objective, negated if it is maximised."""
        stated = self.model.proto.objective
        variables = [self.model.get_int_var_from_proto_index(index) for index in stated.vars]
        return LinearExpr.weighted_sum(variables, list(stated.coeffs)) + round(stated.offset)

    def chosen(self, solution: Solution) -> Flags:
        return np.array(list(solution.response_proto.solution), bool)[self.variables]

    def candles(self, plan: FloorPlan, solution: Solution) -> list[Cell]:
        return plan.cells_at(self.spots[self.chosen(solution)].tolist())

    def run(
        self, budget: Budget, start: Sequence[int] | Numbers | None, **how: Any
    ) -> cpsat.SolverRun:
        """`start` is the places of some candles, which need not obey the rules."""
        self.model.proto.clear_solution_hint()
        if start is not None:
            chosen, hint = np.isin(self.spots, start), self.model.proto.solution_hint
            # The candles go first, so that a conflict is resolved by adding more.
            hint.vars.extend([*self.variables[chosen].tolist(), *self.variables[~chosen].tolist()])
            hint.values.extend(sorted(chosen.astype(int).tolist(), reverse=True))
        return cpsat.run(self.model, budget, **{**self.parameters, **how})

    def improve(
        self, incumbent: Incumbent, budget: Budget, start: Collection[Cell] | None, is_whole: bool
    ) -> bool:
        """Offer each solution, and the bound if the model has every spot. False if it has none."""
        question, plan = incumbent.question, incumbent.question.plan

        def offer(solution: Solution) -> None:
            candles, value = self.candles(plan, solution), round(solution.objective_value)
            if question.objective is Objective.LIT:  # A lit cell may have been counted as dark.
                value = plan.count_lit(candles)
            if is_whole:
                incumbent.offer_bound(round(solution.best_objective_bound), "cpsat")
            incumbent.offer(candles, value, "cpsat" if is_whole else "windows")

        places = None if start is None else plan.places(start)
        status, solver = self.run(budget, places, on_solution=offer, quiet=not is_whole)
        if status.solved:
            offer(solver)
        return status is not Status.INFEASIBLE


def formulated(question: Question, formulation: str, budget: Budget) -> Program | None:
    """One of the two whole models, or None if building it would use up the budget."""
    plan = question.plan
    pairs = plan.pairs if formulation == "cover" and not question.only_counts else 0
    check_table_size(pairs)
    if not _affords(budget, len(plan.floor), pairs):
        return None
    whole = formulation_named(formulation)(plan, recording=question.recording)
    variables = np.array([candle.index for candle in whole.candle.values()], int)
    return Program(
        whole.model, np.array(plan.places(whole.candle)), variables, whole.solver_parameters
    )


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
    if not _affords(budget, len(recording.handles) // 10, needs.pairs):
        return None
    handles = recording.handles.items()
    in_rules = {handle.cell: index for index, handle in handles if handle.kind == "candle"}
    known = dict(zip(plan.places(in_rules), in_rules.values(), strict=True))
    program = Program.of(needs, model := recording.new_model(), known)
    candle = dict(zip(plan.cells_at(needs.spots.tolist()), program.variables.tolist(), strict=True))
    _add_count(model, [index for spot, index in in_rules.items() if spot not in candle], 0, 0)
    if question.own_objective:
        question.own_objective.set_on(model)
    else:
        model.proto.objective.scaling_factor = question.sign
    for index, (kind, cell) in handles:
        if kind == "level":
            _define_level(model, index, plan, cell, candle)
        elif kind == "candle":
            continue
        elif cell in plan.lightable and plan.room.objective is not Objective.CANDLES:
            row = light.spots_of.row(bisect_left(plan.lightable_places, *plan.places([cell])))
            _define_as_any(model, index, program.variables[row].tolist())
        else:
            is_lit = int(cell in plan.lightable or cell not in plan.dark)
            _add_count(model, [index], is_lit, is_lit)
    return program


def _define_level(
    model: CpModel, level: int, plan: FloorPlan, cell: Cell, candle: Mapping[Cell, int]
) -> None:
    """A cell's level is at least strength - k exactly when a candle stands within k steps."""
    least, reached = plan.own_levels[cell], list[int]()
    for ring in islice(plan.rings([cell]), plan.strength - least):
        causes = reached[-1:] + [candle[spot] for spot in sorted(ring) if spot in candle]
        reached.append(_new_boolean(model))
        _define_as_any(model, reached[-1], causes)
    total, *steps = map(model.get_int_var_from_proto_index, [level, *reached])
    beyond_the_last_ring = plan.strength - least - len(steps)
    model.add(total == least + sum(steps) + beyond_the_last_ring * sum(steps[-1:]))


def _define_as_any(model: CpModel, result: int, causes: list[int]) -> None:
    model.proto.constraints.add().bool_or.literals.extend([~result, *causes])
    none_of_them = model.proto.constraints.add()
    none_of_them.enforcement_literal.append(~result)
    none_of_them.bool_and.literals.extend([~cause for cause in causes])


def _add_count(model: CpModel, booleans: list[int], least: int, most: int) -> None:
    count = model.proto.constraints.add().linear
    count.vars.extend(booleans)
    count.coeffs.extend([1] * len(booleans))
    count.domain.extend([least, most])


def _new_boolean(model: CpModel) -> int:
    model.proto.variables.add().domain.extend([0, 1])
    return len(model.proto.variables) - 1


def _affords(budget: Budget, cells: int, pairs: int) -> bool:
    """Whether there is time to build a model of this size. If so, it is charged."""
    seconds = cells * PARAMETERS.seconds_per_model_cell + pairs * PARAMETERS.seconds_per_model_pair
    if affords := not budget.stopped and seconds <= budget.left:
        budget.charge(seconds)
    return affords

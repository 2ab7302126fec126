"""Runs CP-SAT on a set cover or a maximum coverage that is known to have a solution."""

from collections.abc import Callable

from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.lumen.question import Placing
from gridwright.models.lumen.search.deadline import OutOfBudgetError
from gridwright.models.lumen.set_cover import COVER_PARAMETERS, FewestCandlesModel, MostLitModel
from gridwright.models.result import InternalError, Status


def solve_cover(
    cover: FewestCandlesModel | MostLitModel,
    budget: Budget,
    on_placing: Callable[[Placing], None] | None = None,
    *,
    cuts: bool = True,
    quiet: bool = False,
) -> Placing:
    """The best that CP-SAT finds, or OutOfBudgetError if it finds nothing in time."""

    def read(solution: CpSolver | CpSolverSolutionCallback) -> Placing:
        candles = [spot for spot, candle in cover.candle.items() if solution.boolean_value(candle)]
        value, bound = round(solution.objective_value), round(solution.best_objective_bound)
        return Placing(candles, value, bound, found_by="cpsat", bound_by="cpsat")

    if budget.exhausted:
        raise OutOfBudgetError
    listen = (lambda solution: on_placing(read(solution))) if on_placing else None
    status, solver = cpsat.run(
        cover.model,
        budget,
        quiet=quiet,
        on_solution=listen,
        cut_level=int(cuts),
        **COVER_PARAMETERS,
    )
    if status is Status.INFEASIBLE:
        raise InternalError("CP-SAT found no placing, though a greedy one exists")
    if not status.solved:
        raise OutOfBudgetError
    return read(solver)

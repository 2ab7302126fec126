"""What the two searches for candles share: their answer, and how they run CP-SAT."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.model import FewestCandlesModel, MostLitModel
from gridwright.models.lumen.search.pace import OutOfBudgetError
from gridwright.models.result import InternalError, Status

_PARAMETERS: dict[str, Any] = {
    # The bound comes from the linear relaxation, and clauses enter that only at level 2.
    "linearization_level": 2,
    # Solve the whole relaxation at the root. Adding its rows bit by bit is slower in large rooms.
    "add_lp_constraints_lazily": False,
    "root_lp_iterations": 100_000,
    # Neither finds much in a model whose dominated spots are gone, and both take time.
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}


class Placing(NamedTuple):
    """Candles to add, their score under the objective, and a proved bound on the best score."""

    candles: list[Cell]
    value: int
    bound: int

    @property
    def proved(self) -> bool:
        return self.value == self.bound


def place(
    placer: FewestCandlesModel | MostLitModel,
    budget: Budget,
    on_placing: Callable[[Placing], None] | None = None,
    cuts: bool = True,
) -> Placing:
    """The best that CP-SAT finds, or OutOfBudgetError if it finds nothing in time."""

    def read(solution: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> Placing:
        return Placing(
            [spot for spot, candle in placer.candle.items() if solution.boolean_value(candle)],
            round(solution.objective_value),
            round(solution.best_objective_bound),
        )

    if budget.exhausted:
        raise OutOfBudgetError
    listen = (lambda solution: on_placing(read(solution))) if on_placing else None
    # Two workers would each choose parameters of their own, so one worker proves far more.
    status, solver = cpsat.run(
        placer.model, budget, workers=1, on_solution=listen, cut_level=int(cuts), **_PARAMETERS
    )
    if status is Status.INFEASIBLE:
        raise InternalError("CP-SAT found no placing, though a greedy one exists")
    if not status.solved:
        raise OutOfBudgetError
    return read(solver)

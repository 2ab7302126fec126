"""What the two searches for candles share: their answer, and how they run CP-SAT."""

from collections.abc import Callable
from typing import NamedTuple

from ortools.sat.python import cp_model

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.model import FewestCandlesModel, MostLitModel
from gridwright.models.lumen.pace import OutOfBudgetError
from gridwright.models.result import InternalError, Status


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
    # The bound comes from the linear relaxation, and clauses enter that only at level 2. Two
    # workers would choose a level of their own, so one worker proves far more.
    status, solver = cpsat.run(
        placer.model,
        budget,
        workers=1,
        linearization_level=2,
        on_solution=(lambda solution: on_placing(read(solution))) if on_placing else None,
    )
    if status is Status.INFEASIBLE:
        raise InternalError("CP-SAT found no placing, though a greedy one exists")
    if not status.solved:
        raise OutOfBudgetError
    return read(solver)

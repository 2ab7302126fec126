"""The one way to run CP-SAT: within a budget, interruptible, and repeatable on request."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

from google.protobuf import text_format
from ortools.sat import sat_parameters_pb2
from ortools.sat.python import cp_model

from gridwright.models.budget import POLL_SECONDS, Budget
from gridwright.models.errors import InputError, quoted, suggestion
from gridwright.models.result import InternalError, Status

_STATUSES = {
    cp_model.OPTIMAL: Status.OPTIMAL,
    cp_model.FEASIBLE: Status.FEASIBLE,
    cp_model.INFEASIBLE: Status.INFEASIBLE,
    cp_model.UNKNOWN: Status.UNKNOWN,
}

_LEAST_WORK = 0.005
"""Charged for any solve, so that a loop of trivial ones still uses up its effort."""


class SolverRun(NamedTuple):
    status: Status
    solver: cp_model.CpSolver


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, listen: Callable[[cp_model.CpSolverSolutionCallback], None]) -> None:
        super().__init__()
        self._listen = listen

    def on_solution_callback(self) -> None:
        self._listen(self)


def run(
    model: cp_model.CpModel,
    budget: Budget,
    *,
    workers: int = 1,
    quiet: bool = False,
    brief: bool = False,
    on_solution: Callable[[cp_model.CpSolverSolutionCallback], None] | None = None,
    on_bound: Callable[[float], None] | None = None,
    **parameters: Any,
) -> SolverRun:
    """Solve until done or until the budget ends. `parameters` are fields of SatParameters.

    `quiet` keeps one of many small solves out of the log. A `brief` one is not worth a thread,
    and cannot be stopped.
    """
    solver = cp_model.CpSolver()
    solver.parameters.random_seed = budget.options.seed
    # CP-SAT's own handler would replace Python's, and is unsafe off the main thread.
    solver.parameters.catch_sigint_signal = False
    if budget.repeatable:
        # Only one worker, with no wall clock, searches the same way twice.
        solver.parameters.num_workers = 1
        solver.parameters.max_deterministic_time = budget.left
    else:
        solver.parameters.num_workers = workers
        solver.parameters.max_time_in_seconds = budget.left
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    if budget.options.log and not quiet:
        solver.parameters.log_search_progress = True
        solver.parameters.log_to_stdout = False
        solver.log_callback = budget.log
    set_parameters(solver, budget.options.parameters)
    solver.best_bound_callback = on_bound

    listener = _Listener(on_solution) if on_solution else None
    status = (
        solver.solve(model, listener) if brief else _solve_aside(solver, model, listener, budget)
    )
    if status == cp_model.MODEL_INVALID:
        if budget.options.parameters and not model.validate():
            raise InputError(f"--param: {solver.solution_info()}")
        raise InternalError(f"invalid CP-SAT model: {model.validate() or solver.solution_info()}")
    budget.charge(max(solver.deterministic_time, _LEAST_WORK))
    return SolverRun(status_of(solver), solver)


def _solve_aside(
    solver: cp_model.CpSolver, model: cp_model.CpModel, listener: _Listener | None, budget: Budget
) -> cp_model.CpSolverStatus:
    """Python handles signals only between its own instructions, so the solve gets a thread."""
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solver.solve, model, listener)
        try:
            while not solving.done() and not budget.stopped:
                wait([solving], POLL_SECONDS)
        finally:
            while not solving.done():
                solver.stop_search()  # Repeated: it does nothing before the solve has started.
                wait([solving], POLL_SECONDS)
    return solving.result()


def has_run(solver: cp_model.CpSolver) -> bool:
    try:
        return solver.response_proto is not None
    except RuntimeError:
        return False


def status_of(solver: cp_model.CpSolver) -> Status:
    """How a solver's last solve ended."""
    status = solver.response_proto.status
    if status == cp_model.MODEL_INVALID:
        raise InputError(f"the model is invalid: {solver.solution_info()}")
    # Under a gap limit, CP-SAT calls a solution optimal that is only near enough.
    has_a_gap = abs(solver.objective_value - solver.best_objective_bound) >= 1
    return Status.FEASIBLE if status == cp_model.OPTIMAL and has_a_gap else _STATUSES[status]


def set_parameters(solver: cp_model.CpSolver, given: Mapping[str, object]) -> None:
    """Set the user's parameters, each written as in CP-SAT's own text format."""
    known = sat_parameters_pb2.SatParameters.DESCRIPTOR.fields_by_name
    for name, value in given.items():
        if name not in known:
            raise InputError(f"--param: {quoted(name)} is unknown; {suggestion(name, list(known))}")
        is_text = known[name].type == known[name].TYPE_STRING
        line = f"{name}: {str(value)!r}" if is_text else f"{name}: {value}"
        try:
            # Parsed here first, since the solver's own parser prints its complaints.
            parsed = text_format.Parse(line, sat_parameters_pb2.SatParameters())
        except text_format.ParseError:
            raise InputError(f"--param: {quoted(value)} is no value for {name}") from None
        solver.parameters.merge_text_format(str(parsed))


def check_parameters(given: Mapping[str, object]) -> None:
    """Refuse bad parameters now, even if no solve comes to use them."""
    solver = cp_model.CpSolver()
    set_parameters(solver, given)
    solver.parameters.log_search_progress = False
    if solver.solve(cp_model.CpModel()) == cp_model.MODEL_INVALID:
        raise InputError(f"--param: {solver.solution_info()}")

"""The one way to run CP-SAT: within a budget, interruptible, and repeatable on request."""

import sys
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from threading import Thread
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
_SECONDS_TO_STOP = 3
"""A solve that has not ended this long after it was told to stop is left behind."""
_SECONDS_OVERDUE = 30
"""A solve is told to stop this long after its own time limit. Presolve can overshoot that."""

_FALSE_PROOF = "could make CP-SAT's proofs false"
REFUSED_PARAMETERS = {
    "fix_variables_to_their_hinted_value": _FALSE_PROOF,
    "instantiate_all_variables": _FALSE_PROOF,
    "disable_constraint_expansion": _FALSE_PROOF,
    "use_exact_lp_reason": _FALSE_PROOF,
    "use_optional_variables": _FALSE_PROOF,
    "subsolver_params": "could set any other parameter; give each one on its own",
    "catch_sigint_signal": "would lose the result at Ctrl-C",
    "output_lrat_proof": "would write files of its own",
    "output_drat_proof": "would write files of its own",
    "debug_": "is for debugging CP-SAT itself, and may end the process",
}
"""By the start of the name. Each of these must keep its default.

A parameter may change how CP-SAT searches, when it stops and what it logs. It may not change which
solutions the model has or make the reasoning inexact, and it may not act outside the solve.
"""

Listen = Callable[[cp_model.CpSolverSolutionCallback], None]


class SolverRun(NamedTuple):
    status: Status
    solver: cp_model.CpSolver


class _Listener(cp_model.CpSolverSolutionCallback):
    """It passes each solution on, and keeps the last in case the solve never returns."""

    def __init__(self, listen: Listen | None) -> None:
        super().__init__()
        self.listen = listen
        self.last = cp_model.CpSolverResponse()

    def on_solution_callback(self) -> None:
        self.last = self.response_proto
        if self.listen:
            self.listen(self)


class _LastSolution(cp_model.CpSolver):
    """Stands in for a solver that never returned, with the last solution that it reported."""

    def __init__(self, response: cp_model.CpSolverResponse) -> None:
        super().__init__()
        response.status = cp_model.FEASIBLE if response.solution else cp_model.UNKNOWN
        self._last = response

    @property
    def _checked_response(self) -> cp_model.CpSolverResponse:
        return self._last


def run(
    model: cp_model.CpModel,
    budget: Budget,
    *,
    workers: int = 1,
    quiet: bool = False,
    brief: bool = False,
    on_solution: Listen | None = None,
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
    set_parameters(solver, budget.options.parameters)
    if model.proto.assumptions:
        # Presolve can lose part of a core: https://github.com/google/or-tools/issues/5141
        solver.parameters.cp_model_presolve = False
    is_logged = (budget.options.log or solver.parameters.log_search_progress) and not quiet
    solver.parameters.log_search_progress = is_logged
    solver.parameters.log_to_stdout = False  # Standard output is the result's.
    solver.log_callback = _log if is_logged else None
    solver.best_bound_callback = on_bound

    if brief:
        solver.solve(model, _Listener(on_solution) if on_solution else None)
    else:
        solver = _solve_aside(solver, model, _Listener(on_solution), budget)
    if solver.response_proto.status == cp_model.MODEL_INVALID:
        if budget.options.parameters and not model.validate():
            raise InputError(f"--param: {solver.solution_info()}")
        raise InternalError(f"invalid CP-SAT model: {model.validate() or solver.solution_info()}")
    budget.charge(max(solver.deterministic_time, _LEAST_WORK))
    return SolverRun(status_of(solver), solver)


def _log(line: str) -> None:
    sys.stderr.write(line + "\n")


def _solve_aside(
    solver: cp_model.CpSolver, model: cp_model.CpModel, listener: _Listener, budget: Budget
) -> cp_model.CpSolver:
    """Python handles signals only between its own instructions, so the solve gets a thread.

    It is a daemon thread, since on macOS a solve with several workers can deadlock:
    https://github.com/google/or-tools/issues/5119
    """
    solving: Future[object] = Future()

    def solve() -> None:
        try:
            solving.set_result(solver.solve(model, listener))
        except BaseException as error:
            solving.set_exception(error)

    overdue = time.monotonic() + solver.parameters.max_time_in_seconds + _SECONDS_OVERDUE
    Thread(target=solve, daemon=True).start()
    try:
        while not solving.done() and not budget.stopped and time.monotonic() < overdue:
            wait([solving], POLL_SECONDS)
    finally:
        last_chance = time.monotonic() + _SECONDS_TO_STOP
        while not solving.done() and time.monotonic() < last_chance:
            # Call it again and again, since it has no effect before the solve has started.
            solver.stop_search()
            wait([solving], POLL_SECONDS)
        listener.listen = None
    if not solving.done():
        return _LastSolution(listener.last)
    solving.result()  # It raises whatever the listener raised.
    return solver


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
            if [field.name for field, _ in parsed.ListFields()] != [name]:
                raise text_format.ParseError("the value holds a further parameter")
        except text_format.ParseError:
            raise InputError(f"--param: {quoted(value)} is no value for {name}") from None
        _refuse_if_unsafe(name, parsed)
        # CP-SAT refuses the old name of num_workers beside the new one, which is always set.
        solver.parameters.merge_text_format(str(parsed).replace("num_search_", "num_"))


def _refuse_if_unsafe(name: str, parsed: Any) -> None:
    default = False if name == "catch_sigint_signal" else getattr(type(parsed)(), name)
    for start, reason in REFUSED_PARAMETERS.items():
        if name.startswith(start) and getattr(parsed, name) != default:
            raise InputError(f"--param: {name} is refused, as it {reason}")


def check_parameters(given: Mapping[str, object]) -> None:
    """Refuse bad parameters now, even if no solve comes to use them."""
    solver = cp_model.CpSolver()
    set_parameters(solver, given)
    solver.parameters.log_search_progress = False
    if solver.solve(cp_model.CpModel()) == cp_model.MODEL_INVALID:
        raise InputError(f"--param: {solver.solution_info()}")

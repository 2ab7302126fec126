"""Running CP-SAT: the user's parameters, and a solve that never returns."""

from threading import Event

import pytest
from ortools.sat import sat_parameters_pb2
from ortools.sat.python.cp_model import CpSolver

import gridwright
from gridwright import Crossword, InputError, Room
from gridwright.models import cpsat

MOON = Crossword(words=["moon", "note", "ten", "stone"])
HALL = Room(strength=2, rows=["XXXXX"], objective="candles")


@pytest.mark.parametrize(
    "parameters",
    [
        {"fix_variables_to_their_hinted_value": True},
        {"instantiate_all_variables": "false"},
        {"use_exact_lp_reason": False},
        {"subsolver_params": "{ name: 'a' fix_variables_to_their_hinted_value: true }"},
        {"debug_crash_on_bad_hint": True},
    ],
)
def test_an_unsafe_parameter_is_refused(parameters):
    with pytest.raises(InputError, match=f"{next(iter(parameters))} is refused"):
        gridwright.solve(HALL, parameters=parameters)
    with pytest.raises(InputError, match="is refused"):
        gridwright.build_model(HALL).solve(parameters=parameters)


def test_no_value_slips_a_second_parameter_in():
    with pytest.raises(InputError, match="no value for cut_level"):
        gridwright.solve(HALL, parameters={"cut_level": "1 use_exact_lp_reason: false"})


def test_every_parameter_has_been_reviewed():
    """If a new OR-Tools has more, decide for each whether it belongs in REFUSED_PARAMETERS."""
    names = list(sat_parameters_pb2.SatParameters.DESCRIPTOR.fields_by_name)
    assert len(names) == 303
    assert all(any(name.startswith(start) for name in names) for start in cpsat.REFUSED_PARAMETERS)


def test_safe_parameters_work_and_the_log_goes_to_standard_error(capfd):
    parameters = {
        "log_search_progress": True,
        "log_to_stdout": True,
        "num_search_workers": 2,
        "fix_variables_to_their_hinted_value": False,
    }
    assert gridwright.build_model(MOON).solve(parameters=parameters, time_limit=60).value == 24
    out, err = capfd.readouterr()
    assert not out
    assert "num_workers: 2" in err


@pytest.mark.parametrize("finds_one", [True, False])
def test_a_solve_that_never_returns_yields_to_a_stop(monkeypatch, finds_one):
    m = gridwright.build_model(MOON)
    stop, released, plain_solve = Event(), Event(), CpSolver.solve

    def hang(solver, model, listener=None):
        if listener is None:
            return plain_solve(solver, model)
        if finds_one:
            plain_solve(solver, model, listener)
        stop.set()
        return released.wait()

    monkeypatch.setattr(CpSolver, "solve", hang)
    monkeypatch.setattr(cpsat, "_SECONDS_TO_STOP", 0.1)
    try:
        result = m.solve(stop=stop, effort=60)
    finally:
        released.set()
    assert result.value == (24 if finds_one else None)

"""Crossword layouts and Lumen rooms, solved and proved with CP-SAT.

puzzle = gridwright.read("words.txt")
result = gridwright.solve(puzzle, time_limit=5)
assert gridwright.verify(puzzle, result) == []
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridwright.api import (
        build_model,
        compare,
        front,
        render,
        solve,
        solve_versions,
        verify,
        write,
    )
    from gridwright.batch import BatchItem, solve_files
    from gridwright.experiment import run_experiment, write_experiment
    from gridwright.io.errors import InputError, InputWarning
    from gridwright.io.read import read, read_result
    from gridwright.models.budget import Progress
    from gridwright.models.crossword.schema import Crossword, CrosswordResult, Wishes
    from gridwright.models.experiment import Experiment
    from gridwright.models.lumen.schema import Room, RoomResult
    from gridwright.models.result import InternalError, Result, ResultSet, Status

__all__ = [
    "BatchItem",
    "Crossword",
    "CrosswordResult",
    "Experiment",
    "InputError",
    "InputWarning",
    "InternalError",
    "Progress",
    "Result",
    "ResultSet",
    "Room",
    "RoomResult",
    "Status",
    "Wishes",
    "build_model",
    "compare",
    "front",
    "read",
    "read_result",
    "render",
    "run_experiment",
    "solve",
    "solve_files",
    "solve_versions",
    "verify",
    "write",
    "write_experiment",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command can listen for Ctrl-C before anything is loaded."""
    if name not in __all__:
        raise AttributeError(f"module 'gridwright' has no attribute {name!r}")
    from gridwright import api, batch, experiment
    from gridwright.io import errors, read
    from gridwright.models import result
    from gridwright.models.crossword import schema

    homes = (api, batch, experiment, errors, read, schema, result)
    return next(getattr(home, name) for home in homes if hasattr(home, name))


def __dir__() -> list[str]:
    return __all__

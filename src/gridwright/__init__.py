"""Crossword layouts and Lumen rooms, solved and proved with CP-SAT.

puzzle = gridwright.read("words.txt")
result = gridwright.solve(puzzle, time_limit=5)
assert gridwright.verify(puzzle, result) == []
"""

from importlib import import_module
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
    from gridwright.io.errors import InputError, InputWarning
    from gridwright.io.read import read, read_result
    from gridwright.models.budget import Progress
    from gridwright.models.crossword.schema import Crossword, CrosswordResult, Wishes
    from gridwright.models.lumen.schema import Room, RoomResult
    from gridwright.models.result import InternalError, Result, ResultSet, Status

__all__ = [
    "BatchItem",
    "Crossword",
    "CrosswordResult",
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
    "solve",
    "solve_files",
    "solve_versions",
    "verify",
    "write",
]

_HOMES = ("api", "batch", "io.errors", "io.read", "models.crossword.schema", "models.result")


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command can listen for Ctrl-C before anything is loaded."""
    for home in _HOMES if name in __all__ else ():
        module = import_module(f"gridwright.{home}")
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module 'gridwright' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

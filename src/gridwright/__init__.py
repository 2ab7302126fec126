"""Crossword layouts and Lumen rooms, solved and proved with CP-SAT.

puzzle = gridwright.read("words.txt")
result = gridwright.solve(puzzle, time_limit=5)
assert gridwright.verify(puzzle, result) == []
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwright.api import (
        build_model,
        compare,
        front,
        preview,
        read,
        read_data,
        read_entries,
        read_groups,
        render,
        solutions,
        solve,
        solve_versions,
        to_document,
        warm_up,
        write,
    )
    from gridwright.batch import BatchItem, solve_files
    from gridwright.booklets import booklet, solve_booklet, split
    from gridwright.experiment import run_experiment, write_experiment
    from gridwright.io.errors import AmbiguousInput, InputError, InputWarning, TablePreview
    from gridwright.io.limits import MAX_FILE_BYTES
    from gridwright.io.pictures import picture_from
    from gridwright.io.read import (
        Parsed,
        from_document,
        read_result,
        read_result_data,
    )
    from gridwright.io.render.formats import options_used
    from gridwright.io.render.options import Format, RenderOptions
    from gridwright.io.render.typeset import font_families
    from gridwright.models.budget import Progress
    from gridwright.models.crossword.model import CrosswordModel
    from gridwright.models.crossword.schema import (
        Crossword,
        CrosswordResult,
        Entry,
        Placement,
        Wishes,
    )
    from gridwright.models.experiment import Experiment, Run
    from gridwright.models.lumen.handles import RoomModel
    from gridwright.models.lumen.schema import Room, RoomResult
    from gridwright.models.notes import Note, collecting_notes
    from gridwright.models.result import InternalError, Result, ResultSet, Status
    from gridwright.request import solve_for_output
    from gridwright.verifying import verify
else:

    def __getattr__(name):
        """Import on first use, so that the command listens for Ctrl-C before anything is loaded."""
        if name not in __all__:
            raise AttributeError(f"module 'gridwright' has no attribute {name!r}")
        homes = (import_module(f"gridwright.{home}") for home in _HOMES)
        return next(getattr(home, name) for home in homes if hasattr(home, name))


_HOMES = (
    *("api", "booklets", "batch", "experiment"),
    *("io.errors", "io.limits", "io.pictures", "io.read", "io.render.formats", "io.render.typeset"),
    *("models.crossword.schema", "models.notes", "models.result"),
    *("models.lumen.handles", "models.crossword.model"),
)
"""The modules in which to look for a public name, in order. Those that load a solver come last."""

__all__ = [
    "MAX_FILE_BYTES",
    "AmbiguousInput",
    "BatchItem",
    "Crossword",
    "CrosswordModel",
    "CrosswordResult",
    "Entry",
    "Experiment",
    "Format",
    "InputError",
    "InputWarning",
    "InternalError",
    "Note",
    "Parsed",
    "Placement",
    "Progress",
    "RenderOptions",
    "Result",
    "ResultSet",
    "Room",
    "RoomModel",
    "RoomResult",
    "Run",
    "Status",
    "TablePreview",
    "Wishes",
    "booklet",
    "build_model",
    "collecting_notes",
    "compare",
    "font_families",
    "from_document",
    "front",
    "options_used",
    "picture_from",
    "preview",
    "read",
    "read_data",
    "read_entries",
    "read_groups",
    "read_result",
    "read_result_data",
    "render",
    "run_experiment",
    "solutions",
    "solve",
    "solve_booklet",
    "solve_files",
    "solve_for_output",
    "solve_versions",
    "split",
    "to_document",
    "verify",
    "warm_up",
    "write",
    "write_experiment",
]


def __dir__() -> list[str]:
    return __all__

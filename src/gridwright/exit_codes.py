"""How a solve ended, as an exit code. A batch and an experiment give one to each of their runs."""

import traceback
from concurrent.futures import BrokenExecutor, CancelledError
from enum import IntEnum
from typing import NamedTuple

from gridwright.io.errors import InputError
from gridwright.io.render.formats import Report
from gridwright.models.notes import Note
from gridwright.models.result import InternalError, ResultSet, Status, results_in


class ExitCode(IntEnum):
    SOLVED = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    NOTHING_FOUND = 3
    INTERNAL_ERROR = 70
    INTERRUPTED = 130


class Failure(NamedTuple):
    code: ExitCode
    message: Note | None = None


def exit_code(report: Report) -> ExitCode:
    if isinstance(report, ResultSet) and report.kind == "solutions":
        if report.count:
            return ExitCode.SOLVED
        return ExitCode.IMPOSSIBLE if report.complete else ExitCode.NOTHING_FOUND
    codes = {Status.INFEASIBLE: ExitCode.IMPOSSIBLE, Status.UNKNOWN: ExitCode.NOTHING_FOUND}
    return max(codes.get(result.status, ExitCode.SOLVED) for result in results_in(report))


def is_solved(report: Report) -> bool:
    counted = isinstance(report, ResultSet) and bool(report.count)
    return counted or any(result.status.solved for result in results_in(report))


def failure_of(error: BaseException, source: str | None = None, *, log: bool = False) -> Failure:
    """What to tell the user of an exception. With `log`, a bug's traceback is printed too."""
    match error:
        case KeyboardInterrupt() | CancelledError():
            return Failure(ExitCode.INTERRUPTED)
        case InputError():
            message = Note(error.cause, error.source or source, error.line)
            return Failure(ExitCode.BAD_INPUT, message)
        case BrokenExecutor():
            cause = "the process that was solving it was killed, perhaps for lack of memory"
        case InternalError():
            cause = f"{error}. This is a bug in gridwright"
        case _:
            cause = ": ".join([type(error).__name__, *str(error).splitlines()[:1]])
    if log:
        traceback.print_exception(error)
    return Failure(ExitCode.INTERNAL_ERROR, Note(cause, source))

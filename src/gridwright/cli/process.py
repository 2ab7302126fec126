"""The process around a command: signals, encodings, warnings and the exit code."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from typer import Abort

from gridwright.cli.signals import abort_on
from gridwright.cli.terminal import say
from gridwright.io.errors import InputError, InputWarning
from gridwright.pool import STOP_SIGNALS
from gridwright.request import ExitCode, describe_failure


class _Unfailing(io.FileIO):
    """A message that nobody can read, as after the terminal has closed, must not cost a result."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data)
        return len(data)


@contextmanager
def reporting() -> Iterator[None]:
    """Turn each warning into a note, and each error into one message and its exit code."""
    if sys.stderr and os.name == "posix":
        unfailing = io.BufferedWriter(_Unfailing(sys.stderr.fileno(), "w", closefd=False))
        sys.stderr = io.TextIOWrapper(unfailing, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.simplefilter("ignore")
    warnings.simplefilter("default", InputWarning)
    warnings.showwarning = lambda message, *_, **__: say("note", str(message))
    with abort_on(*STOP_SIGNALS):
        try:
            yield
        except BaseException as ending:
            _leave(account_for(ending, with_traceback="--log" in sys.argv))


def account_for(ending: BaseException, *, with_traceback: bool) -> int:
    """Say what went wrong, if anything did, and give the exit code."""
    match ending:
        case SystemExit(__context__=Abort(__cause__=EOFError() as error)):  # Typer made it a 1.
            return account_for(error, with_traceback=with_traceback)
        case SystemExit(code=code):
            return code if isinstance(code, int) else 0
        case KeyboardInterrupt():
            return ExitCode.INTERRUPTED
        case InputError():
            say("error", str(ending), "red")
            return ExitCode.BAD_INPUT
    say("internal error", describe_failure(ending, with_traceback=with_traceback), "red")
    return ExitCode.INTERNAL_ERROR


def _leave(code: int) -> NoReturn:
    """Exit at once. Python would wait for a model being built, or complain of a closed pipe."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    os._exit(code)

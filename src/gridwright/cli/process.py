"""The process around a command: signals, encodings, warnings and the exit code."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Event
from typing import Any, NoReturn

from typer import Abort, Exit

from gridwright import InputWarning
from gridwright.cli.terminal import say
from gridwright.exit_codes import ExitCode, failure_of
from gridwright.models.errors import naming_flags
from gridwright.runner import STOP_SIGNALS


class _Unfailing(io.FileIO):
    """It ignores errors, so that a message to a closed terminal does not cost the result."""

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
    with naming_flags(), abort_on(*STOP_SIGNALS):
        try:
            yield
        except BaseException as ending:
            _leave(_report(ending))


def _report(ending: BaseException) -> int:
    """Say what went wrong, if anything did, and return the exit code."""
    match ending:
        case SystemExit(__context__=Abort(__cause__=EOFError() as error)):
            return _report(error)  # Typer would exit with 1, which means "proved impossible".
        case SystemExit(code=code):
            return code if isinstance(code, int) else 0
    failure = failure_of(ending, log="--log" in sys.argv)
    if failure.message:
        is_a_bug = failure.code is ExitCode.INTERNAL_ERROR
        say("internal error" if is_a_bug else "error", failure.message, "red")
    return failure.code


def _leave(code: int) -> NoReturn:
    """Exit at once. Python would wait for a solver's threads, or complain of a closed pipe."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    os._exit(code)


def run_until_signal(work: Callable[[Event], ExitCode]) -> NoReturn:
    """Exit with the work's code. A signal sets its event, so that it can write what it has."""
    stop = Event()
    with _handling(STOP_SIGNALS, lambda *_: stop.set()):
        code = work(stop)
    raise Exit(ExitCode.INTERRUPTED if stop.is_set() else code)


def abort_on(*numbers: int) -> AbstractContextManager[None]:
    """These signals raise KeyboardInterrupt."""
    return _handling(numbers, signal.default_int_handler)


@contextmanager
def _handling(numbers: Iterable[int], handler: Callable[..., Any]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in numbers if not _is_nohup(number)}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def _is_nohup(number: int) -> bool:
    return signal.Signals(number).name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN

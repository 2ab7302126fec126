"""The process around a command: signals, encodings, warnings and the exit code."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from gridwright.cli.terminal import say
from gridwright.io.errors import InputError, InputWarning
from gridwright.models.result import InternalError
from gridwright.pool import STOP_SIGNALS
from gridwright.request import ExitCode


@contextmanager
def stop_on_signal() -> Iterator[threading.Event]:
    """Ctrl-C or SIGTERM sets the event, so that the best result so far can still be written."""
    stop = threading.Event()
    before = [signal.signal(number, lambda *_: stop.set()) for number in STOP_SIGNALS]
    try:
        yield stop
    finally:
        for number, handler in zip(STOP_SIGNALS, before, strict=True):
            signal.signal(number, handler)


@contextmanager
def reporting() -> Iterator[None]:
    """Turn each warning into a note, and each error into one message and its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.simplefilter("ignore")
    warnings.simplefilter("default", InputWarning)
    warnings.showwarning = lambda message, *_, **__: say("note", str(message))
    try:
        yield
    except SystemExit as ending:
        _leave(ending.code if isinstance(ending.code, int) else 0)
    except KeyboardInterrupt:
        _leave(ExitCode.INTERRUPTED)
    except InputError as error:
        say("error", str(error), "red")
        _leave(ExitCode.BAD_INPUT)
    except InternalError as error:
        say("internal error", f"{error}. This is a bug in gridwright", "red")
        _leave(ExitCode.INTERNAL_ERROR)


def _leave(code: int) -> NoReturn:
    """Exit at once. Python would wait for a model being built, or complain of a closed pipe."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    os._exit(code)

"""Ctrl-C, SIGTERM and a closed terminal."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event
from typing import Any

from gridwright.pool import STOP_SIGNALS


@contextmanager
def stop_on_signal() -> Iterator[Event]:
    """A signal sets the event, so that the best result so far can still be written."""
    stop = Event()
    with _handling(STOP_SIGNALS, lambda *_: stop.set()):
        yield stop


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

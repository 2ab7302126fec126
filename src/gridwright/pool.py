"""A pool of processes that leave signals to their parent, which stops them through an event."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread
from typing import cast

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_stop: Event | None = None


@contextmanager
def process_pool(size: int) -> Iterator[tuple[Executor, Event]]:
    context = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.
    stop = cast(Event, context.Event())
    with ProcessPoolExecutor(size, context, _start_worker, (stop,)) as pool:
        try:
            # The pool starts a process for each task that finds none idle.
            with _signals_held_back():
                for _ in range(size):
                    pool.submit(int)
            yield pool, stop
        finally:
            stop.set()


def stop_of_this_worker() -> Event | None:
    """None in any process that `process_pool` did not start."""
    return _stop


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """A process started meanwhile inherits this, so Ctrl-C cannot kill it while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

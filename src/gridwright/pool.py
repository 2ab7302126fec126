"""Running many tasks: on any Executor, or on processes that leave signals to their parent."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from ctypes import c_bool
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar, cast

from gridwright.models.budget import POLL_SECONDS, Options

Key = TypeVar("Key")
Value = TypeVar("Value")

STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

_SPAWNING = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.

_stop: Event | None = None


def share_cores(search: Options, tasks: int, executor: Executor | None) -> tuple[int, int]:
    """How many tasks run at once, and on how many cores each."""
    at_once = max(1, min(search.workers, tasks))
    if executor:
        return at_once, search.workers if "workers" in search.model_fields_set else 1
    # A repeatable result must not depend on how many other tasks there are.
    return at_once, 1 if search.effort else search.workers // at_once


def run_tasks(
    tasks: Mapping[Key, Callable[[], Value]],
    at_once: int,
    executor: Executor | None,
    stop: Event | None,
) -> Iterator[tuple[Key, Future[Value]]]:
    """Each task as it ends. A stop cancels those that have not begun."""
    halt = _SharedFlag()
    with nullcontext(executor.submit) if executor else _processes(at_once, halt) as submit:
        running = {submit(task): key for key, task in tasks.items()}
        while running:
            if stop and stop.is_set():
                cancelled = [future for future in running if future.cancel()]
                halt.set()
                yield from ((running.pop(future), future) for future in cancelled)
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future


def stop_of_this_worker() -> Event:
    """It is never set on another's executor."""
    return _stop or Event()


class _SharedFlag:
    """An Event without its lock, which a killed worker could hold for ever."""

    def __init__(self) -> None:
        self._shared = _SPAWNING.RawValue(c_bool)

    def set(self) -> None:
        self._shared.value = True

    def is_set(self) -> bool:
        return bool(self._shared.value)


@contextmanager
def _processes(count: int, halt: _SharedFlag) -> Iterator[Callable[..., Future[Any]]]:
    """Each process is a pool of its own.

    In one pool, a killed process would fail every task, and Windows would allow only 61.
    """
    idle: SimpleQueue[Executor] = SimpleQueue()

    def new_process() -> Executor:
        with _signals_held_back():
            return ProcessPoolExecutor(1, _SPAWNING, _start_worker, (halt,))

    def attempt(task: Callable[[], Any]) -> Any:
        process = idle.get()
        try:
            with _signals_held_back():
                future = process.submit(task)
            return future.result()
        except BrokenProcessPool:
            process.shutdown()
            process = new_process()
            raise
        finally:
            idle.put(process)

    def attempt_twice(task: Callable[[], Any]) -> Any:
        try:
            return attempt(task)
        except BrokenProcessPool:
            return attempt(task)

    for _ in range(count):
        idle.put(new_process())
    threads = ThreadPoolExecutor(count)
    try:
        yield lambda task: threads.submit(attempt_twice, task)
    finally:
        halt.set()
        threads.shutdown(cancel_futures=True)
        for _ in range(count):
            idle.get().shutdown()


def _start_worker(halt: _SharedFlag) -> None:
    global _stop
    _stop = cast(Event, halt)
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

"""The runs of a batch or an experiment: on any Executor, or on processes of our own."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from ctypes import c_bool
from dataclasses import dataclass, replace
from importlib import import_module
from multiprocessing.util import Finalize
from queue import SimpleQueue
from threading import Event, Lock, Thread
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar, cast

import cloudpickle

from gridwright.exit_codes import Failure, failure_of
from gridwright.io.errors import InputError, reading
from gridwright.models.budget import POLL_SECONDS, Options
from gridwright.models.notes import Note, collecting_notes

Key = TypeVar("Key")
Value = TypeVar("Value")

STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

_SPAWNING = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.

_hiding_the_main_module = Lock()
_stop: Event | None = None
"""In a process of our own, the parent's request to stop."""


class RunOutcome(NamedTuple, Generic[Value]):
    value: Value | Failure
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class RunTask(Generic[Value]):
    name: str
    """For notes and errors."""
    work: Callable[..., Value] | bytes
    """It takes the keywords `stop` and `workers`. In another process it arrives pickled."""
    workers: int = 1
    cancelled: Any = None
    """An event that says not to begin, where cancelling the task's future would not do."""

    def __call__(self) -> RunOutcome[Value]:
        with collecting_notes() as notes, reading(self.name):
            try:
                if self.cancelled and self.cancelled.is_set():
                    raise CancelledError
                work = cloudpickle.loads(self.work) if isinstance(self.work, bytes) else self.work
                value = work(stop=_stop or Event(), workers=self.workers)
            except (InputError, CancelledError) as error:
                value = failure_of(error, self.name)
        return RunOutcome(value, tuple(dict.fromkeys(notes)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain pickle sends a function by its name, which fails for one from a notebook."""
        try:
            work = self.work if isinstance(self.work, bytes) else cloudpickle.dumps(self.work)
        except Exception as error:
            cause = f"the rules use something that cannot be sent to another process: {error}"
            raise InputError(cause, self.name) from error
        return RunTask, (self.name, work, self.workers, self.cancelled)


def run_tasks(
    tasks: Mapping[Key, RunTask[Value]],
    search: Options,
    executor: Executor | None,
    stop: Event | None,
) -> Iterator[tuple[Key, RunOutcome[Value]]]:
    """Each task's outcome as it ends. No task's failure costs another its result.

    A stop cancels the tasks that have not begun. Those that have end early in our own processes,
    and run to their end on another executor.
    """
    if not tasks:
        return
    at_once = min(search.workers, len(tasks))
    workers = _cores_for_each(search, at_once, executor)
    halt, on_dask = _SharedFlag(), _dask_event(executor)
    with nullcontext(executor.submit) if executor else _processes(at_once, halt) as submit:
        running = {
            submit(replace(task, workers=workers, cancelled=on_dask)): key
            for key, task in tasks.items()
        }
        while running:
            cancelled = []
            if stop and stop.is_set() and not halt.is_set():
                if on_dask:
                    on_dask.set()
                else:
                    cancelled = [future for future in running if future.cancel()]
                halt.set()
            # A short wait, since Ctrl-C cannot interrupt a long one on Windows.
            for future in cancelled or wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                key = running.pop(future)
                try:
                    outcome = future.result()
                except Exception as error:
                    outcome = RunOutcome(failure_of(error, tasks[key].name, log=search.log))
                yield key, outcome


def _cores_for_each(search: Options, at_once: int, executor: Executor | None) -> int:
    if executor:
        return search.workers if "workers" in search.model_fields_set else 1
    # A repeatable result must not depend on how many other tasks there are.
    return 1 if search.effort else search.workers // at_once


def _dask_event(executor: Executor | None) -> Any:
    """Dask lets a running task's future be cancelled too, and then discards its result."""
    if not type(executor).__module__.startswith("distributed."):
        return None
    return import_module("distributed").Event(client=executor._client)  # type: ignore[union-attr]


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
        with _signals_held_back(), _main_module_hidden():
            process = ProcessPoolExecutor(1, _SPAWNING, _start_worker, (halt,))
            process.submit(int)  # A pool starts its process with its first task.
        return process

    def attempt(task: Callable[[], Any]) -> Any:
        process = idle.get()
        try:
            return process.submit(task).result()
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
    # Exit at once when the pool is shut down. Python would wait for a solve that is stuck.
    Finalize(None, os._exit, args=(0,), exitpriority=0)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A process started meanwhile does not run the caller's script again, as it otherwise would."""
    with _hiding_the_main_module:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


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

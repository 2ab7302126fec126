"""A process that stays warm and runs jobs, so that a crash costs one job and not the server."""

import asyncio
import multiprocessing
import os
import signal
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Event, Lock, Thread, Timer
from typing import Literal

import gridwright
from gridwright.app.jobs.job import Context, Job, Message, is_last

Readiness = Literal["starting", "compiling", "ready"]

_READINESS = 0
"""The number under which the process reports its readiness. Jobs count from 1."""
_READINESS_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 30
"""A job that ignores its stop for this long is stuck, for example in a rule's endless loop."""
_DIED: Message = {
    "error": {"message": "The process that does the work ended unexpectedly.", "retry": True}
}


class Worker:
    """The server's side. It starts a new process for the next job after one has died."""

    def __init__(self, rules: Path | None, *, warms_up: bool) -> None:
        self.readiness: Readiness = "starting"
        self._settings = (rules, warms_up)
        self._numbers = count(_READINESS + 1)
        self._inboxes: dict[int, asyncio.Queue[Message]] = {}
        self._pipe: Connection | None = None
        self._sender = ThreadPoolExecutor(1)  # Sending blocks while the process is starting.

    def start(self) -> Connection:
        if self._pipe is None:
            spawning = multiprocessing.get_context("spawn")
            self._pipe, theirs = spawning.Pipe()
            spawning.Process(target=_serve, args=(theirs, *self._settings), daemon=True).start()
            theirs.close()
            loop = asyncio.get_running_loop()
            Thread(target=self._listen, args=(self._pipe, loop), daemon=True).start()
        return self._pipe

    async def run(self, job: Job) -> AsyncIterator[Message]:
        """The job's messages. If the caller stops listening, the job is stopped."""
        pipe, number = self.start(), next(self._numbers)
        inbox = self._inboxes[number] = asyncio.Queue()
        self._sender.submit(pipe.send, (number, job))
        try:
            while not is_last(message := await inbox.get()):
                yield message
            yield message
        finally:
            del self._inboxes[number]
            self._sender.submit(pipe.send, (number, None))

    def _listen(self, pipe: Connection, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop is closed when the server ends.
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self._deliver, *pipe.recv())
            loop.call_soon_threadsafe(self._report_death)

    def _deliver(self, number: int, message: Message) -> None:
        if number == _READINESS:
            self.readiness = message["readiness"]
        elif number in self._inboxes:
            self._inboxes[number].put_nowait(message)

    def _report_death(self) -> None:
        self._pipe = None
        for inbox in self._inboxes.values():
            inbox.put_nowait(_DIED)


def _serve(pipe: Connection, rules: Path | None, warms_up: bool) -> None:
    """The process's side. It runs each job in a thread, and ends when the server does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group.
    sending = Lock()
    stops: dict[int, Event] = {}

    def sender(number: int) -> Callable[[Message], None]:
        def send(message: Message) -> None:
            with sending, suppress(OSError):
                pipe.send((number, message))

        return send

    def run(number: int, job: Job) -> None:
        last = job.outcome(Context(sender(number), stops[number], rules))
        del stops[number]
        sender(number)(last)

    def end_if_stuck(number: int) -> None:
        if number in stops:
            os._exit(1)

    if warms_up:
        Thread(target=_warm_up, args=[sender(_READINESS)]).start()
    with suppress(EOFError, OSError):
        while True:
            number, job = pipe.recv()
            if job is not None:
                stops[number] = Event()
                Thread(target=run, args=(number, job)).start()
            elif stop := stops.get(number):
                stop.set()
                Timer(_SECONDS_TO_STOP, end_if_stuck, [number]).start()
    os._exit(0)  # Python would wait for the running jobs.


def _warm_up(send: Callable[[Message], None]) -> None:
    engines = gridwright.warm_up()
    gridwright.build_model(gridwright.Crossword(words=["on", "no"]))  # This imports CP-SAT.
    while not engines.ready:
        send({"readiness": "compiling" if engines.compiling else "starting"})
        time.sleep(_READINESS_POLL_SECONDS)
    send({"readiness": "ready"})
    gridwright.warm_up("lumen")

"""What the server answers, path by path."""

import json
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gridwright.app.jobs.job import Job
from gridwright.app.jobs.printing import Download, Fonts, Play, Preview
from gridwright.app.jobs.reading import Check, Document, Open
from gridwright.app.jobs.searching import Describe, Measure, Search
from gridwright.app.library import Library, Save
from gridwright.app.worker import Worker

Body = TypeVar("Body", bound=BaseModel)

MAX_REQUEST_BYTES = 30_000_000
"""Enough for a file of 20 MB, in base64."""

_JOBS: dict[str, type[Job]] = {
    job.__name__.lower(): job
    for job in (Open, Check, Document, Search, Describe, Measure, Preview, Download, Fonts)
}
_PLAYED_PAGES_KEPT = 20
_PLAYER_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""The page to play on is one file with its script inside. It cannot call this server."""


@dataclass(frozen=True)
class LaunchFile:
    """The FILE of `gridwright app FILE`."""

    name: str
    data: bytes

    @property
    def key(self) -> str:
        """Its key in the library. Opening the same file again resumes the work on it."""
        return sha256(self.name.encode(errors="replace") + self.data).hexdigest()[:16]


class Routes:
    def __init__(
        self,
        library: Library,
        file: LaunchFile | None,
        rules: Path | None,
        shut_down: Callable[[], None],
    ) -> None:
        self._library = library
        self._file = file
        self._rules = rules
        self._shut_down = shut_down
        self._played_pages: deque[tuple[str, str]] = deque(maxlen=_PLAYED_PAGES_KEPT)
        # Reading and printing have a process of their own, so that they never wait for a search.
        self._searcher = Worker(rules, warms_up=True)
        self._assistant = Worker(rules, warms_up=False)
        self.last_seen = time.monotonic()
        """When a page last asked for the status, which every open page does regularly."""

    def start_workers(self) -> None:
        self._assistant.start()
        self._searcher.start()

    def application(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/api/status", self.status),
                Route("/api/file", self.launch_file),
                Route("/api/puzzles", self.list_puzzles),
                Route("/api/puzzles/{key}", self.load_puzzle),
                Route("/api/puzzles/{key}", self.save_puzzle, methods=["PUT"]),
                Route("/api/puzzles/{key}", self.delete_puzzle, methods=["DELETE"]),
                Route("/api/jobs/{kind}", self.run_job, methods=["POST"]),
                Route("/api/quit", self.quit, methods=["POST"]),
                Route("/play", self.publish_page, methods=["POST"]),
                Route("/play/{key}", self.played_page),
                Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
            ]
        )

    def status(self, _: Request) -> Response:
        self.last_seen = time.monotonic()
        return JSONResponse(
            {
                "readiness": self._searcher.readiness,
                "file": self._file and {"name": self._file.name, "id": self._file.key},
                "rules": self._rules and {"name": self._rules.name, "stamp": _stamp(self._rules)},
            }
        )

    def launch_file(self, _: Request) -> Response:
        if self._file is None:
            raise HTTPException(404)
        return Response(self._file.data, media_type="application/octet-stream")

    def list_puzzles(self, _: Request) -> Response:
        return _json(self._library.summaries())

    def load_puzzle(self, request: Request) -> Response:
        return _json(self._library.load(request.path_params["key"]))

    async def save_puzzle(self, request: Request) -> Response:
        save = await _body(request, Save)
        is_saved = await run_in_threadpool(self._library.save, request.path_params["key"], save)
        return _json({"conflict": not is_saved})

    def delete_puzzle(self, request: Request) -> Response:
        self._library.delete(request.path_params["key"])
        return _json(None)

    async def run_job(self, request: Request) -> Response:
        """A line of JSON for each message of the job. Closing the connection stops the job."""
        if request.path_params["kind"] not in _JOBS:
            raise HTTPException(404)
        job = await _body(request, _JOBS[request.path_params["kind"]])
        worker = self._searcher if isinstance(job, Search) else self._assistant

        async def lines() -> AsyncIterator[str]:
            async for message in worker.run(job):
                yield json.dumps(message) + "\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    async def publish_page(self, request: Request) -> Response:
        """Make the page to play on, and answer as a job does, with the page's address."""
        *_, last = [message async for message in self._assistant.run(await _body(request, Play))]
        if "done" in last:
            key = secrets.token_urlsafe(8)
            self._played_pages.append((key, last["done"]))
            last["done"] = f"/play/{key}"
        return _json(last)

    async def played_page(self, request: Request) -> Response:
        page = dict(self._played_pages).get(request.path_params["key"])
        if page is None:
            raise HTTPException(404, "This page has expired. Choose “Play it” in gridwright again.")
        return HTMLResponse(page, headers={"Content-Security-Policy": _PLAYER_POLICY})

    def quit(self, _: Request) -> Response:
        self._shut_down()
        return _json(None)


async def _body(request: Request, model: type[Body]) -> Body:
    too_large = HTTPException(413, f"too large: the limit is {MAX_REQUEST_BYTES:,} bytes")
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise too_large
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_REQUEST_BYTES:
            raise too_large
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        raise HTTPException(400, f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None


def _json(content: object) -> Response:
    """Unlike JSONResponse, this escapes half a surrogate pair, which UTF-8 cannot encode."""
    return Response(json.dumps(content) + "\n", media_type="application/json")


def _stamp(rules: Path) -> str:
    """Changes whenever the file is saved."""
    try:
        return str(rules.stat().st_mtime_ns)
    except OSError:  # The next search will report it.
        return "missing"

"""The server's life: its socket, its address, and its end."""

import asyncio
import mimetypes
import os
import secrets
import socket
import sqlite3
import time
import webbrowser
from pathlib import Path
from threading import Thread

import typer
import uvicorn

import gridwright
from gridwright.app.guard import HOST, Guard
from gridwright.app.library import Library
from gridwright.app.routes import LaunchFile, Routes

_USUAL_PORT = 8737
"""After a restart on the same port, a page that is still open can save again."""
_IDLE_POLL_SECONDS = 10


def serve(
    file: Path | None,
    rules: Path | None,
    port: int | None,
    *,
    opens_browser: bool,
    idle_seconds: float | None = None,
) -> None:
    """Run until interrupted, until the page says Quit, or until no page is open for so long."""
    launch_file = LaunchFile(typer.format_filename(file.name), _read(file)) if file else None
    if rules:
        _read(rules)  # A misspelt name is refused now. Errors in the rules appear in the page.

    def shut_down() -> None:
        server.should_exit = True

    routes = Routes(_open_library(), launch_file, rules, shut_down)
    listener = _listen(port)
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    # Windows takes these from its registry, where they may be wrong, and modules then fail to load.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    guarded = Guard(routes.application(), token=token, port=port)
    server = uvicorn.Server(
        uvicorn.Config(
            guarded, log_config=None, lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
    )

    address = f"http://{HOST}:{port}/?token={token}"
    typer.echo(address)
    typer.echo("gridwright is running at that address. Press Ctrl-C to end it.", err=True)
    if opens_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()

    async def run() -> None:
        routes.start_workers()
        serving = asyncio.create_task(server.serve([listener]))
        while not serving.done():
            await asyncio.wait([serving], timeout=_IDLE_POLL_SECONDS)
            if idle_seconds and time.monotonic() - routes.last_seen > idle_seconds:
                shut_down()
        serving.result()

    asyncio.run(run())


def _read(path: Path) -> bytes:
    """One byte past the limit is enough for the readers to refuse a file."""
    try:
        with path.open("rb") as file:
            return file.read(gridwright.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise gridwright.InputError(f"cannot be read: {_cause(error)}", str(path)) from None


def _open_library() -> Library:
    folder = Path(os.environ.get("GRIDWRIGHT_APP_DIR") or typer.get_app_dir("gridwright"))
    try:
        return Library(folder)
    except (OSError, sqlite3.Error) as error:
        cause = f"puzzles cannot be kept here: {_cause(error)}; set GRIDWRIGHT_APP_DIR to a folder"
        raise gridwright.InputError(cause, str(folder)) from None


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or 0).lower()
        raise gridwright.InputError(f"--port {port}: {cause}; --port 0 takes a free one") from None


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()

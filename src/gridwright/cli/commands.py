"""What the commands share: their arguments, and the way from a solve to an exit code."""

from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import Annotated, NoReturn

from typer import Argument, Exit, Option

from gridwright import api
from gridwright.cli import terminal
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.searching import Searching
from gridwright.cli.process import stop_on_signal
from gridwright.io.files import name_of
from gridwright.io.render.formats import Report
from gridwright.io.render.options import RenderOptions
from gridwright.models.budget import Options
from gridwright.request import ExitCode, Request, exit_code

_OBJECTIVES = "Crossword: area (default), intersections, side. Lumen: dark (default), candles, lit."
File = Annotated[
    Path, Argument(help="A word list, room or document; - is standard input.", readable=False)
]
ObjectiveName = Annotated[str | None, Option(help=_OBJECTIVES, metavar="NAME")]
SavedResult = Annotated[Path, Argument(help="A result saved as JSON.", readable=False)]


def examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *(f"gridwright {command}" for command in commands)])


def request_for(file: Path, search: Searching, to: Destination, looks: Looks) -> Request:
    terminal.check_destination(to.path, to.file_format, [file])
    options = api.validated(Options, search.given())
    return Request(options, to.file_format, api.validated(RenderOptions, looks.given()))


def run_and_deliver(
    work: Callable[..., Report], request: Request, file: Path, to: Destination
) -> NoReturn:
    with stop_on_signal() as stop:
        with terminal.progress_line() as on_progress:
            report = work(stop=stop, on_progress=on_progress)
        if request.is_worth_writing(report, to_a_file=to.path is not None):
            terminal.deliver(report, to.path, request.file_format, request.looks)
        terminal.tell_what_is_missing(report, name_of(file))
    exit_with(exit_code(report), stop)


def exit_with(code: ExitCode, stop: Event) -> NoReturn:
    raise Exit(ExitCode.INTERRUPTED if stop.is_set() else code)

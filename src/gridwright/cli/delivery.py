"""A result on its way to each output, and the way from a solve to an exit code."""

import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from threading import Event
from typing import NoReturn

from typer import Exit

from gridwright.cli import terminal
from gridwright.cli.options.destination import Output
from gridwright.cli.signals import abort_on, stop_on_signal
from gridwright.io.files import name_of, write_whole
from gridwright.io.render.formats import Report, display, options_for, render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.request import ExitCode, exit_code
from gridwright.saving import is_worth_writing


def run_and_deliver(
    work: Callable[..., Report], file: Path, outputs: Sequence[Output[Format]], looks: RenderOptions
) -> NoReturn:
    with stop_on_signal() as stop:
        with terminal.progress_line() as on_progress:
            report = work(stop=stop, on_progress=on_progress)
        deliver(report, [output for output in outputs if is_worth_writing(report, *output)], looks)
        terminal.tell_what_is_missing(report, name_of(file))
        terminal.tell_what_moved(report, name_of(file))
    exit_with(exit_code(report), stop)


def exit_with(code: ExitCode, stop: Event) -> NoReturn:
    raise Exit(ExitCode.INTERRUPTED if stop.is_set() else code)


def deliver(report: Report, outputs: Sequence[Output[Format]], looks: RenderOptions) -> None:
    """JSON goes first, since all else can be made from it if a drawing fails or is interrupted."""
    formats = [output.format for output in outputs]
    for path, file_format in sorted(outputs, key=lambda output: output.format is not Format.JSON):
        is_quick = file_format in (Format.JSON, Format.TEXT)
        with nullcontext() if is_quick else abort_on(signal.SIGINT):
            data = render(report, file_format, options_for(report, file_format, looks, formats))
        if path:
            write_whole(path, data)
        else:
            _print(report, data, file_format)
    paths = [str(output.path) for output in outputs if output.path]
    if paths and terminal.errors.is_terminal:
        if len(paths) == len(outputs):
            terminal.errors.print(display(report), crop=False)
        terminal.say("wrote", ", ".join(paths), "green")


def _print(report: Report, data: bytes, file_format: Format) -> None:
    is_count = isinstance(report, RoomResult) and report.objective is Objective.DARK
    if file_format is Format.TEXT and sys.stdout.isatty() and not is_count:
        terminal.show(display(report))
        return
    if is_count and file_format is Format.TEXT and terminal.errors.is_terminal:
        terminal.errors.print(display(report), crop=False)
    terminal.write_out(data)

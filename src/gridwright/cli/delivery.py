"""Writing a result to each of its outputs, and telling the user what it lacks."""

import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from threading import Event
from typing import NoReturn

from gridwright import Format, InputError, RenderOptions, RoomResult
from gridwright.cli import terminal
from gridwright.cli.options.destination import AnyFormat, Output
from gridwright.cli.process import abort_on, run_until_signal
from gridwright.exit_codes import ExitCode, exit_code
from gridwright.io.files import name_of, write_whole
from gridwright.io.render.formats import Report, display, options_for, render
from gridwright.saving import is_worth_writing

_Outputs = Sequence[Output[Format]]


def run_and_deliver(
    work: Callable[..., Report], file: Path, outputs: _Outputs, looks: RenderOptions
) -> NoReturn:
    """`work` takes the keywords `stop` and `on_progress`."""

    def run(stop: Event) -> ExitCode:
        with terminal.progress_line() as on_progress:
            report = work(stop=stop, on_progress=on_progress)
        return deliver_solved(report, name_of(file), outputs, looks)

    run_until_signal(run)


def deliver_solved(
    report: Report, source: str, outputs: _Outputs, looks: RenderOptions
) -> ExitCode:
    code = deliver(report, [one for one in outputs if is_worth_writing(report, *one)], looks)
    terminal.tell_what_is_missing(report, source)
    terminal.tell_what_moved(report, source)
    return max(code, exit_code(report))


def deliver(report: Report, outputs: _Outputs, looks: RenderOptions) -> ExitCode:
    """JSON goes first, since all else can be made from it if a drawing fails or is interrupted."""
    formats = [output.format for output in outputs]

    def write(path: Path | None, file_format: Format) -> None:
        is_quick = file_format in (Format.JSON, Format.TEXT)
        with nullcontext() if is_quick else abort_on(signal.SIGINT):
            data = render(report, file_format, options_for(report, file_format, looks, formats))
        if path:
            write_whole(path, data)
        else:
            _print(report, data, file_format)

    written = write_each(sorted(outputs, key=lambda one: one.format is not Format.JSON), write)
    paths = [name_of(output.path) for output in written if output.path]
    if paths and terminal.errors.is_terminal:
        if len(paths) == len(written):
            terminal.errors.print(display(report), crop=False)
        terminal.say("wrote", ", ".join(paths), "green")
    return ExitCode.SOLVED if len(written) == len(outputs) else ExitCode.BAD_INPUT


def write_each(
    outputs: Sequence[Output[AnyFormat]], write: Callable[[Path | None, AnyFormat], None]
) -> list[Output[AnyFormat]]:
    """Return the outputs that were written. One that fails is reported, and the rest go on."""
    written = []
    for output in outputs:
        try:
            write(*output)
            written.append(output)
        except InputError as error:
            terminal.say("error", str(error), "red")
    return written


def _print(report: Report, data: bytes, file_format: Format) -> None:
    is_count = isinstance(report, RoomResult) and report.objective == "dark"
    if file_format is Format.TEXT and sys.stdout.isatty() and not is_count:
        terminal.show(display(report))
        return
    if is_count and file_format is Format.TEXT and terminal.errors.is_terminal:
        terminal.errors.print(display(report), crop=False)
    terminal.write_out(data)

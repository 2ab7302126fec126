"""Results to standard output or a file; progress, notes and errors to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from gridwright.api import results_in
from gridwright.io.errors import InputError
from gridwright.io.files import STANDARD_INPUT, check_writable, write_whole
from gridwright.io.render.formats import Report, display, render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.render.terminal import as_text, plain
from gridwright.models.budget import Progress
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.result import Status

errors = Console(stderr=True, highlight=False)


def say(label: str, message: str, style: str = "yellow") -> None:
    errors.print(Text.assemble((f"{label}:", style), " ", plain(message)), soft_wrap=True)


def show(renderable: RenderableType) -> None:
    if sys.stdout.isatty():
        Console(highlight=False).print(renderable, crop=False)
    else:
        write_out(as_text(renderable).encode())


def write_out(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        pass  # The reader has all that it wants.
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", "standard output") from None


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None] | None]:
    """A line that follows the search and then vanishes, at a terminal only."""
    if not errors.is_terminal:
        yield None
        return
    spinner = Spinner("dots", "starting")

    def update(progress: Progress) -> None:
        best = "nothing yet" if progress.value is None else f"best {progress.value}"
        bound = "" if progress.bound is None else f", bound {progress.bound}"
        spinner.update(text=progress.waiting_for or f"{best}{bound}, {progress.left:.0f} s left")

    with Live(spinner, console=errors, transient=True, redirect_stdout=False):
        yield update


def piped_input() -> Path:
    if sys.stdin is not None and sys.stdin.isatty():
        raise InputError("name a file to solve, or - to type one here")
    return Path(STANDARD_INPUT)


def check_destination(path: Path | None, file_format: Format, inputs: list[Path]) -> None:
    if path:
        check_writable(path, inputs)
    elif file_format.is_binary and sys.stdout.isatty():
        raise InputError(f"{file_format} would garble the terminal; add -o FILE")


def deliver(report: Report, path: Path | None, file_format: Format, looks: RenderOptions) -> None:
    data = render(report, file_format, looks)
    is_count = isinstance(report, RoomResult) and report.objective is Objective.DARK
    if path:
        write_whole(path, data)
        if errors.is_terminal:
            errors.print(display(report), crop=False)
            say("wrote", str(path), "green")
    elif file_format is Format.TEXT and sys.stdout.isatty() and not is_count:
        show(display(report))
    else:
        if is_count and file_format is Format.TEXT and errors.is_terminal:
            errors.print(display(report), crop=False)
        write_out(data)


def tell_what_is_missing(report: Report, source: str) -> None:
    """Why there is no solution, and which words were left out."""
    messages = {}
    for result in results_in(report):
        if not result.status.solved:
            label = "impossible" if result.status is Status.INFEASIBLE else "no layout"
            messages[label, f"{source}: {result.reason or 'none was found'}"] = "red"
        elif isinstance(result, CrosswordResult) and result.left_out:
            messages["LEFT OUT", f"{source}: {', '.join(result.left_out)}"] = "bold red"
    for (label, message), style in messages.items():
        say(label, message, style)

"""Results to standard output or a file; progress, notes and errors to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress import MofNCompleteColumn
from rich.progress import Progress as Bar
from rich.spinner import Spinner
from rich.text import Text

from gridwright import CrosswordResult, InputError, Progress, ResultSet, Status
from gridwright.io.files import STANDARD_INPUT
from gridwright.io.render.formats import Report
from gridwright.io.render.terminal import as_text, plain
from gridwright.models.crossword.schema import Objective
from gridwright.models.result import results_in

_MOST_WORDS_NAMED = 20
_CHOOSING = [objective for objective in Objective if objective.chooses_words]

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
        pass  # The reading program, such as head, wants no more.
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
        state = progress.waiting_for or f"{progress.left:.0f} s left"
        only_waiting = progress.waiting_for and progress.value is None
        spinner.update(text=state if only_waiting else f"{best}{bound}, {state}")

    with Live(spinner, console=errors, transient=True, redirect_stdout=False):
        yield update


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """A bar that advances with each call and then vanishes, at a terminal only."""
    with Bar(
        *Bar.get_default_columns()[:2],
        MofNCompleteColumn(),
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=not errors.is_terminal,
    ) as bar:
        yield partial(bar.advance, bar.add_task("solving", total=total))


def piped_input() -> Path:
    if sys.stdin is not None and sys.stdin.isatty():
        raise InputError("name a file to solve, or - to type one here")
    return Path(STANDARD_INPUT)


def tell_what_is_missing(report: Report, source: str) -> None:
    """Why there is no solution, and which words were left out. Each is said once."""
    results = results_in(report)
    failures = [(r.status, r.reason) for r in results if not r.status.solved]
    if isinstance(report, ResultSet) and report.kind == "puzzles":
        for number, result in enumerate(results, 1):
            tell_what_is_missing(result, result.title or f"puzzle {number}")
        return
    if isinstance(report, ResultSet) and report.count == 0:
        failures = [(Status.INFEASIBLE if report.complete else Status.UNKNOWN, report.reason)]
    for status, reason in dict.fromkeys(failures):
        label = "impossible" if status is Status.INFEASIBLE else "no layout"
        say(label, f"{source}: {reason or 'none was found'}", "red")
    layouts = [r for r in results if isinstance(r, CrosswordResult) and r.status.solved]
    # Where an objective chooses the words, the user expects that some are not used.
    hoped_for = [
        r
        for r in layouts
        if r.limits.min_words or (r.wishes.best_effort and r.objective not in _CHOOSING)
    ]
    _name_words("LEFT OUT", source, [r.left_out for r in hoped_for], "bold red")


def tell_what_moved(report: Report, source: str) -> None:
    moved = [r.moved for r in results_in(report) if isinstance(r, CrosswordResult)]
    _name_words("moved", source, moved, "yellow")


def _name_words(label: str, source: str, of_each: list[tuple[str, ...]], style: str) -> None:
    if words := next(filter(None, of_each), None):
        text = ", ".join(words[:_MOST_WORDS_NAMED])
        if len(words) > _MOST_WORDS_NAMED:
            text += f" and {len(words) - _MOST_WORDS_NAMED:,} more"
        differing = " (not the same in every layout)" if len(set(of_each)) > 1 else ""
        say(label, f"{source}: {text}{differing}", style)

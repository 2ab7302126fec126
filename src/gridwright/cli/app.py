"""The commands."""

import json
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Annotated, Any, NoReturn

from typer import Argument, Exit, Option, Typer

from gridwright import api
from gridwright.cli import terminal
from gridwright.cli.many import solve_many
from gridwright.cli.options import Destination, Looks, Reading, Searching, with_groups
from gridwright.cli.process import reporting, stop_on_signal
from gridwright.io.documents import json_schema
from gridwright.io.errors import InputError, note, reading
from gridwright.io.files import name_of
from gridwright.io.read import read, read_result, read_solution
from gridwright.io.render.formats import Report, check_renderable
from gridwright.io.render.options import RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.models.budget import Options
from gridwright.models.lumen.schema import Objective, Room
from gridwright.models.result import Result
from gridwright.order import ExitCode, Order, exit_code

_MOST_FAULTS_SHOWN = 20
_OBJECTIVES = "Crossword: area (default), intersections, side. Lumen: dark (default), candles, lit."


def _examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *(f"gridwright {command}" for command in commands)])


app = Typer(
    help="Lay out crosswords and light Lumen rooms, and say how good the answer is.",
    epilog=_examples("solve words.txt", "solve words.txt -o sheet.pdf", "solve room.txt"),
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

File = Annotated[
    Path, Argument(help="A word list, room or document; - is standard input.", readable=False)
]
ObjectiveName = Annotated[str | None, Option(help=_OBJECTIVES, metavar="NAME")]
SavedResult = Annotated[Path, Argument(help="A result saved as JSON.", readable=False)]


def _print_version(asked: bool) -> None:
    if asked:
        terminal.write_out(f"gridwright {version('gridwright')}\n".encode())
        raise Exit


@app.callback()
def _before_any_command(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command(
    epilog=_examples(
        "solve words.txt -i --time-limit 30",
        "solve names.txt --frame 12x9 --cross anna+leo --tiles",
        "solve mots.csv --language fr --versions 2 -o sheet.pdf",
        "solve room.txt --objective candles -o room.png",
        "solve lists/ --format html -o out/",
    )
)
@with_groups
def solve(
    source: Reading,
    search: Searching,
    to: Destination,
    looks: Looks,
    files: Annotated[
        list[Path] | None,
        Argument(help="Files or folders; - or none is standard input.", readable=False),
    ] = None,
    objective: ObjectiveName = None,
    intersections: Annotated[
        bool, Option("--intersections", "-i", help="Short for --objective intersections.")
    ] = False,
    versions: Annotated[int | None, Option(help="Make N different layouts.", metavar="N")] = None,
    start: Annotated[
        Path | None, Option(help="Go on from a saved layout.", metavar="RESULT", readable=False)
    ] = None,
    skip_existing: Annotated[bool, Option("--skip-existing", help="Resume a batch.")] = False,
) -> None:
    """Solve a word list or a room, or many of them."""
    if intersections and objective not in (None, "intersections"):
        raise InputError(f"-i and --objective {objective} ask for different things")
    objective = "intersections" if intersections else objective
    fields: dict[str, Any] = source.given() | {"objective": objective, "versions": versions}
    files = files or [terminal.piped_input()]

    if len(files) > 1 or files[0].is_dir() or to.is_folder or skip_existing:
        if start:
            raise InputError("--start is for one file, not a batch")
        with stop_on_signal() as stop:
            code = solve_many(
                files, to, skip_existing, stop, fields | search.given() | looks.given()
            )
        _exit(code, stop)

    order = _order(files[0], search, to, looks)
    instance = read(files[0], **fields)
    if (
        isinstance(instance, Room)
        and source.budget is not None
        and instance.objective != Objective.LIT
    ):
        note("--budget has no effect without --objective lit")
    if start:
        order = replace(order, start=api.results_in(read_solution(start, instance))[0])
    _run(lambda **watching: order.solve(instance, **watching), order, files[0], to)


@app.command(
    epilog=_examples(
        "compare words.txt",
        "compare words.txt --front -o front.png",
        "compare room.txt --objective candles --objective lit --budget 3",
    )
)
@with_groups
def compare(
    file: File,
    source: Reading,
    search: Searching,
    to: Destination,
    looks: Looks,
    objective: Annotated[
        list[str] | None, Option(help="Only these objectives; repeat it.", metavar="NAME")
    ] = None,
    front: Annotated[bool, Option("--front", help="Trace the trade-off between them.")] = False,
) -> None:
    """Solve under each objective, and score every result on every measure."""
    if front and objective:
        raise InputError("--front has its own objectives; leave out --objective")
    order = _order(file, search, to, looks)
    instance = read(file, **source.given())
    check_renderable(instance, order.file_format, order.looks, "front" if front else "objectives")

    def work(**watching: Any) -> Report:
        if front:
            return api.front(instance, **search.given(), **watching)
        return api.compare(instance, objective or (), **search.given(), **watching)

    _run(work, order, file, to)


@app.command(
    epilog=_examples("check words.txt result.json", "check words.txt grid.txt --frame 12x9")
)
@with_groups
def check(
    file: File,
    result: Annotated[Path, Argument(help="A JSON result, or a typed grid.", readable=False)],
    source: Reading,
    objective: ObjectiveName = None,
) -> None:
    """Verify a result against its instance, and name each rule that it breaks."""
    instance = read(file, objective=objective, **source.given())
    report = read_solution(result, instance)
    faults = api.verify(instance, report)
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        terminal.say("invalid", f"{name_of(result)}: {fault}", "red")
    if len(faults) > _MOST_FAULTS_SHOWN:
        terminal.say("invalid", f"and {len(faults) - _MOST_FAULTS_SHOWN} more", "red")
    if faults:
        raise Exit(ExitCode.IMPOSSIBLE)
    terminal.tell_what_is_missing(report, name_of(result))
    terminal.write_out(f"valid: {plain(name_of(result))} obeys every rule\n".encode())


@app.command(
    epilog=_examples("render result.json -o play.html", "render result.json --empty -o grid.svg")
)
@with_groups
def render(
    result: SavedResult,
    to: Destination,
    looks: Looks,
    title: Annotated[str | None, Option(help="In place of the saved one.", metavar="TEXT")] = None,
) -> None:
    """Write a saved result in another format, without solving again."""
    order = _order(result, Searching(), to, looks)
    report: Report = read_result(result)
    with reading(name_of(result)):
        api.refuse_if_invalid(report)
    if title is not None:
        report = _retitled(report, title)
    terminal.deliver(report, to.path, order.file_format, order.looks)
    terminal.tell_what_is_missing(report, name_of(result))


@app.command()
def schema() -> None:
    """Print the JSON Schema of instances and results."""
    terminal.write_out(json.dumps(json_schema(), indent=2).encode() + b"\n")


def _retitled(report: Report, title: str) -> Report:
    if isinstance(report, Result):
        return report.replace(title=title)
    return report.replace(results=[result.replace(title=title) for result in report.results])


def _order(file: Path, search: Searching, to: Destination, looks: Looks) -> Order:
    terminal.check_destination(to.path, to.file_format, [file])
    options = api.validated(Options, search.given())
    return Order(options, to.file_format, api.validated(RenderOptions, looks.given()))


def _run(work: Callable[..., Report], order: Order, file: Path, to: Destination) -> NoReturn:
    with stop_on_signal() as stop:
        with terminal.progress_line() as on_progress:
            report = work(stop=stop, on_progress=on_progress)
        if order.is_worth_writing(report, to_a_file=to.path is not None):
            terminal.deliver(report, to.path, order.file_format, order.looks)
        terminal.tell_what_is_missing(report, name_of(file))
    _exit(exit_code(report), stop)


def _exit(code: ExitCode, stop: Event) -> NoReturn:
    raise Exit(ExitCode.INTERRUPTED if stop.is_set() else code)


def run() -> None:
    with reporting():
        app(prog_name="gridwright")

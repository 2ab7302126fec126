"""The command `solve`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from gridwright import api
from gridwright.cli import terminal
from gridwright.cli.batch import solve_batch
from gridwright.cli.commands import ObjectiveName, examples, exit_with, request_for, run_and_deliver
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.searching import Searching
from gridwright.cli.process import stop_on_signal
from gridwright.io.errors import InputError, note
from gridwright.io.read import read, read_solution
from gridwright.models.lumen.schema import Objective, Room

EXAMPLES = examples(
    "solve words.txt -i --time-limit 30",
    "solve names.txt --frame 12x9 --cross anna+leo --tiles",
    "solve mots.csv --language fr --versions 2 -o sheet.pdf",
    "solve room.txt --objective candles -o room.png",
    "solve lists/ --format html -o out/",
)


@with_groups
def solve(
    source: Reading,
    asked: Asking,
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
    fields: dict[str, Any] = (
        source.given() | asked.given() | {"objective": objective, "versions": versions}
    )
    files = files or [terminal.piped_input()]

    if len(files) > 1 or files[0].is_dir() or to.is_folder or skip_existing:
        if start:
            raise InputError("--start is for one file, not a batch")
        with stop_on_signal() as stop:
            code = solve_batch(
                files, to, skip_existing, stop, fields | search.given() | looks.given()
            )
        exit_with(code, stop)

    request = request_for(files[0], search, to, looks)
    instance = read(files[0], **fields)
    if (
        isinstance(instance, Room)
        and asked.budget is not None
        and instance.objective != Objective.LIT
    ):
        note("--budget has no effect without --objective lit")
    if start:
        request = replace(request, start=api.results_in(read_solution(start, instance))[0])
    run_and_deliver(lambda **watching: request.solve(instance, **watching), request, files[0], to)

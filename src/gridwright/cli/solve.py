"""The command `solve`."""

from pathlib import Path
from typing import Annotated, Any, NoReturn

from typer import Argument, Option

from gridwright import api
from gridwright.cli import terminal
from gridwright.cli.batch import solve_batch
from gridwright.cli.commands import ObjectiveName, RulesFile, examples
from gridwright.cli.delivery import exit_with, run_and_deliver
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.searching import Searching
from gridwright.cli.signals import stop_on_signal
from gridwright.io.errors import InputError, note
from gridwright.io.read import override, read, read_drawable, read_solution
from gridwright.io.render.formats import Report
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.rules_file import rules_from
from gridwright.models.budget import Options
from gridwright.models.lumen.schema import Objective, Room
from gridwright.request import Request
from gridwright.saving import checkpoints
from gridwright.sources import files_named_in

EXAMPLES = examples(
    "solve words.txt -i --time-limit 5m -o best.json",
    "solve names.txt --frame 12x9 --cross anna+leo --tiles",
    "solve mots.csv --language fr -o sheet.pdf -o sheet.json",
    "solve mots.csv --language fr --keep sheet.json -o sheet.pdf",
    "solve words.txt --rules mine.py --log",
    "solve room.txt --objective candles -o room.png",
    "solve lists/ --format html -o out/",
)


def _saved(text: str) -> Any:
    return Option(help=text, metavar="RESULT", readable=False)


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
    rules: RulesFile = None,
    versions: Annotated[int | None, Option(help="Make N different layouts.", metavar="N")] = None,
    start: Annotated[Path | None, _saved("Go on from a saved layout.")] = None,
    keep: Annotated[Path | None, _saved("Keep a layout through changes to its list.")] = None,
    skip_existing: Annotated[bool, Option("--skip-existing", help="Resume a batch.")] = False,
) -> None:
    """Solve a word list or a room, or many of them."""
    if intersections and objective not in (None, "intersections"):
        raise InputError(f"-i and --objective {objective} ask for different things")
    objective = "intersections" if intersections else objective
    fields = source.given() | asked.given()
    fields |= {"objective": objective, "versions": versions, "rules": rules}
    files = files or [terminal.piped_input()]

    if len(files) > 1 or files[0].is_dir() or to.names_a_folder or skip_existing:
        if start or keep:
            raise InputError(f"{'--start' if start else '--keep'} is for one file, not a batch")
        with stop_on_signal() as stop:
            options = fields | search.given() | looks.given()
            code = solve_batch(files, to, skip_existing, stop, options)
        exit_with(code, stop)
    _solve_one(files[0], fields, search, to, looks, start, keep)


def _solve_one(
    file: Path,
    fields: dict[str, Any],
    search: Searching,
    to: Destination,
    looks: Looks,
    start: Path | None,
    keep: Path | None,
) -> NoReturn:
    outputs = to.checked([file, *files_named_in(fields)])
    rules = rules_from(fields.pop("rules"))
    instance = read(file, **fields)
    if isinstance(instance, Room) and "budget" in fields and instance.objective != Objective.LIT:
        note("--budget has no effect without --objective lit")
    request = Request(
        api.validated(Options, search.given()),
        tuple(output.format for output in outputs),
        api.validated(RenderOptions, looks.given()),
        rules,
        start=api.results_in(read_solution(start, instance))[0] if start else None,
        keep=read_drawable(keep) if keep else None,
    )
    if request.start and "title" not in fields:
        instance = override(instance, title=request.start.title)
    json_files = [path for path, file_format in outputs if path and file_format is Format.JSON]

    def work(**watching: Any) -> Report:
        with checkpoints(json_files) as on_solution:
            return request.solve(instance, on_solution=on_solution, **watching)

    run_and_deliver(work, file, outputs, request.looks)

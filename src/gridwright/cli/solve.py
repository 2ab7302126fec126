"""The command `solve`."""

from pathlib import Path
from threading import Event
from typing import Annotated, Any, NoReturn

from typer import Argument, Option

import gridwright
from gridwright import Format, InputError, RenderOptions, Room
from gridwright.cli import terminal
from gridwright.cli.batch import solve_batch
from gridwright.cli.commands import ObjectiveName, RulesFile, examples
from gridwright.cli.delivery import deliver_solved, run_and_deliver
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import Destination, Output
from gridwright.cli.options.dividing import Dividing
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import RenderFlags
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.saved import SavedLayout
from gridwright.cli.options.searching import Searching
from gridwright.cli.process import run_until_signal
from gridwright.exit_codes import ExitCode
from gridwright.io.errors import note
from gridwright.io.read import read
from gridwright.io.render.formats import Report, note_unseen_title
from gridwright.keywords import RenderKeywords, take, validated
from gridwright.models.result import results_in
from gridwright.saving import checkpoints
from gridwright.sources import Sources, files_read, list_files, list_inputs

EXAMPLES = examples(
    "solve words.txt -i --time-limit 5m -o best.json",
    "solve names.txt --frame 12x9 --cross anna+leo --tiles",
    "solve mots.csv --language fr -o sheet.pdf -o sheet.json",
    "solve mots.csv --language fr --keep sheet.json -o sheet.pdf",
    "solve term.xlsx --group-by Week -o booklet.pdf",
    "solve words.txt --rules mine.py --log",
    "solve room.txt --objective candles -o room.png",
    "solve lists/ --format pdf --format html -o out/",
)


@with_groups
def solve(
    source: Reading,
    asked: Asking,
    saved: SavedLayout,
    dividing: Dividing,
    search: Searching,
    to: Destination,
    looks: RenderFlags,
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
    page_aspect: Annotated[
        float | None,
        Option(help="Like --max-aspect, but dropped if it would cost a word.", metavar="R"),
    ] = None,
    skip_existing: Annotated[
        bool, Option("--skip-existing", help="Resume a batch: skip the finished files.")
    ] = False,
) -> None:
    """Solve a word list or a room, or many of them."""
    if intersections and objective not in (None, "intersections"):
        raise InputError(f"-i and --objective {objective} ask for different things")
    objective = "intersections" if intersections else objective
    fields = source.given() | asked.given() | {"objective": objective, "versions": versions}
    options = search.given() | looks.given() | {"rules": rules, "page_aspect": page_aspect}
    files = files or [terminal.piped_input()]
    is_many = len(files) > 1 or files[0].is_dir() or dividing.given()
    wants_a_folder = to.names_a_folder or skip_existing
    files = list_files(files)
    inputs = files_read(files, fields | options | dividing.given())

    if not (is_many or wants_a_folder):
        _solve_one(files[0], fields, options, saved, to.checked(inputs))
    for name in saved.given():
        raise InputError(f"--{name} is for one puzzle, not a batch or a booklet")
    is_a_booklet = not wants_a_folder and (to.names_a_file or bool(dividing.given() and to.prints))
    sources: Sources = files
    if dividing.given():
        sources, title = dividing.puzzles(files, fields, search.seed or 0, as_booklet=is_a_booklet)
        fields = {"title": title}
    if is_a_booklet:
        _solve_booklet(sources, fields | options, to.checked(inputs))
    solve_batch(sources, to, inputs, skip_existing, fields | options)


def _solve_one(
    file: Path,
    fields: dict[str, Any],
    options: dict[str, Any],
    saved: SavedLayout,
    outputs: list[Output[Format]],
) -> NoReturn:
    looks = _looks_among(options)
    instance = read(file, spelled_as=saved.file, **fields)
    if isinstance(instance, Room) and "budget" in fields and instance.objective != "lit":
        note("--budget has no effect without --objective lit")
    options |= saved.loaded(instance, outputs)
    if "start" in options and "title" not in fields:
        options["title"] = results_in(options["start"])[0].title
    formats = [output.format for output in outputs]
    json_files = [path for path, file_format in outputs if path and file_format is Format.JSON]

    def work(**watching: Any) -> Report:
        with checkpoints(json_files) as watching["on_solution"]:
            report = gridwright.solve_for_output(instance, formats, **options, **watching)
        if "title" in fields:
            note_unseen_title(report, formats, looks)
        return report

    run_and_deliver(work, file, outputs, looks)


def _solve_booklet(
    sources: Sources, options: dict[str, Any], outputs: list[Output[Format]]
) -> NoReturn:
    looks, formats = _looks_among(options), [output.format for output in outputs]

    def run(stop: Event) -> ExitCode:
        with terminal.progress_bar(len(list_inputs(sources))) as advance:
            booklet = gridwright.solve_booklet(
                sources, formats, on_puzzle=advance, stop=stop, **options
            )
        return deliver_solved(booklet, "", outputs, looks)

    run_until_signal(run)


def _looks_among(options: dict[str, Any]) -> RenderOptions:
    return validated(RenderOptions, take(dict(options), RenderKeywords.__annotations__))

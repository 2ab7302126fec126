"""The command `enumerate`."""

from functools import partial
from pathlib import Path
from threading import Event
from typing import Annotated, Any

from typer import Option

import gridwright
from gridwright import Format, InputError, RenderOptions, ResultSet
from gridwright.cli import terminal
from gridwright.cli.commands import File, ObjectiveName, RulesFile, examples
from gridwright.cli.delivery import deliver_solved, write_each
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import RenderFlags
from gridwright.cli.options.reading import Reading
from gridwright.cli.options.searching import Searching
from gridwright.cli.process import run_until_signal
from gridwright.exit_codes import ExitCode
from gridwright.io.errors import note
from gridwright.io.files import name_of, write_whole
from gridwright.io.render.formats import check_renderable
from gridwright.keywords import validated
from gridwright.request import obeying_stop
from gridwright.saving import is_worth_writing
from gridwright.sources import files_read

EXAMPLES = examples(
    "enumerate words.txt --limit 5",
    "enumerate words.txt --rules mine.py --count",
    "enumerate room.txt --objective candles --optimal -o placings.json",
)


@with_groups
def enumerate_solutions(
    file: File,
    source: Reading,
    asked: Asking,
    search: Searching,
    to: Destination,
    looks: RenderFlags,
    objective: ObjectiveName = None,
    rules: RulesFile = None,
    optimal: Annotated[bool, Option("--optimal", help="Only the best ones.")] = False,
    limit: Annotated[int | None, Option(help="Only the first N.", metavar="N")] = None,
    count: Annotated[bool, Option("--count", help="Print only how many there are.")] = False,
) -> None:
    """List every layout, or every placing of candles, best first."""
    fields = source.given() | asked.given()
    outputs = to.checked(files_read([file], fields | {"rules": rules}))
    drawing = validated(RenderOptions, looks.given())
    instance = gridwright.read(file, objective=objective, **fields)
    for output in outputs:
        if count and output.format not in (Format.TEXT, Format.JSON):
            raise InputError(f"--count gives a number, as text or json, and no {output.format}")
        check_renderable(instance, output.format, drawing, "solutions")
    options = search.given()
    options.update(rules=rules, limit=limit, optimal=optimal, count_only=count)

    def find(on_solution: object, **watching: Any) -> ResultSet[Any]:
        """It reports no solution on the way, since one solution is no answer to this command."""
        return gridwright.solutions(instance, **options, **watching)

    def run(stop: Event) -> ExitCode:
        with terminal.progress_line() as on_progress:
            found = obeying_stop(partial(find, on_progress=on_progress), stop)
        if found.count and not (found.complete or found.count == limit or stop.is_set()):
            note("there may be more; a longer --time-limit may finish the search")
        numbers = [output for output in outputs if count and output.format is Format.TEXT]
        wanted = [output for output in numbers if is_worth_writing(found, *output)]
        failed = write_each(wanted, lambda path, _: _write_count(found, path)) != wanted
        others = [output for output in outputs if output not in numbers]
        code = deliver_solved(found, name_of(file), others, drawing)
        return ExitCode.BAD_INPUT if failed else code

    run_until_signal(run)


def _write_count(found: ResultSet[Any], path: Path | None) -> None:
    """A script that expects a number fails on a count that was cut short, as it should."""
    line = f"{'' if found.complete else 'at least '}{found.count}\n".encode()
    if path:
        write_whole(path, line)
    else:
        terminal.write_out(line)

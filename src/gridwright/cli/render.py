"""The command `render`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridwright import api
from gridwright.cli import delivery, terminal
from gridwright.cli.commands import examples
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import Looks
from gridwright.io.errors import InputError, reading
from gridwright.io.files import name_of
from gridwright.io.read import read_drawable
from gridwright.io.render.formats import Report
from gridwright.io.render.options import RenderOptions
from gridwright.models.result import Result

EXAMPLES = examples(
    "render result.json -o play.html",
    "render result.json --empty -o grid.svg",
    "render versions.json --select 2 --cell-size 20mm -o wall.pdf",
)


@with_groups
def render(
    result: Annotated[
        Path, Argument(help="A result saved as JSON, or a typed grid.", readable=False)
    ],
    to: Destination,
    looks: Looks,
    title: Annotated[str | None, Option(help="In place of the saved one.", metavar="TEXT")] = None,
    select: Annotated[
        int | None, Option(help="Take one result of a set, from 1.", metavar="N")
    ] = None,
) -> None:
    """Write a saved result in another format, without solving again."""
    outputs = to.checked([result])
    options = api.validated(RenderOptions, looks.given())
    report: Report = read_drawable(result)
    with reading(name_of(result)):
        if select is not None:
            report = _selected(report, select)
        api.refuse_if_invalid(report)
    if title is not None:
        report = _retitled(report, title)
    delivery.deliver(report, outputs, options)
    terminal.tell_what_is_missing(report, name_of(result))


def _selected(report: Report, number: int) -> Result:
    results = api.results_in(report)
    if not 1 <= number <= len(results):
        held = "one result" if len(results) == 1 else f"results 1 to {len(results)}"
        raise InputError(f"--select {number}: this holds {held}")
    return results[number - 1]


def _retitled(report: Report, title: str) -> Report:
    if isinstance(report, Result):
        return report.replace(title=title)
    return report.replace(results=[result.replace(title=title) for result in report.results])

"""The command `render`."""

from typing import Annotated

from typer import Option

from gridwright import api
from gridwright.cli import terminal
from gridwright.cli.commands import SavedResult, examples, request_for
from gridwright.cli.options.destination import Destination
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import Looks
from gridwright.cli.options.searching import Searching
from gridwright.io.errors import reading
from gridwright.io.files import name_of
from gridwright.io.read import read_result
from gridwright.io.render.formats import Report
from gridwright.models.result import Result

EXAMPLES = examples("render result.json -o play.html", "render result.json --empty -o grid.svg")


@with_groups
def render(
    result: SavedResult,
    to: Destination,
    looks: Looks,
    title: Annotated[str | None, Option(help="In place of the saved one.", metavar="TEXT")] = None,
) -> None:
    """Write a saved result in another format, without solving again."""
    request = request_for(result, Searching(), to, looks)
    report: Report = read_result(result)
    with reading(name_of(result)):
        api.refuse_if_invalid(report)
    if title is not None:
        report = _retitled(report, title)
    terminal.deliver(report, to.path, request.file_format, request.looks)
    terminal.tell_what_is_missing(report, name_of(result))


def _retitled(report: Report, title: str) -> Report:
    if isinstance(report, Result):
        return report.replace(title=title)
    return report.replace(results=[result.replace(title=title) for result in report.results])

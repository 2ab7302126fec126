"""The command `render`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import gridwright
from gridwright import CrosswordResult, RenderOptions, Result, ResultSet
from gridwright.cli import terminal
from gridwright.cli.commands import examples
from gridwright.cli.delivery import deliver
from gridwright.cli.options.destination import Destination, Output
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.looks import RenderFlags
from gridwright.cli.options.saved import selected
from gridwright.exit_codes import ExitCode
from gridwright.io.errors import reading
from gridwright.io.files import check_writable
from gridwright.io.read import read_drawable
from gridwright.io.render.formats import Report, note_unseen_title
from gridwright.keywords import validated
from gridwright.saving import is_worth_writing
from gridwright.sources import Input, list_files, output_paths
from gridwright.verifying import refuse_if_invalid

EXAMPLES = examples(
    "render result.json -o play.html",
    "render result.json --empty -o grid.svg",
    "render versions.json --select 2 --cell-size 20mm -o wall.pdf",
    "render results/ --title 'Spring term' -o booklet.pdf",
    "render booklet.json --format html -o pages/",
)


@with_groups
def render(
    results: Annotated[
        list[Path],
        Argument(help="Results saved as JSON, typed grids, or folders of JSON.", readable=False),
    ],
    to: Destination,
    looks: RenderFlags,
    title: Annotated[
        str | None, Option(help="In place of the saved one, or for a booklet.", metavar="TEXT")
    ] = None,
    select: Annotated[
        int | None, Option(help="Take one result of a set, from 1.", metavar="N")
    ] = None,
) -> None:
    """Write saved results in another format, or as one booklet, without solving again."""
    files, drawing = list_files(results, [".json"]), validated(RenderOptions, looks.given())
    is_many = len(results) > 1 or results[0].is_dir()
    reports = {one: _read(one, select) for one in map(Input.of_file, files)}
    if to.names_a_folder or (is_many and not (to.names_a_file or to.prints)):
        raise Exit(_render_each(reports, to, title, drawing))
    (first, report), *_ = reports.items()
    if is_many:
        report = gridwright.booklet(_titled(saved, one.title) for one, saved in reports.items())
    outputs = to.checked(files)
    if title is not None:
        note_unseen_title(report, [output.format for output in outputs], drawing)
    code = deliver(_retitled(report, title), outputs, drawing)
    terminal.tell_what_is_missing(report, "" if is_many else first.name)
    raise Exit(code)


def _read(source: Input, select: int | None) -> Report:
    report: Report = read_drawable(source.path)
    with reading(source.name):
        if select is not None:
            report = selected(report, select)
        refuse_if_invalid(report)
    return report


def _render_each(
    reports: dict[Input, Report], to: Destination, title: str | None, looks: RenderOptions
) -> ExitCode:
    """A file for each saved result, or for each puzzle of a booklet."""
    puzzles: dict[Input, Report] = {}
    for source, report in reports.items():
        if isinstance(report, ResultSet) and report.kind == "puzzles":
            for result in report.results:
                puzzles[Input.named(result.title, len(puzzles) + 1)] = result
        else:
            puzzles[source] = _titled(report, source.title)
    folder, files = to.folder(), [source.path for source in reports]
    assert folder
    code = ExitCode.SOLVED
    for source, paths in output_paths(list(puzzles), folder, to.formats).items():
        report = _retitled(puzzles[source], title)
        outputs = [Output(path, kind) for kind, path in paths.items()]
        for path in paths.values():
            check_writable(path, files)
        with reading(source.name):
            wanted = [output for output in outputs if is_worth_writing(report, *output)]
            code = max(code, deliver(report, wanted, looks))
        terminal.tell_what_is_missing(report, source.name)
    return code


def _titled(report: Report, name: str | None) -> Report:
    """Among several, a crossword with no title takes its file's name."""
    is_untitled = isinstance(report, CrosswordResult) and report.title is None
    return _retitled(report, name) if is_untitled else report


def _retitled(report: Report, title: str | None) -> Report:
    if title is None:
        return report
    if isinstance(report, Result):
        return report.replace(title=title)
    if report.kind == "puzzles":
        return gridwright.booklet([report], title)
    return report.replace(results=[result.replace(title=title) for result in report.results])

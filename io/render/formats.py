"""The way in: any result, in any format."""

from collections.abc import Iterable
from typing import Any, Protocol, assert_never, cast

from rich.console import RenderableType

from gridwright.io.errors import InputError, note
from gridwright.io.render.crossword import formats as crossword_writer
from gridwright.io.render.crossword.worksheet import grid_aspect, turned
from gridwright.io.render.lumen import formats as lumen_writer
from gridwright.io.render.options import DEFAULT_OPTIONS, Format, RenderOptions
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.puzzles import Instance, PuzzleName
from gridwright.models.result import Result, ResultSet

Report = Result | ResultSet[Any]


class Writer(Protocol):
    """What a puzzle's `formats` module offers. JSON, the same for all, never reaches it."""

    def options_used(self, file_format: Format) -> frozenset[str]: ...

    def check(
        self, instance: Any, file_format: Format, options: RenderOptions, kind: str | None, /
    ) -> None: ...

    def display(self, report: Any, /) -> RenderableType: ...

    def write(self, report: Any, file_format: Format, options: RenderOptions) -> bytes: ...


def render(report: Report, file_format: Format, options: RenderOptions = DEFAULT_OPTIONS) -> bytes:
    """The bytes of a file. The same report and options always give the same bytes."""
    file_format = Format(file_format)
    writer = _writer(_puzzle_of(report))
    _warn_of_unused_options(writer, file_format, options)
    if file_format is Format.JSON:
        return (report.model_dump_json(indent=2) + "\n").encode()
    return writer.write(report, file_format, options)


def display(report: Report) -> RenderableType:
    """The report in colour. Print it with `crop=False`, so that a wide grid stays whole."""
    return _writer(_puzzle_of(report)).display(report)


def check_renderable(
    instance: Instance, file_format: Format, options: RenderOptions, kind: str | None = None
) -> None:
    """Refuse, before any time is spent on solving, what could not be written afterwards.

    `kind` is that of the result set to come, or None for a single result.
    """
    if file_format is not Format.JSON:
        _writer(instance.puzzle).check(instance, file_format, options, kind)


def turned_for_the_page(report: Report, options: RenderOptions) -> Report:
    """The report with across and down swapped wherever that gives a worksheet larger cells.

    Written with `transpose=False`, it has one layout and one numbering in every format.
    """
    if isinstance(report, CrosswordResult):
        return turned(report, options)
    if isinstance(report, ResultSet) and report.kind == "versions":
        return report.replace(results=[turned(result, options) for result in report.results])
    return report


def options_for(
    report: Report, file_format: Format, options: RenderOptions, beside: Iterable[Format] = ()
) -> RenderOptions:
    """The options for one of several outputs: not turned, and without those meant for the rest."""
    used = _writer(_puzzle_of(report)).options_used
    for_the_rest = {name for other in beside for name in used(other)} - used(file_format)
    return RenderOptions(**options.model_dump(exclude=for_the_rest) | {"transpose": False})


def page_aspect(options: RenderOptions) -> float:
    """The thinnest shape of grid that still suits a worksheet."""
    return grid_aspect(options)


def _puzzle_of(report: Report) -> PuzzleName:
    results = (report,) if isinstance(report, Result) else report.results
    if not results:
        raise InputError("there are no results to write")
    return cast(PuzzleName, results[0].puzzle)


def _writer(puzzle: PuzzleName) -> Writer:
    match puzzle:
        case "crossword":
            return crossword_writer
        case "lumen":
            return lumen_writer
    assert_never(puzzle)


def _warn_of_unused_options(writer: Writer, file_format: Format, options: RenderOptions) -> None:
    for name in options.model_dump(exclude_defaults=True, exclude={"transpose"}):
        if name not in writer.options_used(file_format):
            note(f"the option {name.replace('_', '-')} has no effect on {file_format} output")

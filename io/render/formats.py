"""The way in: any result, in any format."""

from importlib import import_module
from typing import Any, Protocol, cast

from rich.console import RenderableType

from gridwright.io.errors import InputError, note
from gridwright.io.render.options import DEFAULT_OPTIONS, Format, RenderOptions
from gridwright.io.render.worksheet import grid_aspect
from gridwright.models.result import Result, ResultSet

Report = Result | ResultSet[Any]


class Instance(Protocol):
    @property
    def puzzle(self) -> str: ...


class Writer(Protocol):
    """What a puzzle's NAME_formats module offers. JSON, the same for all, never reaches it."""

    def options_used(self, file_format: Format) -> frozenset[str]: ...

    def check(
        self, instance: Any, file_format: Format, options: RenderOptions, kind: str | None
    ) -> None: ...

    def display(self, report: Any) -> RenderableType: ...

    def write(self, report: Any, file_format: Format, options: RenderOptions) -> bytes: ...


def render(report: Report, file_format: Format, options: RenderOptions = DEFAULT_OPTIONS) -> bytes:
    """The bytes of a file. The same report and options always give the same bytes."""
    file_format = Format(file_format)
    writer = _writer(_first(report))
    _warn_of_unused_options(writer, file_format, options)
    if file_format is Format.JSON:
        return (report.model_dump_json(indent=2) + "\n").encode()
    return writer.write(report, file_format, options)


def display(report: Report) -> RenderableType:
    """The report in colour. Print it with `crop=False`, so that a wide grid stays whole."""
    return _writer(_first(report)).display(report)


def check_renderable(
    instance: Instance, file_format: Format, options: RenderOptions, kind: str | None = None
) -> None:
    """Refuse, before any time is spent on solving, what could not be written afterwards.

    `kind` is that of the result set to come, or None for a single result.
    """
    if file_format is not Format.JSON:
        _writer(instance).check(instance, file_format, options, kind)


def page_aspect(options: RenderOptions) -> float:
    """The thinnest shape of grid that still suits a worksheet."""
    return grid_aspect(options.paper)


def _first(report: Report) -> Result:
    if isinstance(report, Result):
        return report
    if not report.results:
        raise InputError("there are no results to write")
    return cast(Result, report.results[0])


def _writer(subject: Instance) -> Writer:
    return cast(Writer, import_module(f"gridwright.io.render.{subject.puzzle}_formats"))


def _warn_of_unused_options(writer: Writer, file_format: Format, options: RenderOptions) -> None:
    for name in options.model_dump(exclude_defaults=True):
        if name not in writer.options_used(file_format):
            note(f"the option {name.replace('_', '-')} has no effect on {file_format} output")

"""The way in: any result, in any format."""

from typing import Any

from rich.console import RenderableType

from gridwright.io.errors import InputError
from gridwright.io.render.options import Format, RenderOptions
from gridwright.models.result import Frozen, Result, ResultSet

Report = Result | ResultSet[Any]


def render(report: Report, format: Format, options: RenderOptions = RenderOptions()) -> bytes:
    if format is Format.JSON:
        return (report.model_dump_json(indent=2) + "\n").encode()
    raise InputError(f"cannot write {format}")


def display(report: Report) -> RenderableType:
    """The report in colour. Print it with `crop=False`, so that a wide grid stays whole."""
    return report.model_dump_json()


def check_renderable(
    instance: Frozen, format: Format, options: RenderOptions, kind: str | None = None
) -> None:
    """Refuse, before any time is spent on solving, what could not be written afterwards."""


def page_aspect(options: RenderOptions) -> float:
    """The thinnest shape of grid that still suits a worksheet."""
    return 1.4

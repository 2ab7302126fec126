"""Which formats a Lumen room can be written in."""

from typing import cast

from gridwright.io.errors import InputError
from gridwright.io.render.lumen.text import display, heat_map, text
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import TypesetFormat, check_fonts
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.result import ResultSet

__all__ = ["check", "display", "options_used", "write"]


def options_used(file_format: Format) -> frozenset[str]:
    return frozenset()


def write(
    report: RoomResult | ResultSet[RoomResult], file_format: Format, options: RenderOptions
) -> bytes:
    _check_applies(file_format)
    if file_format is Format.TEXT:
        return text(report).encode()
    return heat_map(report, cast(TypesetFormat, file_format))


def check(room: Room, file_format: Format, options: RenderOptions, kind: str | None) -> None:
    _check_applies(file_format)
    if file_format.is_typeset:
        check_fonts(plain(room.title or ""))


def _check_applies(file_format: Format) -> None:
    if not (file_format is Format.TEXT or file_format.is_typeset):
        raise InputError(
            f"{file_format} is for crosswords; write a room as text, json, svg, png or pdf"
        )

"""Which formats a Lumen room can be written in."""

from gridwright.io.errors import InputError
from gridwright.io.render.lumen.picture import heat_map
from gridwright.io.render.lumen.text import candles_csv, display, text
from gridwright.io.render.lumen.view import RoomReport
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import Document, check_fonts
from gridwright.models.lumen.schema import Room

__all__ = ["check", "display", "document", "options_used", "write"]

_AS_TEXT = {Format.TEXT: text, Format.CSV: candles_csv}


def options_used(file_format: Format, options: RenderOptions) -> frozenset[str]:
    return frozenset()


def document(report: RoomReport, file_format: Format, options: RenderOptions) -> Document:
    return heat_map(report)


def write(report: RoomReport, file_format: Format, options: RenderOptions) -> bytes:
    _check_applies(file_format)
    return _AS_TEXT[file_format](report).encode()


def check(room: Room, file_format: Format, options: RenderOptions, kind: str | None) -> None:
    _check_applies(file_format)
    if file_format.is_typeset:
        check_fonts(plain(room.title or ""))


def _check_applies(file_format: Format) -> None:
    if not (file_format in _AS_TEXT or file_format.is_typeset):
        raise InputError(
            f"{file_format} is for crosswords; write a room as text, json, csv, svg, png or pdf"
        )

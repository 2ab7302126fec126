"""The output formats, and the choices that shape them."""

import re
from enum import StrEnum
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator

from gridwright.io.errors import InputError
from gridwright.models.result import Frozen

Paper = Literal["a4", "letter"]

MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": 25.4}
SMALLEST_CELL_MM, LARGEST_CELL_MM = 3, 150
"""The largest still fits a page under its title."""


class FileKind(StrEnum):
    """What follows from a format's name, for any set of formats."""

    @property
    def extension(self) -> str:
        return ".txt" if self == "text" else f".{self}"

    @property
    def is_binary(self) -> bool:
        """Whether the bytes would garble a terminal."""
        return self in ("png", "pdf", "puz")

    @property
    def is_typeset(self) -> bool:
        return self in ("svg", "png", "pdf")

    @classmethod
    def from_path(cls, path: str | PurePath) -> Self:
        known = {member.extension: member for member in cls}
        extension = PurePath(path).suffix.lower()
        if extension not in known:
            raise InputError(
                f"the name gives no format; end it in one of {', '.join(known)}, or give --format",
                source=str(path),
            )
        return known[extension]


class Format(FileKind):
    TEXT = "text"
    JSON = "json"
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"
    HTML = "html"
    IPUZ = "ipuz"
    PUZ = "puz"


def _parse_cell_size(given: Any) -> float:
    """Text names its unit. A number is in millimetres."""
    if isinstance(given, int | float):
        millimetres = float(given)
    elif match := re.fullmatch(r"\s*(\d*[.,]?\d+)\s*(mm|cm|in)\s*", str(given).lower()):
        millimetres = float(match[1].replace(",", ".")) * MM_PER_UNIT[match[2]]
    else:
        raise ValueError(f"a size has its unit, as in 20mm, 2cm or 0.75in, not {given!r:.60}")
    if not SMALLEST_CELL_MM <= millimetres <= LARGEST_CELL_MM:
        raise ValueError(
            f"a cell is from {SMALLEST_CELL_MM} to {LARGEST_CELL_MM} mm, not {millimetres:g}"
        )
    return millimetres


class RenderOptions(Frozen):
    paper: Paper = "a4"
    word_bank: bool = False
    """List the answers beside the clues."""
    reveal: tuple[str, ...] = ()
    """Letters or words that the empty grid already shows."""
    solution_word: str | None = None
    """A word that marked cells spell."""
    empty: bool = False
    """Draw the empty, numbered grid in SVG and PNG, not the filled one."""
    transpose: bool = True
    """Let a PDF swap across and down where that suits the page."""
    cell_size: Annotated[float, BeforeValidator(_parse_cell_size)] | None = None
    """The true side of a cell in PDF and SVG, in millimetres."""
    large_print: bool = False
    """Set a worksheet in at least 18 pt."""


DEFAULT_OPTIONS = RenderOptions()

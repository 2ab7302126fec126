"""The output formats, and the choices that shape them."""

import re
from enum import StrEnum
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field

from gridwright.io.errors import InputError, quoted
from gridwright.models.result import Frozen

KeyPlace = Literal["last", "none", "only"]
Style = Literal["worksheet", "poster"]

PAPERS_MM = {"a3": (297, 420), "a4": (210, 297), "a5": (148, 210), "letter": (215.9, 279.4)}
SMALLEST_PAPER_MM, LARGEST_PAPER_MM = 100, 2000
MAX_SUBTITLE_LENGTH, MAX_INSTRUCTIONS_LENGTH = 200, 1000

MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": 25.4}
SMALLEST_CELL_MM, LARGEST_CELL_MM = 3, 150
"""The largest cell still fits on A4 under a title."""

_NUMBER, _UNIT = r"(\d{1,9}(?:[.,]\d{1,9})?|[.,]\d{1,9})", "(mm|cm|in)"


class FileKind(StrEnum):
    """The base of each enumeration of file formats."""

    @property
    def extension(self) -> str:
        return ".txt" if self == "text" else f".{self}"

    @property
    def is_binary(self) -> bool:
        """Whether the bytes would garble a terminal."""
        return self in ("png", "pdf", "puz", "docx")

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
    DOCX = "docx"
    CSV = "csv"


def _millimetres(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * MM_PER_UNIT[unit]


def _parse_cell_size(given: Any) -> float:
    """Text names its unit. A number is in millimetres."""
    if isinstance(given, int | float):
        millimetres = float(given)
    elif match := re.fullmatch(rf"\s*{_NUMBER}\s*{_UNIT}\s*", str(given).lower()):
        millimetres = _millimetres(*match.groups())
    else:
        raise ValueError(f"a size has its unit, as in 20mm, 2cm or 0.75in, not {given!r:.60}")
    if not SMALLEST_CELL_MM <= millimetres <= LARGEST_CELL_MM:
        raise ValueError(
            f"a cell is from {SMALLEST_CELL_MM} to {LARGEST_CELL_MM} mm, not {millimetres:g}"
        )
    return millimetres


def _paper_mm(paper: str) -> tuple[float, float]:
    if paper in PAPERS_MM:
        return PAPERS_MM[paper]
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?x{_NUMBER}{_UNIT}", paper)
    if not match:
        raise ValueError(
            f"{quoted(paper)} is not a paper size; choose from {', '.join(PAPERS_MM)}, "
            "or give the width and height with a unit, as in 30x40cm or 6x9in"
        )
    width, width_unit, height, unit = match.groups()
    return _millimetres(width, width_unit or unit), _millimetres(height, unit)


def _parse_paper(given: str) -> str:
    paper = "".join(given.lower().replace("×", "x").split())
    for side in _paper_mm(paper):
        if not SMALLEST_PAPER_MM <= side <= LARGEST_PAPER_MM:
            raise ValueError(
                f"a side of the paper is from {SMALLEST_PAPER_MM} to {LARGEST_PAPER_MM} mm, "
                f"not {side:g}"
            )
    return paper


def _parse_colour(given: str) -> str:
    """The # may be left out, since a shell takes it for the start of a comment."""
    digits = given.strip().lower().removeprefix("#")
    if not re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", digits):
        raise ValueError(
            f"a colour is three or six hex digits, as in 1f4e8c or '#c33', not {quoted(given)}"
        )
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


Paper = Annotated[str, AfterValidator(_parse_paper)]
Colour = Annotated[str, AfterValidator(_parse_colour)]


class RenderOptions(Frozen):
    style: Style = "worksheet"
    """A poster is one page for a wall: the filled layout on tiles, above a caption."""
    paper: Paper = "a4"
    """One of PAPERS_MM, or a width and height such as 30x40cm or 6x9in."""
    key: KeyPlace = "last"
    """Whether the answer key follows the puzzle, is left out, or is all that is written."""
    subtitle: str | None = Field(default=None, max_length=MAX_SUBTITLE_LENGTH)
    """A line under the title, such as the name of the class."""
    instructions: str | None = Field(default=None, max_length=MAX_INSTRUCTIONS_LENGTH)
    """What the solver is asked to do."""
    word_bank: bool = False
    """List the answers beside the clues."""
    reveal: tuple[str, ...] = ()
    """Letters or words that the empty grid already shows."""
    first_letters: bool = False
    """The empty grid shows the first letter of each word."""
    lowercase: bool = False
    """Write the grid in small letters."""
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
    colour: Colour | None = Field(default=None, validation_alias=AliasChoices("colour", "color"))
    """The colour of tiles, headings and shading, as #rrggbb."""
    font: str | None = Field(default=None, max_length=100)
    """The name of an installed font family."""
    tile_values: bool = False
    """Write each letter's points in the corner of its tile."""

    @property
    def is_poster(self) -> bool:
        return self.style == "poster"

    @property
    def paper_mm(self) -> tuple[float, float]:
        """The width and the height."""
        return _paper_mm(self.paper)


DEFAULT_OPTIONS = RenderOptions()

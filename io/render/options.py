"""The output formats, and the choices that shape them."""

from enum import StrEnum
from pathlib import PurePath
from typing import Literal

from gridwright.io.errors import InputError
from gridwright.models.result import Frozen

Paper = Literal["a4", "letter"]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"
    HTML = "html"
    IPUZ = "ipuz"
    PUZ = "puz"

    @property
    def extension(self) -> str:
        return ".txt" if self is Format.TEXT else f".{self}"

    @property
    def is_binary(self) -> bool:
        """Whether the bytes would garble a terminal."""
        return self in (Format.PNG, Format.PDF, Format.PUZ)

    @property
    def is_typeset(self) -> bool:
        return self in (Format.SVG, Format.PNG, Format.PDF)

    @classmethod
    def from_path(cls, path: str | PurePath) -> "Format":
        known = {member.extension: member for member in cls}
        extension = PurePath(path).suffix.lower()
        if extension not in known:
            raise InputError(
                f"the name gives no format; end it in one of {', '.join(known)}, or give --format",
                source=str(path),
            )
        return known[extension]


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


DEFAULT_OPTIONS = RenderOptions()

"""The colours, font and sizes that the options choose, for the templates and for Word."""

from typing import Any

from gridwright.io.render.crossword import TEMPLATES
from gridwright.io.render.options import RenderOptions
from gridwright.io.render.typeset import Document
from gridwright.models.crossword.letters import reads_right_to_left

DEFAULT_ACCENT = "#1f4e8c"
BLACK, WHITE = "#000000", "#ffffff"
LEGIBLE_CONTRAST = 4.5
"""The least that WCAG 2 allows for small text."""


def styled(template: str, data: dict[str, Any], options: RenderOptions) -> Document:
    """A template with its own data, and with the data that templates/style.typ reads."""
    colour = options.colour
    style = {
        "accent": accent(colour),
        "tint": tint(colour),
        "tile": colour and {"fill": colour, "letter": letter_colour(colour)},
        "font": options.font,
        "lowercase": options.lowercase,
        "large_print": options.large_print,
        "cell_size": options.cell_size,
        "paper": options.paper_mm,
    }
    return Document(TEMPLATES / template, data | style, options.font)


def directed(text: str) -> dict[str, Any]:
    """A text with its direction, which is that of its first letter, as in a browser."""
    first_letter = next(filter(str.isalpha, text), "")
    return {"text": text, "direction": "rtl" if reads_right_to_left(first_letter) else "ltr"}


def accent(colour: str | None) -> str:
    """The colour for headings: darkened until it is legible on white."""
    colour = colour or DEFAULT_ACCENT
    while contrast(colour, WHITE) < LEGIBLE_CONTRAST:
        colour = _mixed(colour, BLACK, 0.05)
    return colour


def tint(colour: str | None) -> str:
    """The pale shade between the words of a worksheet's grid."""
    return _mixed(accent(colour), WHITE, 0.84) if colour else "#dde2ea"


def letter_colour(background: str) -> str:
    """One of black and white is legible on any colour."""
    return WHITE if contrast(WHITE, background) >= LEGIBLE_CONTRAST else BLACK


def contrast(first: str, second: str) -> float:
    """As WCAG 2 defines it: from 1 for equal colours to 21 for black on white."""
    darker, lighter = sorted([_luminance(first), _luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)
        for share in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in pairs).hex()

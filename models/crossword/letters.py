"""From an entry as typed to the letters in its cells."""

import unicodedata
from typing import Literal

import regex

Language = Literal[
    "ar", "da", "de", "el", "en", "es", "fi", "fr", "he", "it", "no", "pt", "sv", "tr"
]
Spaces = Literal["drop", "blank"]

BLANK = " "
"""The cell that a kept space takes. Nothing crosses it."""


def graphemes(word: str) -> tuple[str, ...]:
    """The cells of a word as it stands in the grid."""
    return tuple(regex.findall(r"\X", word))


def spell(text: str, language: Language | None = None, spaces: Spaces = "drop") -> tuple[str, ...]:
    """The cells of an entry as typed."""
    parts = regex.sub(r"[^\w\s]", "", unicodedata.normalize("NFC", text.upper())).split()
    return graphemes((BLANK if spaces == "blank" else "").join(parts))


def enumeration(text: str, language: Language | None = None) -> str:
    """The lengths of an entry's parts, as printed after a clue: (3,4) or (3-2-4)."""
    return "(" + ",".join(str(len(spell(part, language))) for part in text.split()) + ")"


def reads_right_to_left(word: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in word)

"""From an entry as typed to the letters in its cells.

A cell holds one grapheme, composed and in upper case. Accents stay unless a language is given.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

import regex

from gridwright.models.crossword.remarks import Remarks, headword

Language = Literal[
    "ar", "da", "de", "el", "en", "es", "fi", "fr", "he", "it", "ja", "nl", "no", "pt", "sv", "tr"
]
Spaces = Literal["drop", "blank"]

BLANK = " "
"""The cell that a kept space takes. Nothing crosses it."""
DUTCH_IJ = "Ĳ"
"""One character, so that a word as it stands in the grid still parts into its cells."""


class Convention(NamedTuple):
    """How a language's crosswords are spelled. Other letters of its script lose their accents."""

    script: str = "Latin"
    own_letters: str = ""
    written_out: Mapping[str, str] = {}


_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
_FULL_KANA = "あいうえおつやゆよわかけアイウエオツヤユヨワカケ"
_PLAIN = Convention()
_NORDIC = Convention(own_letters="ÅÄÖÆØ")
_CONVENTIONS: dict[Language | None, Convention] = {
    "da": _NORDIC,
    "de": Convention(written_out={"Ä": "AE", "Ö": "OE", "Ü": "UE"}),
    "el": Convention(script="Greek", own_letters="ΪΫ", written_out={"Ϊ́": "Ϊ", "Ϋ́": "Ϋ"}),
    "en": _PLAIN,
    "es": Convention(own_letters="Ñ"),
    "fi": _NORDIC,
    "fr": _PLAIN,
    "it": _PLAIN,
    "ja": Convention(written_out=dict(zip(_SMALL_KANA, _FULL_KANA, strict=True))),
    "nl": Convention(own_letters=DUTCH_IJ),
    "no": _NORDIC,
    "pt": _PLAIN,
    "sv": _NORDIC,
    "tr": Convention(own_letters="ÇĞİÖŞÜ"),
}
# Unicode does not take these apart into a letter and an accent.
_FUSED = {"Œ": "OE", "Æ": "AE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH"}

# Unicode counts two apostrophes and the Arabic stretching stroke as letters.
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}ʼʻـ]")
_LETTERS = regex.compile(r"(?:[\p{L}\p{Nd}\p{Nl}\p{No}][\p{Mn}\p{Mc}]*)+")
# The same letter in another dress: full width, raised, lowered, or shaped for its place in a word.
_DRESSED = regex.compile(
    r"[\p{dt=Wide}\p{dt=Narrow}\p{dt=Font}\p{dt=Super}\p{dt=Sub}"
    r"\p{dt=Initial}\p{dt=Medial}\p{dt=Final}\p{dt=Isolated}]+"
)
# Latin, Greek and Cyrillic without separate marks: here no letter depends on its neighbours.
_SIMPLE = re.compile(r"[ -\u02ff\u0370-\u0482\u048a-\u052f]+")
_IJ = re.compile("[iíIÍ][jJ]\u0301?")
_GRAPHEME = regex.compile(r"\X")
_DASHES = regex.compile(r"\p{Dash}+")
_SYMBOL = regex.compile(r"[^\p{L}\p{N}\p{M}\p{Dash}\p{Quotation_Mark}\p{Cf}\s.!?¡¿`´·׳״]")


def graphemes(word: str) -> tuple[str, ...]:
    """The cells of a word as it stands in the grid."""
    if word.isascii():
        return tuple(word)
    # A blank is split off first, since Unicode would join it to some of its neighbours.
    parts = regex.split(f"({BLANK})", word)
    return tuple(cell for part in parts for cell in _GRAPHEME.findall(part))


def spell(
    text: str, language: Language | None = None, spaces: Spaces = "drop", remarks: Remarks = "keep"
) -> tuple[str, ...]:
    """The cells of an entry as typed."""
    # Two short cuts serve most words, since a pool may have 100,000.
    if text.isascii() and text.isalpha() and language not in ("nl", "tr"):
        return tuple(text.upper())
    text = with_digraphs(headword(text) if remarks == "drop" else text, language)
    if spaces == "drop" and _SIMPLE.fullmatch(text):
        return tuple([cell for letter in text for cell in _cells_of(letter, language)])
    parts = (_spell_part(part, language) for part in text.split())
    word = (BLANK if spaces == "blank" else "").join(filter(None, parts))
    return graphemes(unicodedata.normalize("NFC", word))


def with_digraphs(text: str, language: Language | None) -> str:
    """The text with one character for each pair of letters that shares a cell."""
    return _IJ.sub(DUTCH_IJ, text) if language == "nl" else text


def enumeration(text: str, language: Language | None = None, remarks: Remarks = "keep") -> str:
    """The lengths of an entry's parts, as printed after a clue: (3,4) or (3-2-4)."""
    text = headword(text) if remarks == "drop" else text
    lengths = ([len(spell(piece, language)) for piece in _DASHES.split(p)] for p in text.split())
    parts = ("-".join(str(length) for length in part if length) for part in lengths)
    return "(" + ",".join(filter(None, parts)) + ")"


def lost_symbols(text: str) -> str:
    """What leaves the grid although it may carry meaning, such as the signs of C++ and R&D."""
    return "" if text.isalpha() else "".join(dict.fromkeys(_SYMBOL.findall(text)))


def reads_right_to_left(word: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in word)


@lru_cache(maxsize=4096)
def _cells_of(letter: str, language: Language | None) -> tuple[str, ...]:
    return graphemes(_spell_part(letter, language))


def _spell_part(part: str, language: Language | None) -> str:
    letters = _only_letters(_UNSEEN.sub("", part))
    letters = _DRESSED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), letters)
    if language == "tr":
        letters = letters.replace("i", "İ")
    # Undressing and upper case can each bring in an apostrophe or a sign, hence a second sieve.
    letters = _only_letters(_UNSEEN.sub("", letters.upper().replace("ẞ", "SS")))
    convention = _CONVENTIONS.get(language)
    if convention is None or letters.isascii():
        return letters
    return "".join(_apply(convention, letter) for letter in graphemes(letters))


def _only_letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(_LETTERS.findall(text)))


def _apply(convention: Convention, letter: str) -> str:
    if letter in convention.written_out:
        return convention.written_out[letter]
    base = unicodedata.normalize("NFD", letter)[0]
    # In other scripts a mark is no accent: without it, a Thai or kana letter is another letter.
    in_script = unicodedata.name(base, "").startswith(convention.script.upper())
    if letter in convention.own_letters or not in_script:
        return letter
    return _FUSED.get(base, base)

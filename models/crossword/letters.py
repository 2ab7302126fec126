"""From an entry as typed to the letters in its cells.

A cell holds one letter with its marks, in upper case. Accents stay unless a language is given.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, Self

import regex

from gridwright.models.crossword.remarks import (
    ARTICLES,
    Articles,
    Remarks,
    headword,
    without_article,
)

Language = Literal[
    "ar", "da", "de", "el", "en", "es", "fi", "fr", "he", "it", "ja", "nl", "no", "pt", "sv", "tr"
]
Spaces = Literal["drop", "blank"]
SpellingVersion = Literal[1, 2]
"""Version 1 is that of gridwright 0.1. It kept Arabic and Hebrew vowel marks, and took every
Unicode grapheme as a cell."""

BLANK = " "
"""The cell that a kept space takes. Nothing crosses it."""
DUTCH_IJ = "Ĳ"
"""One character, so that a word in the grid can still be split into its cells."""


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
# Other forms of the same letter: full width, raised, lowered, or shaped for its place in a word.
_VARIANT_FORMS = regex.compile(
    r"[\p{dt=Wide}\p{dt=Narrow}\p{dt=Font}\p{dt=Super}\p{dt=Sub}"
    r"\p{dt=Initial}\p{dt=Medial}\p{dt=Final}\p{dt=Isolated}]+"
)
# Latin, Greek and Cyrillic without separate marks: here no letter depends on its neighbours.
_SIMPLE = re.compile(r"[ -\u02ff\u0370-\u0482\u048a-\u052f]+")
_IJ = re.compile("[iíIÍ][jJ]\u0301?")
_GRAPHEME = regex.compile(r"\X")
# A cell is a Unicode grapheme, together with any of these that follow it.
_SAME_CELL = (
    r"\p{M}",  # Unicode sets a few marks apart, such as the Burmese vowel sign AA.
    r"(?<=\u0ccd)[\u0c95-\u0cb9]",  # The next consonant of a Kannada conjunct.
    r"(?<=\u0a4d)[\u0a2f\u0a30\u0a35\u0a39]",  # A Gurmukhi consonant written below another.
    r"(?<=[\u1039\u17d2])\p{L}",  # The same in Burmese and Khmer.
    r"(?<=\p{Myanmar})[\u1000-\u1021]\u1037?[\u1039\u103a]",  # The end of a Burmese syllable.
)
_CELL = regex.compile(rf"\X(?:(?={'|'.join(_SAME_CELL)})\X)*")
# Hebrew points and accents, and Arabic vowels. The hamza and the madda belong to their letters.
_VOWEL_MARKS = regex.compile(r"(?=\p{Mn})[\u0591-\u05c7\u0610-\u0652\u0656-\u06ed\u08ca-\u08ff]")
_DASHES = regex.compile(r"\p{Dash}+")
_SYMBOL = regex.compile(
    r"[^\p{L}\p{N}\p{M}\p{Dash}\p{Quotation_Mark}\p{Cf}\s.!?¡¿`´·׳״]"
    r"|(?<!\p{L}\p{M}*)[.·\p{Dash}](?=\.?\d)"  # These change a number: 3.14, -12, 1914-18.
)


class Spelling(NamedTuple):
    """The settings that decide an entry's cells. Instances and results have each as a field."""

    language: Language | None = None
    spaces: Spaces = "drop"
    remarks: Remarks = "keep"
    articles: Articles = "keep"
    spelling_version: SpellingVersion = 2

    @classmethod
    def of(cls, owner: object) -> Self:
        return cls(*(getattr(owner, name) for name in cls._fields))

    def check(self) -> None:
        if self.articles == "drop" and self.language not in ARTICLES:
            raise ValueError(f"dropping articles needs --language, one of {', '.join(ARTICLES)}")

    def answer_in(self, entry: str) -> str:
        """The part of an entry that goes in the grid."""
        if self.remarks == "drop":
            entry = headword(entry, self.spelling_version)
        return without_article(entry, self.language) if self.articles == "drop" else entry

    def cells(self, entry: str) -> tuple[str, ...]:
        """The letters of an entry as typed, one for each cell."""
        language = self.language
        # Two shortcuts serve most words, since a list may have a million.
        if entry.isascii() and entry.isalpha() and language not in ("nl", "tr"):
            return tuple(entry.upper())
        text = with_digraphs(self.answer_in(entry), language)
        if self.spaces == "drop" and _SIMPLE.fullmatch(text):
            return tuple([cell for letter in text for cell in _cells_of(letter, language)])
        parts = (_spell_part(part, language) for part in text.split())
        word = (BLANK if self.spaces == "blank" else "").join(filter(None, parts))
        if self.spelling_version > 1:
            word = _VOWEL_MARKS.sub("", word)
        return graphemes(unicodedata.normalize("NFC", word), self.spelling_version)

    def enumeration(self, entry: str) -> str:
        """The lengths of an entry's parts, as printed after a clue: (3,4) or (3-2-4)."""
        spell = self._replace(remarks="keep", articles="keep").cells
        words = self.answer_in(entry).split()
        lengths = ([len(spell(piece)) for piece in _DASHES.split(word)] for word in words)
        parts = ("-".join(str(length) for length in part if length) for part in lengths)
        return "(" + ",".join(filter(None, parts)) + ")"


def spell(
    text: str, language: Language | None = None, spaces: Spaces = "drop", remarks: Remarks = "keep"
) -> tuple[str, ...]:
    """The cells of a text. For a puzzle's entry, use the `spelling` of its instance or result."""
    return Spelling(language, spaces, remarks).cells(text)


def graphemes(word: str, version: SpellingVersion = 2) -> tuple[str, ...]:
    """The cells of a word as it stands in the grid."""
    if word.isascii():
        return tuple(word)
    pattern = _CELL if version > 1 else _GRAPHEME
    # A blank is split off first, since Unicode would join it to some of its neighbours.
    parts = regex.split(f"({BLANK})", word)
    return tuple(cell for part in parts for cell in pattern.findall(part))


def with_digraphs(text: str, language: Language | None) -> str:
    """The text with one character for each pair of letters that shares a cell."""
    return _IJ.sub(DUTCH_IJ, text) if language == "nl" else text


def lost_symbols(text: str) -> str:
    """What leaves the grid although it may carry meaning, such as the signs of C++ and 3.14."""
    return "" if text.isalnum() else "".join(dict.fromkeys(_SYMBOL.findall(text)))


def reads_right_to_left(word: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in word)


@lru_cache(maxsize=4096)
def _cells_of(letter: str, language: Language | None) -> tuple[str, ...]:
    return graphemes(_spell_part(letter, language))


def _spell_part(part: str, language: Language | None) -> str:
    letters = _only_letters(_UNSEEN.sub("", part))
    letters = _VARIANT_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), letters)
    if language == "tr":
        letters = letters.replace("i", "İ")
    # Normalising and upper case can each bring in an apostrophe or a sign, so filter again.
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

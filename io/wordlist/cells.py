"""What a cell looks like, and its text without bullets or markup."""

import html
import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum

from gridwright.models.crossword.remarks import headword

# U+F0B7 and U+F0A7 are Word's bullets, as they arrive on the clipboard.
MARKER = re.compile(
    r"[•◦▪■□●○‣⁃·☐✓➢\uf0b7\uf0a7]\s*|[-–—*+](?:\s+\[[ xX]\])?(?:\s+|$)"
    r"|\(?\d{1,6}(?:\.?\)|\.(?!\d))\s*|\(?[a-z]\)(?:\s+|$)"
)
NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
PICTURE_FILE = re.compile(r"[^\n]{1,200}\.(?:png|jpe?g|svg)", re.IGNORECASE)
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")

_UNSEEN_HTML = re.compile(r"<!--.*?(?:-->|$)|<(style|script|rt|rp)\b.*?(?:</\1>|$)", re.S | re.I)
_HTML_BREAK = re.compile(r"</?(?:br|div|p|li|t[dhr]|hr|h\d)\b[^<>]*>", re.IGNORECASE)
_HTML_ENTITY = re.compile(r"&#?\w{1,10};")
_EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}|__?|`)(?=\w)([^*_`]+)(?<!\s)\1(?![\w*`])")
_LABEL = re.compile(
    r"\W*[^\W\u3040-\ud7ff]?\W*"  # One letter, unless it is a word in Chinese, Japanese or Korean.
    r"|[\W\d]+|[a-z]{0,6}[-_ ]?\d[\d._-]{0,9}[a-z]?"  # A number, or a code such as B2.
    r"|[/\[][^/\]]+[/\]]|https?:\S+|\S+\.(?:mp3|ogg|wav|jpe?g|png|svg|gif)"  # A sound, a picture.
    r"|[\da-f]{8}[\da-f-]+|(?:n|v|adj|adv|prep|conj|pron|n[mf])\.?",  # An id, a part of speech.
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[?？。]$|\s\w\w+[.!]$|___")
_LONGEST_PHRASE, _LONGEST_NAME = 3, 5
"""In words."""
_LONGEST_JUDGED = 200


class Look(IntEnum):
    """From the most like an answer to the least."""

    WORD = 0
    """Such as cat, pomme de terre or Statue of Liberty."""
    PHRASE = 1
    """Short, but written as a sentence: `Ice cream`, or `It purrs`."""
    PROSE = 2
    LABEL = 3
    """Neither an answer nor a clue: a number, a level, a part of speech."""


def look_of(cell: str) -> Look:
    cell = cell[:_LONGEST_JUDGED]
    if _LABEL.fullmatch(cell):
        return Look.LABEL
    words = headword(cell).split()
    if _SENTENCE.search(cell) or (len(words) > _LONGEST_PHRASE and not is_name(words)):
        return Look.PROSE
    return Look.PHRASE if words[0][0].isupper() and words[-1][0].islower() else Look.WORD


def is_name(words: Sequence[str]) -> bool:
    """Such as Statue of Liberty, or a few words in capitals."""
    return len(words) <= _LONGEST_NAME and words[0][0].isupper() and words[-1][0].isupper()


def is_latin(letter: str) -> bool:
    return letter.isascii() or unicodedata.name(letter, "").startswith("LATIN")


def capitals_of(text: str) -> int:
    """0 for cat, 1 for Cat and 2 for CAT."""
    return text[:1].isupper() + text.isupper()


def without_marker(text: str) -> str:
    marker = MARKER.match(text)
    return text[marker.end() :] if marker else text


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(r"\2", text) if "*" in text or "_" in text or "`" in text else text


def without_html(text: str) -> str:
    """The text that a browser would show, in one line."""
    text = TAG.sub("", _HTML_BREAK.sub(" ", _UNSEEN_HTML.sub("", text)))
    return " ".join(_HTML_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


def entry_in(cell: str) -> str:
    """The entry without the bullet, bold type or colon that set it off in its list."""
    return cell if cell.isalpha() else without_emphasis(without_marker(cell)).removesuffix(":")

"""From bytes to text."""

import math
import re

from charset_normalizer import from_bytes

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_FILE_BYTES, check_limit
from gridwright.io.other_formats import refuse_binary_formats

# Given every encoding to choose from, a detector guesses wrong on files as small as a word list.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_LINE_BREAKS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# As copied from a chat or a README.
_FENCED = re.compile(r"(\s*)```\w*(\n.*)```", re.DOTALL)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_WORD = re.compile(r'[^\s,;|"]+')
_LONGEST_EXAMPLE = 30
_ADVICE = "save it as UTF-8, or name its encoding with --encoding"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with every kind of line break as a line feed, and without a code fence."""
    check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
    refuse_binary_formats(data)
    text = _decode_as(encoding, data) if encoding else _decode_unnamed(data)

    # Joined files have a byte-order mark in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, "\n")
    if control := _CONTROL.search(text):
        code = f"U+{ord(control[0]):04X}"
        cause = f"a control character, {code}. If this is not a binary file, remove it or {_ADVICE}"
        raise InputError(cause, line=line_at(text, control.start()))
    if "\ufffd" in text:
        cause = "a character was lost when this file was saved (U+FFFD); type it again"
        raise InputError(cause, line=line_at(text, text.index("\ufffd")))
    fenced = _FENCED.fullmatch(text.rstrip()) if text.count("```") == 2 else None
    return fenced[1] + fenced[2] if fenced else text


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _decode_as(encoding: str, data: bytes) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"this is not {encoding} text; {_ADVICE}", line=line) from error
    except (LookupError, ValueError) as error:
        cause = f"--encoding: {encoding!r} is unknown; try utf-8, utf-16, cp1252 or mac-roman"
        raise InputError(cause) from error


def _decode_unnamed(data: bytes) -> str:
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # Not `best()`, which takes UTF-8 with many symbols, such as bullets, for Windows-1252.
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise InputError(f"this is a binary file, or text in an unknown encoding; {_ADVICE}")
    text = str(match)
    if match.encoding == "cp1252" and (letter := _NOT_ASCII.search(text)):
        start = max(letter.start() - _LONGEST_EXAMPLE, 0)
        words = _WORD.findall(text, start, letter.end() + _LONGEST_EXAMPLE)
        example = quoted(next((word for word in words if letter[0] in word), letter[0]))
        note(
            f"this is not Unicode, so it was read as cp1252 (Windows), which gives {example}; if "
            f"that looks wrong, {_ADVICE}",
            line_at(text, letter.start()),
        )
    return text

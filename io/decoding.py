"""From bytes to text, and the refusal of what is no text."""

import math
import re

from charset_normalizer import from_bytes

from gridwright.io.errors import InputError, note
from gridwright.io.limits import MAX_FILE_BYTES, check_limit

# Given every encoding to choose from, a detector guesses wrong on files as small as a word list.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_OTHER_FILES = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_LINE_BREAKS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_ADVICE = "save it as UTF-8, or name its encoding with --encoding"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with every kind of line break as a line feed."""
    check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
    for signature, kind in _OTHER_FILES.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}; save it as plain text, CSV or xlsx")
    text = _decode_as(encoding, data) if encoding else _decode_unnamed(data)

    # Joined files have a mark in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, "\n")
    if control := _CONTROL.search(text):
        code = f"U+{ord(control[0]):04X}"
        cause = f"a control character, {code}: remove it or, unless this is binary, {_ADVICE}"
        raise InputError(cause, line=line_at(text, control.start()))
    if "\ufffd" in text:
        cause = "a character was lost when this file was saved (U+FFFD); type it again"
        raise InputError(cause, line=line_at(text, text.index("\ufffd")))
    return text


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
        raise InputError(f"this is a binary file, or else text of another kind: {_ADVICE}")
    if match.encoding == "cp1252":
        note(f"not Unicode, so read as cp1252 (Windows); if letters look wrong, {_ADVICE}")
    return str(match)

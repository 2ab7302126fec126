"""From bytes to text: by the byte-order mark, else UTF-8, else Windows-1252 with a note.

Statistical detectors guess wrong on files as small as a word list.
"""

import codecs
import re

from gridwright.io.errors import InputError, note

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_MARKED_ENCODINGS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),  # First: it begins like UTF-16.
    "utf-16": UTF16_MARKS,
    "utf-8": (codecs.BOM_UTF8,),
}
_OTHER_FILES = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_LINE_BREAKS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# An accented letter or a curly quote in UTF-8, as it looks when read as Windows-1252.
_GARBLED = re.compile("Ã[\xa0-\xbc]|â€")
# No western word has so many accents in a row; Cyrillic or Greek read as Windows-1252 does.
_OTHER_SCRIPT = re.compile("[À-ÿ]{4}")
_ADVICE = "save it as UTF-8, or name its encoding with --encoding"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with every kind of line break as a line feed."""
    for signature, kind in _OTHER_FILES.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}; save it as plain text, CSV or xlsx")
    marked = (name for name, marks in _MARKED_ENCODINGS.items() if data.startswith(marks))
    encoding = encoding or next(marked, None)
    text = _decode_as(encoding, data) if encoding else _decode_unmarked(data)

    # Joined files have a mark in the middle, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    for line_break in _LINE_BREAKS:
        text = text.replace(line_break, "\n")
    if control := _CONTROL.search(text):
        cause = f"a control character, U+{ord(control[0]):04X}: this is a binary file, not text"
        raise InputError(cause, line=line_at(text, control.start()))
    if "\ufffd" in text:
        cause = "a character was lost when this file was saved (U+FFFD); type it again"
        raise InputError(cause, line=line_at(text, text.index("\ufffd")))
    if garbled := _GARBLED.search(text):
        line = line_at(text, garbled.start())
        note(f"{garbled[0]!r} looks like a character garbled by a wrong encoding", line)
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


def _decode_unmarked(data: bytes) -> str:
    if b"\0" in data:
        raise InputError(
            "this is a binary file, not text; if it is UTF-16, say --encoding utf-16-le"
        )
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    text = data.decode("cp1252", errors="replace")
    if "\ufffd" in text or _GARBLED.search(text) or _OTHER_SCRIPT.search(text):
        raise InputError(f"this is neither UTF-8 nor Windows-1252 text; {_ADVICE}", line=line)
    note("not UTF-8, so read as cp1252 (Windows); if accents look wrong, use --encoding", line)
    return text

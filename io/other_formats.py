"""Files of other programs that are not read. Each is refused by name, with the way to export it."""

import re
from pathlib import Path
from typing import NoReturn

from gridwright.io.errors import InputError

_AS_TEXT = "save it as CSV or plain text, with one word and its clue on each line"
MARKUP = f"this is markup or code, not a word list; {_AS_TEXT}"

_ANKI = 'an Anki deck; in Anki, export it with File > Export > "Notes in Plain Text"'
_BY_SIGNATURE = {
    b"%PDF-": f"a PDF; copy its words, and {_AS_TEXT}",
    b"{\\rtf": "a rich-text document; save it as docx or plain text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx, docx or CSV",
    b"SQLite format 3": f"a database, or the collection of {_ANKI}",
    b"\x89PNG": "a picture, which is a binary file; type its words as plain text",
    b"\xff\xd8\xff": "a picture, which is a binary file; type its words as plain text",
}
_BY_MEMBER = {
    r"collection\.anki2.*": _ANKI,
    r"h5p\.json": "an H5P activity; export its words as plain text or CSV. If it is a crossword, "
    "you can also unpack it as a .zip, and read its file content/content.json",
    r"xl/workbook\.bin": "a binary Excel workbook; save it as xlsx or CSV",
    r"content\.xml": "a LibreOffice document; save it as docx or plain text",
    r"Index/.*\.iwa": "a Pages or Numbers file; export it as docx, xlsx or CSV",
    r"ppt/.*": f"a PowerPoint file; copy its words, and {_AS_TEXT}",
}
_BY_TEXT = {
    r"^[ \t]*exolve-begin\b": "an Exolve puzzle; open it in Exet, and export it as .puz or .ipuz",
    r"\A; EclipseCrossword(?s:.*)^(?:\* Across|Width: *\d+$)": "an EclipseCrossword puzzle; in "
    "EclipseCrossword, export its word list as text (.ewl)",
    r"<crossword-compiler|<rectangular-puzzle": "a Crossword Compiler puzzle; export it as .puz "
    "or .ipuz",
    r"<GLOSSARY>\s*<INFO>|<quiz>(?s:.*)<question ": "Moodle XML; export or copy the words "
    "from Moodle as CSV or plain text, with one word and its clue on each line",
}
_MARKUP_SUFFIXES = (".gift", ".htm", ".html", ".js", ".tex", ".xml", ".yaml", ".yml")
_SAMPLE_LENGTH = 20_000


def refuse_binary_formats(data: bytes) -> None:
    for signature, what in _BY_SIGNATURE.items():
        if data.startswith(signature):
            raise InputError(f"this is {what}")


def refuse_archive(members: list[str]) -> NoReturn:
    for pattern, what in _BY_MEMBER.items():
        if any(re.fullmatch(pattern, member) for member in members):
            raise InputError(f"this is {what}")
    raise InputError("this is a ZIP archive, not a workbook or a Word document; unpack it first")


def refuse_text_formats(text: str, name: str) -> None:
    for pattern, what in _BY_TEXT.items():
        if re.search(pattern, text[:_SAMPLE_LENGTH], re.MULTILINE):
            raise InputError(f"this is {what}")
    if Path(name).suffix.lower() in _MARKUP_SUFFIXES:
        raise InputError(MARKUP)

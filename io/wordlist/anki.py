"""Anki's "Notes in Plain Text": lines of settings, then a table whose cells may hold HTML."""

import html
import re

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.wordlist.rows import Row, split_csv, tidy
from gridwright.io.wordlist.separators import find_delimiter

_SETTING = re.compile(r"#(separator|html|columns|(?:tags|deck|notetype|guid)(?: column)?):(.*)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_MEDIA = re.compile(r"\[sound:[^][]*\]|<img\b[^<>]*>")
_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_ENTITY = re.compile(r"&#?\w{1,10};")


def looks_like_anki(text: str) -> bool:
    return bool(_SETTING.match(text.lstrip()))


def anki_rows(text: str) -> list[Row]:
    """The notes' own fields as plain text, without the deck, the tags and the like."""
    settings, lines = {}, text.split("\n")
    for index, line in enumerate(lines):
        if setting := _SETTING.match(line.strip()):
            settings[setting[1]] = setting[2].strip().lower()
        elif line.strip() and not line.startswith("#"):
            break
        lines[index] = ""
    name = settings.get("separator") or "tab"
    separator = _SEPARATORS.get(name, name)
    if separator not in _SEPARATORS.values():
        raise InputError(f"the separator {quoted(name)} is none of {', '.join(_SEPARATORS)}")
    body = "\n".join(lines)
    if separator not in body:  # Saved again from a spreadsheet, or notes of one field.
        separator = find_delimiter(body, None) or separator
    if _MEDIA.search(body):
        note("left out the cards' sounds and pictures")

    bookkeeping = {value for key, value in settings.items() if key.endswith(" column")}
    is_html = settings.get("html") != "false"
    rows = []
    for row in split_csv(body, separator):
        fields = (cell for at, cell in enumerate(row.cells, 1) if str(at) not in bookkeeping)
        rows.append(Row(row.line, tuple(_plain_text(field, is_html) for field in fields)))
    return tidy(rows)


def _plain_text(field: str, is_html: bool) -> str:
    field = _MEDIA.sub(" ", field)
    if is_html:
        field = _TAG.sub("", _BREAK.sub(" ", field))
        field = _ENTITY.sub(lambda entity: html.unescape(entity[0]), field)
    return " ".join(field.split())

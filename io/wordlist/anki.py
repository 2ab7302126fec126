"""Anki's "Notes in Plain Text": lines of settings, then a table whose cells may hold HTML."""

import html
import re
from functools import partial

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.wordlist.cells import TAG, look_of
from gridwright.io.wordlist.delimited import find_delimiter, split_rows
from gridwright.io.wordlist.rows import WORD_AND_CLUE, Row, Table, tidy
from gridwright.models.crossword.schema import MAX_CLUE_LENGTH

_SETTING = re.compile(
    r'"?#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)', re.I
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# Older versions write no settings, but their notes still show where they come from.
_SIGNS = re.compile(r"\[sound:|\{\{c\d+::|^[^\t\n]*(?:</\w+>|<br>|&nbsp;)[^\t\n]*\t", re.MULTILINE)
_MEDIA = re.compile(r"\[sound:[^][]*\]|<img\b[^<>]*>")
_UNSEEN = re.compile(r"<!--.*?(?:-->|$)|<(style|script|rt|rp)\b.*?(?:</\1>|$)", re.DOTALL | re.I)
_BREAK = re.compile(r"</?(?:br|div|p|li|t[dhr]|hr|h\d)\b[^<>]*>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::([^{}]*))?\}\}")


def looks_like_anki(text: str) -> bool:
    start = text[:10_000]
    return any(map(_SETTING.match, start.split("\n")[:10])) or bool(_SIGNS.search(start))


def anki_table(text: str) -> Table:
    """The notes' own fields as plain text, without the deck, the tags and the like."""
    settings, body = _split_off_settings(text)
    separator = _separator_of(settings, body)
    if _MEDIA.search(body):
        note("left out the cards' sounds and pictures")
    bookkeeping = {
        value.strip(' \t,;"') for key, value in settings.items() if key.endswith(" column")
    }
    is_html = not settings.get("html", "").strip().lower().startswith("false")

    def notes_in(lines: str) -> list[Row]:
        rows = split_rows(lines, separator, from_excel=True)
        own = (
            [c for at, c in enumerate(cells, 1) if str(at) not in bookkeeping] for _, cells in rows
        )
        plain = ([_plain_text(field, is_html) for field in fields] for fields in own)
        return tidy(zip((row.line for row in rows), plain, strict=True))

    rows = notes_in(body)
    if any(_CLOZE.search(row.cell(0)) for row in rows):
        return Table([card for row in rows for card in _cards_of(row)], WORD_AND_CLUE)
    header = next(iter(notes_in(settings.get("columns", ""))), None)
    return Table(rows, Row(0, header.cells)) if header else Table(rows, is_typed=True)


def _split_off_settings(text: str) -> tuple[dict[str, str], str]:
    """The settings, and the text with empty lines in place of them and of comments."""
    settings, lines = {}, text.split("\n")
    for index, line in enumerate(lines):
        if setting := _SETTING.match(line):
            settings[setting[1].lower()] = setting[2]
        elif line.strip() and not line.startswith("#"):
            break
        lines[index] = ""
    return settings, "\n".join(lines)


def _separator_of(settings: dict[str, str], body: str) -> str:
    given = settings.get("separator", "")
    name = given.strip(' \t,;"').lower() or given[:1] or "tab"
    separator = _SEPARATORS.get(name, name)
    if separator not in _SEPARATORS.values():
        raise InputError(f"the separator {quoted(name)} is none of {', '.join(_SEPARATORS)}")
    # Saved again from a spreadsheet, a file has another. Notes of one field have none.
    has_none = separator not in body and not _CLOZE.search(body)
    return (find_delimiter(body, None) if has_none else None) or separator


def _plain_text(field: str, is_html: bool) -> str:
    field = _MEDIA.sub(" ", field)
    if is_html:
        field = TAG.sub("", _BREAK.sub(" ", _UNSEEN.sub("", field)))
        field = _ENTITY.sub(lambda entity: html.unescape(entity[0]), field)
    return " ".join(field.split())


def _cards_of(row: Row) -> list[Row]:
    """A word and a clue for each gap of a cloze note, or for the two sides of any other."""
    text = row.cell(0)
    if not (gaps := list(_CLOZE.finditer(text[:MAX_CLUE_LENGTH]))):
        sides = (row.cell(0), row.cell(1))
        return [Row(row.line, tuple(sorted(sides, key=look_of)) if all(sides) else sides)]
    # The other gaps stay empty too, or each clue would give away an answer.
    clues = (_CLOZE.sub(partial(_blank, gap.start()), text) for gap in gaps)
    return [Row(row.line, (gap[1].strip(), clue)) for gap, clue in zip(gaps, clues, strict=True)]


def _blank(asked: int, gap: re.Match[str]) -> str:
    if gap.start() != asked:
        return "…"
    return f"___ ({gap[2]})" if gap[2] else "___"

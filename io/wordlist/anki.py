"""Anki's "Notes in Plain Text": lines of settings, then a table whose cells may hold HTML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.wordlist.cells import look_of, without_html
from gridwright.io.wordlist.delimited import find_delimiter, split_rows
from gridwright.io.wordlist.rows import WORD_AND_CLUE, Row, Table, tidy
from gridwright.models.crossword.schema import MAX_CLUE_LENGTH

_SETTING = re.compile(
    r'"?#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)', re.I
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# Older versions write no settings, but their notes still show where they come from.
_SIGNS = re.compile(
    r"\[sound:|\{\{c\d[\d,]*::|^[^\t\n]*(?:</\w+>|<br>|&nbsp;)[^\t\n]*\t", re.MULTILINE
)
_MEDIA = re.compile(r"\[sound:[^][]*\]|<img\b[^<>]*>")
_CLOZE = re.compile(r"\{\{c\d[\d,]*::")
_CLOZE_MARKS = re.compile(rf"({_CLOZE.pattern}|\}}\}})")
_DEEPEST_CLOZE = 10


@dataclass(eq=False)
class _Cloze:
    """A gap in a text, as in `{{c1::answer::hint}}`. Its answer may hold further gaps."""

    parts: list["str | _Cloze"] = field(default_factory=list)
    hint: str = ""

    def gaps(self) -> Iterator["_Cloze"]:
        for part in self.parts:
            if isinstance(part, _Cloze):
                yield part
                yield from part.gaps()

    def answer(self) -> str:
        return "".join(part if isinstance(part, str) else part.answer() for part in self.parts)

    def clue_for(self, asked: "_Cloze") -> str:
        """The other gaps stay empty too, or each clue would give away an answer."""
        if self is asked:
            return f"___ ({self.hint})" if self.hint else "___"
        if asked not in self.gaps():
            return "…"
        return "".join(p if isinstance(p, str) else p.clue_for(asked) for p in self.parts)


def looks_like_anki(text: str) -> bool:
    start = text[:10_000]
    return any(map(_SETTING.match, start.split("\n")[:10])) or bool(_SIGNS.search(start))


def anki_table(text: str) -> Table:
    """The notes' own fields as plain text, without the deck, the tags and the like."""
    settings, body = _split_off_settings(text)
    separator = _separator_of(settings, body)
    if _MEDIA.search(body):
        note("left out the cards' sounds and pictures", routine=True)
    bookkeeping = {
        value.strip(' \t,;"') for key, value in settings.items() if key.endswith(" column")
    }
    is_html = not settings.get("html", "").strip().lower().startswith("false")

    def notes_in(lines: str) -> list[Row]:
        rows = split_rows(lines, separator, from_excel=True)
        own = (
            [c for at, c in enumerate(cells, 1) if str(at) not in bookkeeping] for _, cells in rows
        )
        plain = ([_plain_text(text, is_html) for text in fields] for fields in own)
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
    # A file that a spreadsheet saved again has another separator. Notes of one field have none.
    has_none = separator not in body and not _CLOZE.search(body)
    return (find_delimiter(body, None) if has_none else None) or separator


def _plain_text(text: str, is_html: bool) -> str:
    text = _MEDIA.sub(" ", text)
    return without_html(text) if is_html else " ".join(text.split())


def _cards_of(row: Row) -> list[Row]:
    """A word and a clue for each gap of a cloze note, or for the two sides of any other."""
    front = row.cell(0)
    text = _parse_clozes(front if len(front) <= MAX_CLUE_LENGTH else "")
    if gaps := list(text.gaps()):
        return [Row(row.line, (gap.answer().strip(), text.clue_for(gap))) for gap in gaps]
    sides = (front, row.cell(1))
    return [Row(row.line, tuple(sorted(sides, key=look_of)) if all(sides) else sides)]


def _parse_clozes(text: str) -> _Cloze:
    """The whole text as an outermost cloze. Anki does not count one that is never closed."""
    unclosed = [_Cloze()]
    for piece in _CLOZE_MARKS.split(text):
        if _CLOZE.fullmatch(piece) and len(unclosed) <= _DEEPEST_CLOZE:
            unclosed.append(_Cloze())
        elif piece == "}}" and len(unclosed) > 1:
            gap = unclosed.pop()
            last, _, gap.hint = str(gap.parts.pop()).partition("::")
            gap.parts.append(last)
            unclosed[-1].parts.append(gap)
        else:
            unclosed[-1].parts.append(piece)
    return unclosed[0] if len(unclosed) == 1 else _Cloze()

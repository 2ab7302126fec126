"""What a file holds: the entries of a word list, a room or a document."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args

from gridwright.io import documents
from gridwright.io.decoding import decode
from gridwright.io.documents import DocumentFormat
from gridwright.io.errors import InputError, quoted, suggestion
from gridwright.io.limits import MAX_FILE_BYTES, check_limit
from gridwright.io.overrides import RawInstance
from gridwright.io.own_json import is_ours
from gridwright.io.room import looks_like_room, parse_room
from gridwright.io.wordlist.answers import WordList
from gridwright.io.wordlist.columns import ColumnName, ColumnNames
from gridwright.io.wordlist.entries import entries_of
from gridwright.io.wordlist.records import table_of_json
from gridwright.io.wordlist.rows import Table
from gridwright.io.wordlist.text import NO_LIST, ListFormat, table_of_rows, table_of_text
from gridwright.io.wordlist.xlsx import looks_like_xlsx, xlsx_rows
from gridwright.models.crossword.schema import MAX_TITLE_LENGTH
from gridwright.models.lumen.schema import Room
from gridwright.models.puzzles import PUZZLES, PuzzleName

InputFormat = Literal[ListFormat, DocumentFormat]

_FORMAT_OF_SUFFIX: dict[str, InputFormat] = {
    ".csv": "csv",
    ".ewl": "ewl",
    ".json": "json",
    ".toml": "toml",
    ".tsv": "tsv",
}
# As copied from a chat or a README.
_FENCED = re.compile(r"(\s*)```\w*(\n.*)```", re.DOTALL)
_MARKUP_SUFFIXES = (".gift", ".htm", ".html", ".js", ".tex", ".xml", ".yaml", ".yml")


@dataclass(frozen=True)
class Hints:
    """What the user says about a file. None leaves it to the readers."""

    puzzle: PuzzleName | None = None
    input_format: InputFormat | None = None
    encoding: str | None = None
    sheet: int | str | None = None
    separator: str | None = None
    columns: ColumnNames = ColumnNames()  # noqa: RUF009  It is immutable.

    def __post_init__(self) -> None:
        _check_choice("--puzzle", self.puzzle, list(PUZZLES))
        _check_choice("--input-format", self.input_format, list(get_args(InputFormat)))

    @property
    def implies_a_list(self) -> bool:
        return self.columns != ColumnNames() or self.separator is not None


def split_off_hints(
    options: Mapping[str, Any], group_by: ColumnName | None = None
) -> tuple[Hints, dict[str, Any]]:
    """The options that say how to read a file, and the others, which replace what it holds."""
    rest = dict(options)
    word, clue, picture = (rest.pop(f"{role}_column", None) for role in ("word", "clue", "picture"))
    given = {f.name: rest.pop(f.name, None) for f in fields(Hints) if f.name != "columns"}
    return Hints(**given, columns=ColumnNames(word, clue, picture, group_by)), rest


def contents_of(data: bytes, name: str, hints: Hints) -> RawInstance | WordList:
    check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
    path, asked = Path(name), hints.input_format
    if path.name.startswith("~$"):
        raise InputError("this is the lock file of an open workbook, not the workbook")
    if asked == "xlsx" or looks_like_xlsx(data):
        if hints.puzzle not in (None, "crossword") or asked == "toml" or asked == "json":
            raise InputError("this is a workbook, which can only hold a word list")
        return _listed(table_of_rows(xlsx_rows(data, hints.sheet), asked), hints)
    if hints.sheet is not None:
        raise InputError("--sheet: this is no xlsx workbook, so it has no sheets")

    text = decode(data, hints.encoding)
    if text.count("```") == 2 and (fenced := _FENCED.fullmatch(text.rstrip())):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise InputError("it is empty")
    if not asked and path.suffix.lower() in _MARKUP_SUFFIXES:
        raise InputError(NO_LIST)
    kind = asked or _FORMAT_OF_SUFFIX.get(path.suffix.lower())
    kind = kind or documents.guess_document_format(text)
    if kind == "toml" or kind == "json":
        return _read_document(text, kind, hints)
    if hints.puzzle == "lumen":
        if hints.implies_a_list:
            raise InputError("a room has no columns to choose from")
        return RawInstance(Room, parse_room(text), has_keys=False)
    if not (hints.puzzle or asked or hints.implies_a_list) and looks_like_room(text):
        try:
            return RawInstance(Room, parse_room(text), has_keys=False)
        except InputError as error:
            cause = f"{error.cause} (if this is a word list, say --puzzle crossword)"
            raise InputError(cause, line=error.line) from None
    from_excel = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return _listed(table_of_text(text, kind, from_excel), hints)


def _read_document(text: str, kind: DocumentFormat, hints: Hints) -> RawInstance | WordList:
    document = documents.parse_document(text, kind)
    if kind == "json" and hints.puzzle != "lumen" and not is_ours(document):
        table = table_of_json(document, text)
        return _listed(table, hints)._replace(title=_title_in(document))
    raw = RawInstance.of_document(document, text, hints.puzzle)
    if hints.implies_a_list:
        raise InputError("this is an instance document, so it has no columns to choose from")
    return raw


def _title_in(document: Any) -> str | None:
    """In a map of word to clue, `title` is a word."""
    if isinstance(document, dict) and not all(isinstance(v, str) for v in document.values()):
        title = document.get("title")
        return title[:MAX_TITLE_LENGTH] if isinstance(title, str) else None
    return None


def _listed(table: Table, hints: Hints) -> WordList:
    entries, preview = entries_of(table, hints.columns)
    return WordList(entries, table=preview, is_verbatim=hints.input_format == "phrases")


def _check_choice(option: str, given: str | None, choices: list[str]) -> None:
    if given is not None and given not in choices:
        raise InputError(f"{option}: {quoted(given)} is unknown; {suggestion(given, choices)}")

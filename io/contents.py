"""What a file holds: the entries of a word list, a room or a document."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, cast, get_args

from gridwright.io import documents
from gridwright.io.archive import Archive, looks_like_archive
from gridwright.io.decoding import decode
from gridwright.io.documents import DocumentFormat
from gridwright.io.errors import InputError, quoted, refusing_damage, suggestion
from gridwright.io.limits import MAX_FILE_BYTES, check_limit
from gridwright.io.other_formats import refuse_archive, refuse_text_formats
from gridwright.io.overrides import RawInstance
from gridwright.io.puzzle_files import puzzle_file_in
from gridwright.io.room import looks_like_room, parse_room
from gridwright.io.wordlist.answers import WordList
from gridwright.io.wordlist.columns import ColumnName, ColumnNames
from gridwright.io.wordlist.docx import is_word_document, word_contents
from gridwright.io.wordlist.entries import entries_of
from gridwright.io.wordlist.ods import is_ods, ods_sheets
from gridwright.io.wordlist.records import table_of_json
from gridwright.io.wordlist.rows import Table
from gridwright.io.wordlist.text import ListFormat, table_of_sheet, table_of_text
from gridwright.io.wordlist.workbook import rows_of_the_list
from gridwright.io.wordlist.xlsx import is_xlsx, xlsx_sheets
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


@dataclass(frozen=True)
class Hints:
    """What the user says about a file. None leaves it to the readers."""

    puzzle: PuzzleName | None = None
    input_format: InputFormat | None = None
    encoding: str | None = None
    sheet: int | str | None = None
    separator: str | None = None
    strength: int | None = None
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
    rest["strength"] = given["strength"]  # It also replaces the strength that a file gives.
    return Hints(**given, columns=ColumnNames(word, clue, picture, group_by)), rest


def contents_of(data: bytes, name: str, hints: Hints) -> RawInstance | WordList:
    check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
    if Path(name).name.startswith(("~$", ".~lock.")):
        raise InputError("this is the lock file of an open document, not the document itself")
    if hints.input_format == "xlsx" or looks_like_archive(data):
        return _listed(_table_of_office_file(data, hints), hints)
    _check_no_sheet(hints)
    if puzzle_file := puzzle_file_in(data, name):
        _check_list_is_wanted(hints)
        listed = _listed(puzzle_file.table(), hints)
        return listed._replace(title=puzzle_file.title, is_verbatim=True)
    from_excel = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return _contents_of_text(decode(data, hints.encoding), name, hints, from_excel)


def _table_of_office_file(data: bytes, hints: Hints) -> Table:
    kind = cast(ListFormat | None, hints.input_format)
    with refusing_damage("a workbook or a Word document"):
        archive = Archive(data)
        if not (is_xlsx(archive) or is_ods(archive) or is_word_document(archive)):
            refuse_archive(archive.names)
        _check_list_is_wanted(hints)
        archive.check_size()
        if is_word_document(archive):
            _check_no_sheet(hints)
            found = word_contents(archive)
        else:
            read_sheets = xlsx_sheets if is_xlsx(archive) else ods_sheets
            found = rows_of_the_list(read_sheets(archive, hints.sheet))
    if isinstance(found, str):
        return table_of_text(found, kind, hints.separator)
    return table_of_sheet(found, kind, hints.separator)


def _contents_of_text(
    text: str, name: str, hints: Hints, from_excel: bool
) -> RawInstance | WordList:
    if not text.strip():
        raise InputError("it is empty")
    asked = hints.input_format
    kind = asked or _FORMAT_OF_SUFFIX.get(Path(name).suffix.lower())
    kind = kind or documents.guess_document_format(text)
    if kind == "toml" or kind == "json":
        return _read_document(text, kind, hints)
    if not asked:
        refuse_text_formats(text, name)
    is_open = not (hints.puzzle or asked or hints.implies_a_list)
    is_a_guess = is_open and looks_like_room(text, hints.strength)
    if hints.puzzle != "lumen" and not is_a_guess:
        return _listed(table_of_text(text, kind, hints.separator, from_excel), hints)
    if hints.implies_a_list:
        raise InputError("a room has no columns to choose from")
    try:
        return RawInstance(Room, parse_room(text, strength=hints.strength), has_keys=False)
    except InputError as error:
        advice = " (if this is a word list, add --puzzle crossword)" if is_a_guess else ""
        raise InputError(error.cause + advice, line=error.line) from None


def _read_document(text: str, kind: DocumentFormat, hints: Hints) -> RawInstance | WordList:
    document = documents.parse_document(text, kind)
    if kind == "json" and hints.puzzle != "lumen" and not documents.is_ours(document):
        table = table_of_json(document, text)
        return _listed(table, hints)._replace(title=_title_in(document))
    raw = RawInstance.of_document(document, text, hints.puzzle)
    if hints.implies_a_list:
        raise InputError("this is an instance document, so it has no columns to choose from")
    return raw


def _title_in(document: Any) -> str | None:
    """The title of another program's JSON. In a map of word to clue, `title` is a word."""
    if isinstance(document, dict) and not all(isinstance(v, str) for v in document.values()):
        title = document.get("title")
        return title[:MAX_TITLE_LENGTH] if isinstance(title, str) else None
    return None


def _listed(table: Table, hints: Hints) -> WordList:
    entries, preview = entries_of(table, hints.columns)
    return WordList(entries, table=preview, is_verbatim=hints.input_format == "phrases")


def _check_list_is_wanted(hints: Hints) -> None:
    if hints.puzzle not in (None, "crossword") or hints.input_format in get_args(DocumentFormat):
        raise InputError("a file of this kind can only hold a word list")


def _check_no_sheet(hints: Hints) -> None:
    if hints.sheet is not None:
        raise InputError("--sheet: this is not a workbook, so it has no sheets")


def _check_choice(option: str, given: str | None, choices: list[str]) -> None:
    if given is not None and given not in choices:
        raise InputError(f"{option}: {quoted(given)} is unknown; {suggestion(given, choices)}")

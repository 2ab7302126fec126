"""Files to instances and results. Bad input raises InputError; doubts give an InputWarning."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar, cast, get_args

from gridwright.io import documents
from gridwright.io.decoding import UTF16_MARKS, decode
from gridwright.io.documents import DocumentFormat
from gridwright.io.errors import InputError, quoted, reading, suggestion
from gridwright.io.files import name_of, read_bytes
from gridwright.io.limits import MAX_FILE_BYTES, check_limit
from gridwright.io.overrides import RawInstance
from gridwright.io.results import parse_result
from gridwright.io.room import looks_like_room, parse_room
from gridwright.io.typed_grid import read_grid
from gridwright.io.wordlist.words import ListFormat, read_list, read_table
from gridwright.io.wordlist.xlsx import looks_like_xlsx, xlsx_rows
from gridwright.models.crossword.schema import Crossword
from gridwright.models.crossword.shapes import Shape, ShapeName
from gridwright.models.lumen.schema import Room
from gridwright.models.puzzles import PUZZLES, Instance, PuzzleName, Saved
from gridwright.models.result import ResultSet

InputFormat = Literal[ListFormat, DocumentFormat]
InstanceT = TypeVar("InstanceT", bound=Instance)

_FORMAT_OF_SUFFIX: dict[str, InputFormat] = {
    ".csv": "csv",
    ".ewl": "ewl",
    ".json": "json",
    ".toml": "toml",
    ".tsv": "tsv",
}


def read(
    source: str | Path,
    *,
    puzzle: PuzzleName | None = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    **overrides: Any,
) -> Instance:
    """The instance in a word list, a room file or a document. "-" is standard input.

    `overrides` replace the file's fields and wishes, by name. None means not given.
    """
    return parse(
        read_bytes(source),
        name_of(source),
        puzzle=puzzle,
        input_format=input_format,
        encoding=encoding,
        **overrides,
    )


def parse(
    data: bytes,
    name: str,
    *,
    puzzle: PuzzleName | None = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    **overrides: Any,
) -> Instance:
    """As `read`, for bytes at hand. `name` is for messages, and its suffix hints at the format."""
    _check_choice("--puzzle", puzzle, list(PUZZLES))
    _check_choice("--input-format", input_format, list(get_args(InputFormat)))
    overrides = with_files_read(overrides)
    with reading(name):
        check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
        if input_format == "xlsx" or looks_like_xlsx(data):
            raw = _read_workbook(data, puzzle, input_format)
        else:
            raw = _read_instance_text(data, name, puzzle, input_format, encoding)
        instance = raw.validate(overrides)
        if isinstance(instance, Crossword):
            raw.note_doubtful_words(instance)
        return instance


def override(instance: InstanceT, **overrides: Any) -> InstanceT:
    """A copy with some fields or wishes replaced, as by `read`."""
    if all(value is None for value in overrides.values()):
        return instance
    overrides = with_files_read(overrides)
    fields = {name: getattr(instance, name) for name in instance.model_fields_set}
    return cast(
        InstanceT, RawInstance(PUZZLES[instance.puzzle].instance, fields).validate(overrides)
    )


def with_files_read(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with what the file holds wherever `fill` or `shape` names one."""
    options = dict(options)
    if isinstance(fill := options.get("fill"), str | Path):
        options["fill"] = cast(Crossword, read(fill, puzzle="crossword", objective="words")).words
    if _names_a_file(shape := options.get("shape", "")):
        options["shape"] = _read_shape(shape)
    return options


def read_drawable(source: str | Path) -> Saved:
    """A saved result, or a typed grid whose runs are its words."""
    with reading(name_of(source)):
        text = _read_text(source)
        return parse_result(text) if _is_json(text, source) else read_grid(text)


def read_result(source: str | Path) -> Saved:
    """A result, or a set of results, that was saved as JSON."""
    with reading(name_of(source)):
        text = _read_text(source)
        if not _is_json(text, source):
            raise InputError("this is not a result in JSON; solve with --format json to get one")
        return parse_result(text)


def read_solution(source: str | Path, instance: Instance) -> Saved:
    """A claimed solution of the instance: a JSON result or, for a crossword, a typed grid."""
    with reading(name_of(source)):
        text = _read_text(source)
        if not _is_json(text, source):
            if isinstance(instance, Crossword):
                return read_grid(text, instance)
            raise InputError(f"a {instance.puzzle} result is JSON, from solve --format json")
        saved = parse_result(text)
        found = saved.results[0].puzzle if isinstance(saved, ResultSet) else saved.puzzle
        if found != instance.puzzle:
            raise InputError(f"this is a {found} result, for a {instance.puzzle} instance")
        return saved


def _read_workbook(data: bytes, puzzle: str | None, kind: InputFormat | None) -> RawInstance:
    if puzzle not in (None, "crossword") or kind in ("toml", "json"):
        raise InputError("this is a workbook, which can only hold a word list")
    return RawInstance.of_list(read_table(xlsx_rows(data), kind))


def _read_instance_text(
    data: bytes, name: str, puzzle: str | None, asked: InputFormat | None, encoding: str | None
) -> RawInstance:
    text = decode(data, encoding)
    if not text.strip():
        raise InputError("it is empty")
    kind = asked or _FORMAT_OF_SUFFIX.get(Path(name).suffix.lower())
    kind = kind or documents.guess_document_format(text)
    if kind == "toml" or kind == "json":
        return _read_document(text, kind, puzzle)
    if puzzle == "lumen":
        return RawInstance(Room, parse_room(text), has_keys=False)
    if not (puzzle or asked) and looks_like_room(text):
        try:
            return RawInstance(Room, parse_room(text), has_keys=False)
        except InputError as error:
            cause = f"{error.cause} (if this is a word list, say --puzzle crossword)"
            raise InputError(cause, line=error.line) from None
    return RawInstance.of_list(read_list(text, kind, from_excel=data.startswith(UTF16_MARKS)))


def _read_document(text: str, kind: DocumentFormat, puzzle: str | None) -> RawInstance:
    document = documents.load_document(text, kind)
    if documents.is_result(document):
        raise InputError("this is a result, not an instance; it can be checked or rendered")
    model = documents.puzzle_of(document, puzzle).instance
    return RawInstance(model, document, partial(documents.line_of, text, document))


def _names_a_file(shape: object) -> bool:
    """A bare word is a file only if there is one, so that a misspelt name gets its suggestion."""
    if not isinstance(shape, str):
        return isinstance(shape, Path)
    if shape.lower() in get_args(ShapeName) or "\n" in shape or not shape.strip("Xx#. "):
        return False
    return not shape.isalpha() or os.path.isfile(shape)  # noqa: PTH113 (Path raises on a long name)


def _read_shape(source: str | Path) -> tuple[str, ...]:
    with reading(name_of(source)):
        lines = _read_text(source).split("\n")
        try:
            return Shape.typed(lines).rows
        except ValueError as error:
            raise InputError(str(error)) from None


def _read_text(source: str | Path) -> str:
    data = read_bytes(source)
    check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
    return decode(data)


def _is_json(text: str, source: str | Path) -> bool:
    return text.lstrip().startswith(("{", "[")) or Path(source).suffix.lower() == ".json"


def _check_choice(option: str, given: str | None, choices: list[str]) -> None:
    if given is not None and given not in choices:
        raise InputError(f"{option}: {quoted(given)} is unknown; {suggestion(given, choices)}")

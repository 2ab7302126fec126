"""Files to instances and results. Bad input raises InputError; doubts give an InputWarning."""

import gc
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast, get_args

from gridwright.io.contents import Hints, InputFormat, contents_of
from gridwright.io.decoding import decode
from gridwright.io.errors import InputError, reading
from gridwright.io.files import name_of, read_bytes
from gridwright.io.limits import MAX_FILE_BYTES, check_limit
from gridwright.io.overrides import RawInstance
from gridwright.io.results import parse_result
from gridwright.io.typed_grid import read_grid
from gridwright.io.wordlist.answers import WordList
from gridwright.models.crossword.letters import Language
from gridwright.models.crossword.remarks import headword
from gridwright.models.crossword.schema import Crossword
from gridwright.models.crossword.shapes import Shape, ShapeName
from gridwright.models.puzzles import PUZZLES, Instance, PuzzleName, Saved
from gridwright.models.result import ResultSet

__all__ = [
    "InputFormat",
    "override",
    "parse",
    "read",
    "read_drawable",
    "read_result",
    "read_solution",
    "with_files_read",
]

InstanceT = TypeVar("InstanceT", bound=Instance)


def read(
    source: str | Path,
    *,
    puzzle: PuzzleName | None = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Instance:
    """The instance in a word list, a room file or a document. "-" is standard input.

    The options are those of `parse`.
    """
    options |= {"puzzle": puzzle, "input_format": input_format, "encoding": encoding}
    return parse(read_bytes(source), name_of(source), **options)


def parse(
    data: bytes,
    name: str,
    *,
    puzzle: PuzzleName | None = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    word_column: int | str | None = None,
    clue_column: int | str | None = None,
    sheet: int | str | None = None,
    strict: bool = True,
    **overrides: Any,
) -> Instance:
    """As `read`, for bytes at hand. `name` is for messages, and its suffix hints at the format.

    Columns and sheets go by name, or by number from 1. Unless `strict`, a list's unusable rows are
    passed over with a note. `overrides` replace the file's fields and wishes, by name; None means
    not given, and `fill` and `shape` may be paths.
    """
    hints = Hints(puzzle, input_format, encoding, word_column, clue_column, sheet)
    with reading(name), _collector_paused():
        found = contents_of(data, name, hints)
        if isinstance(found, WordList):
            overrides = with_files_read(overrides)
            return RawInstance.of_list(found, overrides, strict=strict).validate(overrides)
        instance = found.validate(with_files_read(overrides, found.fields))
        if isinstance(instance, Crossword):
            found.note_doubtful_words(instance)
        return instance


def override(instance: InstanceT, **overrides: Any) -> InstanceT:
    """A copy with some fields or wishes replaced, as by `read`."""
    if all(value is None for value in overrides.values()):
        return instance
    fields = {name: getattr(instance, name) for name in instance.model_fields_set}
    raw = RawInstance(PUZZLES[instance.puzzle].instance, fields)
    return cast(InstanceT, raw.validate(with_files_read(overrides, fields)))


def with_files_read(
    options: Mapping[str, Any], fields: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The options, with what the file holds wherever `fill` or `shape` names one.

    `fields` are those of the instance, whose language tells which fillers are long enough.
    """
    options = dict(options)
    if isinstance(fill := options.get("fill"), str | Path):
        language = options.get("language") or (fields or {}).get("language")
        options["fill"] = _read_fill(fill, language if language in get_args(Language) else None)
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


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A long list makes a million objects and no garbage. Looking for some doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_fill(source: str | Path, language: Language | None) -> list[dict[str, str | None]]:
    """The entries without their remarks, since the list that they join may keep its own."""
    with reading(name_of(source)), _collector_paused():
        found = contents_of(read_bytes(source), name_of(source), Hints(puzzle="crossword"))
        if isinstance(found, WordList):
            answers = found.answers({"language": language}, strict=False)
            return [{"word": answer.text, "clue": answer.entry.clue} for answer in answers]
        document = cast(Crossword, found.validate({"objective": "words"}))
        text_of = headword if document.remarks == "drop" else str
        return [{"word": text_of(entry.word), "clue": entry.clue} for entry in document.entries]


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

"""Files to instances and results. Bad input raises InputError, and doubtful input gives notes."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast, get_args

from gridwright.io.contents import Hints, InputFormat, contents_of, split_off_hints
from gridwright.io.decoding import decode
from gridwright.io.errors import InputError, TablePreview, reading
from gridwright.io.files import name_of, read_bytes
from gridwright.io.notes import notes_in_detail, notes_in_order
from gridwright.io.overrides import RawInstance
from gridwright.io.pictures import files_of, with_pictures
from gridwright.io.results import parse_saved
from gridwright.io.wordlist.answers import WordList
from gridwright.io.wordlist.entries import Listed
from gridwright.models.crossword.letters import Language
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.crossword.shapes import Shape, ShapeName
from gridwright.models.notes import Note, collecting_notes
from gridwright.models.puzzles import PUZZLES, Instance, PuzzleName, Saved
from gridwright.models.result import ResultSet, results_in

__all__ = [
    "InputFormat",
    "Parsed",
    "from_document",
    "override",
    "parse",
    "picture_files",
    "read",
    "read_data",
    "read_drawable",
    "read_entries",
    "read_groups",
    "read_result",
    "read_result_data",
    "read_solution",
    "with_files_read",
]

InstanceT = TypeVar("InstanceT", bound=Instance)


class Parsed(NamedTuple):
    """An instance, with all that the reader has to say about its input."""

    instance: Instance
    notes: tuple[Note, ...]
    """Every note. Those that need a decision come first."""
    lines: tuple[int, ...] = ()
    """For a word list, the line of each of the instance's words."""
    skipped: tuple[Listed, ...] = ()
    """For a word list, the entries that are not in the instance. Each has its `fault`."""
    table: TablePreview | None = None


def read(
    source: str | Path,
    *,
    puzzle: PuzzleName | None = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Instance:
    """The instance in a word list, a room file or a document. "-" is standard input.

    `word_column`, `clue_column`, `picture_column` and `sheet` take a name, or a number from 1.
    `separator` is the text between a word and its clue. With `strict=False`, unusable rows are
    skipped with a note. Other options replace the file's fields and wishes of the same name. None
    means not given, and `fill` and `shape` may be paths.
    """
    options |= {"puzzle": puzzle, "input_format": input_format, "encoding": encoding}
    return parse(read_bytes(source), name_of(source), **options)


def parse(
    data: bytes, name: str, *, strict: bool = True, spelled_as: Path | None = None, **options: Any
) -> Instance:
    """As `read`, for a file whose bytes are already loaded. It too may open other files.

    `spelled_as` is a saved result, whose spelling applies unless the file or an option sets it.
    """
    hints, overrides = split_off_hints(options)
    with _reading(name):
        found = _contents_of_file(data, name, hints)
        fields = found.fields if isinstance(found, RawInstance) else {}
        if isinstance(found, WordList) or found.model is Crossword:
            for key, value in _spelling_of(spelled_as).items():
                if key not in fields and overrides.get(key) is None:
                    overrides[key] = value
        overrides = with_files_read(overrides, fields)
        return _raw(found, overrides, strict).validate(overrides)


def read_groups(
    source: str | Path, group_by: int | str, *, strict: bool = True, **options: Any
) -> list[Crossword]:
    """One crossword for each value in a column of a word list, titled by that value.

    The options are those of `read`. A `title` goes before each value.
    """
    hints, overrides = split_off_hints(options, group_by)
    with _reading(name_of(source)):
        found = cast(WordList, _contents_of_file(read_bytes(source), name_of(source), hints))
        overrides, crosswords = with_files_read(overrides), []
        for group in found.groups(overrides.pop("title", None)):
            try:
                crosswords.append(_raw(group, overrides, strict).validate(overrides))
            except InputError as error:
                raise InputError(f"in {group.title!r}: {error.cause}", line=error.line) from None
        return cast(list[Crossword], crosswords)


def read_data(data: bytes | str, name: str = "", *, strict: bool = True, **options: Any) -> Parsed:
    """As `read`, for text or bytes. It opens no file, so it is safe for input from anyone.

    `name` is used in messages, and its suffix hints at the format. Notes are returned, and are
    not given as warnings.
    """
    if isinstance(data, str):
        data, options = data.encode(errors="surrogatepass"), options | {"encoding": "utf-8"}
    hints, overrides = split_off_hints(options)
    with collecting_notes() as notes, notes_in_detail("all"), _reading(name):
        if hints.columns.picture is not None:
            raise InputError("--picture-column: pictures are files, so the list must be a file too")
        raw = _raw(contents_of(data, name, hints), overrides, strict)
        instance = raw.validate(overrides)
    return Parsed(instance, tuple(notes), raw.lines, raw.skipped, raw.table)


def read_entries(
    entries: Iterable[tuple[str, str | None]], *, strict: bool = True, **overrides: Any
) -> Parsed:
    """As `read_data`, for words and clues that are already apart. They count as lines from 1."""
    listed = [Listed.of(line, word, clue) for line, (word, clue) in enumerate(entries, 1)]
    with collecting_notes() as notes, notes_in_detail("all"), _reading(""):
        raw = _raw(WordList(listed), overrides, strict)
        instance = raw.validate(overrides)
    return Parsed(instance, tuple(notes), raw.lines, raw.skipped)


def from_document(document: Mapping[str, Any]) -> Instance:
    """The instance in a document that is already loaded from JSON or TOML. It opens no file."""
    return RawInstance.of_document(dict(document)).validate({})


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
    """The options, with the file's contents wherever `fill` or `shape` names a file.

    `fields` are those of the instance, whose language decides which fillers are long enough.
    """
    options = dict(options)
    if isinstance(fill := options.get("fill"), str | Path):
        language = options.get("language") or (fields or {}).get("language")
        options["fill"] = _read_fill(fill, language if language in get_args(Language) else None)
    if _names_a_file(shape := options.get("shape", "")):
        options["shape"] = _read_shape(shape)
    return options


def picture_files(source: Path, options: Mapping[str, Any]) -> list[Path]:
    """The pictures that a list names, so that no output replaces one. Errors are left to `read`."""
    with suppress(InputError, OSError), collecting_notes():
        if options.get("picture_column") is not None and source.is_file():
            hints, _ = split_off_hints(options, options.get("group_by"))
            entries = cast(WordList, contents_of(read_bytes(source), str(source), hints)).entries
            return files_of(entries, source.parent)
    return []


def read_drawable(source: str | Path) -> Saved:
    """A saved result, or the layout in a typed grid, a .puz or an .ipuz file."""
    return read_result_data(read_bytes(source), name_of(source))


def read_result_data(data: bytes | str, name: str = "") -> Saved:
    """As `read_drawable`, for text or bytes. It opens no file."""
    with reading(name):
        return parse_saved(data.encode(errors="replace") if isinstance(data, str) else data, name)


def read_result(source: str | Path) -> Saved:
    """A result, or a set of results, that was saved as JSON."""
    with reading(name := name_of(source)):
        return parse_saved(read_bytes(source), name, only_json=True)


def read_solution(source: str | Path, instance: Instance) -> Saved:
    """A claimed solution of the instance: a JSON result or, for a crossword, any grid."""
    with reading(name := name_of(source)):
        crossword = instance if isinstance(instance, Crossword) else None
        saved = parse_saved(read_bytes(source), name, crossword, only_json=not crossword)
        found = saved.results[0].puzzle if isinstance(saved, ResultSet) else saved.puzzle
        if found != instance.puzzle:
            raise InputError(f"this is a {found} result, for a {instance.puzzle} instance")
        return saved


@contextmanager
def _reading(name: str) -> Iterator[None]:
    # A long list makes millions of objects and no garbage. Looking for some doubles the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with reading(name), notes_in_order():
            yield
    finally:
        if was_collecting:
            gc.enable()


def _contents_of_file(data: bytes, path: str, hints: Hints) -> RawInstance | WordList:
    found = contents_of(data, path, hints)
    if isinstance(found, WordList) and hints.columns.picture is not None:
        return found._replace(entries=with_pictures(found.entries, Path(path).parent))
    return found


def _raw(found: RawInstance | WordList, overrides: Mapping[str, Any], strict: bool) -> RawInstance:
    if isinstance(found, WordList):
        return RawInstance.of_list(found, overrides, strict=strict)
    return found


def _spelling_of(path: Path | None) -> dict[str, Any]:
    """Notes and errors are left for the time when the result is read for its own sake."""
    with suppress(InputError, OSError), collecting_notes():
        first = results_in(read_result(path))[0] if path and path.is_file() else None
        if isinstance(first, CrosswordResult):
            settings = {"language", "spaces", "articles", "spelling_version"}
            return first.model_dump(include=settings, exclude_defaults=True)
    return {}


def _read_fill(source: str | Path, language: Language | None) -> list[dict[str, str | None]]:
    """The entries without their remarks, since the list that they join may keep its own."""
    with _reading(name := name_of(source)):
        found = contents_of(read_bytes(source), name, Hints(puzzle="crossword"))
        if isinstance(found, WordList):
            answers, _ = found.answers({"language": language}, strict=False)
            return [{"word": answer.text, "clue": answer.entry.clue} for answer in answers]
        document = cast(Crossword, found.validate({"objective": "words"}))
        answer_in = document.spelling.answer_in
        return [dict(entry) | {"word": answer_in(entry.word)} for entry in document.entries]


def _names_a_file(shape: object) -> bool:
    """A bare word is a file only if there is one, so that a misspelt name gets its suggestion."""
    if not isinstance(shape, str):
        return isinstance(shape, Path)
    if shape.lower() in get_args(ShapeName) or "\n" in shape or not shape.strip("Xx#. "):
        return False
    return not shape.isalpha() or os.path.isfile(shape)  # noqa: PTH113 (Path raises on a long name)


def _read_shape(source: str | Path) -> tuple[str, ...]:
    with reading(name_of(source)):
        lines = decode(read_bytes(source)).split("\n")
        try:
            return Shape.typed(lines).rows
        except ValueError as error:
            raise InputError(str(error)) from None

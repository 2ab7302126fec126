"""Results saved as JSON, by this program or by another."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from gridwright.io.decoding import decode
from gridwright.io.documents import (
    as_document,
    check_version,
    is_result,
    line_of,
    parse_document,
    puzzle_of,
)
from gridwright.io.errors import InputError, note, quoted, refusing_damage
from gridwright.io.other_formats import refuse_text_formats
from gridwright.io.puzzle_files import puzzle_file_in
from gridwright.io.typed_grid import read_grid
from gridwright.io.validation import first_fault, models_in
from gridwright.models.crossword.letters import Spelling
from gridwright.models.crossword.remarks import headword
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.puzzles import Saved
from gridwright.models.result import Result, ResultSet

AnyResult = TypeVar("AnyResult", bound=Result)


def parse_saved(
    data: bytes, name: str, crossword: Crossword | None = None, *, only_json: bool = False
) -> Saved:
    """A result in JSON, or else a grid. Its runs are the words of `crossword`, if that is given."""
    if not only_json and (puzzle_file := puzzle_file_in(data, name)):
        with refusing_damage("a grid of letters"):
            return puzzle_file.layout(crossword)
    text = decode(data)
    if text.lstrip().startswith(("{", "[")) or Path(name).suffix.lower() == ".json":
        return parse_result(text)
    if only_json:
        raise InputError("this is not a result in JSON; solve with --format json to get one")
    refuse_text_formats(text, name)
    return read_grid(text, crossword)


def parse_result(text: str) -> Saved:
    document = as_document(parse_document(text, "json"))
    if not is_result(document):
        raise InputError(
            "this is not a result, which has a status; to get one from an instance, "
            "solve it with --format json"
        )
    model = _model_of(document)
    # The format lets a program add fields, so an unknown key is no error here.
    if unknown := dict.fromkeys(_drop_unknown_keys(document, model)):
        note(f"ignored the unknown keys {quoted(', '.join(unknown), 80)}")
    try:
        saved = model.model_validate(document)
    except ValidationError as error:
        fault = first_fault(error, model)
        raise InputError(str(fault), line=line_of(text, document, fault.path)) from None
    if not isinstance(saved, ResultSet):
        return _with_its_spelling(saved)
    saved = saved.replace(results=tuple(map(_with_its_spelling, saved.results)))
    return _with_limits(saved) if saved.kind == "front" else saved


def _with_its_spelling(result: AnyResult) -> AnyResult:
    """Version 0.1 made other cells in some scripts, and only the placements show it."""
    if not isinstance(result, CrosswordResult):
        return result

    new, old = result.spelling, result.spelling._replace(spelling_version=1)
    new_misfits, old_misfits = (_count_misfits(result, spelling) for spelling in (new, old))
    # A list with `a/b` in kana gave a result that keeps remarks, but now it is read without them.
    entries = [placement.entry for placement in result.placements]
    kept_both = new.remarks == "keep" and any(headword(e, 1) != headword(e) for e in entries)
    is_old = old_misfits < new_misfits or (kept_both and not old_misfits)
    return result.replace(spelling_version=1) if is_old else result


def _count_misfits(result: CrosswordResult, spelling: Spelling) -> int:
    """How many of the result's entries contradict this spelling."""
    placed = sum(spelling.cells(p.entry) != p.cells for p in result.placements)
    return placed + sum(len(spelling.cells(entry)) < 2 for entry in result.left_out)


def _with_limits(front: ResultSet[Any]) -> ResultSet[Any]:
    """Version 0.1 did not record that a later point is best only for its intersections."""
    first, *later = front.results
    if not isinstance(first, CrosswordResult) or any("limits" in p.model_fields_set for p in later):
        return front
    limited = (point.replace(limits={"min_intersections": point.intersections}) for point in later)
    return front.replace(results=(first, *limited))


def _model_of(document: dict[str, Any]) -> type[Saved]:
    if "results" not in document:
        return puzzle_of(document).result
    match document["results"]:
        case [dict() as first, *_]:
            check_version(first)
            document.setdefault("kind", "objectives")
            return puzzle_of(first).result_set
    raise InputError("results: should be a list of one or more results")


def _drop_unknown_keys(value: Any, model: type[BaseModel]) -> Iterator[str]:
    """Remove the keys that the model and its parts do not have, and yield them."""
    fields = model.model_fields
    for table in value if isinstance(value, list) else [value]:
        for key in list(table) if isinstance(table, dict) else []:
            if key not in fields:
                del table[key]
                yield key
            elif isinstance(table[key], dict | list):
                for part in models_in(fields[key].annotation):
                    yield from _drop_unknown_keys(table[key], part)

"""Results saved as JSON, by this program or by another."""

from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError

from gridwright.io.documents import check_version, is_result, line_of, load_document, puzzle_of
from gridwright.io.errors import InputError, note, quoted
from gridwright.io.puzzles import Saved
from gridwright.io.validation import first_fault


def parse_result(text: str) -> Saved:
    document = load_document(text, "json")
    if not is_result(document):
        raise InputError(
            "this is not a result, which has a status; to get one from an instance, "
            "solve it with --format json"
        )
    model = _model_of(document)
    try:
        return _validate_known_keys(model, document)
    except ValidationError as error:
        fault = first_fault(error, model)
        cause = f"{fault.field}: {fault.cause}" if fault.path else fault.cause
        raise InputError(cause, line=line_of(text, document, fault.path)) from None


def _model_of(document: dict[str, Any]) -> type[Saved]:
    if "results" not in document:
        return puzzle_of(document).result
    match document["results"]:
        case [dict() as first, *_]:
            check_version(first)
            document.setdefault("kind", "objectives")
            return puzzle_of(first).result_set
    raise InputError("results: should be a list of one or more results")


def _validate_known_keys(model: type[Saved], document: dict[str, Any]) -> Saved:
    """The format lets a program add fields, so an unknown key in a result is only noted."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        if any(details["type"] != "extra_forbidden" for details in error.errors()):
            raise
        paths = [details["loc"] for details in error.errors()]
        for *parents, key in paths:
            reduce(_child, parents, document).pop(str(key), None)
        keys = dict.fromkeys(str(path[-1]) for path in paths)
        note(f"ignored the unknown keys {quoted(', '.join(keys), 80)}")
        return model.model_validate(document)


def _child(parent: Any, step: str | int) -> Any:
    """A lone wish may be written without its list, and then stands for its own first item."""
    return parent if isinstance(parent, dict) and step == 0 else getitem(parent, step)

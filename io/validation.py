"""Pydantic's complaints in the user's terms: which field, what is wrong, and what was meant."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gridwright.io.errors import quoted, suggestion
from gridwright.models.crossword.schema import FieldError
from gridwright.models.errors import closest

FieldPath = tuple[str | int, ...]

_CAUSES = {
    "missing": "is missing",
    "too_short": "is empty",
    "too_long": "has too many items; the limit is {max_length:,}",
    "string_too_long": "is too long; the limit is {max_length:,} characters",
    "string_type": "should be text, in quotes",
    "tuple_type": "should be a list, in [ ]",
    "model_type": "should be a table of keys and values, in {{ }}",
}


class Fault(NamedTuple):
    path: FieldPath
    cause: str

    def __str__(self) -> str:
        """The field as a program would write it, words[2].clue, and then the cause."""
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        name = "".join(steps).removeprefix(".")
        field = name if name.isprintable() and len(name) < 80 else quoted(name)
        return f"{field}: {self.cause}" if self.path else self.cause


def first_fault(error: ValidationError, model: type[BaseModel]) -> Fault:
    """An unknown key goes first, since a typo also makes the right key seem to be missing."""
    found = error.errors(include_url=False)
    details = min(found, key=lambda details: details["type"] != "extra_forbidden")
    path, raised = details["loc"], details.get("ctx", {}).get("error")
    if isinstance(raised, FieldError):
        return Fault(path + raised.path, str(raised))
    if details["type"] == "extra_forbidden":
        return Fault(path, _explain_unknown_key(path, model))
    return Fault(path, str(raised) if raised else _explain(details))


def _explain(details: ErrorDetails) -> str:
    context = details.get("ctx", {})
    if details["type"] in _CAUSES:
        return _CAUSES[details["type"]].format_map(context)
    given = quoted(details["input"])
    if choices := re.findall(r"'(\w+)'", context.get("expected", "")):
        return f"{given} is unknown; {suggestion(details['input'], choices)}"
    return f"{details['msg'].removeprefix('Input ').split(', unable')[0]}, not {given}"


def _explain_unknown_key(path: FieldPath, root: type[BaseModel]) -> str:
    *parents, key = path
    model = root
    for parent in parents:
        if isinstance(parent, str):
            model = next(models_in(model.model_fields[parent].annotation), model)
    homes = dict.fromkeys(root.model_fields, "at the top, before any [table]") | {
        name: f"under [{section}]"
        for section, field in root.model_fields.items()
        if isinstance(field.default, BaseModel)
        for name in type(field.default).model_fields
    }
    meant = closest(key, [*model.model_fields, *homes])
    if meant and meant not in model.model_fields:
        return f"unknown key here; {meant!r} belongs {homes[meant]}"
    return f"unknown key; {suggestion(key, list(model.model_fields))}"


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)

"""TOML and JSON documents: their syntax, their version, their puzzle and their JSON Schema."""

import json
import re
import tomllib
from collections import Counter
from difflib import get_close_matches
from itertools import chain
from typing import Any, Literal

from pydantic.json_schema import models_json_schema

from gridwright.io.decoding import line_at
from gridwright.io.errors import InputError, quoted, suggestion
from gridwright.io.limits import MAX_DIGITS, MAX_NESTING, MAX_TOML_LENGTH, MAX_VALUES, check_limit
from gridwright.io.validation import FieldPath
from gridwright.models.crossword.schema import Wishes
from gridwright.models.puzzles import PUZZLES, Puzzle
from gridwright.models.result import FORMAT_VERSION

DocumentFormat = Literal["toml", "json"]

_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[[\s\[]*["{])')
_TOML_KEY = re.compile(r"^ *(?:(?:words|rows) *= *(?:[\[{]|\"\"\"|''')|\[\[?words\]\]? *$)", re.M)
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_KEY_PART = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
# tomllib needs quadratic time and memory for a key such as a.b.c...
_DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*(?:{_KEY_PART}[ \t]*\.[ \t]*){{{MAX_NESTING}}}", re.M)
_TOO_DEEP = f"nested too deeply: the limit is {MAX_NESTING} levels"
_TOO_MANY_DIGITS = f"a number is too long: the limit is {MAX_DIGITS} digits"
_MOST_KEYS = 50
_KEYS = {"$schema", "status", *(key for p in PUZZLES.values() for key in p.instance.model_fields)}
_KEYS_ONLY_OURS = {"format_version", "objective", "wishes", "fill", "spaces", "strength"}
_KEYS_OFTEN_MISSPELT = {*_KEYS_ONLY_OURS, "words", "title", "language"}
_ENTRY_KEYS = {"word", "answer", "clue", "picture"}


def guess_document_format(text: str) -> DocumentFormat | None:
    """For a document without a suffix, such as standard input."""
    if _JSON_START.match(text):
        return "json"
    return "toml" if _TOML_KEY.search(text) else None


def parse_document(text: str, kind: DocumentFormat) -> Any:
    try:
        document = _load_json(text) if kind == "json" else _load_toml(text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except InputError:
        raise
    except ValueError as error:  # Python refuses to convert thousands of digits.
        raise InputError(_TOO_MANY_DIGITS) from error
    _check_values(document)
    return document


def as_document(document: Any) -> dict[str, Any]:
    """The keys and values of an instance or a result, of a version that can be read."""
    if not isinstance(document, dict):
        raise InputError("a document is a JSON object, in { }")
    document.pop("$schema", None)  # Editors add it, to find the schema.
    check_version(document)
    return document


def check_version(document: dict[str, Any]) -> None:
    version = document.get("format_version")
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise InputError(
            f"format_version {version} is newer than this gridwright, which reads version "
            f"{FORMAT_VERSION}; upgrade gridwright"
        )


def is_ours(document: Any) -> bool:
    """Whether JSON is a gridwright document, rather than another program's word list.

    It is if all its keys are ours, or one is a key that only we use, or one is ours misspelt.
    """
    if not isinstance(document, dict):
        return not isinstance(document, list)
    keys = list(document)[:_MOST_KEYS]
    # It may be a mapping from each word to its clue.
    if all(isinstance(value, str | None) for value in document.values()):
        return sum(_resembles(key, _KEYS) for key in keys) > len(keys) / 2
    records = [
        item
        for name in ("words", "rows", "results")
        if isinstance(document.get(name), list)
        for item in document[name][:_MOST_KEYS]
    ]
    fields = {key for record in records if isinstance(record, dict) for key in record}
    unknown = {key for key in keys if key not in _KEYS} | (fields - _ENTRY_KEYS)
    return (
        not unknown
        or not _KEYS_ONLY_OURS.isdisjoint([*keys, *fields])
        or not unknown.isdisjoint(Wishes.model_fields.keys() - fields)
        or any(_resembles(key, _KEYS_OFTEN_MISSPELT) for key in unknown - fields)
        or (unknown <= fields and all(_resembles(key, _ENTRY_KEYS) for key in unknown))
    )


def is_result(document: dict[str, Any]) -> bool:
    return "results" in document or ("status" in document and "words" not in document)


def puzzle_of(document: dict[str, Any], asked: str | None = None) -> Puzzle:
    """The puzzle that the document names, or else the one that knows most of its keys."""
    name = document.get("puzzle", asked)
    if name is None:
        return max(PUZZLES.values(), key=lambda puzzle: _count_known_keys(document, puzzle))
    if not isinstance(name, str) or name not in PUZZLES:
        raise InputError(f"puzzle: {quoted(name)} is unknown; {suggestion(name, list(PUZZLES))}")
    if asked not in (None, name):
        raise InputError(f"--puzzle: the document says that it is a {name} puzzle")
    return PUZZLES[name]


def line_of(text: str, document: Any, path: FieldPath) -> int | None:
    """The line of a field. Neither parser reports it, so search for each step of its path."""
    position = None
    for step in path:
        if isinstance(document, list) and isinstance(step, int) and step < len(document):
            marks = [_mark_of(item) for item in document[: step + 1]]
            document = document[step]
        elif isinstance(document, dict) and isinstance(step, int) and step < len(document):
            marks, document = [_key_pattern(list(document)[step])], None
        elif isinstance(document, dict) and step in document:
            marks, document = [_key_pattern(str(step))], document[step]
        else:
            break
        start = position or 0
        for mark in marks:
            found = re.compile(mark).search(text, start) if mark else None
            if found is None:
                return None if position is None else line_at(text, position)
            start = found.end()
        position = found.start() if found else position
    return None if position is None else line_at(text, position)


def json_schema() -> dict[str, Any]:
    """One schema that accepts the instances and the results of every puzzle."""
    models = [
        model
        for puzzle in PUZZLES.values()
        for model in (puzzle.instance, puzzle.result, puzzle.result_set)
    ]
    references, definitions = models_json_schema([(model, "validation") for model in models])
    for model in (puzzle.instance for puzzle in PUZZLES.values()):
        definitions["$defs"][model.__name__]["properties"]["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gridwright instances and results",
        "anyOf": list(references.values()),
        **definitions,
    }


def _load_json(text: str) -> Any:
    check_limit(text.count(",") + text.count("["), MAX_VALUES, "values in a document")
    try:
        return json.loads(text, object_pairs_hook=_without_repeated_keys)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        if text[error.pos :].startswith(("}", "]", "/", "#")):
            cause += "; JSON allows no comments, and no comma after the last item"
        raise InputError(cause, line=error.lineno) from error


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """json.loads would keep the last value, and drop the others silently."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(key)} is given twice")
    return mapping


def _load_toml(text: str) -> dict[str, Any]:
    check_limit(len(text), MAX_TOML_LENGTH, "characters of TOML")
    if _DEEP_KEY.search(text):
        raise InputError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _TOML_PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else line_at(text, len(text.rstrip()))
        cause = _TOML_PLACE.sub("", str(error))
        hint = "; text goes in straight quotes" if cause == "Invalid value" else ""
        if "\xa0" in text.split("\n")[line - 1]:
            hint = "; the line has a no-break space, where TOML may need a plain one"
        raise InputError(f"not valid TOML: {cause}{hint}", line=line) from error


def _check_values(document: Any) -> None:
    level = [document]
    for _ in range(MAX_NESTING + 1):
        if any(isinstance(value, int) and abs(value) >= 10**MAX_DIGITS for value in level):
            raise InputError(_TOO_MANY_DIGITS)
        lists = [value for value in level if isinstance(value, list)]
        tables = [value.values() for value in level if isinstance(value, dict)]
        level = list(chain(*lists, *tables))
    if level:
        raise InputError(_TOO_DEEP)


def _resembles(key: str, known: set[str]) -> bool:
    return bool(get_close_matches(key[:50].lower(), known, n=1, cutoff=0.8))


def _count_known_keys(document: dict[str, Any], puzzle: Puzzle) -> int:
    return len(document.keys() & (puzzle.instance.model_fields | puzzle.result.model_fields))


def _key_pattern(key: str) -> str:
    return rf"(?<![\w-]){re.escape(key[:200])}[\"']? *[:=\].]"


def _mark_of(item: Any) -> str | None:
    """A pattern for the first text in an item of a list."""
    while isinstance(item, dict | list) and item:
        if isinstance(item, dict):
            return _key_pattern(next(iter(item)))
        item = item[0]
    return rf"(?<=[\"']){re.escape(item[:50])}(?=[\"'])" if isinstance(item, str) else None

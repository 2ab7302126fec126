"""JSON that another program wrote: a map of word to clue, or records under any key."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gridwright.io.errors import note, quoted
from gridwright.io.limits import MAX_CELLS, MAX_COLUMNS, check_limit
from gridwright.io.wordlist.cells import Look, look_of
from gridwright.io.wordlist.headers import with_header
from gridwright.io.wordlist.names import Role, role_of
from gridwright.io.wordlist.rows import Row, Table, tidy

_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_ROLES_IN_A_RECORD = (Role.WORD, Role.CLUE, Role.LANGUAGE)


class Collection(NamedTuple):
    """Items that may be the rows of a list, and the keys that lead to them."""

    keys: tuple[str, ...]
    items: list[Any]
    is_map: bool = False

    @property
    def shape(self) -> object:
        first = self.items[0]
        return self.is_map, next(iter(first), None) if isinstance(first, dict) else type(first)

    @property
    def likelihood(self) -> tuple[bool, bool, int]:
        is_named = Role.WORD in map(role_of, self.keys[-1:]) or _is_record(self.items[0])
        return is_named, not self.is_map, len(self.items)


def table_of_json(document: Any, text: str) -> Table:
    """The likeliest collection with any others of its shape. Anything else gets a note."""
    found = list(_collections(document, ()))
    if not found:
        return Table([])
    best = max(found, key=lambda collection: collection.likelihood)
    alike = [c for c in found if c.shape == best.shape and c.likelihood[0] == best.likelihood[0]]
    used = {collection.keys[0] for collection in alike if collection.keys}
    keys = document if used and isinstance(document, dict) else ()
    ignored = ", ".join(key for key in keys if key not in used and key != "title")
    if ignored or len(alike) > 1:
        places = ", ".join(dict.fromkeys(".".join(collection.keys) for collection in alike))
        rest = f", and ignored {quoted(ignored, 100)}" if ignored else ""
        note(f"read the words under {quoted(places, 100)}{rest}", routine=True)
    return _table_of([item for collection in alike for item in collection.items], _lines_in(text))


def _collections(value: Any, keys: tuple[str, ...]) -> Iterator[Collection]:
    if isinstance(value, list) and value:
        if all(map(_is_group, value)):
            for group in value:
                yield from _collections(group, keys)
        else:
            yield Collection(keys, value)
    elif isinstance(value, dict) and value:
        values = list(value.values())
        if not any(isinstance(inner, dict | list) for inner in values):
            pairs = [list(pair) for pair in value.items()]
            is_one_record = {Role.WORD, Role.CLUE} <= set(map(role_of, value)) and len(value) < 5
            yield Collection(keys, [value] if is_one_record else pairs, is_map=True)
        elif all(map(_is_record, values)):
            yield Collection(keys, [{"key": key} | record for key, record in value.items()])
        elif all(map(_are_clues, values)) and Role.WORD not in map(role_of, value):
            yield Collection(keys, [[key, *clues] for key, clues in value.items()], is_map=True)
        else:
            for key, inner in value.items():
                yield from _collections(inner, (*keys, key))


def _is_record(value: Any, roles: tuple[Role, ...] = _ROLES_IN_A_RECORD) -> bool:
    fields = value.items() if isinstance(value, dict) else ()
    return any(isinstance(text, str) and role_of(name) in roles for name, text in fields)


def _is_group(value: Any) -> bool:
    """Such as {"topic": "Pets", "words": [...]}."""
    if not isinstance(value, dict) or _is_record(value, (Role.WORD, Role.LANGUAGE)):
        return False
    lists = [(name, items) for name, items in value.items() if items and isinstance(items, list)]
    has_question = _is_record(value) and "description" not in value
    return not has_question and any(
        role_of(name) is Role.WORD or _is_record(items[0]) for name, items in lists
    )


def _are_clues(value: Any) -> bool:
    first = value[0] if value and isinstance(value, list) else None
    return isinstance(first, str) and look_of(first) in (Look.PHRASE, Look.PROSE)


def _table_of(items: list[Any], lines: dict[str, int]) -> Table:
    header = None
    if any(isinstance(item, dict) for item in items):
        records = [dict(_fields(item)) for item in items]
        names = tuple(dict.fromkeys(name for record in records for name in record))
        check_limit(len(names), MAX_COLUMNS, "fields in a record")
        check_limit(len(names) * len(records), MAX_CELLS, "cells in a table")
        header, items = Row(0, names), [list(map(record.get, names)) for record in records]
    rows = [list(map(_text_of, item if isinstance(item, list) else [item])) for item in items]
    # A row's line is the latest line in which one of its strings appears for the first time.
    numbers = (max((lines.get(cell, 0) for cell in cells), default=0) for cells in rows)
    table = Table(tidy(zip(numbers, rows, strict=True)), header)
    return table if header else with_header(table)


def _fields(item: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A record's fields, and those of the first record in each field, as `meanings.text`."""
    if not isinstance(item, dict):
        yield from zip(("word", "clue"), item if isinstance(item, list) else [item], strict=False)
        return
    for name, value in item.items():
        first = value[0] if value and isinstance(value, list) else value
        if isinstance(first, dict):
            yield from _fields(first, f"{name}.")
        else:
            yield prefix + name, value


def _text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "; ".join(map(_text_of, value))
    return "" if value is None else json.dumps(value)


def _lines_in(text: str) -> dict[str, int]:
    """The line in which each string first appears, which the JSON parser does not report."""
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for string in _STRING.findall(line):
            lines.setdefault(json.loads(string) if "\\" in string else string[1:-1], number)
    return lines

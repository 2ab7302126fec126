"""Our own JSON, in which an unknown key is an error, told from another program's word list."""

from difflib import get_close_matches
from typing import Any

from gridwright.models.crossword.schema import Wishes
from gridwright.models.puzzles import PUZZLES

_MOST_KEYS = 50
_KEYS = {"$schema", "status", *(key for p in PUZZLES.values() for key in p.instance.model_fields)}
_TELLING_KEYS = {"format_version", "objective", "wishes", "fill", "spaces", "strength"}
_SPELT_KEYS = {*_TELLING_KEYS, "words", "title", "language"}
_ENTRY_KEYS = {"word", "answer", "clue", "picture"}


def is_ours(document: Any) -> bool:
    """Whether it has none but our keys, one that only we would write, or one of ours misspelt."""
    if not isinstance(document, dict):
        return not isinstance(document, list)
    keys = list(document)[:_MOST_KEYS]
    if all(isinstance(value, str | None) for value in document.values()):  # Perhaps word to clue.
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
        or not _TELLING_KEYS.isdisjoint([*keys, *fields])
        or not unknown.isdisjoint(Wishes.model_fields.keys() - fields)
        or any(_resembles(key, _SPELT_KEYS) for key in unknown - fields)
        or (unknown <= fields and all(_resembles(key, _ENTRY_KEYS) for key in unknown))
    )


def _resembles(key: str, known: set[str]) -> bool:
    return bool(get_close_matches(key[:50].lower(), known, n=1, cutoff=0.8))

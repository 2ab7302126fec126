"""A file of rules. It is Python, so it is opened only where the user names it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from gridwright.io.errors import InputError, reading
from gridwright.io.files import name_of, read_bytes
from gridwright.io.limits import MAX_FILE_BYTES, check_limit
from gridwright.models.rules import Rules

GivenRules = Rules | Callable[[Any], object] | str | Path | None


def read_rules(path: str | Path) -> Rules:
    with reading(name_of(path)):
        source = read_bytes(path)
        check_limit(len(source), MAX_FILE_BYTES, "bytes in a file")
    return Rules(name_of(path), source)


def rules_from(given: GivenRules) -> Rules | None:
    if given is None or isinstance(given, Rules):
        return given
    if isinstance(given, str | Path):
        return read_rules(given)
    if not callable(given):
        raise InputError("rules are a function of a model, or the path of a file with one")
    return Rules.of(given)

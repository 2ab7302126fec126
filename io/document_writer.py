"""An instance as the text of a document."""

import json
import re
from typing import Any

from gridwright.io.documents import DocumentFormat
from gridwright.io.limits import MAX_TOML_LENGTH, check_limit
from gridwright.models.puzzles import Instance

_UNSEEN = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffd]")


def write_document(instance: Instance, kind: DocumentFormat) -> str:
    """An instance as a document to edit by hand: one entry per line, and no default values."""
    fields = instance.model_dump(mode="json", exclude_defaults=True)
    for name in fields.keys() & {"words", "fill"}:
        fields[name] = list(map(_shortest_form, fields[name]))
    fields = {"format_version": instance.format_version, "puzzle": instance.puzzle} | fields
    if kind == "json":
        return _json(fields, indent=2) + "\n"
    tables = {name: fields.pop(name) for name in list(fields) if isinstance(fields[name], dict)}
    text = "\n".join(
        [_toml_keys(fields), *(f"[{name}]\n{_toml_keys(keys)}" for name, keys in tables.items())]
    )
    check_limit(len(text), MAX_TOML_LENGTH, "characters of TOML; write .json instead")
    return text


def _shortest_form(entry: dict[str, str]) -> str | list[str] | dict[str, str]:
    if "picture" in entry:
        return entry
    return [entry["word"], entry["clue"]] if "clue" in entry else entry["word"]


def _toml_keys(fields: dict[str, Any]) -> str:
    lines = []
    for key, value in fields.items():
        if isinstance(value, list):
            lines += [f"{key} = [", *(f"  {_toml_value(item)}," for item in value), "]"]
        else:
            lines.append(f"{key} = {_toml_value(value)}")
    return "".join(f"{line}\n" for line in lines)


def _toml_value(value: Any) -> str:
    """TOML writes text, numbers and truth values as JSON does, and has no null."""
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_value, value))}]"
    if isinstance(value, dict):
        pairs = (f"{_toml_value(k)} = {_toml_value(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    return _json(value)


def _json(value: Any, indent: int | None = None) -> str:
    """JSON with letters of every script as they are, and all control characters escaped."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSEEN.sub(lambda match: f"\\u{ord(match[0]):04x}", text)

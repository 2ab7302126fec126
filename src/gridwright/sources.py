"""The files that a run is given: as arguments, in folders, and in its options."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gridwright.io.errors import InputError, note

# Not .md: in a folder that is more often a README than a list.
_INSTANCE_SUFFIXES = {"", ".csv", ".ewl", ".in", ".json", ".toml", ".tsv", ".txt", ".xlsx"}
_HIDDEN = (".", "~$")
"""Office keeps a lock file, ~$NAME, beside each open document."""


def list_files(sources: Iterable[str | Path]) -> list[Path]:
    """Each file once. A folder stands for the instances directly in it."""
    files = []
    for source in map(Path, sources):
        if not source.is_dir():
            files.append(source)
            continue
        visible = sorted(path for path in source.glob("*") if not path.name.startswith(_HIDDEN))
        usable = [p for p in visible if p.is_file() and p.suffix.lower() in _INSTANCE_SUFFIXES]
        if not usable:
            raise InputError("there is no instance in this folder", str(source))
        if others := sorted({path.name for path in visible} - {path.name for path in usable}):
            note(f"{source}: passed over {', '.join(others)}")
        files += usable
    return list(dict.fromkeys(files))


def files_named_in(options: Mapping[str, Any]) -> list[Path]:
    """The further inputs, which no output may replace either."""
    named = (options.get(name) for name in ("fill", "shape", "rules"))
    return [Path(name) for name in named if isinstance(name, str | Path)]


def take(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Remove these options, and give them."""
    return {name: options.pop(name) for name in names if name in options}

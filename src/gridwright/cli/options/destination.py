"""Where a result goes."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Generic, NamedTuple, TypeVar

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.errors import InputError
from gridwright.io.files import check_writable
from gridwright.io.render.experiment.formats import ExperimentFormat
from gridwright.io.render.options import FileKind, Format

AnyFormat = TypeVar("AnyFormat", bound=FileKind)

_STANDARD_OUTPUT = "-"

_output = in_panel("Output")
_Names = Annotated[
    list[str] | None,
    _output("A file; repeat it for more. A folder for a batch.", "--output", "-o", metavar="PATH"),
]


class Output(NamedTuple, Generic[AnyFormat]):
    path: Path | None
    """None for standard output."""
    format: AnyFormat


@dataclass
class Destination(Group):
    output: _Names = None
    format: Annotated[
        list[Format] | None,
        _output(f"{', '.join(Format)}. By the extension unless given; repeat it for a folder."),
    ] = None

    @property
    def formats(self) -> list[Format]:
        """For a folder."""
        return list(dict.fromkeys(self.format or [Format.TEXT]))

    @property
    def prints(self) -> bool:
        return self.output in (None, [], [_STANDARD_OUTPUT])

    @property
    def names_a_folder(self) -> bool:
        return any(name.endswith(("/", "\\")) or Path(name).is_dir() for name in self.output or ())

    @property
    def names_a_file(self) -> bool:
        extensions = tuple(known.extension for known in Format)
        return any(name.lower().endswith(extensions) for name in self.output or ())

    def folder(self) -> Path | None:
        """Where a batch goes. None for standard output."""
        name, *more = self.output or [_STANDARD_OUTPUT]
        if more:
            raise InputError("a batch has one folder; give -o once")
        if self.names_a_file and not self.names_a_folder:
            raise InputError("a batch needs a folder, not a file; add --format for the kind", name)
        return _path_of(re.sub(r"\\$", "/", name))

    def checked(self, inputs: Sequence[Path]) -> list[Output[Format]]:
        if len(self.formats) > 1:
            raise InputError("for several formats, add -o FOLDER/, or give one -o FILE for each")
        return _checked(self.output, self.format[0] if self.format else None, Format, inputs)


@dataclass
class ComparisonDestination(Group):
    output: _Names = None
    format: Annotated[ExperimentFormat | None, _output("By the extension unless given.")] = None

    def checked(self, inputs: Sequence[Path]) -> list[Output[ExperimentFormat]]:
        return _checked(self.output, self.format, ExperimentFormat, inputs)


def _checked(
    names: list[str] | None, asked: AnyFormat | None, kind: type[AnyFormat], inputs: Sequence[Path]
) -> list[Output[AnyFormat]]:
    """Every output, having refused any that would fail or do harm after a long solve."""
    paths = [_path_of(name) for name in dict.fromkeys(names or [_STANDARD_OUTPUT])]
    extensions = {known.extension for known in kind}
    outputs: dict[str | None, Output[AnyFormat]] = {}
    for path in paths:
        # Among several outputs, --format is for those whose names give none.
        goes_by_name = path and (
            not asked or (len(paths) > 1 and path.suffix.lower() in extensions)
        )
        file_format = kind.from_path(path) if path and goes_by_name else asked or kind("text")
        if path:
            check_writable(path, inputs)
        elif file_format.is_binary and sys.stdout.isatty():
            raise InputError(f"{file_format} would garble the terminal; add -o FILE")
        output = Output(path, file_format)
        if outputs.setdefault(os.path.realpath(path) if path else None, output) != output:
            raise InputError("another output is this same file", str(path))
    return list(outputs.values())


def _path_of(name: str) -> Path | None:
    return None if name == _STANDARD_OUTPUT else Path(name)

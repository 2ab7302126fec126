"""Where a result goes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.render.options import Format

_output = in_panel("Output")


@dataclass
class Destination(Group):
    output: Annotated[
        str | None, _output("A file, or a folder for a batch.", "--output", "-o", metavar="PATH")
    ] = None
    format: Annotated[Format | None, _output("By the output's extension unless given.")] = None

    @property
    def path(self) -> Path | None:
        """None for standard output."""
        return None if self.output in (None, "-") else Path(self.output or "")

    @property
    def is_folder(self) -> bool:
        return self.path is not None and (self.path.is_dir() or str(self.output).endswith("/"))

    @property
    def file_format(self) -> Format:
        return self.format or (Format.from_path(self.path) if self.path else Format.TEXT)

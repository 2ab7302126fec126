"""The options that make several puzzles from one list."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import gridwright
from gridwright import InputError
from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.errors import reading
from gridwright.models.puzzles import Instance
from gridwright.sources import Input

_several = in_panel("Several puzzles from one list")


@dataclass
class Dividing(Group):
    group_by: Annotated[
        str | None, _several("A puzzle for each value of this column.", metavar="COLUMN")
    ] = None
    split: Annotated[
        int | None, _several("N puzzles with no word twice; --pick sets their size.", metavar="N")
    ] = None

    def puzzles(
        self, files: list[Path], fields: dict[str, Any], seed: int, *, as_booklet: bool
    ) -> tuple[list[Instance], str | None]:
        """The puzzles, and a title for their booklet."""
        if len(files) > 1:
            raise InputError(f"--{'group-by' if self.group_by else 'split'} is for one list")
        file, title = Input.of_file(files[0]), fields.pop("title", None) if as_booklet else None
        wholes: list[Instance]
        if self.group_by is None:
            wholes = [file.read(fields) if as_booklet else file.read_titled(fields)]
        else:
            wholes = [*gridwright.read_groups(file.path, self.group_by, **fields)]
        if self.split is None:
            return wholes, title
        with reading(file.name):
            parts = [gridwright.split(whole, self.split, seed=seed) for whole in wholes]
        if as_booklet and self.group_by is None:  # The booklet numbers its puzzles.
            return [*parts[0]], title or wholes[0].title
        return [
            part.replace(title=f"{(whole.title or 'puzzle')[:190]} {number}")
            for whole, of_whole in zip(wholes, parts, strict=True)
            for number, part in enumerate(of_whole, 1)
        ], title

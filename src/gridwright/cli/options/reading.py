"""How a file is read."""

from dataclasses import dataclass
from typing import Annotated

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.read import InputFormat
from gridwright.models.crossword.letters import Language, Spaces
from gridwright.models.puzzles import PuzzleName

_input = in_panel("Input")


@dataclass
class Reading(Group):
    puzzle: Annotated[PuzzleName | None, _input("The kind of puzzle, if not plain to see.")] = None
    input_format: Annotated[InputFormat | None, _input("The kind of file, if ambiguous.")] = None
    encoding: Annotated[str | None, _input("Such as cp1251.", metavar="NAME")] = None
    title: Annotated[str | None, _input("Printed above the puzzle.", metavar="TEXT")] = None
    language: Annotated[Language | None, _input("Spell as its crosswords do.")] = None
    spaces: Annotated[Spaces | None, _input("Drop spaces, or keep each as a blank cell.")] = None

"""How a file is read."""

from dataclasses import dataclass
from typing import Annotated, get_args

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.read import InputFormat
from gridwright.models.crossword.letters import Language, Spaces
from gridwright.models.crossword.remarks import Remarks
from gridwright.models.puzzles import PuzzleName

_input = in_panel("Input")


@dataclass
class Reading(Group):
    puzzle: Annotated[PuzzleName | None, _input("The kind of puzzle, if not plain to see.")] = None
    input_format: Annotated[
        InputFormat | None,
        _input(f"If ambiguous: {', '.join(get_args(InputFormat))}.", metavar="KIND"),
    ] = None
    word_column: Annotated[str | None, _input("By name, or number from 1.", metavar="COLUMN")] = (
        None
    )
    clue_column: Annotated[str | None, _input("Likewise, or none.", metavar="COLUMN")] = None
    sheet: Annotated[str | None, _input("Of a workbook, by name or number.", metavar="NAME")] = None
    encoding: Annotated[str | None, _input("Such as cp1251.", metavar="NAME")] = None
    title: Annotated[str | None, _input("Printed above the puzzle.", metavar="TEXT")] = None
    language: Annotated[
        Language | None,
        _input(f"Spell as its crosswords do: {', '.join(get_args(Language))}.", metavar="CODE"),
    ] = None
    spaces: Annotated[Spaces | None, _input("Drop spaces, or keep each as a blank cell.")] = None
    remarks: Annotated[
        Remarks | None, _input("Such as the (v) of partir (v); lists drop them.")
    ] = None

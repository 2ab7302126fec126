"""How a file is read."""

from dataclasses import dataclass
from typing import Annotated, get_args

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.read import InputFormat
from gridwright.models.crossword.letters import Language, Spaces
from gridwright.models.crossword.remarks import Articles, Remarks
from gridwright.models.puzzles import PuzzleName

_input = in_panel("Input")


@dataclass
class Reading(Group):
    puzzle: Annotated[PuzzleName | None, _input("The kind of puzzle, if it is unclear.")] = None
    input_format: Annotated[
        InputFormat | None,
        _input(f"How to read the file: {', '.join(get_args(InputFormat))}.", metavar="KIND"),
    ] = None
    word_column: Annotated[
        str | None,
        _input("The column of the answers: its name, or its number from 1.", metavar="COLUMN"),
    ] = None
    clue_column: Annotated[
        str | None, _input("The column of the clues, or none.", metavar="COLUMN")
    ] = None
    picture_column: Annotated[
        str | None, _input("The column that names picture files, as clues.", metavar="COLUMN")
    ] = None
    separator: Annotated[
        str | None, _input("The text between a word and its clue.", metavar="TEXT")
    ] = None
    sheet: Annotated[
        str | None, _input("The sheet of a workbook: its name or number.", metavar="NAME")
    ] = None
    encoding: Annotated[
        str | None, _input("The encoding of the text, such as cp1251.", metavar="NAME")
    ] = None
    title: Annotated[str | None, _input("Printed above the puzzle.", metavar="TEXT")] = None
    language: Annotated[
        Language | None,
        _input(
            f"Spell as crosswords do in this language: {', '.join(get_args(Language))}.",
            metavar="CODE",
        ),
    ] = None
    spaces: Annotated[Spaces | None, _input("Drop spaces, or keep each as a blank cell.")] = None
    remarks: Annotated[
        Remarks | None, _input("Remarks such as the (v) of partir (v). Word lists drop them.")
    ] = None
    articles: Annotated[
        Articles | None, _input("Articles such as the der of der Mann. drop needs --language.")
    ] = None
    strength: Annotated[int | None, _input("The strength of a room's candles.", metavar="L")] = None

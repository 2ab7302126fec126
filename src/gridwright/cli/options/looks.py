"""The command line's options for how a result is drawn."""

from dataclasses import dataclass
from typing import Annotated

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.render.options import KeyPlace, Style

_sheet = in_panel("The puzzle sheet")
_look = in_panel("Paper and style")


@dataclass
class RenderFlags(Group):
    key: Annotated[KeyPlace | None, _sheet("Where the answers go; last unless given.")] = None
    subtitle: Annotated[str | None, _sheet("A line under the title.", metavar="TEXT")] = None
    instructions: Annotated[str | None, _sheet("What to do.", metavar="TEXT")] = None
    word_bank: Annotated[bool, _sheet("List the answers with the clues.", "--word-bank")] = False
    reveal: Annotated[list[str] | None, _sheet("A letter or word to show.", metavar="X")] = None
    first_letters: Annotated[bool, _sheet("Show each word's first letter.", "--first-letters")] = (
        False
    )
    lowercase: Annotated[bool, _sheet("Small letters in the grid.", "--lowercase")] = False
    solution_word: Annotated[str | None, _sheet("Marked cells spell it.", metavar="WORD")] = None
    empty: Annotated[bool, _sheet("Draw the empty grid in SVG and PNG.", "--empty")] = False

    style: Annotated[Style | None, _look("A poster is for a wall, as PDF, SVG or PNG.")] = None
    paper: Annotated[
        str | None, _look("a4 unless given; a3, a5, letter, 30x40cm, 6x9in.", metavar="SIZE")
    ] = None
    cell_size: Annotated[
        str | None, _look("A cell's true size: 20mm, 2cm, 0.75in.", metavar="SIZE")
    ] = None
    large_print: Annotated[bool, _look("A worksheet in 18 pt or more.", "--large-print")] = False
    colour: Annotated[
        str | None, _look("Of tiles and headings: 1f4e8c.", "--colour", "--color", metavar="HEX")
    ] = None
    font: Annotated[str | None, _look("An installed font.", metavar="NAME")] = None
    tile_values: Annotated[bool, _look("Each letter's points on its tile.", "--tile-values")] = (
        False
    )

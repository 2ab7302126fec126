"""How a result is drawn."""

from dataclasses import dataclass
from typing import Annotated

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.render.options import Paper

_output = in_panel("Output")


@dataclass
class Looks(Group):
    paper: Annotated[Paper | None, _output("For a PDF; a4 unless given.")] = None
    word_bank: Annotated[bool, _output("List the answers with the clues.", "--word-bank")] = False
    reveal: Annotated[list[str] | None, _output("A letter or word to show.", metavar="X")] = None
    solution_word: Annotated[str | None, _output("Marked cells spell it.", metavar="WORD")] = None
    empty: Annotated[bool, _output("Draw the empty grid in SVG and PNG.", "--empty")] = False
    cell_size: Annotated[
        str | None, _output("True size in PDF and SVG: 20mm, 2cm, 0.75in.", metavar="SIZE")
    ] = None
    large_print: Annotated[bool, _output("A worksheet in 18 pt or more.", "--large-print")] = False

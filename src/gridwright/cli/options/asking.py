"""What is asked of a puzzle, in place of what its file says."""

from dataclasses import dataclass
from typing import Annotated

from gridwright.cli.options.groups import Group, in_panel

_wish, _room = in_panel("Crossword wishes"), in_panel("Lumen")


@dataclass
class Asking(Group):
    frame: Annotated[str | None, _wish("The grid must fit this.", metavar="WxH")] = None
    max_aspect: Annotated[float | None, _wish("Longer side over shorter.", metavar="R")] = None
    cross: Annotated[list[str] | None, _wish("These two must cross.", metavar="A+B")] = None
    pin: Annotated[
        list[str] | None, _wish("WORD:across, WORD:down or WORD:across@ROW,COL.", metavar="PIN")
    ] = None
    best_effort: Annotated[bool, _wish("Leave out what will not fit.", "--best-effort")] = False
    tiles: Annotated[bool, _wish("List the letter tiles needed.", "--tiles")] = False

    moves: Annotated[int | None, _room("Neighbours that light steps to.", metavar="8|4")] = None
    budget: Annotated[int | None, _room("Candles to add, for lit.", metavar="K")] = None
    min_level: Annotated[int | None, _room("The least level that is lit.", metavar="M")] = None

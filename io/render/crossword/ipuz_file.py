"""The ipuz exchange format, version 2."""

import json
from html import escape
from typing import Any

from gridwright.io.errors import note
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.models.crossword.letters import BLANK, DUTCH_IJ
from gridwright.models.geometry import Cell, Direction

BLOCK = "#"
BLANK_CELL = "_"
"""A kept space. A block there would split its word in two, so it is a cell that comes filled in."""


def ipuz_file(sheet: PuzzleSheet) -> bytes:
    layout = sheet.layout
    if layout.right_to_left:
        note("ipuz has no right-to-left grids: across words will run from left to right")
    # The usual sign for an empty cell, 0, cannot serve where 0 is a letter.
    empty = ":" if "0" in layout.letters.values() else 0
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": _html(sheet.title),
        "dimensions": layout.box._asdict(),
        "block": BLOCK,
        "empty": empty,
        "showenumerations": True,
        "puzzle": [[_puzzle_cell(sheet, cell, empty) for cell in row] for row in layout.rows()],
        "solution": [[_letter(sheet, cell) for cell in row] for row in layout.rows()],
        "clues": {direction.capitalize(): _clues(sheet, direction) for direction in Direction},
    }
    if intro := sheet.introduction():
        # Some readers drop every tag, and some know <br/> but not <br>.
        document["intro"] = "; <br/>".join(map(_html, intro))
    if sheet.solution_word:
        letters = (layout.letters[cell] if cell else " " for cell in sheet.solution_word)
        document["answer"] = "".join(letters)
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def _letter(sheet: PuzzleSheet, cell: Cell) -> str | None:
    """None is a cell that is omitted."""
    if sheet.layout.is_outside_the_shape(cell):
        return None
    return sheet.layout.letters.get(cell, BLOCK).replace(BLANK, BLANK_CELL).replace(DUTCH_IJ, "IJ")


def _puzzle_cell(
    sheet: PuzzleSheet, cell: Cell, empty: int | str
) -> int | str | dict[str, Any] | None:
    if cell not in sheet.layout.letters:
        return _letter(sheet, cell)
    label = sheet.layout.numbers.get(cell, empty)
    extras: dict[str, Any] = {}
    if cell in sheet.given or sheet.layout.letters[cell] == BLANK:
        extras["value"] = _letter(sheet, cell)
    if cell in sheet.marks:
        extras["style"] = {"shapebg": "circle", "mark": {"BR": str(sheet.marks[cell])}}
    return {"cell": label, **extras} if extras else label


def _clues(sheet: PuzzleSheet, direction: Direction) -> list[dict[str, Any]]:
    return [
        {
            "number": sheet.layout.numbers[slot.start],
            "clue": _html(sheet.clue(slot)),
            "enumeration": slot.enumeration.strip("()"),
        }
        for slot in sheet.layout.running(direction)
    ]


def _html(text: str) -> str:
    """Titles and clues are HTML in this format."""
    return escape(text, quote=False)

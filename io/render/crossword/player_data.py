"""What the web page's script is told of the puzzle."""

import json
from functools import cache
from hashlib import sha256

from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.sheet import Sheet
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.geometry import Cell

MESSAGES = ("solved", "revealed", "mistakes", "right_so_far", "untried")
FOLDED_CODE_POINTS = (*range(ord("A"), 0x700), *range(0x1E00, 0x2000), *range(0x3040, 0x3100))
"""Latin, Greek, Cyrillic, Hebrew, Arabic and kana: the scripts that have conventions."""


def cell_id(cell: Cell) -> str:
    return f"cell-{cell.row}-{cell.col}"


def slot_id(sheet: Sheet, slot: Slot) -> str:
    return f"{slot.direction}-{sheet.layout.numbers[slot.start]}"


def script_data(sheet: Sheet) -> str:
    """JSON that cannot close its script element."""
    letters = sheet.layout.letters
    cells = [
        {"id": cell_id(cell), "row": cell.row, "col": cell.col, "answer": letter}
        for cell, letter in sorted(letters.items())
        if letter != BLANK
    ]
    slots = [
        {
            "id": slot_id(sheet, slot),
            "direction": slot.direction,
            "cells": [cell_id(cell) for cell in slot.cells if letters[cell] != BLANK],
            "prompt": _prompt(sheet, slot),
            "isInBank": sheet.is_in_bank(slot),
        }
        for slot in sheet.layout.slots
    ]
    # Variants of one layout are different puzzles, each with its own progress.
    identity = json.dumps([sheet.title, cells, slots, sorted(sheet.given), sheet.solution_word])
    data = {
        "storageKey": f"gridwright-{sha256(identity.encode()).hexdigest()[:16]}",
        "cells": cells,
        "slots": slots,
        "spellings": _spellings(sheet.spelling),
        "labels": {name: sheet.label(name, count="{count}") for name in MESSAGES},
    }
    return json.dumps(data, ensure_ascii=False).replace("<", r"\u003c")


def _prompt(sheet: Sheet, slot: Slot) -> str:
    direction = sheet.label(slot.direction)
    if sheet.is_fill_in:
        return f"{direction}: {sheet.label('letters', count=slot.letter_count)}"
    return f"{sheet.layout.numbers[slot.start]} {direction}: {sheet.clue(slot)} {slot.enumeration}"


@cache
def _spellings(language: Language | None) -> dict[str, tuple[str, ...]]:
    """The keys that the grid spells otherwise than in upper case, such as é as E in French."""
    keys = filter(str.isalpha, map(chr, FOLDED_CODE_POINTS))
    spelled = {key: spell(key, language) for key in keys}
    return {key: letters for key, letters in spelled.items() if letters != (key.upper(),)}

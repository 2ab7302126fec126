"""The data that the web page's script gets about the puzzle."""

import json
from functools import cache
from hashlib import sha256
from itertools import accumulate

from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.geometry import Cell

MESSAGES = ("solved", "revealed", "mistakes", "right_so_far", "untried")
FOLDED_CODE_POINTS = (*range(ord("A"), 0x700), *range(0x1E00, 0x2000), *range(0x3040, 0x3100))
"""Latin, Greek, Cyrillic, Hebrew, Arabic and kana: the scripts that have conventions."""


def cell_id(cell: Cell) -> str:
    return f"cell-{cell.row}-{cell.col}"


def slot_id(sheet: PuzzleSheet, slot: Slot) -> str:
    return f"{slot.direction}-{sheet.layout.numbers[slot.start]}"


def can_reveal(sheet: PuzzleSheet) -> bool:
    return sheet.options.key == "last"


def script_data(sheet: PuzzleSheet) -> str:
    """JSON that cannot close its script element. Its type is in templates/player/board.js."""
    letters = {cell: text for cell, text in sorted(sheet.layout.letters.items()) if text != BLANK}
    numbers = {cell: number for number, cell in enumerate(letters)}
    slots = [
        {
            "id": slot_id(sheet, slot),
            "direction": slot.direction,
            "cells": [numbers[cell] for cell in slot.cells if cell in numbers],
            "prompt": _prompt(sheet, slot),
            "isInBank": sheet.is_in_bank(slot),
        }
        for slot in sheet.layout.slots
    ]
    # Variants of one layout are different puzzles, each with its own progress.
    variant = [sheet.title, sheet.options.key, sorted(sheet.given), sheet.solution_word]
    identity = json.dumps([*variant, [*letters.items()], slots])
    storage_key = f"gridwright-{sha256(identity.encode()).hexdigest()[:16]}"

    def cell_data(cell: Cell, letter: str) -> dict[str, object]:
        digests = [_digest(storage_key + cell_id(cell) + begun) for begun in accumulate(letter)]
        answer = {"answer": letter} if can_reveal(sheet) else {}
        return {"id": cell_id(cell), "row": cell.row, "col": cell.col, "digests": digests} | answer

    data = {
        "storageKey": storage_key,
        "cells": [cell_data(cell, letter) for cell, letter in letters.items()],
        "slots": slots,
        "spellings": _spellings(sheet.result.language),
        "labels": {name: sheet.label(name, count="{count}") for name in MESSAGES},
    }
    return json.dumps(data, ensure_ascii=False).replace("<", r"\u003c")


def _digest(text: str) -> int:
    """32-bit FNV-1a, as in board.js. A browser's own hashes are asynchronous, and need https."""
    digest = 0x811C9DC5
    for byte in text.encode():
        digest = (digest ^ byte) * 0x01000193 % 2**32
    return digest


def _prompt(sheet: PuzzleSheet, slot: Slot) -> str:
    direction = sheet.label(slot.direction)
    if sheet.is_fill_in:
        return f"{direction}: {sheet.label('letters', count=slot.letter_count)}"
    clue = f"{sheet.clue(slot)} {slot.enumeration}".strip()
    return f"{sheet.layout.numbers[slot.start]} {direction}: {clue}"


@cache
def _spellings(language: Language | None) -> dict[str, tuple[str, ...]]:
    """The keys that the grid spells otherwise than in upper case, such as é as E in French."""
    keys = filter(str.isalpha, map(chr, FOLDED_CODE_POINTS))
    spelled = {key: spell(key, language) for key in keys}
    return {key: letters for key, letters in spelled.items() if letters != (key.upper(),)}

"""The .puz format of Across Lite, which most crossword apps open."""

import unicodedata
from collections.abc import Iterable

import regex

from gridwright.io.errors import InputError
from gridwright.io.render.crossword.ipuz_file import BLANK_CELL
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.models.crossword.letters import BLANK
from gridwright.models.geometry import Cell

MAX_SIDE = 255
BLOCK = "."
UNFILLED = "-"

_PLAIN_PUNCTUATION = {
    r"[‘’‚‛′ʼ]": "'",
    r"[“”„‟″]": '"',
    r"‹": "<",
    r"›": ">",
    r"[—―]": "--",
    r"\p{Dash}": "-",
    r"…": "...",
    r"•": "·",
    r"[\p{Zs}--\xa0]": " ",
    r"[\u200b\u2060\ufeff]": "",
}


def puz_file(sheet: PuzzleSheet) -> bytes:
    import puz

    layout = sheet.layout
    if max(layout.box) > MAX_SIDE:
        raise InputError(
            f"a .puz grid is at most {MAX_SIDE}x{MAX_SIDE}, not {layout.box}; write .ipuz instead"
        )
    # Clues go by number, and across comes first where a number has two.
    slots = sorted(layout.slots, key=lambda slot: slot.start)
    clues = [f"{sheet.clue(slot)} {slot.enumeration}" for slot in slots]
    notes = "\n".join([*sheet.introduction(), *_solution_word_note(sheet)])
    cells = layout.box.cells()

    texts = [sheet.title, notes, *clues]
    puzzle = puz.Puzzle(puz_version(layout.letters.values(), texts))
    puzzle.width, puzzle.height = layout.box
    puzzle.title, puzzle.notes, *puzzle.clues = map(_folded, texts)
    puzzle.solution = "".join(_solution(sheet, cell) for cell in cells)
    puzzle.fill = "".join(_fill(sheet, cell) for cell in cells)
    if sheet.marks:
        circled = puz.GridMarkup.Circled
        puzzle.markup().markup = [circled if cell in sheet.marks else 0 for cell in cells]
    return bytes(puzzle.tobytes())


def puz_version(letters: Iterable[str], texts: Iterable[str]) -> str:
    """A cell is one byte. Version 1.3 is all Latin-1; 2.0 is UTF-8, so its grid is ASCII."""
    special = sorted({letter for letter in letters if not letter.isascii()})
    for letter in special:
        if len(letter) > 1 or not _is_latin_1(letter):
            raise InputError(f"a .puz grid cannot hold the letter {letter}; write .ipuz instead")
    beyond = next((sign for text in texts for sign in _folded(text) if not _is_latin_1(sign)), None)
    if beyond and special:
        raise InputError(
            f"a .puz file cannot hold both {special[0]} in its grid and {beyond!r} in its text; "
            "write .ipuz instead"
        )
    return "2.0" if beyond else "1.3"


def _folded(text: str) -> str:
    """With a typewriter's punctuation, since many readers garble version 2.0."""
    for typographic, typed in _PLAIN_PUNCTUATION.items():
        text = regex.sub(typographic, typed, text, flags=regex.VERSION1)
    return unicodedata.normalize("NFC", text)


def _is_latin_1(character: str) -> bool:
    return ord(character) < 256


def _solution(sheet: PuzzleSheet, cell: Cell) -> str:
    return sheet.layout.letters.get(cell, BLOCK).replace(BLANK, BLANK_CELL)


def _fill(sheet: PuzzleSheet, cell: Cell) -> str:
    solution = _solution(sheet, cell)
    return solution if cell in sheet.given or solution in (BLOCK, BLANK_CELL) else UNFILLED


def _solution_word_note(sheet: PuzzleSheet) -> list[str]:
    """Circles have no numbers in this format, so a note gives their order."""
    places = [
        sheet.label("cell", row=cell.row + 1, column=cell.col + 1)
        for cell in sheet.solution_word
        if cell
    ]
    return [f"{sheet.label('solution_word')}: {'; '.join(places)}"] if places else []

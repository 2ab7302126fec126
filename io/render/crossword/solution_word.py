"""A hidden word, spelled by marked cells of the grid."""

from collections.abc import Collection

from gridwright.io.errors import InputError
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.crossword.schema import MAX_WORD_LENGTH, Word
from gridwright.models.geometry import Cell

SolutionWord = tuple[Cell | None, ...]
"""The cell that fills each box. None is a gap between words."""


def spell_solution_word(text: str, available: Collection[str], language: Language | None) -> Word:
    word = spell(text, language, "blank")
    if not 0 < len(word) <= MAX_WORD_LENGTH:
        raise InputError(f"a solution word has from 1 to {MAX_WORD_LENGTH} letters")
    if missing := sorted(set(word) - {BLANK, *available}):
        raise InputError(
            f"the solution word {text!r} cannot be spelled: no answer has {', '.join(missing)}"
        )
    return word


def choose_cells(layout: NumberedGrid, word: Word, given: Collection[Cell]) -> SolutionWord:
    """Cells spread over the grid, so that it takes much of the puzzle to find the word.

    A cell serves twice only where the grid has too few of its letter.
    """
    chosen: list[Cell | None] = []

    def merit(cell: Cell) -> tuple[bool, bool, bool, int]:
        distances = [abs(cell.row - at.row) + abs(cell.col - at.col) for at in chosen if at]
        has_room_for_a_mark = cell not in layout.numbers
        return cell not in chosen, cell not in given, has_room_for_a_mark, min(distances, default=0)

    for wanted in word:
        cells = [cell for cell, letter in layout.letters.items() if letter == wanted]
        chosen.append(None if wanted == BLANK else max(cells, key=merit))
    return tuple(chosen)

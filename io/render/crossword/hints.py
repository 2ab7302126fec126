"""The cells that the options single out: revealed letters, and the cells of a solution word."""

from collections.abc import Collection, Iterable

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.models.crossword.letters import BLANK, Spelling
from gridwright.models.crossword.schema import MAX_WORD_LENGTH, Word
from gridwright.models.geometry import Cell

SolutionWord = tuple[Cell | None, ...]
"""The cell that fills each box. None is a gap between words."""


def parse_reveal(names: Collection[str], entries: Iterable[str], spelling: Spelling) -> list[Word]:
    """The letters and the words of the list that are named, singly or separated by commas."""
    spell = spelling._replace(spaces="drop").cells
    words = set(map(spell, entries)) if names else set()
    wanted = []
    for name in names:
        for part in [name] if spell(name) in words else name.split(","):
            spelled = spell(part)
            if len(spelled) != 1 and spelled not in words:
                raise InputError(
                    f"cannot reveal {quoted(part.strip())}: it is not a word of the list; "
                    "separate single letters by commas, as in A,E"
                )
            wanted.append(spelled)
    return wanted


def revealed_cells(layout: NumberedGrid, wanted: Iterable[Word]) -> frozenset[Cell]:
    revealed = set()
    for spelled in wanted:
        cells = {cell for cell, letter in layout.letters.items() if (letter,) == spelled}
        for slot in layout.slots:
            if tuple(letter for letter in slot.answer if letter != BLANK) == spelled:
                cells.update(slot.cells)
        if not cells:
            note(f"{''.join(spelled)} is not in the grid, so it is not revealed")
        revealed |= cells
    return frozenset(revealed)


def spell_solution_word(text: str, available: Collection[str], spelling: Spelling) -> Word:
    word = spelling._replace(spaces="blank", remarks="keep", articles="keep").cells(text)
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

    def preference(cell: Cell) -> tuple[bool, bool, bool, int]:
        distances = [abs(cell.row - at.row) + abs(cell.col - at.col) for at in chosen if at]
        has_room_for_a_mark = cell not in layout.numbers
        return cell not in chosen, cell not in given, has_room_for_a_mark, min(distances, default=0)

    for wanted in word:
        cells = [cell for cell, letter in layout.letters.items() if letter == wanted]
        chosen.append(None if wanted == BLANK else max(cells, key=preference))
    return tuple(chosen)

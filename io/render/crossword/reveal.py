"""Letters and words that the empty grid gives away."""

from collections.abc import Iterable

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Cell


def parse_reveal(
    names: Iterable[str], entries: Iterable[str], language: Language | None
) -> list[Word]:
    """The letters and the words of the list that are named, singly or separated by commas."""
    words = {spell(entry, language) for entry in entries}
    wanted = []
    for name in names:
        for part in [name] if spell(name, language) in words else name.split(","):
            spelled = spell(part, language)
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

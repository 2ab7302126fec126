"""Letters and words that the empty grid gives away."""

from collections.abc import Collection, Iterable
from functools import partial

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.models.crossword.letters import BLANK, Language, spell
from gridwright.models.crossword.remarks import Remarks
from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Cell


def parse_reveal(
    names: Collection[str], entries: Iterable[str], language: Language | None, remarks: Remarks
) -> list[Word]:
    """The letters and the words of the list that are named, singly or separated by commas."""
    spelling = partial(spell, language=language, remarks=remarks)
    words = set(map(spelling, entries)) if names else set()
    wanted = []
    for name in names:
        for part in [name] if spelling(name) in words else name.split(","):
            spelled = spelling(part)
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

"""A layout made into a puzzle: what is asked, what is given away and what is hidden in it."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gridwright.io.errors import note, quoted
from gridwright.io.render.crossword.fill_in import starter_cells
from gridwright.io.render.crossword.labels import RIGHT_TO_LEFT_LANGUAGES, guess_language, labels_in
from gridwright.io.render.crossword.numbered_grid import NumberedGrid, Slot
from gridwright.io.render.crossword.reveal import parse_reveal, revealed_cells
from gridwright.io.render.crossword.solution_word import (
    SolutionWord,
    choose_cells,
    spell_solution_word,
)
from gridwright.io.render.options import RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.letters import Language
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.geometry import Cell


class WordGroup(NamedTuple):
    """A part of the word bank."""

    heading: str
    slots: list[Slot]


@dataclass(frozen=True)
class PuzzleSheet:
    layout: NumberedGrid
    title: str
    language: Language
    """Of the labels."""
    spelling: Language | None
    """The convention by which entries became the grid's letters."""
    given: frozenset[Cell]
    solution_word: SolutionWord
    options: RenderOptions

    @classmethod
    def as_asked(cls, result: CrosswordResult, options: RenderOptions) -> "PuzzleSheet":
        """The sheet with no letter given but those that the options reveal."""
        return cls._build(result, options, with_starters=False)

    @classmethod
    def to_solve(cls, result: CrosswordResult, options: RenderOptions) -> "PuzzleSheet":
        """The sheet with starter letters, where words without clues need them."""
        return cls._build(result, options, with_starters=True)

    @classmethod
    def _build(
        cls, result: CrosswordResult, options: RenderOptions, with_starters: bool
    ) -> "PuzzleSheet":
        layout = NumberedGrid.of(result)
        entries = [*(placed.entry for placed in result.placements), *result.left_out]
        named = parse_reveal(options.reveal, entries, result.language, result.remarks)
        given = revealed_cells(layout, named)
        if options.first_letters:
            given |= layout.numbers.keys()
        if with_starters:
            given |= _starters(layout, given)

        solution_word: SolutionWord = ()
        if options.solution_word is not None:
            letters = layout.letters.values()
            word = spell_solution_word(options.solution_word, letters, result.language)
            solution_word = choose_cells(layout, word, given)

        text = " ".join(slot.clue or slot.entry for slot in layout.slots)
        language = result.language or guess_language(text)
        return cls(
            layout=layout,
            title=plain(result.title or labels_in(language)["crossword"]),
            language=language,
            spelling=result.language,
            given=given,
            solution_word=solution_word,
            options=options,
        )

    def label(self, name: str, **values: object) -> str:
        return labels_in(self.language)[name].format(**values)

    @property
    def text_direction(self) -> str:
        return "rtl" if self.language in RIGHT_TO_LEFT_LANGUAGES else "ltr"

    @property
    def subtitle(self) -> str:
        return plain(self.options.subtitle or "").strip()

    @property
    def instructions(self) -> str:
        """The user's own. Without them, a fill-in says how it is solved."""
        own = plain(self.options.instructions or "").strip()
        return own or (self.label("fill_in") if self.is_fill_in else "")

    def cased(self, letters: str) -> str:
        """Letters of the grid, in the case in which they are shown."""
        if not self.options.lowercase:
            return letters
        if self.spelling == "tr":
            letters = letters.replace("I", "ı")
        return letters.replace("İ", "i").lower()

    @cached_property
    def is_fill_in(self) -> bool:
        return not any(slot.clue for slot in self.layout.slots)

    @cached_property
    def marks(self) -> dict[Cell, int]:
        """The cells of the solution word, numbered as its boxes are."""
        cells = dict.fromkeys(cell for cell in self.solution_word if cell)
        return {cell: mark for mark, cell in enumerate(cells, start=1)}

    def clue(self, slot: Slot) -> str:
        return slot.clue or self.label("see_word_bank")

    def is_in_bank(self, slot: Slot) -> bool:
        return self.options.word_bank or not slot.clue

    def bank_word(self, slot: Slot) -> str:
        """A fill-in is solved by counting letters, so it lists words as the grid spells them."""
        return self.cased("".join(slot.answer)) if self.is_fill_in else slot.entry

    def word_bank(self) -> list[WordGroup]:
        """The words that have no clue, or all if asked for. A fill-in groups them by length."""
        listed = [slot for slot in self.layout.slots if self.is_in_bank(slot)]
        listed.sort(key=lambda slot: unicodedata.normalize("NFD", "".join(slot.answer)))
        if not self.is_fill_in:
            return [WordGroup(self.label("word_bank"), listed)] if listed else []
        listed.sort(key=lambda slot: slot.letter_count)
        return [
            WordGroup(self.label("letters", count=count), list(slots))
            for count, slots in groupby(listed, key=lambda slot: slot.letter_count)
        ]

    def word_bank_lines(self) -> list[str]:
        return [
            f"{heading}: {', '.join(map(self.bank_word, slots))}"
            for heading, slots in self.word_bank()
        ]


Sheet = PuzzleSheet


def _starters(layout: NumberedGrid, given: frozenset[Cell]) -> set[Cell]:
    unclued = [slot for slot in layout.slots if not slot.clue]
    if 0 < len(unclued) < len(layout.slots):
        names = quoted(", ".join(slot.entry for slot in unclued), limit=100)
        note(f"words with no clue are listed in a word bank: {names}")
    found_by_clue = {cell for slot in layout.slots if slot.clue for cell in slot.cells}
    return starter_cells(unclued, known=given | found_by_clue)

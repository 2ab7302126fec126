"""A layout made into a puzzle: its clues, its word bank, and the letters that it gives away."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from gridwright.io.errors import InputError, note, quoted, reading
from gridwright.io.render.crossword import hints
from gridwright.io.render.crossword.captions import missed, version_letter
from gridwright.io.render.crossword.fill_in import starter_cells
from gridwright.io.render.crossword.labels import RIGHT_TO_LEFT_LANGUAGES, guess_language, labels_in
from gridwright.io.render.crossword.numbered_grid import NumberedGrid, Slot
from gridwright.io.render.options import RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.letters import BLANK, Language
from gridwright.models.crossword.points import SCRABBLE
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.geometry import Cell
from gridwright.models.result import ResultSet

CrosswordReport = CrosswordResult | ResultSet[CrosswordResult]


class WordGroup(NamedTuple):
    """A part of the word bank."""

    heading: str
    slots: list[Slot]


@dataclass(frozen=True)
class PuzzleSheet:
    result: CrosswordResult
    options: RenderOptions
    layout: NumberedGrid
    given: frozenset[Cell]
    """The cells whose letters the empty grid shows."""
    solution_word: hints.SolutionWord
    number: int | None = None
    """The puzzle's number, if it is in a booklet."""
    version: str | None = None
    """The letter of one version among several."""

    @classmethod
    def of(
        cls,
        result: CrosswordResult,
        options: RenderOptions,
        with_starters: bool = False,
        others: Iterable[CrosswordResult] = (),
    ) -> "PuzzleSheet":
        """Starter letters leave the words without clues only one way to fit.

        `others` are printed along with this result, so the options may name their words too.
        """
        layout = NumberedGrid.of(result)
        entries = (entry for each in (result, *others) for entry in _entries(each))
        named = hints.parse_reveal(options.reveal, entries, result.spelling)
        given = hints.revealed_cells(layout, named)
        if options.first_letters:
            given |= frozenset(layout.numbers)
        if with_starters:
            unclued = [slot for slot in layout.slots if not slot.has_clue]
            clued = {cell for slot in layout.slots if slot.has_clue for cell in slot.cells}
            given |= starter_cells(unclued, known=given | clued)

        solution_word: hints.SolutionWord = ()
        if options.solution_word is not None:
            letters = layout.letters.values()
            word = hints.spell_solution_word(options.solution_word, letters, result.spelling)
            solution_word = hints.choose_cells(layout, word, given)
        return cls(result, options, layout, given, solution_word)

    @classmethod
    def to_solve(
        cls, result: CrosswordResult, options: RenderOptions, others: Iterable[CrosswordResult] = ()
    ) -> "PuzzleSheet":
        """The sheet for a format that shows the clues. Missing and faulty clues get a note."""
        sheet = cls.of(result, options, with_starters=True, others=others)
        unclued = [slot.entry for slot in sheet.layout.slots if not slot.has_clue]
        if unclued and not sheet.is_fill_in:
            names = quoted(", ".join(unclued), limit=100)
            note(f"words with no clue are listed in a word bank: {names}")
        for slot in sheet.layout.slots:
            if slot.wrong_length:
                note(
                    f"the clue for {quoted(slot.entry)} ends in {slot.wrong_length}, which is not "
                    f"the answer's length; {slot.enumeration} is printed in its place"
                )
        return sheet

    @cached_property
    def language(self) -> Language:
        """The language of the labels."""
        texts = (slot.clue or slot.entry for slot in self.layout.slots)
        return self.result.language or guess_language(" ".join(texts))

    @cached_property
    def labels(self) -> Mapping[str, str]:
        labels = labels_in(self.language)
        if all(letter.isdigit() or letter == BLANK for letter in self.layout.letters.values()):
            return {**labels, "letters": labels["digits"], "fill_in": labels["fill_in_numbers"]}
        return labels

    def label(self, name: str, **values: object) -> str:
        return self.labels[name].format(**values)

    @property
    def text_direction(self) -> str:
        return "rtl" if self.language in RIGHT_TO_LEFT_LANGUAGES else "ltr"

    @property
    def title(self) -> str:
        return plain(self.result.title or self.label("crossword"))

    @property
    def subtitle(self) -> str:
        return plain(self.options.subtitle or "").strip()

    @property
    def own_instructions(self) -> str:
        return plain(self.options.instructions or "").strip()

    @property
    def instructions(self) -> str:
        """The user's own. Without them, a fill-in says how it is solved."""
        return self.own_instructions or (self.label("fill_in") if self.is_fill_in else "")

    @property
    def left_out(self) -> list[str]:
        return [plain(entry) for entry in missed(self.result)]

    def cased(self, letters: str) -> str:
        """Letters of the grid, in the case in which they are shown."""
        if not self.options.lowercase:
            return letters
        if self.result.language == "tr":
            letters = letters.replace("I", "ı")
        return letters.replace("İ", "i").lower()

    @cached_property
    def tile_values(self) -> dict[str, int]:
        """Each letter's points, if asked for: by the result's own table, or else by Scrabble's."""
        if not self.options.tile_values:
            return {}
        points = self.result.points or SCRABBLE
        tables = (points.letter, points.crossed, SCRABBLE.letter)
        table = next(table for table in tables if isinstance(table, dict))
        if missing := sorted(set(self.layout.letters.values()) - table.keys() - {BLANK}):
            note(f"these letters have no points to show: {quoted(' '.join(missing))}")
        return table

    @cached_property
    def is_fill_in(self) -> bool:
        return not any(slot.has_clue for slot in self.layout.slots)

    @cached_property
    def marks(self) -> dict[Cell, int]:
        """The cells of the solution word, numbered as its boxes are."""
        cells = dict.fromkeys(cell for cell in self.solution_word if cell)
        return {cell: mark for mark, cell in enumerate(cells, start=1)}

    def clue(self, slot: Slot) -> str:
        """The text of the clue. It is empty where a picture is the whole clue."""
        return (slot.clue or "") if slot.has_clue else self.label("see_word_bank")

    def is_in_bank(self, slot: Slot) -> bool:
        return self.options.word_bank or not slot.has_clue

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

    def introduction(self) -> list[str]:
        """For a format that has one field for all the text besides the title and the clues."""
        return [*filter(None, [self.subtitle, self.own_instructions]), *self.word_bank_lines()]


def _entries(result: CrosswordResult) -> list[str]:
    return [*(placed.entry for placed in result.placements), *result.left_out]


def results_of(report: CrosswordReport) -> tuple[CrosswordResult, ...]:
    return (report,) if isinstance(report, CrosswordResult) else report.results


def is_booklet(report: CrosswordReport) -> bool:
    return isinstance(report, ResultSet) and report.kind == "puzzles"


def sheets_to_print(report: CrosswordReport, options: RenderOptions) -> list[PuzzleSheet]:
    """A sheet for each result that has a layout: numbered in a booklet, or else lettered."""
    results, sheets = results_of(report), list[PuzzleSheet]()
    for index, result in enumerate(results):
        if not result.placements:
            continue
        if is_booklet(report):
            number = len(sheets) + 1
            with reading(f"puzzle {number}"):
                sheet = replace(PuzzleSheet.to_solve(result, options, results), number=number)
        else:
            letter = version_letter(index) if len(results) > 1 else None
            sheet = replace(PuzzleSheet.to_solve(result, options), version=letter)
        sheets.append(sheet)
    if not sheets:
        raise InputError("there is no layout to print")
    return sheets

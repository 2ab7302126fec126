"""Starter letters that leave a fill-in puzzle one solution, to be found without guessing.

The puzzle is solved as a person would solve it, by three rules that only ever strike out words
that cannot be right. Whenever they run dry, one letter is given away. So the solution is proved
unique with no search: each step strikes out a candidate, and n words have at most n * n of them.

A set of words is an integer with one bit per distinct word.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Cell


def starter_cells(slots: Sequence[Slot], known: Collection[Cell]) -> set[Cell]:
    """The cells to reveal, beyond those known, so that these slots' words fit in one way only."""
    deduction = _Deduction(slots)
    for cell in known:
        deduction.reveal(cell)
    starters = set()
    while open_slots := deduction.run():
        cell = deduction.most_telling_cell(open_slots)
        starters.add(cell)
        deduction.reveal(cell)
    return starters


def _shape(word: Word) -> tuple[bool, ...]:
    """What an empty slot shows of its word: its length and its blank cells."""
    return tuple(letter == BLANK for letter in word)


class _Deduction:
    """The words that each slot may still hold. Slots go by their index."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots = slots
        copies = Counter(slot.answer for slot in slots)
        bits = {word: 1 << index for index, word in enumerate(copies)}
        self.copies = {bits[word]: count for word, count in copies.items()}

        self.words_with: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        words_shaped: dict[tuple[bool, ...], int] = defaultdict(int)
        for word, bit in bits.items():
            words_shaped[_shape(word)] |= bit
            for position, letter in enumerate(word):
                self.words_with[position][letter] |= bit

        self.slots_through: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
        for index, slot in enumerate(slots):
            for position, cell in enumerate(slot.cells):
                self.slots_through[cell].append((index, position))

        self.candidates = [words_shaped[_shape(slot.answer)] for slot in slots]
        self.changed = set(range(len(slots)))

    def reveal(self, cell: Cell) -> None:
        for index, position in self.slots_through[cell]:
            self._keep(index, self._agreeing_with_answer(index, position))

    def run(self) -> list[int]:
        """Apply the rules until nothing changes, and return the slots that are still open."""
        while self.changed:
            while self.changed:
                self._match_crossing_letters(self.changed.pop())
            self._strike_out_used_words()
            self._place_words_with_one_slot()
        return [index for index, words in enumerate(self.candidates) if words.bit_count() > 1]

    def most_telling_cell(self, open_slots: Sequence[int]) -> Cell:
        """In the longest open slot, the cell whose letter leaves the fewest candidates."""
        index = max(open_slots, key=lambda index: len(self.slots[index].cells))
        cells = self.slots[index].cells
        remaining = [
            (self.candidates[index] & self._agreeing_with_answer(index, position)).bit_count()
            for position in range(len(cells))
        ]
        return cells[remaining.index(min(remaining))]

    def _match_crossing_letters(self, index: int) -> None:
        for position, cell in enumerate(self.slots[index].cells):
            for other, other_position in self.slots_through[cell]:
                if other == index:
                    continue
                matching = 0
                for letter, words in self.words_with[position].items():
                    if words & self.candidates[index]:
                        matching |= self.words_with[other_position].get(letter, 0)
                self._keep(other, matching)

    def _strike_out_used_words(self) -> None:
        placed = Counter(words for words in self.candidates if words.bit_count() == 1)
        used_up = sum(word for word, count in placed.items() if count == self.copies[word])
        for index, words in enumerate(self.candidates):
            if words.bit_count() > 1:
                self._keep(index, ~used_up)

    def _place_words_with_one_slot(self) -> None:
        in_some_slot = in_several_slots = 0
        for words in self.candidates:
            in_several_slots |= in_some_slot & words
            in_some_slot |= words
        for index, words in enumerate(self.candidates):
            if only_here := words & ~in_several_slots:
                self._keep(index, only_here)

    def _agreeing_with_answer(self, index: int, position: int) -> int:
        return self.words_with[position][self.slots[index].answer[position]]

    def _keep(self, index: int, words: int) -> None:
        if self.candidates[index] & ~words:
            self.candidates[index] &= words
            self.changed.add(index)

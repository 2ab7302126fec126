"""Starter letters that leave a fill-in puzzle one solution, to be found without guessing.

The puzzle is solved as a person would solve it, by three rules that only ever strike out words
that cannot be right. Whenever they can do no more, one letter is given away. So the solution is
proved unique with no search.

Two of the rules look at every open slot. So that a long list takes time in proportion, each such
round must close a share of the slots, and letters are given away until it has.

A set of words is an integer with one bit per distinct word.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Cell

FEW_SLOTS = 200
"""While at most this many slots are open, a letter is given only when the rules are stuck."""
SHARE_CLOSED_IN_A_ROUND = 0.1
"""The share of the open slots above FEW_SLOTS that each round must close."""


def starter_cells(slots: Sequence[Slot], known: Collection[Cell]) -> set[Cell]:
    """The cells to reveal, beyond those known, so that these slots' words fit in one way only."""
    deduction = _Deduction(slots)
    deduction.reveal(known)
    starters = set()
    while deduction.open:
        open_before = len(deduction.open)
        goal = open_before - int(SHARE_CLOSED_IN_A_ROUND * max(0, open_before - FEW_SLOTS))
        is_stuck = not deduction.count_words()
        while is_stuck or len(deduction.open) > goal:
            cell = deduction.most_helpful_cell()
            starters.add(cell)
            deduction.reveal([cell])
            is_stuck = False
    return starters


def _shape(word: Word) -> tuple[bool, ...]:
    """What an empty slot shows of its word: its length and its blank cells."""
    return tuple(letter == BLANK for letter in word)


class _Deduction:
    """The words that each slot may still hold. A slot is identified by its index."""

    def __init__(self, slots: Sequence[Slot]) -> None:
        self.slots = slots
        copies = Counter(slot.answer for slot in slots)
        bits = {word: 1 << index for index, word in enumerate(copies)}
        self.unplaced = {bits[word]: count for word, count in copies.items()}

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
        self.open = set(range(len(slots)))
        """The slots that may still hold several words."""
        self.longest_last = sorted(self.open, key=lambda index: (len(slots[index].cells), -index))
        self.used_up = 0

    def reveal(self, cells: Collection[Cell]) -> None:
        for cell in cells:
            for index, position in self.slots_through[cell]:
                self._keep(index, self._agreeing_with_answer(index, position))
        self._follow_changes()

    def count_words(self) -> bool:
        """Apply the two rules that count words, once. True if they struck any out."""
        in_some_slot = in_several_slots = 0
        for index in self.open:
            self._keep(index, ~self.used_up)
            in_several_slots |= in_some_slot & self.candidates[index]
            in_some_slot |= self.candidates[index]
        for index in self.open:
            if only_here := self.candidates[index] & ~in_several_slots:
                self._keep(index, only_here)
        has_struck_out = bool(self.changed)
        self._follow_changes()
        return has_struck_out

    def most_helpful_cell(self) -> Cell:
        """In the longest open slot, the cell whose letter leaves the fewest candidates."""
        while self.longest_last[-1] not in self.open:
            self.longest_last.pop()
        index = self.longest_last[-1]
        cells = self.slots[index].cells
        remaining = [
            (self.candidates[index] & self._agreeing_with_answer(index, position)).bit_count()
            for position in range(len(cells))
        ]
        return cells[remaining.index(min(remaining))]

    def _follow_changes(self) -> None:
        while self.changed:
            index = self.changed.pop()
            self._match_crossing_letters(index)
            if index in self.open and self.candidates[index].bit_count() == 1:
                self._close(index)

    def _close(self, index: int) -> None:
        word = self.candidates[index]
        self.open.remove(index)
        self.unplaced[word] -= 1
        if not self.unplaced[word]:
            self.used_up |= word

    def _match_crossing_letters(self, index: int) -> None:
        for position, cell in enumerate(self.slots[index].cells):
            for other, other_position in self.slots_through[cell]:
                if other == index or other not in self.open:
                    continue
                matching = 0
                for letter, words in self.words_with[position].items():
                    if words & self.candidates[index]:
                        matching |= self.words_with[other_position].get(letter, 0)
                self._keep(other, matching)

    def _agreeing_with_answer(self, index: int, position: int) -> int:
        return self.words_with[position][self.slots[index].answer[position]]

    def _keep(self, index: int, words: int) -> None:
        if self.candidates[index] & ~words:
            self.candidates[index] &= words
            self.changed.add(index)

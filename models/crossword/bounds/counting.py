"""What counting alone rules out. Each argument stands beside its code.

Throughout, a layout has n words, T letters, X crossings and B full 2x2 blocks in an H by W box.
"""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from gridwright.models.crossword.bounds.choice import line_room
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box


class Capacity(NamedTuple):
    """Upper bounds on the crossings and the 2x2 blocks in any layout of a list."""

    crossings: int
    blocks: int


def count_capacity(problem: Problem) -> Capacity:
    """A crossing takes two equal letters of different words, one across and one down."""
    totals: Counter[str] = Counter()
    most_in_a_word: Counter[str] = Counter()
    for word in problem.words:
        counts = Counter(letter for letter in word if letter != BLANK)
        totals.update(counts)
        most_in_a_word |= counts
    by_letters = sum(
        min(total // 2, total - most_in_a_word[letter]) for letter, total in totals.items()
    )
    # Two words cross at most once. With k across and n - k down, there are at most n²/4 pairs.
    crossings = min(by_letters, len(problem.words) ** 2 // 4)
    # Each block has a crossing of its own at its top left.
    return Capacity(crossings, blocks=crossings)


class Counting:
    """Tests of whether a box is too small. If it is, then so is every box inside it."""

    def __init__(self, problem: Problem, capacity: Capacity) -> None:
        self._problem = problem
        self._capacity = capacity
        # The bounds below grow with the words' lengths, so assume the shortest optional words.
        spare = sorted(len(problem.words[index]) for index in problem.optional)
        lengths = [len(problem.words[index]) for index in problem.required]
        lengths += spare[: problem.fewest_words - len(lengths)]
        self._words, self._letters, self._longest = len(lengths), sum(lengths), max(lengths)
        groups = problem.letter_groups if problem.optional else [problem.words]
        self.most_words = max(map(len, groups), default=0)
        self._overfills_the_shape = problem.shape is not None and (
            self._letters + self._words > line_room(problem)
            or self._letters - capacity.crossings > len(problem.shape.cells)
        )
        self._cells_of_longer = _sums_above(Counter(lengths), extra=1)
        self._letters_of_longer = _sums_above(Counter(map(len, problem.words)), extra=0)

    def rules_out_all(self) -> bool:
        return (
            self._problem.min_words > self.most_words
            or self._overfills_the_shape
            or self._problem.fewest_crossings > self._capacity.crossings
        )

    def rules_out(self, box: Box) -> bool:
        return (
            self.rules_out_all()
            or self._longest > max(box)
            or self._too_few_cells(box)
            or self._lines_too_short(box)
            or self._too_thin(box)
            or self._misses_a_pin(box)
        )

    def _too_few_cells(self, box: Box) -> bool:
        """T - X cells are filled, and they enclose empty ones.

        The filled cells and their T - n shared sides are a connected plane graph, so by Euler's
        formula they enclose X - n + 1 faces. Each is a 2x2 block or holds an empty cell of its own.
        Hence HW >= (T - X) + (X - n + 1 - B).
        """
        filled = self._letters - self._capacity.crossings
        return box.area < max(filled, self._letters - self._words + 1 - self._capacity.blocks)

    def _lines_too_short(self, box: Box) -> bool:
        """Give each row and column one cell more, so that an empty cell follows every run.

        The words then take T + n of those 2HW + H + W cells. Each of the T - 2X uncrossed letters
        is also a run of one in the other direction, and takes two more.
        """
        uncrossed = max(0, self._letters - 2 * self._capacity.crossings)
        return 2 * box.area + sum(box) < self._letters + self._words + 2 * uncrossed

    def _too_thin(self, box: Box) -> bool:
        """Words that are longer than the short side must all run along the long side.

        Each needs an empty cell after it, so they may not fit. Also, every crossing uses a letter
        of a word that runs along the short side, and the short words may have too few letters.
        """
        short, long = sorted(box)
        if short >= len(self._cells_of_longer):
            return False
        short_letters = self._letters_of_longer[0] - self._letters_of_longer[short]
        return (
            self._cells_of_longer[short] > short * (long + 1)
            or short_letters < self._problem.fewest_crossings
        )

    def _misses_a_pin(self, box: Box) -> bool:
        return not all(box.holds(needed) for needed in self._problem.pin_boxes)


def _sums_above(lengths: Counter[int], extra: int) -> list[int]:
    """For each k, the sum of length + extra over the words longer than k."""
    longest_first = range(max(lengths), 0, -1)
    return list(accumulate((length + extra) * lengths[length] for length in longest_first))[::-1]

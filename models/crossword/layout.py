"""A layout as the solvers see it: a spot for each word, by its index in the list."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Box, Cell, Direction

Pair = tuple[int, int]
"""The indices of two words, the smaller first."""


def pair(first: int, second: int) -> Pair:
    return (first, second) if first < second else (second, first)


class Spot(NamedTuple):
    """Where a word starts, and which way it runs."""

    start: Cell
    direction: Direction

    def cells(self, length: int) -> list[Cell]:
        return [self.start.step(self.direction, k) for k in range(length)]

    def crossed(self, own_letter: int, other_letter: int) -> "Spot":
        """The spot of a word that crosses this one, given the position of the cell in each."""
        shared, other = self.start.step(self.direction, own_letter), self.direction.other
        return Spot(shared.step(other, -other_letter), other)

    def shifted(self, rows: int, cols: int) -> "Spot":
        return Spot(Cell(self.start.row + rows, self.start.col + cols), self.direction)

    def transposed(self) -> "Spot":
        return Spot(Cell(self.start.col, self.start.row), self.direction.other)


@dataclass(frozen=True)
class Layout:
    words: Sequence[Word]
    spots: dict[int, Spot]
    """A word that is left out has no spot."""

    @classmethod
    def in_corner(cls, words: Sequence[Word], spots: Iterable[tuple[int, Spot]]) -> "Layout":
        """The layout of these spots, moved up and left to start in row 0 and column 0."""
        placed = sorted(spots)
        top = min(spot.start.row for _, spot in placed)
        left = min(spot.start.col for _, spot in placed)
        return cls(words, {index: spot.shifted(-top, -left) for index, spot in placed})

    @cached_property
    def box(self) -> Box:
        ends = [
            spot.start.step(spot.direction, len(self.words[index]) - 1)
            for index, spot in self.spots.items()
        ]
        return Box(max(end.col for end in ends) + 1, max(end.row for end in ends) + 1)

    @cached_property
    def crossings(self) -> frozenset[Pair]:
        words_in: dict[Cell, list[int]] = defaultdict(list)
        for index, spot in self.spots.items():
            for cell in spot.cells(len(self.words[index])):
                words_in[cell].append(index)
        return frozenset(pair(*words) for words in words_in.values() if len(words) == 2)

    def transposed(self) -> "Layout":
        return Layout(self.words, {index: spot.transposed() for index, spot in self.spots.items()})

"""A layout as the solvers see it: a spot for each word, by its index in the list."""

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
    def corner(self) -> Cell:
        """The first row and the first column that hold a letter."""
        rows, cols = zip(*(spot.start for spot in self.spots.values()), strict=True)
        return Cell(min(rows), min(cols))

    @cached_property
    def box(self) -> Box:
        """The size of the least box around the letters."""
        rows, cols = zip(*self.words_in, strict=True)
        return Box(max(cols) - self.corner.col + 1, max(rows) - self.corner.row + 1)

    @cached_property
    def words_in(self) -> dict[Cell, list[int]]:
        """The one or two words through each cell that holds a letter."""
        words_in: dict[Cell, list[int]] = {}
        for index, spot in self.spots.items():
            for cell in spot.cells(len(self.words[index])):
                words_in.setdefault(cell, []).append(index)
        return words_in

    @cached_property
    def crossed_letters(self) -> dict[Pair, str]:
        """The letter at which each pair of crossing words meets."""
        letters = {}
        for cell, words in self.words_in.items():
            if len(words) == 2:
                distance = sum(cell) - sum(self.spots[words[0]].start)
                letters[pair(*words)] = self.words[words[0]][distance]
        return letters

    @cached_property
    def crossings(self) -> frozenset[Pair]:
        return frozenset(self.crossed_letters)

    def transposed(self) -> "Layout":
        return Layout(self.words, {index: spot.transposed() for index, spot in self.spots.items()})

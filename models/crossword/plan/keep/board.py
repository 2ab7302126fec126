"""Words on a sheet. A shift moves all cells of a bitboard, so a few find every spot of a word."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.keep.sheet import Sheet, union
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Word
from gridwright.models.geometry import Box, Direction


class Edges(NamedTuple):
    """The first and last rows and columns that hold a letter."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, spot: Spot, length: int) -> "Edges":
        return cls(*spot.start, *spot.start.step(spot.direction, length - 1))

    @classmethod
    def around(cls, all_edges: Iterable["Edges"]) -> "Edges":
        tops, lefts, bottoms, rights = zip(*all_edges, strict=True)
        return cls(min(tops), min(lefts), max(bottoms), max(rights))

    @property
    def box(self) -> Box:
        return Box(self.right - self.left + 1, self.bottom - self.top + 1)


@dataclass(frozen=True)
class Board:
    """A layout in the making: it may be in several parts, and have letters that merely touch."""

    sheet: Sheet
    words: Sequence[Word]
    spots: dict[int, Spot]
    letters: dict[str, int]
    running: dict[Direction, int]
    """The cells of the words that run each way."""
    parts: list[int]
    edges: Edges

    @classmethod
    def of(cls, problem: Problem, spots: Mapping[int, Spot]) -> "Board":
        sheet = Sheet(problem, Layout(problem.words, dict(spots)))
        edges = Edges.of(next(iter(spots.values())), 1)
        board = cls(sheet, problem.words, {}, {}, dict.fromkeys(Direction, 0), [], edges)
        for index, spot in spots.items():
            board = board.with_word(index, spot)
        return board

    def with_word(self, index: int, spot: Spot) -> "Board":
        word, (start, direction) = self.words[index], spot
        first, step = self.sheet.bit(start), self.sheet.steps[direction]
        bits, letters = self.sheet.bits(spot, len(word)), dict(self.letters)
        for k, letter in enumerate(word):
            letters[letter] = letters.get(letter, 0) | first << k * step
        joined = bits | union(part for part in self.parts if part & bits)
        return Board(
            self.sheet,
            self.words,
            self.spots | {index: spot},
            letters,
            self.running | {direction: self.running[direction] | bits},
            [joined, *(part for part in self.parts if not part & bits)],
            Edges.around([self.edges, Edges.of(spot, len(word))]),
        )

    def without(self, indices: Collection[int]) -> "Board":
        """At least one word has to stay."""
        spots, running = dict(self.spots), dict(self.running)
        for index in indices:
            running[spots.pop(index).direction] ^= self.bits_of(index)
        filled = union(running.values())
        return Board(
            self.sheet,
            self.words,
            spots,
            {letter: bits & filled for letter, bits in self.letters.items()},
            running,
            list(self.sheet.parts(filled)),
            Edges.around(Edges.of(spot, len(self.words[i])) for i, spot in spots.items()),
        )

    def bits_of(self, index: int) -> int:
        return self.sheet.bits(self.spots[index], len(self.words[index]))

    @cached_property
    def filled(self) -> int:
        return union(self.running.values())

    @cached_property
    def crossed(self) -> int:
        return self.running[Direction.ACROSS] & self.running[Direction.DOWN]

    @cached_property
    def loose(self) -> dict[Direction, int]:
        """For each way in which there are any, the letters that touch the next but make no word."""
        touching = {
            way: self.filled & self.filled >> step & ~self.running[way]
            for way, step in self.sheet.steps.items()
        }
        return {way: bits for way, bits in touching.items() if bits}

    @property
    def is_sound(self) -> bool:
        return len(self.parts) == 1 and not self.loose

    def cells_for(self, way: Direction, pairs: Iterable[tuple[str, str]]) -> Callable[[str], int]:
        """For each letter, where a word that runs this way may have it.

        It may touch another from the side if the two are among `pairs`, for a later word to join.
        """
        side = self.sheet.steps[way.other]
        before, after = defaultdict[str, int](int), defaultdict[str, int](int)
        for first, second in pairs:
            before[second] |= self.letters.get(first, 0)
            after[first] |= self.letters.get(second, 0)

        def cells(letter: str) -> int:
            blocked = (self.filled ^ before[letter]) << side | (self.filled ^ after[letter]) >> side
            same = 0 if letter == BLANK else self.letters.get(letter, 0) & ~self.running[way]
            return self._vacant & ~blocked | same

        return cache(cells)

    def spots_through(
        self, targets: Iterable[int], way: Direction, cells: Sequence[int]
    ) -> Iterator[Spot]:
        """The spots of a word that meet every target, given the cells for each of its letters."""
        step = self.sheet.steps[way]
        starts = ~(self.filled << step | self.filled >> len(cells) * step)
        for k, allowed in enumerate(cells):
            starts &= allowed >> k * step
        for target in targets:
            starts &= union(target >> k * step for k in range(len(cells)))
        return (Spot(start, way) for start in self.sheet.cells(starts))

    def gap_from(self, bits: int) -> int:
        """The steps from these cells to the nearest part but the smallest, up to a limit."""
        return bisect_left(self._nearing, True, key=lambda near: bool(near & bits))

    @cached_property
    def smallest_part(self) -> int:
        return min(self.parts, key=int.bit_count)

    @cached_property
    def _nearing(self) -> list[int]:
        """The other parts, and the cells from which words reach them in 1, 2, 3 ... steps."""
        beside, rings = self.sheet.beside, [self.filled ^ self.smallest_part]
        clear = {way: self._vacant & ~beside(self.filled, way.other) for way in Direction}
        while len(rings) < KEEPING.widest_gap:
            rings.append(rings[-1] | union(beside(rings[-1], way) & clear[way] for way in clear))
        return rings

    @cached_property
    def _vacant(self) -> int:
        """Empty, and not needed as the gap before or after a word."""
        gaps = union(self.sheet.beside(bits, way) for way, bits in self.running.items())
        return self.sheet.room & ~(self.filled | gaps)

"""Words on a grid as bitboards, for the searches that run in plain Python.

A set of cells is one integer, with a bit for each cell, row after row. A shift moves every cell at
once, so a few operations for each letter find all the spots where a word fits.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from gridwright.models.crossword.layout import Spot
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box, Cell, Direction

CellSet = int
ACROSS = 1
"""The step, in bits, to the next cell across. The step down depends on the window's width."""


class Piece(NamedTuple):
    """A word in a spot: the bit of its first letter, its step, and all of its cells."""

    word: int
    start: int
    step: int
    cells: CellSet


def members(cells: CellSet) -> Iterator[int]:
    while cells:
        last = cells.bit_length() - 1
        yield last
        cells ^= 1 << last


def union(sets: Iterable[CellSet]) -> CellSet:
    return reduce(or_, sets, 0)


class Window:
    """The cells that have a bit: a box at an offset. In a shape, only its cells are open."""

    def __init__(self, problem: Problem, box: Box, offset: Cell) -> None:
        self.problem, self.box, self.offset = problem, box, offset
        self.down = box.width + 1  # An empty column separates each row from the next.
        self.steps = ACROSS, self.down
        self._lines = {
            (length, step): sum(1 << k * step for k in range(length))
            for length in {*map(len, problem.words), *box}
            for step in self.steps
        }
        self.top_row = self._lines[box.width, ACROSS] << self.down
        self.left_column = self._lines[box.height, self.down] << self.down
        self.open = self.top_row * self._lines[box.height, self.down]
        if problem.shape:
            self.open = sum(map(self.only, problem.shape.cells))

    def only(self, cell: Cell) -> CellSet:
        """The set of just this cell. It is empty if the cell is outside the box."""
        row, col = cell.row - self.offset.row, cell.col - self.offset.col
        is_inside = 0 <= row < self.box.height and 0 <= col < self.box.width
        return 1 << (row + 1) * self.down + col if is_inside else 0

    def cell(self, position: int) -> Cell:
        row, col = divmod(position, self.down)
        return Cell(row - 1 + self.offset.row, col + self.offset.col)

    def spot(self, piece: Piece) -> Spot:
        direction = Direction.ACROSS if piece.step == ACROSS else Direction.DOWN
        return Spot(self.cell(piece.start), direction)

    def piece(self, word: int, start: int, step: int) -> Piece:
        return Piece(word, start, step, self._lines[len(self.problem.words[word]), step] << start)

    def pieces(self, spots: Iterable[tuple[int, Spot]]) -> Iterator[Piece]:
        """The pieces for those of the spots that lie wholly on open cells."""
        for word, (start, direction) in spots:
            if first := self.only(start):
                piece = self.piece(word, first.bit_length() - 1, self.step(direction))
                if not piece.cells & ~self.open:
                    yield piece

    def step(self, direction: Direction) -> int:
        return ACROSS if direction is Direction.ACROSS else self.down

    def sideways(self, step: int) -> int:
        return ACROSS + self.down - step

    def letter(self, piece: Piece, position: int) -> str:
        return self.problem.words[piece.word][(position - piece.start) // piece.step]

    def crossing_letter(self, one: Piece, other: Piece) -> str | None:
        """The letter at which two pieces cross, or None if they do not cross legally."""
        cell = (one.cells & other.cells).bit_length() - 1
        if cell < 0 or one.step == other.step:
            return None
        letter = self.letter(one, cell)
        return letter if letter == self.letter(other, cell) != BLANK else None

    def clash(self, one: Piece, other: Piece) -> bool:
        """Whether two pieces overlap or meet at an end, which no further word can make legal."""
        if self.crossing_letter(one, other):
            return False
        pairs = (one, other), (other, one)
        return any((a.cells << a.step | a.cells >> a.step) & b.cells for a, b in pairs)

    def around(self, cells: CellSet) -> CellSet:
        """These cells and their neighbours."""
        return cells | cells << ACROSS | cells >> ACROSS | cells << self.down | cells >> self.down


class Bitboard:
    """Words in a window. They may form several islands, and have letters that merely touch."""

    def __init__(self, window: Window, pieces: Iterable[Piece] = ()) -> None:
        self.window = window
        self.pieces: dict[int, Piece] = {}
        self.covered = dict.fromkeys(window.steps, 0)
        """For each step, the cells of the words that run that way."""
        self.holding: dict[str, CellSet] = {}
        """For each letter, the cells that hold it. Blanks are left out, as nothing crosses them."""
        self.put(pieces)

    @property
    def occupied(self) -> CellSet:
        return self.covered[ACROSS] | self.covered[self.window.down]

    @property
    def crossings(self) -> CellSet:
        return self.covered[ACROSS] & self.covered[self.window.down]

    def spots(self) -> dict[int, Spot]:
        return {word: self.window.spot(piece) for word, piece in self.pieces.items()}

    def copy(self) -> "Bitboard":
        board = Bitboard(self.window)
        board.pieces, board.covered = dict(self.pieces), dict(self.covered)
        board.holding = dict(self.holding)
        return board

    def put(self, pieces: Iterable[Piece]) -> None:
        holding, words = self.holding, self.window.problem.words
        for piece in pieces:
            self.pieces[piece.word] = piece
            self.covered[piece.step] |= piece.cells
            cell = 1 << piece.start
            for letter in words[piece.word]:
                holding[letter] = holding.get(letter, 0) | cell
                cell <<= piece.step
        holding.pop(BLANK, None)

    def remove(self, words: Iterable[int]) -> list[Piece]:
        removed = [self.pieces.pop(word) for word in words]
        for piece in removed:
            self.covered[piece.step] &= ~piece.cells
        occupied = self.occupied
        self.holding = {letter: cells & occupied for letter, cells in self.holding.items()}
        return removed

    def lift(self, words: Iterable[int]) -> list[Piece]:
        """Remove these words, and then any others until no letters merely touch."""
        lifted = self.remove(words)
        for step in self.window.steps:
            if touching := self.touching(step):
                return lifted + self.lift(self.words_on(touching))
        return lifted

    def touching(self, step: int) -> CellSet:
        """The letters that have another one step further on, though no word joins the two."""
        occupied, covered = self.occupied, self.covered[step]
        return occupied & occupied >> step & ~(covered & covered >> step)

    def words_on(self, cells: CellSet) -> list[int]:
        return [word for word, piece in self.pieces.items() if piece.cells & cells]

    def in_the_way_of(self, piece: Piece) -> list[int]:
        """The words that a piece would overlap or touch, other than by crossing them."""
        near = self.words_on(self.window.around(piece.cells))
        return [word for word in near if not self.window.crossing_letter(piece, self.pieces[word])]

    def islands(self, without: Iterable[int] = ()) -> list[CellSet]:
        """The connected parts, the largest first, if these words were removed."""
        covered, down = dict(self.covered), self.window.down
        for word in without:
            covered[self.pieces[word].step] &= ~self.pieces[word].cells
        islands, rest = [], covered[ACROSS] | covered[down]
        while rest:
            island, grown = 0, rest & -rest
            while grown != island:
                island = grown
                grown = (grown | grown << 1 | grown >> 1 | grown << down | grown >> down) & rest
            islands.append(island)
            rest ^= island
        return sorted(islands, key=int.bit_count, reverse=True)

    def cut_off(self, without: Iterable[int]) -> CellSet:
        """The cells that would be outside the largest island, if these words were removed."""
        return self.occupied & ~sum(self.islands(without)[:1])

    def starts(self, word: int, step: int, faults: int = 0) -> CellSet:
        """Where a word can start if no more than `faults` of its letters may break a rule."""
        window, occupied = self.window, self.occupied
        letters, side = window.problem.words[word], window.sideways(step)
        clear = window.open & ~(occupied | occupied << side | occupied >> side)
        crossable = occupied & ~self.covered[step]
        allowed = window.open
        for pinned, pin in window.problem.pins:
            if pinned == word:
                allowed &= window.only(pin.cell) if pin.cell else allowed
                allowed *= window.step(pin.direction) == step
        # within[n] has the starts with at most n faults so far.
        within = [allowed & ~(occupied << step | occupied >> len(letters) * step)]
        within += [allowed] * faults
        for k, letter in enumerate(letters):
            fits = (clear | self.holding.get(letter, 0) & crossable) >> k * step
            for n in range(faults, 0, -1):
                within[n] = within[n] & fits | within[n - 1] & window.open >> k * step
            within[0] &= fits
        return within[faults]

    def matches(self, word: int, step: int) -> tuple[CellSet, CellSet]:
        """The starts from which a word would cross the board's words at least once, and twice."""
        once = twice = 0
        crossable = self.covered[self.window.sideways(step)]
        for k, letter in enumerate(self.window.problem.words[word]):
            match = (self.holding.get(letter, 0) & crossable) >> k * step
            twice |= once & match
            once |= match
        return once, twice

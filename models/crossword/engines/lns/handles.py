"""The handles of a neighbourhood: constants for the fixed words, plus sums over the free ones."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, assert_never

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwright.models.crossword.engines.bitboard import ACROSS, CellSet, Piece
from gridwright.models.crossword.engines.lns.model import NeighbourhoodModel
from gridwright.models.crossword.handles import Handle, Handles, Kind
from gridwright.models.geometry import Direction


class NeighbourhoodHandles(Handles):
    def __init__(self, built: NeighbourhoodModel) -> None:
        self._built, self._window = built, built.window
        self._fixed, self._letters = built.neighbourhood.fixed, built.window.problem.words
        self._values: dict[Handle, Any] = {}

    def value_of(self, handle: Handle) -> Any:
        if handle not in self._values:
            self._values[handle] = self._define(handle)
        return self._values[handle]

    def uses(self, cells: CellSet) -> Any:
        """Whether any of these cells holds a letter."""
        if self._fixed.occupied & cells:
            return 1
        built = self._built
        spots = [
            at for at, piece in zip(built.at, built.pieces, strict=True) if piece.cells & cells
        ]
        return self._greatest(spots, 1) if spots else 0

    def _define(self, handle: Handle) -> Any:
        word, window, fixed = handle.words[0] if handle.words else -1, self._window, self._fixed
        match handle.kind:
            case Kind.PLACED:
                return self._built.placed.get(word, int(word in fixed.pieces))
            case Kind.ROW:
                return self._of_its_spot(word, lambda piece: window.cell(piece.start).row)
            case Kind.COL:
                return self._of_its_spot(word, lambda piece: window.cell(piece.start).col)
            case Kind.DOWN:
                return self._of_its_spot(word, lambda piece: int(piece.step != ACROSS))
            case Kind.CROSSINGS:
                return self._crossings_of(word)
            case Kind.CROSSES:
                return self._crosses(*handle.words)
            case Kind.FILLED:
                return self.uses(window.only(handle.cell))
            case Kind.LETTER:
                return self._holds(window.only(handle.cell), handle.letter)
            case Kind.CROSSINGS_AT:
                return self._crossings(fixed.holding.get(handle.letter, 0), handle.letter)
            case Kind.INTERSECTIONS:
                return self._crossings(fixed.occupied, None)
            case Kind.WIDTH:
                return self._extent(Direction.ACROSS)
            case Kind.HEIGHT:
                return self._extent(Direction.DOWN)
            case Kind.AREA:
                area = self._built.model.new_int_var(0, window.box.area, "")
                self._built.model.add_multiplication_equality(area, self.width, self.height)
                return area
            case Kind.SIDE:
                return self._greatest([self.width, self.height], max(window.box))
            case Kind.ZERO:
                return 0
        assert_never(handle.kind)

    def _holds(self, cell: CellSet, letter: str) -> Any:
        built, position = self._built, cell.bit_length() - 1

        def writes_it(piece: Piece) -> bool:
            return bool(piece.cells & cell) and self._window.letter(piece, position) == letter

        if self._fixed.occupied & cell:
            return int(any(map(writes_it, self._fixed.pieces.values())))
        spots = [at for at, piece in zip(built.at, built.pieces, strict=True) if writes_it(piece)]
        return self._greatest(spots, 1) if spots else 0

    def _of_its_spot(self, word: int, measure: Callable[[Piece], int]) -> Any:
        if word in self._fixed.pieces:
            return measure(self._fixed.pieces[word])
        return self._over(self._built.spots_of.get(word, ()), measure)

    def _crossings_of(self, word: int) -> Any:
        if piece := self._fixed.pieces.get(word):
            return self._crossings_with_fixed(piece.cells)
        occupied = self._fixed.occupied
        with_fixed = self._of_its_spot(word, lambda piece: (piece.cells & occupied).bit_count())
        return with_fixed + sum(cross for words, _, cross in self._free_crossings if word in words)

    def _crosses(self, first: int, second: int) -> Any:
        for one, other in ((first, second), (second, first)):
            if fixed := self._fixed.pieces.get(one):
                return self._of_its_spot(other, lambda p: (p.cells & fixed.cells).bit_count())
        return sum(cross for words, _, cross in self._free_crossings if words == {first, second})

    def _crossings(self, fixed_cells: CellSet, letter: str | None) -> Any:
        free = [cross for _, at, cross in self._free_crossings if letter in (None, at)]
        return self._crossings_with_fixed(fixed_cells) + sum(free)

    def _crossings_with_fixed(self, cells: CellSet) -> Any:
        """How many of these cells of fixed words are crossed."""
        spots = range(len(self._built.pieces))
        by_free = self._over(spots, lambda piece: (piece.cells & cells).bit_count())
        return (self._fixed.crossings & cells).bit_count() + by_free

    @cached_property
    def _free_crossings(self) -> list[tuple[set[int], str, IntVar]]:
        built = self._built
        return [
            ({built.pieces[a].word, built.pieces[b].word}, letter, built.cross[a, b])
            for (a, b), letter in built.crossed_letters.items()
        ]

    def _extent(self, axis: Direction) -> Any:
        """The layout is connected, so its extent is the number of lines that it uses."""
        window = self._window
        first = window.left_column if axis is Direction.ACROSS else window.top_row
        lines = (first << k * window.step(axis) for k in range(window.box.extent(axis)))
        return sum(map(self.uses, lines))

    def _over(self, spots: Iterable[int], measure: Callable[[Piece], int]) -> Any:
        """The sum of a measure over those of these spots that are taken."""
        built = self._built
        terms = {spot: weight for spot in spots if (weight := measure(built.pieces[spot]))}
        return (
            LinearExpr.weighted_sum([built.at[s] for s in terms], [*terms.values()]) if terms else 0
        )

    def _greatest(self, values: list[Any], most: int) -> IntVar:
        greatest = self._built.model.new_int_var(0, most, "")
        self._built.model.add_max_equality(greatest, values)
        return greatest

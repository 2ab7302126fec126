"""The words given to --move and --lock, as wishes, and why those cannot hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from gridwright.models.crossword.engines.bitboard import Window
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.plan.keep.saved import SavedLayout
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Pin
from gridwright.models.crossword.wishes import InShape, Kept, Pinned


@dataclass(frozen=True)
class Fixed(Kept):
    """Unlike other kept words, these are part of the user's question."""

    options: str

    def wording(self, names: Sequence[str]) -> str:
        return self.options


def with_fixed_words(saved: SavedLayout) -> Problem:
    """In the saved shape they hold their very cells. Elsewhere they may shift, all together."""
    problem, fixed = saved.problem, saved.fixed
    if not fixed:
        return problem
    problem = problem.wishing(Fixed(tuple(fixed), tuple(fixed.values()), _wording_of_all(saved)))
    for index, ((row, col), direction) in fixed.items() if _has_own_cells(saved) else ():
        pin = Pin(word=problem.typed(index), direction=direction, row=row, col=col)
        problem = problem.wishing(Pinned((index,), pin))
    return problem


def _wording_of_all(saved: SavedLayout) -> str:
    return " and ".join(_wording(saved, index) for index in saved.fixed)


def plain_conflict(saved: SavedLayout) -> str | None:
    """Why the fixed words cannot lie as asked, where that can be seen without a search."""
    problem, fixed = saved.problem, saved.fixed
    if not fixed:
        return None
    for index, spot in fixed.items():
        cells = spot.cells(len(problem.words[index]))
        if problem.shape and _has_own_cells(saved) and not problem.shape.cells.issuperset(cells):
            return f"{_wording(saved, index)} puts letters outside the shape"
    layout = Layout(problem.words, fixed)
    # A layout's corner may yet shift, and with it every row and column.
    unsettled = [w for w in problem.wishes_of(Pinned) if w.pin.cell and not _has_own_cells(saved)]
    for wish in problem.without(*unsettled).wishes:
        is_decided = wish.holds_for_parts and fixed.keys() >= set(wish.words)
        if is_decided and not isinstance(wish, InShape) and not wish.holds(layout):
            names = [*map(problem.typed, wish.words)]
            return f"{_wording_of_all(saved)} cannot hold together with {wish.wording(names)}"
    if not problem.limit.holds(layout.box):
        return f"{_wording_of_all(saved)}: these words are too far apart"
    window = Window(problem.without(*problem.wishes_of(InShape)), layout.box, layout.corner)
    pieces = {piece.word: piece for piece in window.pieces(fixed.items())}
    for one, other in product(saved.dragged_words, fixed):
        if one != other and window.clash(pieces[one], pieces[other]):
            return f"{_wording(saved, one)} collides with {_wording(saved, other)}"
    return None


def needs_a_kept_word(saved: SavedLayout) -> str | None:
    """Why a fresh layout is no answer: if all the others follow one word, it has not moved."""
    if saved.problem.shape or len(saved.fixed) != 1 or len(saved.spots) == 1:
        return None
    directions = {(placed.word, placed.direction) for placed in saved.result.placements}
    if not any((placed.word, placed.direction) in directions for placed in saved.dragged):
        return None
    advice = "another spot, or a larger --frame" if saved.problem.frame else "a nearer spot"
    return f"with {_wording_of_all(saved)}, no way was found to keep any other word; try {advice}"


def _has_own_cells(saved: SavedLayout) -> bool:
    shape = saved.problem.shape
    return bool(shape and shape.rows == saved.result.shape)


def _wording(saved: SavedLayout, index: int) -> str:
    name, ((row, col), direction) = saved.problem.typed(index), saved.fixed[index]
    is_dragged = index in saved.dragged_words
    return f"--move {name}:{direction}@{row},{col}" if is_dragged else f"--lock {name}"

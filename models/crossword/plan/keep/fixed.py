"""The words given to --move and --lock, as wishes, and why those cannot hold."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from gridwright.models.crossword.engines.bitboard import Window
from gridwright.models.crossword.explain.checks import Fault, names
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.plan.keep.saved import SavedLayout
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import Pin
from gridwright.models.crossword.wishes import InShape, Kept, Pinned, Wish


@dataclass(frozen=True)
class Fixed(Kept):
    """Unlike other kept words, these are part of the user's question."""

    options: str

    def wording(self, names: Sequence[str]) -> str:
        return self.options


def holding(spots: Mapping[int, Spot], saved: SavedLayout, problem: Problem) -> Problem:
    """In the saved shape these words hold their very cells. Elsewhere they may shift together."""
    wish = Fixed(tuple(spots), tuple(spots.values()), _wording(saved, saved.fixed))
    problem = problem.without(*problem.wishes_of(Kept)).wishing(wish)
    for index, ((row, col), direction) in spots.items() if _has_saved_shape(saved) else ():
        pin = Pin(word=problem.typed(index), direction=direction, row=row, col=col)
        problem = problem.wishing(Pinned((index,), pin))
    return problem


def with_fixed_words(saved: SavedLayout) -> Problem:
    if not (fixed := saved.fixed):
        return saved.problem
    problem = holding(fixed, saved, saved.problem)
    if any(problem.words.count(problem.words[index]) > 1 for index in fixed):
        return problem.narrowed_from(saved.problem, is_stated=True)  # To one choice of copies.
    return problem


def plain_conflict(saved: SavedLayout) -> Fault | None:
    """Why the fixed words cannot lie as asked, where that can be seen without a search."""
    problem, fixed = saved.problem, saved.fixed
    if not fixed:
        return None

    def fault(words: Collection[int], cause: str, *wishes: Wish) -> Fault:
        return Fault.of(problem, f"{_wording(saved, words)}: {cause}", words, wishes)

    for index, spot in fixed.items() if _has_saved_shape(saved) else ():
        if not problem.wishes_of(InShape)[0].holds(Layout(problem.words, {index: spot})):
            return fault([index], "the word would not lie inside the shape")
    layout = Layout(problem.words, fixed)
    # Further words may shift the rows and columns.
    floating = filter(None, (wish.wherever_it_lies() for wish in problem.wishes))
    for wish in problem.wishes if _has_saved_shape(saved) else floating:
        is_decided = wish.holds_for_parts and fixed.keys() >= set(wish.words)
        if is_decided and not wish.holds(layout):
            wording = wish.wording([*map(problem.typed, wish.words)])
            return fault(wish.words or fixed, f"that conflicts with {wording}", wish)
    if not problem.limit.holds(layout.box):
        return fault(fixed, "these words would be too far apart")
    window = Window(problem.without(*problem.wishes_of(InShape)), layout.box, layout.corner)
    pieces = {piece.word: piece for piece in window.pieces(fixed.items())}
    for one, other in product(saved.dragged_words, fixed):
        if one != other and window.clash(pieces[one], pieces[other]):
            return fault([one, other], "these words would overlap, or touch at an end")
    return None


def needs_a_kept_word(saved: SavedLayout) -> Fault | None:
    """Why a fresh layout is no answer: if all the others follow one word, it has not moved."""
    if saved.problem.shape or len(saved.fixed) != 1 or len(saved.spots) == 1:
        return None
    directions = {(placed.word, placed.direction) for placed in saved.result.placements}
    if not any((placed.word, placed.direction) in directions for placed in saved.dragged):
        return None
    advice = "another spot, or a larger --frame" if saved.problem.frame else "a nearer spot"
    cause = f"no layout was found in which any other word stays in place; try {advice}"
    return Fault.of(saved.problem, f"{_wording(saved, saved.fixed)}: {cause}", saved.fixed)


def _has_saved_shape(saved: SavedLayout) -> bool:
    shape = saved.problem.shape
    return bool(shape and shape.rows == saved.result.shape)


def _wording(saved: SavedLayout, words: Collection[int]) -> str:
    """As the options would be typed, the moves first."""
    typed, dragged = saved.problem.typed, saved.dragged_words
    moves = [
        f"--move {typed(index)}:{spot.direction}@{spot.start.row},{spot.start.col}"
        for index, spot in saved.fixed.items()
        if index in words and index in dragged
    ]
    locked = [index for index in words if index not in dragged]
    return " with ".join([*moves, *([f"--lock {names(saved.problem, locked)}"] if locked else [])])

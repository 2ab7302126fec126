"""The value of each handle on the board, and of sums of them."""

import numpy as np

from gridwright.models.crossword.engines.anneal.kernel.state import (
    BOTTOM,
    EMPTY,
    LEFT,
    NONE,
    RIGHT,
    TOP,
    VERTICAL,
    State,
)
from gridwright.models.crossword.engines.anneal.kernel.tables import view
from gridwright.models.crossword.handles import Kind
from gridwright.models.jit.compiled import compiled, natural

KINDS = {kind: code for code, kind in enumerate(Kind)}
_PLACED, _ROW, _DOWN = KINDS[Kind.PLACED], KINDS[Kind.ROW], KINDS[Kind.DOWN]
_CROSSINGS, _CROSSINGS_AT = KINDS[Kind.CROSSINGS], KINDS[Kind.CROSSINGS_AT]
_WIDTH, _HEIGHT, _AREA = KINDS[Kind.WIDTH], KINDS[Kind.HEIGHT], KINDS[Kind.AREA]
_INTERSECTIONS, FILLED = KINDS[Kind.INTERSECTIONS], KINDS[Kind.FILLED]

_WORK_PER_TERM = 3
_WORK_PER_WORD = 3


@compiled
def row_and_col(state: State, cell: int) -> tuple[int, int]:
    row, col = divmod(np.uint32(cell), np.uint32(state.step[VERTICAL]))
    return int(np.int64(row)), int(np.int64(col))


@compiled
def measure_edges(state: State) -> None:
    edges = state.edges
    edges[TOP], edges[LEFT], edges[BOTTOM], edges[RIGHT] = state.height, state.width, 1, 1
    for slot in range(state.first_placed, state.first_idle):
        widen_edges(state, natural(state.roster[slot]))


@compiled
def widen_edges(state: State, word: int) -> None:
    row, col = row_and_col(state, state.start[word])
    edges, tail, is_down = state.edges, state.length[word] - 1, state.direction[word]
    edges[TOP], edges[LEFT] = min(edges[TOP], row), min(edges[LEFT], col)
    edges[BOTTOM] = max(edges[BOTTOM], row + tail * is_down)
    edges[RIGHT] = max(edges[RIGHT], col + tail * (1 - is_down))
    state.work_left -= _WORK_PER_WORD


@compiled
def size_of_layout(state: State) -> tuple[int, int]:
    edges = state.edges
    return max(1, edges[RIGHT] - edges[LEFT] + 1), max(1, edges[BOTTOM] - edges[TOP] + 1)


@compiled
def _origin(state: State) -> tuple[int, int]:
    if state.floats:
        return state.edges[TOP], state.edges[LEFT]
    return state.origin[TOP], state.origin[LEFT]


@compiled
def cell_of(state: State, term: State) -> int:
    """The cell that a term speaks of, or one of the border if that is off the board."""
    top, left = _origin(state)
    row = min(max(0, top + term.row), state.height + 1)
    col = min(max(0, left + term.col), state.width + 1)
    return int(row * state.step[VERTICAL] + col)


@compiled
def _is_neighbour(state: State, word: int, other: int) -> bool:
    found = False
    for slot in range(state.degree[word]):
        found |= state.neighbours[word, slot] == other
    return found


@compiled
def _of_a_word(state: State, term: State) -> int:
    word, kind = natural(term.word), term.kind
    if state.direction[word] == NONE:
        return 0
    if kind == _PLACED:
        return 1
    if kind == _DOWN:
        return int(state.direction[word])
    if kind == _CROSSINGS:
        return int(state.degree[word])
    if term.other != NONE:
        # A word that is only being tried at a spot knows its neighbours, but they do not know it.
        other = natural(term.other)
        return int(_is_neighbour(state, word, other) | _is_neighbour(state, other, word))
    (row, col), (top, left) = row_and_col(state, state.start[word]), _origin(state)
    return row - top if kind == _ROW else col - left


@compiled
def _of_the_layout(state: State, term: State) -> int:
    kind = term.kind
    if kind == FILLED:
        return int(view(state.cells)[cell_of(state, term)].letter != EMPTY)
    if kind == _CROSSINGS_AT:
        return int(view(state.crossings_at)[term.letter])
    if kind == _INTERSECTIONS:
        return int(state.crossings)
    width, height = size_of_layout(state)
    if kind == _WIDTH:
        return width
    if kind == _HEIGHT:
        return height
    return width * height if kind == _AREA else max(width, height)


@compiled
def value_of(state: State, term: State) -> int:
    return _of_the_layout(state, term) if term.word == NONE else _of_a_word(state, term)


@compiled
def sum_of(state: State, first: int, end: int) -> int:
    terms, total = view(state.terms), 0
    for index in range(natural(first), end):
        total += terms[index].weight * value_of(state, terms[index])
    state.work_left -= _WORK_PER_TERM * (end - first)
    return total

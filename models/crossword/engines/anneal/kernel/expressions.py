"""The value of each handle on the board, and of expressions in the handles.

An expression is a run of nodes, each after those that it reads, so one pass evaluates it.
`program.py` makes the nodes.
"""

import numpy as np

from gridwright.models.crossword.engines.anneal.kernel.state import (
    BOTTOM,
    EMPTY,
    LEFT,
    NONE,
    RIGHT,
    STEP,
    TOP,
    VERTICAL,
    Operation,
    Source,
)
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import Record, State, view

_FARTHEST = 2.0**40
"""Distances stop here, so that no sum of them overflows."""
_WORK_PER_TERM = 3
_WORK_PER_NODE = 2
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
def restore_edges(state: State) -> None:
    for edge in range(4):
        state.edges[edge] = state.accepted_edges[edge]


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
def cell_of(state: State, term: Record) -> int:
    """The cell that a term names, or a cell of the border if that one is off the board."""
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
def _of_a_word(state: State, term: Record) -> int:
    word, source = natural(term.word), term.source
    if state.direction[word] == NONE:
        return 0
    if source == Source.CROSSINGS:
        return int(state.degree[word])
    if source == Source.PLACED:
        return 1
    if source == Source.DOWN:
        return int(state.direction[word])
    if source == Source.CROSSES:
        # A word that is only being tried at a spot lists its neighbours, but they do not list it.
        other = natural(term.other_word)
        return int(_is_neighbour(state, word, other) | _is_neighbour(state, other, word))
    (row, col), (top, left) = row_and_col(state, state.start[word]), _origin(state)
    if source == Source.ROW:
        return row - top
    if source == Source.COL:
        return col - left
    raise ValueError("the annealer cannot read this handle of a word")


@compiled
def _of_the_layout(state: State, term: Record) -> int:
    source = term.source
    if source == Source.FILLED:
        return int(view(state.cells)[cell_of(state, term)].letter != EMPTY)
    if source == Source.LETTER:
        return int(view(state.cells)[cell_of(state, term)].letter == term.letter)
    if source == Source.CROSSINGS_AT:
        return int(view(state.crossings_at)[term.letter])
    if source == Source.INTERSECTIONS:
        return int(state.crossings)
    width, height = size_of_layout(state)
    if source == Source.WIDTH:
        return width
    if source == Source.HEIGHT:
        return height
    if source == Source.AREA:
        return width * height
    if source == Source.SIDE:
        return max(width, height)
    raise ValueError("the annealer cannot read this handle of a layout")


@compiled
def value_of(state: State, term: Record) -> int:
    """Without the term's weight."""
    if term.source == Source.NODE:
        return int(view(state.values)[natural(term.node)])
    return _of_the_layout(state, term) if term.word == NONE else _of_a_word(state, term)


@compiled
def combined(state: State, node: Record) -> int:
    """The minimum, maximum or product of a node's terms. For any other node, their sum."""
    terms, total = view(state.terms), node.constant
    for index in range(natural(node.first_term), node.end_term):
        value = terms[index].weight * value_of(state, terms[index])
        if node.operation == Operation.MIN:
            total = min(total, value)
        elif node.operation == Operation.MAX:
            total = max(total, value)
        elif node.operation == Operation.PRODUCT:
            total *= value
        else:
            total += value
    state.work_left -= _WORK_PER_NODE + _WORK_PER_TERM * (node.end_term - node.first_term)
    return int(total)


@compiled
def evaluate(state: State, first_node: int, root: int) -> int:
    """Evaluate these nodes in order, and return the value of the last. With none it is 0."""
    value = 0
    for index in range(natural(first_node), root + 1):
        node = view(state.nodes)[index]
        value = combined(state, node)
        gap = max(0, node.least - value, value - node.most)
        if node.operation == Operation.WITHIN:
            value = int(gap == 0)
        elif node.operation == Operation.DISTANCE:
            value = max(STEP, int(min(gap * node.scale, _FARTHEST))) if gap else 0
        view(state.values)[index] = value
    return value

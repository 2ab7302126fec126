"""Moves that are aimed at what a broken rule, or the objective, needs to change."""

from gridwright.models.crossword.engines.anneal.kernel.board import line_length, put, take
from gridwright.models.crossword.engines.anneal.kernel.expressions import (
    cell_of,
    combined,
    evaluate,
    restore_edges,
    row_and_col,
    value_of,
)
from gridwright.models.crossword.engines.anneal.kernel.moves import (
    any_cell_of,
    drop_touching,
    make_room,
    recheck_loose_ends,
)
from gridwright.models.crossword.engines.anneal.kernel.rules import REFUSED, reward_for_cells
from gridwright.models.crossword.engines.anneal.kernel.state import EMPTY, NONE, Operation, Source
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import Record, State, below, uniform, view

_BORDER_CELL = 0
_WORK_PER_DRAW = 10


@compiled
def choose_target(state: State) -> int:
    """A term that reads a handle which should change, or NONE for a move that is not aimed."""
    if state.broken_count and uniform(state) < state.repair_chance:
        rule = view(state.rules)[view(state.broken)[below(state, state.broken_count)]]
        return _term_to_change(state, rule.first_node, rule.root, -1)
    if state.objective_chance and uniform(state) < state.objective_chance:
        return _term_to_change(state, 0, state.objective_root, 1)
    return NONE


@compiled
def _term_to_change(state: State, first_node: int, root: int, sign: int) -> int:
    """Walk down from a node that should rise (sign 1) or fall (-1), through terms that can help."""
    restore_edges(state)
    evaluate(state, first_node, root)
    node = view(state.nodes)[root]
    while True:
        if node.operation in (Operation.WITHIN, Operation.DISTANCE):
            total = combined(state, node)
            # A sum that should leave its range goes out at the nearer end.
            is_low = total < node.least or (
                total <= node.most and total - node.least >= node.most - total
            )
            sign = 1 if is_low else -1
        index = _helpful_term(state, node, sign)
        if index == NONE or view(state.terms)[index].source != Source.NODE:
            return index
        term = view(state.terms)[index]
        node, sign = view(state.nodes)[term.node], sign if term.weight > 0 else -sign


@compiled
def _helpful_term(state: State, node: Record, sign: int) -> int:
    """A random one of the terms that can move this way: not a 0 to fall, nor a truth to rise."""
    chosen, count = NONE, 0
    for index in range(node.first_term, node.end_term):
        term = view(state.terms)[index]
        value = value_of(state, term)
        if not (term.is_boolean and value) if sign * term.weight > 0 else value != 0:
            count += 1
            chosen = index if below(state, count) == 0 else chosen
    return chosen


@compiled
def cell_to_aim_at(state: State, term: Record) -> int:
    """The cell that a term names, or a cell of a word that it names, or else NONE."""
    if term.source in (Source.FILLED, Source.LETTER):
        return cell_of(state, term)
    centre = NONE
    for word in (term.word, term.other_word):
        is_placed = word != NONE and state.direction[word] != NONE
        can_move = is_placed and state.pinned_cell[word] == NONE
        if can_move and (centre == NONE or uniform(state) < 0.5):
            centre = any_cell_of(state, natural(word))
    return centre


@compiled
def fetch_letter(state: State, cell: int, letter: int) -> None:
    """Bring a word with this letter to a cell, from wherever it lies, and clear its way."""
    best_rating, best_word, best_start, best_direction = -REFUSED, NONE, NONE, NONE
    for _ in range(state.fetching_draws):
        word, direction = below(state, state.word_count), below(state, 2)
        state.work_left -= _WORK_PER_DRAW
        for k in range(state.length[word]):
            if state.text[word, k] == letter and _is_inside(state, word, cell, k, direction):
                start = cell - k * state.step[direction]
                rating = _rate_fetched(state, word, start, direction)
                if rating > best_rating:
                    best_rating, best_word = rating, word
                    best_start, best_direction = start, direction
    if best_word != NONE:
        word, start, direction = natural(best_word), natural(best_start), natural(best_direction)
        if state.direction[word] != NONE:
            take(state, word)
        make_room(state, word, start, direction, _BORDER_CELL)
        put(state, word, start, direction)
        recheck_loose_ends(state, word, word)
        drop_touching(state)


@compiled
def _is_inside(state: State, word: int, cell: int, k: int, direction: int) -> bool:
    """Whether a word would lie in the box with its kth letter in this cell."""
    row, col = row_and_col(state, cell)
    along, line = (row, col) if direction else (col, row)
    is_on_a_line = 1 <= line <= line_length(state, 1 - direction)
    return bool(
        is_on_a_line and 0 < along - k <= line_length(state, direction) - state.length[word] + 1
    )


@compiled
def _rate_fetched(state: State, word: int, start: int, direction: int) -> float:
    """The letters that a word would cross, less those that it would clash with or touch."""
    if state.pinned_cell[word] != NONE or state.pinned_direction[word] == 1 - direction:
        return -REFUSED
    cells, sideways = view(state.cells), state.step[1 - direction]
    rating = state.noise * uniform(state)
    for k in range(state.length[word]):
        cell = start + k * state.step[direction]
        if view(state.closed)[cell]:
            return -REFUSED
        if cells[cell].letter != EMPTY:
            crosses = (
                cells[cell].letter == state.text[word, k] and cells[cell].owner[direction] == NONE
            )
            rating += 1 if crosses else -1
        elif cells[cell - sideways].letter != EMPTY or cells[cell + sideways].letter != EMPTY:
            rating -= 1
    state.work_left -= _WORK_PER_DRAW * state.length[word]
    if state.allowed.length:
        rating += reward_for_cells(state, word, start, direction)
    return float(rating)

"""The move that builds a 2x2 block, which no insertion of one word at a time can.

Two words cross near an end of each. Two more are fetched from wherever they lie, and run from the
block the other way, so that the four touch nowhere else:

    . . S . . .
    . . P . . .
    M E A T . .      MEAT and SPAN cross. NOSE and TOE close the block.
    . . N O S E
    . . . E . .
"""

from gridwright.models.crossword.engines.anneal.kernel.board import any_placed_word, put, take
from gridwright.models.crossword.engines.anneal.kernel.expressions import row_and_col
from gridwright.models.crossword.engines.anneal.kernel.moves import make_room, recheck_loose_ends
from gridwright.models.crossword.engines.anneal.kernel.state import BLANK, EMPTY, NONE
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, below, uniform, view

_WORK_PER_DRAW = 25
_MOST_WORDS_SCANNED = 2000


@compiled
def close_a_block(state: State) -> bool:
    """Returns whether it built one. The words in its way are left off the board."""
    for _ in range(state.closing_draws):
        state.work_left -= _WORK_PER_DRAW
        word = any_placed_word(state)
        direction = state.direction[word]
        corner, inwards = _near_an_end(state, word)
        other = view(state.cells)[corner].owner[1 - direction]
        if other != NONE:
            other_corner, other_inwards = _near_an_end(state, natural(other))
            if other_corner == corner and _close_at(state, corner, inwards, other_inwards):
                return True
    return False


@compiled
def _near_an_end(state: State, word: int) -> tuple[int, int]:
    """One of a word's first or last two cells, and the step to the other of those two."""
    step = state.step[state.direction[word]]
    first = state.start[word] + (state.length[word] - 2) * step * (uniform(state) < 0.5)
    return (first, step) if uniform(state) < 0.5 else (first + step, -step)


@compiled
def _close_at(state: State, corner: int, along: int, aside: int) -> bool:
    """The block has the cells `corner`, one step `along` from it, one `aside`, and one of both."""
    cells, count = view(state.cells), state.word_count
    word, other = natural(cells[corner].owner[0]), natural(cells[corner].owner[1])
    first, scanned = below(state, count), 0
    for one in range(first, first + count):
        beside_word = one - count * (one >= count)
        start, letter = _start_beside(state, beside_word, corner, along, aside)
        scanned += 1
        if start == NONE or beside_word in (word, other) or scanned > _MOST_WORDS_SCANNED:
            continue
        for two in range(first, first + count):
            beside_other = two - count * (two >= count)
            other_start, other_letter = _start_beside(state, beside_other, corner, aside, along)
            scanned += 1
            is_new = beside_other not in (word, other, beside_word)
            if other_start != NONE and other_letter == letter and is_new:
                state.work_left -= 3 * scanned
                _build(state, corner, along, aside, beside_word, start, beside_other, other_start)
                return True
    state.work_left -= 3 * scanned
    return False


@compiled
def _direction_of(step: int) -> int:
    return int(abs(step) != 1)


@compiled
def _start_beside(state: State, word: int, corner: int, along: int, aside: int) -> tuple[int, int]:
    """Where a word would start as the far side of the block, if it fits there.

    That side is parallel to `along`. Also returns the letter that the word puts in the far corner.
    """
    cells, direction, step, word = (
        view(state.cells),
        _direction_of(along),
        abs(along),
        natural(word),
    )
    first = min(corner, corner + along)
    is_beside_a_head = cells[natural(first - step)].letter == EMPTY
    lead = state.length[word] - 2 if is_beside_a_head else 0
    near, far = state.text[word, lead + (along < 0)], state.text[word, lead + (along > 0)]
    if near != cells[natural(corner + aside)].letter or BLANK in (near, far):
        return NONE, EMPTY
    row, col = row_and_col(state, first + aside)
    begins, room = (row - lead, state.height) if direction else (col - lead, state.width)
    if begins < 1 or begins + state.length[word] - 1 > room or state.pinned_direction[word] != NONE:
        return NONE, EMPTY
    start = first + aside - lead * step
    for k in range(state.length[word]):
        if view(state.closed)[start + k * step]:
            return NONE, EMPTY
    return start, int(far)


@compiled
def _build(
    state: State,
    corner: int,
    along: int,
    aside: int,
    one: int,
    start: int,
    two: int,
    two_start: int,
) -> None:
    for word in (one, two):
        if state.direction[word] != NONE:
            take(state, word)
    make_room(state, one, start, _direction_of(along), corner)
    make_room(state, two, two_start, _direction_of(aside), corner)
    put(state, one, start, _direction_of(along))
    put(state, two, two_start, _direction_of(aside))
    recheck_loose_ends(state, one, two)

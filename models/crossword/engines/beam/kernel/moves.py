"""Finding the moves that cross a word.

A move is one word, if that touches no letter along its sides. Otherwise it starts as a draft, and
takes further words through the letters that touch until none are loose. That is how blocks arise.
"""

import numpy as np

from gridwright.models.crossword.engines.beam.kernel.board import (
    blocked,
    contacts,
    crossings,
    key_of,
    neighbours,
    new_corners,
    toggle,
    wish_at,
)
from gridwright.models.crossword.engines.beam.kernel.lexicon import (
    fitting,
    groups_of,
    joinable,
    reaching,
)
from gridwright.models.crossword.engines.beam.kernel.state import (
    BLANK,
    KINDS,
    MAX_DRAFTS,
    MOVE_WORDS,
    Move,
    Placement,
)
from gridwright.models.jit import bits
from gridwright.models.jit.bits import BITS, NOTHING, ONE, Bits, signed
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State

_TRY_WORK, _DRAFT_WORK = 30, 200


@compiled
def find_moves(state: State, placement: Placement) -> None:
    """Add the moves that cross a word on the board, until `move_limit` is reached."""
    anchors = placement.cells & ~crossings(state, placement)
    while anchors and state.move_count < state.move_limit:
        cell = bits.lowest(anchors)
        anchors = bits.without_lowest(anchors)
        _extend(state, state.no_move[0], placement.way ^ 1, cell, signed(placement.line))
    while state.draft_count:
        state.draft_count -= 1
        if state.move_count < state.move_limit:
            state.open_draft[0] = state.drafts[state.draft_count]
            _close(state, state.open_draft[0])


@compiled
def _close(state: State, draft: Move) -> None:
    """Extend a draft by each word that runs through one of its loose pairs."""
    state.work_left -= _DRAFT_WORK
    first = state.move_count
    toggle_all(state, draft)
    for placement in draft.placements[: draft.count]:
        before, after = neighbours(state, placement.way, placement.line)
        loose = placement.cells & ~crossings(state, placement) & (before | after)
        if loose:
            _extend(state, draft, placement.way ^ 1, bits.lowest(loose), signed(placement.line))
            break
    toggle_all(state, draft)
    for number in range(first, state.move_count):
        _note_surroundings(state, state.moves[number])


@compiled
def toggle_all(state: State, move: Move) -> None:
    for placement in move.placements[: move.count]:
        toggle(state, placement)
        state.parts_of[placement.word] = move.parts


@compiled
def _note_surroundings(state: State, move: Move) -> None:
    """Measure a move of several words on the board that has none of them."""
    move.contacts = 0
    for placement in move.placements[: move.count]:
        move.contacts += contacts(state, placement)
        move.shared_corners += new_corners(state, placement)


@compiled
def _extend(state: State, draft: Move, way: int, line: int, cell: int) -> None:
    """Add to the draft, in turn, the words that can run through a letter."""
    way, line, cell = natural(way), natural(line), natural(cell)
    barred = blocked(state, way, line)
    before, after = neighbours(state, way, line)
    touching = (before | after) & ~state.filled[way, line] & ~barred
    if draft.count + max(draft.loose, 1) >= MOVE_WORDS:
        barred, touching = barred | touching, NOTHING
    tries = int(state.closing_tries if draft.count else state.opening_tries)
    for group in groups_of(state, state.letter[way, line, cell]):
        fits = fitting(state, group, way, line, cell, barred)
        # The nearest cells that touch rule out most words, and can do so for all at once.
        for offset in (bits.distance_up(touching, cell), -bits.distance_down(touching, cell)):
            if fits & reaching(state, group, offset):
                fits &= _joinable_at(
                    state, group, offset, joinable(state, way, line, cell + offset)
                )
        while fits and tries:
            place = bits.lowest(fits)
            fits = bits.without_lowest(fits)
            start = cell - state.occurrence_index[group, place]
            tries -= _try(state, draft, state.occurrence_word[group, place], way, line, start)
        if not tries:
            break


@compiled
def _joinable_at(state: State, group: int, offset: int, kinds: Bits) -> Bits:
    """The occurrences whose word has one of these letters at an offset, or does not reach it."""
    fits = ~reaching(state, group, offset)
    while kinds:
        fits |= state.agrees[natural(BITS + offset), group, bits.lowest(kinds)]
        kinds = bits.without_lowest(kinds)
    return fits


@compiled
def _try(state: State, draft: Move, word: int, way: int, line: int, start: int) -> bool:
    """Store the draft with one more word, as a move or as a further draft, if it can be closed."""
    state.work_left -= _TRY_WORK
    cells, own = bits.run_of(start, state.length[word]), state.filled[way, line]
    before, after = neighbours(state, way, line)
    fresh, shared = cells & ~own, cells & own
    loose = (
        draft.loose
        + bits.size(fresh & before)
        + bits.size(fresh & after)
        - bits.size(shared & shared >> ONE)
    )
    is_full = state.draft_count == MAX_DRAFTS if loose else state.move_count == state.move_limit
    if is_full or draft.count + loose >= MOVE_WORDS:
        return False

    touching = fresh & (before | after)
    while touching:
        cell = bits.lowest(touching)
        touching = bits.without_lowest(touching)
        kind = state.text[word, natural(cell - start)] & KINDS - 1
        if not joinable(state, way, line, cell) & bits.single(kind):
            return False
    crossed_worth, wishes, parts = np.float32(0), 0, 0
    while shared:
        cell = bits.lowest(shared)
        shared = bits.without_lowest(shared)
        letter = state.letter[way, line, cell]
        if letter != state.text[word, natural(cell - start)] or letter == BLANK:
            return False
        crossed_worth += state.letter_worth[letter]
        wishes += wish_at(state, word, way, line, cell)
        parts |= state.parts_of[state.owner[way ^ 1, cell, line]]

    move = _copy(state, draft, loose)
    placement = move.placements[move.count]
    placement.word, placement.way, placement.line, placement.start = word, way, line, start
    placement.cells = cells
    move.parts |= parts
    move.worth += state.word_worth[word] + crossed_worth + state.wish_worth * wishes
    move.bias += state.word_bias[word] - state.crossed_discount * crossed_worth
    _include(state, move, placement)
    return True


@compiled
def _copy(state: State, draft: Move, loose: int) -> Move:
    if loose:
        state.drafts[state.draft_count] = draft
        move = state.drafts[state.draft_count]
        state.draft_count += 1
    else:
        state.moves[state.move_count] = draft
        move = state.moves[state.move_count]
        state.move_count += 1
    move.loose = loose
    return move


@compiled
def _include(state: State, move: Move, placement: Placement) -> None:
    move.extent[placement.way] |= placement.cells
    move.extent[placement.way ^ 1] |= bits.single(placement.line)
    move.key += key_of(placement)
    move.contacts = contacts(state, placement)
    if move.count or move.loose:
        move.shared_corners -= new_corners(state, placement)
    move.count += 1

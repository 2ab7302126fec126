"""Which unused words can run through a letter on the board: all of them at once, in bit sets.

An *occurrence* is a letter of a word. Those of one kind of letter are numbered in *groups* of 64.
For each group, tables give the occurrences whose word starts or ends within so many cells, and
those whose word agrees with a given letter at a given offset. A few ANDs then test every word in
every position.
"""

from collections.abc import Sequence

import numpy as np

from gridwright.models.crossword.engines.beam.kernel.board import blocked
from gridwright.models.crossword.engines.beam.kernel.state import KINDS
from gridwright.models.jit import bits
from gridwright.models.jit.bits import BITS, NOTHING, ONE, Bits, signed
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, StateMemory

_QUERY_WORK = 25
"""Nominal nanoseconds, as is all work."""


def enter_words(state: StateMemory, texts: Sequence[Sequence[int]]) -> None:
    """Fill in the tables. Where too many words fit to try them all, the earlier ones are tried."""
    lengths = np.array([len(text) for text in texts])
    state["word_count"], state["longest"] = len(texts), lengths.max()
    state["length"] = lengths
    word, index = np.nonzero(np.arange(lengths.max()) < lengths[:, None])
    state["text"][word, index] = np.concatenate(texts)

    kinds = state["text"][word, index] % KINDS
    state["first_group"][1:] = np.cumsum(-(-np.bincount(kinds, minlength=KINDS) // BITS))
    numbers = np.zeros_like(word)
    for kind in np.unique(kinds):
        numbers[kinds == kind] = state["first_group"][kind] * BITS + np.arange(
            np.sum(kinds == kind)
        )
    group, place = np.divmod(numbers, BITS)
    state["group_of"][word, index], state["bit_of"][word, index] = group, place
    state["occurrence_word"][group, place], state["occurrence_index"][group, place] = word, index

    masks, rest = ONE << place.astype(np.uint64), lengths[word] - 1 - index
    groups = slice(state["first_group"][-1])
    np.bitwise_or.at(state["unused"], group, masks)
    for table, letters in (state["starts_within"], index), (state["ends_within"], rest):
        np.bitwise_or.at(table, (group, letters), masks)
        table[groups] = np.bitwise_or.accumulate(table[groups], axis=1)
    for offset in range(-lengths.max(), lengths.max() + 1):
        agrees = state["agrees"][BITS + offset]
        # A word also fits if it ends before the letter, with an empty cell between.
        if abs(offset) > 1:
            within = state["ends_within" if offset > 0 else "starts_within"]
            agrees[groups] = within[groups, abs(offset) - 2, None]
        reaches = (-index <= offset) & (offset <= rest)
        there = state["text"][word[reaches], index[reaches] + offset] % KINDS
        np.bitwise_or.at(agrees, (group[reaches], there), masks[reaches])


@compiled
def groups_of(state: State, letter: int) -> range:
    kind = letter & KINDS - 1
    return range(signed(state.first_group[kind]), signed(state.first_group[kind + 1]))


@compiled
def fitting(state: State, group: int, way: int, line: int, cell: int, barred: Bits) -> Bits:
    """The group's occurrences whose word fits this line when they lie on the letter in `cell`."""
    state.work_left -= _QUERY_WORK
    behind = natural(min(bits.distance_down(barred, cell) - 1, state.longest))
    ahead = natural(min(bits.distance_up(barred, cell) - 1, state.longest))
    fits = state.unused[group] & state.starts_within[group, behind]
    fits &= state.ends_within[group, ahead]
    letters = (
        state.filled[way, line]
        & bits.run_of(cell - behind, behind + 1 + ahead)
        & ~bits.single(cell)
    )
    while letters and fits:
        other = bits.lowest(letters)
        letters = bits.without_lowest(letters)
        kind = state.letter[way, line, other] & KINDS - 1
        fits &= state.agrees[natural(BITS + other - cell), group, kind]
    return fits


@compiled
def reaching(state: State, group: int, offset: int) -> Bits:
    """The group's occurrences whose word has a letter at this offset."""
    if offset > 0:
        return ~state.ends_within[group, natural(offset - 1)]
    return ~state.starts_within[group, natural(-offset - 1)]


@compiled
def joinable(state: State, way: int, line: int, cell: int) -> Bits:
    """The kinds of letter in an empty cell that a word could join to the letter beside it."""
    if state.joinable_version[way, line, cell] != state.version:
        state.joinable_version[way, line, cell] = state.version
        state.joinable[way, line, cell] = _next_letters(state, way ^ 1, cell, line)
    return state.joinable[way, line, cell]


@compiled
def _next_letters(state: State, way: int, line: int, cell: int) -> Bits:
    offset = 1 if state.filled[way, line] & bits.single(cell - 1) else -1
    anchor, barred, kinds = natural(cell - offset), blocked(state, way, line), NOTHING
    if barred & bits.single(cell):
        return kinds
    for group in groups_of(state, state.letter[way, line, anchor]):
        fits = fitting(state, group, way, line, anchor, barred) & reaching(state, group, offset)
        while fits:
            place = bits.lowest(fits)
            fits = bits.without_lowest(fits)
            index = natural(state.occurrence_index[group, place] + offset)
            kinds |= bits.single(state.text[state.occurrence_word[group, place], index] & KINDS - 1)
    return kinds

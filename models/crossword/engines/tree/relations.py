"""How two spots lie to each other."""

from typing import NamedTuple

import numpy as np

from gridwright.models.crossword.engines.tree.state import (
    COL,
    LAST_COL,
    LAST_ROW,
    NONE,
    ROW,
    RUNS_DOWN,
    WORD,
    BitSets,
    Flags,
    Lexicon,
    Numbers,
)
from gridwright.models.jit.compiled import inlined

CLASH, APART, CROSS, SIDE_BY_SIDE = range(4)
LIMB_BITS = 64


class SpotTable(NamedTuple):
    """Every spot of every word in a box, by number, and what can lie with what.

    A set of spots is a row of 64-bit limbs. Each word's spots begin a new limb.
    """

    lexicon: Lexicon
    spots: Numbers
    first_limb: Numbers
    """Of each word, and past the last."""
    must_cross: Flags
    twins: Flags
    """Equal words that no wish tells apart."""
    min_crossings: int
    is_related: Flags
    """Whether a spot's rows of the next two are filled in yet. Most are never needed."""
    compatible: BitSets
    crossing: BitSets


@inlined
def bit_of(spot: int) -> np.uint64:
    """A spot's bit in its limb."""
    return np.uint64(1) << np.uint64(spot % LIMB_BITS)


@inlined
def relation(lexicon: Lexicon, one: Numbers, other: Numbers) -> int:
    rows = max(other[ROW] - one[LAST_ROW], one[ROW] - other[LAST_ROW], 0)
    cols = max(other[COL] - one[LAST_COL], one[COL] - other[LAST_COL], 0)
    if rows + cols > 1:
        return APART
    if one[RUNS_DOWN] != other[RUNS_DOWN]:
        across, down = (other, one) if one[RUNS_DOWN] else (one, other)
        if rows + cols:
            return CLASH
        letter = lexicon.text[across[WORD], down[COL] - across[COL]]
        agree = letter >= 0 and letter == lexicon.text[down[WORD], across[ROW] - down[ROW]]
        return CROSS if agree else CLASH
    line, along = (COL, ROW) if one[RUNS_DOWN] else (ROW, COL)
    if one[line] == other[line]:
        return CLASH
    first, second = (one, other) if one[line] < other[line] else (other, one)
    shift = second[along] - first[along] + lexicon.text.shape[1]
    return SIDE_BY_SIDE if lexicon.may_touch[first[WORD], second[WORD], shift] else CLASH


@inlined
def relate(table: SpotTable, spot: int) -> None:
    """Fill in which spots are compatible with this one, and which of them cross it."""
    table.is_related[spot] = True
    word = table.spots[spot, WORD]
    for other in range(len(table.spots)):
        other_word = table.spots[other, WORD]
        if other_word not in (NONE, word):
            how = relation(table.lexicon, table.spots[spot], table.spots[other])
            limb, bit = other // LIMB_BITS, bit_of(other)
            if how == CROSS:
                table.crossing[spot, limb] |= bit
            if how == CROSS or (how != CLASH and not table.must_cross[word, other_word]):
                table.compatible[spot, limb] |= bit


@inlined
def cross(table: SpotTable, spot: int, other: int) -> bool:
    return bool(table.crossing[spot, other // LIMB_BITS] & bit_of(other))


@inlined
def joins(spot: Numbers, row: int, col: int, down: int) -> bool:
    """Whether a spot covers this cell and the next one in this direction."""
    return bool(
        (spot[RUNS_DOWN] == down)
        & (spot[ROW] <= row)
        & (spot[COL] <= col)
        & (row + down <= spot[LAST_ROW])
        & (col + 1 - down <= spot[LAST_COL])
    )

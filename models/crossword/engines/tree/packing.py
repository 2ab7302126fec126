"""A search for a layout in a box: depth first, with forward checking on bitsets.

At each step it finds a small set of spots of which any layout must use one, and tries each in turn.
A spot that has been tried is struck out for the later branches, so no layout is met twice.
"""

from typing import NamedTuple

import numpy as np

from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.engines.tree.spots import (
    CLASH,
    COL,
    CROSS,
    DEPTH,
    EXHAUSTED,
    FOUND,
    LAST_COL,
    LAST_ROW,
    NONE,
    PAUSED,
    ROW,
    RUNS_DOWN,
    WORD,
    WORK_LEFT,
    BitSets,
    Flags,
    Lexicon,
    Numbers,
    relation,
)
from gridwright.models.jit.bits import count_bits, lowest_bit
from gridwright.models.jit.compiled import entry_point, inlined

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
    """Whether a spot's rows of `compatible` and `crossing` are filled in. Most are never used."""
    compatible: BitSets
    crossing: BitSets


class SearchPath(NamedTuple):
    """Where the search is. At depth d, the first d spots of `chosen` are on the board."""

    chosen: Numbers
    crossings: Numbers
    possible: BitSets
    """The spots that agree with all those chosen, and that no earlier branch has covered."""
    crossing_over: BitSets
    """For each level k, the possible spots that cross more than k chosen ones."""
    branches: BitSets
    """The spots still to try. Any layout below this depth has one of them."""
    gap_count: Numbers
    gaps: Numbers
    """Touching letters that no word joins yet: the first one's row, column and direction."""
    is_placed: Flags
    counters: Numbers


@entry_point
def pack(table: SpotTable, path: SearchPath) -> int:
    """Go on until a layout stands in `chosen`, the tree is exhausted or the work is used up."""
    while path.counters[WORK_LEFT] > 0:
        path.counters[WORK_LEFT] -= TREES.work_per_step + TREES.work_per_limb * table.first_limb[-1]
        depth = path.counters[DEPTH]
        spot = _next_branch(table, path, depth)
        if spot == NONE:
            if depth == 0:
                return EXHAUSTED
            path.counters[DEPTH] -= 1
            path.is_placed[table.spots[path.chosen[depth - 1], WORD]] = False
            continue
        _choose(table, path, depth, spot)
        if depth + 1 == len(path.chosen):
            if _is_layout(table, path):
                return FOUND
            continue
        word = table.spots[spot, WORD]
        path.is_placed[word] = True
        if _find_branches(table, path, depth + 1):
            path.counters[DEPTH] += 1
        else:
            path.is_placed[word] = False
    return PAUSED


@inlined
def _first_spot(limb: int, bits: np.uint64) -> int:
    return int(limb * LIMB_BITS + np.int64(lowest_bit(bits)))


@inlined
def _next_branch(table: SpotTable, path: SearchPath, depth: int) -> int:
    for limb in range(table.first_limb[-1]):
        bits = path.branches[depth, limb]
        if bits:
            spot = _first_spot(limb, bits)
            path.branches[depth, limb] = bits ^ _bit_of(spot)
            return spot
    return NONE


@inlined
def _choose(table: SpotTable, path: SearchPath, depth: int, spot: int) -> None:
    """Fill in the next depth for this spot, and strike it out at this one."""
    if not table.is_related[spot]:
        _relate(table, spot)
        path.counters[WORK_LEFT] -= TREES.work_per_relation * len(table.spots)
    path.chosen[depth] = spot
    before, possible = path.possible[depth], path.possible[depth + 1]
    compatible = table.compatible[spot]
    for limb in range(len(possible)):
        possible[limb] = before[limb] & compatible[limb]

    # An equal word in the same place would only repeat this branch.
    word = table.spots[spot, WORD]
    offset = spot // LIMB_BITS - table.first_limb[word]
    for twin in range(len(path.chosen)):
        if table.twins[word, twin]:
            before[table.first_limb[twin] + offset] &= ~_bit_of(spot)
            path.branches[depth, table.first_limb[twin] + offset] &= ~_bit_of(spot)


@inlined
def _count(spots: BitSets, first_limb: int, end_limb: int) -> int:
    count = 0
    for limb in range(first_limb, end_limb):
        count += int(np.int64(count_bits(spots[limb])))
    return count


@inlined
def _find_branches(table: SpotTable, path: SearchPath, depth: int) -> bool:
    """Choose what to try at this depth, or say that nothing can succeed."""
    possible, branches, limbs = path.possible[depth], path.branches[depth], table.first_limb
    scarcest, fewest = NONE, len(table.spots) + 1
    for word in range(len(path.chosen)):
        if not path.is_placed[word]:
            count = _count(possible, limbs[word], limbs[word + 1])
            if count == 0:
                return False
            if count < fewest:
                scarcest, fewest = word, count
    _update_crossings(table, path, depth)
    if table.min_crossings and _most_crossings(table, path, depth) < table.min_crossings:
        return False
    _update_gaps(table, path, depth)

    # The layout is connected, so some further word crosses one that is placed.
    crossing = path.crossing_over[depth, 0]
    if path.gap_count[depth]:
        _keep_bridges(table, crossing, path.gaps[depth, 0], branches)
    elif _count(crossing, limbs[0], limbs[-1]) < TREES.crossing_preference * fewest:
        for limb in range(len(branches)):
            branches[limb] = crossing[limb]
    else:
        for limb in range(limbs[scarcest], limbs[scarcest + 1]):
            branches[limb] = possible[limb]
    return True


@inlined
def _keep_bridges(table: SpotTable, spots: BitSets, gap: Numbers, bridges: BitSets) -> None:
    for limb in range(len(spots)):
        bits = spots[limb]
        while bits:
            spot = _first_spot(limb, bits)
            if _joins(table.spots[spot], gap[0], gap[1], gap[2]):
                bridges[limb] |= _bit_of(spot)
            bits ^= _bit_of(spot)


@inlined
def _update_crossings(table: SpotTable, path: SearchPath, depth: int) -> None:
    spot = path.chosen[depth - 1]
    possible, crosses_spot = path.possible[depth], table.crossing[spot]
    for level in range(TREES.crossing_levels if table.min_crossings else 1):
        before, after = path.crossing_over[depth - 1, level], path.crossing_over[depth, level]
        one_short = path.crossing_over[depth - 1, level - 1] if level else possible
        for limb in range(len(possible)):
            after[limb] = (before[limb] | one_short[limb] & crosses_spot[limb]) & possible[limb]
    if table.min_crossings:
        path.crossings[depth] = path.crossings[depth - 1]
        for earlier in range(depth - 1):
            path.crossings[depth] += _cross(table, spot, path.chosen[earlier])


@inlined
def _most_crossings(table: SpotTable, path: SearchPath, depth: int) -> int:
    """An upper bound: those made, the most that each of r unplaced words adds, r²/4 among them."""
    most = path.crossings[depth] + (len(path.chosen) - depth) ** 2 // 4
    for word in range(len(path.chosen)):
        first, end = table.first_limb[word], table.first_limb[word + 1]
        level = 0
        while level < TREES.crossing_levels and _count(
            path.crossing_over[depth, level], first, end
        ):
            level += 1
        most += level if level < TREES.crossing_levels else table.lexicon.length[word]
    path.counters[WORK_LEFT] -= 2 * TREES.work_per_limb * table.first_limb[-1]
    return int(most)


@inlined
def _update_gaps(table: SpotTable, path: SearchPath, depth: int) -> None:
    """Update the gaps: keep those that the last word does not close, and add its own."""
    path.gap_count[depth] = 0
    for gap in path.gaps[depth - 1, : path.gap_count[depth - 1]]:
        _note_gap(table, path, depth, gap[0], gap[1], gap[2])
    last = table.spots[path.chosen[depth - 1]]
    line, first, end = (COL, ROW, LAST_ROW) if last[RUNS_DOWN] else (ROW, COL, LAST_COL)
    for earlier in range(depth - 1):
        other = table.spots[path.chosen[earlier]]
        if (other[RUNS_DOWN] == last[RUNS_DOWN]) & (abs(other[line] - last[line]) == 1):
            nearer = min(other[line], last[line])
            for along in range(max(last[first], other[first]), min(last[end], other[end]) + 1):
                row, col = (along, nearer) if last[RUNS_DOWN] else (nearer, along)
                _note_gap(table, path, depth, row, col, 1 - last[RUNS_DOWN])


@inlined
def _note_gap(
    table: SpotTable, path: SearchPath, depth: int, row: int, col: int, down: int
) -> None:
    for spot in path.chosen[:depth]:
        if _joins(table.spots[spot], row, col, down):
            return
    gap = path.gaps[depth, path.gap_count[depth]]
    gap[0], gap[1], gap[2] = row, col, down
    path.gap_count[depth] += 1


@inlined
def _is_layout(table: SpotTable, path: SearchPath) -> bool:
    """With every word placed: are there no gaps, enough crossings, and is it in one piece?"""
    count = len(path.chosen)
    _update_crossings(table, path, count)
    _update_gaps(table, path, count)
    if path.gap_count[count] or path.crossings[count] < table.min_crossings:
        return False
    reached, before = 1, 0
    while reached != before:
        before = reached
        for one in range(count):
            for other in range(count if reached >> one & 1 else 0):
                reached |= int(_cross(table, path.chosen[one], path.chosen[other])) << other
    return bool(reached == (1 << count) - 1)


@inlined
def _bit_of(spot: int) -> np.uint64:
    """A spot's bit in its limb."""
    return np.uint64(1) << np.uint64(spot % LIMB_BITS)


@inlined
def _relate(table: SpotTable, spot: int) -> None:
    """Fill in which spots are compatible with this one, and which of them cross it."""
    table.is_related[spot] = True
    word = table.spots[spot, WORD]
    for other in range(len(table.spots)):
        other_word = table.spots[other, WORD]
        if other_word not in (NONE, word):
            how = relation(table.lexicon, table.spots[spot], table.spots[other])
            limb, bit = other // LIMB_BITS, _bit_of(other)
            if how == CROSS:
                table.crossing[spot, limb] |= bit
            if how == CROSS or (how != CLASH and not table.must_cross[word, other_word]):
                table.compatible[spot, limb] |= bit


@inlined
def _cross(table: SpotTable, spot: int, other: int) -> bool:
    return bool(table.crossing[spot, other // LIMB_BITS] & _bit_of(other))


@inlined
def _joins(spot: Numbers, row: int, col: int, down: int) -> bool:
    """Whether a spot covers this cell and the next one in this direction."""
    return bool(
        (spot[RUNS_DOWN] == down)
        & (spot[ROW] <= row)
        & (spot[COL] <= col)
        & (row + down <= spot[LAST_ROW])
        & (col + 1 - down <= spot[LAST_COL])
    )

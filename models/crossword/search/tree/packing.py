"""A search for a layout in a box: depth first, with forward checking on bitsets.

At each step it finds a small set of spots of which any layout must use one, and tries each in turn.
A spot that has been tried is struck out for the later branches, so no layout is met twice.
"""

from typing import NamedTuple

from gridwright.models.crossword.search.compiled import count_bits, entry_point, inlined, lowest_bit
from gridwright.models.crossword.search.tree.relations import LIMB_BITS, Rules, cross, joins, relate
from gridwright.models.crossword.search.tree.state import (
    COL,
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
    Flags,
    Numbers,
)

CROSSING_LEVELS = 4

_WORK_PER_STEP = 25
_WORK_PER_LIMB = 1
_WORK_PER_RELATION = 3
_CROSSING_PREFERENCE = 1.5
"""Crossing spots are tried unless they outnumber some word's spots by this factor."""


class Path(NamedTuple):
    """Where the search is. At depth d, the first d spots of `chosen` are on the board."""

    chosen: Numbers
    crossings: Numbers
    possible: Numbers
    """The spots that agree with all those chosen, and that no earlier branch has covered."""
    crossing_over: Numbers
    """For each level k, the possible spots that cross more than k chosen ones."""
    branches: Numbers
    """The spots still to try. Any layout below this depth has one of them."""
    gap_count: Numbers
    gaps: Numbers
    """Touching letters that no word joins yet: the first one's row, column and direction."""
    is_placed: Flags
    counters: Numbers


@entry_point
def pack(rules: Rules, path: Path) -> int:
    """Go on until a layout stands in `chosen`, the tree is exhausted or the work is used up."""
    while path.counters[WORK_LEFT] > 0:
        path.counters[WORK_LEFT] -= _WORK_PER_STEP + _WORK_PER_LIMB * rules.first_limb[-1]
        depth = path.counters[DEPTH]
        spot = _next_branch(rules, path, depth)
        if spot == NONE:
            if depth == 0:
                return EXHAUSTED
            path.counters[DEPTH] -= 1
            path.is_placed[rules.spots[path.chosen[depth - 1], WORD]] = False
            continue
        _choose(rules, path, depth, spot)
        if depth + 1 == len(path.chosen):
            if _is_layout(rules, path):
                return FOUND
            continue
        word = rules.spots[spot, WORD]
        path.is_placed[word] = True
        if _find_branches(rules, path, depth + 1):
            path.counters[DEPTH] += 1
        else:
            path.is_placed[word] = False
    return PAUSED


@inlined
def _next_branch(rules: Rules, path: Path, depth: int) -> int:
    for limb in range(rules.first_limb[-1]):
        bits = path.branches[depth, limb]
        if bits:
            path.branches[depth, limb] = bits & (bits - 1)
            return int(limb * LIMB_BITS + lowest_bit(bits))
    return NONE


@inlined
def _choose(rules: Rules, path: Path, depth: int, spot: int) -> None:
    """Fill in the next depth for this spot, and strike it out at this one."""
    if not rules.is_related[spot]:
        relate(rules, spot)
        path.counters[WORK_LEFT] -= _WORK_PER_RELATION * len(rules.spots)
    path.chosen[depth] = spot
    before, possible = path.possible[depth], path.possible[depth + 1]
    compatible = rules.compatible[spot]
    for limb in range(len(possible)):
        possible[limb] = before[limb] & compatible[limb]

    # An equal word in the same place would only repeat this branch.
    word = rules.spots[spot, WORD]
    offset = spot // LIMB_BITS - rules.first_limb[word]
    for twin in range(len(path.chosen)):
        if rules.twins[word, twin]:
            before[rules.first_limb[twin] + offset] &= ~(1 << spot % LIMB_BITS)
            path.branches[depth, rules.first_limb[twin] + offset] &= ~(1 << spot % LIMB_BITS)


@inlined
def _count(spots: Numbers, first_limb: int, end_limb: int) -> int:
    count = 0
    for limb in range(first_limb, end_limb):
        count += count_bits(spots[limb])
    return count


@inlined
def _find_branches(rules: Rules, path: Path, depth: int) -> bool:
    """Choose what to try at this depth, or say that nothing can succeed."""
    possible, branches, limbs = path.possible[depth], path.branches[depth], rules.first_limb
    scarcest, fewest = NONE, len(rules.spots) + 1
    for word in range(len(path.chosen)):
        if not path.is_placed[word]:
            count = _count(possible, limbs[word], limbs[word + 1])
            if count == 0:
                return False
            if count < fewest:
                scarcest, fewest = word, count
    _update_crossings(rules, path, depth)
    if rules.min_crossings and _most_crossings(rules, path, depth) < rules.min_crossings:
        return False
    _update_gaps(rules, path, depth)

    # The layout is connected, so some further word crosses one that is placed.
    crossing = path.crossing_over[depth, 0]
    if path.gap_count[depth]:
        _keep_bridges(rules, crossing, path.gaps[depth, 0], branches)
    elif _count(crossing, limbs[0], limbs[-1]) < _CROSSING_PREFERENCE * fewest:
        for limb in range(len(branches)):
            branches[limb] = crossing[limb]
    else:
        for limb in range(limbs[scarcest], limbs[scarcest + 1]):
            branches[limb] = possible[limb]
    return True


@inlined
def _keep_bridges(rules: Rules, spots: Numbers, gap: Numbers, bridges: Numbers) -> None:
    for limb in range(len(spots)):
        bits = spots[limb]
        while bits:
            if joins(rules.spots[limb * LIMB_BITS + lowest_bit(bits)], gap[0], gap[1], gap[2]):
                bridges[limb] |= bits & -bits
            bits &= bits - 1


@inlined
def _update_crossings(rules: Rules, path: Path, depth: int) -> None:
    spot = path.chosen[depth - 1]
    possible, crosses_spot = path.possible[depth], rules.crossing[spot]
    for level in range(CROSSING_LEVELS if rules.min_crossings else 1):
        before, after = path.crossing_over[depth - 1, level], path.crossing_over[depth, level]
        one_short = path.crossing_over[depth - 1, level - 1] if level else possible
        for limb in range(len(possible)):
            after[limb] = (before[limb] | one_short[limb] & crosses_spot[limb]) & possible[limb]
    if rules.min_crossings:
        path.crossings[depth] = path.crossings[depth - 1]
        for earlier in range(depth - 1):
            path.crossings[depth] += cross(rules, spot, path.chosen[earlier])


@inlined
def _most_crossings(rules: Rules, path: Path, depth: int) -> int:
    """Those made, the most that each of the r other words can add to them, and r²/4 among those."""
    most = path.crossings[depth] + (len(path.chosen) - depth) ** 2 // 4
    for word in range(len(path.chosen)):
        first, end = rules.first_limb[word], rules.first_limb[word + 1]
        level = 0
        while level < CROSSING_LEVELS and _count(path.crossing_over[depth, level], first, end):
            level += 1
        most += level if level < CROSSING_LEVELS else rules.lexicon.length[word]
    path.counters[WORK_LEFT] -= 2 * _WORK_PER_LIMB * rules.first_limb[-1]
    return int(most)


@inlined
def _update_gaps(rules: Rules, path: Path, depth: int) -> None:
    """Carry over the gaps that the last word does not close, and add those beside it."""
    path.gap_count[depth] = 0
    for gap in path.gaps[depth - 1, : path.gap_count[depth - 1]]:
        _note_gap(rules, path, depth, gap[0], gap[1], gap[2])
    last = rules.spots[path.chosen[depth - 1]]
    line, first, end = (COL, ROW, LAST_ROW) if last[RUNS_DOWN] else (ROW, COL, LAST_COL)
    for earlier in range(depth - 1):
        other = rules.spots[path.chosen[earlier]]
        if (other[RUNS_DOWN] == last[RUNS_DOWN]) & (abs(other[line] - last[line]) == 1):
            nearer = min(other[line], last[line])
            for along in range(max(last[first], other[first]), min(last[end], other[end]) + 1):
                row, col = (along, nearer) if last[RUNS_DOWN] else (nearer, along)
                _note_gap(rules, path, depth, row, col, 1 - last[RUNS_DOWN])


@inlined
def _note_gap(rules: Rules, path: Path, depth: int, row: int, col: int, down: int) -> None:
    for spot in path.chosen[:depth]:
        if joins(rules.spots[spot], row, col, down):
            return
    gap = path.gaps[depth, path.gap_count[depth]]
    gap[0], gap[1], gap[2] = row, col, down
    path.gap_count[depth] += 1


@inlined
def _is_layout(rules: Rules, path: Path) -> bool:
    """With every word placed: are there no gaps, enough crossings, and is it in one piece?"""
    count = len(path.chosen)
    _update_crossings(rules, path, count)
    _update_gaps(rules, path, count)
    if path.gap_count[count] or path.crossings[count] < rules.min_crossings:
        return False
    reached, before = 1, 0
    while reached != before:
        before = reached
        for one in range(count):
            for other in range(count if reached >> one & 1 else 0):
                reached |= int(cross(rules, path.chosen[one], path.chosen[other])) << other
    return bool(reached == (1 << count) - 1)

"""How two spots lie to each other."""

from gridwright.models.crossword.compiled import compiled
from gridwright.models.crossword.tree.state import (
    COL,
    DOWN,
    LAST_COL,
    LAST_ROW,
    LIMB_BITS,
    NONE,
    ROW,
    WORD,
    Numbers,
    Rules,
)

CLASH, APART, CROSS, SIDE_BY_SIDE = range(4)


@compiled
def _relation(rules: Rules, one: Numbers, other: Numbers) -> int:
    rows = max(other[ROW] - one[LAST_ROW], one[ROW] - other[LAST_ROW], 0)
    cols = max(other[COL] - one[LAST_COL], one[COL] - other[LAST_COL], 0)
    if rows + cols > 1:
        return APART
    if one[DOWN] != other[DOWN]:
        across, down = (other, one) if one[DOWN] else (one, other)
        if rows + cols:
            return CLASH
        letter = rules.text[across[WORD], down[COL] - across[COL]]
        agree = letter >= 0 and letter == rules.text[down[WORD], across[ROW] - down[ROW]]
        return CROSS if agree else CLASH
    line, along = (COL, ROW) if one[DOWN] else (ROW, COL)
    if one[line] == other[line]:
        return CLASH
    first, second = (one, other) if one[line] < other[line] else (other, one)
    shift = second[along] - first[along] + rules.text.shape[1]
    return SIDE_BY_SIDE if rules.may_touch[first[WORD], second[WORD], shift] else CLASH


@compiled
def relate(rules: Rules, spot: int) -> None:
    """Fill in which spots are compatible with this one, and which of them cross it."""
    rules.is_related[spot] = True
    word = rules.spots[spot, WORD]
    for other in range(len(rules.spots)):
        other_word = rules.spots[other, WORD]
        if other_word not in (NONE, word):
            relation = _relation(rules, rules.spots[spot], rules.spots[other])
            limb, bit = other // LIMB_BITS, 1 << other % LIMB_BITS
            if relation == CROSS:
                rules.crossing[spot, limb] |= bit
            if relation == CROSS or (relation != CLASH and not rules.must_cross[word, other_word]):
                rules.compatible[spot, limb] |= bit


@compiled
def cross(rules: Rules, spot: int, other: int) -> bool:
    return bool(rules.crossing[spot, other // LIMB_BITS] >> other % LIMB_BITS & 1)


@compiled
def joins(spot: Numbers, row: int, col: int, down: int) -> bool:
    """Whether a spot covers this cell and the next one in this direction."""
    return bool(
        (spot[DOWN] == down)
        & (spot[ROW] <= row)
        & (spot[COL] <= col)
        & (row + down <= spot[LAST_ROW])
        & (col + 1 - down <= spot[LAST_COL])
    )

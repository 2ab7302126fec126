"""What the two compiled searches share. A spot is a row of numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.models.jit.compiled import inlined

Numbers = NDArray[np.int64]
BitSets = NDArray[np.uint64]
"""Unsigned, so that taking 1 from the highest bit is no overflow."""
Flags = NDArray[np.bool_]

NONE = -1
SPOT_COLUMNS = 6
WORD, ROW, COL, RUNS_DOWN, LAST_ROW, LAST_COL = range(SPOT_COLUMNS)
DEPTH, WORK_LEFT = range(2)
"""A search's counters."""
EXHAUSTED, FOUND, PAUSED = range(3)
"""How a call ends."""
CLASH, APART, CROSS, SIDE_BY_SIDE = range(4)
"""How two spots lie to each other."""


class Lexicon(NamedTuple):
    text: Numbers
    """Letters as numbers. A blank's is negative."""
    length: Numbers
    may_touch: Flags
    """Whether two words can lie side by side at a shift. Its index is the shift plus the longest
    word's length."""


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

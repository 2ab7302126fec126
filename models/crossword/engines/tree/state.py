"""What the two compiled searches share. A spot is a row of numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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


class Lexicon(NamedTuple):
    text: Numbers
    """Letters as numbers. A blank's is negative."""
    length: Numbers
    may_touch: Flags
    """By two words and a shift, as in an Adjacency. The shift is counted from minus the longest."""

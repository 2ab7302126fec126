"""The tree search's arrays.

Every spot of every word in the box has a number, and a set of spots is a row of 64-bit limbs. Each
word's spots begin a new limb. At depth d, the first d entries of `chosen` are on the board.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

LIMB_BITS = 64
NONE = -1
WORD, ROW, COL, DOWN, LAST_ROW, LAST_COL = range(6)
"""The columns of `Rules.spots`."""
DEPTH, WORK_LEFT = range(2)
"""The entries of `Path.counters`."""
CROSSING_LEVELS = 4


class Rules(NamedTuple):
    """What can lie with what."""

    spots: Numbers
    first_limb: Numbers
    """Of each word, and past the last."""
    text: Numbers
    """Letters as numbers. A blank's is negative."""
    length: Numbers
    may_touch: Flags
    """By two words and a shift, as in a Contact. The shift is counted from minus the longest."""
    must_cross: Flags
    twins: Flags
    """Equal words that no wish tells apart."""
    min_crossings: int
    is_related: Flags
    """Whether a spot's rows of the next two are filled in yet. Most are never needed."""
    compatible: Numbers
    crossing: Numbers


class Path(NamedTuple):
    """Where the search is. All but the last two have an entry for each depth."""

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
    """Touching letters that no word joins yet: the first one's row and column, and the direction."""
    is_placed: Flags
    counters: Numbers

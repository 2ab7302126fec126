"""All that the annealer knows, in one record, so that compiled code passes a single pointer.

The arrays are sized for the largest input. Pages that a smaller one never touches cost no memory.

A *cell* is an index into the box, row by row, with an empty border all round. A *lane* is 32 cells
abreast, one bit each: for across words 32 cells of a column, for down words 32 cells of a row. The
next lane holds the next cell of each of those 32 lines, so one AND tests a letter in 32 spots.
"""

from typing import Any, TypeAlias

import numpy as np

from gridwright.models.crossword.schema import MAX_SIDE, MAX_VERSIONS, MAX_WORD_LENGTH, MAX_WORDS
from gridwright.models.crossword.search.anneal.tuning import Tuning
from gridwright.models.crossword.search.compiled import compiled

HORIZONTAL, VERTICAL = 0, 1
NONE = -1
"""No word, no direction or no cell."""
EMPTY = 0
"""The letter of an empty cell."""
BLANK = 1
"""The letter of a kept space."""

LANE_BITS = 32
LANES_AT_ONCE = 16
"""The lane count is a multiple of this, so that vector loops leave no remainder."""
LETTER_PLANES = 64
"""Letters beyond this many share a plane, and are told apart when a spot is rated."""

_CELLS = (MAX_SIDE + 2) ** 2
_LANES_IN_USE = 2 * (MAX_SIDE // LANE_BITS + 1) * (MAX_SIDE + 1)
_LANES = ((_LANES_IN_USE + MAX_WORD_LENGTH) // LANES_AT_ONCE + 3) * LANES_AT_ONCE
_LETTERS = (MAX_WORDS, MAX_WORD_LENGTH)

_TASK = [
    ("word_count", "i8"),
    ("length", "i8", MAX_WORDS),
    ("text", "i4", _LETTERS),
    ("required", "u1", MAX_WORDS),
    ("min_words", "i8"),
    ("min_crossings", "i8"),
    ("wants_more_words", "?"),  # Whether a success raises min_words, rather than end the run.
    ("wants_more_crossings", "?"),
]
_WISHES = [
    ("pinned_direction", "i8", MAX_WORDS),
    ("pinned_cell", "i8", MAX_WORDS),
    ("anchored", "?"),
    ("max_aspect", "f8"),  # 0 for no limit.
    ("mate_count", "i8", MAX_WORDS),
    ("mates", "i2", _LETTERS),  # The words that each must cross.
    ("rival_count", "i8"),
    ("max_shared", "i8"),
    ("shared", "i8", MAX_VERSIONS),
    ("rivals_crossing", "u4", (MAX_WORDS, MAX_WORDS)),  # A bit for each rival where these cross.
]
_BOARD = [
    ("width", "i8"),
    ("height", "i8"),
    ("step", "i8", 2),  # From a cell to the next, in each direction.
    ("crossings", "i8"),
    ("start", "i8", MAX_WORDS),
    ("direction", "i8", MAX_WORDS),  # NONE while unplaced.
    ("unplaced_count", "i8"),
    ("unplaced", "i8", MAX_WORDS),
    ("unplaced_slot", "i8", MAX_WORDS),
    ("degree", "i8", MAX_WORDS),
    ("neighbours", "i2", _LETTERS),  # The words that each crosses.
    ("letter", "i4", _CELLS),
    ("owner", "i2", (_CELLS, 2)),  # The word through a cell in each direction.
]
_BITBOARDS = [
    ("inside", "u4", _LANES),
    ("filled", "u4", _LANES),
    ("free", "u4", _LANES),  # Empty, and with no letter on either side.
    ("crossable", "u4", _LANES * LETTER_PLANES),  # By letter: on a word of the other direction.
    ("fitting", "u4", _LANES),
    ("crossing", "u4", _LANES),
    ("free_is_stale", "?"),
    ("lane_count", "i8"),
    ("first_lane", "i8", 3),  # Of each direction, and past the last.
    ("lane_of", "u4", (_CELLS, 2)),
    ("bit_of", "u4", (_CELLS, 2)),
    ("first_cell", "i4", _LANES),  # Of each lane.
]
_MOVE = [
    ("changed_count", "i8"),
    ("changed", "i8", MAX_WORDS),  # The undo log.
    ("is_changed", "u1", MAX_WORDS),
    ("old_start", "i8", MAX_WORDS),
    ("old_direction", "i8", MAX_WORDS),
    ("loose_count", "i8"),
    ("loose", "i4", (2 * MAX_WORDS * MAX_WORD_LENGTH, 2)),  # Word and cell that lost a crossing.
    ("order", "i8", MAX_WORDS),
    ("urgency", "f8", MAX_WORDS),
    ("flood_count", "i8"),
    ("flooded_by", "i8", MAX_WORDS),
    ("flooded", "i8", MAX_WORDS + 1),
    ("island_count", "i8"),
]
_RUN = [
    *((name, "f8") for name in Tuning._fields),
    ("random_bits", "u8"),
    ("work_left", "i8"),  # In nominal nanoseconds.
    ("moves", "i8"),
    ("grudge", "f8", MAX_WORDS),  # Extra weight of a word that tends to stay unplaced.
    ("shortfall", "f8"),
    ("given_start", "i8", MAX_WORDS),
    ("given_direction", "i8", MAX_WORDS),
    ("found", "?"),
    ("found_start", "i8", MAX_WORDS),
    ("found_direction", "i8", MAX_WORDS),
]

# The bitboards come first, where they line up with the cache.
STATE = np.dtype([*_BITBOARDS, *_TASK, *_WISHES, *_BOARD, *_MOVE, *_RUN], align=True)
State: TypeAlias = Any


@compiled
def uniform(state: State) -> float:
    """A random number between 0 and 1, by xorshift."""
    bits = state.random_bits
    bits ^= bits << np.uint64(13)
    bits ^= bits >> np.uint64(7)
    bits ^= bits << np.uint64(17)
    state.random_bits = bits
    return float(np.int64(bits >> np.uint64(32)) + 0.5) * 2.0**-32


@compiled
def below(state: State, count: int) -> int:
    """A random whole number from 0 to count - 1."""
    return int(uniform(state) * count)

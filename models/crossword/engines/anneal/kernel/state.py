"""All that the annealer knows, in one record, so that compiled code passes a single pointer.

What would be large for the largest input is in tables, which are as long as the instance needs.

A *cell* is an index into the box, row by row, with an empty border all round. A *lane* is 32 cells
abreast, one bit each: for across words 32 cells of a column, for down words 32 cells of a row. The
next lane holds the next cell of each of those 32 lines, so one AND tests a letter in 32 spots.
"""

from typing import Any, TypeAlias

import numpy as np

from gridwright.models.crossword.engines.anneal.kernel.tables import table_of
from gridwright.models.crossword.engines.anneal.kernel.tuning import Tuning
from gridwright.models.crossword.schema import MAX_SIDE, MAX_WORD_LENGTH, MAX_WORDS
from gridwright.models.jit.compiled import compiled

HORIZONTAL, VERTICAL = 0, 1
NONE = -1
"""No word, no direction or no cell."""
EMPTY = 0
"""The letter of an empty cell."""
BLANK = 1
"""The letter of a kept space."""
TOP, LEFT, BOTTOM, RIGHT = range(4)

LANE_BITS = 32
LANES_AT_ONCE = 16
"""The lane count is a multiple of this, so that vector loops leave no remainder."""
LETTER_PLANES = 64
"""Letters beyond this many share a plane, and are told apart when a spot is rated."""
OVERRUN = MAX_WORD_LENGTH + 2
"""How far past the last lane the search for spots reads."""


def lanes_for(width: int, height: int) -> int:
    """Each band of 32 lines has a lane for each cell along them, then one as a wall."""
    lanes = -(-height // LANE_BITS) * (width + 1) + -(-width // LANE_BITS) * (height + 1)
    return -(-lanes // LANES_AT_ONCE) * LANES_AT_ONCE


def _record(*fields: tuple[Any, ...]) -> np.dtype[np.void]:
    return np.dtype(list(fields), align=True)


CELL = _record(
    ("letter", "i4"),
    ("owner", "i2", 2),  # The word through it in each direction.
    ("lane", "u4", 2),
    ("bit", "u4", 2),
)
TERM = _record(
    ("weight", "i8"),  # For a condition, the truth that it asks for.
    ("kind", "i4"),
    ("word", "i4"),
    ("other", "i4"),  # Word.
    ("row", "i4"),
    ("col", "i4"),
    ("letter", "i4"),
)
RULE = _record(
    ("first_term", "i4"),
    ("first_condition", "i4"),  # Among the terms, after those of the sum.
    ("end", "i4"),
    ("first_range", "i4"),
    ("end_range", "i4"),
    ("is_local", "?"),  # It names few words, and guides their choice of a spot.
    ("is_strict", "?"),  # Further words cannot mend it, so a spot that breaks it is refused.
    ("step", "f8"),  # How much one change to a layout is likely to move its sum.
)
RANGE = _record(("least", "i8"), ("most", "i8"))
LOOSE_END = _record(("word", "i4"), ("cell", "i4"))

_LANES = lanes_for(MAX_SIDE, MAX_SIDE) + (OVERRUN // LANES_AT_ONCE + 1) * LANES_AT_ONCE
_LETTERS = (MAX_WORDS, MAX_WORD_LENGTH)

# At fixed distances from each other, these need few tests for overlap before each vector loop.
_BITBOARDS = [
    ("inside", "u4", _LANES),
    ("filled", "u4", _LANES),
    ("free", "u4", _LANES),  # Empty, and with no letter on either side.
    ("fitting", "u4", _LANES),
    ("crossing", "u4", _LANES),
    ("crossable", table_of("u4")),  # By letter and lane: on a word of the other direction.
    ("first_cell", table_of("i4")),  # Of each lane.
    ("free_is_stale", "?"),
    ("lane_count", "i8"),
    ("first_lane", "i8", 3),  # Of each direction, and past the last.
]
_TASK = [
    ("word_count", "i8"),
    ("length", "i8", MAX_WORDS),
    ("text", "i4", _LETTERS),
    ("required", "u1", MAX_WORDS),
    ("is_spare", "u1", MAX_WORDS),  # Tried in some moves only.
    ("least_degree", "u1", MAX_WORDS),  # With fewer crossings, a spare word is of no use.
    ("worth", "f8", MAX_WORDS),  # In the score.
    ("precedence", "f8", MAX_WORDS),  # In the order of insertion.
    ("min_words", "i8"),
    ("min_crossings", "i8"),
    ("gain", "i8", MAX_WORDS),  # The objective is this for each placed word, and the first terms.
    ("objective_terms", "i8"),
    ("objective_reward", "f8"),
    ("objective_step", "f8"),
    ("min_value", "i8"),
    ("wants_more", "?"),  # Whether a success raises min_value, rather than end the run.
]
_WISHES = [
    ("pinned_direction", "i8", MAX_WORDS),
    ("pinned_cell", "i8", MAX_WORDS),
    ("anchored", "?"),  # Some word is pinned to a cell.
    ("cornered", "?"),  # The layout must reach the box's first row and column.
    ("floats", "?"),  # Rows and columns count from the layout's edges, and not from `origin`.
    ("origin", "i8", 2),
    ("needs_edges", "?"),
    ("max_aspect", "f8"),  # 0 for no limit.
    ("closed", table_of("?")),  # The cells that may hold no letter.
    ("rules", table_of(RULE)),
    ("terms", table_of(TERM)),
    ("ranges", table_of(RANGE)),
    ("guides", table_of("i4")),  # The local rules of each word in turn.
    ("first_guide", "i4", MAX_WORDS + 1),
    ("broken", table_of("i4")),
    ("broken_count", "i8"),
]
_BOARD = [
    ("width", "i8"),
    ("height", "i8"),
    ("step", "i8", 2),  # From a cell to the next, in each direction.
    ("cells", table_of(CELL)),
    ("start", "i8", MAX_WORDS),
    ("direction", "i8", MAX_WORDS),  # NONE while unplaced.
    ("roster", "i8", MAX_WORDS),  # The waiting words, the placed, then the unplaced spares.
    ("roster_slot", "i8", MAX_WORDS),
    ("first_placed", "i8"),
    ("first_idle", "i8"),
    ("degree", "i8", MAX_WORDS),
    ("neighbours", "i2", _LETTERS),  # The words that each crosses.
    ("crossings", "i8"),
    ("crossings_at", table_of("i4")),  # By letter.
    ("placed_worth", "f8"),
    ("placed_gain", "i8"),
    ("edges", "i8", 4),  # The outermost lines with a letter, as last measured.
    ("accepted_edges", "i8", 4),
]
_MOVE = [
    ("changed_count", "i8"),
    ("changed", "i8", MAX_WORDS),  # The undo log.
    ("is_changed", "u1", MAX_WORDS),
    ("old_start", "i8", MAX_WORDS),
    ("old_direction", "i8", MAX_WORDS),
    ("loose_count", "i8"),
    ("loose", table_of(LOOSE_END)),  # Where a word lost a crossing.
    ("queued", "i8"),
    ("order", "i8", MAX_WORDS),
    ("urgency", "f8", MAX_WORDS),
    ("flood_count", "i8"),
    ("flooded_by", "i8", MAX_WORDS),
    ("flooded", "i8", MAX_WORDS + 1),
    ("island_count", "i8"),
]
_RUN = [
    *Tuning.__annotations__.items(),
    ("random_bits", "u8"),
    ("work_left", "i8"),  # In nominal nanoseconds.
    ("work_when_finds_count", "i8"),
    ("moves", "i8"),
    ("grudge", table_of("f8")),  # The extra weight of each word, and then of each rule.
    ("score", "f8"),
    ("shortfall", "f8"),
    ("given_start", "i8", MAX_WORDS),
    ("given_direction", "i8", MAX_WORDS),
    ("found", "?"),
    ("found_start", "i8", MAX_WORDS),
    ("found_direction", "i8", MAX_WORDS),
]

# The bitboards come first, where they line up with the cache.
STATE = _record(*_BITBOARDS, *_TASK, *_WISHES, *_BOARD, *_MOVE, *_RUN)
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

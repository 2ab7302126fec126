"""The annealer's state.

A *cell* is an index into the box, row by row, with an empty border all round. A *lane* is 32 cells
side by side, a bit each: for across words 32 cells of a column, for down words 32 of a row. The
next lane holds the next cell of each of those 32 lines, so one AND tests a letter in 32 spots.
"""

from enum import IntEnum

from gridwright.models.crossword.engines.anneal.parameters import Tuning
from gridwright.models.crossword.schema import MAX_SIDE, MAX_WORD_LENGTH, MAX_WORDS
from gridwright.models.jit.state import record_type, state_type, table_of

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
LAST_CONTENT_BIT = 62
"""`allowed` has a bit for EMPTY and for each letter's code. Higher codes share this bit."""
STEP = 64
"""Distances are whole numbers. This one takes about as much search to close as one crossing."""


class Operation(IntEnum):
    """What a node makes of its terms."""

    SUM, MIN, MAX, PRODUCT = range(4)
    WITHIN = 4
    """1 if their sum lies in the node's range, else 0."""
    DISTANCE = 5
    """0 if their sum lies in the node's range, else at least STEP."""


class Source(IntEnum):
    """What a term reads: an earlier node, or the kind of handle with the same name."""

    NODE, PLACED, ROW, COL, DOWN, CROSSINGS, CROSSES, FILLED, LETTER = range(9)
    CROSSINGS_AT, INTERSECTIONS, WIDTH, HEIGHT, AREA, SIDE = range(9, 15)


def lanes_for(width: int, height: int) -> int:
    """Each band of 32 lines has a lane for each cell along them, then one as a wall."""
    lanes = -(-height // LANE_BITS) * (width + 1) + -(-width // LANE_BITS) * (height + 1)
    return -(-lanes // LANES_AT_ONCE) * LANES_AT_ONCE


CELL = record_type(
    ("letter", "i4"),
    ("owner", "i2", 2),  # The word through it in each direction.
    ("lane", "u4", 2),
    ("bit", "u4", 2),
)
TERM = record_type(
    ("weight", "i8"),
    ("source", "i4"),  # A Source. The fields below say which node, words, cell or letter it reads.
    ("node", "i4"),
    ("word", "i4"),
    ("other_word", "i4"),
    ("row", "i4"),
    ("col", "i4"),
    ("letter", "i4"),
    ("is_boolean", "?"),
)
NODE = record_type(
    ("operation", "i4"),
    ("first_term", "i4"),
    ("end_term", "i4"),
    ("constant", "i8"),  # What it starts from, before the first term.
    ("least", "i8"),  # The range of a comparison.
    ("most", "i8"),
    ("scale", "f8"),  # The distance for each unit by which the sum misses that range.
)
RULE = record_type(
    ("first_node", "i4"),
    ("root", "i4"),  # Its last node, whose value is the rule's distance from holding.
    ("is_local", "?"),  # It names few words, so it is checked for each spot of those words.
    ("is_strict", "?"),  # Further words cannot repair it, so a spot that breaks it is refused.
)
LOOSE_END = record_type(("word", "i4"), ("cell", "i4"))

_LANES = lanes_for(MAX_SIDE, MAX_SIDE) + (OVERRUN // LANES_AT_ONCE + 1) * LANES_AT_ONCE
_LETTERS = (MAX_WORDS, MAX_WORD_LENGTH)

# These arrays are at fixed offsets, so vector loops need few checks that they overlap.
_BITBOARDS = [
    ("inside", "u4", _LANES),
    ("filled", "u4", _LANES),
    ("free", "u4", _LANES),  # Empty, and with no letter on either side.
    ("fitting", "u4", _LANES),
    ("crossing", "u4", _LANES),
    # By letter and lane: the cells with that letter in a word of the other direction.
    ("crossable", table_of("u4")),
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
    ("gain", "i8", MAX_WORDS),  # The objective is this for each placed word, plus a node.
    ("objective_root", "i8"),  # That node, or NONE. The objective's nodes come first.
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
    ("allowed", table_of("i8")),  # By cell, what rules allow it to hold. Empty with no such rule.
    ("rules", table_of(RULE)),
    ("terms", table_of(TERM)),
    ("nodes", table_of(NODE)),
    ("values", table_of("i8")),  # Of each node, when it was last evaluated.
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
    ("loose", table_of(LOOSE_END)),  # Letters that lost a crossing, and may now touch illegally.
    ("is_lenient", "?"),  # In this move, a spot that breaks a strict rule only has a penalty.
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
    ("report_below_work", "i8"),  # A layout counts as found only once less work is left.
    ("moves", "i8"),
    ("extra_penalty", table_of("f8")),  # For leaving out each word, then breaking each rule.
    ("score", "f8"),
    ("shortfall", "f8"),
    ("given_start", "i8", MAX_WORDS),
    ("given_direction", "i8", MAX_WORDS),
    ("found", "?"),
    ("found_start", "i8", MAX_WORDS),
    ("found_direction", "i8", MAX_WORDS),
]

# The bitboards come first, where they line up with the cache.
STATE = state_type(*_BITBOARDS, *_TASK, *_WISHES, *_BOARD, *_MOVE, *_RUN)

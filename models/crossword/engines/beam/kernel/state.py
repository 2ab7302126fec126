"""The beam search's state.

The arrays are sized for the largest input. Pages that a smaller one never touches cost no memory.

The board is held twice, once for each *way* that a word may run. A *line* is a row for across words
and a column for down words, and a set of its cells is one integer. So one piece of code serves both
ways: the cell at `[way, line, cell]` is also at `[1 - way, cell, line]`.
"""

from typing import TypeAlias

from gridwright.models.crossword.engines.beam.parameters import BeamParameters
from gridwright.models.crossword.schema import MAX_WORDS
from gridwright.models.jit.bits import BITS
from gridwright.models.jit.state import Record, record_type, state_type

MARGIN = 2
"""Lines that stay empty on each side of the board, so that every cell in use has neighbours."""
BOARD_SIDE = BITS - 2 * MARGIN
BLANK = 0
"""The letter of a kept space."""
KINDS = BITS
"""Letters are indexed by their code modulo this, and told apart when a word is tried."""
MOVE_WORDS = 4
"""The most words in a move: one, and those that it takes to close its blocks."""
LEVELS, MAX_BEAM_WIDTH = 512, 8
"""A large board takes several steps to fill, since a step ends at the last level."""
MAX_OPTIONS = 400
"""The most moves that a node knows of. The limit binds only in wide open spaces."""
MAX_DRAFTS = 256
"""The most unfinished moves that are stored. Any more are not tried."""
FIRST_PART, SECOND_PART, BOTH_PARTS = 1, 2, 3
"""Bit sets of the one or two connected parts that remain when words are removed."""

_NODES = LEVELS * MAX_BEAM_WIDTH
_GROUPS = MAX_WORDS * BOARD_SIDE // BITS + KINDS
_LAID = BOARD_SIDE * (BOARD_SIDE + 1)
"""The most words that the board can hold: one for every two cells of each line."""

PLACEMENT = record_type(
    ("cells", "u8"), ("word", "u2"), ("way", "u1"), ("line", "u1"), ("start", "u1")
)
"""A word in its line."""

MOVE = record_type(
    ("extent", "u8", 2),  # The columns and the rows that its words lie in.
    ("key", "u8"),  # The sum of its placements' hashes.
    ("worth", "f4"),
    ("bias", "f4"),  # What the beam adds to its worth, to rank it.
    ("count", "u1"),
    ("parts", "u1"),  # The parts that it is attached to.
    ("loose", "u1"),  # Pairs of letters that touch and are in no word. A *draft* has some.
    ("contacts", "u2"),  # Letters under and beside its words, when it was found.
    ("shared_corners", "i2"),  # Corners that two of its words touch.
    ("placements", PLACEMENT, MOVE_WORDS),
)

NODE = record_type(
    ("extent", "u8", 2),
    ("key", "u8"),
    ("worth", "f4"),
    ("bias", "f4"),
    ("rank", "f4"),
    ("footprint", "u4"),  # The corners of cells that its letters touch.
    ("is_split", "?"),  # No move on its path has joined the two parts.
    ("parent", "u4"),
    ("move", "u4"),
    ("first_option", "u4"),
    ("end_option", "u4"),
)
"""A layout in the beam: its parent's, and one move."""

LAYOUT = record_type(
    ("worth", "f8"),
    ("footprint", "i8"),
    ("count", "i8"),
    ("placements", PLACEMENT, _LAID),
)

_BOARD = [
    ("along", "u8", (2, BITS)),  # The cells of a line that are in a word of that line.
    ("crosswise", "u8", (2, BITS)),  # Those that are in a word of the other way.
    ("filled", "u8", (2, BITS)),  # The cells with a letter.
    ("walls", "u8", (2, BITS)),  # The cells outside the shape.
    ("window", "u8", 2),  # The columns and the rows that the frame can still float over.
    ("letter", "u4", (2, BITS, BITS)),  # Stale in empty cells.
    ("owner", "u2", (2, BITS, BITS)),  # The word of the line in a cell. Stale if there is none.
    ("version", "i8"),  # Counts changes to the board, to tell when `joinable` is out of date.
    ("joinable_version", "i8", (2, BITS, BITS)),
    ("joinable", "u8", (2, BITS, BITS)),
    ("is_placed", "u1", MAX_WORDS),
    ("parts_of", "u1", MAX_WORDS),  # The parts that a placed word is attached to.
]
_TASK = [
    ("frame", "i8", 2),
    ("shape", "i8", 2),  # Its columns and rows. 0 without one.
    ("word_count", "i8"),
    ("length", "u1", MAX_WORDS),
    ("text", "u4", (MAX_WORDS, BOARD_SIDE)),
    ("word_worth", "f4", MAX_WORDS),
    ("letter_worth", "f4", MAX_WORDS * BOARD_SIDE),  # When crossed.
    ("promise", "f4", MAX_WORDS),  # The worth of a word's letters, if all were crossed.
    ("word_score", "i8", MAX_WORDS),  # Worth guides the search; score says which layout is best.
    ("letter_score", "i8", MAX_WORDS * BOARD_SIDE),
    ("wish", "i1", (MAX_WORDS, MAX_WORDS)),  # 1 for words that must cross, -1 if they must not.
    ("wish_score", "i8"),
    ("needed_worth", "f8"),  # The extra worth of all required words and crossings.
]
_LEXICON = [
    ("longest", "i8"),
    ("first_group", "u4", KINDS + 1),
    ("unused", "u8", _GROUPS),
    ("occurrence_word", "u2", (_GROUPS, BITS)),
    ("occurrence_index", "u1", (_GROUPS, BITS)),
    ("group_of", "u2", (MAX_WORDS, BOARD_SIDE)),
    ("bit_of", "u1", (MAX_WORDS, BOARD_SIDE)),
    ("starts_within", "u8", (_GROUPS, BITS + 1)),
    ("ends_within", "u8", (_GROUPS, BITS + 1)),
    # The size is odd, so that rows fall in different cache sets.
    ("agrees", "u8", (2 * BITS, _GROUPS + 1 - _GROUPS % 2, KINDS)),
]
_BEAM = [
    ("word_bias", "f4", MAX_WORDS),
    ("density", "f8"),  # The current layout's worth per corner, without `needed_worth`.
    ("at_node", "u4"),  # The node whose layout is on the board.
    ("path", "u4", LEVELS),
    ("last_level", "i8"),
    ("level_size", "u1", LEVELS),
    ("level_floor", "f4", LEVELS),  # The lowest rank in each level.
    ("nodes", NODE, _NODES),
    ("best_node", NODE, 1),
    ("ruined_key", "u8"),
    ("option_count", "u4"),
    ("options", "u4", (_NODES + 1) * MAX_OPTIONS),
    ("move_count", "u4"),
    ("move_limit", "u4"),
    ("moves", MOVE, (_NODES + 1) * MAX_OPTIONS),
    ("draft_count", "u4"),
    ("drafts", MOVE, MAX_DRAFTS),
    ("no_move", MOVE, 1),
    ("open_draft", MOVE, 1),
]
_RUIN = [
    ("is_split", "?"),  # The trial layout is in two parts.
    ("distance", "f4", _LAID),
    ("order", "u2", _LAID),
    ("part", "i2", _LAID),
    ("queue", "u2", _LAID),
    ("slot", "u2", MAX_WORDS),  # Of a word in `order`.
]
_RUN = [
    *((name, "f8") for name in BeamParameters._fields),
    ("record_score", "i8"),
    ("layouts", LAYOUT, 3),
]
CURRENT, TRIAL, RECORD = range(3)
"""The three layouts: the chain's present one, the one on the board, and the best so far."""

STATE = state_type(*_BOARD, *_TASK, *_LEXICON, *_BEAM, *_RUIN, *_RUN)
Placement: TypeAlias = Record
Move: TypeAlias = Record
Node: TypeAlias = Record
Placements: TypeAlias = Record
"""A record of type LAYOUT."""

"""All that the search knows, in one record, so that compiled code passes a single pointer.

The arrays are sized for the largest input. Pages that a smaller one never touches cost no memory.

The board is held twice, once for each *way* that a word may run. A *line* is a row for across words
and a column for down words, and a set of its cells is one integer. So one piece of code serves both
ways: the cell at `[way, line, cell]` is also at `[1 - way, cell, line]`.
"""

import mmap
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridwright.models.crossword.engines.beam.kernel.bits import BITS, signed
from gridwright.models.crossword.engines.beam.parameters import BeamParameters
from gridwright.models.crossword.schema import MAX_WORDS
from gridwright.models.jit.compiled import compiled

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
"""Waiting to be closed. Any more are not tried."""
FIRST_PART, SECOND_PART, BOTH_PARTS = 1, 2, 3
"""Sets of the parts that a ruin leaves."""

_MULTIPLIER = np.uint64(6364136223846793005)
"""Knuth's, for a linear congruential generator."""
_NODES = LEVELS * MAX_BEAM_WIDTH
_GROUPS = MAX_WORDS * BOARD_SIDE // BITS + KINDS
_LAID = BOARD_SIDE * (BOARD_SIDE + 1)
"""The most words that the board can hold: one for every two cells of each line."""

PLACEMENT = np.dtype(
    [("cells", "u8"), ("word", "u2"), ("way", "u1"), ("line", "u1"), ("start", "u1")], align=True
)
"""A word in its line."""

MOVE = np.dtype(
    [
        ("extent", "u8", 2),  # The columns and the rows that its words lie in.
        ("key", "u8"),  # The sum of its placements' hashes.
        ("worth", "f4"),
        ("bias", "f4"),  # What the beam adds to its worth, to rank it.
        ("count", "u1"),
        ("parts", "u1"),  # Those that it hangs on.
        ("loose", "u1"),  # Pairs of letters that touch and are in no word. A *draft* has some.
        ("contacts", "u2"),  # Letters under and beside its words, when it was found.
        ("shared_corners", "i2"),  # Those that its words would count twice.
        ("placements", PLACEMENT, MOVE_WORDS),
    ],
    align=True,
)

NODE = np.dtype(
    [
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
    ],
    align=True,
)
"""A layout in the beam: its parent's, and one move."""

LAYOUT = np.dtype(
    [
        ("worth", "f8"),
        ("footprint", "i8"),
        ("count", "i8"),
        ("placements", PLACEMENT, _LAID),
    ],
    align=True,
)

_BOARD = [
    ("along", "u8", (2, BITS)),  # The cells of a line that are in a word of that line.
    ("athwart", "u8", (2, BITS)),  # Those that are in a word of the other way.
    ("filled", "u8", (2, BITS)),  # Either.
    ("walls", "u8", (2, BITS)),  # Those outside the shape.
    ("window", "u8", 2),  # The columns and the rows that the frame can still float over.
    ("letter", "u4", (2, BITS, BITS)),  # Stale in empty cells.
    ("owner", "u2", (2, BITS, BITS)),  # The word of the line in a cell. Stale if there is none.
    ("version", "i8"),  # Of the board. It dates what `joinable` holds.
    ("joinable_version", "i8", (2, BITS, BITS)),
    ("joinable", "u8", (2, BITS, BITS)),
    ("is_placed", "u1", MAX_WORDS),
    ("parts_of", "u1", MAX_WORDS),  # Those that a placed word hangs on.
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
    ("needed_worth", "f8"),  # The part of the words' worth that is for being needed.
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
    ("agrees", "u8", (2 * BITS, _GROUPS + 1 - _GROUPS % 2, KINDS)),  # Odd, to spread in the cache.
]
_BEAM = [
    ("word_bias", "f4", MAX_WORDS),
    ("density", "f8"),  # The current layout's worth for each corner, needs aside.
    ("at_node", "u4"),  # The one whose layout is on the board.
    ("path", "u4", LEVELS),
    ("last_level", "i8"),
    ("level_size", "u1", LEVELS),
    ("level_floor", "f4", LEVELS),  # The rank that it takes to get in.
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
    ("random_bits", "u8"),
    ("work_left", "i8"),  # In nominal nanoseconds.
    ("steps", "i8"),
    ("record_score", "i8"),
    ("layouts", LAYOUT, 3),
]
CURRENT, TRIAL, RECORD = range(3)
"""The layouts: where the chain stands, what is on the board, and the best that it has seen."""

STATE = np.dtype([*_BOARD, *_TASK, *_LEXICON, *_BEAM, *_RUIN, *_RUN], align=True)
State: TypeAlias = Any
Placement: TypeAlias = Any
Move: TypeAlias = Any
Node: TypeAlias = Any
Placements: TypeAlias = Any
"""A record of type LAYOUT."""


def new_states() -> NDArray[np.void]:
    """An array of one state, since passing a bare record to numba takes time for each byte.

    It is zeroed memory from the system, which provides each page only when it is first used.
    """
    return np.frombuffer(mmap.mmap(-1, STATE.itemsize, access=mmap.ACCESS_COPY), STATE)


@compiled
def uniform(state: State) -> float:
    """A random number between 0 and 1: the upper half of a linear congruential generator's."""
    state.random_bits = state.random_bits * _MULTIPLIER + np.uint64(1)
    return float(signed(state.random_bits >> np.uint64(32)) + 0.5) * 2.0**-32


@compiled
def below(state: State, count: int) -> int:
    return int(uniform(state) * count)

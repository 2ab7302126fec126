"""Putting words on the board and lifting them, and what a line's cells say about a further word."""

import numpy as np

from gridwright.models.crossword.engines.beam.kernel.state import BOARD_SIDE, MARGIN, Placement
from gridwright.models.jit import bits
from gridwright.models.jit.bits import ONE, Bits, signed
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State

_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
"""2⁶⁴ over the golden ratio, which scatters numbers that are close together."""


@compiled
def toggle(state: State, placement: Placement) -> None:
    """Put a word on the board or, if it lies there, lift it."""
    word, way, line = placement.word, placement.way, placement.line
    other = way ^ 1
    state.is_placed[word] ^= 1
    state.along[way, line] ^= placement.cells
    state.filled[way, line] = state.along[way, line] | state.crosswise[way, line]
    for index in range(signed(state.length[word])):
        cell = natural(placement.start + index)
        state.crosswise[other, cell] ^= bits.single(line)
        state.filled[other, cell] = state.along[other, cell] | state.crosswise[other, cell]
        state.letter[way, line, cell] = state.letter[other, cell, line] = state.text[word, index]
        state.owner[way, line, cell] = word
        state.unused[state.group_of[word, index]] ^= bits.single(state.bit_of[word, index])
    state.version += 1


@compiled
def float_frame(state: State, columns: Bits, rows: Bits) -> None:
    """Allow further words wherever the frame could lie around a layout with this extent."""
    for way, extent in enumerate((columns, rows)):
        slack = state.frame[way] - bits.size(extent)
        first = max(bits.lowest(extent) - slack, MARGIN)
        end = min(bits.lowest(extent) + state.frame[way], MARGIN + BOARD_SIDE)
        state.window[way] = bits.run_of(first, end - first)


@compiled
def blocked(state: State, way: int, line: int) -> Bits:
    """The cells that no further word of this line may take."""
    ends = state.crosswise[way, natural(line - 1)] | state.crosswise[way, natural(line + 1)]
    outside = state.walls[way, line] | ~state.window[way]
    return bits.widened(state.along[way, line]) | (ends & ~state.filled[way, line]) | outside


@compiled
def neighbours(state: State, way: int, line: int) -> tuple[Bits, Bits]:
    """The filled cells of the line before, and of the line after."""
    return state.filled[way, natural(line - 1)], state.filled[way, natural(line + 1)]


@compiled
def crossings(state: State, placement: Placement) -> Bits:
    return placement.cells & state.crosswise[placement.way, placement.line]


@compiled
def wish_at(state: State, word: int, way: int, line: int, cell: int) -> int:
    """Whether a wish requires or forbids this word to cross the word that it meets in a cell."""
    return int(state.wish[word, state.owner[way ^ 1, cell, line]])


@compiled
def worth_and_score(state: State, placement: Placement) -> tuple[float, int]:
    """The worth and the score of a word, and of its crossings with the words on the board."""
    word, way, line = placement.word, signed(placement.way), signed(placement.line)
    worth, score = float(state.word_worth[word]), state.word_score[word]
    crossed = crossings(state, placement)
    while crossed:
        cell = bits.lowest(crossed)
        crossed = bits.without_lowest(crossed)
        letter, wish = state.letter[way, line, cell], wish_at(state, word, way, line, cell)
        worth += state.letter_worth[letter] + state.wish_worth * wish
        score += state.letter_score[letter] + state.wish_score * wish
    return worth, score


@compiled
def contacts(state: State, placement: Placement) -> int:
    """How many letters lie under a word that is not yet placed, at its ends and along its sides."""
    cells, own = placement.cells, state.filled[placement.way, placement.line]
    before, after = neighbours(state, placement.way, placement.line)
    return (
        bits.size(bits.widened(cells) & own) + bits.size(cells & before) + bits.size(cells & after)
    )


@compiled
def new_corners(state: State, placement: Placement) -> int:
    """What a word would add to the footprint: the corners of its cells that no letter touches."""
    own = state.filled[placement.way, placement.line]
    before, after = neighbours(state, placement.way, placement.line)
    corners = _corners(placement.cells)
    return bits.size(corners & ~_corners(own | before)) + bits.size(
        corners & ~_corners(own | after)
    )


@compiled
def _corners(cells: Bits) -> Bits:
    return cells | cells << ONE


@compiled
def key_of(placement: Placement) -> Bits:
    """A hash. Summed over a layout, it does not depend on the order of the words."""
    number = ((placement.word * 2 + placement.way) * 256 + placement.line) * 256 + placement.start
    key = np.uint64(number) * _ODD_MULTIPLIER
    return (key ^ key >> np.uint64(32)) * key

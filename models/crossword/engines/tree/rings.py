"""A search for layouts with many crossings, in the whole plane, that builds their rings first.

Think of words as vertices and crossings as edges. Any layout can be taken apart, staying in one
piece, by always removing a dead end if there is one, and otherwise a word with the fewest
crossings. A word with two is taken from the end of its chain, whose other words then fall as dead
ends. Run backwards, that builds the layout in two phases:

1. *Ears.* Each word crosses the one before it, until one closes a ring. This repeats until there
   are enough rings.
2. *Completion.* The remaining words are added anywhere, in breadth-first order.

A word with the fewest crossings has few, so every stage must already have many. `crossings_needed`
says how many, and nearly every partial layout falls short.
"""

from math import isqrt
from typing import NamedTuple

from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.engines.tree.spots import (
    CLASH,
    COL,
    CROSS,
    DEPTH,
    EXHAUSTED,
    FOUND,
    LAST_COL,
    LAST_ROW,
    NONE,
    PAUSED,
    ROW,
    RUNS_DOWN,
    SIDE_BY_SIDE,
    WORD,
    WORK_LEFT,
    Flags,
    Lexicon,
    Numbers,
    relation,
)
from gridwright.models.jit.bits import count_bits
from gridwright.models.jit.compiled import entry_point, inlined

OTHER_WORD, OWN_LETTER, OTHER_LETTER, NEXT_WORDS_HOOK = range(4)
"""The columns of `RingSearchState.hooks`."""


class RingSearchState(NamedTuple):
    """The ways to cross each word, and where the search is. At depth d, d words are placed."""

    hooks: Numbers
    """A hook is one way for another word to cross a given word, its host."""
    first_hook: Numbers
    """Of each word, and past the last."""
    needed: Numbers
    """The fewest crossings at each depth."""
    spots: Numbers
    """In the order of placing."""
    host: Numbers
    """At each depth, the place in `spots` of the word being crossed."""
    hook: Numbers
    """At each depth, the next hook to try."""
    ear_start: Numbers
    """At each depth, the place in `spots` where the open ear began, or NONE."""
    crossings: Numbers
    gaps: Numbers
    """At each depth, the pairs of touching letters that no word joins yet."""
    crossed: Numbers
    """At each depth, for each placed word, a bit for each letter that is crossed."""
    is_placed: Flags
    counters: Numbers


def crossings_needed(words: int, crossings: int) -> list[int]:
    """For each k, the fewest crossings left when k words remain of a layout with this many."""
    needed = [0] * words + [crossings]
    for k in range(words, 1, -1):
        left = (x - _most_lost(k, x) for x in range(needed[k], k * k // 4 + 1))
        needed[k - 1] = max(k - 2, min(left, default=needed[k]))
    return needed


def _most_lost(words: int, crossings: int) -> int:
    """The most crossings that the next word to be removed can have."""
    # Crossing words alternate across and down, so every ring has an even number of words. With
    # fewer crossings than words there is no ring. With as many there is one, and it misses a word
    # if their number is odd. In both cases, some word is crossed only once.
    if crossings < words + words % 2:
        return 1
    # If any word can be removed without splitting the layout, take one with the average or fewer.
    # Otherwise there are two parts that are each attached by a single word. If all the other words
    # in them have d or more crossings, each part has at least d², so 2d² is at most `crossings`.
    return max(2 * crossings // words, isqrt(crossings // 2))


@entry_point
def grow(lexicon: Lexicon, state: RingSearchState) -> int:
    """Go on until a layout stands in `spots`, the tree is exhausted or the work is used up."""
    count = len(lexicon.length)
    while state.counters[WORK_LEFT] > 0:
        state.counters[WORK_LEFT] -= TREES.work_per_hook
        depth = state.counters[DEPTH]
        if depth == 0:
            if state.hook[0] == count:
                return EXHAUSTED
            _lay_first_word(lexicon, state)
        elif state.hook[depth] == state.first_hook[state.spots[state.host[depth], WORD] + 1]:
            _next_host(state, depth)
        elif _lay_next_hook(lexicon, state, depth) and _fits(lexicon, state, depth):
            if depth + 1 < count:
                _descend(state, depth + 1)
            elif state.gaps[count] == 0 and state.crossings[count] >= state.needed[count]:
                return FOUND
    return PAUSED


@inlined
def _lay_first_word(lexicon: Lexicon, state: RingSearchState) -> None:
    word = state.hook[0]
    state.hook[0] += 1
    _lay(lexicon, state.spots[0], word, 0, 0, 0)
    state.is_placed[word] = True
    state.host[1], state.hook[1], state.ear_start[1] = 0, state.first_hook[word], NONE
    state.counters[DEPTH] = 1


@inlined
def _lay(lexicon: Lexicon, spot: Numbers, word: int, row: int, col: int, down: int) -> None:
    spot[WORD], spot[ROW], spot[COL], spot[RUNS_DOWN] = word, row, col, down
    spot[LAST_ROW] = row + (lexicon.length[word] - 1) * down
    spot[LAST_COL] = col + (lexicon.length[word] - 1) * (1 - down)


@inlined
def _next_host(state: RingSearchState, depth: int) -> None:
    if state.host[depth] + 1 < depth:
        state.host[depth] += 1
        state.hook[depth] = state.first_hook[state.spots[state.host[depth], WORD]]
    else:
        state.is_placed[state.spots[depth - 1, WORD]] = False
        state.counters[DEPTH] -= 1


@inlined
def _lay_next_hook(lexicon: Lexicon, state: RingSearchState, depth: int) -> bool:
    hook, host = state.hooks[state.hook[depth]], state.spots[state.host[depth]]
    word, i, j = hook[OTHER_WORD], hook[OWN_LETTER], hook[OTHER_LETTER]
    # To avoid repeats, the first ring must begin with its lowest-numbered word.
    has_no_ring = state.crossings[depth] == depth - 1
    if state.is_placed[word] or (has_no_ring and word < state.spots[0, WORD]):
        state.hook[depth] = hook[NEXT_WORDS_HOOK]
        return False
    state.hook[depth] += 1
    if state.crossed[depth, state.host[depth]] >> i & 1:
        return False
    down = 1 - host[RUNS_DOWN]
    row, col = (host[ROW] - j, host[COL] + i) if down else (host[ROW] + i, host[COL] - j)
    _lay(lexicon, state.spots[depth], word, row, col, down)
    return True


@inlined
def _fits(lexicon: Lexicon, state: RingSearchState, depth: int) -> bool:
    """Whether the word just laid agrees with the others, in order. Fills in the next depth."""
    new, before, after = state.spots[depth], state.crossed[depth], state.crossed[depth + 1]
    own, gaps, first_crossed = 0, state.gaps[depth], NONE
    along, end = (ROW, LAST_ROW) if new[RUNS_DOWN] else (COL, LAST_COL)
    for place in range(depth):
        other = state.spots[place]
        after[place] = before[place]
        how = relation(lexicon, new, other)
        if how == CLASH:
            return False
        if how == SIDE_BY_SIDE:
            gaps += min(new[end], other[end]) - max(new[along], other[along]) + 1
        elif how == CROSS:
            own |= 1 << other[along] - new[along]
            after[place] |= 1 << new[ROW + COL - along] - other[ROW + COL - along]
            gaps -= _adjacent_pairs(after[place]) - _adjacent_pairs(before[place])
            first_crossed = place if first_crossed == NONE else first_crossed
    after[depth] = own
    state.gaps[depth + 1] = gaps - _adjacent_pairs(own)
    state.crossings[depth + 1] = state.crossings[depth] + count_bits(own)
    return _is_in_order(state, depth, count_bits(own), first_crossed)


@inlined
def _adjacent_pairs(crossed: int) -> int:
    """Count a word's pairs of adjacent crossed letters. Each pair closes a gap."""
    return int(count_bits(crossed & crossed >> 1))


@inlined
def _has_enough_rings(state: RingSearchState, depth: int) -> bool:
    count = len(state.spots)
    return bool(state.crossings[depth] - depth >= state.needed[count] - count)


@inlined
def _is_in_order(state: RingSearchState, depth: int, crossings: int, first_crossed: int) -> bool:
    """Whether this word could come next in the order in which the search builds layouts.

    That order is the reverse of one that always removes a least crossed word.
    """
    if not _has_enough_rings(state, depth) and state.crossings[depth + 1] < state.needed[depth + 1]:
        return False
    ear_start = state.ear_start[depth]
    if ear_start == NONE:
        return bool(first_crossed == state.host[depth])  # Otherwise it would be tried twice.
    if crossings != 2:
        return crossings == 1
    if first_crossed >= ear_start:
        # The ear closes on itself. The first ring cannot, or the first word would be a dead end.
        return bool(state.crossings[depth] >= depth)
    # An ear can be built from either end, so only one of the two orders is allowed.
    return bool(state.spots[depth, WORD] > state.spots[ear_start, WORD])


@inlined
def _descend(state: RingSearchState, depth: int) -> None:
    last = depth - 1
    state.is_placed[state.spots[last, WORD]] = True
    state.counters[DEPTH] = depth
    state.ear_start[depth] = NONE
    if _has_enough_rings(state, last):
        state.host[depth], state.hook[depth] = state.host[last], state.hook[last]
        return
    state.host[depth] = 0
    if state.crossings[depth] == state.crossings[last] + 1:
        state.host[depth] = last
        state.ear_start[depth] = last if state.ear_start[last] == NONE else state.ear_start[last]
    state.hook[depth] = state.first_hook[state.spots[state.host[depth], WORD]]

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
from gridwright.models.crossword.engines.tree.relations import CLASH, CROSS, SIDE_BY_SIDE, relation
from gridwright.models.crossword.engines.tree.state import (
    COL,
    DEPTH,
    EXHAUSTED,
    FOUND,
    LAST_COL,
    LAST_ROW,
    NONE,
    PAUSED,
    ROW,
    RUNS_DOWN,
    WORD,
    WORK_LEFT,
    Flags,
    Lexicon,
    Numbers,
)
from gridwright.models.jit.compiled import count_bits, entry_point, inlined

OTHER_WORD, OWN_LETTER, OTHER_LETTER, NEXT_WORDS_HOOK = range(4)
"""The columns of `Web.hooks`."""


class Web(NamedTuple):
    """The ways to cross each word, and the search's place. Depth d has d words on the board."""

    hooks: Numbers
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
    # A tree has a dead end. So has one ring among an odd number of words, as rings are even.
    if crossings < words + words % 2:
        return 1
    # If no word holds the layout together alone, some word has the average or fewer. Otherwise two
    # parts hang by one word each, and if all their other words have d crossings, each has d².
    return max(2 * crossings // words, isqrt(crossings // 2))


@entry_point
def grow(lexicon: Lexicon, web: Web) -> int:
    """Go on until a layout stands in `spots`, the tree is exhausted or the work is used up."""
    count = len(lexicon.length)
    while web.counters[WORK_LEFT] > 0:
        web.counters[WORK_LEFT] -= TREES.work_per_hook
        depth = web.counters[DEPTH]
        if depth == 0:
            if web.hook[0] == count:
                return EXHAUSTED
            _plant(lexicon, web)
        elif web.hook[depth] == web.first_hook[web.spots[web.host[depth], WORD] + 1]:
            _next_host(web, depth)
        elif _lay_next_hook(lexicon, web, depth) and _fits(lexicon, web, depth):
            if depth + 1 < count:
                _descend(web, depth + 1)
            elif web.gaps[count] == 0 and web.crossings[count] >= web.needed[count]:
                return FOUND
    return PAUSED


@inlined
def _plant(lexicon: Lexicon, web: Web) -> None:
    word = web.hook[0]
    web.hook[0] += 1
    _lay(lexicon, web.spots[0], word, 0, 0, 0)
    web.is_placed[word] = True
    web.host[1], web.hook[1], web.ear_start[1] = 0, web.first_hook[word], NONE
    web.counters[DEPTH] = 1


@inlined
def _lay(lexicon: Lexicon, spot: Numbers, word: int, row: int, col: int, down: int) -> None:
    spot[WORD], spot[ROW], spot[COL], spot[RUNS_DOWN] = word, row, col, down
    spot[LAST_ROW] = row + (lexicon.length[word] - 1) * down
    spot[LAST_COL] = col + (lexicon.length[word] - 1) * (1 - down)


@inlined
def _next_host(web: Web, depth: int) -> None:
    if web.host[depth] + 1 < depth:
        web.host[depth] += 1
        web.hook[depth] = web.first_hook[web.spots[web.host[depth], WORD]]
    else:
        web.is_placed[web.spots[depth - 1, WORD]] = False
        web.counters[DEPTH] -= 1


@inlined
def _lay_next_hook(lexicon: Lexicon, web: Web, depth: int) -> bool:
    hook, host = web.hooks[web.hook[depth]], web.spots[web.host[depth]]
    word, i, j = hook[OTHER_WORD], hook[OWN_LETTER], hook[OTHER_LETTER]
    # The first ring may as well begin with its first word in the list.
    has_no_ring = web.crossings[depth] == depth - 1
    if web.is_placed[word] or (has_no_ring and word < web.spots[0, WORD]):
        web.hook[depth] = hook[NEXT_WORDS_HOOK]
        return False
    web.hook[depth] += 1
    if web.crossed[depth, web.host[depth]] >> i & 1:
        return False
    down = 1 - host[RUNS_DOWN]
    row, col = (host[ROW] - j, host[COL] + i) if down else (host[ROW] + i, host[COL] - j)
    _lay(lexicon, web.spots[depth], word, row, col, down)
    return True


@inlined
def _fits(lexicon: Lexicon, web: Web, depth: int) -> bool:
    """Whether the word just laid agrees with the others, in order. Fills in the next depth."""
    new, before, after = web.spots[depth], web.crossed[depth], web.crossed[depth + 1]
    own, gaps, first_crossed = 0, web.gaps[depth], NONE
    along, end = (ROW, LAST_ROW) if new[RUNS_DOWN] else (COL, LAST_COL)
    for place in range(depth):
        other = web.spots[place]
        after[place] = before[place]
        how = relation(lexicon, new, other)
        if how == CLASH:
            return False
        if how == SIDE_BY_SIDE:
            gaps += min(new[end], other[end]) - max(new[along], other[along]) + 1
        elif how == CROSS:
            own |= 1 << other[along] - new[along]
            after[place] |= 1 << new[ROW + COL - along] - other[ROW + COL - along]
            gaps -= _rungs(after[place]) - _rungs(before[place])
            first_crossed = place if first_crossed == NONE else first_crossed
    after[depth] = own
    web.gaps[depth + 1] = gaps - _rungs(own)
    web.crossings[depth + 1] = web.crossings[depth] + count_bits(own)
    return _is_in_order(web, depth, count_bits(own), first_crossed)


@inlined
def _rungs(crossed: int) -> int:
    """Two successive letters that are both crossed join the two words that cross them."""
    return int(count_bits(crossed & crossed >> 1))


@inlined
def _has_enough_rings(web: Web, depth: int) -> bool:
    count = len(web.spots)
    return bool(web.crossings[depth] - depth >= web.needed[count] - count)


@inlined
def _is_in_order(web: Web, depth: int, crossings: int, first_crossed: int) -> bool:
    """Whether taking some layout apart could end by removing this word, and these before it."""
    if not _has_enough_rings(web, depth) and web.crossings[depth + 1] < web.needed[depth + 1]:
        return False
    ear_start = web.ear_start[depth]
    if ear_start == NONE:
        return bool(first_crossed == web.host[depth])  # Or it is met from another host too.
    if crossings != 2:
        return crossings == 1
    if first_crossed >= ear_start:
        # The ear closes on itself. The first ring cannot, or the first word would be a dead end.
        return bool(web.crossings[depth] >= depth)
    # An ear can be walked from either end.
    return bool(web.spots[depth, WORD] > web.spots[ear_start, WORD])


@inlined
def _descend(web: Web, depth: int) -> None:
    last = depth - 1
    web.is_placed[web.spots[last, WORD]] = True
    web.counters[DEPTH] = depth
    web.ear_start[depth] = NONE
    if _has_enough_rings(web, last):
        web.host[depth], web.hook[depth] = web.host[last], web.hook[last]
        return
    web.host[depth] = 0
    if web.crossings[depth] == web.crossings[last] + 1:
        web.host[depth] = last
        web.ear_start[depth] = last if web.ear_start[last] == NONE else web.ear_start[last]
    web.hook[depth] = web.first_hook[web.spots[web.host[depth], WORD]]

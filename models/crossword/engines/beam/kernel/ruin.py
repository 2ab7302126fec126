"""Removing the words near a random point of a layout, and keeping one or two of its parts."""

from math import exp

from gridwright.models.crossword.engines.beam.kernel.board import (
    crossings,
    key_of,
    neighbours,
    toggle,
)
from gridwright.models.crossword.engines.beam.kernel.state import (
    CURRENT,
    FIRST_PART,
    SECOND_PART,
    TRIAL,
    Placement,
)
from gridwright.models.jit import bits
from gridwright.models.jit.bits import BITS, NOTHING, Bits, signed
from gridwright.models.jit.compiled import compiled
from gridwright.models.jit.state import State, below, uniform

_REMOVED, _UNSEEN = -2, -1
"""Marks a word whose connected part has no number yet."""
_WORD_WORK = 200


@compiled
def ruin(state: State) -> None:
    """Make the trial layout the current one less some words. It may end up empty."""
    current, trial = state.layouts[CURRENT], state.layouts[TRIAL]
    state.work_left -= _WORD_WORK * (current.count + 1)
    trial.count, state.is_split = 0, False
    if not current.count:
        return
    _sort_by_distance(state)
    removed = int(state.least_ruin + uniform(state) * (state.most_ruin - state.least_ruin))
    for index in range(current.count):
        state.part[index] = _REMOVED
        if index >= removed:
            _lay(state, index)
    _remove_loose_words(state)
    first, second = _choose_parts(state)
    state.is_split = second != _UNSEEN

    for index in range(current.count):
        part, placement = signed(state.part[index]), _nth(state, index)
        if part != _REMOVED:
            toggle(state, placement)
        if part in (first, second):
            state.parts_of[placement.word] = FIRST_PART if part == first else SECOND_PART
            trial.placements[trial.count] = placement
            trial.count += 1
    if trial.count:
        _move(state)


@compiled
def _nth(state: State, index: int) -> Placement:
    """The current layout's words are numbered from the centre of the ruin outwards."""
    return state.layouts[CURRENT].placements[state.order[index]]


@compiled
def _sort_by_distance(state: State) -> None:
    """Sort by elliptical distance from a point near a random word. Sometimes in reverse."""
    current = state.layouts[CURRENT]
    centre = current.placements[below(state, current.count)]
    cell = centre.start + uniform(state) * state.length[centre.word] - 0.5
    line = centre.line + uniform(state) * 2 - 1
    stretch = exp(uniform(state) * 2 - 1)
    sign = -1 if uniform(state) < state.outskirts_chance else 1
    for index in range(current.count):
        placement = current.placements[index]
        is_parallel = placement.way == centre.way
        at, beside, scale = (cell, line, stretch) if is_parallel else (line, cell, 1 / stretch)
        last = placement.start + state.length[placement.word] - 1
        ahead, aside = max(placement.start - at, at - last, 0.0), placement.line - beside
        distance = sign * (ahead * ahead * scale + aside * aside / scale + 2 * uniform(state))
        slot = index
        while slot and state.distance[slot - 1] > distance:
            state.distance[slot], state.order[slot] = (
                state.distance[slot - 1],
                state.order[slot - 1],
            )
            slot -= 1
        state.distance[slot], state.order[slot] = distance, index


@compiled
def _lay(state: State, index: int) -> None:
    placement = _nth(state, index)
    toggle(state, placement)
    state.part[index] = _UNSEEN
    state.slot[placement.word] = index


@compiled
def _remove_loose_words(state: State) -> None:
    """Where a removed word joined two words that touch, remove the one nearer the centre too."""
    index = 0
    while index < state.layouts[CURRENT].count:
        placement = _nth(state, index)
        before, after = neighbours(state, placement.way, placement.line)
        loose = placement.cells & ~crossings(state, placement) & (before | after)
        if loose and state.part[index] != _REMOVED:
            toggle(state, placement)
            state.part[index], index = _REMOVED, 0
        else:
            index += 1


@compiled
def _choose_parts(state: State) -> tuple[int, int]:
    """Number the connected parts. Choose one, most likely the largest, and perhaps the next."""
    first = second = _UNSEEN
    most = next_most = 0.0
    for index in range(state.layouts[CURRENT].count):
        if state.part[index] == _UNSEEN:
            weight = _flood(state, index) * (2 + 2 * uniform(state)) / 3
            if weight > most:
                first, most, second, next_most = index, weight, first, most
            elif weight > next_most:
                second, next_most = index, weight
    is_split = next_most >= state.least_part and uniform(state) < state.splitting_chance
    return first, second if is_split else _UNSEEN


@compiled
def _flood(state: State, first: int) -> int:
    """Give the part of a word that word's number, and count its words."""
    state.part[first] = state.queue[0] = first
    done, count = 0, 1
    while done < count:
        placement = _nth(state, state.queue[done])
        done += 1
        crossed = crossings(state, placement)
        while crossed:
            other = state.slot[state.owner[placement.way ^ 1, bits.lowest(crossed), placement.line]]
            crossed = bits.without_lowest(crossed)
            if state.part[other] == _UNSEEN:
                state.part[other], state.queue[count] = first, other
                count += 1
    return count


@compiled
def _move(state: State) -> None:
    """Centre what is kept, and perhaps mirror it. In a shape, perhaps nudge it instead."""
    current, trial = state.layouts[CURRENT], state.layouts[TRIAL]
    columns, rows = _extent(state)
    mirror = False
    if state.shape[0]:
        right, down = below(state, 3) - 1, below(state, 3) - 1
        if uniform(state) > state.nudge_chance or _hits_a_wall(state, right, down):
            right = down = 0
    else:
        right = (BITS - bits.size(columns)) // 2 - bits.lowest(columns)
        down = (BITS - bits.size(rows)) // 2 - bits.lowest(rows)
        mirror = bits.size(columns) <= state.frame[1] and bits.size(rows) <= state.frame[0]
        mirror &= uniform(state) < state.mirror_chance
    for placement in trial.placements[: trial.count]:
        _shift(state, placement, right, down, mirror)

    # The beam gets the old layout's hash, so that it does not grow the same layout again.
    state.ruined_key, moved = NOTHING, trial.placements[trial.count]
    for index in range(current.count):
        trial.placements[trial.count] = current.placements[index]
        _shift(state, moved, right, down, mirror)
        state.ruined_key += key_of(moved)


@compiled
def _extent(state: State) -> tuple[Bits, Bits]:
    trial, columns, rows = state.layouts[TRIAL], NOTHING, NOTHING
    for placement in trial.placements[: trial.count]:
        columns |= bits.single(placement.line) if placement.way else placement.cells
        rows |= placement.cells if placement.way else bits.single(placement.line)
    return bits.hull(columns), bits.hull(rows)


@compiled
def _hits_a_wall(state: State, right: int, down: int) -> bool:
    trial, hits = state.layouts[TRIAL], NOTHING
    for placement in trial.placements[: trial.count]:
        ahead, aside = (down, right) if placement.way else (right, down)
        cells = bits.run_of(placement.start + ahead, state.length[placement.word])
        hits |= cells & state.walls[placement.way, placement.line + aside]
    return bool(hits)


@compiled
def _shift(state: State, placement: Placement, right: int, down: int, mirror: bool) -> None:
    placement.start += down if placement.way else right
    placement.line += right if placement.way else down
    placement.way ^= mirror
    placement.cells = bits.run_of(placement.start % BITS, state.length[placement.word])

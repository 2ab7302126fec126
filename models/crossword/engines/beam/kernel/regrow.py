"""The beam search that grows the trial layout until nothing more fits.

A node inherits its parent's moves, less those that its own has spoilt, so only the letters just
placed are looked up. One board serves all nodes.
"""

from math import log

import numpy as np

from gridwright.models.crossword.engines.beam.kernel.bits import bit, hull, signed, size
from gridwright.models.crossword.engines.beam.kernel.board import (
    contacts,
    float_frame,
    key_of,
    merit,
    new_corners,
    toggle,
)
from gridwright.models.crossword.engines.beam.kernel.levels import ROOT, offer_child
from gridwright.models.crossword.engines.beam.kernel.moves import find_moves, toggle_all
from gridwright.models.crossword.engines.beam.kernel.state import (
    CURRENT,
    MAX_BEAM_WIDTH,
    MAX_OPTIONS,
    TRIAL,
    Node,
    Placement,
    State,
    uniform,
)
from gridwright.models.jit.compiled import compiled, natural

_NODE_WORK, _OPTION_WORK, _WORD_WORK = 200, 20, 4


@compiled
def _plant(state: State, placement: Placement) -> None:
    """Put a word on the board as a part of the root."""
    root = state.nodes[ROOT]
    root.extent[placement.way] |= placement.cells
    root.extent[placement.way ^ 1] |= bit(placement.line)
    root.key += key_of(placement)
    root.footprint += new_corners(state, placement)
    root.worth += merit(state, placement)[0]
    toggle(state, placement)


@compiled
def regrow(state: State, acceptable: float) -> None:
    """Put the trial layout on the empty board and grow it, dropping hopeless nodes.

    Its worth is minus infinity if it stays in two parts.
    """
    _start(state)
    state.best_node[0] = state.nodes[ROOT]
    if state.is_split:
        state.best_node[0].worth = -np.inf
    _expand(state, signed(ROOT))
    level, leading = 1, -np.inf
    while level <= state.last_level:
        nodes = range(level * MAX_BEAM_WIDTH, level * MAX_BEAM_WIDTH + state.level_size[level])
        leading -= state.lead_decay
        for number in nodes:
            leading = max(leading, state.nodes[number].rank)
        for number in nodes:
            node = state.nodes[number]
            if node.rank >= leading - state.lead_margin and _hope(state, node) >= acceptable:
                _expand(state, number)
        level += 1
    _go_to(state, signed(ROOT))
    _harvest(state)


@compiled
def _harvest(state: State) -> None:
    """Add the best node's words to the trial layout, and to the board."""
    node, trial = state.best_node[0], state.layouts[TRIAL]
    trial.worth, trial.footprint = node.worth, node.footprint
    while node.key != state.nodes[ROOT].key:
        move = state.moves[node.move]
        for index in range(move.count):
            trial.placements[trial.count] = move.placements[index]
            trial.count += 1
            toggle(state, move.placements[index])
        node = state.nodes[node.parent]


@compiled
def _start(state: State) -> None:
    root, trial = state.nodes[ROOT], state.layouts[TRIAL]
    root.extent[0] = root.extent[1] = root.key = root.footprint = root.worth = 0
    for placement in trial.placements[: trial.count]:
        _plant(state, placement)
    root.extent[0], root.extent[1] = hull(root.extent[0]), hull(root.extent[1])
    root.is_split = state.is_split
    current = state.layouts[CURRENT]
    earned = max(current.worth - state.needed_worth, current.count)
    state.density = earned / max(current.footprint, 1)
    for word in range(state.word_count):
        chance = state.noise * (uniform(state) - 0.5)
        state.word_bias[word] = state.promise_weight * state.promise[word] + chance
    for placement in current.placements[: current.count]:
        state.word_bias[placement.word] -= state.staleness
    state.work_left -= _WORD_WORK * state.word_count
    for level in range(state.last_level + 1):
        state.level_size[level] = 0
    state.last_level = state.move_count = state.option_count = 0


@compiled
def _hope(state: State, node: Node) -> float:
    """A guess at what a node can reach in the room that the ruined layout had."""
    room = state.layouts[CURRENT].footprint + state.spare_corners - node.footprint
    return float(node.worth + state.needed_worth + state.optimism * state.density * max(room, 0))


@compiled
def _go_to(state: State, number: int) -> None:
    """Put a node's layout on the board, by way of the ancestor that it shares with the last."""
    here, there, depth = signed(state.at_node), number, 0
    while here != there:
        if here > there:
            toggle_all(state, state.moves[state.nodes[here].move])
            here = signed(state.nodes[here].parent)
        else:
            state.path[depth] = state.nodes[there].move
            there, depth = signed(state.nodes[there].parent), depth + 1
    for step in range(depth):
        toggle_all(state, state.moves[state.path[step]])
    state.at_node = number


@compiled
def _expand(state: State, number: int) -> None:
    node, first_move = state.nodes[number], state.move_count
    _go_to(state, number)
    float_frame(state, node.extent[0], node.extent[1])
    state.move_limit = first_move + MAX_OPTIONS
    if number == ROOT:
        trial = state.layouts[TRIAL]
        for placement in trial.placements[: trial.count]:
            find_moves(state, placement)
    else:
        move = state.moves[node.move]
        for placement in move.placements[: move.count]:
            find_moves(state, placement)

    node.first_option = state.option_count
    for option in range(signed(first_move), signed(state.move_count)):
        _keep_if_open(state, node, option)
    if number != ROOT:
        parent = state.nodes[node.parent]
        room = state.move_limit - state.move_count
        for option in state.options[parent.first_option : parent.end_option][:room]:
            _keep_if_open(state, node, signed(option))
    node.end_option = state.option_count

    count = node.end_option - node.first_option
    state.work_left -= _NODE_WORK + _OPTION_WORK * count
    freedom = state.freedom_weight * log(count + 2)
    for option in state.options[node.first_option : node.end_option]:
        offer_child(state, number, option, freedom)


@compiled
def _keep_if_open(state: State, node: Node, option: int) -> None:
    """A move stays open while it fits the frame, its words are unused and nothing has come near."""
    move, count = state.moves[natural(option)], 0
    is_open = size(node.extent[0] | move.extent[0]) <= state.frame[0]
    is_open &= size(node.extent[1] | move.extent[1]) <= state.frame[1]
    for placement in move.placements[: move.count]:
        is_open &= not state.is_placed[placement.word]
        count += contacts(state, placement)
    state.options[state.option_count] = option
    state.option_count += is_open & (count == move.contacts)

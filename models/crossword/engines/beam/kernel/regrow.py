"""The beam search that grows the trial layout until nothing more fits.

A node is a layout: its parent's, plus one move. It inherits the moves that its parent had, less
those that are now blocked, so only the letters just placed are looked up. All nodes share a board.

Nodes compete only within a *level*, where all have about the same *footprint*: the number of cell
corners that their letters touch. That measures the room that a layout uses up, since words that do
not cross can share only a corner. Nodes are stored by level, so a parent comes before its children.
"""

from math import log

import numpy as np

from gridwright.models.crossword.engines.beam.kernel.board import (
    contacts,
    float_frame,
    key_of,
    new_corners,
    toggle,
    worth_and_score,
)
from gridwright.models.crossword.engines.beam.kernel.moves import find_moves, toggle_all
from gridwright.models.crossword.engines.beam.kernel.state import (
    BOTH_PARTS,
    CURRENT,
    LEVELS,
    MAX_BEAM_WIDTH,
    MAX_OPTIONS,
    TRIAL,
    Move,
    Node,
    Placement,
)
from gridwright.models.jit import bits
from gridwright.models.jit.bits import signed
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import State, uniform

ROOT = 0
"""The node that a search starts from, alone in level 0."""
_NODE_WORK, _OPTION_WORK, _WORD_WORK = 200, 20, 4


@compiled
def _add_to_root(state: State, placement: Placement) -> None:
    root = state.nodes[ROOT]
    root.extent[placement.way] |= placement.cells
    root.extent[placement.way ^ 1] |= bits.single(placement.line)
    root.key += key_of(placement)
    root.footprint += new_corners(state, placement)
    root.worth += worth_and_score(state, placement)[0]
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
            if (
                node.rank >= leading - state.lead_margin
                and _optimistic_worth(state, node) >= acceptable
            ):
                _expand(state, number)
        level += 1
    _go_to(state, signed(ROOT))
    _add_best_node(state)


@compiled
def _add_best_node(state: State) -> None:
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
        _add_to_root(state, placement)
    root.extent[0], root.extent[1] = bits.hull(root.extent[0]), bits.hull(root.extent[1])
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
def _optimistic_worth(state: State, node: Node) -> float:
    """An estimate of the worth that a node can reach in the room that the current layout takes."""
    room = state.layouts[CURRENT].footprint + state.spare_corners - node.footprint
    return float(node.worth + state.needed_worth + state.optimism * state.density * max(room, 0))


@compiled
def _go_to(state: State, number: int) -> None:
    """Put a node's layout on the board: undo moves up to a common ancestor, then make its own."""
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
        _offer_child(state, number, option, freedom)


@compiled
def _keep_if_open(state: State, node: Node, option: int) -> None:
    """Keep a move if it fits the frame, its words are unused and no new letter touches them."""
    move, count = state.moves[natural(option)], 0
    is_open = bits.size(node.extent[0] | move.extent[0]) <= state.frame[0]
    is_open &= bits.size(node.extent[1] | move.extent[1]) <= state.frame[1]
    for placement in move.placements[: move.count]:
        is_open &= not state.is_placed[placement.word]
        count += contacts(state, placement)
    state.options[state.option_count] = option
    state.option_count += is_open & (count == move.contacts)


@compiled
def _offer_child(state: State, parent: int, option: int, freedom: float) -> None:
    node, move = state.nodes[parent], state.moves[option]
    footprint = node.footprint - move.shared_corners
    for placement in move.placements[: move.count]:
        footprint += new_corners(state, placement)
    box = (bits.size(node.extent[0] | move.extent[0]) + 1) * (
        bits.size(node.extent[1] | move.extent[1]) + 1
    )
    worth = node.worth + move.worth
    is_split = _stays_split(node, move)
    rank = worth + node.bias + move.bias + freedom - state.split_price * is_split
    rank -= state.density * (state.corner_price * footprint + state.box_price * box)
    grown = int((footprint - state.nodes[ROOT].footprint) * state.levels_per_corner)
    level = natural(min(max(grown, parent // MAX_BEAM_WIDTH + 1), LEVELS))

    key = node.key + move.key
    if key == state.ruined_key:
        return
    if not is_split and worth > state.best_node[0].worth:
        _make_child(state.best_node[0], parent, node, option, move, footprint)
    if level < LEVELS and (
        state.level_size[level] < state.beam_width or rank > state.level_floor[level]
    ):
        number = _make_room(state, level, key, rank)
        if number != ROOT:
            _make_child(state.nodes[number], parent, node, option, move, footprint)


@compiled
def _stays_split(node: Node, move: Move) -> bool:
    return bool(node.is_split & (move.parts != BOTH_PARTS))


@compiled
def _make_room(state: State, level: int, key: int, rank: float) -> int:
    """A free place in a level, or else that of its worst node. ROOT if the layout is there."""
    first, count = level * MAX_BEAM_WIDTH, signed(state.level_size[level])
    place = first + count
    for number in range(first, first + count):
        if state.nodes[number].key == key:
            return ROOT
        if count == state.beam_width and state.nodes[number].rank == state.level_floor[level]:
            place = number
    state.nodes[place].rank = rank
    state.level_size[level] += place == first + count
    state.last_level = max(state.last_level, level)
    for number in range(first, first + state.level_size[level]):
        rank = min(rank, state.nodes[number].rank)
    state.level_floor[level] = rank
    return place


@compiled
def _make_child(
    child: Node, parent: int, node: Node, option: int, move: Move, footprint: int
) -> None:
    child.parent, child.move, child.footprint = parent, option, footprint
    child.worth, child.bias = node.worth + move.worth, node.bias + move.bias
    child.key, child.is_split = node.key + move.key, _stays_split(node, move)
    for way in range(2):
        child.extent[way] = node.extent[way] | move.extent[way]

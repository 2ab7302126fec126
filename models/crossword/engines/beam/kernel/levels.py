"""Ranking a node's children, and keeping the best few of each level.

Layouts compete only with those of about the same *footprint*, the number of cell corners that
their letters touch. That is the room that they use up, since words that do not cross cannot share
more than a corner. A level's nodes lie side by side, so a parent's number is less than its child's.
"""

from gridwright.models.crossword.engines.beam.kernel.bits import signed, size
from gridwright.models.crossword.engines.beam.kernel.board import new_corners
from gridwright.models.crossword.engines.beam.kernel.state import (
    BOTH_PARTS,
    LEVELS,
    MAX_BEAM_WIDTH,
    Move,
    Node,
    State,
)
from gridwright.models.jit.compiled import compiled, natural

ROOT = 0
"""The node that a search starts from, alone in level 0."""


@compiled
def offer_child(state: State, parent: int, option: int, freedom: float) -> None:
    node, move = state.nodes[parent], state.moves[option]
    footprint = node.footprint - move.shared_corners
    for placement in move.placements[: move.count]:
        footprint += new_corners(state, placement)
    box = (size(node.extent[0] | move.extent[0]) + 1) * (size(node.extent[1] | move.extent[1]) + 1)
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
    """The place in a level for a node of this rank: a free one, or the worst's. ROOT for a twin."""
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

"""The penalties for broken rules, on the whole board and for one spot of a word."""

from math import inf

from gridwright.models.crossword.engines.anneal.kernel.expressions import (
    evaluate,
    restore_edges,
    widen_edges,
)
from gridwright.models.crossword.engines.anneal.kernel.state import (
    EMPTY,
    LAST_CONTENT_BIT,
    NONE,
    STEP,
)
from gridwright.models.jit.compiled import compiled, natural
from gridwright.models.jit.state import Record, State, view

REFUSED = inf
_WORK_PER_RULE = 6


@compiled
def _steps_off(state: State, rule: Record) -> float:
    """How far a rule is from holding: 0 if it holds, and otherwise at least 1."""
    state.work_left -= _WORK_PER_RULE
    return evaluate(state, rule.first_node, rule.root) / STEP


@compiled
def _absent_word(state: State, rule: Record) -> int:
    """A word that a rule names and that is not on the board, a required one if possible."""
    nodes, absent = view(state.nodes), NONE
    for index in range(nodes[rule.first_node].first_term, nodes[rule.root].end_term):
        term = view(state.terms)[index]
        for word in (term.word, term.other_word):
            if word != NONE and state.direction[word] == NONE:
                absent = word if absent == NONE or state.required[word] else absent
    return absent


@compiled
def _violation(state: State, rule: Record) -> float:
    """A local rule counts as broken while a required word is out, or omitting it would pay."""
    absent = _absent_word(state, rule) if rule.is_local else NONE
    return 1.0 if absent != NONE and state.required[absent] else _steps_off(state, rule)


@compiled
def _penalty(state: State, number: int, steps: float) -> float:
    penalty = state.rule_penalty + view(state.extra_penalty)[state.word_count + number]
    return float(penalty * (1 + state.rule_slope * (steps - 1))) if steps else 0.0


@compiled
def penalty_of_rules(state: State, at_most: float) -> float:
    """The penalties of all broken rules. It stops adding once they exceed `at_most`."""
    rules, total = view(state.rules), 0.0
    for number in range(len(rules)):
        total += _penalty(state, number, _violation(state, rules[number]))
        if total > at_most:
            break
    return total


@compiled
def note_broken_rules(state: State) -> None:
    rules = view(state.rules)
    state.broken_count = 0
    for number in range(len(rules)):
        if _violation(state, rules[number]):
            view(state.broken)[state.broken_count] = number
            state.broken_count += 1


@compiled
def penalty_of_spot(state: State, word: int, start: int, direction: int) -> float:
    """The penalty from a word's local rules if it lay here. The board is left as it was."""
    state.start[word], state.direction[word] = start, direction
    for k in range(state.length[word]):
        other = view(state.cells)[natural(start + k * state.step[direction])].owner[1 - direction]
        if other != NONE:
            state.neighbours[word, state.degree[word]] = other
            state.degree[word] += 1
    # In the middle of a move, the layout's edges are more likely to be restored than to stay.
    restore_edges(state)
    widen_edges(state, word)
    total = 0.0
    for guide in range(state.first_guide[word], state.first_guide[word + 1]):
        number = natural(view(state.guides)[guide])
        rule = view(state.rules)[number]
        steps = _steps_off(state, rule) if _absent_word(state, rule) == NONE else 0.0
        is_refused = steps and rule.is_strict and not state.is_lenient
        total += REFUSED if is_refused else _penalty(state, number, steps)
    state.direction[word], state.degree[word] = NONE, 0
    return total


@compiled
def may_hold(state: State, cell: int, letter: int) -> bool:
    """Whether the rules about this cell alone allow a letter in it, or EMPTY."""
    return bool(view(state.allowed)[natural(cell)] >> min(letter, LAST_CONTENT_BIT) & 1)


@compiled
def reward_for_cells(state: State, word: int, start: int, direction: int) -> float:
    """For the cells that must hold a letter and that a word here would fill.

    The spot is refused if it gives a cell a wrong letter, or ends just before one that needs any.
    """
    step, length = state.step[direction], state.length[word]
    if not (may_hold(state, start - step, EMPTY) and may_hold(state, start + length * step, EMPTY)):
        return -REFUSED
    filled = 0
    for k in range(length):
        cell = natural(start + k * step)
        if not may_hold(state, cell, state.text[word, k]):
            return -REFUSED
        filled += not may_hold(state, cell, EMPTY) and view(state.cells)[cell].letter == EMPTY
    state.work_left -= length
    return float(state.cell_reward * filled)

"""What broken rules cost, on the whole board and at one spot of a word."""

from math import inf

from gridwright.models.crossword.engines.anneal.kernel.handles import (
    FILLED,
    cell_of,
    sum_of,
    value_of,
    widen_edges,
)
from gridwright.models.crossword.engines.anneal.kernel.state import NONE, State, below, uniform
from gridwright.models.crossword.engines.anneal.kernel.tables import view
from gridwright.models.jit.compiled import compiled, natural

REFUSED = inf
_WORK_PER_RULE = 8


@compiled
def _steps_off(state: State, rule: State) -> float:
    """How far a rule is from holding: 0 if it holds, and otherwise at least 1."""
    state.work_left -= _WORK_PER_RULE
    for index in range(rule.first_condition, rule.end):
        condition = view(state.terms)[index]
        if (value_of(state, condition) != 0) != condition.weight:
            return 0.0
    total, gap = sum_of(state, rule.first_term, rule.first_condition), inf
    for index in range(rule.first_range, rule.end_range):
        allowed = view(state.ranges)[index]
        gap = min(gap, max(0, allowed.least - total, total - allowed.most))
    return max(1.0, gap / rule.step) if gap else 0.0


@compiled
def _absent_word(state: State, rule: State) -> int:
    """A word that a rule names and that is not on the board, a required one if possible."""
    absent = NONE
    for index in range(rule.first_term, rule.end):
        term = view(state.terms)[index]
        for word in (term.word, term.other):
            if word != NONE and state.direction[word] == NONE:
                absent = word if absent == NONE or state.required[word] else absent
    return absent


@compiled
def _breach(state: State, rule: State) -> float:
    """A local rule counts as broken while a word is out, or leaving it out would be a way round."""
    absent = _absent_word(state, rule) if rule.is_local else NONE
    return 1.0 if absent != NONE and state.required[absent] else _steps_off(state, rule)


@compiled
def _charge(state: State, number: int, steps: float) -> float:
    penalty = state.rule_penalty + view(state.grudge)[state.word_count + number]
    return float(penalty * (1 + state.rule_slope * (steps - 1))) if steps else 0.0


@compiled
def charge_for_rules(state: State, at_most: float) -> float:
    """The penalties of all broken rules. It stops adding once they exceed `at_most`."""
    rules, total = view(state.rules), 0.0
    for number in range(len(rules)):
        total += _charge(state, number, _breach(state, rules[number]))
        if total > at_most:
            break
    return total


@compiled
def note_broken_rules(state: State) -> None:
    rules = view(state.rules)
    state.broken_count = 0
    for number in range(len(rules)):
        if _breach(state, rules[number]):
            view(state.broken)[state.broken_count] = number
            state.broken_count += 1


@compiled
def charge_for_spot(state: State, word: int, start: int, direction: int) -> float:
    """What its local rules would charge if a word lay here. The board is left as it was."""
    state.start[word], state.direction[word] = start, direction
    for k in range(state.length[word]):
        other = view(state.cells)[natural(start + k * state.step[direction])].owner[1 - direction]
        if other != NONE:
            state.neighbours[word, state.degree[word]] = other
            state.degree[word] += 1
    # In the middle of a move, the layout's edges are more likely to be restored than to stay.
    for edge in range(4):
        state.edges[edge] = state.accepted_edges[edge]
    widen_edges(state, word)
    total = 0.0
    for guide in range(state.first_guide[word], state.first_guide[word + 1]):
        number = natural(view(state.guides)[guide])
        rule = view(state.rules)[number]
        steps = _steps_off(state, rule) if _absent_word(state, rule) == NONE else 0.0
        total += REFUSED if steps and rule.is_strict else _charge(state, number, steps)
    state.direction[word], state.degree[word] = NONE, 0
    return total


@compiled
def sore_cell(state: State) -> int:
    """A cell that some broken rule speaks of, itself or by a word through it. NONE by ill luck."""
    rule = view(state.rules)[view(state.broken)[below(state, state.broken_count)]]
    term = view(state.terms)[rule.first_term + below(state, rule.end - rule.first_term)]
    if term.kind == FILLED:
        return cell_of(state, term)
    word = term.other if term.other != NONE and uniform(state) < 0.5 else term.word
    if word == NONE or state.direction[word] == NONE:
        return NONE
    step = state.step[state.direction[word]]
    return int(state.start[word] + below(state, state.length[word]) * step)

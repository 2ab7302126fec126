"""A problem's wishes and goal as expression trees, and what the annealer can infer from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.handles import Handle, Kind
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.points import Points
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import (
    Frame,
    InShape,
    Kept,
    MaxArea,
    MaxAspect,
    MinIntersections,
    MinWords,
    Pinned,
    Require,
)
from gridwright.models.geometry import Cell
from gridwright.models.language import expressions
from gridwright.models.language.expressions import (
    Abs,
    AllOf,
    AnyOf,
    Max,
    Min,
    Product,
    Sum,
    Value,
    Within,
    children,
    handles_in,
)

Formula: TypeAlias = expressions.Expression[Handle]
Rule: TypeAlias = expressions.Condition[Handle]
Total: TypeAlias = Sum[Handle]

BOX_KINDS = frozenset({Kind.WIDTH, Kind.HEIGHT, Kind.AREA, Kind.SIDE})
CELL_KINDS = frozenset({Kind.FILLED, Kind.LETTER})
_BOOLEAN_KINDS = CELL_KINDS | {Kind.PLACED, Kind.DOWN, Kind.CROSSES}

_BUILT_IN = (Frame, InShape, MaxArea, MaxAspect, MinIntersections, MinWords, Pinned, Require)
"""The wishes that the annealer obeys by its choice of boxes and spots, and needs no rule for."""


class Statement(NamedTuple):
    rules: list[Rule]
    objective: Total | None
    """To be maximised. None where only the box counts, or where no tree states it."""
    is_complete: bool
    """If not, a layout that obeys these rules may still break a rule that only CP-SAT can check."""


def statement_of(problem: Problem, goal: Goal, budget: Budget) -> Statement:
    built_in = _BUILT_IN if problem.shape or problem.anchored else (*_BUILT_IN, Kept)
    wishes = [wish for wish in problem.wishes if not isinstance(wish, built_in)]
    objective = _scoring(problem, goal.worth) if goal.worth else None
    rules: Iterable[Rule] = ()
    is_complete, is_plain = True, goal.shrinks or objective
    if wishes or not is_plain:
        with budget.loading():  # It imports OR-Tools.
            from gridwright.models.crossword.recorder import as_expressions

        rules, measure, is_complete = as_expressions(problem, goal, wishes)
        objective = objective if is_plain else measure
    parts = [part for rule in rules for part in split(rule)]
    return Statement(parts, objective and _to_maximise(objective, problem, goal), is_complete)


def _scoring(problem: Problem, points: Points) -> Total:
    terms = [(Handle(Kind.PLACED, (i,)), points.of_word(w)) for i, w in enumerate(problem.words)]
    if isinstance(points.crossed, int):
        terms.append((Handle(Kind.INTERSECTIONS), points.crossed))
    else:
        terms += [(Handle(Kind.CROSSINGS_AT, letter=c), n) for c, n in points.crossed.items()]
    return expressions.sum_of((Value(handle), weight) for handle, weight in terms)


def _to_maximise(total: Total, problem: Problem, goal: Goal) -> Total:
    """A required word is always placed, so what it adds is a constant."""
    always = {Value(Handle(Kind.PLACED, (index,))) for index in problem.required}
    terms = ((expressions.TRUE if term in always else term, n) for term, n in total.terms)
    return expressions.sum_of([(expressions.sum_of(terms, total.constant), -goal.cost(1))])


def split(rule: Rule) -> Iterator[Rule]:
    """The rule in parts that must all hold. Small rules guide the search better."""
    if isinstance(rule, AllOf):
        parts = list(rule.parts)
    elif not (isinstance(rule, Within) and (parts := _forced_terms(rule))):
        yield rule
        return
    for part in parts:
        yield from split(part)


def _forced_terms(rule: Within[Handle]) -> list[Rule]:
    """For a count that must be as low, or as high, as it can be: what each of its terms must be."""
    terms = rule.total.terms
    if len(terms) < 2 or not all(is_boolean(term) for term, _ in terms):
        return []
    least = rule.total.constant + sum(min(0, weight) for _, weight in terms)
    most = rule.total.constant + sum(max(0, weight) for _, weight in terms)
    allowed = [(max(low, least), min(high, most)) for low, high in rule.ranges]
    allowed = [(low, high) for low, high in allowed if low <= high]
    if allowed not in ([(least, least)], [(most, most)]):
        return []
    truths = ((term, int((weight > 0) == (allowed[0][0] == most))) for term, weight in terms)
    return [expressions.within(Sum(((term, 1),)), ((truth, truth),)) for term, truth in truths]


def is_boolean(formula: Formula) -> bool:
    if isinstance(formula, Value):
        return formula.handle.kind in _BOOLEAN_KINDS
    return isinstance(formula, Within | AllOf | AnyOf)


def kinds_in(*formulas: Formula) -> set[Kind]:
    return {handle.kind for formula in formulas for handle in handles_in(formula)}


def words_in(*formulas: Formula) -> set[int]:
    return {i for formula in formulas for handle in handles_in(formula) for i in handle.words}


def only_cell_of(rule: Rule) -> Cell | None:
    """The cell that a rule is about, if it is about one cell and nothing else."""
    cells = {handle.cell if handle.kind in CELL_KINDS else None for handle in handles_in(rule)}
    return cells.pop() if len(cells) == 1 else None


def allows(rule: Rule, letter: str | None) -> bool:
    """Whether a rule about one cell holds if that has this letter, or with None is empty."""

    def value_of(handle: Handle) -> int:
        return letter is not None if handle.kind is Kind.FILLED else letter == handle.letter

    return bool(expressions.evaluate(rule, value_of))


def of_boxes(formula: Formula, width: Any, height: Any) -> Any:
    """The value of a formula in the measures of a box, for one box or for arrays of them."""
    parts = [of_boxes(child, width, height) for child in children(formula)]
    match formula:
        case Value(Handle(kind)):
            sides = {Kind.WIDTH: width, Kind.HEIGHT: height, Kind.SIDE: np.maximum(width, height)}
            return width * height if kind is Kind.AREA else sides[kind]
        case Sum(terms, constant):
            return constant + sum(n * part for (_, n), part in zip(terms, parts, strict=True))
        case Abs():
            return abs(parts[0])
        case Product():
            return parts[0] * parts[1]
        case Within(_, ranges):
            return sum((low <= parts[0]) & (parts[0] <= high) for low, high in ranges)
        case Min() | AllOf():
            return reduce(np.minimum, parts or [1])
        case Max() | AnyOf():
            return reduce(np.maximum, parts or [0])


def step_of(formula: Formula, side: float) -> float:
    """How much a value changes with a change to the layout that is about as hard as a crossing."""
    match formula:
        case Value(Handle(kind)):
            lines, placed = ANNEALING.lines_per_step, 1 / ANNEALING.steps_per_word
            units = {Kind.PLACED: placed, Kind.ROW: lines, Kind.COL: lines, Kind.AREA: side}
            return units.get(kind, 1)
        case Sum(terms):
            steps = defaultdict(list)
            for term, weight in terms:
                steps[frozenset(kinds_in(term))].append(abs(weight) * step_of(term, side))
            return max(map(fmean, steps.values()), default=1)
        case Min() | Max() | Abs():
            return max(step_of(part, side) for part in children(formula))
        case Product(left, right):
            has_a_length = kinds_in(formula) & {*BOX_KINDS, Kind.ROW, Kind.COL}
            return step_of(left, side) * step_of(right, side) * (side if has_a_length else 1)
    return 1

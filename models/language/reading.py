"""Reading the constraints of a CP-SAT model back as trees over the handles."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, NamedTuple

from ortools.sat.python.cp_model import CpModel

from gridwright.models.language import expressions as trees
from gridwright.models.language.expressions import (
    HIGHEST,
    LOWEST,
    Condition,
    Expression,
    HandleT,
    Sum,
    Value,
)
from gridwright.models.language.functions import domain_of, sum_over

_MOST_LEVELS = 30
_MOST_LEAVES = 100_000
"""A definition that reuses another can double in size at each level, once it is written out.

One that is deeper or larger than this is left to CP-SAT, which shares the parts.
"""


class _Meaning(NamedTuple, Generic[HandleT]):
    tree: Expression[HandleT]
    levels: int = 0
    leaves: int = 1


class TreeReader(Generic[HandleT]):
    """Each method returns None for what depends on more than the handles."""

    def __init__(
        self,
        model: CpModel,
        handles: Mapping[int, HandleT],
        definitions: Mapping[int, Expression[int]],
    ) -> None:
        self._model = model
        self._meanings: dict[int, _Meaning[HandleT]] = {}
        for index in range(len(model.proto.variables)):
            least, most = domain_of(model, index)
            if least == most:
                self._meanings[index] = _Meaning(Sum((), least))
            elif index in handles:
                self._meanings[index] = _Meaning(Value(handles[index]))
            elif index in definitions and self._is_known(definitions[index]):
                self._define(index, definitions[index])

    def constraint(self, index: int) -> Condition[HandleT] | None:
        constraint = self._model.proto.constraints[index]
        if (stated := _as_tree(constraint)) is None:
            return None
        switches = map(trees.negated, _literals(constraint.enforcement_literal))
        condition = trees.any_of([*switches, stated])
        if not self._is_known(condition):
            return None
        return trees.substituted_condition(condition, self._tree_of)

    def total(self, total: Sum[int]) -> Sum[HandleT] | None:
        return trees.substituted_sum(total, self._tree_of) if self._is_known(total) else None

    def _define(self, index: int, definition: Expression[int]) -> None:
        parts = [self._meanings[part] for part in trees.handles_in(definition)]
        levels = 1 + max((part.levels for part in parts), default=0)
        leaves = sum(part.leaves for part in parts)
        if levels <= _MOST_LEVELS and leaves <= _MOST_LEAVES:
            tree = trees.substituted(definition, self._tree_of)
            self._meanings[index] = _Meaning(tree, levels, leaves)

    def _is_known(self, expression: Expression[int]) -> bool:
        return all(index in self._meanings for index in trees.handles_in(expression))

    def _tree_of(self, index: int) -> Expression[HandleT]:
        return self._meanings[index].tree


def _as_tree(constraint: Any) -> Condition[int] | None:
    """A linear or boolean constraint, over the indices of its variables."""
    if constraint.has_linear():
        linear, ends = constraint.linear, list(constraint.linear.domain)
        ranges = tuple(zip(ends[::2], ends[1::2], strict=True))
        return trees.within(sum_over(linear.vars, linear.coeffs), ranges)
    if constraint.has_bool_and():
        return trees.all_of(_literals(constraint.bool_and.literals))
    if constraint.has_bool_or():
        return trees.any_of(_literals(constraint.bool_or.literals))
    if constraint.has_at_most_one():
        return trees.within(_count(constraint.at_most_one.literals), ((LOWEST, 1),))
    if constraint.has_exactly_one():
        return trees.within(_count(constraint.exactly_one.literals), ((1, 1),))
    return None


def _literals(literals: Iterable[int]) -> list[Condition[int]]:
    """CP-SAT writes the negation of the variable with index k as ~k."""
    return [
        trees.Within(Sum(((Value(max(k, ~k)), 1),)), ((1, HIGHEST) if k >= 0 else (LOWEST, 0),))
        for k in literals
    ]


def _count(literals: Iterable[int]) -> Sum[int]:
    terms = [(Value(max(k, ~k)), 1 if k >= 0 else -1) for k in literals]
    return trees.sum_of(terms, sum(weight < 0 for _, weight in terms))

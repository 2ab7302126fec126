"""Reading the constraints of a CP-SAT model back as trees over the handles."""

from collections.abc import Mapping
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
from gridwright.models.language.functions import domain_of, listed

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
        self._model = model  # The constraints below are valid only while it lives.
        self._constraints = model.proto.constraints
        self._literals: dict[int, Condition[HandleT]] = {}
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
        """A linear or boolean constraint."""
        constraint = self._constraints[index]
        try:
            stated = self._without_switches(constraint)
            switches = [self._literal(~k) for k in listed(constraint.enforcement_literal)]
        except KeyError:
            return None
        return trees.any_of([*switches, stated]) if stated and switches else stated

    def total(self, total: Sum[int]) -> Sum[HandleT] | None:
        terms = trees.linear_terms(total) or []
        try:
            return self._sum([index for index, _ in terms], [k for _, k in terms], total.constant)
        except KeyError:
            return None

    def _without_switches(self, constraint: Any) -> Condition[HandleT] | None:
        if constraint.has_linear():
            linear = constraint.linear
            total, ends = (
                self._sum(listed(linear.vars), listed(linear.coeffs)),
                listed(linear.domain),
            )
            return trees.within(total, tuple(zip(ends[::2], ends[1::2], strict=True)))
        if constraint.has_bool_or():
            return trees.any_of(map(self._literal, listed(constraint.bool_or.literals)))
        if constraint.has_bool_and():
            return trees.all_of(map(self._literal, listed(constraint.bool_and.literals)))
        if constraint.has_at_most_one():
            return trees.within(self._count(constraint.at_most_one), ((LOWEST, 1),))
        if constraint.has_exactly_one():
            return trees.within(self._count(constraint.exactly_one), ((1, 1),))
        return None

    def _literal(self, literal: int) -> Condition[HandleT]:
        """CP-SAT writes the negation of the variable with index k as ~k."""
        if literal not in self._literals:
            ends = (1, HIGHEST) if literal >= 0 else (LOWEST, 0)
            self._literals[literal] = trees.within(
                self._sum([max(literal, ~literal)], [1]), (ends,)
            )
        return self._literals[literal]

    def _count(self, constraint: Any) -> Sum[HandleT]:
        literals = listed(constraint.literals)
        terms = [(self._tree_of(max(k, ~k)), 1 if k >= 0 else -1) for k in literals]
        return trees.sum_of(terms, sum(k < 0 for k in literals))

    def _sum(self, indices: list[int], weights: list[int], constant: int = 0) -> Sum[HandleT]:
        """The sum of some different variables. If they are all handles, nothing needs merging."""
        terms = tuple(zip(map(self._tree_of, indices), weights, strict=True))
        is_plain = all(weight and isinstance(term, Value) for term, weight in terms)
        return Sum(terms, constant) if is_plain else trees.sum_of(terms, constant)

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
        """It raises KeyError for a variable that is not a function of the handles."""
        return self._meanings[index].tree

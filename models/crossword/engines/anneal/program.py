"""Expression trees as a program for `kernel/expressions.py`: tables of nodes and their terms.

A rule becomes its *distance from holding*, as in constraint-based local search. A comparison is off
by its difference, `all` by the sum of its parts' distances, and `any` by the least of them.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from gridwright.models.crossword.engines.anneal.kernel.state import NONE, STEP, Operation, Source
from gridwright.models.crossword.engines.anneal.rules import Formula, Rule, Total, is_boolean
from gridwright.models.crossword.handles import Handle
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
)
from gridwright.models.result import InternalError

BEYOND_REACH = 2**62 - 1
"""No value comes near this, and the difference from it still fits in 64 bits."""
_FAR_OFF_THE_BOARD = 2**30
_STARTS = {Operation.MIN: BEYOND_REACH, Operation.MAX: -BEYOND_REACH, Operation.PRODUCT: 1}

_Operand = tuple[Any, ...]
"""A TERM without its weight."""
_Terms = Iterable[tuple[_Operand, int]]


class Program:
    def __init__(self, codes: Mapping[str, int], step_of: Callable[[Total], float]) -> None:
        """`codes` has the code of each letter in the words."""
        self._codes, self._step_of = codes, step_of
        self.nodes: list[tuple[float, ...]] = []
        self.terms: list[tuple[int, ...]] = []

    def add_value(self, total: Total) -> tuple[int, int]:
        """Add the nodes for a sum. Returns the first and the last, which has its value."""
        first = len(self.nodes)
        self._node(Operation.SUM, self._terms_of(total), total.constant)
        return first, len(self.nodes) - 1

    def add_distance(self, rule: Rule) -> tuple[int, int]:
        """The same for a rule's distance from holding."""
        first = len(self.nodes)
        self._distance(rule)
        return first, len(self.nodes) - 1

    def _distance(self, rule: Rule) -> _Operand:
        match rule:
            case AnyOf(()) | Within(_, ()):
                return self._node(Operation.SUM, [], STEP)
            case AllOf(parts) | AnyOf(parts):
                operation = Operation.SUM if isinstance(rule, AllOf) else Operation.MIN
                return self._node(operation, [(self._distance(part), 1) for part in parts])
        terms, scale = self._terms_of(rule.total), STEP / self._step_of(rule.total)
        distances = [
            self._node(Operation.DISTANCE, terms, rule.total.constant, ends, scale)
            for ends in rule.ranges
        ]
        if len(distances) == 1:
            return distances[0]
        return self._node(Operation.MIN, [(distance, 1) for distance in distances])

    def _value(self, formula: Formula) -> _Operand:
        match formula:
            case Value(handle):
                return self._handle(handle)
            case Sum(((term, 1),), 0):
                return self._value(term)
            case Sum():
                return self._node(Operation.SUM, self._terms_of(formula), formula.constant)
            case Min(parts) | Max(parts):
                operation = Operation.MIN if isinstance(formula, Min) else Operation.MAX
                return self._node(operation, [(self._value(part), 1) for part in parts])
            case Abs(part):
                value = self._value(part)
                return self._node(Operation.MAX, [(value, 1), (value, -1)])
            case Product(left, right):
                return self._node(
                    Operation.PRODUCT, [(self._value(left), 1), (self._value(right), 1)]
                )
            case Within(total, (ends,)):
                return self._node(Operation.WITHIN, self._terms_of(total), total.constant, ends)
        return self._node(Operation.WITHIN, [(self._distance(formula), 1)], 0, (-BEYOND_REACH, 0))

    def _terms_of(self, total: Total) -> _Terms:
        return [(self._value(term), weight) for term, weight in total.terms]

    def _node(
        self,
        operation: Operation,
        terms: _Terms,
        constant: int = 0,
        ends: tuple[int, int] = (0, 0),
        scale: float = 0,
    ) -> _Operand:
        first, start = len(self.terms), _STARTS.get(operation, constant)
        self.terms += [(weight, *operand) for operand, weight in terms]
        least, most = (max(-BEYOND_REACH, min(end, BEYOND_REACH)) for end in ends)
        self.nodes.append((operation, first, len(self.terms), start, least, most, scale))
        is_truth = operation is Operation.WITHIN
        return Source.NODE, len(self.nodes) - 1, NONE, NONE, 0, 0, 0, is_truth

    def _handle(self, handle: Handle) -> _Operand:
        if handle.kind.name not in Source.__members__:
            raise InternalError(f"the annealer cannot read a handle of the kind {handle.kind}")
        words = (*handle.words, NONE, NONE)[:2]
        cell = (min(line, _FAR_OFF_THE_BOARD) for line in handle.cell)
        letter = self._codes.get(handle.letter, unused_code(self._codes))
        return Source[handle.kind.name], NONE, *words, *cell, letter, is_boolean(Value(handle))


def unused_code(codes: Mapping[str, int]) -> int:
    """The code for a letter that is in no word. The others run from 1."""
    return len(codes) + 1

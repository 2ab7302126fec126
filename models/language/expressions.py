"""Rules and objectives as trees of plain data, for the engines that are not CP-SAT.

A *handle* is anything that names a number of a solution, such as a word's row. Every expression
has a whole number as its value. A condition is an expression whose value is 1 if it holds, else 0.

Trees are made by `sum_of`, `within`, `all_of`, `any_of` and `negated`, which keep them flat. No
Sum lies directly in a Sum, no AllOf in an AllOf, and no AnyOf in an AnyOf. There is no node for
"not", since `negated` pushes it down into the comparisons.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, assert_never

HandleT = TypeVar("HandleT", bound=Hashable)
OtherT = TypeVar("OtherT", bound=Hashable)

LOWEST, HIGHEST = -(2**63), 2**63 - 1
"""The ends of a range that is open on that side, as in CP-SAT."""

Ranges = tuple[tuple[int, int], ...]
"""Separate ranges in rising order, each with both ends included."""


@dataclass(frozen=True)
class Value(Generic[HandleT]):
    handle: HandleT


@dataclass(frozen=True)
class Sum(Generic[HandleT]):
    terms: "tuple[tuple[Expression[HandleT], int], ...]"
    """Each expression with its coefficient. A count is a sum of conditions."""
    constant: int = 0


@dataclass(frozen=True)
class Min(Generic[HandleT]):
    parts: tuple[Sum[HandleT], ...]


@dataclass(frozen=True)
class Max(Generic[HandleT]):
    parts: tuple[Sum[HandleT], ...]


@dataclass(frozen=True)
class Abs(Generic[HandleT]):
    part: Sum[HandleT]


@dataclass(frozen=True)
class Product(Generic[HandleT]):
    left: Sum[HandleT]
    right: Sum[HandleT]


@dataclass(frozen=True)
class Within(Generic[HandleT]):
    """A comparison: the sum lies in one of the ranges. A boolean handle is "at least 1"."""

    total: Sum[HandleT]
    ranges: Ranges


@dataclass(frozen=True)
class AllOf(Generic[HandleT]):
    parts: "tuple[Condition[HandleT], ...]"


@dataclass(frozen=True)
class AnyOf(Generic[HandleT]):
    parts: "tuple[Condition[HandleT], ...]"


Condition: TypeAlias = Within[HandleT] | AllOf[HandleT] | AnyOf[HandleT]
Expression: TypeAlias = (
    Value[HandleT]
    | Sum[HandleT]
    | Min[HandleT]
    | Max[HandleT]
    | Abs[HandleT]
    | Product[HandleT]
    | Condition[HandleT]
)

TRUE: AllOf[Any] = AllOf(())
FALSE: AnyOf[Any] = AnyOf(())


class Bounds(NamedTuple):
    least: int
    most: int


# Making trees.


def sum_of(terms: Iterable[tuple[Expression[HandleT], int]], constant: int = 0) -> Sum[HandleT]:
    weights: Counter[Expression[HandleT]] = Counter()
    for term, weight in terms:
        if isinstance(term, Sum):
            constant += weight * term.constant
            for inner, inner_weight in term.terms:
                weights[inner] += weight * inner_weight
        elif isinstance(term, AllOf | AnyOf) and not term.parts:
            constant += weight * (term == TRUE)
        else:
            weights[term] += weight
    return Sum(tuple((term, weight) for term, weight in weights.items() if weight), constant)


def within(total: Sum[HandleT], ranges: Ranges) -> Condition[HandleT]:
    def when(value: int) -> Condition[HandleT]:
        return FALSE if _distance_to(ranges, total.constant + value) else TRUE

    match total.terms:
        case _ if not total.terms or not ranges:
            return when(0)
        case ((Within() | AllOf() | AnyOf() as condition, weight),):
            if when(weight) == when(0):
                return when(0)
            return condition if when(weight) == TRUE else negated(condition)
    return Within(total, ranges)


def all_of(conditions: Iterable[Condition[HandleT]]) -> Condition[HandleT]:
    parts = split(conditions)
    if any(isinstance(part, AnyOf) and not part.parts for part in parts):
        return FALSE
    return parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(conditions: Iterable[Condition[HandleT]]) -> Condition[HandleT]:
    parts = [part for c in conditions for part in (c.parts if isinstance(c, AnyOf) else [c])]
    if any(isinstance(part, AllOf) and not part.parts for part in parts):
        return TRUE
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def split(conditions: Iterable[Condition[HandleT]]) -> tuple[Condition[HandleT], ...]:
    """The same conditions, with each AllOf replaced by its parts."""
    return tuple(part for c in conditions for part in (c.parts if isinstance(c, AllOf) else [c]))


def negated(condition: Condition[HandleT]) -> Condition[HandleT]:
    match condition:
        case AllOf(parts):
            return any_of(map(negated, parts))
        case AnyOf(parts):
            return all_of(map(negated, parts))
    starts = [LOWEST, *(most + 1 for _, most in condition.ranges)]
    ends = [*(least - 1 for least, _ in condition.ranges), HIGHEST]
    gaps = tuple((start, end) for start, end in zip(starts, ends, strict=True) if start <= end)
    return within(condition.total, gaps)


def substituted(
    expression: Expression[HandleT], meaning: Callable[[HandleT], Expression[OtherT]]
) -> Expression[OtherT]:
    """The expression with another in place of each handle."""
    match expression:
        case Value(handle):
            return meaning(handle)
        case Sum():
            return substituted_sum(expression, meaning)
        case Min(parts) | Max(parts):
            sums = tuple(substituted_sum(part, meaning) for part in parts)
            return Min(sums) if isinstance(expression, Min) else Max(sums)
        case Abs(part):
            return Abs(substituted_sum(part, meaning))
        case Product(left, right):
            return Product(substituted_sum(left, meaning), substituted_sum(right, meaning))
    return substituted_condition(expression, meaning)


def substituted_sum(
    total: Sum[HandleT], meaning: Callable[[HandleT], Expression[OtherT]]
) -> Sum[OtherT]:
    return sum_of(((substituted(term, meaning), k) for term, k in total.terms), total.constant)


def substituted_condition(
    condition: Condition[HandleT], meaning: Callable[[HandleT], Expression[OtherT]]
) -> Condition[OtherT]:
    if isinstance(condition, Within):
        return within(substituted_sum(condition.total, meaning), condition.ranges)
    parts = (substituted_condition(part, meaning) for part in condition.parts)
    return all_of(parts) if isinstance(condition, AllOf) else any_of(parts)


# Reading trees.


def children(expression: Expression[HandleT]) -> tuple[Expression[HandleT], ...]:
    match expression:
        case Value():
            return ()
        case Sum(terms):
            return tuple(term for term, _ in terms)
        case Abs(part) | Within(part):
            return (part,)
        case Product(left, right):
            return left, right
    return expression.parts


def handles_in(expression: Expression[HandleT]) -> Iterator[HandleT]:
    """Each handle, as often as it occurs."""
    if isinstance(expression, Value):
        yield expression.handle
    for child in children(expression):
        yield from handles_in(child)


def linear_terms(total: Sum[HandleT]) -> list[tuple[HandleT, int]] | None:
    """Each handle with its coefficient, or None if the sum has a term that is not a handle."""
    terms = [(term.handle, weight) for term, weight in total.terms if isinstance(term, Value)]
    return terms if len(terms) == len(total.terms) else None


def evaluate(expression: Expression[HandleT], value_of: Callable[[HandleT], int]) -> int:
    match expression:
        case Value(handle):
            return value_of(handle)
        case Sum(terms, constant):
            return constant + sum(weight * evaluate(term, value_of) for term, weight in terms)
        case Min(parts):
            return min(evaluate(part, value_of) for part in parts)
        case Max(parts):
            return max(evaluate(part, value_of) for part in parts)
        case Abs(part):
            return abs(evaluate(part, value_of))
        case Product(left, right):
            return evaluate(left, value_of) * evaluate(right, value_of)
    return int(distance(expression, value_of) == 0)


def distance(condition: Condition[HandleT], value_of: Callable[[HandleT], int]) -> int:
    """How far a condition is from holding, as in constraint-based local search. 0 if it holds."""
    match condition:
        case AllOf(parts):
            return sum(distance(part, value_of) for part in parts)
        case AnyOf(parts):
            return min((distance(part, value_of) for part in parts), default=1)
    return _distance_to(condition.ranges, evaluate(condition.total, value_of))


def _distance_to(ranges: Ranges, value: int) -> int:
    return min((max(least - value, value - most, 0) for least, most in ranges), default=1)


def bounds(expression: Expression[HandleT], bounds_of: Callable[[HandleT], Bounds]) -> Bounds:
    """Bounds on the value, by interval arithmetic from the bounds on each handle."""
    if isinstance(expression, Value):
        return bounds_of(expression.handle)
    inner = [bounds(child, bounds_of) for child in children(expression)]
    lows, highs = [part.least for part in inner], [part.most for part in inner]
    match expression:
        case Sum(terms, constant):
            ends = [(k * low, k * high) for (_, k), (low, high) in zip(terms, inner, strict=True)]
            return Bounds(constant + sum(map(min, ends)), constant + sum(map(max, ends)))
        case Min() | AllOf():
            return Bounds(min(lows, default=1), min(highs, default=1))
        case Max() | AnyOf():
            return Bounds(max(lows, default=0), max(highs, default=0))
        case Abs():
            return Bounds(max(lows[0], -highs[0], 0), max(-lows[0], highs[0]))
        case Product():
            corners = [left * right for left in inner[0] for right in inner[1]]
            return Bounds(min(corners), max(corners))
        case Within(_, ranges):
            must = any(least <= lows[0] and highs[0] <= most for least, most in ranges)
            may = any(least <= highs[0] and lows[0] <= most for least, most in ranges)
            return Bounds(int(must), int(may))
    assert_never(expression)

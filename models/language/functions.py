"""The functions of the language: `m.add`, `m.any`, `m.count` and the rest.

Each one makes a new CP-SAT variable, constrains it to equal the function's value, and notes that
definition as a tree. So its result can be used wherever OR-Tools takes a variable, and the engines
that are not CP-SAT can still evaluate it.
"""

import builtins
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from threading import Event
from typing import Any, Generic, NamedTuple, Self, TypeAlias, Unpack

import numpy as np
from ortools.sat.python.cp_model import (
    BoundedLinearExpression,
    Constraint,
    CpModel,
    CpSolver,
    Domain,
    FlatIntExpr,
    IntVar,
    LinearExpr,
)

from gridwright.models.budget import SearchKeywords
from gridwright.models.language import advice, guards
from gridwright.models.language import expressions as trees
from gridwright.models.language.expressions import Bounds, Expression, Sum, Value
from gridwright.models.language.statements import Statement, mistake
from gridwright.models.language.watcher import WatchedConstraint, Watcher
from gridwright.models.notes import note
from gridwright.models.result import ResultT

UNNAMED_OBJECTIVE = "objective"
MAX_NAME_LENGTH = 60
_LARGEST = 10**18

Term: TypeAlias = LinearExpr | BoundedLinearExpression | int
"""A number or a condition. As a number, a condition is 1 if it holds, and else 0."""
Terms: TypeAlias = Term | Iterable[Term]


class OwnObjective(NamedTuple):
    name: str
    maximised: bool
    total: Sum[int]
    """Over the indices of the model's variables."""

    def in_model(self, model: CpModel) -> LinearExpr:
        return linear_expression(self.total, model)

    def set_on(self, model: CpModel) -> None:
        (model.maximize if self.maximised else model.minimize)(self.in_model(model))


class Language(Generic[ResultT]):
    """What can be said about any puzzle. `model` is the plain CpModel.

    A function that takes several arguments also takes one iterable of them.
    """

    def __init__(
        self, model: CpModel | None = None, statements: Mapping[int, Statement] | None = None
    ) -> None:
        self.model = model or CpModel()
        self.tie_breaks: list[OwnObjective] = []
        """The objectives of `then_minimize` and `then_maximize`, in order."""
        self._watcher = Watcher(self.model, statements or {})
        self._definitions: dict[int, Expression[int]] = {}
        """For each variable that a function made, its value in terms of earlier variables."""
        self._defined: dict[Expression[int], IntVar] = {}
        self._objective_names: dict[str, str | None] = {"": None}
        """By the text of each objective that has been set. The puzzle's own has no name."""

    def watched(self) -> Self:
        """Start to check and record what is done to the model. Call it before a user gets it."""
        guards.install()
        self._watcher.start()
        return self

    # Conditions.

    def add(self, condition: Term, name: str | None = None) -> Constraint:
        """The condition must hold. If it cannot, the message calls it by this name."""
        if name is not None and not isinstance(name, str):
            raise mistake("m.add takes one condition and its name; write m.add(m.all(a, b))")
        if isinstance(condition, BoundedLinearExpression):
            add = partial(self.model.add, self._watcher.checked(condition))
        else:
            add = partial(self._require, self._condition(condition))
        added = self._watcher.state(add)
        return WatchedConstraint(self._watcher, (added.with_name(name) if name else added).index)

    def any(self, *conditions: Terms) -> IntVar:
        """Whether at least one of the conditions holds."""
        return self._define(trees.AnyOf(tuple(map(self._condition, _spread(conditions)))))

    def all(self, *conditions: Terms) -> IntVar:
        """Whether all of the conditions hold."""
        return self._define(trees.AllOf(tuple(map(self._condition, _spread(conditions)))))

    def negate(self, condition: Term) -> IntVar:
        """Whether the condition fails."""
        return self._define(trees.negated(self._condition(condition)))

    def implies(self, cause: Term, effect: Term) -> IntVar:
        """Whether the effect holds or the cause fails."""
        return self.any(self.negate(cause), effect)

    # Numbers.

    def count(self, *conditions: Terms) -> LinearExpr:
        """How many of the conditions hold."""
        return LinearExpr.sum(
            [
                self._watcher.checked(one)
                if isinstance(one, IntVar) and one.is_boolean
                else self._literal(self._condition(one))
                for one in _spread(conditions)
            ]
        )

    def abs(self, number: Term) -> IntVar:
        return self._define(trees.Abs(self._number(number)))

    def min(self, *numbers: Terms) -> IntVar:
        return self._define(trees.Min(self._some_numbers(numbers, "m.min")))

    def max(self, *numbers: Terms) -> IntVar:
        return self._define(trees.Max(self._some_numbers(numbers, "m.max")))

    def product(self, left: Term, right: Term) -> IntVar:
        return self._define(trees.Product(self._number(left), self._number(right)))

    # Objectives.

    def minimize(self, expression: Term, name: str = UNNAMED_OBJECTIVE) -> None:
        """An objective of one's own, in place of the instance's and of any earlier ones."""
        self._set_objective(self._objective(expression, name, maximised=False))

    def maximize(self, expression: Term, name: str = UNNAMED_OBJECTIVE) -> None:
        """An objective of one's own, in place of the instance's and of any earlier ones."""
        self._set_objective(self._objective(expression, name, maximised=True))

    def then_minimize(self, expression: Term, name: str | None = None) -> None:
        """A further objective, which decides the ties of those before it."""
        self._add_tie_break(expression, name, maximised=False)

    def then_maximize(self, expression: Term, name: str | None = None) -> None:
        """A further objective, which decides the ties of those before it."""
        self._add_tie_break(expression, name, maximised=True)

    @property
    def own_objective(self) -> OwnObjective | None:
        """The user's first objective, even if it was set on the plain model."""
        name = self._objective_names.get(self._objective_text(), UNNAMED_OBJECTIVE)
        return None if name is None else self._first_objective()._replace(name=name)

    # Solving. Only the whole model that `build_model` returns can do these.

    def solve(self, *, stop: Event | None = None, **options: Unpack[SearchKeywords]) -> ResultT:
        """Solve the whole model. The options are those of `gridwright.solve` for the search."""
        raise mistake(_only_on_a_whole_model("solve"))

    def result(self, solver: CpSolver) -> ResultT:
        """The verified result of a solver that has solved this model."""
        raise mistake(_only_on_a_whole_model("result"))

    def value(self, expression: Term) -> int:
        """The value of any number or condition in the last solution."""
        raise mistake(_only_on_a_whole_model("value"))

    def hint(self, result: Any) -> None:
        """Start the search from an earlier result."""
        note("m.hint has no effect in a rules function; start from a result with --start")

    # From the user's arguments to trees over the indices of variables.

    def _condition(self, given: object) -> trees.Condition[int]:
        if isinstance(given, BoundedLinearExpression):
            self._watcher.checked(given)
            ends = given.bounds.flattened_intervals()
            total = sum_over([v.index for v in given.vars], given.coeffs, given.offset)
            return trees.within(total, tuple(zip(ends[::2], ends[1::2], strict=True)))
        total = self._number(given, "a condition")
        least, most = trees.bounds(total, partial(domain_of, self.model))
        if least < 0 or most > 1:
            raise mistake("this is a number, not a condition; compare it, as in x >= 1")
        return trees.within(total, ((1, trees.HIGHEST),))

    def _number(self, given: object, wanted: str = "a number") -> Sum[int]:
        if isinstance(given, BoundedLinearExpression):
            given = self._literal(self._condition(given))
        if isinstance(self._watcher.checked(given), LinearExpr):
            flat = FlatIntExpr(given)  # type: ignore[arg-type]
            return sum_over([variable.index for variable in flat.vars], flat.coeffs, flat.offset)
        if not isinstance(given, Integral | np.bool_):
            raise mistake(advice.on_operand(given, wanted))
        if builtins.abs(int(given)) >= _LARGEST:
            raise mistake(advice.TOO_LARGE)
        return Sum((), int(given))

    def _some_numbers(self, given: tuple[Terms, ...], function: str) -> tuple[Sum[int], ...]:
        if not (numbers := tuple(map(self._number, _spread(given)))):
            raise mistake(f"{function} needs at least one number")
        return numbers

    # From trees to CP-SAT.

    def _define(self, expression: Expression[int]) -> IntVar:
        """A variable that equals the expression in every solution."""
        if expression not in self._defined:
            with self._watcher.paused():
                variable = self._new_variable(expression)
                self._constrain(variable, expression)
            self._defined[expression], self._definitions[variable.index] = variable, expression
        return self._defined[expression]

    def _new_variable(self, expression: Expression[int]) -> IntVar:
        least, most = trees.bounds(expression, partial(domain_of, self.model))
        if builtins.max(-least, most) >= _LARGEST:
            raise mistake(advice.TOO_LARGE)
        name = f"{type(expression).__name__.lower()}[{len(self.model.proto.variables)}]"
        return self.model.new_int_var(least, most, name)

    def _constrain(self, variable: IntVar, expression: Expression[int]) -> None:
        model, linear = self.model, partial(linear_expression, model=self.model)
        match expression:
            case trees.Min(parts):
                model.add_min_equality(variable, map(linear, parts))
            case trees.Max(parts):
                model.add_max_equality(variable, map(linear, parts))
            case trees.Abs(part):
                model.add_abs_equality(variable, linear(part))
            case trees.Product(left, right):
                model.add_multiplication_equality(variable, linear(left), linear(right))
            case trees.Within() | trees.AllOf() | trees.AnyOf():
                self._require(expression).only_enforce_if(variable)
                self._require(expression, fails=True).only_enforce_if(~variable)

    def _require(self, condition: trees.Condition[int], *, fails: bool = False) -> Constraint:
        """One constraint that the condition holds, or that it fails."""
        if isinstance(condition, trees.Within):
            domain = Domain.from_intervals(list(map(list, condition.ranges)))
            return self.model.add_linear_expression_in_domain(
                linear_expression(condition.total, self.model),
                domain.complement() if fails else domain,
            )
        booleans = map(self._literal, condition.parts)
        literals = [~boolean if fails else boolean for boolean in booleans]
        needs_all = isinstance(condition, trees.AllOf) != fails
        return self.model.add_bool_and(literals) if needs_all else self.model.add_bool_or(literals)

    def _literal(self, condition: trees.Condition[int]) -> IntVar:
        """A variable for whether the condition holds. A boolean that must be 1 is its own."""
        match condition:
            case trees.Within(Sum(((Value(index), 1),), 0), ((1, _),)):
                if (variable := self.model.get_int_var_from_proto_index(index)).is_boolean:
                    return variable
        return self._define(condition)

    # Objectives, inside.

    def _objective(self, expression: Term, name: str, *, maximised: bool) -> OwnObjective:
        if not (isinstance(name, str) and 0 < len(name) <= MAX_NAME_LENGTH):
            raise mistake(f"an objective's name is a text of up to {MAX_NAME_LENGTH} characters")
        return OwnObjective(name, maximised, self._number(expression))

    def _first_objective(self) -> OwnObjective:
        """The objective of `model`, whoever set it."""
        if not self.model.has_objective():
            return OwnObjective(UNNAMED_OBJECTIVE, False, Sum(()))
        stated = self.model.proto.objective
        sign = -1 if stated.scaling_factor < 0 else 1  # CP-SAT keeps a maximum as a minimum.
        weights = [sign * weight for weight in stated.coeffs]
        total = sum_over(stated.vars, weights, sign * round(stated.offset))
        return OwnObjective(UNNAMED_OBJECTIVE, sign < 0, total)

    def _set_objective(self, objective: OwnObjective) -> None:
        objective.set_on(self.model)
        self._name_the_objective(objective.name)
        self.tie_breaks.clear()

    def _add_tie_break(self, expression: Term, name: str | None, *, maximised: bool) -> None:
        name = f"{UNNAMED_OBJECTIVE} {len(self.tie_breaks) + 2}" if name is None else name
        self.tie_breaks.append(self._objective(expression, name, maximised=maximised))
        self._watcher.note_change()

    def _name_the_objective(self, name: str | None) -> None:
        self._objective_names[self._objective_text()] = name

    def _objective_text(self) -> str:
        proto = self.model.proto
        if proto.has_floating_point_objective():
            raise mistake(advice.FRACTION)
        return str(proto.objective) if proto.has_objective() else ""


def sum_over(indices: Iterable[int], weights: Iterable[int], constant: int = 0) -> Sum[int]:
    """The sum of some different variables."""
    terms = zip(indices, weights, strict=True)
    return Sum(tuple((Value(index), weight) for index, weight in terms if weight), constant)


def linear_expression(total: Sum[int], model: CpModel) -> LinearExpr:
    terms = trees.linear_terms(total)
    assert terms is not None, "every part of a definition has a variable of its own"
    variables = [model.get_int_var_from_proto_index(index) for index, _ in terms]
    return LinearExpr.weighted_sum(variables, [weight for _, weight in terms]) + total.constant


def domain_of(model: CpModel, index: int) -> Bounds:
    ends = model.proto.variables[index].domain
    return Bounds(ends[0], ends[len(ends) - 1])


def listed(field: Any) -> list[int]:
    """A repeated field of a proto. A plain loop over one ends in a slow C++ exception."""
    return [field[place] for place in range(len(field))]


def _spread(arguments: tuple[Terms, ...]) -> list[object]:
    """The arguments, or the items of the only one. A word is iterable, but is not a list."""
    match arguments:
        case [Iterable() as items] if not isinstance(items, str) and not hasattr(items, "text"):
            return list(items)
    return list(arguments)


def _only_on_a_whole_model(method: str) -> str:
    return f"a rules function only states rules; m.{method} works after gridwright.build_model"

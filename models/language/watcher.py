"""Watching what a user does to a CpModel: which line adds each constraint, and what has changed."""

import inspect
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from numbers import Integral, Number
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from ortools.sat.python.cp_model import (
    BoundedLinearExpression,
    Constraint,
    CpModel,
    CpSolver,
    Domain,
    FlatFloatExpr,
    IntervalVar,
    IntVar,
    LinearExpr,
    NotBooleanVariable,
)

from gridwright.models.errors import InputError
from gridwright.models.language import advice
from gridwright.models.language.statements import Lines, Statement, mistake

WATCHERS: WeakValueDictionary[int, "Watcher"] = WeakValueDictionary()
"""By the id of the watched model's proto, which every variable of the model points to."""
SOLVES: WeakKeyDictionary[CpSolver, tuple["Watcher", Hashable]] = WeakKeyDictionary()
"""The watched model that each solver solved last, and its revision at that time."""

Made = TypeVar("Made")

_WITH_VARIABLES = (LinearExpr, BoundedLinearExpression, IntervalVar)
_WATCHED_METHODS = ("add", "new", "minimize", "maximize")


class Watcher:
    def __init__(self, model: CpModel, statements: Mapping[int, Statement]) -> None:
        """`statements` are those of the constraints that the model starts with."""
        self.model = model
        self._proto = model.proto  # Its id identifies it only for as long as it is referred to.
        self._constraints = self._proto.constraints
        self.statements = dict(statements)
        self.objective_statements: list[Statement] = []
        self._lines = Lines()
        self._known_constraints = len(self._constraints)
        self._own_variables: set[int] = set()
        self._changes = 0
        self._is_paused = False

    def start(self) -> None:
        """The model stays a plain CpModel, but its methods now report here."""
        WATCHERS[id(self._proto)] = self
        for name in dir(self.model):
            if name.lower().startswith(_WATCHED_METHODS):
                setattr(self.model, name, self._watched(name, getattr(self.model, name)))

    def stop(self) -> None:
        WATCHERS.pop(id(self._proto), None)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """What is added meanwhile belongs to the puzzle or defines a variable. It is no rule."""
        was_paused, self._is_paused = self._is_paused, True
        known = self._known_constraints - len(self._constraints)
        try:
            yield
        finally:
            self._is_paused = was_paused
            self._known_constraints = known + len(self._constraints)

    @property
    def has_unseen_rules(self) -> bool:
        """Whether the model has assumptions, or constraints that no watched method added."""
        proto = self._proto
        return len(proto.constraints) > self._known_constraints or bool(proto.assumptions)

    @property
    def revision(self) -> Hashable:
        """It changes whenever the model's rules or objective do."""
        proto = self._proto
        unseen = len(proto.constraints) - self._known_constraints
        objective = str(proto.objective) if proto.has_objective() else None
        return len(self.statements), self._changes, unseen, tuple(proto.assumptions), objective

    def note_change(self) -> None:
        self._changes += 1

    def narrow(self, variable: IntVar, domain: Domain) -> bool:
        """State a new domain as a rule, unless the variable is the user's own. Say if it was."""
        if self._is_paused:  # OR-Tools is making the variable.
            return False
        if variable.index in self._own_variables:
            self.note_change()
            return False
        self.model.add_linear_expression_in_domain(variable, domain)
        return True

    def state(self, add: Callable[[], Made]) -> Made:
        """Call a function that adds to the model. The user's running line states what it adds."""
        first, was_paused, self._is_paused = len(self._constraints), self._is_paused, True
        try:
            return add()
        finally:
            self._is_paused = was_paused
            if added := range(first, len(self._constraints)):
                self._known_constraints += len(added)
                self.statements.update(dict.fromkeys(added, self._lines.current()))

    def checked(self, argument: Any) -> Any:
        """Refuse fractions and other models' variables. An iterator is used up, so it is listed."""
        if isinstance(argument, _WITH_VARIABLES):
            for proto in protos_of(argument):
                if proto is not self._proto:
                    raise mistake(advice.ANOTHER_MODEL)
            if isinstance(argument, LinearExpr) and not argument.is_integer():
                raise mistake(advice.FRACTION)
        elif isinstance(argument, Iterator):
            return self.checked(list(argument))
        elif isinstance(argument, Collection) and not isinstance(argument, str):
            for item in argument:
                if isinstance(item, _WITH_VARIABLES) or not isinstance(item, int | Iterator):
                    self.checked(item)
        elif isinstance(argument, Number) and not isinstance(argument, Integral):
            raise mistake(advice.FRACTION)
        return argument

    def _watched(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        kind = name.lower()

        def watched(*args: Any, **kwargs: Any) -> Any:
            if self._is_paused:
                return method(*args, **kwargs)
            keywords = {key: self.checked(value) for key, value in kwargs.items()}
            call = partial(method, *map(self.checked, args), **keywords)
            if kind == "add" and args and isinstance(args[0], LinearExpr):
                raise mistake(advice.NOT_A_COMPARISON)
            try:
                made = self._make(call) if kind.startswith("new") else self.state(call)
            except InputError:
                raise
            except (TypeError, ValueError, NotImplementedError):
                raise mistake(advice.on_arguments(name, inspect.signature(method))) from None
            if kind in ("minimize", "maximize"):
                self.objective_statements.append(self._lines.current())
            return WatchedConstraint(self, made.index) if isinstance(made, Constraint) else made

        watched.__doc__ = method.__doc__
        return watched

    def _make(self, new: Callable[[], Made]) -> Made:
        """Make variables of the user's own. An interval is a constraint too."""
        first = len(self._proto.variables)
        made = self.state(new)
        self._own_variables.update(range(first, len(self._proto.variables)))
        if isinstance(made, IntVar) and made.domain.is_empty():
            raise mistake(advice.EMPTY_DOMAIN)
        return made


class WatchedConstraint(Constraint):
    def __init__(self, watcher: Watcher, index: int) -> None:
        super().__init__(watcher.model, index)
        self._watcher = watcher

    def only_enforce_if(self, *literals: Any) -> Any:
        checked = list(map(self._watcher.checked, literals))
        try:
            super().only_enforce_if(*checked)
        except TypeError:
            raise mistake(advice.NOT_A_SWITCH) from None
        self._watcher.note_change()
        return self

    OnlyEnforceIf = only_enforce_if


def protos_of(operand: object) -> list[object]:
    """The proto of the model of each variable in an expression, a comparison or an interval."""
    if isinstance(operand, NotBooleanVariable):
        operand = ~operand
    if isinstance(operand, IntVar | IntervalVar):
        return [operand.model_proto]
    if isinstance(operand, LinearExpr):
        return [variable.model_proto for variable in FlatFloatExpr(operand).vars]
    if isinstance(operand, BoundedLinearExpression):
        return [variable.model_proto for variable in operand.vars]
    return []

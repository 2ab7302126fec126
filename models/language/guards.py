"""Turning OR-Tools' silent mistakes and raw errors into messages that say what to write.

For two variables, OR-Tools 9.15 says that `bool(x != y)` is True, so `x != y and z == 0` loses its
first half. It rounds a Fraction down, takes a variable of another model for the one with the same
index, and reads past the end of a solution for a variable that is newer than the solve.

No subclass can catch these, since OR-Tools makes the expressions. So `install` wraps the methods
of its classes. A wrapper acts only on the variables of a watched model, and leaves every other
model as it is.
"""

from collections.abc import Callable
from functools import cache
from numbers import Integral, Number
from typing import Any

from ortools.sat.python.cp_model import (
    BoundedLinearExpression,
    CpModel,
    CpSolver,
    Domain,
    FlatFloatExpr,
    IntVar,
    LinearExpr,
)
from ortools.sat.python.cp_model_helper import IntAffine, Literal

from gridwright.models.language import advice
from gridwright.models.language.expressions import HIGHEST
from gridwright.models.language.statements import mistake, source_of, users_frame
from gridwright.models.language.watcher import SOLVES, WATCHERS, protos_of

Check = Callable[..., str | None]
"""Given the operands, it says what would be wrong with them in a watched model, if anything."""

_COMPARISONS = "eq ne lt le gt ge"


@cache
def install() -> None:
    for kind in (LinearExpr, Literal, BoundedLinearExpression):
        _guard(kind, "bool", lambda _: advice.on_truth(source_of(users_frame())))
    _guard(LinearExpr, _COMPARISONS, _check_comparison)
    # Never wrap SumArray's own + and -. They count the references to a sum, and change it in place
    # if they seem to hold the only one. A wrapper upsets that count.
    _guard(LinearExpr, "add radd sub rsub", _check_sum)
    _guard(LinearExpr, "mul rmul", _check_product)
    for kind, operators, cause in (
        (LinearExpr, "abs", advice.ABS),
        (LinearExpr, "pow", advice.POWER),
        (LinearExpr, "truediv rtruediv floordiv rfloordiv mod", advice.DIVISION),
        (LinearExpr, "and or xor", advice.BIT_OPERATOR),
        (BoundedLinearExpression, "and or xor invert", advice.BIT_OPERATOR),
        (BoundedLinearExpression, "add radd sub rsub mul rmul", advice.CONDITION_AS_NUMBER),
        (BoundedLinearExpression, _COMPARISONS, advice.CONDITION_AS_NUMBER),
    ):
        _guard(kind, operators, lambda *_, cause=cause: cause)
    _guard_domains()
    _guard_solvers()


def _guard(kind: type, operators: str, check: Check) -> None:
    def guarded(original: Callable[..., Any]) -> Callable[..., Any]:
        def operator(*operands: Any) -> Any:
            if WATCHERS and (cause := check(*operands)) and any(map(_is_watched, operands)):
                raise mistake(cause)
            return original(*operands)

        return operator

    for name in (f"__{operator}__" for operator in operators.split()):
        setattr(kind, name, guarded(getattr(kind, name, lambda *_: NotImplemented)))


def _is_watched(operand: object) -> bool:
    return any(id(proto) in WATCHERS for proto in protos_of(operand))


def _check_comparison(left: LinearExpr, right: object) -> str | None:
    if not left.is_integer():
        return advice.FRACTION
    if not isinstance(right, LinearExpr):
        return _check_constant(right)
    if not right.is_integer():
        return advice.FRACTION
    return _check_same_model(left, right)


def _check_sum(left: LinearExpr, right: object) -> str | None:
    """OR-Tools merges two variables with the same index, so they must be told apart before."""
    if isinstance(left, IntVar | IntAffine) and isinstance(right, IntVar | IntAffine):
        return _check_same_model(left, right)
    return None if isinstance(right, LinearExpr | float) else _check_constant(right)


def _check_product(_: LinearExpr, right: object) -> str | None:
    if isinstance(right, LinearExpr):
        return advice.PRODUCT
    return None if isinstance(right, float) else _check_constant(right)


def _check_constant(operand: object) -> str | None:
    if isinstance(operand, int | Integral):
        return advice.TOO_LARGE if abs(int(operand)) >= HIGHEST else None
    if isinstance(operand, BoundedLinearExpression):
        return advice.CONDITION_AS_NUMBER
    if isinstance(operand, Number):
        return advice.FRACTION
    return advice.on_operand(operand, "a number")


def _check_same_model(left: LinearExpr, right: LinearExpr) -> str | None:
    protos = set(map(id, protos_of(left) + protos_of(right)))
    return advice.ANOTHER_MODEL if len(protos) > 1 else None


def _guard_domains() -> None:
    """A new domain for a handle becomes a rule, which can then be quoted and checked."""
    plain = IntVar.with_domain

    def with_domain(variable: IntVar, domain: Domain) -> IntVar:
        watcher = WATCHERS.get(id(variable.model_proto))
        return variable if watcher and watcher.narrow(variable, domain) else plain(variable, domain)

    setattr(IntVar, "with_domain", with_domain)  # noqa: B010
    setattr(IntVar, "domain", vars(IntVar)["domain"].setter(with_domain))  # noqa: B010


def _guard_solvers() -> None:
    plain_solve = CpSolver.solve

    def solve(solver: CpSolver, model: CpModel, *args: Any, **kwargs: Any) -> Any:
        SOLVES.pop(solver, None)
        if watcher := WATCHERS.get(id(model.proto)):
            SOLVES[solver] = watcher, watcher.revision
        return plain_solve(solver, model, *args, **kwargs)

    def guarded(plain_read: Callable[..., Any]) -> Callable[..., Any]:
        def read(solver: CpSolver, *args: Any, **kwargs: Any) -> Any:
            if solver in SOLVES:
                _check_solved_for(solver, *args, *kwargs.values())
            return plain_read(solver, *args, **kwargs)

        return read

    setattr(CpSolver, "solve", solve)  # noqa: B010
    for name in ("value", "boolean_value", "float_value"):
        setattr(CpSolver, name, guarded(getattr(CpSolver, name)))


def _check_solved_for(solver: CpSolver, expression: object) -> None:
    if isinstance(expression, LinearExpr):
        solved = len(solver.response_proto.solution)
        if any(variable.index >= solved for variable in FlatFloatExpr(expression).vars):
            raise mistake(advice.LATE_HANDLE if solved else "this solver has found no solution")

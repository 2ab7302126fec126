"""What to tell a user who has made a mistake in a rule: what is wrong, and what to write."""

import re
from collections.abc import Iterable
from inspect import Signature

FRACTION = (
    "rules take whole numbers only. Write // for / between plain numbers, or multiply both "
    "sides: 2 * m.width <= 3 * m.height for m.width <= 1.5 * m.height"
)
TOO_LARGE = "a number here is too large: rules work with whole numbers of up to 18 digits"
ANOTHER_MODEL = (
    "this variable belongs to another model. Make your own variables with "
    "m.model.new_int_var or m.model.new_bool_var, and take every handle from the same m"
)
PRODUCT = "* cannot multiply two handles; write m.product(a, b)"
POWER = "** cannot take a handle; write m.product(x, x) for a square"
ABS = "Python's abs cannot take a handle; write m.abs(x)"
DIVISION = (
    "a handle cannot be divided with /, // or %. Multiply the other side in its place, or use "
    "m.model.add_division_equality or m.model.add_modulo_equality"
)
BIT_OPERATOR = "&, | and ~ do not combine conditions; write m.all(a, b), m.any(a, b) or m.negate(a)"
CONDITION_AS_NUMBER = (
    "a comparison cannot be added, multiplied or compared. Write m.count(a, b, ...) for how many "
    "hold, or m.count(a) to make one of them the number 0 or 1"
)
NOT_A_COMPARISON = "m.model.add takes a comparison; for any other condition, write m.add(condition)"
NOT_A_SWITCH = (
    "only_enforce_if takes boolean variables; for a comparison, write m.add(m.implies(a, b))"
)
EMPTY_DOMAIN = "this variable can take no value: its lower bound is above its upper bound"
INVALID_CONSTRAINT = (
    "CP-SAT cannot take this constraint. A divisor must be a variable that cannot be 0, a "
    "modulus must be at least 1, and no number may have more than 18 digits"
)
STALE_SOLUTION = "this solution is from before the model's last change; solve the model again"
NOT_SOLVED = "this solver has not solved this model; call solver.solve(m.model) first"
LATE_HANDLE = (
    "this handle or expression was first asked for after the solve, so the solver has no value "
    "for it. Ask for it before the solve, or call m.result(solver) and then m.value(x)"
)
NO_SOLUTION = "there is no solution to read; m.value works after m.solve() has found one"

_TWO_COMPARISONS = r"([<>]=?|[=!]=)((?!\b(and|or|if|else)\b)[^<>=!,:])+[<>=!]"
_IN_PLACE_OF = {
    r"\band\b|\ball\(": "m.all(a, b) for `a and b`",
    r"\bor\b|\bany\(": "m.any(a, b) for `a or b`",
    r"\bnot\b": "m.negate(a) for `not a`",
    r"\b(el)?if\b|\bwhile\b": "m.add(m.implies(a, b)) for `if a: b`",
    r"\bassert\b": "m.add(a) for `assert a`",
    r"\bmax\(": "m.max(x, y) for `max(x, y)`",
    r"\bmin\(": "m.min(x, y) for `min(x, y)`",
    r"(^|\()((?!\bfor\b).)*\bin\b": "m.any(x == 1, x == 2) for `x in (1, 2)`",
    _TWO_COMPARISONS: "m.all(a < x, x < b) for `a < x < b`",
}
"""By a pattern in the line that asked Python for the truth of a condition."""


def on_truth(source: str) -> str:
    """For a line in which Python itself had to decide whether a condition holds."""
    code = re.sub(r"""(["']).*?\1|#.*|\.\w+""", "", source)
    fitting = [text for pattern, text in _IN_PLACE_OF.items() if re.search(pattern, code)]
    return (
        "Python cannot decide a condition on handles, as they have no values until the solve. "
        f"Write {'; '.join(fitting or _IN_PLACE_OF.values())}"
    )


def on_arguments(method: str, signature: Signature) -> str:
    names = ", ".join(signature.parameters)
    return (
        f"m.model.{method}({names}) cannot take these arguments. If one is a comparison, "
        "write the rule with m.add, m.any, m.all, m.implies or m.count"
    )


def on_assignment(handle: str) -> str:
    return f"a handle cannot be assigned to; write m.add({handle} == ...)"


def on_operand(operand: object, wanted: str) -> str:
    """For a value of the wrong type."""
    if isinstance(text := getattr(operand, "text", None), str):
        return f"the word {text} is not {wanted}; use one of its handles, such as .row or .placed"
    if isinstance(operand, tuple) and len(operand) == 2:
        return f"a cell is not {wanted}; write m.candle[cell], or m.candle.values() for them all"
    if operand is None:
        return f"None is not {wanted}; does a function lack its return?"
    if callable(operand):
        return f"a function is not {wanted}; call it, with ( and )"
    if isinstance(operand, Iterable) and not isinstance(operand, str):
        return f"several values are not {wanted}; join them with sum, m.count, m.all or m.any"
    if isinstance(operand, str):
        return f"the text {operand!r:.40} is not {wanted}"
    return f"this value is not {wanted}"

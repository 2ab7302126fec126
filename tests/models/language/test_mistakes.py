"""No mistake in a rule is silent: each gets its line, and what to write in its place."""

import re
from pathlib import Path

import pytest
from ortools.sat.python import cp_model

import gridwright
from gridwright import Crossword, InputError, InputWarning, Room

MOON = Crossword(words=["moon", "note", "ten", "stone"])
HALL = Room(strength=2, rows=["XXXXX"], objective="candles")
HEAD = """\
from fractions import Fraction
from ortools.sat.python import cp_model
other = cp_model.CpModel()
x, flag = other.new_int_var(2, 2, "x"), other.new_bool_var("flag")
def rules(m):
    a, b = getattr(m, "words", "ab")[:2]
"""

pytestmark = pytest.mark.usefixtures("scratch")


def file_of(line):
    Path("mine.py").write_text(f"{HEAD}    {line}\n")
    return "mine.py"


def run_after_building(instance, line):
    names = {}
    exec(compile(Path(file_of(line)).read_text(), str(Path(f"{hash(line)}.py")), "exec"), names)
    m = gridwright.build_model(instance)
    names["rules"](m)
    m.solve(effort=1)


MISTAKES = {
    "m.model.add(a.down != b.down and a.row == 0)": "m.all(a, b)",
    "m.add(a.down == b.down or a.row == 9)": "m.any(a, b)",
    "m.add(not m.crosses(a, b))": "m.negate(a)",
    "if a.row - b.row == 0: m.add(a.col == 0)": "m.implies(a, b)",
    "m.add(a.row == b.row == 0)": "m.all(a < x, x < b)",
    "m.add(0 <= a.row <= 3)": "m.all(a < x, x < b)",
    "m.add(all(w.row != a.row for w in m.words[1:]))": "m.all(a, b)",
    "m.add(a.row in [b.row])": "m.any(x == 1, x == 2)",
    "m.add(max(m.width, m.height) <= 6)": "m.max(x, y)",
    "m.add(min(w.row for w in m.words) == 0)": "m.min(x, y)",
    "m.add(abs(a.row - b.row) <= 1)": "m.abs(x)",
    "m.add((m.width + 1) * m.height <= 30)": "m.product(a, b)",
    "m.add(m.width**2 <= 30)": "m.product(x, x)",
    "m.add(m.width // 2 <= 2)": "add_division_equality",
    "m.add(m.width <= 1.5 * m.height)": "whole numbers",
    "m.add(m.width <= len(m.words) / 2)": "whole numbers",
    "m.add(m.width >= Fraction(5, 2))": "whole numbers",
    "m.add(m.width * Fraction(1, 2) >= 1)": "whole numbers",
    "m.model.minimize(0.5 * m.width)": "whole numbers",
    "m.add(m.width <= 10**30)": "too large",
    "m.add(m.width == x)": "another model",
    "m.add(m.width - x == 1)": "another model",
    "m.add(m.width + m.height + x == 1)": "another model",
    "m.add(m.any(flag, a.down))": "another model",
    "m.model.add(a.row == 0).only_enforce_if(flag)": "another model",
    "m.model.add_all_different(v for v in [x, a.row])": "another model",
    "m.minimize(x)": "another model",
    "m.width = 5": "m.add(m.width == ...)",
    "a.row = 0": "m.add(word.row == ...)",
    "m.add(sum(w.crossings == 1 for w in m.words) <= 1)": "m.count",
    "m.add((a.row == 0) == (b.row == 0))": "m.count",
    "m.add((a.row == 0) | (b.row == 0))": "m.any(a, b)",
    "m.add(a.row)": "compare it",
    "m.add(a)": "the word MOON is not a condition",
    "m.add(a.row == 0, b.row == 0)": "m.all(a, b)",
    "m.add(w.row <= 3 for w in m.words)": "m.all",
    "m.add(m.filled(a.row, 0))": "plain whole numbers",
    "m.add(m.letter(0, 0, 'LOVE'))": "not one letter",
    "m.add(m.max() == 0)": "at least one",
    "m.model.add(a.down)": "m.add(condition)",
    "m.model.add(a.row == 0).only_enforce_if(b.row == 0)": "m.implies(a, b)",
    "m.model.add_bool_or(a.row == 0, b.row == 0)": "m.any",
    "m.model.add_division_equality(a.col, m.area, a.row)": "divisor",
}
ONLY_IN_RULES = {
    "for k in range(m.width): pass": "plain number",
    "m.add(a.column == 0)": "a word has no 'column'; did you mean 'col'",
    "m.new_int_var(0, 3, 'x')": "write m.model.new_int_var",
    "m.model.count(a.down)": "write m.count",
    "m.add(m.crosses(a))": "m.crosses() missing",
    "m.solve()": "after gridwright.build_model",
}


@pytest.mark.parametrize(("line", "advice"), (MISTAKES | ONLY_IN_RULES).items())
def test_in_a_rules_file(line, advice):
    with pytest.raises(InputError, match=rf"^mine.py, line 7: .*{re.escape(advice)}") as error:
        gridwright.solve(MOON, rules=file_of(line))
    assert not re.search(r"ortools|IntVar|LinearExpr|Handles|\[\d\]", str(error.value))


@pytest.mark.parametrize(("line", "advice"), MISTAKES.items())
def test_after_building_a_model(line, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        run_after_building(MOON, line)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("m.candle[0, 0] = 1", "m.add(m.candle[row, col] == ...)"),
        ("m.add(m.candle[0, 0] != m.candle[0, 1] and m.lit[0, 1])", "m.all(a, b)"),
        ("m.add(m.any(m.candle))", "m.candle.values()"),
    ],
)
def test_in_a_room(line, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        gridwright.solve(HALL, rules=file_of(line))
    with pytest.raises(InputError, match=re.escape(advice)):
        run_after_building(HALL, line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pass", "adds no rule"),
        ("return a.row == 0", "returns has no effect"),
        ("yield a.row == 0", "returns has no effect"),
        ("m.add(a.down); a.row == 0", "line 7: this condition has no effect"),
        ("m.add(a.down); m.any(a.row == 0, b.down)", "line 7: this condition has no effect"),
        ("m.minimize(m.width); m.minimize(m.height)", "line 7: .* m.then_minimize"),
        ("m.then_minimize(m.width); m.minimize(m.height)", "line 7: .* m.then_minimize"),
        ("m.add(m.crossings_at('?') == 0)", "not one letter, so it has no crossings"),
        ("m.add(a.down); m.hint(None)", "m.hint has no effect"),
    ],
)
def test_a_likely_slip_gets_one_note(line, message):
    with pytest.warns(InputWarning, match=message) as notes:
        gridwright.build_model(MOON, rules=file_of(line))
    assert len(notes) == 1


def test_a_sum_is_not_changed_by_its_use():
    m = gridwright.build_model(MOON)
    total = m.width + m.height
    before = str(total)
    m.add(total - 1 >= total - m.side)
    m.add(total + 1 <= 2 * total + m.area)
    assert str(total) == before


def test_other_models_are_left_alone():
    watched = gridwright.build_model(MOON)
    model = cp_model.CpModel()
    x, y = model.new_int_var(0, 5, "x"), model.new_int_var(0, 5, "y")
    assert x != y
    assert y not in [x]
    with pytest.raises(TypeError):
        x * y
    with pytest.raises(TypeError):
        x // 2
    x.with_domain(cp_model.Domain(7, 9))
    assert (x.domain.min(), len(model.proto.constraints)) == (7, 0)
    with pytest.raises(InputError):
        watched.width * watched.height

"""What a user can do with the model that `build_model` returns."""

import pytest
from ortools.sat.python.cp_model import CpModel, CpSolver

import gridwright
from gridwright import Crossword, InputError, Room
from gridwright.models.crossword.handles import Handle, LayoutHandles
from gridwright.models.crossword.results import layout_of

MOON = Crossword(words=["moon", "note", "ten", "stone"])
HALL = Room(strength=2, rows=["XXXXX"], objective="candles")


def solved(m, **parameters):
    solver = CpSolver()
    for name, value in {"num_workers": 1, **parameters}.items():
        setattr(solver.parameters, name, value)
    solver.solve(m.model)
    return solver


@pytest.mark.parametrize(
    "change",
    [
        lambda m, _: m.add(m.width >= 1),
        lambda m, _: m.model.add(m.width >= 1),
        lambda m, _: m.model.proto.constraints.add(),
        lambda m, _: m.maximize(m.width),
        lambda m, _: m.then_maximize(m.width),
        lambda m, _: m.optimise("side"),
        lambda m, rule: rule.only_enforce_if(m.word("ten").down),
    ],
)
def test_a_solution_from_before_a_change_is_refused(change):
    m = gridwright.build_model(MOON)
    rule = m.add(m.width <= 9)
    solver = solved(m)
    assert m.result(solver).value == 24
    change(m, rule)
    with pytest.raises(InputError, match="before the model's last change"):
        m.result(solver)


def test_a_solver_that_has_not_solved_the_model_is_refused():
    m = gridwright.build_model(HALL)
    unrelated = CpSolver()
    unrelated.solve(CpModel())
    for solver in (CpSolver(), solved(gridwright.build_model(HALL)), unrelated):
        with pytest.raises(InputError, match="has not solved this model"):
            m.result(solver)


def test_a_handle_from_after_the_solve_is_never_read_from_the_solver():
    m = gridwright.build_model(MOON)
    solver = solved(m)
    for read in (solver.value, solver.boolean_value):
        with pytest.raises(InputError, match="first asked for after the solve"):
            read(m.filled(1, 1))
    first = m.result(solver).placements[0]
    assert m.value(m.letter(first.row, first.col, first.word[0])) == 1


@pytest.mark.parametrize("formulation", ["crossing", "box"])
def test_any_expression_can_be_read(formulation):
    m = gridwright.build_model(MOON, formulation=formulation)
    with pytest.raises(InputError, match="no solution to read"):
        m.value(m.area)
    result = m.solve(effort=60)
    assert m.value(m.product(m.width, m.height) - 1) == 23
    assert m.value(m.count(m.filled(row, col) for row in range(9) for col in range(9))) == 13
    assert m.value(m.max(m.width, m.height) == max(result.width, result.height)) == 1
    with pytest.raises(InputError, match="made after the solve"):
        m.value(m.model.new_bool_var("late"))


@pytest.mark.parametrize("formulation", ["crossing", "box", "levels", "cover"])
def test_a_hint_is_complete(formulation):
    instance = MOON if formulation in ("crossing", "box") else HALL
    poor = gridwright.build_model(instance)
    poor.maximize(poor.area if instance is MOON else sum(poor.candle.values()))
    earlier = poor.solve(effort=60)
    m = gridwright.build_model(instance, formulation=formulation)
    m.hint(earlier)
    assert len(m.model.proto.solution_hint.vars) == len(m.model.proto.variables)
    assert solved(m, fix_variables_to_their_hinted_value=True).objective_value == earlier.value
    with pytest.raises(InputError, match="hint takes"):
        m.hint(gridwright.solve(HALL if instance is MOON else MOON, effort=5))


def test_a_further_objective_may_follow_the_puzzles_own():
    m = gridwright.build_model(MOON)
    m.then_maximize(m.height, name="tall")
    result = m.solve(effort=60)
    assert (result.status, result.objective, result.value, result.height) == (
        "optimal",
        "area",
        24,
        6,
    )
    assert [(one.name, one.value, one.bound) for one in result.further_objectives] == [
        ("tall", 6, 6)
    ]
    assert m.result(solved(m)).status == "feasible"  # One solve proves only the first objective.


def test_one_can_divide_by_the_width():
    def rules(m):
        quotient = m.model.new_int_var(0, 99, "quotient")
        m.model.add_division_equality(quotient, m.area, m.width)
        m.add(quotient == 7)

    assert gridwright.build_model(MOON, rules=rules).solve(effort=60).height == 7


def test_a_letter_is_spelled_as_the_words_are():
    m = gridwright.build_model(Crossword(words=["été", "thé"], language="fr"))
    m.add(m.letter(0, 0, "é"))
    m.add(m.negate(m.letter(0, 1, "z")))
    m.solve(effort=60)
    assert m.value(m.letter(0, 0, "E")) == 1


def test_a_very_deep_expression_is_left_to_cpsat():
    def rules(m):
        longest = m.width
        for _ in range(2000):
            longest = m.max(longest, longest - 1)
        m.add(longest == 7)

    free = gridwright.solve(MOON, effort=60)
    assert "longest == 7" in gridwright.verify(MOON, free, rules=rules)[0]


def test_a_model_shows_itself_as_a_table_of_rules():
    m = gridwright.build_model(MOON)
    m.add(m.width <= 9, name="<b>narrow</b>")
    m.add(m.height <= 9)
    table = m._repr_html_()
    assert "connect all words" in table
    assert "&lt;b&gt;narrow" in table
    assert "m.add(m.height &lt;= 9)" in table


def test_an_unknown_kind_of_handle_fails_loudly():
    layout = layout_of(MOON, gridwright.solve(MOON, effort=60))
    for m in (gridwright.build_model(MOON), LayoutHandles(layout)):
        with pytest.raises(AssertionError, match="perimeter"):
            m.value_of(Handle("perimeter"))
    with pytest.raises(InputError, match="perimeter"):
        gridwright.build_model(MOON, rules=lambda m: m.value_of(Handle("perimeter")))


def test_a_failed_export_is_an_error(monkeypatch):
    m = gridwright.build_model(HALL)
    monkeypatch.setattr(m.model, "export_to_file", lambda _: False)
    with pytest.raises(InputError, match="could not be written"):
        m.exported(as_text=True)

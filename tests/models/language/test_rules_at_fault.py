"""Rules that cannot hold are quoted, and whatever narrows a model counts as a rule."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from ortools.sat.python.cp_model import CpSolver, Domain

import gridwright
from gridwright import Crossword, Room
from gridwright.models.budget import Budget, Options
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.recorder import record
from gridwright.models.rules import Rules

MOON = Crossword(words=["moon", "note", "ten", "stone"])
HALL = Room(strength=2, rows=["XXXXX"], objective="candles")


def by_search(instance, rules):
    return gridwright.solve(instance, rules=rules, effort=60)


def by_whole_model(instance, rules):
    rules(m := gridwright.build_model(instance))
    return m.solve(effort=60)


def by_own_solver(instance, rules):
    rules(m := gridwright.build_model(instance))
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(m.model)
    return m.result(solver)


every_way = pytest.mark.parametrize("solve", [by_search, by_whole_model, by_own_solver])


@every_way
def test_separate_conflicts_are_all_named(solve):
    def rules(m):
        m.add(m.width <= 2, name="narrow")
        m.add(m.word("ten").row >= 0, name="harmless")
        m.add(m.height <= 2, name="low")

    reason = solve(MOON, rules).reason
    assert [name in reason for name in ("narrow", "harmless", "low")] == [True, False, True]


@every_way
def test_by_source_or_by_name(solve):
    def rules(m):
        m.add(m.width <= 4)
        m.add(m.area >= 3)
        m.model.add(m.height <= 4).with_name("low shelf")

    first = rules.__code__.co_firstlineno
    quote = f'line {first + 1} (m.add(m.width <= 4)) and line {first + 3} ("low shelf")'
    assert solve(MOON, rules).reason.endswith(quote)


@every_way
def test_one_pass_of_a_loop(solve):
    def in_a_crossword(m):
        for word in m.words:
            m.add(word.crossings >= 4 * (word.text == "TEN"), name="busy")

    def in_a_room(m):
        for cell in m.candle:
            m.add(m.candle[cell] == (cell.col > 1))

    assert solve(MOON, in_a_crossword).reason.endswith('("busy", with word = TEN)')
    reason = solve(HALL, in_a_room).reason
    assert [f"with cell = (0, {col})" in reason for col in range(5)] == [1, 1, 0, 0, 0]


@every_way
def test_a_domain_is_a_rule(solve):
    def wide(m):
        m.width.with_domain(Domain(7, 20))

    def any_direction(m):
        m.word("ten").down.domain = Domain(2, 5)

    result = solve(MOON, wide)
    assert (result.status, result.width, result.value) == ("optimal", 7, 28)
    assert result.rules
    assert "Domain(2, 5)" in solve(MOON, any_direction).reason


@every_way
def test_a_lone_interval_is_a_rule(solve):
    def rules(m):
        m.model.new_interval_var(m.height, 3, m.width, "three wider")

    result = solve(MOON, rules)
    assert (result.status, result.width, result.height) == ("optimal", 7, 4)
    assert result.rules
    free = gridwright.solve(MOON, effort=60)
    assert "three wider" in gridwright.verify(MOON, free, rules=rules)[0]


def test_a_broken_rule_is_found_from_many_threads():
    def rules(m):
        for limit in range(12, 2, -1):
            m.add(m.width <= limit)

    free = gridwright.solve(MOON, effort=60)
    with ThreadPoolExecutor(4) as pool:
        faults = list(pool.map(lambda _: gridwright.verify(MOON, free, rules=rules), range(8)))
    assert all("with limit = 3" in fault for [fault] in faults)


def test_a_thousand_lines_take_few_trials_and_keep_to_the_budget():
    source = "def rules(m):\n" + "".join(f"    m.add(m.area != {k})\n" for k in range(1000))
    recording = record(Rules("many.py", source.encode()), Problem.of(MOON)).recording
    trials = []

    def fails(trial):
        trials.append(trial)
        budget.charge(1)
        return {7, 700} <= trial.statements.keys()

    budget = Budget(Options(effort=1000))
    assert list(recording.fewest_lines(fails, budget).statements) == [7, 700]
    assert len(trials) < 60
    trials.clear()
    budget = Budget(Options(effort=3))
    assert str(recording.fewest_lines(fails, budget)).endswith(" more")
    assert len(trials) == 3


@pytest.mark.parametrize("cell", ["/tmp/ipykernel_42/2713799822.py", "<ipython-input-3-ab12>"])
def test_a_notebooks_cell_is_not_called_by_its_file_name(cell):
    names = {"m": gridwright.build_model(MOON)}
    source = "def narrow(m):\n    m.add(m.side <= 3)\ndef slip(m):\n    m.sid\nm.add(m.side <= 3)"
    exec(compile(source, cell, "exec"), names)
    assert by_search(MOON, names["narrow"]).reason.endswith("narrow(), line 2")
    assert names["m"].solve(effort=60).reason.endswith("the cell, line 5")
    with pytest.raises(gridwright.InputError, match=r"^slip\(\), line 4"):
        by_search(MOON, names["slip"])

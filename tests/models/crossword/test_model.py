"""The whole models, as a student holds them."""

from random import Random

import pytest
from fixtures.exhaustive import all_layouts, random_words
from fixtures.problems import listed
from fixtures.wishful import cells_of
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

import gridwright
from gridwright import Crossword, InputError

MOON = Crossword(words=["moon", "note", "ten", "stone"])
both = pytest.mark.parametrize("formulation", ["box", "crossing"])


def handles_and_values(m, words, found):
    cells = {cell for own in cells_of(words, found).values() for cell in own}
    yield from zip(
        (m.width, m.height, m.area, m.side, m.intersections),
        (found.width, found.height, found.score("area"), found.score("side"), len(found.crossings)),
        strict=True,
    )
    for index, word in enumerate(m.words):
        yield word.crossings, sum(index in pair for pair in found.crossings)
        for other in range(len(words)):
            yield m.crosses(word, m.words[other]), tuple(sorted((index, other))) in found.crossings
    for row in range(-1, 5):
        for col in (0, 1, 3, 40):
            yield m.filled(row, col), (row, col) in cells


@both
@pytest.mark.parametrize("seed", range(12))
def test_a_handle_can_take_no_value_but_the_true_one(formulation, seed):
    words = random_words(seed, most=4)
    found = Random(seed).choice(all_layouts(words)[len(words) :])
    m = gridwright.build_model(Crossword(words=words, objective="words"), formulation)
    for index, word in enumerate(m.words):
        m.model.add(word.placed == (index in found.spots))
        if index in found.spots:
            m.model.add_allowed_assignments([word.row, word.col, word.down], [found.spots[index]])
    pairs = list(handles_and_values(m, words, found))
    pairs += [(w.row + w.col + w.down, 0) for i, w in enumerate(m.words) if i not in found.spots]
    wrong = [m.model.new_bool_var("") for _ in pairs]
    for (handle, value), is_wrong in zip(pairs, wrong, strict=True):
        m.model.add(handle != int(value)).only_enforce_if(is_wrong)
    m.maximize(sum(wrong), name="lies")
    result = m.solve(effort=60)
    assert (result.status, result.value) == ("optimal", 0)


@both
def test_every_variable_has_a_name_of_its_own(formulation):
    puzzle = Crossword(words=["anna", "anna", "noah"], objective="points", wishes={"max_aspect": 2})
    m = gridwright.build_model(puzzle, formulation)
    m.filled(1, 1), m.filled(99, 0)
    names = [variable.name for variable in m.model.proto.variables]
    assert all(names)
    assert len(set(names)) == len(names) == sum(size.variables for size in m.sizes())
    assert {"row[ANNA#2]", "area"} <= set(names)


@both
def test_a_solver_of_ones_own_gives_an_ordinary_result(formulation):
    m = gridwright.build_model(MOON, formulation)
    m.model.add(m.crosses("stone", "MOON") == 0)
    solver = cp_model.CpSolver()
    solver.solve(m.model)
    result = m.result(solver)
    assert (result.status, result.value, gridwright.verify(MOON, result)) == ("optimal", 28, [])
    assert result.placements[0].row == solver.value(m.word("moon").row)
    assert b"with the constraints added to the model" in gridwright.render(result, "text")


@both
def test_an_objective_set_on_the_plain_model_is_not_taken_for_the_area(formulation):
    m = gridwright.build_model(MOON, formulation)
    m.model.maximize(m.area)
    result = m.solve(effort=60)
    assert (result.objective, result.maximised, result.value) == ("objective", True, 42)


def test_the_older_names_do_what_they_seem_to():
    m = gridwright.build_model(MOON)
    m.model.add(m.rows[0] == 0)
    m.model.add(m.meet[3, 0] == 0)
    result = m.solve(effort=60)
    assert (result.value, result.placements[0].row) == (28, 0)


def test_an_assumed_box_is_named_and_proves_nothing():
    puzzle = Crossword(words=["abcdefghij", "ajklmnopqr", "rstuvwxyzb", "zc", "d1", "k2"])
    m = gridwright.build_model(puzzle.replace(objective="intersections"), "box")
    assert "assumes a box" in m.caveats()[0]
    result = m.solve(effort=60)
    assert (result.status, result.limits.box) == ("feasible", m.box)
    m.model.add(m.width > m.box.width)
    result = m.solve(effort=60)
    assert result.status == "unknown"
    assert f"none in the {m.box} box" in result.reason


@both
def test_an_export_solves_to_the_objectives_own_value(formulation):
    m = gridwright.build_model(MOON, formulation)
    binary = cp_model_pb2.CpModelProto.FromString(m.exported(as_text=False))
    for text in (str(binary), m.exported(as_text=True).decode()):
        plain, solver = cp_model.CpModel(), cp_model.CpSolver()
        assert plain.proto.parse_text_format(text)
        assert (solver.solve(plain), solver.objective_value) == (cp_model.OPTIMAL, 24)


@both
def test_a_model_too_large_is_refused_with_its_size(formulation):
    with pytest.raises(InputError, match=r"472 words is too large to build: about [\d,]+ constr"):
        gridwright.build_model(Crossword(words=listed("elements") * 4), formulation)


def test_parameters_reach_the_solver_and_bad_ones_are_named(capsys):
    m = gridwright.build_model(MOON)
    m.solve(log=True, parameters={"linearization_level": 2, "search_branching": "FIXED_SEARCH"})
    printed = capsys.readouterr()
    assert ("linearization_level: 2" in printed.err, printed.out) == (True, "")
    for parameters, message in [
        ({"linearisation_level": 2}, "did you mean 'linearization_level'"),
        ({"linearization_level": "lots"}, "'lots' is no value"),
        ({"num_workers": -3}, "num_workers"),
    ]:
        with pytest.raises(InputError, match=message):
            gridwright.solve(MOON, parameters=parameters)


def test_a_solve_that_proves_nothing_is_not_called_optimal():
    m = gridwright.build_model(MOON)
    assert m.solve(effort=60, parameters={"absolute_gap_limit": 99}).status == "feasible"
    m.model.clear_objective()
    assert m.solve(effort=60).status == "feasible"
    loose = {"formulation": "crossing", "parameters": {"absolute_gap_limit": 99}}
    assert gridwright.solve(MOON, effort=60, **loose).value == 24


@both
def test_a_result_says_how_many_words_its_optimum_is_for(formulation):
    puzzle = Crossword(words=["cat", "tap", "pen", "zzz"], wishes={"best_effort": True})
    result = gridwright.build_model(puzzle, formulation=formulation).solve(effort=60)
    assert (result.value, result.limits.min_words, result.left_out) == (15, 3, ("zzz",))

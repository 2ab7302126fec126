"""What a program written against the first release may rely on."""

import inspect

import pytest
from ortools.sat.python import cp_model
from typer.main import get_command

import gridwright
from gridwright.cli.app import app
from gridwright.io.render.options import RenderOptions
from gridwright.models.crossword.box_model import BoxModel
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box
from gridwright.request import ExitCode

NAMES = """BatchItem Crossword CrosswordResult InputError InputWarning InternalError Progress Result
ResultSet Room RoomResult Status Wishes build_model compare front read read_result render solve
solve_files solve_versions verify write"""
ARGUMENTS = {
    "build_model": "instance",
    "compare": "instance objectives",
    "front": "instance",
    "read": "source puzzle input_format encoding",
    "read_result": "source",
    "render": "result file_format",
    "solve": "instance start",
    "solve_files": "sources folder file_format executor skip_existing stop on_item",
    "solve_versions": "instance start",
    "verify": "instance result",
    "write": "result path",
}
READING = """--puzzle --input-format --encoding --title --language --spaces --frame --max-aspect
--cross --pin --best-effort --tiles --moves --budget --min-level --objective"""
SEARCHING = "--time-limit --effort --engine --workers --seed"
WRITING = "--output -o --format --paper --word-bank --reveal --solution-word --empty"
SOLVING = "-i --intersections --versions --start --skip-existing"
OPTIONS = {
    "solve": f"{READING} {SEARCHING} {WRITING} {SOLVING}",
    "compare": f"{READING} {SEARCHING} {WRITING} --front",
    "check": READING,
    "render": f"{WRITING} --title",
    "schema": "",
}
MOON = gridwright.Crossword(words=["moon", "note", "ten", "stone"])


def solved(model):
    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    return solver


def test_the_public_names():
    assert set(NAMES.split()) <= set(gridwright.__all__)
    assert gridwright.Progress._fields == ("value", "bound", "left", "waiting_for")


@pytest.mark.parametrize(("function", "arguments"), ARGUMENTS.items())
def test_arguments_keep_their_names_and_order(function, arguments):
    wanted, given = arguments.split(), inspect.signature(getattr(gridwright, function)).parameters
    assert [name for name in given if name in wanted] == wanted
    assert next(iter(given)) == wanted[0]


@pytest.mark.parametrize(("command", "options"), OPTIONS.items())
def test_options(command, options):
    offered = {name for option in get_command(app).commands[command].params for name in option.opts}
    assert set(options.split()) <= offered


def test_exit_codes():
    codes = "SOLVED IMPOSSIBLE BAD_INPUT NOTHING_FOUND INTERNAL_ERROR INTERRUPTED"
    assert [ExitCode[name] for name in codes.split()] == [0, 1, 2, 3, 70, 130]


def test_a_crosswords_model():
    built = gridwright.build_model(MOON)
    built.model.add(built.meet[0, 3] == 0)
    built.model.add(built.size.height <= 4)
    solver = solved(built.model)
    layout = built.layout(solver)
    assert solver.objective_value == solver.value(built.size.area) == layout.box.area == 28
    assert layout.box == (solver.value(built.size.width), solver.value(built.size.height))
    assert built.words == layout.words == tuple(map(tuple, ["MOON", "NOTE", "TEN", "STONE"]))
    assert solver.value(built.intersections) == sum(map(solver.value, built.cross.values())) == 3
    for index in built.indices:
        start, direction = layout.spots[index]
        rows, cols = built.rows[index], built.cols[index]
        assert (solver.value(rows.first), solver.value(cols.first)) == start
        assert solver.value(rows.last + cols.last) == sum(start) + len(built.words[index]) - 1
        assert solver.value(built.down[index]) == (direction == "down")
        assert solver.value(built.placed[index])
    assert built.limit == built.problem.limit
    built.optimise("intersections")
    assert solved(built.model).objective_value == 3


@pytest.mark.parametrize(
    ("fields", "attributes", "value"),
    [
        ({}, ["level"], 0),
        ({"objective": "candles"}, ["candle"], 1),
        ({"objective": "lit", "budget": 0}, ["candle", "lit"], 2),
    ],
)
def test_a_rooms_model(fields, attributes, value):
    built = gridwright.build_model(gridwright.Room(strength=2, rows=["CXXX"], **fields))
    solver = solved(built.model)
    for attribute in attributes:
        assert solver.value(getattr(built, attribute)[0, 3]) in (0, 1)
    assert not fields or solver.objective_value == value


def test_the_box_model_and_its_problem():
    built = BoxModel(Problem.of(MOON), Box(6, 4))
    solver = solved(built.model)
    spots = built.layout(solver).spots
    assert all(solver.value(built.at[index][spot]) for index, spot in spots.items())
    assert sum(map(solver.value, built.occupied.values())) == 13
    assert sum(map(solver.value, built.crossing.values())) == 3
    fields = """words optional min_words min_crossings frame max_area max_aspect crossed pins rivals
    max_shared"""
    wishes = {"frame": "6x4", "max_aspect": 2, "cross": ["moon+note"], "pin": ["ten:down"]}
    asked = Problem.of(MOON.replace(wishes=wishes))
    pins = ((2, asked.puzzle.wishes.pin[0]),)
    expected = [built.words, frozenset(), 1, 0, (6, 4), None, 2, ((0, 1),), pins, (), 0]
    assert [getattr(asked, name) for name in fields.split()] == expected


def test_render_options():
    given = {"paper": "letter", "word_bank": True, "reveal": ("A",), "solution_word": "NO"}
    given |= {"empty": True, "transpose": False}
    assert given.items() <= RenderOptions(**given).model_dump().items()

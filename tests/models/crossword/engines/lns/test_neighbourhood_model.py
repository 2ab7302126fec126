"""One neighbourhood at a time: its spots, its solutions and its handles."""

from itertools import combinations
from random import Random

import pytest
from fixtures.exhaustive import all_layouts, random_words
from fixtures.problems import effort, listed, problem
from ortools.sat.python.cp_model import CpModel

from gridwright.models import cpsat
from gridwright.models.crossword.engines.bitboard import Bitboard, Window
from gridwright.models.crossword.engines.lns.handles import NeighbourhoodHandles
from gridwright.models.crossword.engines.lns.model import NeighbourhoodModel
from gridwright.models.crossword.engines.lns.neighbourhood import FreeWordChooser, Neighbourhood
from gridwright.models.crossword.engines.lns.rewards import Rewards
from gridwright.models.crossword.handles import (
    MEASURE_KINDS,
    WORD_KINDS,
    Handle,
    Kind,
    LayoutHandles,
)
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import INTERSECTIONS
from gridwright.models.geometry import Box, Cell

QUICK = {"brief": True, "cp_model_presolve": False, "linearization_level": 0}


def solved_neighbourhoods(words, box, seed, count, handles=()):
    """Each with the board that it leads to, and what it says of the handles."""
    asked, random = problem(words), Random(seed)
    worth = Rewards(asked, INTERSECTIONS)
    board = Bitboard(Window(asked, box, Cell(0, 0)))
    for _ in range(count):
        missing = [word for word in range(len(words)) if word not in board.pieces]
        free = FreeWordChooser(board, worth, random).choose(missing)
        neighbourhood = Neighbourhood(board, free, worth, random)
        built = NeighbourhoodModel(neighbourhood, CpModel())
        values = [*map(NeighbourhoodHandles(built).value_of, handles)]
        built.maximise(worth, [])
        status, solver = cpsat.run(built.model, effort(), max_number_of_conflicts=200, **QUICK)
        if status.solved:
            board = neighbourhood.fixed
            board.put(built.chosen(solver))
            yield board, [*map(solver.value, values)]


@pytest.mark.parametrize("seed", range(20))
def test_every_solution_is_a_layout_that_brute_force_knows(seed):
    words = random_words(seed)
    known = [found.spots for found in all_layouts(words)]
    boards = [board for board, _ in solved_neighbourhoods(words, Box(6, 5), seed, 5)]
    assert boards
    for board in boards:
        spots = Layout.in_corner(words, board.spots().items()).spots
        assert {i: (*start, way == "down") for i, (start, way) in spots.items()} in known


def test_the_handles_mean_what_they_do_in_a_finished_layout():
    words, box = listed("one-to-twenty"), Box(14, 12)
    numbers = range(len(words))
    handles = [
        *map(Handle, MEASURE_KINDS),
        *(Handle(kind, (word,)) for kind in WORD_KINDS for word in numbers),
        *(Handle(Kind.CROSSES, pair) for pair in combinations(numbers, 2)),
        *(Handle(Kind.FILLED, cell=cell) for cell in Box(16, 13).cells()),
        *(Handle(Kind.LETTER, cell=at, letter=one) for at in Box(15, 7).cells() for one in "ET"),
        *(Handle(Kind.CROSSINGS_AT, letter=letter) for letter in "ENTQ"),
    ]
    solved = [*solved_neighbourhoods(words, box, 0, 8, handles)]
    assert len(solved) > 5
    for board, values in solved:
        finished = LayoutHandles(Layout(problem(words).words, board.spots()))
        assert values == [*map(finished.value_of, handles)]

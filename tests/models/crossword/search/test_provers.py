"""Lists too long for brute force, on which the engines and the bounds are held to each other."""

from itertools import combinations
from random import Random

import pytest
from fixtures.problems import effort, listed, problem

import gridwright
from gridwright import Crossword
from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.search import whole_model
from gridwright.models.crossword.search.tree.in_a_box import BoxSearch
from gridwright.models.crossword.search.tree.in_the_plane import PlaneSearch
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Status


def planted(seed):
    """The words of a random grid, and that grid's size, crossings and 2x2 blocks.

    It is grown cell by cell, so it has every shape that the rules allow. With many letters, the
    planted layout is nearly the only one, so a search that skips any kind of shape will miss it.
    """
    random = Random(seed)
    letters = [chr(0x4E00 + k) for k in range(random.choice((12, 40, 200)))]
    grid, here, count = {}, Cell(0, 0), random.randint(6, 13)
    while len(words := runs_of(grid)) < count:
        direction, sign = random.choice(list(Direction)), random.choice((-1, 1))
        for _ in range(random.choice((1, 2, 2, 2, 4))):
            grid.setdefault(here, random.choice(letters))
            there = here.step(direction, sign)
            here = there if max(map(abs, there)) <= 4 else here
        grid.setdefault(here, random.choice(letters))
    rows, cols = zip(*grid, strict=True)
    box = Box(max(cols) - min(cols) + 1, max(rows) - min(rows) + 1)
    blocks = sum({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= grid.keys() for r, c in grid)
    random.shuffle(words)
    return words, box, sum(map(len, words)) - len(grid), blocks


def runs_of(grid):
    runs = []
    for start in grid:
        for direction in Direction:
            if start.step(direction, -1) not in grid and start.step(direction) in grid:
                runs.append("")
                while (cell := start.step(direction, len(runs[-1]))) in grid:
                    runs[-1] += grid[cell]
    return runs


@pytest.mark.parametrize("seed", range(300))
def test_no_search_or_bound_misses_a_planted_layout(seed):
    words, box, crossings, blocks = planted(seed)
    asked = problem(words, min_crossings=crossings)
    capacity = relaxed_capacity(asked.words, effort())
    assert crossings <= capacity.crossings
    assert blocks <= capacity.blocks
    assert isinstance(BoxSearch(asked, box).run(effort()), Layout)
    if PlaneSearch.suits(asked):
        assert isinstance(PlaneSearch(asked).run(effort()), Layout)


@pytest.mark.parametrize("seed", range(8))
def test_cpsat_confirms_the_most_intersections(seed):
    words = Random(seed).sample(listed("greek") + listed("zero-to-ten"), 7)
    result = gridwright.solve(Crossword(words=words), objective="intersections", effort=60)
    least = 0 if result.status == "infeasible" else result.value + 1
    assert result.status in ("optimal", "infeasible")
    assert (
        whole_model.answer(problem(words, min_crossings=least), None, effort()) is Status.INFEASIBLE
    )


def test_a_layout_of_two_rings_on_a_stem_is_found_whatever_the_order_of_its_words():
    rings = ["ABC", "ADE", "CFG", "EHGIJ", "JKLMN", "LOP", "NQR", "PSR"]
    for first, second in combinations(range(len(rings)), 2):
        words = list(rings)
        words[first], words[second] = words[second], words[first]
        assert isinstance(PlaneSearch(problem(words, min_crossings=9)).run(effort()), Layout)

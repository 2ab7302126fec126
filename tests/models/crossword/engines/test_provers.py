"""Each prover, called directly: against brute force, the CP-SAT models and planted layouts."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from fixtures.exhaustive import complete_layouts, random_words
from fixtures.problems import effort, listed, problem
from fixtures.wishful import obeying, random_wishes

import gridwright
from gridwright import Crossword
from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity
from gridwright.models.crossword.engines import whole_model
from gridwright.models.crossword.engines.tree.exhaustive import BoxSearch, PlaneSearch
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import INTERSECTIONS
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.recorder import record
from gridwright.models.crossword.wishes import Unlike
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Status
from gridwright.models.rules import Rules


def planted(seed, fewest=6, most=13, alphabets=(12, 40, 200)):
    """The words of a random grid, and that grid's size, crossings and 2x2 blocks.

    It is grown cell by cell, so it has every shape that the rules allow. With many letters, the
    planted layout is nearly the only one, so a search that skips any kind of shape will miss it.
    """
    random = Random(seed)
    letters = [chr(0x4E00 + k) for k in range(random.choice(alphabets))]
    grid, here, count = {}, Cell(0, 0), random.randint(fewest, most)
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


def wishes_for_a_tree(random, words, chance):
    """Every wish but those that leave words out or give a shape, which go to CP-SAT alone."""
    wishes = random_wishes(random, words, chance)
    return {name: wish for name, wish in wishes.items() if name not in ("best_effort", "shape")}


def is_found(answer):
    assert answer is not Status.UNKNOWN
    return isinstance(answer, Layout)


def test_every_prover_agrees_with_brute_force():
    verdicts = Counter()
    for seed in range(150):
        random, words = Random(seed), random_words(seed)
        puzzle = Crossword(words=words, wishes=wishes_for_a_tree(random, words, 0.2))
        layouts = obeying(puzzle)
        for turn in range(10):
            box = Box(random.randint(2, 6), random.randint(2, 6))
            least = random.choice((0, 0, len(words)))
            asked = Problem.of(puzzle).reaching(INTERSECTIONS, least)
            dense = [found for found in layouts if len(found.crossings) >= least]
            fits = any(box.holds(Box(found.width, found.height)) for found in dense)
            checks = [("box tree", BoxSearch(asked, box).run(effort()), fits)]
            if least:
                checks += [("plane tree", PlaneSearch(asked).run(effort()), bool(dense))]
            if turn == 0:
                checks += [("box model", whole_model.answer(asked, box, effort()), fits)]
                checks += [
                    ("crossing model", whole_model.answer(asked, None, effort()), bool(dense))
                ]
            for prover, answer, wanted in checks:
                assert is_found(answer) == wanted, (prover, seed, box, least)
                verdicts[prover, wanted] += 1
    assert len(verdicts) == 8
    assert min(verdicts.values()) >= 10


@pytest.mark.parametrize("seed", range(190))
def test_the_plane_search_finds_rings_exactly_where_there_are_some(seed):
    words = random_words(seed)
    most = max((len(found.crossings) for found in complete_layouts(words)), default=0)
    for least in range(len(words), len(words) + 3):
        answer = PlaneSearch(problem(words, min_crossings=least)).run(effort())
        assert is_found(answer) == (least <= most)


def first_word_above_the_second(m):
    m.model.add(m.words[0].row < m.words[1].row)


WISH_KINDS = ("frame", "max_aspect", "cross", "apart", "pin", "min_crossings", "rules", "rivals")


@pytest.mark.parametrize("kind", WISH_KINDS)
def test_the_trees_agree_with_the_models_on_six_to_eight_words(kind):
    verdicts = set()
    for seed in range(40):
        random = Random(f"{kind} {seed}")
        words, box, crossings, _ = planted(random.random(), 6, 7, alphabets=(9, 14))
        if len(words) > 8 or box.area > 42:
            continue
        wish = random_wishes(random, words, chance=1).get(kind)
        asked = Problem.of(Crossword(words=words, wishes={kind: wish} if wish else {}))
        if kind == "rules":
            asked = asked.wishing(record(Rules.of(first_word_above_the_second), asked))
        if kind == "rivals":
            rival = BoxSearch(asked, box).run(effort()).crossings
            asked = asked.wishing(Unlike((), rival, len(rival) - 1))
        by_tree = is_found(BoxSearch(asked, box).run(effort()))
        assert by_tree == is_found(whole_model.answer(asked, box, effort())), seed
        verdicts.add(("box", by_tree))
        if PlaneSearch.suits(dense := asked.reaching(INTERSECTIONS, crossings)):
            by_tree = is_found(PlaneSearch(dense).run(effort()))
            assert by_tree == is_found(whole_model.answer(dense, None, effort())), seed
            verdicts.add(("plane", by_tree))
        if len(verdicts) == 4 and seed > 10:
            break
    assert len(verdicts) == 4, "each tree must have said both yes and no"

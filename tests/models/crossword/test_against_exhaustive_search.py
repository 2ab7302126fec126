"""Seeded property tests: every engine, wish and bound against brute force."""

from dataclasses import replace
from random import Random

import pytest
from fixtures.exhaustive import all_layouts, complete_layouts, random_words
from fixtures.problems import effort, problem

import gridwright
from gridwright import Crossword
from gridwright.models.crossword import objectives
from gridwright.models.crossword.bounds.counting import Capacity, Counting, count_capacity
from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.search import whole_model
from gridwright.models.crossword.search.tree.in_a_box import BoxSearch
from gridwright.models.crossword.search.tree.in_the_plane import PlaneSearch
from gridwright.models.geometry import Box
from gridwright.models.result import Status

OBJECTIVES = ("area", "intersections", "side")


def random_wishes(random, words):
    def named():
        return random.choice(words)

    def pin():
        cell = f"@{random.randint(0, 2)},{random.randint(0, 2)}" if random.random() < 0.4 else ""
        return f"{named()}:{random.choice(('across', 'down'))}{cell}"

    wishes = {
        "frame": f"{random.randint(2, 6)}x{random.randint(2, 6)}",
        "max_aspect": random.choice((1, 1.25, 1.5, 2)),
        "cross": ["+".join(random.sample(words, 2)) for _ in range(random.randint(1, 2))],
        "pin": [pin() for _ in range(random.randint(1, 2))],
        "best_effort": True,
    }
    return {name: wish for name, wish in wishes.items() if random.random() < 0.35}


def obeying(puzzle, words):
    wishes = puzzle.wishes
    width, height = wishes.frame or (99, 99)
    return [
        found
        for found in (all_layouts(words) if wishes.best_effort else complete_layouts(words))
        if found.width <= width
        and found.height <= height
        and max(found.width, found.height)
        <= (wishes.max_aspect or 99) * min(found.width, found.height)
        and all(tuple(sorted(pair)) in found.crossings for pair in puzzle.crossed_pairs)
        and all(
            index in found.spots
            and found.spots[index][2] == (pin.direction == "down")
            and pin.cell in (None, found.spots[index][:2])
            for index, pin in puzzle.pinned
        )
    ]


def wishful_puzzle(seed):
    words = random_words(seed)
    wishes = random_wishes(Random(seed), words)
    return Crossword(words=words, objective=OBJECTIVES[seed % 3], wishes=wishes), words


def rank(found, objective):
    tie = "area" if objective == "intersections" else "intersections"
    return -len(found.spots), found.score(objective), found.score(tie)


def assert_best(puzzle, words, result):
    layouts = obeying(puzzle, words)
    if not layouts:
        assert result.status == "infeasible"
        assert result.reason
        return
    count, value, tie = min(rank(found, puzzle.objective) for found in layouts)
    assert (result.status, result.value, result.bound) == ("optimal", abs(value), abs(value))
    assert len(result.placements) == -count
    assert abs(tie) == (result.width * result.height if value <= 0 else result.intersections)


@pytest.mark.parametrize("seed", range(45))
def test_cpsat_finds_the_status_the_optimum_and_the_tie(seed):
    words = random_words(seed)
    puzzle = Crossword(words=words, objective=OBJECTIVES[seed % 3])
    assert_best(puzzle, words, gridwright.solve(puzzle, engine="cpsat", effort=60))


@pytest.mark.parametrize("seed", range(100, 190))
def test_random_wishes(seed):
    puzzle, words = wishful_puzzle(seed)
    assert_best(puzzle, words, gridwright.solve(puzzle, effort=60))


@pytest.mark.parametrize("seed", range(100, 190))
def test_the_annealer_honours_wishes_and_claims_nothing_false(seed):
    puzzle, words = wishful_puzzle(seed)
    layouts = obeying(puzzle, words)
    result = gridwright.solve(puzzle, engine="anneal", effort=0.1, workers=1)
    if result.status.solved:
        peers = [found for found in layouts if len(found.spots) >= len(result.placements)]
        best = min(found.score(puzzle.objective) for found in peers)
        assert (-result.bound if puzzle.objective == "intersections" else result.bound) <= best
        if result.status == "optimal":
            assert result.value == abs(best)
            assert len(result.placements) == max(len(found.spots) for found in layouts)
    elif result.status == "infeasible":
        assert not layouts


@pytest.mark.parametrize("seed", range(100, 190))
def test_both_box_searches_agree_on_every_box(seed):
    puzzle, words = wishful_puzzle(seed)
    puzzle = puzzle.replace(wishes=puzzle.wishes.replace(best_effort=False, frame=None))
    layouts, random = obeying(puzzle, words), Random(seed)
    for turn in range(12):
        box, least = Box(random.randint(2, 6), random.randint(2, 6)), random.choice((0, 0, 4, 5))
        question = Problem.of(puzzle).reaching(objectives.INTERSECTIONS, least)
        fits = any(
            box.holds(Box(found.width, found.height)) and len(found.crossings) >= least
            for found in layouts
        )
        answers = [BoxSearch(question, box).run(effort())]
        answers += [whole_model.answer(question, box, effort())] if turn < 2 else []
        for answer in answers:
            assert isinstance(answer, Layout) if fits else answer is Status.INFEASIBLE


@pytest.mark.parametrize("seed", range(190))
def test_no_bound_excludes_a_real_layout(seed):
    words = random_words(seed)
    whole = problem(words)
    capacities = count_capacity(whole), relaxed_capacity(whole.words, effort())
    facts = {
        (frozenset(found.spots), Box(found.width, found.height), len(found.crossings), found.blocks)
        for found in all_layouts(words)
    }
    for placed, box, crossings, blocks in facts:
        for capacity in capacities:
            assert crossings <= capacity.crossings
            assert blocks <= capacity.blocks
        # The layout's own counts are the tightest capacity that is true of it.
        for optional in (set(range(len(words))), set(range(len(words))) - placed):
            asked = replace(whole, optional=frozenset(optional), min_words=len(placed))
            assert not Counting(asked, Capacity(crossings, blocks)).rules_out(box)


@pytest.mark.parametrize("seed", range(25))
def test_the_front_is_the_set_of_unbeaten_layouts(seed):
    words = random_words(seed)
    points = {(f.score("area"), len(f.crossings)) for f in complete_layouts(words)}
    unbeaten = [
        p for p in points if not any(q != p and q[0] <= p[0] and q[1] >= p[1] for q in points)
    ]
    results = gridwright.front(Crossword(words=words), effort=60).results
    assert [(r.value, r.intersections) for r in results if r.status == "optimal"] == sorted(
        unbeaten
    )


@pytest.mark.parametrize("words", [("A B", "C B", "BA"), ("A A", "B B", "AB"), ("A B", "C D")])
def test_nothing_crosses_a_blank(words):
    puzzle = Crossword(words=words, spaces="blank")
    assert_best(puzzle, words, gridwright.solve(puzzle, effort=60))


@pytest.mark.parametrize("seed", range(190))
def test_the_plane_search_finds_rings_exactly_where_there_are_some(seed):
    words = random_words(seed)
    most = max((len(found.crossings) for found in complete_layouts(words)), default=0)
    for least in range(len(words), len(words) + 3):
        answer = PlaneSearch(problem(words, min_crossings=least)).run(effort())
        assert isinstance(answer, Layout) if least <= most else answer is Status.INFEASIBLE

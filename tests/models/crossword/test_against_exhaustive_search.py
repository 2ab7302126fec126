"""Seeded property tests: every engine, wish and bound against brute force."""

import math
from dataclasses import replace

import pytest
from fixtures.exhaustive import all_layouts, complete_layouts, random_words
from fixtures.problems import effort, problem
from fixtures.wishful import MEASURED, best_rank, obeying, rank_of_result, value_of, wishful_puzzle

import gridwright
from gridwright import Crossword
from gridwright.models.crossword import objectives
from gridwright.models.crossword.bounds.choice import plain_bound
from gridwright.models.crossword.bounds.counting import Capacity, Counting, count_capacity
from gridwright.models.crossword.bounds.linear_programme import relaxed_capacity
from gridwright.models.crossword.plan import scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import MinWords
from gridwright.models.geometry import Box


def assert_best(puzzle, result):
    best = best_rank(puzzle)
    if best is None:
        assert result.status == "infeasible"
        assert result.reason
    else:
        assert (result.status, result.bound) == ("optimal", result.value)
        assert rank_of_result(puzzle, result) == best
        assert result.proved_by


@pytest.mark.parametrize("seed", range(30))
def test_cpsat_finds_the_status_the_optimum_and_the_tie(seed):
    puzzle = Crossword(words=random_words(seed), objective=MEASURED[seed % 3])
    assert_best(puzzle, gridwright.solve(puzzle, engine="cpsat", effort=60))


@pytest.mark.parametrize("seed", range(100, 220))
def test_random_wishes(seed):
    puzzle = wishful_puzzle(seed)
    formulation = (None, None, "box", "crossing")[seed // 5 % 4]
    assert_best(puzzle, gridwright.solve(puzzle, effort=60, formulation=formulation))


@pytest.mark.parametrize("seed", range(220, 280))
def test_random_wishes_with_the_compiled_engines(seed, monkeypatch):
    monkeypatch.setattr(scheduler, "SCHEDULING", scheduler.SCHEDULING._replace(tiny_words=0))
    puzzle = wishful_puzzle(seed)
    assert_best(puzzle, gridwright.solve(puzzle, effort=60))


@pytest.mark.parametrize("seed", range(300, 350))
def test_a_whole_model_solves_to_the_optimum(seed):
    puzzle = wishful_puzzle(seed)
    result = gridwright.build_model(puzzle, ("box", "crossing")[seed // 5 % 2]).solve(effort=60)
    best = best_rank(puzzle)
    assert result.status == ("optimal" if best else "infeasible")
    assert not best or rank_of_result(puzzle, result)[:2] == best[:2]


def test_the_annealer_honours_wishes_and_claims_nothing_false():
    possible = at_the_optimum = 0
    for seed in range(100, 220):
        puzzle = wishful_puzzle(seed)
        best = best_rank(puzzle)
        result = gridwright.solve(puzzle, engine="anneal", effort=0.1, workers=1)
        assert result.status != ("infeasible" if best else "feasible"), seed
        if result.status.solved:
            found = rank_of_result(puzzle, result)
            assert found[:2] == best[:2] or result.status == "feasible", seed
            if found[0] == best[0]:
                assert math.copysign(result.bound, best[1]) <= best[1], seed
            at_the_optimum += found[:2] == best[:2]
        possible += best is not None
    assert possible > 40
    assert at_the_optimum >= 0.9 * possible


@pytest.mark.parametrize("seed", range(400, 550))
def test_no_bound_on_a_choice_excludes_a_real_layout(seed):
    puzzle = wishful_puzzle(seed)
    asked = Problem.of(puzzle)
    goal = objectives.goal_of(puzzle)
    bound = plain_bound(asked, goal)
    assert all(goal.cost(bound) <= goal.cost(value_of(puzzle, found)) for found in obeying(puzzle))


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
            asked = replace(
                whole, optional=frozenset(optional), wishes=(MinWords((), len(placed)),)
            )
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
    assert_best(puzzle, gridwright.solve(puzzle, effort=60))

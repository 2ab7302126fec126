"""Enumeration against brute force."""

from collections import Counter

import pytest
from fixtures.exhaustive import complete_layouts, random_words
from fixtures.problems import listed
from fixtures.wishful import obeying, rank_of_found, rank_of_result, wishful_puzzle, words_of

import gridwright
from gridwright import Crossword
from gridwright.models.crossword.engines import enumeration

CAT = Crossword(words=["cat", "toe", "wee"])


def grid_of(result):
    return frozenset((p.word, p.row, p.col, p.direction == "down") for p in result.placements)


def ranks_by_grid(puzzle):
    words = words_of(puzzle)
    return {
        frozenset((words[i], *spot) for i, spot in found.spots.items()): rank_of_found(
            puzzle, found
        )[:2]
        for found in obeying(puzzle)
    }


def test_three_words_have_four_layouts():
    found = gridwright.solutions(CAT, effort=5)
    assert (found.count, found.complete, len(set(map(grid_of, found.results)))) == (4, True, 4)


@pytest.mark.parametrize("seed", range(600, 680))
def test_every_layout_comes_once_and_the_best_first(seed):
    puzzle = wishful_puzzle(seed)
    true = ranks_by_grid(puzzle)
    counted = gridwright.solutions(puzzle, count_only=True, effort=60)
    assert (counted.count, counted.complete, counted.results) == (len(true), True, ())

    first = gridwright.solutions(puzzle, limit=30, effort=60)
    assert [true[grid] for grid in dict.fromkeys(map(grid_of, first.results))] == sorted(
        true.values()
    )[:30]
    assert (first.complete, first.proved_best) == (len(true) <= 30, True)
    for result in first.results:
        is_best = rank_of_result(puzzle, result)[:2] == min(true.values())
        assert (result.status == "optimal") == is_best

    best = gridwright.solutions(puzzle, optimal=True, count_only=True, effort=60)
    assert (best.count, best.complete) == (
        list(true.values()).count(min(true.values(), default=0)),
        True,
    )


@pytest.mark.parametrize("objective", ["area", "intersections"])
def test_the_tree_searches_list_the_same_layouts(objective, monkeypatch):
    monkeypatch.setattr(enumeration, "_FEW_WORDS", 0)
    for seed in range(24):
        puzzle = Crossword(words=random_words(seed), objective=objective)
        true = ranks_by_grid(puzzle)
        best = {grid for grid, rank in true.items() if rank == min(true.values())}
        found = gridwright.solutions(puzzle, optimal=True, effort=60)
        assert Counter(map(grid_of, found.results)) == Counter(best), seed


def test_rules_about_a_repeated_word_may_take_either_copy():
    words = ("ANNA", "ANNA", "NOAH")
    grids = {
        frozenset((words[i], *spot) for i, spot in found.spots.items())
        for found in complete_layouts(words)
        if found.spots[0][2]
    }

    def rules(m):
        m.add(m.word("anna").down)

    found = gridwright.solutions(Crossword(words=words), rules=rules, effort=20)
    assert Counter(map(grid_of, found.results)) == Counter(grids)
    assert gridwright.verify(Crossword(words=words), found, rules=rules) == []


@pytest.mark.parametrize("options", [{"count_only": True}, {"limit": 3}, {"optimal": True}])
def test_a_list_that_was_cut_short_says_so(options):
    found = gridwright.solutions(Crossword(words=listed("nato")), effort=0.2, **options)
    assert (found.complete, found.proved_best) == (False, False)
    assert found.count >= options.get("limit", 1)
    assert all(result.status == "feasible" for result in found.results)


def test_an_impossible_list_has_no_layouts_and_a_reason():
    found = gridwright.solutions(Crossword(words=["cat", "dog"]), effort=5)
    assert (found.count, found.complete) == (0, True)
    assert "no letter" in found.reason

"""Each step of the search on random covers, against every choice of spots."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from fixtures.rooms import effort, small_room, walled

from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.search.bounds import Prices, clusterings
from gridwright.models.lumen.search.cover import Cover, Table
from gridwright.models.lumen.search.kernel.local_search import LocalSearch
from gridwright.models.lumen.search.kernel.relaxation import Relaxation
from gridwright.models.lumen.search.reduction import reduce, tabulate

seeds = pytest.mark.parametrize("seed", range(60))


def random_cover(seed):
    """A third each: plain, with costs and demands, and with a limit."""
    random = np.random.default_rng(seed)
    lights = random.random((10, 12)) < random.choice([0.15, 0.3, 0.5])
    lights[random.integers(10, size=12), range(12)] = True
    lights[range(10), random.integers(12, size=10)] = True
    table = Table.of(lights.sum(axis=1), lights.nonzero()[1])
    cover = Cover(np.arange(10), np.ones(10, int), np.ones(12, int), table)
    if seed % 3 == 1:
        demand = np.minimum(random.integers(1, 4, 12), lights.sum(axis=0))
        return replace(cover, cost=random.integers(1, 4, 10), demand=demand)
    return replace(cover, limit=int(random.integers(1, 4))) if seed % 3 else cover


def solutions(cover):
    """Every valid choice of spots, and its score."""
    lights = np.zeros((len(cover.spots), len(cover.demand)), int)
    for spot in range(len(lights)):
        lights[spot, cover.cells_of.row(spot)] = 1
    choices = np.array(list(product([False, True], repeat=len(lights))), bool)
    dark = (choices @ lights < cover.demand).sum(axis=1)
    if cover.limit is None:
        return choices[dark == 0], cover.offset + choices[dark == 0] @ cover.cost
    valid = choices.sum(axis=1) <= cover.limit
    return choices[valid], cover.offset + dark[valid]


def optimum(cover):
    return solutions(cover)[1].min()


def is_valid(cover, chosen):
    return (solutions(cover)[0] == chosen).all(axis=1).any()


@seeds
def test_reduction_keeps_the_optimum_and_reaches_a_fixed_point(seed):
    cover = random_cover(seed)
    reduced = reduce(cover, effort())
    choices, scores = solutions(reduced)
    restored = np.isin(cover.spots, [*reduced.taken, *reduced.spots[choices[scores.argmin()]]])
    assert is_valid(cover, restored)
    assert scores.min() == cover.score(restored) == optimum(cover)
    assert reduce(reduced, effort()).pairs == reduced.pairs


@seeds
def test_any_prices_give_a_bound_and_pieces_one_that_is_no_weaker(seed):
    cover, random = random_cover(seed), np.random.default_rng(seed)
    wild = random.choice([-1, 0, 0.3, 0.5, 1, 1e30, np.nan], 12)
    greedy = cover.completed(np.zeros(10, bool))
    for given in wild, Relaxation(cover, greedy).improve(effort(), seconds=1e-3)[0]:
        prices = Prices(cover, given)
        assert prices.rounded_up(prices.bounds()).sum() <= optimum(cover)
        if cover.limit is None:
            groups = random.integers(3, size=12)
            pieces = sum(optimum(prices.piece(groups == name)) for name in set(groups))
            assert cover.demand @ prices.feasible <= pieces <= optimum(cover) * prices.scale


def test_a_price_a_hair_too_high_does_not_round_the_bound_up():
    one_spot = Cover(np.arange(1), np.ones(1, int), np.ones(3, int), Table.of([3], np.arange(3)))
    prices = Prices(one_spot, np.full(3, 1 / 3 + 1e-7))
    assert prices.rounded_up(prices.bounds()).sum() == 1


def test_local_search_nearly_always_finds_the_optimum():
    misses = 0
    for seed in range(60):
        cover = random_cover(seed)
        poor = np.arange(10) < (cover.limit or 10)
        found = LocalSearch(cover).improve(poor, effort(), seconds=2e-3, seed=12345678901 + seed)
        assert is_valid(cover, found)
        assert is_valid(cover, cover.completed(np.zeros(10, bool)))
        misses += cover.score(found) > optimum(cover)
    assert misses <= 3


@seeds
def test_two_solutions_merge_into_one_that_is_no_worse_than_either(seed):
    cover = random_cover(seed)
    choices, _ = solutions(cover)
    old, new = np.random.default_rng(seed).choice(choices, 2)
    merged = cover.merged(old, new, old ^ new)
    assert is_valid(cover, merged)
    assert cover.score(merged) <= min(cover.score(old), cover.score(new))


def test_a_merge_takes_the_better_half_of_each():
    table = Table.of([1] * 4, np.array([0, 0, 1, 1]))
    cover = Cover(np.arange(4), np.array([1, 2, 2, 1]), np.ones(2, int), table)
    old = np.array([True, False, True, False])
    assert cover.merged(old, ~old, old | ~old).tolist() == [True, False, False, True]


@pytest.mark.parametrize("seed", range(20))
def test_the_table_has_the_spots_within_reach_compiled_or_not(tune, seed):
    plan = FloorPlan(small_room(seed, most_side=9))
    expected = [plan.places(plan.listed_spots_for(cell)) for cell in sorted(plan.lightable)]
    left = []
    for small in 1000, -1:
        tune(small_cells=small, small_pairs=small)
        light = tabulate(plan, plan.spots, effort())
        rows = [light.spots[light.spots_of.row(cell)].tolist() for cell in range(len(expected))]
        assert rows == expected
        reduced = reduce(light, effort())
        left.append((reduced.taken, reduced.spots.tolist()))
    assert left[0] == left[1]


def test_the_relaxation_nears_its_optimum_and_clusters_grow_within_parts():
    plan = FloorPlan(walled(30, 3, moves=4))
    cover = reduce(tabulate(plan, plan.spots, effort()), effort())
    duals, fractions = Relaxation(cover, cover.cost > 0).improve(effort(), seconds=0.05)
    prices = Prices(cover, duals)
    assert prices.bounds().sum() / prices.scale == pytest.approx(fractions.sum(), rel=0.005)
    levels = list(clusterings(cover, duals, fractions))
    counts = [len(set(groups)) for groups in levels]
    assert counts == sorted(set(counts), reverse=True)
    assert len(set(zip(levels[-1], cover.parts[1], strict=True))) == counts[-1] < 20

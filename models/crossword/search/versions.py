"""Several layouts of one list: different versions, and the trade-off of area and crossings."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout, Pair, pair
from gridwright.models.crossword.problem import Goal, Problem
from gridwright.models.crossword.schema import Word
from gridwright.models.crossword.search.scheduler import Scheduler
from gridwright.models.crossword.search.stages import Outcome, optimise
from gridwright.models.result import Status

_SECONDS_BEFORE_RELAXING = 0.5
_MOST_FRONT_STEPS = 8
_FRONT_END_SHARE = 0.25


def further_versions(
    scheduler: Scheduler, problem: Problem, goal: Goal, first: Layout, count: int, budget: Budget
) -> list[Layout]:
    """Up to `count` layouts, each with few crossings in common with the first or another.

    Few is a third of those that the words need. It rises only when no such layout is found.
    """
    problem = problem.reaching(Goal.WORDS, len(first.spots))
    needed = len(first.spots) - 1 - len(problem.crossed)
    limits = sorted({needed // 3, 2 * needed // 3, needed - 1}) if needed > 0 else []
    layouts, least_seconds = [first], 0.0
    while len(layouts) <= count and limits and not budget.exhausted:
        rivals = tuple(_telltale_crossings(layout, problem) for layout in layouts)
        unlike = replace(problem, rivals=rivals, max_shared=limits[0])
        seconds = max(least_seconds, budget.left / (count + 1 - len(layouts)))
        outcome = optimise(scheduler, unlike, goal, budget.portion(seconds))
        if outcome.layout:
            layouts.append(outcome.layout)
        elif outcome.status is Status.UNKNOWN and seconds < _SECONDS_BEFORE_RELAXING:
            least_seconds = 2 * seconds
        else:
            del limits[0]
    return layouts[1:]


def _telltale_crossings(layout: Layout, problem: Problem) -> frozenset[Pair]:
    """The pairs that cross by choice. Swapping equal words makes no new version."""
    copies: dict[Word, list[int]] = defaultdict(list)
    for index, word in enumerate(problem.words):
        copies[word].append(index)
    crossing = {(problem.words[a], problem.words[b]) for a, b in layout.crossings}
    pairs = (pair(a, b) for one, other in crossing for a, b in product(copies[one], copies[other]))
    return frozenset((a, b) for a, b in pairs if a != b) - set(problem.crossed)


def trace_front(
    scheduler: Scheduler, problem: Problem, smallest: Outcome, budget: Budget
) -> list[Outcome]:
    """The layouts that no other found beats on both measures, from the smallest up.

    Each is the smallest with at least so many crossings. It is optimal only if it is also proved
    to have the most crossings for its area.
    """
    assert smallest.layout
    problem = problem.reaching(Goal.WORDS, len(smallest.layout.spots))
    portion = budget.portion(_FRONT_END_SHARE * budget.left)
    densest = optimise(scheduler, problem, Goal.INTERSECTIONS, portion, smallest.layout).layout
    assert densest, "a search keeps the layout that it starts from"

    points = [smallest]
    last = smallest.layout
    while (missing := len(densest.crossings) - len(last.crossings)) > 0:
        steps = 1 if budget.exhausted else min(missing, _MOST_FRONT_STEPS + 1 - len(points))
        denser = problem.reaching(Goal.INTERSECTIONS, len(last.crossings) + missing // steps)
        point = optimise(scheduler, denser, Goal.AREA, budget.portion(budget.left / steps), densest)
        assert point.layout
        # Asking for more crossings cannot lower the least area.
        points.append(replace(point, bound=max(point.bound or 0, points[-1].bound or 0)))
        last = point.layout

    front: list[Outcome] = []
    area = float("inf")
    for point in reversed(points):
        if point.layout and point.layout.box.area < area:
            area = point.layout.box.area
            is_proved = point.status is Status.OPTIMAL and point.tie_is_proved
            front.insert(0, point if is_proved else replace(point, status=Status.FEASIBLE))
    return front

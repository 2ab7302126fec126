"""Several really different layouts of one list."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout, Pair, pair
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import Outcome
from gridwright.models.crossword.schedule.parameters import STAGES
from gridwright.models.crossword.schema import Word
from gridwright.models.result import Status


def further_versions(
    stages: Stages, problem: Problem, goal: Goal, first: Layout, count: int, budget: Budget
) -> list[Outcome]:
    """Up to `count` layouts, each with few crossings in common with the first or another.

    Few is a third of those that the words need. It rises only when no such layout is found.
    """
    problem = problem.placing_as_many_as(first)
    needed = len(first.spots) - 1 - len(problem.crossed)
    limits = sorted({needed // 3, 2 * needed // 3, needed - 1}) if needed > 0 else []
    layouts, outcomes, least_seconds = [first], [], 0.0
    while len(layouts) <= count and limits and not budget.exhausted:
        rivals = tuple(_telltale_crossings(layout, problem) for layout in layouts)
        unlike = replace(problem, rivals=rivals, max_shared=limits[0])
        seconds = max(least_seconds, budget.left / (count + 1 - len(layouts)))
        outcome = stages.optimise(unlike, goal, budget.portion(seconds))
        if outcome.layout:
            layouts.append(outcome.layout)
            outcomes.append(outcome)
        elif outcome.status is Status.UNKNOWN and seconds < STAGES.version_seconds:
            least_seconds = 2 * seconds
        else:
            del limits[0]
    return outcomes


def _telltale_crossings(layout: Layout, problem: Problem) -> frozenset[Pair]:
    """The pairs that cross by choice. Swapping equal words makes no new version."""
    copies: dict[Word, list[int]] = defaultdict(list)
    for index, word in enumerate(problem.words):
        copies[word].append(index)
    crossing = {(problem.words[a], problem.words[b]) for a, b in layout.crossings}
    pairs = (pair(a, b) for one, other in crossing for a, b in product(copies[one], copies[other]))
    return frozenset((a, b) for a, b in pairs if a != b) - set(problem.crossed)

"""The trade-off between area and intersections."""

from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.objectives import AREA, INTERSECTIONS
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import Outcome
from gridwright.models.crossword.schedule.parameters import STAGES
from gridwright.models.result import Status


def trace_front(
    stages: Stages, problem: Problem, smallest: Outcome, budget: Budget
) -> list[Outcome]:
    """The layouts that no other found beats on both measures, from the smallest up.

    Each is the smallest with at least so many crossings, and records that limit. It is optimal only
    if it is also proved to have the most crossings for its area.
    """
    assert smallest.layout
    problem = problem.placing_as_many_as(smallest.layout)
    portion = budget.portion(STAGES.front_end_share * budget.left)
    densest = stages.optimise(problem, INTERSECTIONS, portion, smallest)
    assert densest.layout, "a search keeps the layout that it starts from"

    points = [smallest]
    last = smallest.layout
    while (missing := len(densest.layout.crossings) - len(last.crossings)) > 0:
        steps = 1 if budget.exhausted else min(missing, STAGES.most_front_steps + 1 - len(points))
        least = len(last.crossings) + missing // steps
        portion = budget.portion(budget.left / steps)
        point = stages.optimise(problem.reaching(INTERSECTIONS, least), AREA, portion, densest)
        assert point.layout
        # Asking for more crossings cannot lower the least area.
        bound = max(point.bound or 0, points[-1].bound or 0)
        limits = point.limits.replace(min_intersections=len(point.layout.crossings))
        points.append(replace(point, bound=bound, limits=limits))
        last = point.layout

    front: list[Outcome] = []
    area = float("inf")
    for point in reversed(points):
        if point.layout and point.layout.box.area < area:
            area = point.layout.box.area
            is_proved = point.status is Status.OPTIMAL and point.tie_is_proved
            front.insert(0, point if is_proved else replace(point, status=Status.FEASIBLE))
    return front

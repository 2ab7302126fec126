"""The distinct layouts of a puzzle, best first: all of them, the optimal ones, or the first few."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome, claim, counts_words_first
from gridwright.models.crossword.engines.enumeration import count_layouts, every_layout, grid_of
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import INTERSECTIONS
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.pipeline import attempt, task_of
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem, Proved
from gridwright.models.result import Status

ENUMERATION = "enumeration"

Rank = tuple[int, ...]
"""Less is better: the words under best effort, and then each goal's cost."""


class Listing(NamedTuple):
    outcomes: list[Outcome]
    found: int
    is_complete: bool
    is_proved_best: bool
    """Whether no layout that is missing is better than one that is there."""
    reason: str | None = None


def list_solutions(
    question: Problem, budget: Budget, *, limit: int | None, optimal: bool, count_only: bool
) -> Listing:
    """An ordinary solve first settles the words, the shape and the best value."""
    seen: list[Outcome] = []
    stages = Stages(Scheduler(), seen.append, breaks_ties=False)
    best = attempt(stages, task_of(question), budget, share=STAGES.first_solution_share)
    if not best.layout:
        is_impossible = claim(best).status is Status.INFEASIBLE
        return Listing([], 0, is_impossible, is_impossible, best.reason)
    is_whole = all(narrowing.is_stated for narrowing in best.problem.narrowings)
    if count_only and not (optimal or limit):
        count = count_layouts(best.problem, budget)
        is_complete = is_whole and not budget.exhausted
        return Listing([], max(count, 1), is_complete, is_complete)

    found = _Found(best, optimal=optimal)
    for earlier in seen:  # On a list too long to enumerate, these may be all that there is to show.
        if earlier.layout and earlier.problem == best.problem:
            found.add(earlier.layout)
    seconds_each = (
        0 if count_only else STAGES.seconds_to_list_a_letter * sum(map(len, best.problem.words))
    )
    is_proved = is_exhausted = False
    is_optimal = claim(best).status is Status.OPTIMAL
    for problem, is_last in _widening(best, optimal=optimal):
        is_proved, grids = False, set()
        for layout in every_layout(problem, budget):
            found.add(layout)
            grids.add(grid_of(layout))
            if limit and len(grids) > limit and optimal and is_optimal:
                is_proved = True
                break
            if min(len(found), limit or len(found)) * seconds_each > budget.left:
                break
        else:
            is_proved = not budget.exhausted
            is_exhausted = is_proved and is_last
        if not is_proved or (limit and len(grids) > limit):
            break
    layouts = found.best_first()[:limit]
    outcomes = [] if count_only else found.as_outcomes(layouts, is_proved=is_proved)
    is_complete = is_whole and is_exhausted and len(layouts) == len(found)
    return Listing(outcomes, len(layouts), is_complete, is_whole and is_proved)


def _widening(best: Outcome, *, optimal: bool) -> Iterator[tuple[Problem, bool]]:
    """Problems that admit ever worse layouts, each with whether it is the last that is needed."""
    assert best.layout
    problem, goal, value = best.problem, best.goal, best.goal.of(best.layout)
    yield problem.placing_as_many_as(best.layout).reaching(goal, value), optimal
    if optimal:
        return
    if goal.of_box and not problem.wanted:
        loosest = min(goal.of_box(problem.limit), STAGES.loosest_round * value)
        while (value := max(value + 1, int(STAGES.round_growth * value))) < loosest:
            yield problem.reaching(goal, value), False
    elif goal is INTERSECTIONS and not problem.wanted:
        for count in range(value - 1, problem.fewest_crossings, -1):
            yield problem.reaching(goal, count), False
    yield problem, True


class _Found:
    """Each grid once, with its best rank. Under `optimal`, only the best rank so far is kept."""

    def __init__(self, best: Outcome, *, optimal: bool) -> None:
        assert best.layout
        self._best, self._optimal = best, optimal
        self._counts_words = counts_words_first(best.problem, best.goal)
        self._best_rank = self._rank(best.layout)
        self._layouts: dict[object, tuple[Rank, Layout]] = {}
        self.add(best.layout)

    def __len__(self) -> int:
        return len(self._layouts)

    def add(self, layout: Layout) -> None:
        rank, grid = self._rank(layout), grid_of(layout)
        if self._optimal and rank > self._best_rank:
            return
        if self._optimal and rank < self._best_rank:
            self._layouts.clear()
        self._best_rank = min(rank, self._best_rank)
        if grid not in self._layouts or rank < self._layouts[grid][0]:
            self._layouts[grid] = rank, Layout(layout.words, layout.spots)  # Without its caches.

    def best_first(self) -> list[Layout]:
        """Ties go by position, so that the order does not depend on which was found first."""
        ranked = sorted(self._layouts.values(), key=lambda one: (one[0], [*one[1].spots.items()]))
        return [layout for _, layout in ranked]

    def as_outcomes(self, layouts: list[Layout], *, is_proved: bool) -> list[Outcome]:
        best, proved = self._best, self._best.proved
        if is_proved and claim(best).status is not Status.OPTIMAL:
            values = tuple(goal.of(layouts[0]) for goal in best.goals)
            proved = Proved(values, best.problem.count_of_listed.of(layouts[0]), by=ENUMERATION)

        def outcome(layout: Layout) -> Outcome:
            # Each bound holds among the layouts that are as good in all that comes before it.
            same = [*map(int.__eq__, self._rank(layout), self._best_rank), False].index(False)
            own = proved._replace(bounds=proved.bounds[:same])
            return replace(best, layout=layout, found_by=ENUMERATION, proved=own)

        return list(map(outcome, layouts))

    def _rank(self, layout: Layout) -> Rank:
        words = len(layout.spots.keys() - self._best.problem.fillers) if self._counts_words else 0
        return -words, *(goal.cost(goal.of(layout)) for goal in self._best.goals)

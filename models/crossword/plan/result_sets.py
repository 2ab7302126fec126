"""Several layouts of one list: one for each objective, the trade-off, and different versions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome, claim
from gridwright.models.crossword.layout import Layout, Pair, pair
from gridwright.models.crossword.objectives import AREA, INTERSECTIONS, WORDS
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.pipeline import attempt, task_of
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schema import CrosswordResult, Word
from gridwright.models.crossword.wishes import Unlike
from gridwright.models.result import Status


def under_each_objective(questions: Sequence[Problem], budget: Budget) -> list[Outcome]:
    """The same words and wishes under several objectives. A stop leaves out those not begun."""
    stages, outcomes = Stages(Scheduler()), list[Outcome]()
    for index, question in enumerate(questions):
        task = task_of(question)
        failed = [one for one in outcomes if claim(one).status is Status.INFEASIBLE]
        if failed and failed[0].problem.optional == question.optional:
            outcomes.append(replace(failed[0], problem=question, goals=task.goals))
        elif not (outcomes and budget.stopped):
            outcomes.append(attempt(stages, task, budget, share=1 / len(questions[index:])))
    return [_with_the_best_of(outcomes, own) for own in outcomes]


def _with_the_best_of(outcomes: list[Outcome], own: Outcome) -> Outcome:
    """A search under one objective now and then finds the best layout under another."""
    for other in outcomes:
        problem = other.problem
        is_alike = (problem.subset, problem.shape) == (own.problem.subset, own.problem.shape)
        if own.layout and other.layout and is_alike:
            as_many = own.problem.placing_as_many_as(own.layout)
            if as_many.beating(own.goal, own.goal.of(own.layout)).admits(other.layout):
                own = replace(own, layout=other.layout, found_by=other.found_by)
    return own


def trace_front(question: Problem, budget: Budget) -> list[Outcome]:
    """The layouts that no other found beats on both area and intersections, the smallest first.

    Each is the smallest with at least so many crossings, and states that limit. It is optimal only
    if it is also proved to have the most crossings for its area.
    """
    stages, task = Stages(Scheduler()), Outcome(question, (AREA, INTERSECTIONS))
    smallest = attempt(stages, task, budget, share=STAGES.front_start_share)
    if not (last := smallest.layout):
        return [smallest]
    problem = smallest.problem.placing_as_many_as(last)
    portion = budget.share(STAGES.front_end_share)
    densest = stages.optimise(replace(smallest, problem=problem, goals=(INTERSECTIONS,)), portion)
    assert densest.layout, "a search keeps the layout that it starts from"

    points = [smallest]
    while (missing := len(densest.layout.crossings) - len(last.crossings)) > 0:
        steps = 1 if budget.exhausted else min(missing, STAGES.most_front_steps + 1 - len(points))
        denser = problem.reaching(INTERSECTIONS, len(last.crossings) + missing // steps)
        task = replace(densest, problem=denser.narrowed_from(problem), goals=smallest.goals)
        point = stages.optimise(task, budget.portion(budget.left / steps))
        assert point.layout
        last, (area, crossings) = point.layout, point.proved.bounds
        # Asking for more crossings cannot lower the least area.
        bounds = max(area or 0, points[-1].proved.bounds[0] or 0), crossings
        proved = smallest.proved._replace(bounds=bounds, by=point.proved.by)
        stated = denser.narrowed_from(
            problem, is_stated=True, min_intersections=len(last.crossings)
        )
        points.append(replace(point, problem=stated, proved=proved))

    front: list[Outcome] = []
    for point in reversed(points):
        if not front or (point.value or 0) < (front[0].value or 0):
            front.insert(0, point)
    return front


def different_versions(
    stages: Stages, question: Problem, budget: Budget, start: CrosswordResult | None
) -> list[Outcome]:
    """The best layout found, and others that have few crossings in common with it or each other.

    Few is a third of those that the words need. It rises only when no such layout is found.
    """
    count = question.puzzle.wishes.versions
    letters = sum(len(question.words[index]) for index in question.required + question.wanted)
    verifying = count * letters * STAGES.seconds_to_verify_a_letter
    budget = budget.portion(max(budget.left - verifying, budget.left / 2))
    first = attempt(stages, task_of(question), budget, start, share=1 / count)
    if not first.layout:
        return [first]
    best = _before_the_page(first)
    assert best.layout
    problem = best.problem.placing_as_many_as(best.layout)
    needed = len(best.layout.spots) - 1 - len(problem.crossed)
    limits = sorted({needed // 3, 2 * needed // 3, needed - 1}) if needed > 0 else []
    stages, versions, layouts = replace(stages, on_best=lambda _: None), [first], [best.layout]
    least_seconds = 0.0
    while len(versions) < count and limits and not budget.exhausted:
        unlike = _unlike(layouts, limits[0], problem).narrowed_from(
            best.problem, proved=best.proved
        )
        seconds = max(least_seconds, budget.left / (count - len(versions)))
        version = stages.optimise(Outcome(unlike, best.goals), budget.portion(seconds))
        if version.layout:
            versions.append(version)
            layouts.append(problem.adopt(version.layout, version.problem))
        elif not version.is_settled and seconds < STAGES.version_seconds:
            least_seconds = 2 * seconds
        else:
            del limits[0]
    return versions


def _before_the_page(outcome: Outcome) -> Outcome:
    if not (outcome.layout and claim(outcome).limits.page):
        return outcome
    page = outcome.problem.narrowings[-1]
    return outcome.restated(page.wider, page.proved)


def _unlike(layouts: list[Layout], most_shared: int, problem: Problem) -> Problem:
    for layout in layouts:
        problem = problem.wishing(Unlike((), _chosen_crossings(layout, problem), most_shared))
    # With fewer words, a layout could be repeated whole and still share few enough crossings.
    fewest_words = most_shared + len(problem.crossed) + 2
    return problem.reaching(WORDS, fewest_words) if fewest_words > problem.fewest_words else problem


def _chosen_crossings(layout: Layout, problem: Problem) -> frozenset[Pair]:
    """Those that no wish asks for, for every copy of their words: a swap makes no new version."""
    copies: dict[Word, list[int]] = defaultdict(list)
    for index, word in enumerate(problem.words):
        copies[word].append(index)
    crossing = {(problem.words[a], problem.words[b]) for a, b in layout.crossings}
    pairs = (pair(a, b) for one, other in crossing for a, b in product(copies[one], copies[other]))
    return frozenset((a, b) for a, b in pairs if a != b) - set(problem.crossed)

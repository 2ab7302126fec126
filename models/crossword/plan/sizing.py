"""The least size found at which a built-in shape holds the words."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome
from gridwright.models.crossword.objectives import WORDS, placing
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE, Shape
from gridwright.models.crossword.wishes import InShape, Spread
from gridwright.models.geometry import Cell

_GROWTH = 1.12
_BANDS = 4
_LEAST_DENSITY = 0.75
"""Of the mean. Each band of rows has a left, a middle and a right region with at least this."""
_FEWEST_WORDS_TO_SPREAD = 8


def in_shape(problem: Problem, shape: Shape) -> Problem:
    """The problem with its built-in shape at this size, which the result states."""
    name = str(problem.puzzle.wishes.shape)
    sized = problem.wishing(InShape((), shape, name, origin=("shape", name)))
    return sized.narrowed_from(problem, is_stated=True)


def at_a_likely_size(problem: Problem) -> Problem:
    return in_shape(problem, _shape(problem, _first_width(problem)))


def at_the_least_size(stages: Stages, task: Outcome, budget: Budget) -> Outcome:
    """Grow the shape until it holds a layout, then shrink it until it does not."""
    problem = task.problem
    width, too_small = _first_width(problem), 1
    best = task.restated(at_a_likely_size(problem))
    while too_small < width <= MAX_SHAPE_SIDE and not budget.exhausted:
        sized = task.restated(in_shape(problem, _shape(problem, width)))
        trial = _must_hold(sized.problem)
        seconds = budget.left if best.layout else STAGES.sizing_step_share * budget.allowance
        budget.report(None, None, f"fitting the words in {trial.limit}")
        goal = placing(trial.required, maximised=True) if trial.optional else WORDS
        fitted = stages.scheduler.search(trial, goal, budget.portion(seconds))
        if fitted.best:
            layout = sized.problem.adopt(fitted.best, trial)
            stages.on_best(best := replace(sized, layout=layout, found_by=fitted.found_by))
            width -= 1
        elif best.layout:
            break
        else:
            best, too_small = sized, width if fitted.settled else too_small
            width = max(width + 1, int(_GROWTH * width))
    return best


def spread_out(task: Outcome) -> Outcome | None:
    """The least area alone would leave one side of the shape empty, so prefer an even spread.

    None where the user chose an objective or has rules, or where the words are too few.
    """
    problem = task.problem
    is_free = "objective" not in problem.puzzle.model_fields_set and not own_rules(problem)
    if (
        not (is_free and problem.shape)
        or problem.wanted
        or len(problem.required) < _FEWEST_WORDS_TO_SPREAD
    ):
        return None
    (width, height), regions = problem.shape.box, defaultdict[tuple[int, int], list[Cell]](list)
    for cell in sorted(problem.shape.cells):
        side = (3 * cell.col < width - 1) - (3 * (width - 1 - cell.col) < width - 1)
        regions[_BANDS * cell.row // height, side].append(cell)
    letters = sum(len(problem.words[index]) - 1 for index in problem.required)
    density = _LEAST_DENSITY * letters / len(problem.shape.cells)
    spread = Spread(
        (), tuple((tuple(cells), int(density * len(cells))) for cells in regions.values())
    )
    return task.restated(problem.wishing(spread).narrowed_from(problem))


def _must_hold(problem: Problem) -> Problem:
    """The list's own words, as far as they can be joined. Fillers come in only to join them."""
    listed = set(range(len(problem.words))) - (problem.fillers & problem.optional)
    groups = Problem(problem.words).letter_groups
    largest = max(groups, key=len)
    needed = listed.intersection(largest).union(problem.required)
    problem = replace(problem, optional=frozenset(range(len(problem.words))) - needed)
    alone = problem.only(problem.required)
    is_joined = len(Problem(alone.words).letter_groups) == 1
    return alone if is_joined and not (problem.fillers and problem.crossings_each) else problem


def _first_width(problem: Problem) -> int:
    needed = _must_hold(problem)
    lengths = [len(needed.words[index]) for index in needed.required]
    cells = STAGES.first_cells_per_letter * sum(lengths)
    widths = range(max(lengths), MAX_SHAPE_SIDE)
    return widths.start + bisect_left(widths, cells, key=lambda w: len(_shape(problem, w).cells))


def _shape(problem: Problem, width: int) -> Shape:
    name = str(problem.puzzle.wishes.shape)
    return Shape.named(name, Shape.natural_box(name, width))

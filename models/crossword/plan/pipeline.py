"""One solve: settle the words and the shape, search, and explain a failure."""

from collections.abc import Callable
from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome
from gridwright.models.crossword.plan.advice import explained, ruled_out
from gridwright.models.crossword.plan.draw import draw_again, draw_words
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.shortlist import shortlist
from gridwright.models.crossword.plan.sizing import at_the_least_size, in_shape, spread_out
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import layout_of, result_of
from gridwright.models.crossword.rules import goals_for, own_rules
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.crossword.shapes import Shape
from gridwright.models.errors import InputError


def task_of(problem: Problem) -> Outcome:
    """A problem with its goals, and nothing found yet."""
    return Outcome(problem, goals_for(problem))


def announcer(budget: Budget) -> Callable[[Outcome], None]:
    """Passes each better layout on to whoever is watching the solve."""

    def announce(best: Outcome) -> None:
        assert best.value is not None
        budget.announce(best.value, best.found_by or "", lambda: result_of(best))

    return announce


def attempt(
    stages: Stages,
    task: Outcome,
    budget: Budget,
    start: CrosswordResult | None = None,
    share: float = 1,
) -> Outcome:
    """Spend this share of the budget, or more if that is not enough to find any layout."""
    own_budget = budget.share(share)
    if start:
        task = _starting_from(start, task, budget.options.seed)
    else:
        task = draw_words(stages.scheduler, task, own_budget.share(STAGES.draw_share))
        task = task.restated(shortlist(task.problem, task.goal, budget.options.seed))
    if not task.layout and (failure := ruled_out(task, budget.share(STAGES.wish_check_share))):
        return explained(failure, stages.scheduler, budget)
    if task.problem.needs_sizing:
        task = at_the_least_size(stages, task, own_budget.share(STAGES.sizing_share))
        if task.layout and (spread := spread_out(task)):
            spread = stages.optimise(spread, own_budget.share(1))
            if spread.layout:
                return spread
    outcome = stages.optimise(task, own_budget.share(1))
    if not (outcome.layout or outcome.is_settled) and share < 1:
        outcome = stages.optimise(task, budget)
    if not outcome.layout:
        return explained(outcome, stages.scheduler, budget)
    return _with_any_assumed_box(outcome, budget)


def with_the_words_of(saved: CrosswordResult, task: Outcome, seed: int) -> Outcome:
    """The task with its draw and its shortlist settled, in favour of a saved result's words."""
    puzzle = task.problem.puzzle
    if puzzle.wishes.pick:
        index_of = {"".join(word): index for index, word in enumerate(puzzle.answers)}
        drawn = [placement.word for placement in saved.placements]
        drawn += ["".join(puzzle.spell(entry)) for entry in saved.left_out]
        task = draw_again(task, seed, [index_of[word] for word in drawn if word in index_of])
    placed = {placement.word for placement in saved.placements}
    old = [index for index, word in enumerate(task.problem.words) if "".join(word) in placed]
    return task.restated(shortlist(task.problem, task.goal, seed, old))


def _starting_from(start: CrosswordResult, task: Outcome, seed: int) -> Outcome:
    question, task = task.problem, with_the_words_of(start, task, seed)
    problem = task.problem
    if problem.needs_sizing and start.shape:
        problem = in_shape(problem, Shape(start.shape))
    layout = layout_of(question.puzzle, start)
    is_drawn = layout.spots.keys() <= set(problem.entry_numbers)
    if not (is_drawn and problem.admits(layout := problem.adopt(layout, question))):
        rules = own_rules(problem)
        broken = f"the rules in {rules.recording.rules.file}" if rules else "the wishes"
        raise InputError(f"--start: this layout breaks {broken}")
    return replace(task, problem=problem, layout=layout)


def _with_any_assumed_box(outcome: Outcome, budget: Budget) -> Outcome:
    """With no frame, `--formulation box` may have looked in one roomy square alone."""
    if budget.options.formulation != "box" or outcome.is_settled:
        return outcome
    from gridwright.models.crossword.engines.whole_model import is_affordable
    from gridwright.models.crossword.formulations import box_for

    assert outcome.layout
    problem = outcome.problem
    box = box_for(problem)
    is_assumed = box != problem.limit and box.holds(outcome.layout.box)
    if not (is_assumed and is_affordable(problem, box, budget.allowance)):
        return outcome
    return replace(outcome, problem=problem.narrowed_from(problem, proved=outcome.proved, box=box))

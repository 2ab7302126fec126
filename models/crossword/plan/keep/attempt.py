"""One solve that keeps a layout: settle the words, move the fewest, and place the rest best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome
from gridwright.models.crossword.explain.checks import find_obstacle
from gridwright.models.crossword.plan.keep.extension import Found
from gridwright.models.crossword.plan.keep.fixed import (
    needs_a_kept_word,
    plain_conflict,
    with_fixed_words,
)
from gridwright.models.crossword.plan.keep.improving import EXTENSION, AroundTheKept, repaired
from gridwright.models.crossword.plan.keep.moves import FewestMoves
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.keep.saved import SavedLayout
from gridwright.models.crossword.plan.pipeline import announcer, attempt, task_of, with_the_words_of
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.sizing import in_shape
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem, Proved
from gridwright.models.crossword.rules import goal_for
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE, Shape
from gridwright.models.crossword.wishes import Kept, MaxAspect
from gridwright.models.errors import InputError


def attempt_keeping(
    result: CrosswordResult,
    stated: Problem,
    budget: Budget,
    *,
    move: Sequence[str] = (),
    lock: Sequence[str] = (),
    rearrange: bool = False,
) -> Outcome:
    saved = SavedLayout.of(result, stated, move, lock)
    if not saved.spots:
        raise InputError("--keep: that layout has no word of this list")
    drawn = saved.on(with_the_words_of(result, task_of(stated), budget.options.seed).problem)
    sizes, step = list(_at_each_size(drawn)), _step(saved, budget)
    first = sizes[0] if sizes else drawn
    if fault := plain_conflict(first):
        return replace(task_of(first.problem), proved=Proved(is_impossible=True), **fault._asdict())
    if rearrange:
        return _afresh(first, budget)
    least = _least_changed(sizes, step, budget.share(KEEPING.moving_share))
    if least and (len(least[0].still_in(least[1].board.spots())) > 1 or not saved.dragged):
        return _improved(*least, step, budget)
    if not find_obstacle(first.problem) and (fault := needs_a_kept_word(first)):
        return replace(task_of(first.problem), **fault._asdict())
    return _afresh(first if saved.fixed else saved, budget)


def _step(saved: SavedLayout, budget: Budget) -> float:
    share = KEEPING.drag_step_share if saved.dragged else KEEPING.step_share
    return max(share * budget.allowance, min(KEEPING.least_step, budget.allowance / 10))


def _at_each_size(saved: SavedLayout) -> Iterator[SavedLayout]:
    """A built-in shape at its saved size, and then larger. Any other problem as it is."""
    result, problem = saved.result, saved.problem
    name = problem.puzzle.wishes.shape
    if not problem.needs_sizing:
        yield saved
    elif result.shape and isinstance(name, str) and result.wishes.shape == name:
        first = Shape(result.shape)
        growths = () if saved.dragged else KEEPING.shape_growths
        boxes = [Shape.natural_box(name, first.box.width + more) for more in growths]
        grown = (Shape.named(name, box) for box in boxes if max(box) <= MAX_SHAPE_SIDE)
        for shape in (first, *grown):
            yield saved.on(in_shape(problem, shape))


def _least_changed(
    sizes: list[SavedLayout], step: float, budget: Budget
) -> tuple[SavedLayout, Found] | None:
    """A built-in shape grows only if that keeps more words."""
    least, most_kept = None, 0
    for number, saved in enumerate(sizes):
        found = saved.spots and _fewest_moves(saved, step, budget.share(1 / len(sizes[number:])))
        if found and (kept := len(saved.still_in(found.board.spots()))) > most_kept:
            least, most_kept = (saved, found), kept
        if most_kept == len(saved.spots):
            break
    return least


def _fewest_moves(saved: SavedLayout, step: float, budget: Budget) -> Found | None:
    """An optional word that was placed or is wanted stays out only if no moves make room for it."""
    problem = with_fixed_words(saved)
    old = problem.optional.intersection(saved.spots) - problem.fillers
    hoped_for = old.union(problem.wanted) - saved.left_out
    questions = [replace(problem, optional=problem.optional - hoped_for)] if hoped_for else []
    for question in [*questions, problem]:
        portion = budget if question is problem else budget.share(0.5)
        moves = FewestMoves(saved, question, goal_for(problem), step)
        if not find_obstacle(question) and (found := moves.search(portion)):
            return found
    return None


def _improved(saved: SavedLayout, found: Found, step: float, budget: Budget) -> Outcome:
    """Keep the words that have stayed, and find the best places for the others."""
    kept, problem = saved.still_in(found.board.spots()), with_fixed_words(saved)
    problem = problem.without(*problem.wishes_of(Kept))
    problem = problem.wishing(Kept(tuple(kept), tuple(kept.values())))
    task = replace(task_of(problem), layout=found.layout, found_by=EXTENSION)
    if (ratio := saved.result.wishes.max_aspect) and not problem.max_aspect:
        task = _within_aspect(ratio, task, budget.portion(step)) or task
    on_best = _announcer(saved, budget)
    on_best(task)
    if problem.optional and _is_unchanged(saved):  # Even if one more word could go in.
        return _with_moves(task, saved)
    has_many_new = len(problem.words) - len(saved.spots) > KEEPING.few_words
    scheduler = AroundTheKept(step, with_engines=has_many_new and not saved.dragged)
    page = saved.result.limits.page
    stages = Stages(scheduler, on_best, page.max_aspect if page else None)
    return _with_moves(stages.optimise(task, budget), saved)


def _within_aspect(ratio: float, task: Outcome, budget: Budget) -> Outcome | None:
    """A saved --max-aspect may have been only a page's, so it must not cost a move or a word."""
    assert task.layout
    puzzle = task.problem.puzzle
    puzzle = puzzle.replace(wishes=puzzle.wishes.replace(max_aspect=ratio))
    problem = replace(task.problem, source=puzzle).wishing(MaxAspect((), ratio))
    same_words = replace(problem, optional=problem.optional - task.layout.spots.keys())
    layout = repaired(task.layout, same_words, task.goal, budget)
    return replace(task, problem=problem, layout=layout) if layout else None


def _is_unchanged(saved: SavedLayout) -> bool:
    problem, then, now = saved.problem, saved.result.wishes, saved.problem.puzzle.wishes
    return (
        saved.has_the_same_words
        and not saved.dragged
        and (then.frame, then.shape) == (now.frame, now.shape)
        and problem.admits(problem.layout(saved.spots.items()))
    )


def _afresh(saved: SavedLayout, budget: Budget) -> Outcome:
    """The ordinary search around just the fixed words. It also says why there is no layout."""
    task, share = task_of(with_fixed_words(saved)), KEEPING.step_share if saved.dragged else 1
    found = attempt(Stages(Scheduler(), _announcer(saved, budget)), task, budget, share=share)
    if not (layout := found.layout):
        return found
    if found.problem.may_mirror and not found.problem.frame:
        in_place = saved.on(found.problem).in_place
        layout = max(layout, layout.transposed(), key=lambda image: len(in_place(image)))
    return _with_moves(replace(found, layout=layout), saved)


def _announcer(saved: SavedLayout, budget: Budget) -> Callable[[Outcome], None]:
    return lambda best: announcer(budget)(_with_moves(best, saved))


def _with_moves(found: Outcome, saved: SavedLayout) -> Outcome:
    saved, problem = saved.on(found.problem), found.problem
    assert found.layout
    in_place = saved.in_place(found.layout, *problem.wishes_of(Kept))
    problem = problem.narrowed_from(problem, is_stated=True, kept=len(in_place))
    return replace(found, problem=problem, moved=saved.moved(found.layout, in_place))

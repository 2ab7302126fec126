"""One solve that keeps a layout: settle the words, move the fewest, and place the rest best."""

from collections.abc import Iterator, Sequence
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
from gridwright.models.crossword.plan.keep.improving import EXTENSION, AroundTheKept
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
    problem = with_the_words_of(result, task_of(stated), budget.options.seed).problem
    old, step = saved.on(problem).spots, _step(saved, budget)
    sizes = list(_at_each_size(saved.on(problem)))
    if sizes and (reason := plain_conflict(sizes[0])):
        return replace(task_of(sizes[0].problem), proved=Proved(is_impossible=True), reason=reason)
    portion = budget.portion(KEEPING.moving_share * budget.left)
    if rearrange or not (old and (least := _least_changed(sizes, step, portion))):
        return _afresh(sizes[0] if saved.fixed and sizes else saved, budget)
    saved, found = least
    kept = saved.still_in(found.board.spots())
    problem, found = _in_the_saved_aspect(saved, found, step, budget)
    problem = problem.without(*problem.wishes_of(Kept))
    problem = problem.wishing(Kept(tuple(kept), tuple(kept.values())))

    def on_best(best: Outcome) -> None:
        announcer(budget)(_with_moves(best, saved))

    outcome = replace(task_of(problem), layout=found.layout, found_by=EXTENSION)
    on_best(outcome)
    if not (problem.optional and _is_unchanged(saved)):  # Even if one more word could go in.
        has_many_new = len(problem.words) - len(saved.spots) > KEEPING.few_words
        scheduler = AroundTheKept(step, with_engines=has_many_new and not move)
        outcome = Stages(scheduler, on_best).optimise(outcome, budget)
    return _with_moves(outcome, saved)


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
        found = _fewest_moves(saved, step, budget.portion(budget.left / len(sizes[number:])))
        if found and (kept := len(saved.still_in(found.board.spots()))) > most_kept:
            least, most_kept = (saved, found), kept
        if most_kept == len(saved.spots):
            break
    return least


def _fewest_moves(saved: SavedLayout, step: float, budget: Budget) -> Found | None:
    """Where words may stay out, an old or a wanted one does only if no moves make room."""
    problem = with_fixed_words(saved)
    old = problem.optional.intersection(saved.spots) - problem.fillers
    hoped_for = old.union(problem.wanted) - saved.left_out
    questions = [replace(problem, optional=problem.optional - hoped_for)] if hoped_for else []
    for question in [*questions, problem]:
        portion = budget if question is problem else budget.portion(budget.left / 2)
        moves = FewestMoves(saved, question, goal_for(problem), step)
        if not find_obstacle(question) and (found := moves.search(portion)):
            return found
    return None


def _in_the_saved_aspect(
    saved: SavedLayout, found: Found, step: float, budget: Budget
) -> tuple[Problem, Found]:
    """The saved limit was usually a page's. It is wished for again only if no more words move."""
    problem, ratio = with_fixed_words(saved), saved.result.wishes.max_aspect
    if not ratio or problem.max_aspect:
        return problem, found
    puzzle = problem.puzzle.replace(wishes=problem.puzzle.wishes.replace(max_aspect=ratio))
    limited = replace(problem, source=puzzle).wishing(MaxAspect((), ratio))
    if found.layout.box.aspect <= ratio:
        return limited, found
    same_words = replace(limited, optional=limited.optional - found.layout.spots.keys())
    moves = FewestMoves(saved, same_words, goal_for(problem), step)
    within = moves.releasing(moves.released(found.board), budget)
    return (limited, within) if within else (problem, found)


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
    problem = with_fixed_words(saved)
    if not find_obstacle(problem) and (reason := needs_a_kept_word(saved)):
        return replace(task_of(problem), reason=reason)
    found = attempt(
        Stages(Scheduler()),
        task_of(problem),
        budget,
        share=KEEPING.step_share if saved.dragged else 1,
    )
    if not (layout := found.layout):
        return found
    if found.problem.may_mirror and not found.problem.frame:
        in_place = saved.on(found.problem).in_place
        layout = max(layout, layout.transposed(), key=lambda image: len(in_place(image)))
    return _with_moves(replace(found, layout=layout), saved)


def _with_moves(found: Outcome, saved: SavedLayout) -> Outcome:
    saved, problem = saved.on(found.problem), found.problem
    assert found.layout
    in_place = saved.in_place(found.layout, *problem.wishes_of(Kept))
    problem = problem.narrowed_from(problem, is_stated=True, kept=len(in_place))
    return replace(found, problem=problem, moved=saved.moved(found.layout, in_place))

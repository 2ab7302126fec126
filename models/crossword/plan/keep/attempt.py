"""One solve that keeps a layout: settle the words, move the fewest, and place the rest best."""

from dataclasses import replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.bounds.choice import plain_bound
from gridwright.models.crossword.explain.checks import find_obstacle
from gridwright.models.crossword.plan.attempt import Attempt, attempt
from gridwright.models.crossword.plan.keep.board import Board
from gridwright.models.crossword.plan.keep.choices import at_each_size, drawn_again
from gridwright.models.crossword.plan.keep.earlier import Earlier
from gridwright.models.crossword.plan.keep.improving import EXTENSION, AroundTheKept
from gridwright.models.crossword.plan.keep.moves import Moves
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.plan.shortlist import shortlist
from gridwright.models.crossword.plan.stages import Stages
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import Outcome
from gridwright.models.crossword.rules import goal_for
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.crossword.wishes import Kept
from gridwright.models.errors import InputError
from gridwright.models.result import Status


def attempt_keeping(saved: CrosswordResult, stated: Problem, budget: Budget) -> Attempt:
    if not Earlier(saved, stated).spots:
        raise InputError("--keep: that layout has no word of this list")
    whole = drawn_again(Earlier(saved, stated), budget.options.seed)
    old = [*Earlier(saved, whole).spots]
    problem = shortlist(whole, goal_for(whole), budget.options.seed, old)
    pool, step = None if problem is whole else whole, KEEPING.step_share * budget.allowance
    portion = budget.portion(KEEPING.moving_share * budget.left)
    if not (old and (least := _least_changed(Earlier(saved, problem), step, portion))):
        return _afresh(saved, stated, budget)
    earlier, board = least
    kept = earlier.still_in(board.spots)
    problem, board = _in_the_saved_aspect(earlier, board, step, budget)
    problem = problem.wishing(Kept(tuple(kept), tuple(kept.values())))

    def on_best(part: Problem, best: Outcome) -> None:
        found = _with_moves(Attempt(part, best, pool), earlier.result)
        assert best.layout
        budget.announce(found.goal.of(best.layout), EXTENSION, found.result)

    goal = goal_for(problem)
    first = Outcome(Status.FEASIBLE, problem.layout(board.spots.items()), found_by=EXTENSION)
    on_best(problem, first)
    if problem.optional and _is_unchanged(earlier):  # Even if one more word could go in.
        outcome = replace(first, bound=plain_bound(problem, goal))
    else:
        outcome = Stages(AroundTheKept(step), on_best).optimise(problem, goal, budget, first)
    return _with_moves(Attempt(problem, outcome, pool), earlier.result)


def _least_changed(earlier: Earlier, step: float, budget: Budget) -> tuple[Earlier, Board] | None:
    """A built-in shape grows only if that keeps more words."""
    sizes, least, most_kept = list(at_each_size(earlier)), None, 0
    for number, sized in enumerate(sizes):
        board = _fewest_moves(sized, step, budget.portion(budget.left / len(sizes[number:])))
        if board and (kept := len(sized.still_in(board.spots))) > most_kept:
            least, most_kept = (sized, board), kept
        if most_kept == len(earlier.spots):
            break
    return least


def _fewest_moves(earlier: Earlier, step: float, budget: Budget) -> Board | None:
    """Where words may stay out, an old or a wanted one does only if no moves make room."""
    problem = earlier.problem
    old = problem.optional.intersection(earlier.spots) - problem.fillers
    hoped_for = old.union(problem.wanted) - earlier.left_out
    questions = [replace(problem, optional=problem.optional - hoped_for)] if hoped_for else []
    for question in [*questions, problem]:
        portion = budget if question is problem else budget.portion(budget.left / 2)
        moves = Moves(earlier, question, goal_for(problem), step)
        if not find_obstacle(question) and (board := moves.fewest(portion)):
            return board
    return None


def _in_the_saved_aspect(
    earlier: Earlier, board: Board, step: float, budget: Budget
) -> tuple[Problem, Board]:
    """The saved limit was mostly a page's. It is wished for again only if that moves no more."""
    problem, ratio = earlier.problem, earlier.result.wishes.max_aspect
    if not ratio or problem.max_aspect:
        return problem, board
    puzzle = problem.puzzle.replace(wishes=problem.puzzle.wishes.replace(max_aspect=ratio))
    limited = replace(problem, source=puzzle, max_aspect=ratio)
    if board.edges.box.aspect <= ratio:
        return limited, board
    same_words = replace(limited, optional=limited.optional - board.spots.keys())
    moves = Moves(earlier, same_words, goal_for(problem), step)
    within = moves.releasing(moves.released(board), budget)
    return (limited, within) if within else (problem, board)


def _is_unchanged(earlier: Earlier) -> bool:
    problem, then, now = earlier.problem, earlier.result.wishes, earlier.problem.puzzle.wishes
    return (
        earlier.has_the_same_words
        and (then.frame, then.shape) == (now.frame, now.shape)
        and problem.admits(problem.layout(earlier.spots.items()))
    )


def _afresh(saved: CrosswordResult, problem: Problem, budget: Budget) -> Attempt:
    """The ordinary search, which also says why there is no layout. Few words will lie as before."""
    found = attempt(Scheduler(), problem, budget)
    if not (layout := found.outcome.layout):
        return found
    if found.problem.may_mirror and not found.problem.frame:
        in_place = Earlier(saved, found.problem).in_place
        layout = max(layout, layout.transposed(), key=lambda image: len(in_place(image)))
    return _with_moves(found._replace(outcome=replace(found.outcome, layout=layout)), saved)


def _with_moves(found: Attempt, saved: CrosswordResult) -> Attempt:
    earlier, outcome = Earlier(saved, found.problem), found.outcome
    assert outcome.layout
    in_place = earlier.in_place(outcome.layout, *found.problem.wishes_of(Kept))
    limits = outcome.limits.replace(kept=len(in_place))
    moved = earlier.moved(outcome.layout, in_place)
    return found._replace(outcome=replace(outcome, limits=limits, moved=moved))

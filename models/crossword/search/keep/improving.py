"""The best places for the free words, with the kept ones fixed."""

from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.search.incumbent import Incumbent
from gridwright.models.crossword.search.keep.board import Board
from gridwright.models.crossword.search.keep.extension import Extension
from gridwright.models.crossword.search.keep.parameters import KEEPING
from gridwright.models.crossword.search.scheduler import Scheduler
from gridwright.models.crossword.search.workers import Watcher
from gridwright.models.crossword.wishes import Kept

EXTENSION = "extension search"


class AroundTheKept(Scheduler):
    """In place of the engines, for a problem with a `Kept` wish and a layout to start from."""

    def __init__(self, step: float) -> None:
        super().__init__()
        self._step = step

    def search(
        self,
        problem: Problem,
        goal: Goal,
        budget: Budget,
        start: Layout | None = None,
        watch: Watcher = lambda _: None,
    ) -> Incumbent:
        assert start
        incumbent = Incumbent(problem, goal)
        incumbent.offer(start)
        (kept,) = problem.wishes_of(Kept)
        board = Board.of(problem, {index: start.spots[index] for index in kept.words})
        if goal.of_box:
            incumbent.limit_value(goal.of_box(board.edges.box), EXTENSION)
        free = sorted(set(range(len(problem.words))) - set(kept.words))
        if len(free) <= KEEPING.few_words:
            _try_every_way(incumbent, board, budget.portion(self._step))
        if len(free) > 1 and not incumbent.settled:
            portion = budget.portion(self._step * (1 + len(free) / KEEPING.words_a_step))
            _ruin_and_recreate(incumbent, free, portion, watch)
        watch(incumbent)
        return incumbent


def _try_every_way(incumbent: Incumbent, kept: Board, budget: Budget) -> None:
    spare = sorted(incumbent.problem.optional)
    while not incumbent.settled and _beat(incumbent, kept, spare, budget):
        pass
    if not budget.exhausted and incumbent.value is not None:
        incumbent.limit_value(incumbent.value, EXTENSION)


def _ruin_and_recreate(
    incumbent: Incumbent, free: list[int], budget: Budget, watch: Watcher
) -> None:
    """Take a few free words off, and look briefly for a better way to put them back."""
    assert incumbent.best
    best = Board.of(incumbent.problem, incumbent.best.spots)
    random, in_vain = Random(budget.options.seed), 0
    while in_vain < KEEPING.rounds_a_word * len(free):
        if incumbent.settled or budget.exhausted:
            return
        budget.charge(KEEPING.seconds_a_placed_word * len(best.spots))
        board = best.without(_ruined(best, free, random))
        spare = sorted(incumbent.question.optional - board.spots.keys())
        random.shuffle(spare)
        spare.sort(key=lambda index: index not in best.spots)
        better = _beat(incumbent, board, spare, budget.portion(KEEPING.least_seconds))
        best, in_vain = (better, 0) if better else (best, in_vain + 1)
        watch(incumbent)


def _ruined(board: Board, free: list[int], random: Random) -> list[int]:
    """Any few, or those furthest to one side, without which the box would be smaller."""
    placed = [index for index in free if index in board.spots]
    random.shuffle(placed)
    if random.getrandbits(1):
        axis, sign = random.randrange(2), random.choice((-1, 1))

        def from_that_side(index: int) -> int:
            cells = board.spots[index].cells(len(board.words[index]))
            return min(sign * cell[axis] for cell in cells)

        placed.sort(key=from_that_side)
    return placed[: random.randrange(KEEPING.few_words + 1)]


def _beat(incumbent: Incumbent, board: Board, spare: list[int], budget: Budget) -> Board | None:
    # The kept words never leave the board, so that wish needs no checking.
    question = incumbent.question.without(*incumbent.question.wishes_of(Kept))
    found = Extension(question, incumbent.goal).complete(board, spare, budget)
    if found:
        incumbent.offer(question.layout(found.spots.items()), EXTENSION)
    return found

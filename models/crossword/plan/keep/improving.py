"""The best places for the free words, with the kept ones fixed."""

from gridwright.models.budget import Budget
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.keep.board import Board
from gridwright.models.crossword.plan.keep.extension import Extension
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Watcher
from gridwright.models.crossword.wishes import Kept

EXTENSION = "extension search"


class AroundTheKept(Scheduler):
    """For a problem with a `Kept` wish and a layout to start from."""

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
        free = len(problem.words) - len(kept.words)
        if free <= KEEPING.few_words:
            _try_every_way(incumbent, board, budget.portion(self._step))
        if free > 1 and not incumbent.settled:
            portion = budget.portion(self._step * (1 + free / KEEPING.words_a_step))
            self._run(incumbent, portion, watch)
        watch(incumbent)
        return incumbent


def _try_every_way(incumbent: Incumbent, kept: Board, budget: Budget) -> None:
    spare = sorted(incumbent.problem.optional)
    while not incumbent.settled:
        # The kept words never leave the board, so that wish needs no checking.
        question = incumbent.question.without(*incumbent.question.wishes_of(Kept))
        if not (found := Extension(question, incumbent.goal).complete(kept, spare, budget)):
            break
        incumbent.offer(question.layout(found.spots.items()), EXTENSION)
    if not budget.exhausted and incumbent.value is not None:
        incumbent.limit_value(incumbent.value, EXTENSION)

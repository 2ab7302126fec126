"""The best places for the free words, with the kept ones fixed."""

from random import Random

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.bitboard import Bitboard
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import Goal
from gridwright.models.crossword.plan.keep.extension import Extension
from gridwright.models.crossword.plan.keep.parameters import KEEPING
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Watcher
from gridwright.models.crossword.wishes import Kept

EXTENSION = "extension search"


class AroundTheKept(Scheduler):
    """For a problem with a `Kept` wish and a layout to start from.

    The compiled engines take seconds to load, so they are used only `with_engines`.
    """

    def __init__(self, step: float, *, with_engines: bool) -> None:
        super().__init__()
        self._step, self._with_engines = step, with_engines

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
        if not (layout := repaired(start, problem, goal, budget.portion(self._step))):
            return incumbent
        incumbent.offer(layout, EXTENSION)
        free = _free_words(problem)
        if goal.of_box:
            incumbent.limit_value(goal.of_box(_without(free, layout).box), EXTENSION)
        if self._with_engines:
            steps = 1 + len(free) / KEEPING.words_a_step
            self.run(incumbent, budget.portion(steps * self._step), watch)
        else:
            _improve(incumbent, free, budget.portion(self._step))
        watch(incumbent)
        return incumbent


def repaired(layout: Layout, problem: Problem, goal: Goal, budget: Budget) -> Layout | None:
    """The layout if the problem admits it, or else one with the same words kept."""
    if problem.admits(layout):
        return layout
    return _placed_anew(_free_words(problem), layout, problem, goal, budget)


def _improve(incumbent: Incumbent, free: list[int], budget: Budget) -> None:
    """Place a few of the free words anew at a time. If there are few, then try every way."""

    def gains(words: list[int], portion: Budget) -> bool:
        assert incumbent.best
        layout = _placed_anew(words, incumbent.best, incumbent.question, incumbent.goal, portion)
        return bool(layout and incumbent.offer(layout, EXTENSION))

    random, stalled = Random(budget.options.seed), 0
    while len(free) > KEEPING.improved_at_once and stalled < 2 * len(free):
        if incumbent.settled or budget.exhausted:
            return
        some = random.sample(free, KEEPING.improved_at_once)
        stalled = 0 if gains(some, budget.portion(KEEPING.seconds_a_try)) else stalled + 1
    if len(free) <= KEEPING.few_words:
        while not incumbent.settled and gains(free, budget):
            pass
        if not budget.exhausted and incumbent.value is not None:
            incumbent.limit_value(incumbent.value, EXTENSION)


def _placed_anew(
    words: list[int], layout: Layout, question: Problem, goal: Goal, budget: Budget
) -> Layout | None:
    # The kept words never leave the board, so that wish needs no checking.
    question, others = question.without(*question.wishes_of(Kept)), _without(words, layout)
    extension = Extension(question, goal, others)
    board = Bitboard(extension.window, extension.window.pieces(others.spots.items()))
    found = extension.complete(board, question, sorted(question.optional & {*words}), budget)
    return found.layout if found else None


def _free_words(problem: Problem) -> list[int]:
    (kept,) = problem.wishes_of(Kept)
    return sorted(set(range(len(problem.words))) - set(kept.words))


def _without(words: list[int], layout: Layout) -> Layout:
    return Layout(layout.words, {w: layout.spots[w] for w in sorted(layout.spots.keys() - words)})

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
        incumbent.offer(start)
        (kept,) = problem.wishes_of(Kept)
        if goal.of_box:
            kept_only = Layout(problem.words, {word: start.spots[word] for word in kept.words})
            incumbent.limit_value(goal.of_box(kept_only.box), EXTENSION)
        free = sorted(set(range(len(problem.words))) - set(kept.words))
        if self._with_engines:
            steps = 1 + len(free) / KEEPING.words_a_step
            self.run(incumbent, budget.portion(steps * self._step), watch)
        else:
            _improve(incumbent, free, budget.portion(self._step))
        watch(incumbent)
        return incumbent


def _improve(incumbent: Incumbent, free: list[int], budget: Budget) -> None:
    """Place a few of the free words anew at a time. If there are few, then try every way."""
    random, stalled = Random(budget.options.seed), 0
    while len(free) > KEEPING.improved_at_once and stalled < 2 * len(free):
        if incumbent.settled or budget.exhausted:
            return
        some = random.sample(free, KEEPING.improved_at_once)
        is_better = _place_anew(incumbent, some, budget.portion(KEEPING.seconds_a_try))
        stalled = 0 if is_better else stalled + 1
    if len(free) <= KEEPING.few_words:
        while not incumbent.settled and _place_anew(incumbent, free, budget):
            pass
        if not budget.exhausted and incumbent.value is not None:
            incumbent.limit_value(incumbent.value, EXTENSION)


def _place_anew(incumbent: Incumbent, words: list[int], budget: Budget) -> bool:
    """Whether these words have found places that beat the best layout."""
    assert incumbent.best
    # The kept words never leave the board, so that wish needs no checking.
    question = incumbent.question.without(*incumbent.question.wishes_of(Kept))
    others = {word: spot for word, spot in incumbent.best.spots.items() if word not in words}
    extension = Extension(question, incumbent.goal, Layout(question.words, others))
    board = Bitboard(extension.window, extension.window.pieces(others.items()))
    spare = sorted(question.optional.intersection(words))
    found = extension.complete(board, question, spare, budget)
    return bool(found and incumbent.offer(found.layout, EXTENSION))

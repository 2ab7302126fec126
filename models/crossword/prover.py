"""Which exact question to ask next, and of which engine.

Each answer is a better layout or a refuted box. When no box is left open, the best is proved.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.jobs import Job, Report
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.standing import Standing
from gridwright.models.geometry import Box
from gridwright.models.result import InternalError, Status

if TYPE_CHECKING:
    from gridwright.models.crossword.tree.search import TreeSearch

_TIGHT_CELLS_PER_LETTER = 3
"""In a looser box than this, the crossing model does better than the box model."""
_TREE_CELLS_PER_LETTER = 5
_TREE_STINT_SECONDS = 0.05
_FIRST_ATTEMPT_SHARE = 0.1
"""A box is left after this share of the time, for others that may be easier. Each retry gets more."""
_RETRY_FACTOR = 4


class Question(NamedTuple):
    problem: Problem
    box: Box | None
    """None for the whole plane."""

    @property
    def key(self) -> tuple[Box | None, int, int]:
        return self.box, self.problem.min_crossings, self.problem.min_words


class Prover:
    def __init__(self, standing: Standing, budget: Budget, tree: "type[TreeSearch] | None") -> None:
        self._standing = standing
        self._budget = budget
        self._tree = tree
        self._letters = sum(map(len, standing.problem.words))
        self._asked: set[object] = set()
        self._attempts: Counter[object] = Counter()
        self._trees: dict[object, TreeSearch] = {}
        self.spent = 0.0
        self.spent_in_vain = 0.0
        """Since the last answer."""
        self.long_jobs = 0
        """The CP-SAT solves under way, which cannot be set aside and taken up again."""

    def next_job(self, longest: float = float("inf")) -> Job | None:
        for question in sorted(self._questions(), key=lambda q: self._attempts[q.key]):
            if question.key not in self._asked:
                job = self._tree_job(question) or self._cpsat_job(question, longest)
                if job:
                    self._asked.add(question.key)
                    return job
        return None

    def needs_the_plane(self) -> bool:
        return any(question.box is None for question in self._questions())

    def _questions(self) -> Iterator[Question]:
        standing, question = self._standing, self._standing.question
        if standing.best and standing.goal.shrinks:
            for level in self._levels(standing.goal.of(standing.best)):
                bolder = question.reaching(standing.goal, level)
                yield from (Question(bolder, box) for box in standing.largest_open(bolder))
            return
        boxes = standing.largest_open(question) if question.frame or question.max_area else []
        if boxes and all(self._suits_tree(box) or self._is_tight(box) for box in boxes):
            yield from (Question(question, box) for box in boxes)
        else:
            yield Question(question, None)

    def _levels(self, value: int) -> list[int]:
        """The areas, or sides, to ask about."""
        standing = self._standing
        levels = sorted({standing.goal.of_box(box) for box in standing.smallest_open})
        if all(map(self._suits_tree, standing.smallest_open)):
            # Upwards: each step costs a fraction of the next, and raises the bound.
            return levels[: self._budget.options.workers + 1]
        # Downwards, since CP-SAT must also find the layouts: a bold step, then the least.
        return [value - 1 - (value - levels[0]) // 3, value - 1]

    def _is_tight(self, box: Box) -> bool:
        return box.area <= _TIGHT_CELLS_PER_LETTER * self._letters

    def _suits_tree(self, box: Box) -> bool:
        return (
            self._tree is not None
            and box.area <= _TREE_CELLS_PER_LETTER * self._letters
            and self._tree.suits(self._standing.problem, box)
        )

    def _tree_job(self, question: Question) -> Job | None:
        if not (self._tree and question.box and self._suits_tree(question.box)):
            return None
        if question.key not in self._trees:
            self._trees[question.key] = self._tree(question.problem, question.box)
        return self._job(question, self._trees[question.key].run, _TREE_STINT_SECONDS)

    def _cpsat_job(self, question: Question, longest: float) -> Job | None:
        from gridwright.models.crossword import exact  # Importing ortools takes half a second.

        seconds = min(longest, self._budget.left)
        if question.box:
            share = _FIRST_ATTEMPT_SHARE * _RETRY_FACTOR ** min(self._attempts[question.key], 2)
            seconds = min(seconds, share * self._budget.allowance)
        if not exact.is_affordable(*question, seconds):
            return None
        self._attempts[question.key] += 1
        self.long_jobs += 1
        return self._job(question, lambda budget: exact.answer(*question, budget), seconds)

    def _job(
        self, question: Question, ask: Callable[[Budget], Layout | Status], seconds: float
    ) -> Job:
        def run(budget: Budget) -> Report:
            answer = ask(budget)
            spent = budget.spent
            return lambda: self._enter(question, answer, spent)

        def is_obsolete() -> bool:
            best = self._standing.best
            return best is not None and question.problem.admits(best)

        return Job(run, seconds, is_obsolete)

    def _enter(self, question: Question, answer: Layout | Status, spent: float) -> None:
        self._asked.remove(question.key)
        self.long_jobs -= question.key not in self._trees
        self.spent += spent
        self.spent_in_vain += spent
        if answer is Status.UNKNOWN:
            return
        self.spent_in_vain = 0
        self._trees.pop(question.key, None)
        if isinstance(answer, Layout):
            if not question.problem.admits(answer):
                raise InternalError("an exact search returned a layout outside its limits")
            self._standing.offer(answer)
        else:
            self._standing.refute(question.box or question.problem.limit, question.problem)

"""Which exact question to ask next, and of which engine.

Each answer is a better layout or a refutation. When no box is left open, the best is proved.
"""

from collections import Counter
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import CPSAT
from gridwright.models.crossword.engines.parameters import PROOFS
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import INTERSECTIONS, WORDS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Findings, Job
from gridwright.models.geometry import Box
from gridwright.models.result import InternalError, Status

if TYPE_CHECKING:
    from gridwright.models.crossword.engines.tree.exhaustive import TreeSearch

TREE = "tree"


class Decision(NamedTuple):
    """Is there a layout of this problem in this box?"""

    problem: Problem
    box: Box | None
    """None for the whole plane."""

    @property
    def key(self) -> tuple[Box | None, int, int]:
        """What distinguishes it from the other questions of one search."""
        return self.box, self.problem.min_crossings, self.problem.min_words


class Prover:
    """For the goals that the size of the box, or a count of crossings or words, decides."""

    @staticmethod
    def serves(goal: Goal) -> bool:
        return goal.shrinks or goal in (INTERSECTIONS, WORDS)

    def __init__(self, incumbent: Incumbent, budget: Budget, *, with_trees: bool) -> None:
        self._incumbent = incumbent
        self._budget = budget
        self._with_trees = with_trees
        self._letters = sum(map(len, incumbent.problem.words))
        self._asked: set[object] = set()
        self._attempts: Counter[object] = Counter()
        self._trees: dict[object, TreeSearch] = {}
        self.spent_since_answer = 0.0

    @property
    def long_jobs(self) -> int:
        """The CP-SAT solves under way, which cannot be paused and resumed."""
        return len(self._asked - self._trees.keys())

    def next_job(self, longest: float = inf) -> Job | None:
        for question in sorted(self._questions(), key=lambda asked: self._attempts[asked.key]):
            if question.key not in self._asked:
                job = self._tree_job(question) or self._cpsat_job(question, longest)
                if job:
                    self._asked.add(question.key)
                    return job
        return None

    def _questions(self) -> list[Decision]:
        incumbent, question = self._incumbent, self._incumbent.question
        if incumbent.best and incumbent.goal.shrinks:
            tighter = (
                question.reaching(incumbent.goal, level) for level in self._levels(incumbent.best)
            )
            return [Decision(one, box) for one in tighter for box in incumbent.largest_open(one)]
        boxes = (
            incumbent.largest_open(question) if question.is_confined or question.max_area else []
        )
        if (
            boxes
            and max(box.area for box in boxes) <= PROOFS.tight_cells_per_letter * self._letters
        ):
            return [Decision(question, box) for box in boxes]
        if incumbent.goal is INTERSECTIONS and self._suits_a_tree(Decision(question, None)):
            # Go down from the bound. Each step is far quicker than the next, and lowers the bound.
            counts = range(incumbent.bound or 0, question.min_crossings - 1, -1)[
                : self._steps_at_once
            ]
            return [Decision(question.reaching(incumbent.goal, count), None) for count in counts]
        return [Decision(question, None)]

    def _levels(self, best: Layout) -> list[int]:
        """The areas, or sides, to ask about."""
        incumbent = self._incumbent
        assert incumbent.goal.of_box
        levels = sorted(set(map(incumbent.goal.of_box, incumbent.smallest_open)))
        if all(
            self._suits_a_tree(Decision(incumbent.question, box)) for box in incumbent.smallest_open
        ):
            # Go up from the bound. Each step is far quicker than the next, and raises the bound.
            return levels[: self._steps_at_once]
        # Downwards, since CP-SAT may have to find the layouts too: a large step, then a step of 1.
        value = incumbent.goal.of(best)
        return [value - 1 - (value - levels[0]) // 3, value - 1]

    @property
    def _steps_at_once(self) -> int:
        return self._budget.options.workers

    def _suits_a_tree(self, question: Decision) -> bool:
        return bool(self._tree_for(question))

    def _tree_for(self, question: Decision) -> Callable[[], "TreeSearch"] | None:
        if not self._with_trees:
            return None
        from gridwright.models.crossword.engines.tree.exhaustive import tree_for  # It loads numba.

        return tree_for(*question)

    def _tree_job(self, question: Decision) -> Job | None:
        if not (new_tree := self._tree_for(question)):
            return None
        if question.key not in self._trees:
            self._trees[question.key] = new_tree()
        return self._job(question, self._trees[question.key].run, PROOFS.tree_slice_seconds, TREE)

    def _cpsat_job(self, question: Decision, longest: float) -> Job | None:
        with self._budget.loading():
            from gridwright.models.crossword import formulations
            from gridwright.models.crossword.engines import whole_model

        seconds = min(longest, self._budget.left)
        if question.box:
            share = PROOFS.first_attempt_share * PROOFS.retry_factor ** min(
                self._attempts[question.key], 2
            )
            build = PROOFS.solve_to_build_ratio * formulations.build_seconds(*question)
            seconds = min(seconds, max(share * self._budget.allowance, build))
        if not whole_model.is_affordable(*question, seconds):
            return None
        self._attempts[question.key] += 1
        return self._job(
            question, lambda budget: whole_model.answer(*question, budget), seconds, CPSAT
        )

    def _job(
        self, question: Decision, ask: Callable[[Budget], Layout | Status], seconds: float, by: str
    ) -> Job:
        def run(budget: Budget) -> Findings:
            answer = ask(budget)
            spent = budget.spent
            return lambda: self._enter(question, answer, spent, by)

        def is_obsolete() -> bool:
            best = self._incumbent.best
            return best is not None and question.problem.admits(best)

        return Job(run, seconds, is_obsolete)

    def _enter(self, question: Decision, answer: Layout | Status, spent: float, by: str) -> None:
        self._asked.remove(question.key)
        self.spent_since_answer += spent
        if answer is Status.UNKNOWN:
            return
        self.spent_since_answer = 0
        self._trees.pop(question.key, None)
        problem, box = question
        if isinstance(answer, Layout):
            if not problem.admits(answer):
                raise InternalError("an exact search returned a layout outside its limits")
            self._incumbent.offer(answer, by)
        elif box is None and problem.min_crossings > self._incumbent.question.min_crossings:
            self._incumbent.limit_crossings(problem.min_crossings - 1, by)
        else:
            self._incumbent.refute(box or problem.limit, problem, by)

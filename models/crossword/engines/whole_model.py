"""CP-SAT on a whole model: asked one question, or left to optimise."""

from math import inf
from queue import SimpleQueue
from typing import Any

from gridwright.models import cpsat
from gridwright.models.budget import Budget
from gridwright.models.crossword.box_model import BoxModel
from gridwright.models.crossword.claims import CPSAT
from gridwright.models.crossword.crossing_model import CrossingModel
from gridwright.models.crossword.engines.parameters import PROOFS
from gridwright.models.crossword.formulations import CLAUSE_SETTINGS, box_for, build_seconds
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import Findings, Job
from gridwright.models.geometry import Box
from gridwright.models.result import Status


def is_affordable(problem: Problem, box: Box | None, seconds: float) -> bool:
    build = build_seconds(problem, box)
    return build <= PROOFS.most_build_seconds and PROOFS.solve_to_build_ratio * build <= seconds


def answer(problem: Problem, box: Box | None, budget: Budget) -> Layout | Status:
    """A layout, or INFEASIBLE if there is none, or UNKNOWN when the budget ends first."""
    model = BoxModel(problem, box) if box else CrossingModel(problem)
    budget.charge(build_seconds(problem, box))
    status, solver = cpsat.run(model.model, budget, **CLAUSE_SETTINGS)
    return model.layout(solver) if status.solved else status


class Optimiser:
    """One model with the goal as its objective.

    It serves a goal that no box or count of crossings decides, and a user's choice of formulation.
    """

    def __init__(self, incumbent: Incumbent, budget: Budget) -> None:
        self._incumbent = incumbent
        self._budget = budget
        self._interim_findings: SimpleQueue[Findings] = SimpleQueue()
        self.long_jobs = 0
        self.spent_since_answer = 0.0

    def next_job(self, longest: float = inf) -> Job | None:
        question, seconds = self._incumbent.question, min(longest, self._budget.left)
        boxes = [box for box in self._boxes() if is_affordable(question, box, seconds)]
        if self.long_jobs or not boxes:
            return None
        self.long_jobs += 1
        value = self._incumbent.value
        return Job(
            lambda budget: self._run(question, boxes[0], value, budget),
            seconds,
            interim=self._enter_interim,
        )

    def _boxes(self) -> list[Box | None]:
        """The boxes left to search, of which None is the whole plane."""
        incumbent, formulation = self._incumbent, self._budget.options.formulation
        question = incumbent.question
        room = PROOFS.tight_cells_per_letter * sum(map(len, question.words))
        is_tight = question.is_confined and question.limit.area <= room
        if formulation == "crossing" or not (formulation or is_tight):
            return [None]
        if not incumbent.is_closed(box := box_for(incumbent.problem)):
            return [Box(*map(min, box, question.limit))]
        return [*incumbent.largest_open(question)]

    def _run(
        self, question: Problem, box: Box | None, known: int | None, budget: Budget
    ) -> Findings:
        incumbent, goal = self._incumbent, self._incumbent.goal
        model = BoxModel(question, box) if box else CrossingModel(question, measured=True)
        model.optimise(goal, alone=True)
        budget.charge(build_seconds(question, box))

        def on_solution(values: Any) -> None:
            layout = model.layout(values)
            self._interim_findings.put(lambda: self._offer(layout))

        def on_bound(bound: float) -> None:
            # The model holds only the layouts that beat the one known when it was built.
            whole = round(bound)
            best = whole if known is None else min(whole, known, key=goal.cost)
            if model.limit.holds(question.limit):
                self._interim_findings.put(lambda: incumbent.limit_value(best, CPSAT))

        is_alone = self._budget.options.formulation is not None
        status, solver = cpsat.run(
            model.model,
            budget,
            workers=budget.options.workers if is_alone else 1,
            on_solution=on_solution,
            on_bound=on_bound,
            **CLAUSE_SETTINGS,
        )
        spent = budget.spent

        def findings() -> None:
            self._enter_interim()
            self.long_jobs -= 1
            self.spent_since_answer += spent
            if status is Status.INFEASIBLE:
                incumbent.refute(model.limit, question, CPSAT)
            elif status is Status.OPTIMAL:
                better = question.beating(goal, round(solver.objective_value))
                incumbent.refute(model.limit, better, CPSAT)

        return findings

    def _offer(self, layout: Layout) -> None:
        self._incumbent.offer(layout, CPSAT)

    def _enter_interim(self) -> None:
        while not self._interim_findings.empty():
            self._interim_findings.get()()

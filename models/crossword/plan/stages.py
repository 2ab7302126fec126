"""From a problem to its best layout, in stages: place the words, optimise, break the ties."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.objectives import AREA, GOALS, WORDS, Goal, placing
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.results import Outcome
from gridwright.models.crossword.rules import own_rules
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.parameters import STAGES
from gridwright.models.crossword.schema import Limits
from gridwright.models.result import Status

OnBest = Callable[[Problem, Outcome], None]


@dataclass(frozen=True)
class Stages:
    """`on_best` hears of each better layout, with the problem whose words it has."""

    scheduler: Scheduler
    on_best: OnBest = lambda _problem, _outcome: None

    def optimise(
        self, problem: Problem, goal: Goal, budget: Budget, start: Outcome | None = None
    ) -> Outcome:
        """The best layout found. It is never worse than the one that it starts from."""
        if problem.wanted:
            return self._place_then_improve(problem, goal, budget, start)
        if goal.shrinks and problem.fillers & problem.optional and not start:
            portion = budget.portion(STAGES.without_fillers_share * budget.left)
            needed = problem.required
            start = self._optimise_only(needed, problem, goal, portion, None)
        elif problem.is_confined and not problem.optional:
            portion = budget.portion(STAGES.fitting_share * budget.left)
            start = _outcome(self._search(problem, WORDS, portion, start, "fitting the words"))
            if not start.layout:
                return start
        return self._improve(problem, goal, budget, start)

    def _place_then_improve(
        self, problem: Problem, goal: Goal, budget: Budget, start: Outcome | None
    ) -> Outcome:
        portion = budget.portion(STAGES.word_count_share * budget.left)
        placed = self._search(problem, problem.count_of_listed, portion, start, "fitting the words")
        if not placed.best or placed.value is None:
            return _outcome(placed)
        problem, start = problem.placing_as_many_as(placed.best), _outcome(placed)
        chosen = sorted(placed.best.spots)
        contenders = [group for group in problem.letter_groups if len(group) >= len(chosen)]
        if (
            problem.optional
            and contenders == [chosen]
            and not (problem.fillers or own_rules(problem))
        ):
            # No other choice of words is as large, and a search with no choice is much the quicker.
            certain = replace(problem, optional=problem.optional - set(chosen))
            outcome = self._optimise_only(chosen, certain, goal, budget, start)
        else:
            outcome = self._improve(problem, goal, budget, start)
        if placed.value < len(problem.words) - len(problem.fillers):
            outcome = replace(
                outcome, limits=Limits(min_words=placed.value), words_bound=placed.bound
            )
        # With room for doubt about the number of words, nothing is proved best.
        return outcome if placed.settled else replace(outcome, status=Status.FEASIBLE)

    def _optimise_only(
        self,
        indices: list[int],
        problem: Problem,
        goal: Goal,
        budget: Budget,
        start: Outcome | None,
    ) -> Outcome:
        inner = problem.only(indices)
        if len(inner.letter_groups) != 1 or len(inner.letter_groups[0]) < len(indices):
            return Outcome(Status.UNKNOWN)
        if start and start.layout:
            start = replace(start, layout=inner.adopt(start.layout, problem))
        # A bound for these words alone is none for the problem.
        stages = replace(
            self, on_best=lambda part, best: self.on_best(part, replace(best, bound=None))
        )
        outcome = stages.optimise(inner, goal, budget, start)
        return replace(outcome, layout=outcome.layout and problem.adopt(outcome.layout, inner))

    def _improve(
        self, problem: Problem, goal: Goal, budget: Budget, start: Outcome | None
    ) -> Outcome:
        ties = _ties(problem, goal)
        share = sum(STAGES.area_tie_share if tie is AREA else STAGES.tie_share for tie in ties)
        main = self._search(problem, goal, budget.portion((1 - share) * budget.left), start)
        best, ties_are_proved = _outcome(main), True
        if main.value is None:
            return best
        problem = problem.reaching(goal, main.value)
        for index, tie in enumerate(ties):
            seconds = budget.left / len(ties[index:])
            portion = budget.portion(STAGES.tie_seconds_after_a_proof if main.settled else seconds)
            broken = self._search(problem, tie, portion, best, main)
            assert broken.value is not None, "a search keeps the layout that it starts from"
            problem, best = problem.reaching(tie, broken.value), _outcome(broken)
            ties_are_proved &= broken.settled
        assert best.layout
        main.offer(best.layout, best.found_by)
        return replace(
            _outcome(main),
            layout=best.layout,
            found_by=best.found_by,
            tie_is_proved=ties_are_proved,
        )

    def _search(
        self,
        problem: Problem,
        goal: Goal,
        budget: Budget,
        start: Outcome | None,
        shown: Incumbent | str | None = None,
    ) -> Incumbent:
        """One search. Its progress is its own, or that of an earlier one, or a few words."""
        first = heard = start.layout if start else None

        def watch(incumbent: Incumbent) -> None:
            nonlocal heard
            main = incumbent if shown is None else shown
            if isinstance(main, str):
                budget.report(None, None, main)
            else:
                budget.report(main.value, main.bound)
            if incumbent.best and incumbent.best is not heard:
                heard, bound = incumbent.best, None if isinstance(main, str) else main.bound
                self.on_best(
                    problem, Outcome(Status.FEASIBLE, heard, bound, found_by=incumbent.found_by)
                )
            is_late = budget.spent > STAGES.fitting_share * budget.allowance
            if not incumbent.best and shown is None and problem.is_confined and is_late:
                budget.cancel()

        incumbent = self.scheduler.search(problem, goal, budget, first, watch)
        if start and incumbent.best is first:
            incumbent.found_by = start.found_by
        return incumbent


def _ties(problem: Problem, goal: Goal) -> list[Goal]:
    """What decides between equally good layouts, in order."""
    spare = problem.fillers & problem.optional
    fewest_fillers = [placing(spare, maximised=False)] if goal.shrinks and spare else []
    return fewest_fillers + ([GOALS[goal.tie]] if goal.tie else [])


def _outcome(incumbent: Incumbent) -> Outcome:
    if incumbent.best:
        status = Status.OPTIMAL if incumbent.settled else Status.FEASIBLE
    else:
        status = Status.INFEASIBLE if incumbent.settled else Status.UNKNOWN
    return Outcome(
        status,
        incumbent.best,
        incumbent.bound if incumbent.best else None,
        found_by=incumbent.found_by,
        proved_by=incumbent.proved_by,
    )

"""From a problem to its best layout, in stages: place the words, optimise, break the ties."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gridwright.models.budget import Budget
from gridwright.models.crossword.claims import Outcome, counts_words_first
from gridwright.models.crossword.objectives import AREA, GOALS, WORDS, Goal, placing
from gridwright.models.crossword.plan.parameters import STAGES
from gridwright.models.crossword.plan.scheduler import Scheduler
from gridwright.models.crossword.problem import Problem, Proved
from gridwright.models.crossword.rules import OwnGoal, own_rules
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schema import Page
from gridwright.models.crossword.wishes import MaxAspect

_FITTING = "fitting the words"


@dataclass(frozen=True)
class Stages:
    scheduler: Scheduler
    on_best: Callable[[Outcome], None] = lambda _: None
    """Called with each better layout."""
    page_aspect: float | None = None
    """The proportions to prefer. They never have a say in which words are placed."""
    breaks_ties: bool = True

    def optimise(self, task: Outcome, budget: Budget) -> Outcome:
        """The best layout found for a problem and its goals, starting from any that is known."""
        task = replace(task, proved=Proved())
        if not self.page_aspect:
            return self._optimise(task, budget)
        if not task.problem.optional:
            return self._fit_the_page_then_bound(task, budget)
        if not task.goal.shrinks:  # Laying the same words out again could cost much of the value.
            return self._optimise(task, budget)
        # A repeatable run reserves nothing, to choose the same words with a page as without.
        share = 1 if budget.repeatable else 1 - STAGES.page_share
        chosen = self._optimise(task, budget.share(share))
        if not chosen.layout or chosen.layout.box.aspect <= self.page_aspect:
            return chosen
        fitted = self._fit_the_page(_with_only(sorted(chosen.layout.spots), chosen), budget)
        return self._for_the_page(fitted, chosen)

    def _fit_the_page_then_bound(self, task: Outcome, budget: Budget) -> Outcome:
        """With time left after a proof, the search without a page gives a bound, or the layout."""
        fitted = self._fit_the_page(task, budget)
        if not fitted.layout:
            return self._optimise(task, budget)
        free = replace(fitted, problem=task.problem, proved=Proved())
        if not task.problem.rivals:
            # Even with no time, a search has the bound that follows from the words alone.
            portion = budget.portion(STAGES.tie_seconds_after_a_proof if fitted.is_settled else 0)
            bound = self.scheduler.search(task.problem, task.goal, portion, fitted.layout)
            free = replace(free, proved=Proved((bound.bound,), by=bound.proved_by))
        return self._for_the_page(fitted, free)

    def _fit_the_page(self, task: Outcome, budget: Budget) -> Outcome:
        assert self.page_aspect
        problem = task.problem.wishing(MaxAspect((), self.page_aspect)).narrowed_from(task.problem)
        return self._optimise(replace(task, problem=problem), budget)

    def _for_the_page(self, fitted: Outcome, free: Outcome) -> Outcome:
        if not (fitted.layout and self.page_aspect):
            return free
        page = Page(max_aspect=self.page_aspect, is_best=fitted.is_settled)
        problem = fitted.problem.narrowed_from(free.problem, proved=free.proved, page=page)
        return replace(fitted, problem=problem)

    def _optimise(self, task: Outcome, budget: Budget) -> Outcome:
        problem = task.problem
        if counts_words_first(problem, task.goal):
            return self._place_then_improve(task, budget)
        if task.goal.shrinks and problem.fillers & problem.optional and not task.layout:
            alone = _with_only(problem.required, task)
            if [len(group) for group in alone.problem.letter_groups] == [len(problem.required)]:
                portion = budget.share(STAGES.without_fillers_share)
                task = self._optimise(alone, portion).restated(problem)
        elif problem.is_confined and not problem.optional:
            portion = budget.share(STAGES.fitting_share)
            task, _ = self._search(task, problem, WORDS, portion, _FITTING)
            if not task.layout:
                return task
        return self._improve(task, problem, budget)

    def _place_then_improve(self, task: Outcome, budget: Budget) -> Outcome:
        problem, portion = task.problem, budget.share(STAGES.word_count_share)
        task, placed = self._search(task, problem, problem.count_of_listed, portion, _FITTING)
        if not task.layout:
            return task
        as_many, chosen = problem.placing_as_many_as(task.layout), sorted(task.layout.spots)
        choices = [group for group in as_many.letter_groups if len(group) >= len(chosen)]
        if as_many.optional and choices == [chosen] and not (problem.fillers or own_rules(problem)):
            # No other choice of words is as large, so a proof about these holds for the problem.
            best = self._optimise(_with_only(chosen, task), budget)
        else:
            task = replace(task, problem=as_many)
            best = self._improve(task, as_many, budget)
        return best.restated(problem, best.proved._replace(most_words=placed.bound))

    def _improve(self, task: Outcome, problem: Problem, budget: Budget) -> Outcome:
        """Each goal in turn, and then the ties, each among the layouts as good at those before."""
        further, ties = task.goals[1:], _ties(problem, task.goals) if self.breaks_ties else []
        shares = [STAGES.further_objective_share / len(further) for _ in further]
        shares += [STAGES.area_tie_share if tie is AREA else STAGES.tie_share for tie in ties]
        portion = budget.share(1 - sum(shares))
        task, main = self._search(task, problem, task.goal, portion)
        if not task.layout:
            return task
        searches = [main]
        for index, goal in enumerate([*further, *ties]):
            assert searches[-1].value is not None, "a search keeps the layout that it starts from"
            problem = problem.reaching(searches[-1].goal, searches[-1].value)
            seconds = budget.left * shares[index] / sum(shares[index:])
            # An own objective may reach its bound at once, in a layout that is far from tight.
            if goal in ties and main.settled and not isinstance(task.goals[-1], OwnGoal):
                seconds = STAGES.tie_seconds_after_a_proof
            task, search = self._search(task, problem, goal, budget.portion(seconds), main)
            searches.append(search)
        assert task.layout
        main.offer(task.layout)
        bounds = tuple(search.bound for search in searches[: len(task.goals)])
        return replace(task, proved=Proved(bounds, by=main.proved_by))

    def _search(
        self,
        task: Outcome,
        problem: Problem,
        goal: Goal,
        budget: Budget,
        shown: Incumbent | str | None = None,
    ) -> tuple[Outcome, Incumbent]:
        """One search, and the task with its layout. Progress is its own unless `shown` is given."""
        announced = task.layout

        def watch(incumbent: Incumbent) -> None:
            nonlocal announced
            main = shown or incumbent
            if isinstance(main, str):
                budget.report(None, None, main)
            else:
                budget.report(main.value, main.bound)
            if incumbent.best and incumbent.best is not announced:
                announced, found_by = incumbent.best, incumbent.found_by
                proved = (
                    Proved() if isinstance(main, str) else Proved((main.bound,), by=main.proved_by)
                )
                self.on_best(replace(task, layout=announced, found_by=found_by, proved=proved))
            is_late = budget.spent > STAGES.fitting_share * budget.allowance
            has_a_fallback = problem.is_confined or (self.page_aspect and problem.max_aspect)
            if not incumbent.best and shown is None and has_a_fallback and is_late:
                budget.cancel()  # The rest goes to advice, or to a layout of any proportions.

        found = self.scheduler.search(problem, goal, budget, task.layout, watch)
        if not found.best:
            proved = Proved(is_impossible=found.settled, by=found.proved_by)
            return replace(task, layout=None, found_by=None, proved=proved), found
        if found.best is not task.layout:
            task = replace(task, layout=found.best, found_by=found.found_by)
        return task, found


def _ties(problem: Problem, goals: Sequence[Goal]) -> list[Goal]:
    """What decides between layouts that are equally good at the goals, in order."""
    spare, goal = problem.fillers & problem.optional, goals[0]
    fewest_fillers = [placing(spare, maximised=False)] if goal.shrinks and spare else []
    usual = [GOALS[goal.tie]] if goal.tie else []
    return fewest_fillers + [tie for tie in usual if tie not in goals]


def _with_only(indices: list[int], task: Outcome) -> Outcome:
    """The task of placing exactly these words."""
    return task.restated(replace(task.problem.only(indices), optional=frozenset()))

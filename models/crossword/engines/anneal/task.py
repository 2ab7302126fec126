"""What one search asks of the annealer: the rules, the objective and what each word is worth."""

from functools import cached_property

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.anneal.ground import Ground
from gridwright.models.crossword.engines.anneal.kernel.tuning import Tuning
from gridwright.models.crossword.engines.anneal.linear import (
    BOX_KINDS,
    Sum,
    cells_kept_empty,
    handles_in,
    rules_and_objective,
    step_of,
)
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING
from gridwright.models.crossword.handles import Kind
from gridwright.models.crossword.objectives import INTERSECTIONS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Reaching


class Task:
    def __init__(self, problem: Problem, goal: Goal, budget: Budget, *, has_a_layout: bool) -> None:
        self.problem, self.goal = problem, goal
        self.is_preliminary = not has_a_layout and bool(problem.required and problem.optional)
        """Whether it is only to place the required words, whose room the others would take."""
        self.lengths = np.array([len(word) for word in problem.words])
        rules, self._objective, self.is_whole = rules_and_objective(problem, goal, budget)
        self.rules = [rule for rule in rules if not cells_kept_empty(rule)]
        holes = {cell for rule in rules for cell in cells_kept_empty(rule)}
        kinds = {handle.kind for rule in rules for handle in handles_in(rule)}
        self.ground = Ground(problem, self.lengths, holes, names_cells=Kind.FILLED in kinds)

        self.objective = Sum(()) if self.is_preliminary else self._objective or Sum(())
        terms = self.objective.terms
        self.gains = {handle.words[0]: n for handle, n in terms if handle.kind is Kind.PLACED}
        self.box_terms = Sum(tuple(term for term in terms if term[0].kind in BOX_KINDS))
        self.presses = bool(self.box_terms.terms) and all(n < 0 for _, n in self.box_terms.terms)
        """Whether an objective of the user's own gains by a smaller box."""

        self.spares = problem.optional & problem.fillers or problem.optional
        """The words that a move tries only a sample of."""
        self.needless = frozenset(index for index in self.spares if self._is_needless(index))
        """Those of them that are better left out, unless they help the others."""
        self.letters = max(1, int(self.lengths.sum() - self.lengths[list(self.needless)].sum()))

    def _is_needless(self, index: int) -> bool:
        problem = self.problem
        if self.is_preliminary and not (self._holds_a_count or problem.min_crossings):
            return True
        if index in self.gains:
            return self.gains[index] < 0
        if index not in problem.fillers or self._holds_a_count:
            return False
        is_spared = any(not wish.goal.maximised for wish in problem.wishes_of(Reaching))
        return is_spared or not (self.goal is INTERSECTIONS or problem.min_crossings)

    @property
    def _holds_a_count(self) -> bool:
        return self.problem.min_words > 1

    def value_to_reach(self, best: int | None) -> int | None:
        """Of the objective without its constant."""
        if best is None or self._objective is None:
            return None
        return -self.goal.cost(best) - self._objective.constant + 1

    def step_of(self, total: Sum) -> float:
        return step_of(total, side=self.letters**0.5)

    @cached_property
    def objective_reward(self) -> float:
        """For each unit of it. Crossings have a reward of their own."""
        is_weighed = self.objective.terms and self.goal is not INTERSECTIONS
        return 1 / self.step_of(self.objective) if is_weighed else 0

    def worths(self, tuning: Tuning) -> list[float]:
        """What placing each word adds to the score, beside the objective."""
        problem = self.problem
        worths = []
        for index, word in enumerate(problem.words):
            if index not in problem.optional:
                displaced = 1 + len(word) / ANNEALING.letters_per_spare
                worth = tuning.word_reward + tuning.letter_reward * len(word)
                worth += ANNEALING.steps_per_word * displaced * self._has_rival_words
            elif index in self.needless:
                worth = ANNEALING.needless_filler_worth
            else:
                is_counted = self._holds_a_count or index not in problem.fillers
                worth = ANNEALING.steps_per_word * (is_counted and index not in self.gains)
            worths.append(worth)
        return worths

    @property
    def _has_rival_words(self) -> bool:
        return len(self.problem.optional) > len(self.needless)

    def tuning(self, *, is_shaving: bool) -> Tuning:
        tuning = ANNEALING.for_shaving if is_shaving else self._tuning_for_the_goal()
        if self.rules or self.problem.optional:
            tuning = tuning._replace(grudge_step=ANNEALING.for_space.grudge_step)
        if not self._has_rival_words:
            closes = self.letters <= ANNEALING.closing_letters
            tuning = tuning._replace(closing_chance=ANNEALING.closing_chance * closes)
        if self.needless:
            return tuning._replace(eagerness=ANNEALING.eagerness_for_needless_fillers)
        return tuning._replace(eagerness=ANNEALING.eagerness_under_rules) if self.rules else tuning

    def _tuning_for_the_goal(self) -> Tuning:
        problem = self.problem
        cells = len(problem.shape.cells) if problem.shape else problem.limit.area
        is_cramped = (problem.max_area or cells) < ANNEALING.cramped_cells_per_letter * self.letters
        if self._has_rival_words and (self.goal is not INTERSECTIONS or self._holds_a_count):
            return ANNEALING.for_space
        if self.goal is INTERSECTIONS:
            return ANNEALING.for_crossings_in_a_frame if is_cramped else ANNEALING.for_crossings
        if problem.min_crossings or problem.crossings_each > 1:
            return ANNEALING.for_crossings_in_a_frame
        if len(self.objective.terms) > len(self.gains) and not self.presses and not is_cramped:
            return ANNEALING.for_an_own_objective
        is_short = self.letters < ANNEALING.short_list_letters
        return ANNEALING.for_space_on_a_short_list if is_short else ANNEALING.for_space

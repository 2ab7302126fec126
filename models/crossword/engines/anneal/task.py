"""What one search asks of the annealer: the rules, the objective and what each word is worth."""

from functools import cached_property

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.engines.anneal.fixed_cells import FixedCells
from gridwright.models.crossword.engines.anneal.parameters import ANNEALING, Tuning
from gridwright.models.crossword.engines.anneal.rules import (
    BOX_KINDS,
    Total,
    kinds_in,
    of_boxes,
    statement_of,
    step_of,
    words_in,
)
from gridwright.models.crossword.handles import Handle, Kind
from gridwright.models.crossword.objectives import INTERSECTIONS, Goal
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Reaching
from gridwright.models.language.expressions import Sum, Value

_WHOLE_LAYOUT_KINDS = BOX_KINDS | {Kind.INTERSECTIONS, Kind.CROSSINGS_AT}
"""These name no word or cell at which a move could be aimed."""


class AnnealingTask:
    def __init__(self, problem: Problem, goal: Goal, budget: Budget, *, has_a_layout: bool) -> None:
        self.problem, self.goal = problem, goal
        self.is_preliminary = not has_a_layout and bool(problem.required and problem.optional)
        """Whether to place only the required words for now, since the others would crowd them."""
        self.lengths = np.array([len(word) for word in problem.words])
        rules, self._objective, self.is_complete = statement_of(problem, goal, budget)
        self.objective: Total = Sum(()) if self.is_preliminary else self._objective or Sum(())
        self.fixed = FixedCells(problem, self.lengths, rules, self.objective)
        self.rules = [rule for rule in rules if not self.fixed.guarantees(rule)]

        self.gains: dict[int, int] = {}
        """What the objective gains by each optional word that is placed."""
        others = []
        for term, weight in self.objective.terms:
            match term:
                case Value(Handle(Kind.PLACED, (index,))):
                    self.gains[index] = weight
                case _:
                    others.append((term, weight))
        self.other_terms = Sum(tuple(others))
        self.box_terms = Sum(tuple(term for term in others if kinds_in(term[0]) <= BOX_KINDS))
        self.rewards_smaller_box = _falls_as_the_box_grows(self.box_terms)

        self.spares = problem.optional & problem.fillers or problem.optional
        """The words that a move tries only a sample of."""
        self.needless = frozenset(index for index in self.spares if self._is_needless(index))
        """Those of them that are better left out, unless they help the others."""
        self.letters = max(1, int(self.lengths.sum() - self.lengths[list(self.needless)].sum()))

    def _is_needless(self, index: int) -> bool:
        problem = self.problem
        if self.is_preliminary and not (self._needs_a_word_count or problem.min_crossings):
            return True
        if index in self.gains:
            return self.gains[index] < 0
        if index not in problem.fillers or self._needs_a_word_count:
            return False
        is_spared = any(not wish.goal.maximised for wish in problem.wishes_of(Reaching))
        return is_spared or not (self.goal is INTERSECTIONS or problem.min_crossings)

    @property
    def _needs_a_word_count(self) -> bool:
        return self.problem.min_words > 1

    def value_to_reach(self, best: int | None) -> int | None:
        """The least value of the objective, without its constant, that beats the best layout."""
        if best is None or self._objective is None:
            return None
        return -self.goal.cost(best) - self._objective.constant + 1

    def step_of(self, total: Total) -> float:
        return step_of(total, side=self.letters**0.5)

    @cached_property
    def objective_reward(self) -> float:
        """What a unit of the objective adds to the score. Crossings have a reward of their own."""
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
                worth += ANNEALING.steps_per_word * displaced * self._chooses_words
            elif index in self.needless:
                worth = ANNEALING.needless_filler_worth
            else:
                is_counted = self._needs_a_word_count or index not in problem.fillers
                worth = ANNEALING.steps_per_word * (is_counted and index not in self.gains)
            worths.append(worth)
        return worths

    @property
    def _chooses_words(self) -> bool:
        return len(self.problem.optional) > len(self.needless)

    def tuning(self, *, is_trimming: bool) -> Tuning:
        tuning = ANNEALING.for_trimming if is_trimming else self._tuning_for_the_goal()
        if self.rules or self.problem.optional:
            tuning = tuning._replace(
                omission_penalty_step=ANNEALING.for_space.omission_penalty_step
            )
        if not self._chooses_words:
            closes = self.letters <= ANNEALING.closing_letters
            tuning = tuning._replace(closing_chance=ANNEALING.closing_chance * closes)
        if self.objective_reward and kinds_in(self.other_terms) - _WHOLE_LAYOUT_KINDS:
            tuning = tuning._replace(objective_chance=ANNEALING.objective_chance)
        if self.needless:
            return tuning._replace(many_spares_chance=ANNEALING.many_spares_chance_for_fillers)
        return (
            tuning._replace(many_spares_chance=ANNEALING.many_spares_chance_under_rules)
            if self.rules
            else tuning
        )

    def _tuning_for_the_goal(self) -> Tuning:
        problem = self.problem
        cells = len(problem.shape.cells) if problem.shape else problem.limit.area
        is_cramped = (problem.max_area or cells) < ANNEALING.cramped_cells_per_letter * self.letters
        if self._chooses_words and (self.goal is not INTERSECTIONS or self._needs_a_word_count):
            return ANNEALING.for_space
        if self.goal is INTERSECTIONS:
            return ANNEALING.for_crossings_in_a_frame if is_cramped else ANNEALING.for_crossings
        if problem.min_crossings:
            return ANNEALING.for_crossings_in_a_frame
        if problem.crossings_each != 1 and self._limits_most_crossings:
            return ANNEALING.for_few_dead_ends
        if self.other_terms.terms and not self.rewards_smaller_box and not is_cramped:
            return ANNEALING.for_an_own_objective
        is_short = self.letters < ANNEALING.short_list_letters
        return ANNEALING.for_space_on_a_short_list if is_short else ANNEALING.for_space

    @property
    def _limits_most_crossings(self) -> bool:
        """Whether the rules are about how often most of the words are crossed."""
        rules = [rule for rule in self.rules if Kind.CROSSINGS in kinds_in(rule)]
        return 2 * len(words_in(*rules)) > len(self.lengths)


def _falls_as_the_box_grows(total: Total) -> bool:
    """Judged on boxes of up to 100 by 100. A wrong answer only makes the search less effective."""
    if not total.terms:
        return False
    values = of_boxes(total, *(1 + np.indices((100, 100))))
    return all((np.diff(values, axis=axis) <= 0).all() for axis in range(2))

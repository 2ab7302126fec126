"""Which searches answer a question, and in what order."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from gridwright.models.budget import Budget, Progress
from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import cells_touched
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.search.any_rules import (
    break_ties,
    move_in_windows,
    repair,
    why_impossible,
)
from gridwright.models.lumen.search.counting import BREADTH_FIRST, count_dark
from gridwright.models.lumen.search.cover import Cover
from gridwright.models.lumen.search.cover_rules import CoverRules
from gridwright.models.lumen.search.cover_search import CoverSearch
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.programs import Program, formulated, with_rules
from gridwright.models.lumen.search.reduction import NoTableError, reduce, tabulate
from gridwright.models.lumen.search.sweep import first_cover, packing_bound
from gridwright.models.result import InternalError


class RoomSearch:
    """Answers questions about one room under one set of rules, and keeps the tables they share."""

    def __init__(self, plan: FloorPlan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._light: Cover | None = None
        self._reduced: dict[str, Cover | None] = {}
        in_time = max(budget.left / (2 * PARAMETERS.seconds_per_table_pair), 1e6)
        self._most_pairs = min(PARAMETERS.max_table_pairs, in_time)

    def answer(
        self, question: Question, budget: Budget, known: Placing | None = None
    ) -> RoomResult:
        """The best result found within the budget. `known` is a solution to improve on."""
        if reason := question.why_unlightable() or question.why_no_count():
            return question.impossible(reason, proved_by=BREADTH_FIRST)
        incumbent, recording = Incumbent(question, budget), question.recording
        if known := count_dark(question.plan, budget) if question.only_counts else known:
            incumbent.offer_bound(known.bound, known.bound_by)
            incumbent.offer(known.candles, known.value, known.found_by)
        # Time is set aside to write the result, and to check it against the rules.
        size = self._plan.room.box.area + (5 * len(recording.handles) if recording else 0)
        search = budget.portion(max(0, budget.left - size * PARAMETERS.seconds_per_result_cell))
        has_ties = recording and recording.tie_breaks
        if not incumbent.proved and not self.place(incumbent, search.share(0.6 if has_ties else 1)):
            if incumbent.best or not recording:
                raise InternalError("CP-SAT found no placing, though one exists")
            return question.impossible(why_impossible(question, self.whole, search), "cpsat")
        if not (best := incumbent.best):
            return question.unanswered()
        return question.result(break_ties(question, best, self.whole, search) if has_ties else best)

    def place(self, incumbent: Incumbent, budget: Budget) -> bool:
        """Improve the incumbent's placing and bound. False if the rules are proved impossible."""
        question, start = incumbent.question, None
        # A formulation that was asked for gets no help, so that the two can be compared.
        if not budget.options.formulation:
            self._first_answer(incumbent, budget)
            if not incumbent.proved and not budget.exhausted:
                with suppress(NoTableError):
                    start = self._search(incumbent, budget)
            if incumbent.proved or not question.recording:
                return True
        program = self.whole(question, budget)
        start = incumbent.best.candles if incumbent.best else start
        return not program or program.improve(incumbent, budget, start, is_whole=True)

    def whole(self, question: Question, budget: Budget) -> Program | None:
        """A model with every spot and every rule, if there is time for one."""
        if budget.options.formulation or self._has_far_levels(question):
            return formulated(question, budget.options.formulation or "levels", budget)
        with suppress(NoTableError):
            if self._has_every_spot and not budget.exhausted:
                return with_rules(question, self._table(question, budget), budget)
        return None

    def _first_answer(self, incumbent: Incumbent, budget: Budget) -> None:
        """What can be found and proved without a table."""
        question, plan = incumbent.question, self._plan
        is_first_question = not incumbent.best
        incumbent.offer_bound(question.counting_bound(), "counting")
        incumbent.try_candles(self._sweep[: question.limit], "sweep")
        if incumbent.proved:
            return
        portion = budget.share(PARAMETERS.first_step_share)
        if question.objective is Objective.CANDLES:
            # A packing settles an empty room. Among walls, the table gives better bounds.
            if len(plan.floor) == plan.room.box.area or not self._has_every_spot:
                incumbent.offer_bound(packing_bound(plan, portion), "packing")
        elif not question.recording and is_first_question and incumbent.bound == plan.most_lit:
            self._try_to_light_all(incumbent, portion)

    def _try_to_light_all(self, incumbent: Incumbent, budget: Budget) -> None:
        """If the candles suffice, a full cover is far easier to find as one."""
        limit = incumbent.question.limit

        def stop_once_decided(progress: Progress) -> None:
            if (progress.bound or 0) > limit or (progress.value or 0) <= limit:
                budget.cancel()

        question = Question(self._plan.asking(Objective.CANDLES, None))
        self.place(fewest := Incumbent(question, Budget(on_progress=stop_once_decided)), budget)
        if fewest.best:
            incumbent.try_candles(fewest.best.candles, fewest.best.found_by)

    def _search(self, incumbent: Incumbent, budget: Budget) -> Collection[Cell] | None:
        """Returns a start for the whole model: the best placing under the rules of a cover."""
        question, rules = incumbent.question, CoverRules(incumbent.question)
        light = self._table(question, budget)
        if rules.is_exact:
            self._search_cover(rules, light, incumbent, budget)
            return None
        relaxed = Incumbent(rules.question)
        self._search_cover(rules, light, relaxed, budget.share(PARAMETERS.first_step_share))
        if not (start := relaxed.best):
            return None
        if rules.question.own_objective is question.own_objective:
            incumbent.offer_bound(relaxed.bound, relaxed.bound_by)
        incumbent.try_candles(start.candles, start.found_by)
        if light.pairs > 3 * PARAMETERS.window_pairs and not self._has_far_levels(question):
            if not incumbent.best:
                repair(light, start.candles, incumbent, budget.share(0.8))
            move_in_windows(light, start.candles, incumbent, budget)
        return start.candles

    def _search_cover(
        self, rules: CoverRules, light: Cover, incumbent: Incumbent, budget: Budget
    ) -> None:
        question = rules.question
        if question.objective not in self._reduced:
            # Later questions use it too, so it may take more than this question's own time.
            portion = budget.overtime(PARAMETERS.first_step_share * self._budget.left)
            cover = rules.applied_to(light)
            self._reduced[question.objective] = cover and reduce(cover, portion)
            budget.charge(portion.spent)
        if not (cover := self._reduced[question.objective]):
            return
        if cover.limit is None:
            start = np.isin(cover.spots, self._plan.places(self._sweep))
        elif (limit := question.limit - len(cover.taken)) >= 0:
            cover, start = replace(cover, limit=limit), np.zeros(len(cover.spots), bool)
        else:
            return
        CoverSearch(cover, incumbent, budget, self._has_every_spot).run(start)

    @cached_property
    def _sweep(self) -> list[Cell]:
        return first_cover(self._plan, self._budget)

    @property
    def _has_every_spot(self) -> bool:
        """Whether the table is whole. With only a sample of the spots, it proves nothing."""
        return self._plan.pairs <= self._most_pairs

    def _table(self, question: Question, budget: Budget) -> Cover:
        if not self._light:
            plan, spots = self._plan, self._plan.spots
            if not self._has_every_spot:
                count = int(len(spots) * self._most_pairs / plan.pairs / 2)
                named = cells_touched(question.recording, "candle")
                spots = {*self._sweep, *Random(0).sample(sorted(spots), count)}
                spots |= named if len(named) <= count else set()
            self._light = tabulate(plan, spots, budget)
        return self._light

    def _has_far_levels(self, question: Question) -> bool:
        """Whether the levels that the rules use depend on too many spots to be tied to each."""
        around = min(len(self._plan.spots), (2 * self._plan.strength - 1) ** 2)
        return around * len(cells_touched(question.recording, "level")) > PARAMETERS.max_model_pairs

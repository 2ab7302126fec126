"""Which searches answer a question, and in what order."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import ceil
from random import Random

import numpy as np

from gridwright.models import cpsat
from gridwright.models.budget import Budget, Progress
from gridwright.models.geometry import Cell
from gridwright.models.language.recording import Recording
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import Handle, cells_touched
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.search.any_rules import move_in_windows, repair
from gridwright.models.lumen.search.cover import Cover
from gridwright.models.lumen.search.cover_rules import CoverRules
from gridwright.models.lumen.search.cover_search import CoverSearch
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.programs import Program, formulated, with_rules
from gridwright.models.lumen.search.reduction import NoTableError, reduce, tabulate
from gridwright.models.lumen.search.sweep import first_cover, packing_bound
from gridwright.models.result import InternalError, Status

BREADTH_FIRST = "breadth-first search"


class RoomSearch:
    """Answers questions about one room under one set of rules, and keeps the tables they share."""

    def __init__(self, plan: FloorPlan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self._reduced: dict[str, Cover | None] = {}
        in_time = max(budget.left / (2 * PARAMETERS.seconds_per_table_pair), 1e6)
        self._table_pairs = min(PARAMETERS.max_table_pairs, in_time)

    def answer(
        self, question: Question, budget: Budget, known: Placing | None = None
    ) -> RoomResult:
        """The best result found within the budget. `known` is a solution to improve on."""
        if reason := question.why_unlightable() or question.why_no_count():
            return question.impossible(reason, proved_by=BREADTH_FIRST)
        incumbent, recording = Incumbent(question, budget), question.recording
        if known:
            incumbent.offer_bound(known.bound, known.bound_by)
            incumbent.offer(known.candles, known.value, known.found_by)
        writing = self._plan.room.box.area * PARAMETERS.seconds_per_result_cell
        search = budget.portion(max(0, budget.left - writing))
        has_ties = recording and recording.tie_breaks
        if self.place(incumbent, search.share(0.5) if has_ties else search):
            if incumbent.best or not recording:
                raise InternalError("CP-SAT found no placing, though one exists")
            return question.impossible(self._why_impossible(question, recording, search), "cpsat")
        if not (best := incumbent.best):
            return question.unanswered()
        return question.result(self._break_ties(question, best, search) if has_ties else best)

    def place(self, incumbent: Incumbent, budget: Budget) -> bool:
        """Improve the incumbent's placing and bound. True if the rules are proved impossible."""
        question, start = incumbent.question, None
        if question.only_counts:
            _count(incumbent, budget)
            return False
        with suppress(NoTableError):
            # A formulation that was asked for gets no help, so that the two can be compared.
            if not budget.options.formulation:
                start = self._search(incumbent, budget)
                if not question.recording:
                    return False
            if not incumbent.proved and (program := self.whole_program(question, budget)):
                start = incumbent.best.candles if incumbent.best else start
                return program.improve(incumbent, budget, start, is_whole=True) is Status.INFEASIBLE
        return False

    def whole_program(self, question: Question, budget: Budget) -> Program | None:
        """A model with every spot and every rule, if there is time for one."""
        if formulation := budget.options.formulation or (
            self._has_far_levels(question) and "levels"
        ):
            return formulated(question, formulation, budget)
        with suppress(NoTableError):
            if not budget.exhausted and self._light and self._is_whole:
                return with_rules(question, self._light, budget)
        return None

    def _search(self, incumbent: Incumbent, budget: Budget) -> Collection[Cell]:
        """Every step but the whole model. Returns the best placing under the rules of a cover."""
        question, share = incumbent.question, PARAMETERS.first_step_share
        start: Collection[Cell] = self._sweep[: question.limit]
        is_first_try = not incumbent.best and not question.recording
        self._bound_by_counting(incumbent)
        incumbent.try_candles(start, "sweep")
        # A packing settles an empty room. Among walls it matters only if there is no whole table.
        wants_packing = len(self._plan.floor) == self._plan.room.box.area or not self._is_whole
        if question.objective is Objective.CANDLES and wants_packing and not incumbent.proved:
            incumbent.offer_bound(packing_bound(self._plan, budget.share(share)), "packing")
        if question.objective is Objective.LIT and is_first_try and not incumbent.proved:
            self._try_to_light_all(incumbent, budget.share(share))
        if incumbent.proved or budget.exhausted:
            return start
        rules = CoverRules(question)
        if rules.is_exact:
            self._search_cover(rules, incumbent, budget)
            return start
        relaxed = Incumbent(rules.question)
        self._search_cover(rules, relaxed, budget.share(share))
        if rules.question.own_objective is question.own_objective:
            incumbent.offer_bound(relaxed.bound, relaxed.bound_by)
        if relaxed.best:
            incumbent.try_candles(start := relaxed.best.candles, relaxed.best.found_by)
        if self._light.pairs > 3 * PARAMETERS.window_pairs and not self._has_far_levels(question):
            if not incumbent.best:
                repair(self._light, start, incumbent, budget.share(0.8))
            move_in_windows(self._light, start, incumbent, budget)
        return start

    def _search_cover(self, rules: CoverRules, incumbent: Incumbent, budget: Budget) -> None:
        question = rules.question
        if question.objective not in self._reduced:
            cover = rules.applied_to(self._light)
            portion = self._budget.share(PARAMETERS.first_step_share)
            self._reduced[question.objective] = cover and reduce(cover, portion)
        if not (cover := self._reduced[question.objective]):
            return
        start: Collection[Cell] = self._sweep
        if cover.limit is not None:
            cover = replace(cover, limit=cover.limit + question.limit)
            start = ()
        if (cover.limit or 0) >= 0:
            chosen = np.isin(cover.spots, self._plan.places(start))
            CoverSearch(cover, incumbent, budget, self._is_whole).run(chosen)

    def _bound_by_counting(self, incumbent: Incumbent) -> None:
        question, plan = incumbent.question, self._plan
        if question.own_objective and question.recording:
            least, most = question.recording.bounds_of(question.own_objective, lambda handle: None)
            incumbent.offer_bound(least if question.sign > 0 else most, "counting")
        elif question.objective is Objective.LIT:
            most = len(plan.floor) - len(plan.dark) + question.limit * plan.most_lit_by_one
            incumbent.offer_bound(min(most, plan.most_lit), "counting")
        else:
            incumbent.offer_bound(ceil(len(plan.lightable) / plan.most_lit_by_one), "counting")

    def _try_to_light_all(self, incumbent: Incumbent, budget: Budget) -> None:
        """If the candles suffice, a full cover is far easier to find as one."""
        limit = incumbent.question.limit

        def stop_once_decided(progress: Progress) -> None:
            if (progress.bound or 0) > limit or (progress.value or limit + 1) <= limit:
                budget.cancel()

        question = Question(self._plan.asking(Objective.CANDLES, None))
        fewest = Incumbent(question, Budget(on_progress=stop_once_decided))
        if incumbent.bound == self._plan.most_lit:
            self._search(fewest, budget)
        if fewest.best:
            incumbent.try_candles(fewest.best.candles, fewest.best.found_by)

    @cached_property
    def _sweep(self) -> list[Cell]:
        return first_cover(self._plan, self._budget)

    @property
    def _is_whole(self) -> bool:
        """Whether the table can have every spot. With only a sample, it proves nothing."""
        return self._plan.pairs <= self._table_pairs

    @cached_property
    def _light(self) -> Cover:
        plan, spots = self._plan, self._plan.spots
        if not self._is_whole:
            count = int(len(spots) * self._table_pairs / plan.pairs / 2)
            spots = {*self._sweep, *Random(0).sample(sorted(spots), count)}
        return tabulate(plan, spots, self._budget)

    def _has_far_levels(self, question: Question) -> bool:
        """Whether the levels that the rules use depend on too many spots to be tied to each."""
        around = min(len(self._plan.spots), (2 * self._plan.strength - 1) ** 2)
        return around * len(cells_touched(question.recording, "level")) > PARAMETERS.max_model_pairs

    def _break_ties(self, question: Question, placing: Placing, budget: Budget) -> Placing:
        """Optimise each tie-break in turn, among placings as good in the objectives before it."""
        assert question.recording
        ties, bounds = question.recording.tie_breaks, list[int]()
        candles, score = placing.candles, question.sign * placing.value
        if not question.only_counts and (program := self.whole_program(question, budget)):
            for done, tie in enumerate(ties):
                program.model.add(program.score <= score)
                tie.set_on(program.model)
                status, solver = program.run(
                    budget.portion(budget.left / (len(ties) - done)), self._plan.places(candles)
                )
                if not status.solved:
                    break
                candles, score = program.candles(self._plan, solver), solver.value(program.score)
                bounds.append(round(solver.best_objective_bound))
        placing = question.judged(
            placing._replace(candles=candles, value=question.value_of(candles) or 0)
        )
        found = iter(bounds)
        further = (
            tie.replace(bound=tie.value if question.only_counts else next(found, None))
            for tie in placing.further or ()
        )
        return placing._replace(further=tuple(further))

    def _why_impossible(self, question: Question, rules: Recording[Handle], budget: Budget) -> str:
        """Names the rules at fault. A rule stays unless the rest are impossible without it."""

        def is_impossible(trial: Recording[Handle]) -> bool:
            if not (program := self.whole_program(replace(question, recording=trial), budget)):
                return False
            program.model.proto.clear_objective()
            return program.run(budget, start=None, quiet=True).status is Status.INFEASIBLE

        placing = {
            Objective.DARK: "placing of candles",
            Objective.CANDLES: "placing that lights every cell",
            Objective.LIT: f"placing within the budget of {question.plan.room.budget}",
        }[question.plan.room.objective]
        return f"no {placing} obeys the rules in {rules.fewest_lines(is_impossible, budget)}"


def _count(incumbent: Incumbent, budget: Budget) -> None:
    """Count by a model if that fits the time, or else breadth first. Either count is exact."""
    plan, asked = incumbent.question.plan, budget.options.formulation
    steps = len(set(plan.own_levels.values()))
    per_cell = PARAMETERS.seconds_per_counted_cell + steps * PARAMETERS.seconds_per_cell_and_level
    allowed = budget.left if asked else min(budget.left, PARAMETERS.max_counting_seconds)
    dark, counted_by = len(plan.dark), BREADTH_FIRST
    question = Question(plan)
    if len(plan.floor) * per_cell <= allowed and (
        program := formulated(question, asked or "levels", budget)
    ):
        status, solver = cpsat.run(program.model, budget)
        if status is Status.OPTIMAL:
            dark, counted_by = round(solver.objective_value), "cpsat"
        elif status is Status.INFEASIBLE:
            raise InternalError("CP-SAT found no light for the room, though every room has one")
    incumbent.offer_bound(dark, counted_by)
    incumbent.offer((), dark, counted_by)

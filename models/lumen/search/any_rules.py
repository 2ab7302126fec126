"""What CP-SAT does for rules that a cover cannot state, for tie-breaks and for explanations."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import chain, count, repeat
from random import Random
from typing import Any

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.language.recording import Recording
from gridwright.models.lumen.handles import Handle, cells_touched
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.search.cover import Cover, Flags
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.programs import Program, with_rules
from gridwright.models.result import Status

Builder = Callable[[Question, Budget], Program | None]

_WAYS_TO_REPAIR: list[dict[str, Any]] = [
    # Follow the hint as far as the rules allow. This suits logic and equations.
    {"linearization_level": 0, "hint_conflict_limit": 1000, "max_number_of_conflicts": 2000},
    # CP-SAT's own local search, from the hint. This suits limits on many candles at once.
    {"use_ls_only": True},
]
_FAILURES_BEFORE_GROWING = 6


def repair(light: Cover, start: Collection[Cell], incumbent: Incumbent, budget: Budget) -> None:
    """Find a first solution near `start`. A cell joins the model once it has been left dark."""
    question, plan = incumbent.question, incumbent.question.plan
    if len(cells_touched(question.recording, "lit")) * 4 > len(plan.floor):
        # These rules need a constraint for most cells, so only fewer spots make the model small.
        light = _with_spots(question, light, start, np.arange(len(light.spots)) % 7 == 0)
    cells, ways = np.zeros(len(light.demand), bool), list(_WAYS_TO_REPAIR)
    while not budget.exhausted and (program := with_rules(question, light, budget, cells)):
        program.model.proto.clear_objective()
        how = {"quiet": True, "cp_model_presolve": False, **ways[0]}
        status, solver = program.run(budget.share(0.3), plan.places(start), **how)
        if status is Status.INFEASIBLE:
            return
        if status is Status.UNKNOWN:
            ways.reverse()
            continue
        start = program.candles(plan, solver)
        dark = light.shortfall(np.isin(light.spots, plan.places(start))) > 0
        if plan.room.objective is not Objective.CANDLES or not dark.any():
            incumbent.try_candles(start, "repair")
            return
        cells |= dark


def move_in_windows(
    light: Cover, start: Collection[Cell], incumbent: Incumbent, budget: Budget
) -> None:
    """LNS: CP-SAT may remove any candle, and add some in one window. It ends when that is large.

    Windows grow when they stop helping. Every other one lies where the rules have added a candle.
    """
    question, random = incumbent.question, Random(budget.options.seed)
    rows, cols = np.divmod(light.spots, question.plan.row_length)
    # Every window's model holds all the rules, so large rules are worth larger windows.
    handles = len(question.recording.handles) if question.recording else 0
    share, failures = max(PARAMETERS.window_pairs, 6 * handles) / light.pairs, 0
    is_too_large = light.pairs * PARAMETERS.seconds_per_model_pair > budget.left / 4
    for turn in count():
        if not (best := incumbent.best) or best.proved or budget.exhausted or share > 1 / 3:
            return
        added = sorted(set(best.candles).difference(start)) if turn % 2 == 0 else []
        row, col = random.choice(added or question.plan.floor)
        distance = np.maximum(abs(rows - row - 1), abs(cols - col - 1))
        window = _with_spots(
            question, light, best.candles, distance <= np.quantile(distance, share)
        )
        if not (program := with_rules(question, window, budget)):
            return
        seconds = 10 * PARAMETERS.seconds_per_model_pair * window.pairs
        program.improve(incumbent, budget.portion(seconds), best.candles, is_whole=False)
        failures = failures + 1 if incumbent.best is best else 0
        if failures == _FAILURES_BEFORE_GROWING:
            share, failures = min(3 * share, 1 / 3 if is_too_large else 1), 0


def _with_spots(question: Question, light: Cover, candles: Collection[Cell], more: Flags) -> Cover:
    return light.only(more | np.isin(light.spots, question.plan.places(candles)), light.demand > 0)


def break_ties(question: Question, placing: Placing, whole: Builder, budget: Budget) -> Placing:
    """Optimise each tie-break in turn, among placings as good in the objectives before it."""
    assert question.recording
    plan, ties, bounds = question.plan, question.recording.tie_breaks, list[int]()
    candles, score = placing.candles, question.sign * placing.value
    if not question.only_counts and (program := whole(question, budget)):
        for done, tie in enumerate(ties):
            program.model.add(program.score <= score)
            tie.set_on(program.model)
            status, solver = program.run(budget.share(1 / (len(ties) - done)), plan.places(candles))
            if not status.solved:
                break
            candles, score = program.candles(plan, solver), solver.value(program.score)
            bounds.append(round(solver.best_objective_bound))
    value = question.value_of(candles) or 0
    placing = question.judged(placing._replace(candles=candles, value=value))
    # A count has only one placing, which is therefore the best.
    further = [
        tie.replace(bound=tie.value if question.only_counts else bound)
        for tie, bound in zip(placing.further or (), chain(bounds, repeat(None)), strict=False)
    ]
    return placing._replace(further=tuple(further))


def why_impossible(question: Question, whole: Builder, budget: Budget) -> str:
    """Names the rules at fault. A rule stays unless the rest are proved impossible without it."""

    def is_impossible(trial: Recording[Handle]) -> bool:
        if not (program := whole(replace(question, recording=trial), budget)):
            return False
        program.model.proto.clear_objective()
        return program.run(budget, start=None, quiet=True).status is Status.INFEASIBLE

    assert question.recording
    placing = {
        Objective.DARK: "placing of candles",
        Objective.CANDLES: "placing that lights every cell",
        Objective.LIT: f"placing within the budget of {question.plan.room.budget}",
    }[question.plan.room.objective]
    at_fault = question.recording.at_fault(is_impossible, budget)
    return f"no {placing} obeys the rules in {at_fault}"

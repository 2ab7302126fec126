"""Neighbourhood search under rules: the whole model, but only with the spots near some candles."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.handles import cells_touched
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.whole_model import solve_whole


def nudge_candles(
    question: Question, budget: Budget, incumbent: Incumbent, start: Collection[Cell]
) -> None:
    """Let each candle move a step, and further when that stops helping. `start` may break rules."""

    def offer(placing: Placing) -> None:
        incumbent.offer(placing._replace(bound=None, found_by="nudging"))  # It ignores most spots.

    plan, steps = question.plan, 1
    singled_out = cells_touched(question.recording, "candle")
    while not budget.exhausted and not (incumbent.best and incumbent.best.proved):
        before = incumbent.best.value if incumbent.best else None
        candles = incumbent.best.candles if incumbent.best else start
        spots = plan.spots & set[Cell]().union(*islice(plan.rings(candles), steps + 1))
        if len(singled_out) <= len(spots):
            spots |= singled_out
        if 2 * len(spots) > len(plan.spots) or steps > max(plan.room.box):
            return
        nearby = replace(question, plan=plan.with_spots(spots))
        solve_whole(nearby, budget, offer, candles, quiet=True)
        if not incumbent.best or incumbent.best.value == before:
            steps *= 2

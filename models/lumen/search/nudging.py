"""Neighbourhood search under rules: the whole model, but only with the spots near some candles."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from gridwright.models.budget import Budget
from gridwright.models.geometry import Cell
from gridwright.models.lumen.handles import MAX_PAIRS, cells_touched
from gridwright.models.lumen.question import Placing, Question
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.whole_model import solve_whole


def nudge_candles(
    question: Question, budget: Budget, share: float, incumbent: Incumbent, start: Collection[Cell]
) -> None:
    """Let each candle move a step, and further when that stops helping. `start` may break rules.

    It takes more than its share of the budget only to find a first solution.
    """

    def offer(placing: Placing) -> None:
        incumbent.offer(placing._replace(bound=None, found_by="nudging"))  # It ignores most spots.

    portion, steps = budget.portion(share * budget.left), 1
    while not (incumbent.best and incumbent.best.proved):
        before = incumbent.best
        allowed, candles = (portion, before.candles) if before else (budget, start)
        spots = _spots_near(question, candles, steps)
        if steps > max(question.plan.room.box) or not _is_worth_a_model(question, spots, allowed):
            return
        nearby = replace(question, plan=question.plan.with_spots(spots))
        solve_whole(
            nearby, allowed, offer, candles, quiet=True, stop_after_first_solution=not before
        )
        if not incumbent.best or (before and incumbent.best.value == before.value):
            steps *= 2


def _spots_near(question: Question, candles: Collection[Cell], steps: int) -> set[Cell]:
    """With the spots that the rules single out, if those are few."""
    plan = question.plan
    spots = plan.spots & set[Cell]().union(*islice(plan.rings(candles), steps + 1))
    if len(singled_out := cells_touched(question.recording, "candle")) <= len(spots):
        spots |= singled_out
    return spots


def _is_worth_a_model(question: Question, spots: set[Cell], budget: Budget) -> bool:
    """It must fit the budget, and be well below the size of the whole."""
    share = len(spots) / len(question.plan.spots)
    pairs = share * question.plan.pairs
    fits = pairs <= MAX_PAIRS and pairs * PARAMETERS.seconds_a_pair < budget.left
    return fits and not budget.stopped and 0 < share <= PARAMETERS.most_nudging_spots

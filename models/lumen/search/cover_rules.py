"""Reads the rules that keep a question a cover: costs, required or forbidden spots, more light."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from gridwright.models.geometry import Cell
from gridwright.models.language.expressions import AnyOf, Condition, Within, linear_terms
from gridwright.models.lumen.handles import Handle, Kind
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.search.bounds import MAX_COST
from gridwright.models.lumen.search.cover import Cover


class _Range(NamedTuple):
    """The handles of one kind at these cells add up to between `least` and `most`."""

    kind: Kind | None = None
    cells: Sequence[Cell] = ()
    least: int = 0
    most: int = 0


class CoverRules:
    """A relaxation of a question: those of its rules that a cover can state.

    Attributes:
        question: the same, but without an own objective that is not a cost for each spot.
        is_exact: whether nothing was left out.
    """

    def __init__(self, question: Question) -> None:
        self._plan, recording, own = question.plan, question.recording, question.own_objective
        self._forbidden, self._must_be_lit = set[Cell](), set[Cell]()
        self._groups: list[tuple[Collection[Cell], int]] = []
        """Spots, and how many of them must have a candle."""
        self._costs: dict[Cell, int] | None = None
        self._constant = 0
        if recording and own and (total := recording.expression_of(own)):
            terms = linear_terms(total)
            if terms and all(h.kind == "candle" and abs(k) <= MAX_COST for h, k in terms):
                self._costs = {handle.cell: question.sign * weight for handle, weight in terms}
                self._constant = question.sign * total.constant
        self.question = question if self._costs else replace(question, own_objective=None)
        read = [self._read(condition) for condition in recording.conditions] if recording else []
        # A limit on candles combines with forbidden and required spots, and with nothing else.
        needs_more = own or self._must_be_lit or any(len(g) != n for g, n in self._groups)
        self.is_exact = (
            all(read)
            and self.question.own_objective is own
            and (not recording or recording.is_complete)
            and not (needs_more and question.plan.room.objective is Objective.LIT)
        )

    def applied_to(self, light: Cover) -> Cover | None:
        """The cover with these rules, or None if they are impossible.

        For the objective `lit`, its limit is still to be set.
        """
        plan, spots = self._plan, self._plan.cells_at(light.spots.tolist())
        number = {spot: index for index, spot in enumerate(spots)} if self._groups else {}
        groups = [([number[s] for s in group if s in number], n) for group, n in self._groups]
        refused = np.isin(light.spots, plan.places(self._forbidden))
        taken = np.zeros(len(spots), bool)
        taken[[spot for group, least in groups if len(group) == least for spot in group]] = True
        if (taken & refused).any() or not self._must_be_lit <= plan.lightable:
            return None
        if self.question.objective is Objective.LIT:
            return replace(light, limit=0, offset=-plan.most_lit).deciding(taken, refused)
        demand = np.full(len(light.demand), int(plan.room.objective is Objective.CANDLES))
        demand[np.searchsorted(plan.lightable_places, plan.places(self._must_be_lit))] = 1
        cost = np.array([self._costs.get(s, 0) for s in spots], int) if self._costs else light.cost
        cover = replace(light, demand=demand, cost=cost, offset=self._constant)
        cover = cover.with_cells(*zip(*groups, strict=True)) if groups else cover
        cover = cover.deciding(taken | ((cost <= 0) & ~refused), refused)
        return None if (cover.spots_of.sizes < cover.demand).any() else cover

    def _read(self, condition: Condition[Handle]) -> bool:
        """Note what a condition demands of a cover. True if it demands nothing else."""
        plan = self._plan
        if isinstance(condition, AnyOf):
            choices = [self._as_range(part) for part in condition.parts]
            if any(r.kind != "candle" or (r.least, r.most) != (1, len(r.cells)) for r in choices):
                return False
            self._groups.append(({cell for choice in choices for cell in choice.cells}, 1))
            return True
        match self._as_range(condition):
            case "candle", spots, _, 0:
                self._forbidden.update(spots)
                return True
            case "candle", spots, least, most:
                self._groups += [(spots, least)] if least else []
                return most == len(spots)
            case "lit", cells, least, _ if least == len(cells):
                self._must_be_lit.update(plan.dark.intersection(cells))
                return True
            case "level", [cell], least, most:
                if least > plan.own_levels[cell]:
                    rings = islice(plan.rings([cell]), plan.strength - least + 1)
                    self._groups.append((plan.spots & set[Cell]().union(*rings), 1))
                return most == plan.strength
        return False

    def _as_range(self, condition: Condition[Handle]) -> _Range:
        terms = linear_terms(condition.total) if isinstance(condition, Within) else None
        if not terms or len({(handle.kind, weight) for handle, weight in terms}) > 1:
            return _Range()
        assert isinstance(condition, Within)
        ((kind, _), weight), constant = terms[0], condition.total.constant
        highest = len(terms) * (self._plan.strength if kind == "level" else 1)
        ends = [sorted(Fraction(end - constant, weight) for end in r) for r in condition.ranges]
        ranges = [(max(0, ceil(low)), min(highest, floor(high))) for low, high in ends]
        ranges = [(least, most) for least, most in ranges if least <= most]
        cells = [handle.cell for handle, _ in terms]
        return _Range(kind, cells, *ranges[0]) if len(ranges) == 1 else _Range()

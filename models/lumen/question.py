"""What is asked of a room, and the verified result that answers it."""

from collections.abc import Collection
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from gridwright.models.geometry import Cell
from gridwright.models.language.functions import OwnObjective
from gridwright.models.language.recording import Recording
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import Handle, cells_touched, values_of_handles
from gridwright.models.lumen.schema import Objective, Position, RoomResult
from gridwright.models.lumen.verify import verify
from gridwright.models.result import FurtherObjective, InternalError, Status


class Placing(NamedTuple):
    """Candles to add, their value under the objective, and a proved bound on the best value."""

    candles: Collection[Cell]
    value: int
    bound: int | None
    found_by: str
    bound_by: str | None
    further: tuple[FurtherObjective, ...] | None = None
    """The tie-breaks, once they have been optimised."""

    @property
    def proved(self) -> bool:
        """Whether it is best under the first objective."""
        return self.value == self.bound


@dataclass(frozen=True)
class Question:
    """A room with its objective, and with any rules and objective of the user's own."""

    plan: FloorPlan
    recording: Recording[Handle] | None = None
    own_objective: OwnObjective | None = None
    rules_name: str | None = None

    @classmethod
    def of(cls, plan: FloorPlan, recording: Recording[Handle] | None = None) -> "Question":
        if recording is None:
            return cls(plan)
        return cls(plan, recording, recording.objective, recording.rules.name)

    @property
    def objective(self) -> str:
        return self.own_objective.name if self.own_objective else self.plan.room.objective

    @property
    def only_counts(self) -> bool:
        return self.objective is Objective.DARK

    @property
    def uses_levels(self) -> bool:
        return bool(cells_touched(self.recording, "level"))

    @property
    def limit(self) -> int:
        """The most candles that may be added."""
        room, spots = self.plan.room, len(self.plan.spots)
        return min(room.budget or 0, spots) if room.objective is Objective.LIT else spots

    @property
    def sign(self) -> int:
        """1 if the objective is minimised, and -1 if it is maximised."""
        own = self.own_objective
        return -1 if (own.maximised if own else self.objective is Objective.LIT) else 1

    def is_better(self, value: int, than: int) -> bool:
        return self.sign * value < self.sign * than

    def value_of(self, candles: Collection[Cell]) -> int | None:
        """The objective's value, or None if these candles break a rule or the budget."""
        plan, recording = self.plan, self.recording
        verdict = recording and recording.judge(values_of_handles(plan.room, candles))
        if len(candles) > self.limit or (verdict and not verdict.obeys):
            return None
        if verdict and self.own_objective:
            return verdict.value
        if self.objective is Objective.CANDLES:
            return len(candles)
        return len(plan.dark) if self.only_counts else plan.count_lit(candles)

    def counting_bound(self) -> int:
        """The bound from how many cells one candle can light, or from an own objective's terms."""
        plan = self.plan
        if self.own_objective and self.recording:
            least, most = self.recording.bounds_of(self.own_objective, lambda handle: None)
            return least if self.sign > 0 else most
        if self.objective is Objective.LIT:
            already_lit = len(plan.floor) - len(plan.dark)
            return min(plan.most_lit, already_lit + self.limit * plan.most_lit_by_one)
        return ceil(len(plan.lightable) / plan.most_lit_by_one)

    def result(self, placing: Placing) -> RoomResult:
        """The result for a placing. It has passed the verifier, and the user's rules.

        Nothing else calls a placing optimal.
        """
        if self.recording:
            placing = self.judged(placing)
        further = placing.further or ()
        is_best = placing.proved and all(tie.value == tie.bound for tie in further)
        return self._verified(
            placing.candles,
            status=Status.OPTIMAL if is_best else Status.FEASIBLE,
            value=placing.value,
            bound=placing.bound,
            further_objectives=further,
            found_by=placing.found_by,
            proved_by=placing.bound_by if is_best else None,
        )

    def impossible(self, reason: str, proved_by: str) -> RoomResult:
        return self._verified((), status=Status.INFEASIBLE, reason=reason, proved_by=proved_by)

    def unanswered(self) -> RoomResult:
        reason = "no placing was found in the time given, nor proved impossible"
        return self._verified((), status=Status.UNKNOWN, reason=reason)

    def why_unlightable(self) -> str | None:
        """Why the objective `candles` is impossible, if it is so whatever the rules."""
        plan, room = self.plan, self.plan.room
        if room.objective is not Objective.CANDLES or not (cells := plan.dark - plan.lightable):
            return None
        if plan.reach < 0:
            cause = f"it needs level {room.min_level}, and a candle's strength is {room.strength}"
        else:
            cause = "no cell within reach of it can hold a candle"
        in_all = f" ({len(cells)} such cells in all)" if len(cells) > 1 else ""
        return f"the cell at {min(cells)} cannot be lit: {cause}{in_all}"

    def why_no_count(self) -> str | None:
        """Why the objective `dark` is impossible, if the room as it is breaks a rule."""
        if not self.only_counts or not self.recording:
            return None
        value_of = values_of_handles(self.plan.room, added=())
        if faults := self.recording.faults(value_of, Objective.DARK, None):
            advice = "to add candles, choose the objective candles or lit"
            return f"the room is counted as it is, and {faults[0]}; {advice}"
        return None

    def judged(self, placing: Placing) -> Placing:
        """The placing with the values that the rules give it.

        Short of the optimum, a solver may leave the user's own variables below their best.
        """
        assert self.recording
        value_of = values_of_handles(self.plan.room, placing.candles)
        verdict = self.recording.judge_by_cpsat(value_of)
        if not verdict.obeys:
            fault = self.recording.faults(value_of, self.objective, None)[0]
            raise InternalError(f"the solver's result is refused: {fault}")
        if placing.further is None:
            further = tuple(
                FurtherObjective(name=tie.name, maximised=tie.maximised, value=value)
                for tie, value in zip(self.recording.tie_breaks, verdict.tie_values, strict=True)
            )
            placing = placing._replace(further=further)
        return placing if verdict.value is None else placing._replace(value=verdict.value)

    def _verified(self, candles: Collection[Cell], **outcome: Any) -> RoomResult:
        plan, room, own = self.plan, self.plan.room, self.own_objective
        levels = plan.levels(candles)
        grid: list[list[int | None]] = [[None] * len(row) for row in room.rows]
        for cell, level in levels.items():
            grid[cell.row][cell.col] = level
        added = [Position(row=row, col=col) for row, col in sorted(candles)]
        result = RoomResult(
            title=room.title,
            objective=self.objective,
            rules=self.rules_name,
            maximised=own.maximised if own else None,
            in_place_of=room.objective if own else None,
            dark=sum(level < room.min_level for level in levels.values()),
            levels=tuple(map(tuple, grid)),
            candles=(*(Position(row=row, col=col) for row, col in plan.candles), *added),
            added=tuple(added),
            strength=room.strength,
            rows=room.rows,
            moves=room.moves,
            budget=room.budget if room.objective is Objective.LIT else None,
            min_level=room.min_level,
            **outcome,
        )
        if faults := verify(room, result):
            raise InternalError(f"the verifier refuses the solver's result: {faults[0]}")
        return result

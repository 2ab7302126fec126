"""The two formulations of a room, which differ in how they say that light travels.

`levels` states the rule of light itself, with an integer a cell. `cover` never mentions a level:
a cell is lit exactly when a candle stands within reach, and that depends only on the walls.
The candles and the objectives, which they share, are in `WholeRoomModel`.
"""

from collections.abc import Collection
from types import MappingProxyType

from ortools.sat.python.cp_model import IntVar

from gridwright.models.errors import InputError, quoted
from gridwright.models.geometry import Cell
from gridwright.models.language.recording import Recording
from gridwright.models.lumen.floor_plan import FloorPlan
from gridwright.models.lumen.handles import Handle, Variables, check_table_size
from gridwright.models.lumen.question import Question
from gridwright.models.lumen.room_model import WholeRoomModel
from gridwright.models.lumen.schema import Objective
from gridwright.models.lumen.set_cover import (
    COVER_PARAMETERS,
    FewestCandlesModel,
    MostLitModel,
    SpotsFor,
    spots_named,
    variable_name,
)
from gridwright.models.modelling import rule

__all__ = [
    "CoverModel",
    "FewestCandlesModel",
    "LevelModel",
    "MostLitModel",
    "SpotsFor",
    "formulation_named",
    "spots_named",
]


class LevelModel(WholeRoomModel):
    """Each cell is one level darker than its brightest neighbour.

    Given `candles`, it counts the light of those in place of the room's.

    Attributes:
        level: an integer for each floor cell, from 0 to the candles' strength.
    """

    # The linear relaxation of a maximum is so weak that it only slows the search.
    solver_parameters = MappingProxyType({"linearization_level": 0})

    def __init__(
        self,
        plan: FloorPlan,
        candles: Collection[Cell] | None = None,
        *,
        recording: Recording[Handle] | None = None,
    ) -> None:
        super().__init__(
            plan if candles is None else plan.lit_only_by(candles), recording=recording
        )

    def _spread_the_light(self) -> None:
        self.level = self._a_cell_has_a_level()
        self._own_candles_burn_at_full_strength()
        self._light_loses_a_level_each_step()
        self._a_cell_is_lit_from_the_least_level_up()
        self._sealed_off_cells_stay_dark()

    @rule
    def _a_cell_has_a_level(self) -> Variables:
        level = {
            cell: self.model.new_int_var(0, self._plan.strength, variable_name("level", cell))
            for cell in self.floor
        }
        return Variables(self._plan.room, "level", level, self.floor)

    @rule
    def _own_candles_burn_at_full_strength(self) -> None:
        for cell in self._plan.candles:
            self.model.add(self.level[cell] == self._plan.strength)

    @rule
    def _light_loses_a_level_each_step(self) -> None:
        dimmed = {cell: level - 1 for cell, level in self.level.items()}
        for cell in sorted(self.level.keys() - self._plan.candles):
            flame = self._plan.strength * self.candle.get(cell, 0)
            arriving = [dimmed[neighbour] for neighbour in self._plan.neighbours[cell]]
            self.model.add_max_equality(self.level[cell], [flame, *arriving])

    @rule
    def _a_cell_is_lit_from_the_least_level_up(self) -> None:
        least = self._plan.room.min_level
        for cell, level in self.level.items():
            self.model.add(level >= least).only_enforce_if(self.lit[cell])
            self.model.add(level < least).only_enforce_if(~self.lit[cell])

    @rule
    def _sealed_off_cells_stay_dark(self) -> None:
        """Redundant, but without it the solver counts these cells down one level at a time."""
        open_to_light = self._plan.connected_to([*self._plan.candles, *self.candle])
        for cell in sorted(self.level.keys() - open_to_light):
            self.model.add(self.level[cell] == 0)

    def _handles(self) -> list[tuple[Handle, IntVar]]:
        levels = [(Handle("level", cell), level) for cell, level in self.level.items()]
        return super()._handles() + levels


class CoverModel(WholeRoomModel):
    """A cell is lit exactly when a candle stands within reach of it."""

    solver_parameters = COVER_PARAMETERS

    def __init__(self, plan: FloorPlan, *, recording: Recording[Handle] | None = None) -> None:
        if not Question.of(plan, recording).only_counts:
            check_table_size(plan.pairs)
        super().__init__(plan, recording=recording)

    def _spread_the_light(self) -> None:
        self._own_candles_light_what_they_reach()
        self._other_lit_cells_have_a_candle_within_reach()
        if self._plan.room.objective is not Objective.CANDLES:  # There, no cell is dark.
            self._dark_cells_have_no_candle_within_reach()

    @rule
    def _own_candles_light_what_they_reach(self) -> None:
        self.model.add_bool_and([self.lit[c] for c in self.floor if c not in self._plan.dark])

    @rule
    def _other_lit_cells_have_a_candle_within_reach(self) -> None:
        for cell, lit in self.lit.items():
            self.model.add_bool_or(self._candles_for(cell)).only_enforce_if(lit)

    @rule
    def _dark_cells_have_no_candle_within_reach(self) -> None:
        for cell, lit in self.lit.items():
            unlit = [~candle for candle in self._candles_for(cell)]
            self.model.add_bool_and(unlit).only_enforce_if(~lit)

    def _candles_for(self, cell: Cell) -> list[IntVar]:
        spots = self.spots_for[cell] if self.candle else ()
        return [self.candle[spot] for spot in spots]


def formulation_named(name: str) -> type[WholeRoomModel]:
    formulations: dict[str, type[WholeRoomModel]] = {"levels": LevelModel, "cover": CoverModel}
    if name not in formulations:
        choices = ", ".join(formulations)
        raise InputError(f"{quoted(name)} is no formulation of a room; choose from {choices}")
    return formulations[name]

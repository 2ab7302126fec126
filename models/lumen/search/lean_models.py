"""The formulations as the search builds them, knowing which handles the user's rules touch."""

from collections.abc import Iterable

from ortools.sat.python.cp_model import Domain, IntVar

from gridwright.models.geometry import Cell
from gridwright.models.lumen.handles import Variables, cells_touched
from gridwright.models.lumen.model import CoverModel
from gridwright.models.lumen.set_cover import variable_name


class LeanCover(CoverModel):
    """`lit` is exact only where the rules look. Elsewhere maximising sets it wherever it may."""

    def _dark_cells_have_no_candle_within_reach(self, cells: Iterable[Cell]) -> None:
        touched = cells_touched(self._recording, "lit")
        super()._dark_cells_have_no_candle_within_reach(c for c in cells if c in touched)


class LevelsByDistance(LeanCover):
    """Levels for the cells where the rules look, each tied straight to the candles around it.

    They are the levels of `LevelModel`. Its chain of neighbours gives the solver no bound.
    """

    def _spread_the_light(self) -> None:
        super()._spread_the_light()
        as_it_is = self._plan.levels(added=())
        touched = sorted(cells_touched(self._recording, "level"))
        level = {cell: self._level_of(cell, as_it_is[cell]) for cell in touched}
        self.level = Variables(self._plan.room, "level", level, level)

    def _level_of(self, cell: Cell, least: int) -> IntVar:
        """A cell reaches strength - k exactly when a candle stands within k steps."""
        model, strength = self.model, self._plan.strength
        levels = dict(zip(range(strength, least, -1), self._plan.rings([cell]), strict=False))
        domain = Domain.from_values([least, *levels])
        level = model.new_int_var_from_domain(domain, variable_name("level", cell))
        nearer: list[IntVar] = []
        for value, ring in levels.items():
            reaches = model.new_bool_var(variable_name(f"reaches_{value}", cell))
            causes = [*nearer, *(self.candle[spot] for spot in sorted(ring) if spot in self.candle)]
            model.add_bool_or(causes).only_enforce_if(reaches)
            model.add_bool_and([~cause for cause in causes]).only_enforce_if(~reaches)
            model.add(level >= value).only_enforce_if(reaches)
            model.add(level < value).only_enforce_if(~reaches)
            nearer = [reaches]
        return level

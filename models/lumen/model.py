"""The CP-SAT models of a room: one that counts, and two that place candles.

`LevelModel` states the rule of light itself, with an integer a cell. The other two never mention
a level. A cell is lit exactly when a candle stands within reach, and which spots those are
depends only on the walls, so it is worked out beforehand and handed in as `spots_for`.
"""

from collections.abc import Collection, Mapping

from ortools.sat.python import cp_model

from gridwright.models.geometry import Cell
from gridwright.models.lumen.floor_plan import FloorPlan

SpotsFor = Mapping[Cell, Collection[Cell]]
"""For each dark cell, the spots from which a candle would light it."""


class LevelModel:
    """How bright is each cell, given the candles? There is exactly one solution.

    Attributes:
        model: the plain CpModel.
        level: an integer for each floor cell, from 0 to the candles' strength.
    """

    def __init__(self, plan: FloorPlan, candles: Collection[Cell]) -> None:
        self._plan = plan
        self._candles = set(candles)
        self.model = cp_model.CpModel()
        self.level = {
            cell: self.model.new_int_var(0, plan.strength, _name("level", cell))
            for cell in plan.floor
        }
        self._burn_candles_at_full_strength()
        self._lose_a_level_each_step()
        self._leave_sealed_off_cells_dark()

    def _burn_candles_at_full_strength(self) -> None:
        for cell in sorted(self._candles):
            self.model.add(self.level[cell] == self._plan.strength)

    def _lose_a_level_each_step(self) -> None:
        dimmed = {cell: level - 1 for cell, level in self.level.items()}
        for cell, level in self.level.items():
            if cell not in self._candles:
                arriving = [dimmed[neighbour] for neighbour in self._plan.neighbours[cell]]
                self.model.add_max_equality(level, [0, *arriving])

    def _leave_sealed_off_cells_dark(self) -> None:
        """Redundant, but without it the solver counts these cells down one level at a time."""
        open_to_light = self._plan.connected_to(self._candles)
        for cell, level in self.level.items():
            if cell not in open_to_light:
                self.model.add(level == 0)


class FewestCandlesModel:
    """What are the fewest added candles that leave nothing dark? This is set cover.

    Attributes:
        model: the plain CpModel.
        candle: a boolean for each spot, true where a candle is added.
    """

    def __init__(self, spots: Collection[Cell], spots_for: SpotsFor) -> None:
        self._spots_for = spots_for
        self.model = cp_model.CpModel()
        self.candle = _new_booleans(self.model, "candle", spots)
        self._light_every_cell()
        self.model.minimize(cp_model.LinearExpr.sum(list(self.candle.values())))

    def hint(self, candles: Collection[Cell]) -> None:
        """Start the search from these candles."""
        _hint(self.model, self.candle, true=set(candles))

    def _light_every_cell(self) -> None:
        for spots in self._spots_for.values():
            self.model.add_bool_or([self.candle[spot] for spot in spots])


class MostLitModel:
    """How many cells can be lit with a budget of added candles? This is maximum coverage.

    Attributes:
        model: the plain CpModel. Its objective includes the cells that were already lit.
        candle: a boolean for each spot, true where a candle is added.
        lit: a boolean for each cell that starts dark. It can be true only if the cell ends up lit.
    """

    def __init__(
        self, spots: Collection[Cell], spots_for: SpotsFor, budget: int, already_lit: int
    ) -> None:
        self._spots_for = spots_for
        self.model = cp_model.CpModel()
        self.candle = _new_booleans(self.model, "candle", spots)
        self.lit = _new_booleans(self.model, "lit", spots_for)
        self._count_a_cell_only_near_a_candle()
        self._keep_to_the_budget(min(budget, len(spots)))
        self.model.maximize(already_lit + cp_model.LinearExpr.sum(list(self.lit.values())))

    def hint(self, candles: Collection[Cell]) -> None:
        """Start the search from these candles."""
        chosen = set(candles)
        lit = {cell for cell, spots in self._spots_for.items() if not chosen.isdisjoint(spots)}
        _hint(self.model, self.candle, true=chosen)
        _hint(self.model, self.lit, true=lit)

    def _count_a_cell_only_near_a_candle(self) -> None:
        """The converse needs no constraint: maximising sets `lit` wherever it may."""
        for cell, spots in self._spots_for.items():
            candles = [self.candle[spot] for spot in spots]
            self.model.add_bool_or(candles).only_enforce_if(self.lit[cell])

    def _keep_to_the_budget(self, budget: int) -> None:
        self.model.add(cp_model.LinearExpr.sum(list(self.candle.values())) <= budget)


def spots_named(spots_for: SpotsFor) -> set[Cell]:
    """The spots that light at least one of the cells."""
    return set[Cell]().union(*spots_for.values())


def _name(kind: str, cell: Cell) -> str:
    return f"{kind}[{cell.row},{cell.col}]"


def _new_booleans(
    model: cp_model.CpModel, kind: str, cells: Collection[Cell]
) -> dict[Cell, cp_model.IntVar]:
    return {cell: model.new_bool_var(_name(kind, cell)) for cell in sorted(cells)}


def _hint(model: cp_model.CpModel, booleans: dict[Cell, cp_model.IntVar], true: set[Cell]) -> None:
    for cell, boolean in booleans.items():
        model.add_hint(boolean, cell in true)

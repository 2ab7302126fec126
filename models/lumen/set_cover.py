"""Set cover and maximum coverage, as in a textbook: the simplest form of the cover formulation.

They know nothing of a room but a table of which spots light which cells.
"""

from collections.abc import Collection, Mapping
from typing import Any

from ortools.sat.python import cp_model

from gridwright.models.geometry import Cell

SpotsFor = Mapping[Cell, Collection[Cell]]
"""For each dark cell, the spots from which a candle would light it."""

COVER_PARAMETERS: Mapping[str, Any] = {
    # The bound comes from the linear relaxation, and clauses enter that only at level 2.
    "linearization_level": 2,
    # Solve the whole relaxation at the root. Adding its rows bit by bit is slower in large rooms.
    "add_lp_constraints_lazily": False,
    "root_lp_iterations": 100_000,
    # Neither finds much in a covering model, and both take time.
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}
"""What CP-SAT needs to be told for any covering model."""


class FewestCandlesModel:
    """What are the fewest added candles that leave nothing dark? This is set cover.

    Attributes:
        model: the plain CpModel.
        candle: a boolean for each spot, true where a candle is added.
    """

    def __init__(self, spots: Collection[Cell], spots_for: SpotsFor) -> None:
        self._spots_for = spots_for
        self.model = cp_model.CpModel()
        self.candle = new_booleans(self.model, "candle", spots)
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
        self.candle = new_booleans(self.model, "candle", spots)
        self.lit = new_booleans(self.model, "lit", spots_for)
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


def variable_name(kind: str, cell: Cell) -> str:
    return f"{kind}[{cell.row},{cell.col}]"


def new_booleans(
    model: cp_model.CpModel, kind: str, cells: Collection[Cell]
) -> dict[Cell, cp_model.IntVar]:
    return {cell: model.new_bool_var(variable_name(kind, cell)) for cell in sorted(cells)}


def _hint(model: cp_model.CpModel, booleans: dict[Cell, cp_model.IntVar], true: set[Cell]) -> None:
    for cell, boolean in booleans.items():
        model.add_hint(boolean, cell in true)

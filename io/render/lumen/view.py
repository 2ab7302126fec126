"""What every drawing of a room shares: the colours, and the words that sum a result up."""

from math import ceil

from gridwright.io.errors import InputError
from gridwright.io.render import summaries
from gridwright.io.render.summaries import counted
from gridwright.io.render.terminal import plain
from gridwright.models.geometry import Cell
from gridwright.models.lumen.schema import Objective, RoomResult
from gridwright.models.lumen.verify import instance_of
from gridwright.models.result import ResultSet, Status

RoomReport = RoomResult | ResultSet[RoomResult]
Colour = tuple[int, int, int]

# Dark, wall and the levels rise in lightness, so no two are told apart by hue alone.
DARK: Colour = (14, 18, 46)
WALL: Colour = (96, 102, 112)
_DIMMEST: Colour = (222, 138, 44)
_BRIGHTEST: Colour = (255, 247, 196)

_KEY_LEVELS = 8


def hex_code(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


class RoomView:
    """A result with its room, ready to be drawn."""

    def __init__(self, result: RoomResult, name: str | None = None) -> None:
        if not result.levels:
            raise InputError("the result holds no levels to draw")
        self.result, self.name = result, name
        self.room = instance_of(result)
        self.levels = result.levels
        self.added: set[Cell] = {candle.cell for candle in result.added}
        floor = [level for line in self.levels for level in line if level is not None]
        self.dark = sum(map(self.is_dark, floor))
        self.lit = len(floor) - self.dark

    def is_dark(self, level: int) -> bool:
        return level < self.room.min_level

    def colour(self, level: int | None) -> Colour:
        if level is None:
            return WALL
        if self.is_dark(level):
            return DARK
        below_full = max(0, self.room.strength - level)
        dimming = below_full / max(1, self.room.strength - self.room.min_level)
        red, green, blue = (
            round(bright + (dim - bright) * dimming)
            for bright, dim in zip(_BRIGHTEST, _DIMMEST, strict=True)
        )
        return red, green, blue

    def key_levels(self) -> list[int]:
        """The lit levels that a legend shows: all, or both ends and some between."""
        lit = range(self.room.min_level, self.room.strength + 1)
        return sorted({*lit[:: max(1, ceil(len(lit) / _KEY_LEVELS))], *lit[-1:]})

    @property
    def is_a_count(self) -> bool:
        return self.result.objective is Objective.DARK and self.result.status.solved

    def heading(self) -> str:
        """Its name if it has one. Otherwise the goal, with every limit that the status rests on."""
        if self.name:
            return self.name
        more = counted(self.room.budget or 0, "more candle")
        match self.result.objective:
            case Objective.DARK:
                goal = "As it is"
            case Objective.CANDLES:
                goal = "Fewest candles"
            case Objective.LIT:
                goal = f"Most light from {more}"
            case name:
                kept = {Objective.CANDLES: ", every cell lit", Objective.LIT: f", at most {more}"}
                extreme = "Greatest" if self.result.maximised else "Least"
                goal = f"{extreme} {plain(name)}{kept.get(self.room.objective, '')}"
        goal += summaries.further_goals(self.result)
        return f"{goal}, under {plain(self.result.rules)}" if self.result.rules else goal

    def verdict(self) -> str:
        result = self.result
        match result.status:
            case Status.OPTIMAL:
                return "proved best"
            case Status.FEASIBLE if result.bound is None:
                return "best found"
            case Status.FEASIBLE if further := summaries.further_bound(result):
                return f"best found; bound: {further}"
            case Status.FEASIBLE if result.objective is Objective.LIT:
                return f"best found; at most {result.bound} can be lit"
            case Status.FEASIBLE if result.objective is Objective.CANDLES:
                return f"best found; at least {result.bound} are needed"
            case Status.FEASIBLE:
                return (
                    f"best found; none is {'above' if result.maximised else 'below'} {result.bound}"
                )
            case Status.INFEASIBLE:
                return "impossible"
            case Status.UNKNOWN:
                return "nothing found"

    def summary(self) -> str:
        result = self.result
        cells = f"{counted(self.lit, 'cell')} lit, {self.dark} dark"
        if self.is_a_count:
            return cells
        if not result.status.solved:
            return f"{self.verdict().capitalize()}. As it is: {cells}"
        figures = f"{counted(len(self.added), 'candle')} added, {cells}"
        named = summaries.values(result).items()
        own = ", ".join(f"{name} {value}" for name, value in named if name not in tuple(Objective))
        figures = f"{own}: {figures}" if own else figures
        return figures if self.name else f"{figures} ({self.verdict()})"


def views_to_draw(report: RoomReport) -> list[RoomView]:
    """One for each result, except that a front shows only its last point."""
    if isinstance(report, RoomResult):
        return [RoomView(report)]
    if report.kind == "solutions":
        return [RoomView(each, f"Solution {n}") for n, each in enumerate(report.results, start=1)]
    return [RoomView(each) for each in report.results[-1 if report.kind == "front" else 0 :]]

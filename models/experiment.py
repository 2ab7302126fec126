"""What an experiment records: one run for each file, objective, engine, formulation and seed."""

from typing import Literal

from gridwright.models.budget import EngineChoice, Formulation
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.lumen.schema import RoomResult
from gridwright.models.result import FORMAT_VERSION, Frozen, Printed

Row = dict[str, str | int | float | None]


class Moment(Frozen):
    """The value and the bound at one time in a search."""

    seconds: float
    value: int | None
    bound: int | None


class Run(Frozen):
    file: str
    objective: str | None
    """Until the run has a result, None means the instance's own objective."""
    engine: EngineChoice
    formulation: Formulation | None
    seed: int
    seconds: float | None = None
    trace: tuple[Moment, ...] = ()
    """Each change of value or bound, and the end."""
    result: CrosswordResult | RoomResult | None = None
    error: str | None = None

    @property
    def status(self) -> str:
        return self.result.status if self.result else "error" if self.error else "not begun"

    def outline(self) -> Row:
        """What was run, and how it ended."""
        return {
            "file": self.file,
            "objective": self.objective and str(self.objective),
            "engine": str(self.engine),
            "formulation": self.formulation,
            "seed": self.seed,
            "status": str(self.status),
            "value": self.result.value if self.result else None,
            "bound": self.result.bound if self.result else None,
            "seconds": self.seconds,
        }

    def measures(self) -> Row:
        """The solution's score under each built-in objective."""
        match self.result:
            case CrosswordResult(width=int(width), height=int(height)) as layout:
                return {
                    "area": width * height,
                    "intersections": layout.intersections,
                    "side": max(width, height),
                    "words": len(layout.placements),
                    "width": width,
                    "height": height,
                }
            case RoomResult(dark=int(dark), levels=tuple(levels)) as room if room.status.solved:
                floor = sum(level is not None for row in levels for level in row)
                return {"dark": dark, "candles": len(room.added), "lit": floor - dark}
        return {}

    def remarks(self) -> Row:
        return {
            "found_by": self.result.found_by if self.result else None,
            "proved_by": self.result.proved_by if self.result else None,
            "reason": self.result.reason if self.result else self.error,
        }


class Experiment(Printed):
    format_version: Literal[1] = FORMAT_VERSION
    kind: Literal["experiment"] = "experiment"
    runs: tuple[Run, ...]

    def rows(self) -> list[Row]:
        """A dictionary for each run, with the CSV file's columns. A DataFrame takes the list."""
        blank: Row = {name: None for run in self.runs for name in run.measures()}
        return [run.outline() | blank | run.measures() | run.remarks() for run in self.runs]

"""What an experiment records: one run for each file, objective, engine, formulation and seed."""

from typing import Literal

from gridwright.models.budget import EngineChoice, Formulation
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.lumen.schema import RoomResult
from gridwright.models.result import FORMAT_VERSION, Frozen


class Moment(Frozen):
    """Where a search stood, so many seconds after it began."""

    seconds: float
    value: int | None
    bound: int | None


class Run(Frozen):
    file: str
    objective: str | None
    """None stands for the file's own, until the run has a result."""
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


class Experiment(Frozen):
    format_version: Literal[1] = FORMAT_VERSION
    kind: Literal["experiment"] = "experiment"
    runs: tuple[Run, ...]

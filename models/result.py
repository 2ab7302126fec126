"""What every instance and every result has, whatever the puzzle."""

from collections.abc import Mapping
from enum import StrEnum
from importlib import import_module
from typing import Any, Final, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

FORMAT_VERSION: Final = 1


class Frozen(BaseModel):
    """Immutable data that refuses unknown keys, so that a typo is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, validated anew."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return self.model_validate(given | changes)


class Displayed(Frozen):
    """Data that a notebook shows as a picture or a table."""

    def _repr_html_(self) -> str:
        return str(_display().as_html(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(_display().as_text(self))


class Printed(Displayed):
    """Data that `print` shows as the command line does."""

    def __str__(self) -> str:
        return str(_display().as_text(self))


def _display() -> Any:
    """The code that draws depends on this module, so it is looked up only when it is needed."""
    return import_module("gridwright.display")


class Definition(Displayed):
    """Data that a user wrote. A changed copy is validated, so no cached value goes stale."""

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        return self.replace(**update) if update else super().model_copy(deep=deep)


class Status(StrEnum):
    OPTIMAL = "optimal"
    FEASIBLE = "feasible"
    INFEASIBLE = "infeasible"
    UNKNOWN = "unknown"

    @property
    def solved(self) -> bool:
        return self in (Status.OPTIMAL, Status.FEASIBLE)


def _saved_if_set(default: Any = None) -> Any:
    """A field that the JSON leaves out while it has its default, since few results use it."""
    return Field(default=default, exclude_if=lambda value: value == default)


class FurtherObjective(Frozen):
    """An objective that decides the ties of those before it."""

    name: str
    maximised: bool
    value: int | None = None
    bound: int | None = None
    """Proved among the solutions that are as good as this one in the earlier objectives."""


class Result(Printed):
    """`bound` is proved: no solution is better. It equals `value` when the status is optimal."""

    format_version: Literal[1] = FORMAT_VERSION
    puzzle: str
    title: str | None = None
    objective: str
    status: Status
    value: int | None = None
    bound: int | None = None
    reason: str | None = None
    """Why there is no solution, in the user's terms."""
    rules: str | None = None
    """The name of the user's own rules, on which the status rests. It is never run."""
    maximised: bool | None = None
    """For an objective of one's own, whether more is better."""
    further_objectives: tuple[FurtherObjective, ...] = _saved_if_set(())
    """In order. The status is optimal only if they are all proved best too."""
    found_by: str | None = None
    proved_by: str | None = None
    """The engine that found the solution, and the one that made the last step of a proof."""


ResultT = TypeVar("ResultT", bound=Result, covariant=True)


SetKind = Literal["objectives", "front", "versions", "solutions", "puzzles"]


class ResultSet(Printed, Generic[ResultT]):
    """Several results that belong together.

    For one instance, there is one for each objective, point of a trade-off, version or solution.
    The `puzzles` of a booklet each have an instance of their own.
    """

    format_version: Literal[1] = FORMAT_VERSION
    kind: SetKind
    title: str | None = _saved_if_set()
    """Of a booklet as a whole."""
    only_best: bool = _saved_if_set(False)
    """Whether only the best `solutions` were asked for."""
    count: int | None = _saved_if_set()
    """How many `solutions` were found. `results` is empty if they were only counted."""
    complete: bool | None = _saved_if_set()
    """Whether it is proved that there are no more `solutions`, so that the count is exact."""
    proved_best: bool | None = _saved_if_set()
    """Whether it is proved that no other solution is better than any of the `solutions` found."""
    reason: str | None = _saved_if_set()
    """Why there are no `solutions`, in the user's terms."""
    results: tuple[ResultT, ...]


def results_in(report: ResultT | ResultSet[ResultT]) -> tuple[ResultT, ...]:
    return report.results if isinstance(report, ResultSet) else (report,)


class InternalError(RuntimeError):
    """A solver contradicted the verifier or itself: a bug, never the user's fault."""

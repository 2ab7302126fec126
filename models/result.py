"""What every instance and every result has, whatever the puzzle."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Final, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION: Final = 1


class Frozen(BaseModel):
    """Immutable data that refuses unknown keys, so that a typo is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, validated anew."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return self.model_validate(given | changes)


class Definition(Frozen):
    """Data that a user wrote. A copy with changes is validated, and so derives its values anew."""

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


class Result(Frozen):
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
    found_by: str | None = None
    proved_by: str | None = None
    """The engine that found the solution, and the one that made the last step of a proof."""


ResultT = TypeVar("ResultT", bound=Result, covariant=True)


class ResultSet(Frozen, Generic[ResultT]):
    """Results for one instance: one per objective, per point of a trade-off, or per version."""

    format_version: Literal[1] = FORMAT_VERSION
    kind: Literal["objectives", "front", "versions"]
    results: tuple[ResultT, ...]


class InternalError(RuntimeError):
    """A solver contradicted the verifier or itself: a bug, never the user's fault."""

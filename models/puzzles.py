"""The one list of puzzles. Each loads its solver on first use, since that takes a second."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from gridwright.models.budget import Budget
from gridwright.models.crossword import verify as crossword_verifier
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.lumen import verify as lumen_verifier
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.result import Result, ResultSet
from gridwright.models.rules import Rules

PuzzleName = Literal["crossword", "lumen"]
Instance = Crossword | Room
Saved = CrosswordResult | RoomResult | ResultSet[CrosswordResult] | ResultSet[RoomResult]


class Verifier(Protocol):
    """A puzzle's `verify` module."""

    def verify(self, instance: Any, result: Any, /) -> list[str]: ...

    def instance_of(self, result: Any, /) -> Instance: ...

    def settings_of(self, result: Any, /) -> dict[str, Any]: ...


class Solver(Protocol):
    """A puzzle's `solve` module."""

    def solve(self, instance: Any, budget: Budget, /, *, rules: Rules | None) -> Result: ...

    def compare(
        self, instance: Any, budget: Budget, objectives: Sequence[str], /, *, rules: Rules | None
    ) -> ResultSet[Any]: ...

    def front(self, instance: Any, budget: Budget, /, *, rules: Rules | None) -> ResultSet[Any]: ...

    def solutions(
        self,
        instance: Any,
        budget: Budget,
        /,
        *,
        rules: Rules | None,
        limit: int | None,
        optimal: bool,
        count_only: bool,
    ) -> ResultSet[Any]: ...

    def build_model(
        self, instance: Any, formulation: str | None, /, *, rules: Rules | None
    ) -> Any: ...

    def check_rules(self, instance: Any, result: Any, rules: Rules, /) -> list[str]: ...


class Puzzle(NamedTuple):
    instance: type[Instance]
    result: type[CrosswordResult | RoomResult]
    verifier: Verifier
    solver: Callable[[], Solver]

    @property
    def result_set(self) -> type[ResultSet[Any]]:
        return ResultSet[self.result]  # type: ignore[name-defined]


def _crossword_solver() -> Solver:
    from gridwright.models.crossword import solve

    return solve


def _lumen_solver() -> Solver:
    from gridwright.models.lumen import solve

    return solve


PUZZLES: dict[str, Puzzle] = {
    "crossword": Puzzle(Crossword, CrosswordResult, crossword_verifier, _crossword_solver),
    "lumen": Puzzle(Room, RoomResult, lumen_verifier, _lumen_solver),
}

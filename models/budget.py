"""How long a search may run, and how it is watched and stopped."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from copy import copy
from enum import StrEnum
from threading import Event, Lock
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from pydantic import AfterValidator, BeforeValidator, Field

from gridwright.models.errors import quoted
from gridwright.models.result import Frozen, Result

POLL_SECONDS = 0.05
"""How often a waiting thread looks at the clock and for a request to stop."""

MAX_WORKERS = 256
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600}
_LONGEST_SECONDS = 365 * 24 * 3600.0
"""As good as no limit, and small enough for every solver's clock."""


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


class EngineChoice(StrEnum):
    AUTO = "auto"
    CPSAT = "cpsat"
    ANNEAL = "anneal"


Formulation = Literal["box", "crossing", "levels", "cover"]


def _parse_duration(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    text = given.strip().lower()
    try:
        return float(text[:-1]) * _SECONDS_IN[text[-1]] if text[-1:] in _SECONDS_IN else float(text)
    except ValueError:
        raise ValueError(f"a time is such as 30, 30s, 5m or 1.5h, not {quoted(given)}") from None


_Allowance = Annotated[float, Field(gt=0), AfterValidator(lambda n: min(n, _LONGEST_SECONDS))]


class Options(Frozen):
    """How to search, as opposed to what to search for."""

    time_limit: Annotated[_Allowance, BeforeValidator(_parse_duration)] = 10
    effort: _Allowance | None = None
    """Counted work in place of time, 1 being about a second. It makes a run repeatable."""
    engine: EngineChoice = EngineChoice.AUTO
    workers: int = Field(default_factory=available_cores, ge=1, le=MAX_WORKERS)
    seed: int = Field(default=0, ge=0, lt=2**31)
    formulation: Formulation | None = None
    """The CP-SAT model to use, where a puzzle has several. None lets each question choose."""
    log: bool = False
    parameters: dict[str, bool | int | float | str] = Field(default_factory=dict)
    """Fields of CP-SAT's SatParameters. They override gridwright's own choices."""


class SearchKeywords(TypedDict, total=False):
    """The fields of Options, as keywords."""

    time_limit: float | str | None
    effort: float | None
    engine: Literal["auto", "cpsat", "anneal"] | str | None
    workers: int | None
    seed: int | None
    formulation: Formulation | str | None
    log: bool | None
    parameters: Mapping[str, bool | int | float | str] | None


class Progress(NamedTuple):
    value: int | None
    bound: int | None
    left: float
    """Seconds, or effort, still to spend."""
    waiting_for: str | None = None


OnSolution = Callable[[Callable[[], Result]], None]
"""Called with each better solution, as a function that builds its result (which takes a while)."""


class _Stopwatch:
    """A clock that stands still while any thread has it paused."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._pauses = 0
        self._counted = 0.0
        self._since = time.monotonic()

    def read(self, *, adding_pauses: int = 0) -> float:
        with self._lock:
            now = time.monotonic()
            if not self._pauses:
                self._counted += now - self._since
            self._since = now
            self._pauses += adding_pauses
            return self._counted

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.read(adding_pauses=1)
        try:
            yield
        finally:
            self.read(adding_pauses=-1)


class Budget:
    """The time left to a search or, when it must be repeatable, the work left."""

    def __init__(
        self,
        options: Options | None = None,
        stop: Event | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        on_solution: OnSolution | None = None,
    ) -> None:
        self.options = options or Options()
        self.repeatable = self.options.effort is not None
        self.allowance = self.options.effort or self.options.time_limit
        self._stop = stop or Event()
        self._on_progress = on_progress
        self._on_solution = on_solution
        self._parent: Budget | None = None
        self._charges_parent = False
        self._cancelled = False
        self._stopwatch = _Stopwatch()
        self._work = 0.0

    @property
    def spent(self) -> float:
        return self._work if self.repeatable else self._stopwatch.read()

    @property
    def left(self) -> float:
        return max(0.0, self.allowance - self.spent)

    @property
    def stopped(self) -> bool:
        """Whether the user, or the owner of this portion, has stopped the search."""
        if self._parent is None:
            return self._cancelled or self._stop.is_set()
        return self._cancelled or self._parent.stopped

    @property
    def exhausted(self) -> bool:
        return self.stopped or self.left <= 0

    def cancel(self) -> None:
        self._cancelled = True

    def charge(self, work: float) -> None:
        """Count work, in nominal seconds. Only a repeatable run is limited by it."""
        self._work += work
        if self._parent and self._charges_parent:
            self._parent.charge(work)

    def portion(self, seconds: float, *, parallel: bool = False) -> "Budget":
        """A budget for one part of the search. Parallel parts leave the charging to the caller."""
        part = copy(self)
        part.allowance = min(seconds, self.left)
        part._parent, part._charges_parent = self, not parallel
        part._stopwatch, part._work = _Stopwatch(), 0.0
        return part

    def share(self, of_what_is_left: float) -> "Budget":
        return self.portion(of_what_is_left * self.left)

    def overtime(self, seconds: float) -> "Budget":
        """Time beyond this budget's own. It still ends when the search is stopped."""
        extra = self.portion(0, parallel=True)
        extra.allowance = seconds
        return extra

    def report(self, value: int | None, bound: int | None, waiting_for: str | None = None) -> None:
        if self._on_progress:
            self._on_progress(Progress(value, bound, self._lineage()[-1].left, waiting_for))

    def announce(self, value: int, found_by: str, result: Callable[[], Result]) -> None:
        """Log a better solution, and pass it to `on_solution`."""
        self.log(f"#gridwright {self._lineage()[-1].spent:.2f}s best:{value} {found_by}")
        if self._on_solution:
            self._on_solution(result)

    def log(self, text: str) -> None:
        if self.options.log:
            sys.stderr.write(text + "\n")

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Stop the clock while an engine is imported or compiled, so that it gets all of its time.

        A portion that is handed out meanwhile has a clock of its own, which runs.
        """
        with ExitStack() as pauses:
            for budget in self._lineage():
                pauses.enter_context(budget._stopwatch.paused())
            yield

    def _lineage(self) -> list["Budget"]:
        return [self, *(self._parent._lineage() if self._parent else [])]

"""One instance to solve and write out: what the command line and a batch have in common."""

import time
import traceback
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from gridwright import api
from gridwright.io.errors import note
from gridwright.io.read import override
from gridwright.io.render.formats import Report, check_renderable, page_aspect, turned_for_the_page
from gridwright.io.render.options import DEFAULT_OPTIONS, Format, RenderOptions
from gridwright.models.budget import Options
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective
from gridwright.models.geometry import Box
from gridwright.models.puzzles import Instance
from gridwright.models.result import InternalError, Result, Status
from gridwright.models.rules import Rules

_THIN_ASPECT = 2
_LEAST_RETRY_SECONDS = 1.0


class ExitCode(IntEnum):
    SOLVED = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    NOTHING_FOUND = 3
    INTERNAL_ERROR = 70
    INTERRUPTED = 130


def exit_code(report: Report) -> ExitCode:
    codes = {Status.INFEASIBLE: ExitCode.IMPOSSIBLE, Status.UNKNOWN: ExitCode.NOTHING_FOUND}
    return max(codes.get(result.status, ExitCode.SOLVED) for result in api.results_in(report))


def is_solved(report: Report) -> bool:
    return any(result.status.solved for result in api.results_in(report))


def can_show(report: Report, file_format: Format) -> bool:
    """Only text and JSON can show that there is no solution."""
    return is_solved(report) or file_format in (Format.JSON, Format.TEXT)


def describe_failure(error: BaseException, *, with_traceback: bool) -> str:
    """One line on an error that is not the user's. The traceback goes to standard error."""
    if with_traceback:
        traceback.print_exception(error)
    if isinstance(error, BrokenExecutor):
        return "the process that was solving it was killed, perhaps for lack of memory"
    if isinstance(error, InternalError):
        return f"{error}. This is a bug in gridwright"
    return ": ".join([type(error).__name__, *str(error).splitlines()[:1]])


@dataclass(frozen=True)
class Request:
    """How to solve and what to write. It is plain data, so it can be sent to another machine."""

    search: Options = field(default_factory=Options)
    formats: tuple[Format, ...] = (Format.TEXT,)
    looks: RenderOptions = DEFAULT_OPTIONS
    rules: Rules | None = None
    start: Result | None = None
    keep: Report | None = None

    def solve(self, instance: Instance, **watching: Any) -> Report:
        """The one result, with the one numbering, that every output shows."""
        for file_format in self.formats:
            check_renderable(instance, file_format, self.looks)
        given = {"rules": self.rules, "start": self.start, "keep": self.keep}
        options = self.search.model_dump() | watching
        options |= {name: value for name, value in given.items() if value}
        if not isinstance(instance, Crossword):
            return api.solve(instance, **options)
        if Format.PDF in self.formats and not self.start:
            return turned_for_the_page(self._solve_for_a_page(instance, options), self.looks)
        report = self._solve_crossword(instance, options)
        if self.start and self.start.objective != (now := api.results_in(report)[0].objective):
            note(
                f"--start: that layout was made for {self.start.objective}, and this one for {now}"
            )
        return report

    def _solve_for_a_page(self, puzzle: Crossword, options: dict[str, Any]) -> Report:
        if not self._is_shapeless(puzzle):
            return self._solve_crossword(puzzle, options)
        began = time.monotonic()
        report = self._solve_crossword(
            override(puzzle, max_aspect=page_aspect(self.looks)), options
        )
        if is_solved(report):
            return report
        # The page's shape is only a preference, and a few words may not be able to take it.
        left = max(self.search.time_limit - (time.monotonic() - began), _LEAST_RETRY_SECONDS)
        return self._solve_crossword(puzzle, options | {"time_limit": left})

    def _solve_crossword(self, puzzle: Crossword, options: dict[str, Any]) -> Report:
        solve = api.solve_versions if puzzle.wishes.versions > 1 else api.solve
        report = solve(puzzle, **options)
        if self._is_shapeless(puzzle):
            _hint_if_thin(api.results_in(report)[0])
        return report

    def _is_shapeless(self, puzzle: Crossword) -> bool:
        """Whether nothing that was asked for has a say in the shape of the grid."""
        wishes = puzzle.wishes
        outline = wishes.frame or wishes.max_aspect or wishes.shape
        positions = self.rules or self.keep or any(pin.cell for pin in wishes.pin)
        return not (outline or positions or puzzle.objective is Objective.SIDE)


def _hint_if_thin(result: Result) -> None:
    if isinstance(result, CrosswordResult) and len(result.placements) > 1:
        size = Box(result.width or 1, result.height or 1)
        if size.aspect > _THIN_ASPECT:
            note(f"the grid is {size}; for a shape that suits a page, add --max-aspect 1.5")

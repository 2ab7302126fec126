"""One instance to solve and write out: what the command line and a batch have in common."""

import time
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from gridwright import api
from gridwright.io.errors import note
from gridwright.io.render.formats import Report, check_renderable, page_aspect
from gridwright.io.render.options import DEFAULT_OPTIONS, Format, RenderOptions
from gridwright.models.budget import Options
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective
from gridwright.models.geometry import Box
from gridwright.models.puzzles import Instance
from gridwright.models.result import Result, Status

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


def _is_solved(report: Report) -> bool:
    return any(result.status.solved for result in api.results_in(report))


@dataclass(frozen=True)
class Request:
    """How to solve and what to write. It is plain data, so it can be sent to another machine."""

    search: Options = field(default_factory=Options)
    file_format: Format = Format.TEXT
    looks: RenderOptions = DEFAULT_OPTIONS
    start: Result | None = None

    def solve(self, instance: Instance, **watching: Any) -> Report:
        check_renderable(instance, self.file_format, self.looks)
        options = self.search.model_dump() | watching
        if not isinstance(instance, Crossword):
            return api.solve(instance, start=self.start, **options)  # type: ignore[arg-type]
        solve = api.solve_versions if instance.wishes.versions > 1 else api.solve
        if self.file_format is Format.PDF and _is_shapeless(instance) and not self.start:
            began = time.monotonic()
            report = solve(instance, max_aspect=page_aspect(self.looks), **options)
            if _is_solved(report):
                return report
            # The page's shape is only a preference, and a few words may not be able to take it.
            left = self.search.time_limit - (time.monotonic() - began)
            options["time_limit"] = max(left, _LEAST_RETRY_SECONDS)
        report = solve(instance, start=self.start, **options)
        _hint_if_thin(instance, api.results_in(report)[0])
        return report

    def is_worth_writing(self, report: Report, *, to_a_file: bool) -> bool:
        """Only text and JSON can show that there is no solution.

        Mere lack of time makes no file: it would replace an earlier result, or pass for one.
        """
        if _is_solved(report):
            return True
        if to_a_file and exit_code(report) is ExitCode.NOTHING_FOUND:
            return False
        return self.file_format in (Format.JSON, Format.TEXT)


def _is_shapeless(puzzle: Crossword) -> bool:
    wishes = puzzle.wishes
    has_shape = wishes.frame or wishes.max_aspect or any(pin.cell for pin in wishes.pin)
    return not has_shape and puzzle.objective is not Objective.SIDE


def _hint_if_thin(puzzle: Crossword, result: Result) -> None:
    if isinstance(result, CrosswordResult) and len(result.placements) > 1 and _is_shapeless(puzzle):
        size = Box(result.width or 1, result.height or 1)
        if size.aspect > _THIN_ASPECT:
            note(f"the grid is {size}; for a shape that suits a page, add --max-aspect 1.5")

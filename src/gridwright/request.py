"""Solving an instance for the files that will show it, as the command line does."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future, wait
from contextvars import copy_context
from functools import partial
from threading import Event, Thread
from typing import Any, TypeVar, Unpack, cast

from gridwright import api
from gridwright.exit_codes import ExitCode
from gridwright.io.errors import InputError, note
from gridwright.io.read import override
from gridwright.io.render.formats import (
    Report,
    check_renderable,
    is_for_a_page,
    page_aspect,
    turned_for_the_page,
)
from gridwright.io.render.options import Format, RenderOptions
from gridwright.keywords import (
    InstanceKeywords,
    OutputKeywords,
    RenderKeywords,
    refuse_unknown,
    take,
    validated,
)
from gridwright.models.budget import POLL_SECONDS, OnSolution
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective
from gridwright.models.geometry import Box
from gridwright.models.puzzles import Instance, Saved
from gridwright.models.result import InternalError, Result, results_in
from gridwright.verifying import refuse_if_invalid

__all__ = ["ExitCode", "formats_named", "obeying_stop", "solve_for_output"]

Found = TypeVar("Found")

SECONDS_TO_STOP = 5.0
"""How long a solve is given to return after a stop, before it is taken to be stuck."""

_THIN_ASPECT = 2


def solve_for_output(
    instance: Instance, formats: str | Iterable[str] = "pdf", **options: Unpack[OutputKeywords]
) -> Saved:
    """One result, or a set of versions, to write in each of these formats.

    The options are those of `solve` and `render`. What could not be written is refused before
    the solve. For a printed page, the grid takes the page's shape where it can, and is turned to
    suit it. Render it with `transpose=False`, and every format has the same numbering.
    """
    refuse_unknown(options, OutputKeywords.__annotations__)
    rest: dict[str, Any] = dict(options)
    looks = validated(RenderOptions, take(rest, RenderKeywords.__annotations__))
    instance = override(instance, **take(rest, InstanceKeywords.__annotations__))
    wanted = formats_named(formats)
    for file_format in wanted:
        check_renderable(instance, file_format, looks)
    watching = take(rest, ["stop", "on_solution"])
    if not isinstance(instance, Crossword):
        return obeying_stop(partial(api.solve, instance, **rest), **watching)

    start = next(iter(results_in(rest["start"])), None) if rest.get("start") else None
    for_a_page = is_for_a_page(wanted, looks) and not start
    if for_a_page and _is_shapeless(instance, rest):
        rest["page_aspect"] = page_aspect(looks)
    solve: Callable[..., Report] = api.solve
    if instance.wishes.versions > 1:
        solve = api.solve_versions
    report = obeying_stop(partial(solve, instance, **rest), **watching)
    first = results_in(report)[0]
    if start and start.objective != first.objective:
        made_for = f"that layout was made for {start.objective}"
        note(f"--start: {made_for}, and this one for {first.objective}")
    if _is_shapeless(instance, rest):
        _hint_if_thin(first)
    if for_a_page and looks.transpose:
        report = _turned(report, looks)
    return cast(Saved, report)


def formats_named(names: str | Iterable[str]) -> list[Format]:
    return list(dict.fromkeys(map(api.format_named, [names] if isinstance(names, str) else names)))


def obeying_stop(
    solve: Callable[..., Found], stop: Event | None = None, on_solution: OnSolution | None = None
) -> Found:
    """Run a solve. If it does not return soon after a stop, leave it and give its best so far.

    CP-SAT can deadlock on macOS (google/or-tools#5119), and a thread cannot be killed.
    """
    if stop is None:
        return solve(on_solution=on_solution)
    best: list[Callable[[], Result]] = []
    ended: Future[Found] = Future()

    def hear(solution: Callable[[], Result]) -> None:
        best[:] = [solution]
        if on_solution:
            on_solution(solution)

    def run() -> None:
        try:
            ended.set_result(solve(stop=stop, on_solution=hear))
        except BaseException as error:
            ended.set_exception(error)

    Thread(target=copy_context().run, args=(run,), daemon=True).start()
    try:
        # Short waits, since Ctrl-C cannot interrupt a long one on Windows.
        while not (wait([ended], POLL_SECONDS).done or stop.is_set()):
            pass
    except KeyboardInterrupt:
        stop.set()
        raise
    deadline = time.monotonic() + SECONDS_TO_STOP
    while time.monotonic() < deadline or ended.done():
        if wait([ended], POLL_SECONDS).done:
            return ended.result()
    if not best:
        raise CancelledError
    note("the search did not stop when asked, so this is the last solution that it reported")
    return cast(Found, best[0]())


def _is_shapeless(puzzle: Crossword, options: dict[str, Any]) -> bool:
    """Whether nothing that the user asked for decides the shape of the grid."""
    wishes = puzzle.wishes
    outline = wishes.frame or wishes.max_aspect or wishes.shape or options.get("page_aspect")
    positions = options.get("rules") or options.get("keep") or any(pin.cell for pin in wishes.pin)
    return not (outline or positions or puzzle.objective is Objective.SIDE)


def _hint_if_thin(result: Result) -> None:
    if isinstance(result, CrosswordResult) and len(result.placements) > 1:
        size = Box(result.width or 1, result.height or 1)
        if size.aspect > _THIN_ASPECT:
            note(f"the grid is {size}; for a shape that suits a page, add --max-aspect 1.5")


def _turned(report: Report, looks: RenderOptions) -> Report:
    """Turning is the last change to a result, so the verifier sees it once more."""
    turned = turned_for_the_page(report, looks)
    try:
        refuse_if_invalid(turned)
    except InputError as error:
        raise InternalError(f"once turned for the page, {error.cause}") from None
    return turned

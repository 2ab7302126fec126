"""The functions that work on an instance of any puzzle."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from threading import Event
from typing import Any, TypeVar, overload

from pydantic import ValidationError

from gridwright.io.errors import InputError, note
from gridwright.io.files import write_whole
from gridwright.io.read import override
from gridwright.io.render import formats
from gridwright.io.render.formats import Report
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.validation import first_fault
from gridwright.models.budget import Budget, OnSolution, Options, Progress
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.puzzles import PUZZLES, Instance
from gridwright.models.result import Frozen, Result, ResultSet

Settings = TypeVar("Settings", bound=Frozen)


@overload
def solve(
    instance: Crossword, *, start: Result | None = None, **options: Any
) -> CrosswordResult: ...
@overload
def solve(instance: Room, *, start: None = None, **options: Any) -> RoomResult: ...
def solve(instance: Instance, *, start: Result | None = None, **options: Any) -> Any:
    """The best solution found, already verified, or the reason why there is none.

    Options are `time_limit`, `effort`, `engine`, `workers` and `seed`; `stop`, an Event that ends
    the search early; `on_progress`, a function that is given each Progress; and any field or wish
    of the instance, to replace it. `start` is a crossword result to improve on.
    """
    instance, budget = _prepare(instance, **options)
    if isinstance(instance, Crossword) and instance.wishes.versions > 1:
        note("solve gives one version; solve_versions gives them all")
    return (
        PUZZLES[instance.puzzle].solver().solve(instance, budget, **_starting_from(start, instance))
    )


def solve_versions(
    instance: Crossword, *, start: Result | None = None, **options: Any
) -> ResultSet[CrosswordResult]:
    """As many different layouts as the wish `versions` asks for, within one time limit."""
    puzzle, budget = _prepare(instance, **options)
    from gridwright.models.crossword.solve import versions

    found = versions(puzzle, budget, **_starting_from(start, puzzle))
    if found.results[0].status.solved and len(found.results) < puzzle.wishes.versions:
        note(f"only {len(found.results)} of the {puzzle.wishes.versions} versions were found")
    return found


def compare(instance: Instance, objectives: Iterable[str] = (), **options: Any) -> ResultSet[Any]:
    """One result for each objective, or for each one given, within one time limit."""
    instance, budget = _prepare(instance, **options)
    chosen = [override(instance, objective=name).objective for name in dict.fromkeys(objectives)]
    results: ResultSet[Any] = PUZZLES[instance.puzzle].solver().compare(instance, budget, chosen)
    return results


def front(instance: Instance, **options: Any) -> ResultSet[Any]:
    """The trade-off: area against intersections, or candles against lit cells."""
    instance, budget = _prepare(instance, **options)
    results: ResultSet[Any] = PUZZLES[instance.puzzle].solver().front(instance, budget)
    return results


def verify(instance: Instance, result: Report) -> list[str]:
    """What is wrong with a result for this instance. The list is empty if it is valid.

    Options that the result records, such as its language, apply unless the instance sets them.
    """
    if isinstance(result, ResultSet):
        if result.kind == "front" and isinstance(instance, Room):
            # Each point of a room's front has a budget of its own.
            instance = Room(
                **instance.model_dump(exclude_unset=True, exclude={"objective", "budget"})
            )
        numbered = enumerate(result.results, 1)
        return [f"result {n}: {fault}" for n, one in numbered for fault in verify(instance, one)]
    if result.puzzle != instance.puzzle:
        return [f"this is a {result.puzzle} result, for a {instance.puzzle} instance"]
    faults: list[str] = PUZZLES[instance.puzzle].verifier.verify(
        _as_solved(instance, result), result
    )
    return faults


def build_model(instance: Instance) -> Any:
    """An object with the plain CpModel as `.model`, and its variables as attributes."""
    return PUZZLES[instance.puzzle].solver().build_model(instance)


def render(result: Report, file_format: str, **options: Any) -> bytes:
    """A result as a file's bytes. It is verified first, since it may come from anywhere."""
    refuse_if_invalid(result)
    return formats.render(result, format_named(file_format), validated(RenderOptions, options))


def write(result: Report, path: str | Path, **options: Any) -> None:
    """Render a result in the format that the path's extension names, whole or not at all."""
    write_whole(path, render(result, Format.from_path(path), **options))


def results_in(report: Report) -> tuple[Result, ...]:
    return report.results if isinstance(report, ResultSet) else (report,)


def _as_solved(instance: Instance, result: Result) -> Instance:
    """The instance with the options that a result records, where it does not set them itself."""
    own = instance.model_fields_set
    if isinstance(instance, Crossword):
        own = own | instance.wishes.model_fields_set
    recorded = PUZZLES[result.puzzle].verifier.settings_of(result)
    missing = {name: value for name, value in recorded.items() if name not in own}
    try:
        return override(instance, **missing)
    except InputError:
        return instance  # They were meant for another instance, as the verifier will find.


def refuse_if_invalid(report: Report) -> None:
    """Verify a result without its file, against the instance that it implies."""
    for result in results_in(report):
        if not result.status.solved and not getattr(result, "placements", None):
            continue
        try:
            faults = verify(PUZZLES[result.puzzle].verifier.instance_of(result), result)
        except ValidationError as error:
            faults = [error.errors()[0]["msg"].removeprefix("Value error, ")]
        except ValueError as error:
            faults = [str(error)]
        if faults:
            raise InputError(f"the result is not valid: {faults[0]}")


def validated(model: type[Settings], options: Mapping[str, Any]) -> Settings:
    """Settings from options, of which None means not given. A bad one is an InputError."""
    try:
        return model(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        fault = first_fault(error, model)
        raise InputError(f"--{str(fault.path[0]).replace('_', '-')}: {fault.cause}") from None


def _prepare(
    instance: Any,
    stop: Event | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    on_solution: OnSolution | None = None,
    **options: Any,
) -> tuple[Any, Budget]:
    search = {name: options.pop(name, None) for name in Options.model_fields}
    budget = Budget(validated(Options, search), stop, on_progress, on_solution)
    return override(instance, **options) if options else instance, budget


def _starting_from(start: Result | None, instance: Instance) -> dict[str, Any]:
    if start is None:
        return {}
    if not isinstance(instance, Crossword):
        raise InputError("--start is for crosswords")
    if start.puzzle != instance.puzzle:
        raise InputError("--start: this is not a crossword")
    if faults := PUZZLES[instance.puzzle].verifier.verify(instance, start):
        raise InputError(f"--start: this is no layout of these words and wishes: {faults[0]}")
    return {"start": start}


def format_named(name: str) -> Format:
    try:
        return Format(name)
    except ValueError:
        raise InputError(f"{name!r} is no format; choose from {', '.join(Format)}") from None

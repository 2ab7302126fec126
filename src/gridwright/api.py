"""The functions that work on an instance of any puzzle."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any, TypeVar, overload

from pydantic import ValidationError

from gridwright.io.errors import InputError, note
from gridwright.io.files import write_whole
from gridwright.io.keeping import layout_to_keep, note_words_lost, with_saved_settings
from gridwright.io.read import override
from gridwright.io.render import formats
from gridwright.io.render.formats import Report
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.rules_file import GivenRules, rules_from
from gridwright.io.validation import first_fault
from gridwright.models.budget import Budget, OnSolution, Options, Progress
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.puzzles import PUZZLES, Instance, Solver
from gridwright.models.result import Frozen, Result, ResultSet, Status
from gridwright.models.rules import Rules

Settings = TypeVar("Settings", bound=Frozen)


@overload
def solve(
    instance: Crossword, *, start: Result | None = None, keep: Report | None = None, **options: Any
) -> CrosswordResult: ...
@overload
def solve(instance: Room, *, start: None = None, **options: Any) -> RoomResult: ...
def solve(
    instance: Instance, *, start: Result | None = None, keep: Report | None = None, **options: Any
) -> Any:
    """The best solution found, already verified, or the reason why there is none.

    Options are `rules`, a function of a model or the path of a file with one; `time_limit`,
    `effort`, `engine`, `formulation`, `workers`, `seed`, `log` and `parameters`; `stop`, an Event
    that ends the search early; `on_progress`, a function that is given each Progress; and any field
    or wish of the instance, to replace it. `start` is a crossword result to improve on, and
    `keep` one whose layout is kept through changes to its list.
    """
    if keep is not None:
        return _solve_keeping(keep, instance, start, options)
    instance, solver, budget, rules = _prepare(instance, **options)
    if isinstance(instance, Crossword) and instance.wishes.versions > 1:
        note("solve gives one version; solve_versions gives them all")
    return solver.solve(instance, budget, rules=rules, **_starting_from(start, instance))


def solve_versions(
    instance: Crossword, *, start: Result | None = None, keep: Report | None = None, **options: Any
) -> ResultSet[CrosswordResult]:
    """As many different layouts as the wish `versions` asks for, within one time limit."""
    from gridwright.models.crossword.solve import versions

    if keep is not None:
        only = _solve_keeping(keep, instance, start, options)
        return ResultSet[CrosswordResult](kind="versions", results=(only,))
    puzzle, _, budget, rules = _prepare(instance, **options)
    found = versions(puzzle, budget, rules=rules, **_starting_from(start, puzzle))
    if found.results[0].status.solved and len(found.results) < puzzle.wishes.versions:
        note(f"only {len(found.results)} of the {puzzle.wishes.versions} versions were found")
    return found


def compare(instance: Instance, objectives: Iterable[str] = (), **options: Any) -> ResultSet[Any]:
    """One result for each objective, or for each one given, within one time limit."""
    instance, solver, budget, rules = _prepare(instance, **options)
    names = list(dict.fromkeys(objectives))
    if not rules:  # Which could name one more objective.
        names = [override(instance, objective=name).objective for name in names]
    return solver.compare(instance, budget, names, rules=rules)


def front(instance: Instance, **options: Any) -> ResultSet[Any]:
    """The trade-off: area against intersections, or candles against lit cells."""
    instance, solver, budget, rules = _prepare(instance, **options)
    return solver.front(instance, budget, rules=rules)


def verify(instance: Instance, result: Report, *, rules: GivenRules = None) -> list[str]:
    """What is wrong with a result for this instance. The list is empty if it is valid.

    Options that the result records, such as its language, apply unless the instance sets them.
    Rules are checked only if they are given here.
    """
    if isinstance(result, ResultSet):
        # Each result has an objective of its own, and each point of a room's front a budget.
        own = {"objectives": {"objective"}, "front": {"objective", "budget"}}.get(
            result.kind, set()
        )
        given = instance.model_fields_set - own
        with suppress(ValidationError):
            instance = type(instance)(**{name: getattr(instance, name) for name in given})
        return [
            f"result {number}: {fault}"
            for number, one in enumerate(result.results, 1)
            for fault in verify(instance, one, rules=rules)
        ]
    if result.puzzle != instance.puzzle:
        return [f"this is a {result.puzzle} result, for a {instance.puzzle} instance"]
    puzzle, solved = PUZZLES[instance.puzzle], _as_solved(instance, result)
    faults = puzzle.verifier.verify(solved, result)
    if not faults and (own_rules := rules_from(rules)):
        return puzzle.solver().check_rules(solved, result, own_rules)
    return faults


def build_model(
    instance: Instance, formulation: str | None = None, *, rules: GivenRules = None, **options: Any
) -> Any:
    """The whole puzzle as a CP-SAT model: the plain CpModel as `.model`, and its handles.

    Options replace fields or wishes of the instance.
    """
    solver = PUZZLES[instance.puzzle].solver()
    return solver.build_model(override(instance, **options), formulation, rules=rules_from(rules))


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
    rules: GivenRules = None,
    **options: Any,
) -> tuple[Any, Solver, Budget, Rules | None]:
    """All that comes before the clock starts."""
    search = validated(Options, {name: options.pop(name, None) for name in Options.model_fields})
    instance = override(instance, **options)
    if search.parameters:
        from gridwright.models.cpsat import check_parameters

        check_parameters(search.parameters)
    solver, own_rules = PUZZLES[instance.puzzle].solver(), rules_from(rules)
    return instance, solver, Budget(search, stop, on_progress, on_solution), own_rules


def _starting_from(start: Result | None, instance: Instance) -> dict[str, Any]:
    if start is None:
        return {}
    if not isinstance(instance, Crossword):
        raise InputError("--start is for crosswords")
    if not isinstance(start, CrosswordResult):
        raise InputError("--start: this is not a crossword")
    # Only the layout counts, since it may have been scored in another way.
    layout = start.replace(status=Status.FEASIBLE, value=None, bound=None)
    if faults := PUZZLES[instance.puzzle].verifier.verify(instance, layout):
        raise InputError(f"--start: this is no layout of these words and wishes: {faults[0]}")
    return {"start": start}


def _solve_keeping(
    keep: Report, instance: Instance, start: Result | None, options: dict[str, Any]
) -> CrosswordResult:
    from gridwright.models.crossword.solve import solve_keeping

    puzzle, _, budget, rules = _prepare(instance, **options)
    if start is not None:
        raise InputError(
            "--start may move every word, and --keep as few as it can; give one of them"
        )
    saved = layout_to_keep(results_in(keep), puzzle, has_rules=rules is not None)
    try:
        refuse_if_invalid(saved)
    except InputError as error:
        raise InputError(f"--keep: {error}") from None
    result = solve_keeping(with_saved_settings(puzzle, saved), budget, saved, rules=rules)
    note_words_lost(saved, result)
    return result


def format_named(name: str) -> Format:
    try:
        return Format(name)
    except ValueError:
        raise InputError(f"{name!r} is no format; choose from {', '.join(Format)}") from None

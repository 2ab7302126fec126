"""The functions that read, solve and draw one instance of any puzzle."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Unpack, overload

from pydantic import Field

from gridwright.io import read as readers
from gridwright.io.document_writer import write_document
from gridwright.io.errors import InputError, note, quoted, suggestion
from gridwright.io.files import write_whole
from gridwright.io.keeping import layout_to_keep, note_what_keeping_cost, with_saved_settings
from gridwright.io.read import InputFormat, Parsed, override
from gridwright.io.render import formats
from gridwright.io.render.formats import Report
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.rules_file import rules_from
from gridwright.keywords import (
    FileKeywords,
    GivenRules,
    InstanceKeywords,
    KeepKeywords,
    ReadKeywords,
    RenderKeywords,
    SolveKeywords,
    refuse_unknown,
    take,
    validated,
)
from gridwright.models.budget import Budget, Options
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.puzzles import PUZZLES, Instance, PuzzleName, Solver
from gridwright.models.result import Frozen, Result, ResultSet, Status, results_in
from gridwright.models.rules import Rules
from gridwright.verifying import refuse_if_invalid

if TYPE_CHECKING:
    from gridwright.models.crossword.model import LayoutModel
    from gridwright.models.jit.loading import Loading
    from gridwright.models.lumen.room_model import WholeRoomModel

_EDITS = ("move", "lock", "rearrange")
"""The options that change a kept layout."""


@overload
def read(
    source: str | Path, *, puzzle: Literal["crossword"], **options: Unpack[ReadKeywords]
) -> Crossword: ...
@overload
def read(
    source: str | Path, *, puzzle: Literal["lumen"], **options: Unpack[ReadKeywords]
) -> Room: ...
@overload
def read(
    source: str | Path, *, puzzle: PuzzleName | None = None, **options: Unpack[ReadKeywords]
) -> Instance: ...
def read(
    source: str | Path,
    *,
    puzzle: PuzzleName | None = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Instance:
    """The instance in a word list, a room file or a document. "-" is standard input.

    Options say how to read the file, or replace its fields and wishes. With `puzzle`, an editor
    knows which kind of instance this returns.
    """
    options |= {"puzzle": puzzle, "input_format": input_format, "encoding": encoding}
    return readers.read(source, **options)


def read_groups(
    source: str | Path, group_by: int | str, **options: Unpack[FileKeywords]
) -> list[Crossword]:
    """One crossword for each value in a column of a word list, titled by that value."""
    return readers.read_groups(source, group_by, **options)


def read_data(data: bytes | str, name: str = "", **options: Unpack[FileKeywords]) -> Parsed:
    """As `read`, for text or bytes. It opens no file, and returns its notes with the instance."""
    return readers.read_data(data, name, **options)


def read_entries(
    entries: Iterable[tuple[str, str | None]],
    *,
    strict: bool = True,
    **options: Unpack[InstanceKeywords],
) -> Parsed:
    """As `read_data`, for words and clues that are already apart. They count as lines from 1."""
    return readers.read_entries(entries, strict=strict, **options)


def to_document(instance: Instance, kind: Literal["toml", "json"] = "toml") -> str:
    """The text of a document that `read` gives this instance back from."""
    return write_document(instance, kind)


@overload
def solve(
    instance: Crossword,
    *,
    start: Report | None = None,
    keep: Report | None = None,
    **options: Unpack[KeepKeywords],
) -> CrosswordResult: ...
@overload
def solve(
    instance: Room,
    *,
    start: Report | None = None,
    keep: Report | None = None,
    **options: Unpack[KeepKeywords],
) -> RoomResult: ...
def solve(
    instance: Instance, *, start: Report | None = None, keep: Report | None = None, **options: Any
) -> Result:
    """The best solution found, already verified, or the reason why there is none.

    The options are those of the command line, and any field or wish of the instance. `start` is
    a crossword result to improve on. `keep` is one whose layout should survive changes to its
    list, and in which `move` and `lock` name words.
    """
    edits, page = take(options, _EDITS), _page_in(options)
    ready = _prepare(instance, options)
    if keep is not None or any(edits.values()):
        return _solve_keeping(ready, keep, start, edits)
    if not isinstance(ready.instance, Crossword):
        page = {}
    elif ready.instance.wishes.versions > 1:
        note("solve gives one version; solve_versions gives them all")
    more = page | _starting_from(start, ready.instance)
    return ready.solver.solve(ready.instance, ready.budget, rules=ready.rules, **more)


def solve_versions(
    instance: Instance,
    *,
    start: Report | None = None,
    keep: Report | None = None,
    **options: Unpack[KeepKeywords],
) -> ResultSet[CrosswordResult]:
    """As many different layouts as the wish `versions` asks for, within one time limit."""
    from gridwright.models.crossword.solve import versions

    if not isinstance(instance, Crossword):
        raise InputError("--versions is for crosswords")
    rest: dict[str, Any] = dict(options)
    if keep is not None or any(take(rest, _EDITS).values()):
        only = solve(instance, start=start, keep=keep, **options)
        return ResultSet[CrosswordResult](kind="versions", results=(only,))
    page = _page_in(rest)
    puzzle, _, budget, rules = _prepare(instance, rest)
    found = versions(puzzle, budget, rules=rules, **page, **_starting_from(start, puzzle))
    if found.results[0].status.solved and len(found.results) < puzzle.wishes.versions:
        note(f"only {len(found.results)} of the {puzzle.wishes.versions} versions were found")
    return found


@overload
def solutions(
    instance: Crossword,
    *,
    limit: int | None = None,
    optimal: bool = False,
    count_only: bool = False,
    **options: Unpack[SolveKeywords],
) -> ResultSet[CrosswordResult]: ...
@overload
def solutions(
    instance: Room,
    *,
    limit: int | None = None,
    optimal: bool = False,
    count_only: bool = False,
    **options: Unpack[SolveKeywords],
) -> ResultSet[RoomResult]: ...
def solutions(
    instance: Instance,
    *,
    limit: int | None = None,
    optimal: bool = False,
    count_only: bool = False,
    **options: Any,
) -> ResultSet[Result]:
    """Every distinct layout or placing, best first. The set says whether it is `complete`.

    `optimal` keeps only the best ones, and `limit` the first so many. With `count_only`, the set
    has a `count` and no results.
    """
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"--limit: should be a whole number of at least 1, not {quoted(limit)}")
    instance, solver, budget, rules = _prepare(instance, options)
    found = solver.solutions(
        instance, budget, rules=rules, limit=limit, optimal=optimal, count_only=count_only
    )
    return found.model_copy(update={"only_best": True}) if optimal else found


@overload
def compare(
    instance: Crossword, objectives: Iterable[str] = (), **options: Unpack[SolveKeywords]
) -> ResultSet[CrosswordResult]: ...
@overload
def compare(
    instance: Room, objectives: Iterable[str] = (), **options: Unpack[SolveKeywords]
) -> ResultSet[RoomResult]: ...
def compare(
    instance: Instance, objectives: Iterable[str] = (), **options: Any
) -> ResultSet[Result]:
    """One result for each objective, or for each one given, within one time limit."""
    instance, solver, budget, rules = _prepare(instance, options)
    names = list(dict.fromkeys(objectives))
    if not rules:  # Rules may define an objective that the instance does not know.
        names = [override(instance, objective=name).objective for name in names]
    return solver.compare(instance, budget, names, rules=rules)


@overload
def front(instance: Crossword, **options: Unpack[SolveKeywords]) -> ResultSet[CrosswordResult]: ...
@overload
def front(instance: Room, **options: Unpack[SolveKeywords]) -> ResultSet[RoomResult]: ...
def front(instance: Instance, **options: Any) -> ResultSet[Result]:
    """The trade-off: area against intersections, or candles against lit cells."""
    instance, solver, budget, rules = _prepare(instance, options)
    return solver.front(instance, budget, rules=rules)


@overload
def build_model(
    instance: Crossword,
    formulation: str | None = None,
    *,
    rules: GivenRules | None = None,
    **options: Unpack[InstanceKeywords],
) -> "LayoutModel": ...
@overload
def build_model(
    instance: Room,
    formulation: str | None = None,
    *,
    rules: GivenRules | None = None,
    **options: Unpack[InstanceKeywords],
) -> "WholeRoomModel": ...
def build_model(
    instance: Instance,
    formulation: str | None = None,
    *,
    rules: GivenRules | None = None,
    **options: Any,
) -> Any:
    """The whole puzzle as a CP-SAT model: the plain CpModel as `.model`, and its handles.

    Options replace fields or wishes of the instance.
    """
    refuse_unknown(options, InstanceKeywords.__annotations__)
    solver = PUZZLES[instance.puzzle].solver()
    return solver.build_model(override(instance, **options), formulation, rules=rules_from(rules))


def warm_up(puzzle: PuzzleName = "crossword") -> "Loading":
    """Start to load a puzzle's compiled engines, or to compile them, and return without waiting."""
    from gridwright.models.crossword.engines import warm_up as for_crosswords
    from gridwright.models.lumen import solve as for_rooms

    return for_rooms.warm_up() if puzzle == "lumen" else for_crosswords.warm_up()


def render(result: Report, file_format: str, **options: Unpack[RenderKeywords]) -> bytes:
    """A result as a file's bytes. It is verified first, since it may come from anywhere."""
    refuse_if_invalid(result)
    return formats.render(result, format_named(file_format), validated(RenderOptions, options))


def write(result: Report, path: str | Path, **options: Unpack[RenderKeywords]) -> None:
    """Render a result in the format that the path's extension names, whole or not at all."""
    write_whole(path, render(result, Format.from_path(path), **options))


def preview(result: Report, **options: Unpack[RenderKeywords]) -> list[bytes]:
    """Each page of a result's PDF, as an SVG."""
    refuse_if_invalid(result)
    return formats.pages(result, validated(RenderOptions, options))


def format_named(name: str) -> Format:
    if name not in list(Format):
        choices = suggestion(name, list(map(str, Format)))
        raise InputError(f"{quoted(name)} is not a format; {choices}")
    return Format(name)


class _Page(Frozen):
    page_aspect: float | None = Field(default=None, ge=1)


class _Prepared(NamedTuple):
    instance: Any
    solver: Solver
    budget: Budget
    rules: Rules | None


def _prepare(instance: Instance, options: dict[str, Any]) -> _Prepared:
    """Validate the options and load the solver. The clock starts after that."""
    refuse_unknown(options, SolveKeywords.__annotations__)
    search = validated(Options, take(options, Options.model_fields))
    watching = take(options, ["stop", "on_progress", "on_solution"])
    rules = rules_from(options.pop("rules", None))
    instance = override(instance, **options)
    if search.parameters:
        from gridwright.models.cpsat import check_parameters

        check_parameters(search.parameters)
    solver = PUZZLES[instance.puzzle].solver()
    return _Prepared(instance, solver, Budget(search, **watching), rules)


def _page_in(options: dict[str, Any]) -> dict[str, Any]:
    """Remove `page_aspect` from the options, and return it as keywords."""
    return validated(_Page, take(options, ["page_aspect"])).model_dump(exclude_none=True)


def _starting_from(saved: Report | None, instance: Instance) -> dict[str, Any]:
    if saved is None:
        return {}
    if not isinstance(instance, Crossword):
        raise InputError("--start is for crosswords")
    start, *others = results_in(saved) or [None]
    if not isinstance(start, CrosswordResult):
        raise InputError("--start: this is not a crossword")
    # Only the layout counts, since it may have been scored in another way.
    layout = start.replace(status=Status.FEASIBLE, value=None, bound=None, further_objectives=())
    if faults := PUZZLES[instance.puzzle].verifier.verify(instance, layout):
        raise InputError(f"--start: this is no layout of these words and wishes: {faults[0]}")
    if others:
        note(f"--start: going on from the first of {len(others) + 1} layouts")
    return {"start": start}


def _solve_keeping(
    ready: _Prepared, keep: Report | None, start: Report | None, edits: dict[str, Any]
) -> CrosswordResult:
    from gridwright.models.crossword.solve import solve_keeping

    edits = {name: _listed(value) for name, value in edits.items() if value}
    if keep is None:
        raise InputError(f"--{next(iter(edits))} needs --keep, the saved layout to change")
    if start is not None:
        raise InputError(
            "--start may move every word, and --keep moves as few as it can; give one of them"
        )
    saved = layout_to_keep(results_in(keep), ready.instance, has_rules=ready.rules is not None)
    try:
        refuse_if_invalid(saved)
    except InputError as error:
        raise InputError(f"--keep: {error.cause}") from None
    puzzle = with_saved_settings(ready.instance, saved)
    result = solve_keeping(puzzle, ready.budget, saved, rules=ready.rules, **edits)
    note_what_keeping_cost(saved, result)
    return result


def _listed(given: str | Sequence[str] | bool) -> Sequence[str] | bool:
    return [given] if isinstance(given, str) else given

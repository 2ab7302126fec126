"""Solving many files or instances, on any concurrent.futures.Executor.

Files are read and written here. The workers get instances and return bytes, so they need no disk.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Unpack

from gridwright.exit_codes import ExitCode, Failure, exit_code, failure_of
from gridwright.io.errors import InputError, note
from gridwright.io.files import check_writable, write_whole
from gridwright.io.read import with_files_read
from gridwright.io.render.formats import options_for, render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.rules_file import rules_from
from gridwright.keywords import BatchKeywords, RenderKeywords, refuse_unknown, take, validated
from gridwright.models.budget import Options
from gridwright.models.crossword.schema import Crossword
from gridwright.models.notes import collecting_notes
from gridwright.models.puzzles import Instance, Saved
from gridwright.models.result import Result, Status, results_in
from gridwright.request import formats_named, solve_for_output
from gridwright.runner import RunTask, run_tasks
from gridwright.saving import Bookmark, can_show, is_worth_writing
from gridwright.sources import Input, Sources, files_read, list_inputs, output_paths
from gridwright.verifying import verify


@dataclass(frozen=True)
class BatchItem:
    source: Path
    """The file, or the name of the instance."""
    output: Path | None = None
    """The first of `outputs`."""
    result: Saved | None = None
    """None if the file was skipped or could not be used."""
    code: ExitCode = ExitCode.SOLVED
    error: str | None = None
    notes: tuple[str, ...] = ()
    outputs: tuple[Path, ...] = ()
    """Where the result was written, or was already."""


class _Solved(NamedTuple):
    """What a worker returns."""

    report: Saved
    files: dict[Format, bytes | Failure]
    was_cut_off: bool


def solve_files(
    sources: Sources,
    folder: str | Path | None = None,
    file_format: str | Iterable[str] = "text",
    *,
    executor: Executor | None = None,
    skip_existing: bool = False,
    stop: Event | None = None,
    on_item: Callable[[BatchItem], object] = lambda _: None,
    **options: Unpack[BatchKeywords],
) -> list[BatchItem]:
    """Solve files, folders of files, and instances. `on_item` is called as each is finished.

    Each result is written to `folder`, if given, in one format or several. Options are those of
    `read`, `solve` and `render`, and the time limit is for each file. `workers` is the number of
    cores in all or, with an executor, for each file.
    """
    refuse_unknown(options, BatchKeywords.__annotations__)
    inputs, formats = list_inputs(sources), formats_named(file_format)
    protected = files_read([one.path for one in inputs if one.instance is None], options)
    fields: dict[str, Any] = dict(options)
    search = validated(Options, take(fields, Options.model_fields))
    looks = validated(RenderOptions, take(fields, RenderKeywords.__annotations__))
    fields["rules"] = rules_from(fields.get("rules"))
    solving = search.model_dump(exclude={"workers"}) | take(fields, ["rules", "page_aspect"])
    fields = with_files_read(fields)
    outputs = output_paths(inputs, Path(folder), formats) if folder else {one: {} for one in inputs}
    items = {one: BatchItem(one.path) for one in inputs}

    def finish(one: Input, item: BatchItem) -> None:
        items[one] = replace(item, output=next(iter(item.outputs), None))
        on_item(items[one])

    tasks = {}
    for one in inputs:
        paths = tuple(outputs[one].values())
        if skip_existing and _is_finished(paths):
            finish(one, replace(items[one], outputs=paths))
            continue
        try:
            for path in paths:
                check_writable(path, protected)
            with collecting_notes() as notes:
                instance = one.read_titled(fields)
        except InputError as error:
            finish(one, _failed(items[one], failure_of(error)))
            continue
        items[one] = replace(items[one], notes=tuple(notes))
        saved = Bookmark(paths[0]).read() if paths and skip_existing else None
        tasks[one] = RunTask(one.name, partial(_solve, instance, formats, looks, saved, **solving))
    for one, (solved, more_notes) in run_tasks(tasks, search, executor, stop):
        item = replace(items[one], notes=items[one].notes + more_notes)
        if isinstance(solved, Failure):
            finish(one, _failed(item, solved))
        else:
            finish(one, _write(item, solved, outputs[one]))
    return list(items.values())


def _is_finished(paths: Sequence[Path]) -> bool:
    return bool(paths) and all(map(Path.is_file, paths)) and not Bookmark(paths[0]).exists()


def _solve(
    instance: Instance,
    formats: Sequence[Format],
    looks: RenderOptions,
    saved: Result | None,
    **options: Any,
) -> _Solved:
    if saved and isinstance(instance, Crossword):
        if verify(instance, saved, rules=options.get("rules")):
            note("its saved layout no longer fits, so it is solved afresh")
        else:
            options["start"] = saved
    report = solve_for_output(instance, formats, **looks.model_dump(exclude_unset=True), **options)
    could_improve = any(result.status is Status.FEASIBLE for result in results_in(report))
    solved = _Solved(report, {}, was_cut_off=could_improve and options["stop"].is_set())
    for kind in filter(partial(can_show, report), formats):
        try:
            solved.files[kind] = render(report, kind, options_for(report, kind, looks, formats))
        except InputError as error:
            solved.files[kind] = failure_of(error)
    return solved


def _write(item: BatchItem, solved: _Solved, outputs: Mapping[Format, Path]) -> BatchItem:
    """Write each file that can be written."""
    item = replace(item, result=solved.report, code=exit_code(solved.report))
    with collecting_notes() as notes:
        wanted = [kind for kind in outputs if is_worth_writing(solved.report, outputs[kind], kind)]
    for kind in wanted:
        data, bookmark = solved.files[kind], Bookmark(outputs[wanted[0]])
        if isinstance(data, Failure):
            item = _failed(item, data)
            continue
        try:
            if solved.was_cut_off:
                bookmark.write(solved.report)
            write_whole(outputs[kind], data)
            item = replace(item, outputs=(*item.outputs, outputs[kind]))
            if not solved.was_cut_off:
                bookmark.remove()
        except InputError as error:
            item = _failed(item, failure_of(error))
    return replace(item, notes=(*item.notes, *notes))


def _failed(item: BatchItem, failure: Failure) -> BatchItem:
    return replace(item, code=failure.code, error=failure.message)

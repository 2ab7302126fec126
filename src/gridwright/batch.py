"""Solving many files, on any concurrent.futures.Executor.

Files are read and written here. The workers get bytes and return bytes, so they need share no disk.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from gridwright import api
from gridwright.io.errors import InputError, note, reading
from gridwright.io.files import check_writable, make_folder, name_of, read_bytes, write_whole
from gridwright.io.read import parse, with_files_read
from gridwright.io.render.formats import Report, options_for, render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.rules_file import rules_from
from gridwright.models.budget import Options
from gridwright.models.crossword.schema import Crossword
from gridwright.models.notes import collecting_notes
from gridwright.models.puzzles import Instance
from gridwright.models.result import Result, Status
from gridwright.pool import run_tasks, share_cores, stop_of_this_worker
from gridwright.request import ExitCode, Request, can_show, describe_failure, exit_code
from gridwright.saving import Bookmark, is_worth_writing
from gridwright.sources import files_named_in, list_files, take


@dataclass(frozen=True)
class BatchItem:
    source: Path
    output: Path | None = None
    """Where the result was written, or was already."""
    result: Report | None = None
    """None if the file was skipped or could not be used."""
    code: ExitCode = ExitCode.SOLVED
    error: str | None = None
    notes: tuple[str, ...] = ()


class _Work(NamedTuple):
    """What a worker returns."""

    item: BatchItem
    data: bytes = b""
    was_cut_off: bool = False


def solve_files(
    sources: Iterable[str | Path],
    folder: str | Path | None = None,
    file_format: str = "text",
    *,
    executor: Executor | None = None,
    skip_existing: bool = False,
    stop: Event | None = None,
    on_item: Callable[[BatchItem], None] = lambda _: None,
    **options: Any,
) -> list[BatchItem]:
    """Solve files and folders of files. `on_item` hears of each as soon as it is finished.

    Each result is written to `folder`, if given. Options are those of `read`, `solve` and `render`,
    and the time limit is for each file. `workers` is the number of cores in all or, with an
    executor, for each file.
    """
    files = list_files(sources)
    inputs = files + files_named_in(options)
    search = api.validated(Options, take(options, Options.model_fields))
    looks = api.validated(RenderOptions, take(options, RenderOptions.model_fields))
    rules, chosen_format = rules_from(options.pop("rules", None)), api.format_named(file_format)
    options = with_files_read(options)
    outputs = _outputs(files, Path(folder), chosen_format) if folder else {}
    done = {file for file, output in outputs.items() if skip_existing and _is_finished(output)}
    at_once, cores = share_cores(search, len(files) - len(done), executor)
    request = Request(search.replace(workers=cores), (chosen_format,), looks, rules)
    items: dict[Path, BatchItem] = {}

    def finish(item: BatchItem) -> None:
        items[item.source] = item
        on_item(item)

    def task_for(file: Path) -> Callable[[], _Work]:
        if output := outputs.get(file):
            check_writable(output, inputs)
        saved = Bookmark(output).read() if output and skip_existing else None
        return partial(_work, request, options, file, read_bytes(file), saved)

    tasks = {}
    for file in files:
        if file in done:
            finish(BatchItem(file, outputs[file]))
            continue
        try:
            tasks[file] = task_for(file)
        except InputError as error:
            finish(_refused(file, error))
    for file, future in run_tasks(tasks, at_once, executor, stop):
        finish(_deliver(future, file, outputs.get(file), request))
    return [items[file] for file in files]


def _outputs(files: list[Path], folder: Path, file_format: Format) -> dict[Path, Path]:
    """NAME.EXT for each file. Files of one name keep their suffix, or their folder's name too."""
    names = {file: file.stem for file in files}
    for longer in (lambda file: file.name, lambda file: f"{file.parent.name}-{file.name}", None):
        uses = Counter(name.casefold() for name in names.values())
        for file in [file for file in files if uses[names[file].casefold()] > 1]:
            if longer is None:
                raise InputError("another input has the same name; rename one", str(file))
            names[file] = longer(file)
    make_folder(folder)
    return {file: folder / (name + file_format.extension) for file, name in names.items()}


def _is_finished(output: Path) -> bool:
    return output.is_file() and not Bookmark(output).exists()


def _work(
    request: Request, options: dict[str, Any], source: Path, data: bytes, saved: Result | None
) -> _Work:
    stop, (file_format,) = stop_of_this_worker(), request.formats
    with collecting_notes() as notes, reading(name_of(source)):
        try:
            instance = parse(data, name_of(source), **options)
            report = _resuming(request, instance, saved).solve(instance, stop=stop)
            is_open = any(result.status is Status.FEASIBLE for result in api.results_in(report))
            item = BatchItem(source, result=report, code=exit_code(report))
            work = _Work(item, was_cut_off=is_open and stop.is_set())
            if can_show(report, file_format):
                looks = options_for(report, file_format, request.looks)
                work = work._replace(data=render(report, file_format, looks))
        except InputError as error:
            work = _Work(_refused(source, error))
    return work._replace(item=replace(work.item, notes=tuple(notes)))


def _resuming(request: Request, instance: Instance, saved: Result | None) -> Request:
    if saved is None or not isinstance(instance, Crossword):
        return request
    if api.verify(instance, saved, rules=request.rules):
        note("its saved layout no longer fits, so it is solved afresh")
        return request
    return replace(request, start=saved)


def _deliver(
    future: Future[_Work], source: Path, output: Path | None, request: Request
) -> BatchItem:
    if future.cancelled():
        return BatchItem(source, code=ExitCode.INTERRUPTED)
    try:
        work = future.result()
        return _write(work, output, request.formats[0]) if output else work.item
    except InputError as error:
        return _refused(source, error)
    except Exception as error:  # A bug or a lost worker must not cost the other files.
        failure = describe_failure(error, with_traceback=request.search.log)
        return BatchItem(source, code=ExitCode.INTERNAL_ERROR, error=f"{source}: {failure}")


def _write(work: _Work, output: Path, file_format: Format) -> BatchItem:
    item, bookmark = work.item, Bookmark(output)
    with collecting_notes() as notes:
        if not item.result or not is_worth_writing(item.result, output, file_format):
            return replace(item, notes=(*item.notes, *notes))
    if work.was_cut_off:
        bookmark.write(item.result)
    write_whole(output, work.data)
    if not work.was_cut_off:
        bookmark.remove()
    return replace(item, output=output)


def _refused(source: Path, error: InputError) -> BatchItem:
    return BatchItem(source, code=ExitCode.BAD_INPUT, error=str(error))

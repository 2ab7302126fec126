"""Solving many files, on any concurrent.futures.Executor.

Files are read and written here. The workers get bytes and return bytes, so they need share no disk.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from gridwright import api
from gridwright.io.errors import InputError, note, reading
from gridwright.io.files import check_writable, make_folder, name_of, read_bytes, write_whole
from gridwright.io.read import parse
from gridwright.io.render.formats import Report, render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.models.budget import POLL_SECONDS, Options
from gridwright.models.notes import collecting_notes
from gridwright.pool import process_pool, stop_of_this_worker
from gridwright.request import ExitCode, Request, exit_code

_INSTANCE_SUFFIXES = {"", ".csv", ".ewl", ".in", ".json", ".toml", ".tsv", ".txt", ".xlsx"}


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


_Output = tuple[BatchItem, bytes | None]
"""What a worker returns: the item, and the bytes to write."""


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
    search = api.validated(Options, _take(options, Options.model_fields))
    looks = api.validated(RenderOptions, _take(options, RenderOptions.model_fields))
    chosen_format = api.format_named(file_format)
    outputs = _outputs(files, Path(folder), chosen_format) if folder else {}
    done = {file for file, output in outputs.items() if skip_existing and output.is_file()}

    at_once = max(1, min(search.workers, len(files) - len(done)))
    if executor is None or "workers" not in search.model_fields_set:
        # A repeatable result must not depend on how many other files there are.
        search = search.replace(
            workers=1 if executor or search.effort else search.workers // at_once
        )
    work = partial(_work, Request(search, chosen_format, looks), options)

    items: dict[Path, BatchItem] = {}
    with nullcontext((executor, Event())) if executor else process_pool(at_once) as (pool, halt):
        running: dict[Future[_Output], Path] = {}

        def finish(item: BatchItem) -> None:
            items[item.source] = item
            on_item(item)

        for file in files:
            if file in done:
                finish(BatchItem(file, outputs[file]))
                continue
            try:
                if file in outputs:
                    check_writable(outputs[file], files)
                running[pool.submit(work, file, read_bytes(file))] = file
            except InputError as error:
                finish(_refused(file, error))
        while running:
            if stop and stop.is_set():
                halt.set()
                for future in [future for future in running if future.cancel()]:
                    finish(BatchItem(running.pop(future), code=ExitCode.INTERRUPTED))
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                file = running.pop(future)
                finish(_deliver(future, file, outputs.get(file)))
    return [items[file] for file in files]


def list_files(sources: Iterable[str | Path]) -> list[Path]:
    """Each file once. A folder stands for the instances directly in it."""
    files = []
    for source in map(Path, sources):
        if not source.is_dir():
            files.append(source)
            continue
        visible = sorted(path for path in source.glob("*") if not path.name.startswith("."))
        usable = [p for p in visible if p.is_file() and p.suffix.lower() in _INSTANCE_SUFFIXES]
        if not usable:
            raise InputError("there is no instance in this folder", str(source))
        if others := [path.name for path in visible if path not in usable]:
            note(f"{source}: passed over {', '.join(others)}")
        files += usable
    return list(dict.fromkeys(files))


def _take(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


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


def _work(request: Request, options: dict[str, Any], source: Path, data: bytes) -> _Output:
    stop = stop_of_this_worker()
    if stop and stop.is_set():
        return BatchItem(source, code=ExitCode.INTERRUPTED), None
    output = None
    with collecting_notes() as notes, reading(name_of(source)):
        try:
            result = request.solve(parse(data, name_of(source), **options), stop=stop)
            item = BatchItem(source, result=result, code=exit_code(result))
            if request.is_worth_writing(result, to_a_file=True):
                output = render(result, request.file_format, request.looks)
        except InputError as error:
            item = _refused(source, error)
    return replace(item, notes=tuple(notes)), output


def _deliver(future: Future[_Output], source: Path, output: Path | None) -> BatchItem:
    try:
        item, data = future.result()
        if output is None or data is None:
            return item
        write_whole(output, data)
        return replace(item, output=output)
    except InputError as error:
        return _refused(source, error)
    except Exception as error:  # A bug or a lost worker must not cost the other files.
        return BatchItem(source, code=ExitCode.INTERNAL_ERROR, error=f"{source}: {error!r}")


def _refused(source: Path, error: InputError) -> BatchItem:
    return BatchItem(source, code=ExitCode.BAD_INPUT, error=str(error))

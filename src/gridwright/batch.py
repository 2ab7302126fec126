"""Solving many files, on any concurrent.futures.Executor.

Files are read and written here. The workers get bytes and return bytes, so they need share no disk.
"""

import multiprocessing
import signal
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event
from typing import Any

from gridwright import api
from gridwright.io.errors import InputError, InputWarning, note, reading
from gridwright.io.files import check_writable, make_folder, name_of, read_bytes, write_whole
from gridwright.io.read import parse
from gridwright.io.render.formats import Report, render
from gridwright.io.render.options import Format, RenderOptions
from gridwright.models.budget import POLL_SECONDS, Options
from gridwright.order import ExitCode, Order, exit_code

_INSTANCE_SUFFIXES = {"", ".csv", ".ewl", ".in", ".json", ".toml", ".tsv", ".txt", ".xlsx"}

_worker_stop: Any = None
"""In a process of our own pool, the event by which the batch is stopped."""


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


def solve_files(
    sources: Iterable[str | Path],
    folder: str | Path | None = None,
    file_format: str = "text",
    *,
    executor: Executor | None = None,
    skip_existing: bool = False,
    stop: Event | None = None,
    **options: Any,
) -> Iterator[BatchItem]:
    """Solve files and folders of files, and yield an item for each as it is finished.

    Each result is written to `folder`, if given. Options are those of `read`, `solve` and `render`,
    and the time limit is for each file. `workers` is the number of cores in all or, with an
    executor, for each file.
    """
    files = list_files(sources)
    search = api.validated(Options, _take(options, Options.model_fields))
    looks = api.validated(RenderOptions, _take(options, RenderOptions.model_fields))
    order = Order(search, api.format_named(file_format), looks)
    outputs = _outputs(files, Path(folder), order.file_format) if folder else {}

    waiting = []
    for file in files:
        if skip_existing and file in outputs and outputs[file].is_file():
            yield BatchItem(file, outputs[file])
        else:
            waiting.append(file)
    at_once = max(1, min(search.workers, len(waiting)))
    if executor is None or "workers" not in search.model_fields_set:
        # A repeatable result must not depend on how many other files there are.
        cores = 1 if executor or search.effort else search.workers // at_once
        order = replace(order, search=search.replace(workers=cores))

    with nullcontext((executor, Event())) if executor else _own_pool(at_once) as (pool, halt):
        running: dict[Future[tuple[BatchItem, bytes | None]], Path] = {}
        for file in waiting:
            try:
                if file in outputs:
                    check_writable(outputs[file], files)
                data = read_bytes(file)
                with _deaf_to_interrupts():
                    running[pool.submit(_work, file, data, order, options)] = file
            except InputError as error:
                yield BatchItem(file, code=ExitCode.BAD_INPUT, error=str(error))
        while running:
            if stop and stop.is_set():
                halt.set()
                for future in [future for future in running if future.cancel()]:
                    yield BatchItem(running.pop(future), code=ExitCode.INTERRUPTED)
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                file = running.pop(future)
                yield _deliver(future, file, outputs.get(file))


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


def _work(
    source: Path, data: bytes, order: Order, options: dict[str, Any]
) -> tuple[BatchItem, bytes | None]:
    if _worker_stop is not None and _worker_stop.is_set():
        return BatchItem(source, code=ExitCode.INTERRUPTED), None
    output = None
    with warnings.catch_warnings(record=True) as caught, reading(name_of(source)):
        warnings.simplefilter("always", InputWarning)
        try:
            result = order.solve(parse(data, name_of(source), **options), stop=_worker_stop)
            item = BatchItem(source, result=result, code=exit_code(result))
            # With nothing found there is no file, so that a resumed batch tries again.
            if order.can_write(result) and item.code is not ExitCode.NOTHING_FOUND:
                output = render(result, order.file_format, order.looks)
        except InputError as error:
            item = BatchItem(source, code=ExitCode.BAD_INPUT, error=str(error))
    notes = tuple(str(warning.message) for warning in caught if warning.category is InputWarning)
    return replace(item, notes=notes), output


def _deliver(
    future: Future[tuple[BatchItem, bytes | None]], source: Path, output: Path | None
) -> BatchItem:
    try:
        item, data = future.result()
        if output is None or data is None:
            return item
        write_whole(output, data)
        return replace(item, output=output)
    except InputError as error:
        return BatchItem(source, code=ExitCode.BAD_INPUT, error=str(error))
    except Exception as error:  # A bug or a lost worker must not cost the other files.
        return BatchItem(source, code=ExitCode.INTERNAL_ERROR, error=f"{source}: {error!r}")


@contextmanager
def _own_pool(size: int) -> Iterator[tuple[Executor, Any]]:
    context = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.
    halt = context.Event()
    with ProcessPoolExecutor(size, context, _start_worker, (halt,)) as pool:
        try:
            yield pool, halt
        finally:
            halt.set()


def _start_worker(halt: Any) -> None:
    global _worker_stop
    _worker_stop = halt
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process started meanwhile inherits this, so Ctrl-C cannot kill it while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

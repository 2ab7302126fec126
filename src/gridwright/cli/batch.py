"""The command line's view of a batch: a progress bar, then a table."""

from pathlib import Path
from threading import Event
from typing import Any

from gridwright.api import results_in
from gridwright.batch import BatchItem, solve_files
from gridwright.cli import terminal
from gridwright.cli.options.destination import Destination
from gridwright.io.errors import InputError
from gridwright.io.render.formats import render
from gridwright.io.render.listing import listing
from gridwright.io.render.options import Format
from gridwright.io.render.terminal import plain
from gridwright.request import ExitCode
from gridwright.sources import list_files

_WITHOUT_A_RESULT = {ExitCode.SOLVED: "skipped", ExitCode.INTERRUPTED: "not begun"}


def solve_batch(
    sources: list[Path], to: Destination, skip_existing: bool, stop: Event, options: dict[str, Any]
) -> ExitCode:
    folder, file_format = to.folder(), to.format or Format.TEXT
    if not folder and (file_format is not Format.TEXT or skip_existing):
        raise InputError("a batch writes one file for each input; add -o FOLDER")
    files = list_files(sources)
    with terminal.progress_bar(len(files)) as advance:

        def follow(item: BatchItem) -> None:
            _tell(item)
            advance()

        items = solve_files(
            files,
            folder,
            file_format,
            skip_existing=skip_existing,
            stop=stop,
            on_item=follow,
            **options,
        )
    for item in items:
        if item.result and not folder:
            heading = f"{plain(str(item.source))}\n".encode()
            terminal.write_out(heading + render(item.result, Format.TEXT) + b"\n")
    terminal.show(listing([_row(item) for item in items]))
    return max(item.code for item in items)


def _tell(item: BatchItem) -> None:
    for message in item.notes:
        terminal.say("note", message)
    if item.error:
        terminal.say("error", item.error, "red")
    if item.result:
        terminal.tell_what_is_missing(item.result, str(item.source))


def _row(item: BatchItem) -> dict[str, object]:
    first = results_in(item.result)[0] if item.result else None
    return {
        "file": item.source,
        "objective": first and first.objective,
        "status": first.status if first else _WITHOUT_A_RESULT.get(item.code, "error"),
        "value": first and first.value,
        "bound": first and first.bound,
        "output": item.output,
    }

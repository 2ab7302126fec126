"""The command line's view of a batch: a progress bar, then a table."""

from pathlib import Path
from threading import Event
from typing import Any, NoReturn

import gridwright
from gridwright import BatchItem, Format, InputError
from gridwright.cli import terminal
from gridwright.cli.options.destination import Destination
from gridwright.cli.process import run_until_signal
from gridwright.exit_codes import ExitCode
from gridwright.io.files import check_writable, name_of
from gridwright.io.render.terminal import listing, plain
from gridwright.models.result import results_in
from gridwright.sources import Sources, list_inputs, output_paths

_WITHOUT_A_RESULT = {ExitCode.SOLVED: "skipped", ExitCode.INTERRUPTED: "not begun"}


def solve_batch(
    sources: Sources,
    to: Destination,
    files: list[Path],
    skip_existing: bool,
    options: dict[str, Any],
) -> NoReturn:
    """`files` are those that the user named, which no output may replace."""
    folder, formats, inputs = to.folder(), to.formats, list_inputs(sources)
    if not folder and (formats != [Format.TEXT] or skip_existing):
        raise InputError("add -o FOLDER for a file from each input, or -o FILE.pdf for one booklet")
    if folder and inputs[0].instance:  # The batch does not know the file that these came from.
        for outputs in output_paths(inputs, folder, formats).values():
            for path in outputs.values():
                check_writable(path, files)

    def run(stop: Event) -> ExitCode:
        with terminal.progress_bar(len(inputs)) as advance:

            def follow(item: BatchItem) -> None:
                _tell(item)
                advance()

            items = gridwright.solve_files(
                sources,
                folder,
                formats,
                skip_existing=skip_existing,
                stop=stop,
                on_item=follow,
                **options,
            )
        for item in items:
            if item.result and not folder:
                heading = f"{plain(name_of(item.source))}\n".encode()
                terminal.write_out(heading + gridwright.render(item.result, "text") + b"\n")
        terminal.show(listing([_row(item) for item in items]))
        return max(item.code for item in items)

    run_until_signal(run)


def _tell(item: BatchItem) -> None:
    for message in item.notes:
        terminal.say("note", message)
    if item.error:
        terminal.say("error", item.error, "red")
    if item.result:
        terminal.tell_what_is_missing(item.result, name_of(item.source))


def _row(item: BatchItem) -> dict[str, object]:
    first = results_in(item.result)[0] if item.result else None
    return {
        "file": name_of(item.source),
        "objective": first and first.objective,
        "status": first.status if first else _WITHOUT_A_RESULT.get(item.code, "error"),
        "value": first and first.value,
        "bound": first and first.bound,
        "output": ", ".join(map(name_of, item.outputs)) or None,
    }

"""Protecting saved solutions from a run that fails, is killed or is interrupted."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from gridwright.exit_codes import ExitCode, exit_code, is_solved
from gridwright.io.errors import InputError, note
from gridwright.io.files import is_stream, remove, write_whole
from gridwright.io.read import read_result
from gridwright.io.render.formats import Report, render
from gridwright.io.render.options import Format
from gridwright.models.budget import POLL_SECONDS, OnSolution
from gridwright.models.notes import collecting_notes
from gridwright.models.result import Result, results_in

CHECKPOINT_SECONDS = 5


def can_show(report: Report, file_format: Format) -> bool:
    """Only text and JSON can show that there is no solution."""
    return is_solved(report) or file_format in (Format.JSON, Format.TEXT)


def is_worth_writing(report: Report, path: Path | None, file_format: Format) -> bool:
    """A run that found nothing in time writes no file, which could be mistaken for a result."""
    if path is None or is_solved(report):
        return can_show(report, file_format)
    if _may_hold_a_solution(path):
        note(f"{path} is kept as it was, since this run has no solution to replace it with")
        return False
    return can_show(report, file_format) and exit_code(report) is not ExitCode.NOTHING_FOUND


def _may_hold_a_solution(path: Path) -> bool:
    """Only JSON can be read back, so any other file is assumed to hold one."""
    if is_stream(path) or not path.exists() or not path.stat().st_size:
        return False
    try:
        with collecting_notes():
            return is_solved(read_result(path))
    except InputError:
        return True


@contextmanager
def checkpoints(paths: Sequence[Path]) -> Iterator[OnSolution | None]:
    """A listener whose latest solution is written to these files as JSON, every few seconds."""
    files = [path for path in paths if not is_stream(path)]
    heard: list[Callable[[], Result]] = []
    ended = Event()

    def hear(solution: Callable[[], Result]) -> None:
        heard[:] = [solution]

    def keep_writing() -> None:
        while not ended.wait(CHECKPOINT_SECONDS):
            if heard:
                data = render(heard.pop()(), Format.JSON)
                for path in files:
                    with suppress(InputError):  # The final write will report it.
                        write_whole(path, data)

    with ThreadPoolExecutor(1) as thread:
        writing = thread.submit(keep_writing)
        try:
            yield hear if files else None
        finally:
            ended.set()
        while not wait([writing], POLL_SECONDS).done:  # Short waits, for Ctrl-C on Windows.
            pass
        writing.result()


class Bookmark:
    """A hidden file beside a batch's output. It holds the result of a search that was cut off."""

    def __init__(self, output: Path) -> None:
        self._path = output.with_name(f".{output.name}.unfinished")

    def exists(self) -> bool:
        return self._path.is_file()

    def read(self) -> Result | None:
        with suppress(InputError):
            return results_in(read_result(self._path))[0]
        return None

    def write(self, report: Report) -> None:
        write_whole(self._path, render(report, Format.JSON))

    def remove(self) -> None:
        remove(self._path)

"""The options that name a saved result to go on from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from gridwright import Format, InputError, Result
from gridwright.cli.options.destination import Output
from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.errors import reading
from gridwright.io.files import is_same_file, name_of
from gridwright.io.read import read_drawable, read_solution
from gridwright.io.render.formats import Report
from gridwright.models.puzzles import Instance
from gridwright.models.result import results_in

_saved = in_panel("A saved layout")


@dataclass
class SavedLayout(Group):
    start: Annotated[str | None, _saved("Improve on this layout.", metavar="RESULT")] = None
    keep: Annotated[
        str | None, _saved("Keep this layout through changes to its list.", metavar="RESULT")
    ] = None
    select: Annotated[int | None, _saved("Which result of a set, from 1.", metavar="N")] = None
    move: Annotated[
        list[str] | None,
        _saved("With --keep: WORD:across@ROW,COL. The others make room.", metavar="PLACE"),
    ] = None
    lock: Annotated[
        list[str] | None, _saved("With --keep: this word must not move.", metavar="WORD")
    ] = None

    @property
    def file(self) -> Path | None:
        name = self.keep or self.start
        return Path(name) if name else None

    def loaded(self, instance: Instance, outputs: Sequence[Output[Format]]) -> dict[str, Any]:
        """The options of `solve`, with each saved result in place of its file's name."""
        options = self.given()
        select = options.pop("select", None)
        if select is not None and not (self.start or self.keep):
            raise InputError("--select needs --keep or --start, with a saved set of results")
        for name in options.keys() & {"start", "keep"}:
            file = Path(options[name])
            saved = read_drawable(file) if name == "keep" else read_solution(file, instance)
            count = len(results_in(saved))
            with reading(name_of(file)):
                if count > 1 and any(path and is_same_file(path, file) for path, _ in outputs):
                    raise InputError(
                        f"it holds {count} results, and --{name} goes on from only one, "
                        "so the others would be lost; write to another file"
                    )
                options[name] = saved if select is None else selected(saved, select)
        return options


def selected(report: Report, number: int) -> Result:
    results = results_in(report)
    if not 1 <= number <= len(results):
        held = "one result" if len(results) == 1 else f"results 1 to {len(results)}"
        raise InputError(f"--select {number}: this holds {held}")
    return results[number - 1]

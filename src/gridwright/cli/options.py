"""The command line's options, in groups that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from gridwright.io.puzzles import PuzzleName
from gridwright.io.read import InputFormat
from gridwright.io.render.options import Format, Paper
from gridwright.models.budget import Engine
from gridwright.models.crossword.letters import Language, Spaces


def _in_panel(panel: str) -> Callable[..., Any]:
    def option(text: str, *names: str, metavar: str | None = None) -> Any:
        return Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)

    return option


_input, _wish, _room = _in_panel("Input"), _in_panel("Crossword wishes"), _in_panel("Lumen")
_search, _output = _in_panel("Search"), _in_panel("Output")


@dataclass
class Group:
    def given(self) -> dict[str, Any]:
        """The options that were typed. The others must not override what a file says."""
        unset: tuple[Any, ...] = (None, False)
        return {k: v for k, v in asdict(self).items() if not any(v is mark for mark in unset)}


@dataclass
class Reading(Group):
    puzzle: Annotated[PuzzleName | None, _input("The kind of puzzle, if not plain to see.")] = None
    input_format: Annotated[InputFormat | None, _input("The kind of file, if ambiguous.")] = None
    encoding: Annotated[str | None, _input("Such as cp1251.", metavar="NAME")] = None
    title: Annotated[str | None, _input("Printed above the puzzle.", metavar="TEXT")] = None
    language: Annotated[Language | None, _input("Spell as its crosswords do.")] = None
    spaces: Annotated[Spaces | None, _input("Drop spaces, or keep each as a blank cell.")] = None

    frame: Annotated[str | None, _wish("The grid must fit this.", metavar="WxH")] = None
    max_aspect: Annotated[float | None, _wish("Longer side over shorter.", metavar="R")] = None
    cross: Annotated[list[str] | None, _wish("These two must cross.", metavar="A+B")] = None
    pin: Annotated[
        list[str] | None, _wish("WORD:across, WORD:down or WORD:across@ROW,COL.", metavar="PIN")
    ] = None
    best_effort: Annotated[bool, _wish("Leave out what will not fit.", "--best-effort")] = False
    tiles: Annotated[bool, _wish("List the letter tiles needed.", "--tiles")] = False

    moves: Annotated[int | None, _room("Neighbours that light steps to.", metavar="8|4")] = None
    budget: Annotated[int | None, _room("Candles to add, for lit.", metavar="K")] = None
    min_level: Annotated[int | None, _room("The least level that is lit.", metavar="M")] = None


@dataclass
class Searching(Group):
    time_limit: Annotated[float | None, _search("Seconds; 10 unless given.", metavar="S")] = None
    effort: Annotated[
        float | None, _search("Work in place of time, for a repeatable run.", metavar="N")
    ] = None
    engine: Annotated[Engine | None, _search("auto runs them side by side.")] = None
    workers: Annotated[int | None, _search("Cores; all unless given.", metavar="N")] = None
    seed: Annotated[int | None, _search("Another seed, another layout.", metavar="N")] = None


@dataclass
class Looks(Group):
    paper: Annotated[Paper | None, _output("For a PDF; a4 unless given.")] = None
    word_bank: Annotated[bool, _output("List the answers with the clues.", "--word-bank")] = False
    reveal: Annotated[list[str] | None, _output("A letter or word to show.", metavar="X")] = None
    solution_word: Annotated[str | None, _output("Marked cells spell it.", metavar="WORD")] = None
    empty: Annotated[bool, _output("Draw the empty grid in SVG and PNG.", "--empty")] = False


@dataclass
class Destination(Group):
    output: Annotated[
        str | None, _output("A file, or a folder for a batch.", "--output", "-o", metavar="PATH")
    ] = None
    format: Annotated[Format | None, _output("By the output's extension unless given.")] = None

    @property
    def path(self) -> Path | None:
        """None for standard output."""
        return None if self.output in (None, "-") else Path(self.output or "")

    @property
    def is_folder(self) -> bool:
        return self.path is not None and (self.path.is_dir() or str(self.output).endswith("/"))

    @property
    def file_format(self) -> Format:
        return self.format or (Format.from_path(self.path) if self.path else Format.TEXT)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer each Group parameter as its fields, and hand the command the group."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: parameter.annotation
        for name, parameter in parameters.items()
        if is_dataclass(parameter.annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def gathering(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in fields[name]})
        command(**values)

    flat = [parameter for name, parameter in parameters.items() if name not in groups]
    flat += [parameter for group in fields.values() for parameter in group.values()]
    gathering.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gathering

"""Any result in any format: the functions that the rest of gridwright calls."""

from collections.abc import Iterable
from typing import Any, Protocol, assert_never, cast

from rich.console import RenderableType
from rich.text import Text

from gridwright.io.errors import InputError, note
from gridwright.io.render.crossword import formats as crossword_writer
from gridwright.io.render.crossword.orientation import grid_aspect, turned
from gridwright.io.render.lumen import formats as lumen_writer
from gridwright.io.render.options import DEFAULT_OPTIONS, Format, RenderOptions
from gridwright.io.render.summaries import count_of_solutions
from gridwright.io.render.terminal import as_text
from gridwright.io.render.typeset import Document, installed_font
from gridwright.models.puzzles import Instance, PuzzleName
from gridwright.models.result import Result, ResultSet

Report = Result | ResultSet[Any]


class Writer(Protocol):
    """What a puzzle's `formats` module offers. JSON is written here, for every puzzle."""

    def options_used(self, file_format: Format, options: RenderOptions) -> frozenset[str]: ...

    def check(
        self, instance: Any, file_format: Format, options: RenderOptions, kind: str | None, /
    ) -> None: ...

    def display(self, report: Any, /) -> RenderableType: ...

    def document(self, report: Any, file_format: Format, options: RenderOptions, /) -> Document:
        """For the formats that typst sets."""

    def write(self, report: Any, file_format: Format, options: RenderOptions, /) -> bytes:
        """For the other formats."""


def render(report: Report, file_format: Format, options: RenderOptions = DEFAULT_OPTIONS) -> bytes:
    """The bytes of a file. The same report and options always give the same bytes."""
    file_format = Format(file_format)
    if _is_only_a_count(report) and file_format in (Format.JSON, Format.TEXT):
        return _json(report) if file_format is Format.JSON else as_text(display(report)).encode()
    options = _usable(_puzzle_of(report), file_format, options)
    if file_format is Format.JSON:
        return _json(report)
    writer = _writer(_puzzle_of(report))
    if file_format.is_typeset:
        return writer.document(report, file_format, options).compile(file_format)
    return writer.write(report, file_format, options)


def pages(report: Report, options: RenderOptions = DEFAULT_OPTIONS) -> list[bytes]:
    """Each page of the PDF as an SVG, for a preview."""
    puzzle = _puzzle_of(report)
    options = _usable(puzzle, Format.PDF, options)
    return _writer(puzzle).document(report, Format.PDF, options).files(Format.SVG)


def display(report: Report) -> RenderableType:
    """The report in colour. Print it with `crop=False`, so that a wide grid stays whole."""
    if isinstance(report, ResultSet) and _is_only_a_count(report):
        return Text(count_of_solutions(report))
    return _writer(_puzzle_of(report)).display(report)


def check_renderable(
    instance: Instance, file_format: Format, options: RenderOptions, kind: str | None = None
) -> None:
    """Refuse, before any time is spent on solving, what could not be written afterwards.

    `kind` is that of the result set to come, or None for a single result.
    """
    if file_format is not Format.JSON:
        _writer(instance.puzzle).check(instance, file_format, options, kind)
    if options.font and "font" in options_used(instance.puzzle, file_format, options):
        installed_font(options.font)


def options_used(
    puzzle: PuzzleName, file_format: Format, options: RenderOptions = DEFAULT_OPTIONS
) -> frozenset[str]:
    """The fields of RenderOptions that affect this format. They depend on the options' style."""
    return _writer(puzzle).options_used(Format(file_format), options)


def options_for(
    report: Report, file_format: Format, options: RenderOptions, beside: Iterable[Format] = ()
) -> RenderOptions:
    """The options for one output among several, all of which must have the same numbering.

    Those that only the formats `beside` it use are dropped, so that they get no note.
    """
    if _is_only_a_count(report):
        return options

    def used(each: Format) -> frozenset[str]:
        return options_used(_puzzle_of(report), each, options)

    for_the_rest = {name for other in beside for name in used(other)} - used(file_format)
    return RenderOptions(**options.model_dump(exclude=for_the_rest) | {"transpose": False})


def note_unseen_title(report: Report, formats: Iterable[Format], options: RenderOptions) -> None:
    """For a title that the user typed: say so if none of the outputs shows it."""
    is_one_crossword = isinstance(report, Result) and report.puzzle == "crossword"
    names = set(formats)
    if is_one_crossword and not options.is_poster and names <= {Format.SVG, Format.PNG}:
        note(
            f"the option title has no effect on {' and '.join(sorted(names))} output; "
            "add --style poster for a picture with a caption"
        )


def is_for_a_page(formats: Iterable[Format], options: RenderOptions) -> bool:
    """Whether any of these outputs is set on paper, so that the grid's proportions matter."""
    return any("paper" in options_used("crossword", each, options) for each in formats)


def page_aspect(options: RenderOptions) -> float:
    """The greatest ratio of a grid's sides that still suits the paper."""
    return grid_aspect(options)


def turned_for_the_page(report: Report, options: RenderOptions) -> Report:
    """The report with across and down swapped wherever that gives larger cells on paper.

    Written with `transpose=False`, it has one layout and one numbering in every format.
    """
    if _puzzle_of(report) != "crossword":
        return report
    return turned(cast(crossword_writer.CrosswordReport, report), _with_exact_font(options))


def _json(report: Report) -> bytes:
    return (report.model_dump_json(indent=2) + "\n").encode()


def _is_only_a_count(report: Report) -> bool:
    """Such a set has no results, so it belongs to no puzzle."""
    return isinstance(report, ResultSet) and report.kind == "solutions" and not report.results


def _puzzle_of(report: Report) -> PuzzleName:
    results = (report,) if isinstance(report, Result) else report.results
    if not results:
        raise InputError("there are no results to write")
    return cast(PuzzleName, results[0].puzzle)


def _writer(puzzle: PuzzleName) -> Writer:
    match puzzle:
        case "crossword":
            return crossword_writer
        case "lumen":
            return lumen_writer
    assert_never(puzzle)


def _usable(puzzle: PuzzleName, file_format: Format, options: RenderOptions) -> RenderOptions:
    """The options that affect this format. Each of the others gets a note."""
    used = options_used(puzzle, file_format, options) | {"transpose"}
    output = f"a {file_format} poster" if "style" in used else f"{file_format} output"
    for name in options.model_dump(exclude_defaults=True, exclude=set(used)):
        note(f"the option {name.replace('_', '-')} has no effect on {output}")
    return _with_exact_font(RenderOptions(**options.model_dump(include=set(used))))


def _with_exact_font(options: RenderOptions) -> RenderOptions:
    return options.replace(font=installed_font(options.font)) if options.font else options

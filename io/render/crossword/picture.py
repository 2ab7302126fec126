"""Pictures of one grid, posters, and several grids side by side."""

from dataclasses import replace
from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.render import summaries
from gridwright.io.render.crossword import captions
from gridwright.io.render.crossword.drawing import Canvas, drawing, note_finished_size
from gridwright.io.render.crossword.sheet import CrosswordReport, PuzzleSheet, results_of
from gridwright.io.render.crossword.style import directed, styled
from gridwright.io.render.options import MM_PER_UNIT, PAPERS_MM, Format, RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import Document
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.result import ResultSet, Status

POSTER_MARGIN, POSTER_CAPTION = 0.08, 0.2
"""As shares of the paper's shorter side. The margin is wide enough for a frame or a mount."""
GAIN_WORTH_TURNING_THE_PAPER = 1.2
POSTER_PIXELS_PER_INCH, MOST_POSTER_PIXELS_A_SIDE = 300, 6000

PaperSize = tuple[float, float]


def picture(result: CrosswordResult, file_format: Format, options: RenderOptions) -> Document:
    data = {"grid": _drawing(result, options, to_cut_out=True), "format": file_format}
    return styled("picture.typ", data | {"empty": _is_empty(options)}, options)


def posters(report: CrosswordReport, options: RenderOptions) -> Document:
    """A page for each layout."""
    solved = [result for result in results_of(report) if result.placements]
    if not solved:
        raise InputError("there is no layout to draw")
    pages = [_poster(PuzzleSheet.of(result, options)) for result in solved]
    inches = max(options.paper_mm) / MM_PER_UNIT["in"]
    resolution = min(POSTER_PIXELS_PER_INCH, MOST_POSTER_PIXELS_A_SIDE / inches)
    return replace(styled("poster.typ", {"posters": pages}, options), print_ppi=resolution)


def poster_tile_mm(sheet: PuzzleSheet, paper: PaperSize) -> float:
    """The side of the largest tiles that fit between the margins and above the caption."""
    margin, (columns, rows) = POSTER_MARGIN * min(paper), Canvas.of(sheet.layout).extent
    width, height = (side - 2 * margin for side in paper)
    return min(width / columns, (height - _caption_mm(sheet, paper)) / rows)


def _caption_mm(sheet: PuzzleSheet, paper: PaperSize) -> float:
    return POSTER_CAPTION * min(paper) if sheet.result.title or sheet.subtitle else 0


def _poster(sheet: PuzzleSheet) -> dict[str, Any]:
    options, paper = sheet.options, sheet.options.paper_mm
    landscape = paper[1], paper[0]
    # A size in numbers says which side is the width. A name such as a3 does not.
    gain = poster_tile_mm(sheet, landscape) / poster_tile_mm(sheet, paper)
    if options.paper in PAPERS_MM and gain > GAIN_WORTH_TURNING_THE_PAPER:
        paper = landscape
    largest = poster_tile_mm(sheet, paper)
    if options.cell_size and options.cell_size > largest:
        raise InputError(
            f"tiles of {options.cell_size:g} mm do not fit on {options.paper} paper; "
            f"choose larger paper, or a --cell-size of at most {int(largest * 10) / 10:g}mm"
        )
    note_finished_size(sheet.layout, options.cell_size)
    return {
        "paper": paper,
        "margin": POSTER_MARGIN * min(paper),
        "caption_height": _caption_mm(sheet, paper),
        "tile": options.cell_size or largest,
        "title": directed(plain(sheet.result.title or "")),
        "subtitle": directed(sheet.subtitle),
        "grid": drawing(sheet),
    }


def comparison(results: ResultSet[CrosswordResult], options: RenderOptions) -> Document:
    solved = [result for result in results.results if result.placements]
    if not solved:
        raise InputError("there is no layout to draw: none of the results has one")
    named, summary = list(zip(captions.names(results), results.results, strict=True)), None
    if results.kind == "solutions":
        named = named[: summaries.MOST_SOLUTIONS_DRAWN]
        summary = summaries.caption_of_solutions(results, captions.limits_of(solved[0]))
    data = {
        "title": plain((results if results.kind == "puzzles" else solved[0]).title or ""),
        "summary": summary,
        "panels": [
            {
                "name": name,
                "caption": _caption(result, results.kind),
                "grid": _drawing(result, options) if result.placements else None,
            }
            for name, result in named
        ],
        "front": _front(results) if results.kind == "front" else None,
        "empty": _is_empty(options),
    }
    return styled("comparison.typ", data, options)


def _is_empty(options: RenderOptions) -> bool:
    """Only an empty grid has letters to reveal."""
    return options.empty or options.first_letters or bool(options.reveal)


def _drawing(
    result: CrosswordResult, options: RenderOptions, to_cut_out: bool = False
) -> dict[str, Any]:
    sheet = PuzzleSheet.of(result, options, with_starters=_is_empty(options))
    note_finished_size(sheet.layout, options.cell_size)
    return drawing(sheet, to_cut_out)


def _caption(result: CrosswordResult, kind: str) -> list[str]:
    """Versions and puzzles are judged by eye, so they carry none of the solver's figures."""
    verdict = captions.verdict(result, on_front=kind == "front")
    if not result.placements:
        return [verdict]
    lines = [] if kind in ("versions", "puzzles") else [captions.measures(result)]
    if kind in ("objectives", "front"):
        lines.append(verdict)
    if captions.missed(result):
        lines.append(f"{captions.count_left_out(result)}: {captions.first_few(result.left_out)}")
    return lines


def _front(results: ResultSet[CrosswordResult]) -> list[dict[str, int]]:
    return [
        {
            "number": number,
            "area": captions.area(result),
            "intersections": result.intersections or 0,
            "proved": result.status is Status.OPTIMAL,
        }
        for number, result in enumerate(results.results, start=1)
        if result.placements
    ]

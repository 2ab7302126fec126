"""Fitting a grid to its paper: the proportions that suit it, and swapping across and down."""

from gridwright.io.render.crossword.picture import poster_tile_mm
from gridwright.io.render.crossword.sheet import (
    CrosswordReport,
    PuzzleSheet,
    is_booklet,
    results_of,
)
from gridwright.io.render.crossword.worksheet import MARGIN_MM, better_orientations
from gridwright.io.render.options import RenderOptions
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.crossword.verify import instance_of
from gridwright.models.crossword.wishes import may_transpose
from gridwright.models.notes import collecting_notes

HEADER_MM = 25
LEAST_ASPECT = 1.2
"""Even on square paper, since few lists have a good layout that is exactly square."""
POSTER_GAIN_WORTH_TRANSPOSING = 1.08


def grid_aspect(options: RenderOptions) -> float:
    """The ratio of the sides of a grid that fills a page below its header."""
    width, height = (side - 2 * MARGIN_MM for side in sorted(options.paper_mm))
    return max(LEAST_ASPECT, round((height - HEADER_MM) / width, 2))


def turned(report: CrosswordReport, options: RenderOptions) -> CrosswordReport:
    """The report with each result transposed where it may be, if that makes a better page."""
    is_printed = isinstance(report, CrosswordResult) or report.kind in ("versions", "puzzles")
    results = list(results_of(report))
    pairs = {
        index: (result, _transposed(result))
        for index, result in enumerate(results)
        if options.transpose and is_printed and _is_worth_trying(result)
    }
    if not pairs:
        return report
    with collecting_notes():  # They are given when the pages are really made.
        others = results if is_booklet(report) else ()
        sheets = [
            [PuzzleSheet.of(each, options, others=others) for each in pair]
            for pair in pairs.values()
        ]
        if options.is_poster:
            better = [_better_poster(*pair) for pair in sheets]
        else:
            better = better_orientations(report, sheets, options)
    for (index, pair), choice in zip(pairs.items(), better, strict=True):
        results[index] = pair[choice]
    return results[0] if isinstance(report, CrosswordResult) else report.replace(results=results)


def _better_poster(sheet: PuzzleSheet, transposed: PuzzleSheet) -> int:
    paper = sheet.options.paper_mm
    gain = poster_tile_mm(transposed, paper) / poster_tile_mm(sheet, paper)
    return int(gain > POSTER_GAIN_WORTH_TRANSPOSING)


def _is_worth_trying(result: CrosswordResult) -> bool:
    """A square has nothing to gain, and a result without a layout has no width or height."""
    return result.width != result.height and may_transpose(instance_of(result), result)


def _transposed(result: CrosswordResult) -> CrosswordResult:
    placements = [
        placed.replace(row=placed.col, col=placed.row, direction=placed.direction.other)
        for placed in result.placements
    ]
    return result.replace(placements=placements, width=result.height, height=result.width)

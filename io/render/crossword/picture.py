"""Pictures of one grid, of several side by side, and of the trade-off between them."""

import re
from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.render.crossword import TEMPLATES, captions
from gridwright.io.render.crossword.drawing import drawing
from gridwright.io.render.crossword.left_out import first_few, how_many, missed
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.crossword.true_size import state_finished_size
from gridwright.io.render.options import MM_PER_UNIT, Format, RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import typeset
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.result import ResultSet, Status


def picture(result: CrosswordResult, file_format: Format, options: RenderOptions) -> bytes:
    data = {"grid": _drawing(result, file_format, options, to_cut_out=True)}
    return _typeset("picture.typ", data, file_format, options)


def comparison(
    results: ResultSet[CrosswordResult], file_format: Format, options: RenderOptions
) -> bytes:
    solved = [result for result in results.results if result.placements]
    if not solved:
        raise InputError("there is no layout to draw: none of the results has one")
    named = zip(captions.names(results), results.results, strict=True)
    data = {
        "title": plain(solved[0].title or ""),
        "panels": [
            {
                "name": name,
                "caption": _caption(result, results.kind),
                "grid": _drawing(result, file_format, options) if result.placements else None,
            }
            for name, result in named
        ],
        "front": _front(results) if results.kind == "front" else None,
    }
    return _typeset("comparison.typ", data, file_format, options)


def _typeset(
    template: str, data: dict[str, Any], file_format: Format, options: RenderOptions
) -> bytes:
    looks = {
        "empty": options.empty or bool(options.reveal),  # Only an empty grid has any to reveal.
        "format": file_format,
        "cell_size": _true_cell_size(file_format, options),
    }
    made = typeset(TEMPLATES / template, data | looks, file_format)
    return _for_a_cutter(made) if file_format is Format.SVG else made


def _for_a_cutter(svg: bytes) -> bytes:
    """Groups get their labels as ids, and the size is in mm, since programs disagree on pt."""

    def in_mm(length: re.Match[bytes]) -> bytes:
        return b'%s="%.3fmm"' % (length[1], float(length[2]) * MM_PER_UNIT["in"] / 72)

    svg = re.sub(rb'(width|height)="([\d.]+)pt"', in_mm, svg, count=2)
    return svg.replace(b"data-typst-label=", b"id=")


def _true_cell_size(file_format: Format, options: RenderOptions) -> float | None:
    return None if file_format is Format.PNG else options.cell_size


def _drawing(
    result: CrosswordResult, file_format: Format, options: RenderOptions, to_cut_out: bool = False
) -> dict[str, Any]:
    sheet = PuzzleSheet.as_asked(result, options)
    state_finished_size(sheet.layout, _true_cell_size(file_format, options))
    return drawing(sheet, to_cut_out)


def _caption(result: CrosswordResult, kind: str) -> list[str]:
    """Versions are there to be chosen by eye, so they carry none of the solver's figures."""
    verdict = captions.verdict(result, on_front=kind == "front")
    if not result.placements:
        return [verdict]
    lines = [] if kind == "versions" else [captions.measures(result), verdict]
    if missed(result):
        lines.append(f"{how_many(result)}: {first_few(result.left_out)}")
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

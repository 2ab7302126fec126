"""Worksheets, booklets and their answer keys as a PDF.

This module says what goes on the pages. Only typst can measure text, so templates/plan.typ
decides how it is arranged.
"""

from collections.abc import Callable, Sequence
from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.render.crossword.drawing import drawing, note_finished_size
from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.sheet import (
    CrosswordReport,
    PuzzleSheet,
    is_booklet,
    sheets_to_print,
)
from gridwright.io.render.crossword.style import directed, styled
from gridwright.io.render.options import RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import Document
from gridwright.models.crossword.fields import decoded
from gridwright.models.geometry import Direction

MARGIN_MM = 13
LARGEST_IN_PRINT_M2 = 25
"""About 500 pages of A4, and as many for the key."""


def worksheets(report: CrosswordReport, options: RenderOptions) -> Document:
    """A worksheet for each result, and then their keys."""
    sheets = sheets_to_print(report, options)
    for sheet in sheets:
        _check_true_size(sheet, options.cell_size)
        note_finished_size(sheet.layout, options.cell_size)
    return _document(report, [_puzzle([sheet]) for sheet in sheets], options)


def better_orientations(
    report: CrosswordReport, pairs: Sequence[Sequence[PuzzleSheet]], options: RenderOptions
) -> list[int]:
    """For each pair of a sheet and its transpose, the index of the one with the better page."""
    return list(_document(report, [_puzzle(pair) for pair in pairs], options).answer())


def _check_true_size(sheet: PuzzleSheet, cell_mm: float | None) -> None:
    if cell_mm and (area := sheet.layout.box.area * (cell_mm / 1000) ** 2) > LARGEST_IN_PRINT_M2:
        raise InputError(
            f"cells of {cell_mm:g} mm would take {area:,.0f} m² of paper, and the limit is "
            f"{LARGEST_IN_PRINT_M2}; choose smaller cells, or write .svg"
        )


def _document(
    report: CrosswordReport, puzzles: list[dict[str, Any]], options: RenderOptions
) -> Document:
    data = {
        "margin": MARGIN_MM,
        "key": options.key,
        "booklet": is_booklet(report),
        "cover": directed(plain(report.title)) if is_booklet(report) and report.title else None,
        "puzzles": puzzles,
    }
    return styled("worksheet.typ", data, options)


def _puzzle(orientations: Sequence[PuzzleSheet]) -> dict[str, Any]:
    sheet = orientations[0]
    return {
        "title": directed(sheet.title),
        "subtitle": directed(sheet.subtitle),
        "instructions": directed(sheet.own_instructions),
        "number": sheet.number,
        "version": sheet.version,
        "language": sheet.language,
        "direction": sheet.text_direction,
        "labels": sheet.labels,
        "fill_in": sheet.is_fill_in,
        "word_bank": _word_bank(sheet),
        "left_out": sheet.left_out,
        "orientations": [_orientation(each) for each in orientations],
    }


def _orientation(sheet: PuzzleSheet) -> dict[str, Any]:
    def clue(slot: Slot) -> dict[str, Any]:
        return directed(sheet.clue(slot)) | {
            "enumeration": slot.enumeration,
            "picture": slot.picture and _picture(slot.picture),
        }

    def answer(slot: Slot) -> dict[str, Any]:
        return directed(slot.entry) | {"enumeration": None, "picture": None}

    return {
        "grid": drawing(sheet),
        "clues": [] if sheet.is_fill_in else _across_and_down(sheet, clue),
        "answers": [] if sheet.is_fill_in else _across_and_down(sheet, answer),
    }


def _picture(uri: str) -> str:
    """The picture inside an SVG, since typst cannot decode a data URI itself."""
    picture = decoded(uri)
    size = f'width="{picture.width}" height="{picture.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{uri}"/></svg>'


def _across_and_down(
    sheet: PuzzleSheet, describe: Callable[[Slot], dict[str, Any]]
) -> list[dict[str, Any]]:
    numbers = sheet.layout.numbers
    return [
        {
            "heading": sheet.label(direction),
            "items": [describe(slot) | {"number": numbers[slot.start]} for slot in slots],
        }
        for direction in Direction
        if (slots := sheet.layout.running(direction))
    ]


def _word_bank(sheet: PuzzleSheet) -> list[dict[str, Any]]:
    return [
        {"heading": heading, "items": [directed(sheet.bank_word(slot)) for slot in slots]}
        for heading, slots in sheet.word_bank()
    ]

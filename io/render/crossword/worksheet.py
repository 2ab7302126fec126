"""Worksheets and their answer keys as a PDF.

This module says what goes on the pages. Only typst can measure text, so templates/plan.typ
decides how it is arranged.
"""

from collections.abc import Callable, Sequence
from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.render.crossword import TEMPLATES
from gridwright.io.render.crossword.captions import version_letter
from gridwright.io.render.crossword.drawing import drawing
from gridwright.io.render.crossword.labels import labels_in
from gridwright.io.render.crossword.left_out import missed
from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.crossword.true_size import check_printable, state_finished_size
from gridwright.io.render.options import RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import ask, typeset
from gridwright.models.crossword.letters import reads_right_to_left
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.geometry import Direction

MARGIN_MM = 13
HEADER_MM = 25


def grid_aspect(options: RenderOptions) -> float:
    """The shape of a grid that fills a page below its header."""
    width, height = (side - 2 * MARGIN_MM for side in sorted(options.paper_mm))
    return max(1.1, round((height - HEADER_MM) / width, 2))


def worksheets(results: Sequence[CrosswordResult], options: RenderOptions) -> bytes:
    """A worksheet for each result, lettered if there are several, and then their keys."""
    versions = [
        _printed(result, options) | {"letter": version_letter(index) if len(results) > 1 else None}
        for index, result in enumerate(results)
        if result.placements
    ]
    if not versions:
        raise InputError("there is no layout to print")
    return typeset(TEMPLATES / "worksheet.typ", _document(versions, options), "pdf")


def turned(result: CrosswordResult, options: RenderOptions) -> CrosswordResult:
    """The result or its transpose, whichever makes the better worksheet."""
    if not (options.transpose and _may_transpose(result)):
        return result
    both = [result, _transposed(result)]
    version = _version(result, [PuzzleSheet.as_asked(each, options) for each in both])
    is_better_turned: bool = ask(TEMPLATES / "worksheet.typ", _document([version], options))
    return both[is_better_turned]


def _may_transpose(result: CrosswordResult) -> bool:
    """A square has nothing to gain, and each of the others says which way is across."""
    wishes = result.wishes
    is_fixed = wishes.frame or wishes.pin or result.shape or result.rules
    is_tied = result.limits.box or result.limits.kept is not None
    return not (is_fixed or is_tied or result.width == result.height)


def _transposed(result: CrosswordResult) -> CrosswordResult:
    placements = [
        placed.replace(row=placed.col, col=placed.row, direction=placed.direction.other)
        for placed in result.placements
    ]
    return result.replace(placements=placements, width=result.height, height=result.width)


def _printed(result: CrosswordResult, options: RenderOptions) -> dict[str, Any]:
    sheet = PuzzleSheet.to_solve(turned(result, options), options)
    check_printable(sheet.layout, options.cell_size)
    state_finished_size(sheet.layout, options.cell_size)
    return _version(result, [sheet])


def _document(versions: list[dict[str, Any]], options: RenderOptions) -> dict[str, Any]:
    return {
        "paper": options.paper_mm,
        "margin": MARGIN_MM,
        "versions": versions,
        "cell_size": options.cell_size,
        "large_print": options.large_print,
    }


def _version(result: CrosswordResult, orientations: Sequence[PuzzleSheet]) -> dict[str, Any]:
    sheet = orientations[0]
    return {
        "title": _text(sheet.title),
        "letter": None,
        "language": sheet.language,
        "direction": sheet.text_direction,
        "labels": labels_in(sheet.language),
        "fill_in": sheet.is_fill_in,
        "word_bank": _word_bank(sheet),
        "left_out": [plain(entry) for entry in missed(result)],
        "orientations": [_orientation(each) for each in orientations],
    }


def _orientation(sheet: PuzzleSheet) -> dict[str, Any]:
    def clue(slot: Slot) -> dict[str, Any]:
        return _text(sheet.clue(slot)) | {"enumeration": slot.enumeration}

    return {
        "grid": drawing(sheet),
        "clues": [] if sheet.is_fill_in else _across_and_down(sheet, clue),
        "answers": [] if sheet.is_fill_in else _across_and_down(sheet, lambda s: _text(s.entry)),
    }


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
        {"heading": heading, "items": [_text(sheet.bank_word(slot)) for slot in slots]}
        for heading, slots in sheet.word_bank()
    ]


def _text(text: str) -> dict[str, Any]:
    """A text with its direction, which is that of its first letter, as in a browser."""
    first_letter = next(filter(str.isalpha, text), "")
    return {"text": text, "direction": "rtl" if reads_right_to_left(first_letter) else "ltr"}

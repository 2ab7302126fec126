"""Pictures of one grid, of several side by side, and of the trade-off between them."""

from typing import Any

from gridwright.io.errors import InputError
from gridwright.io.render.crossword import TEMPLATES, captions
from gridwright.io.render.crossword.drawing import drawing
from gridwright.io.render.crossword.sheet import Sheet
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import typeset
from gridwright.models.crossword.schema import CrosswordResult
from gridwright.models.result import ResultSet, Status


def picture(result: CrosswordResult, file_format: Format, options: RenderOptions) -> bytes:
    data = {
        "grid": drawing(Sheet.as_asked(result, options)),
        "empty": _is_empty(options),
        "format": file_format,
    }
    return typeset(TEMPLATES / "picture.typ", data, file_format)


def comparison(
    results: ResultSet[CrosswordResult], file_format: Format, options: RenderOptions
) -> bytes:
    solved = [result for result in results.results if result.placements]
    if not solved:
        raise InputError("there is no layout to draw: none of the results has one")
    named = zip(captions.names(results), results.results, strict=True)
    on_front = results.kind == "front"
    data = {
        "title": plain(solved[0].title or ""),
        "panels": [_panel(name, result, on_front, options) for name, result in named],
        "front": _front(results) if on_front else None,
        "empty": _is_empty(options),
        "format": file_format,
    }
    return typeset(TEMPLATES / "comparison.typ", data, file_format)


def _is_empty(options: RenderOptions) -> bool:
    """Only an empty grid has anything to reveal."""
    return options.empty or bool(options.reveal)


def _panel(
    name: str, result: CrosswordResult, on_front: bool, options: RenderOptions
) -> dict[str, Any]:
    if not result.placements:
        return {"name": name, "grid": None, "caption": [captions.verdict(result)]}
    caption = [captions.measures(result), captions.verdict(result, on_front)]
    if result.left_out:
        caption.append(f"LEFT OUT: {', '.join(map(plain, result.left_out))}")
    return {"name": name, "grid": drawing(Sheet.as_asked(result, options)), "caption": caption}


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

"""A room's heat map as SVG, PNG or PDF. templates/heatmap.typ does the drawing."""

from functools import cache
from typing import Any

from gridwright.io.render import summaries
from gridwright.io.render.lumen import TEMPLATES
from gridwright.io.render.lumen.view import (
    DARK,
    WALL,
    RoomReport,
    RoomView,
    hex_code,
    views_to_draw,
)
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import Document
from gridwright.models.lumen.schema import CANDLE, NO_CANDLE, RoomResult
from gridwright.models.result import ResultSet, Status


def heat_map(report: RoomReport) -> Document:
    """One map for each result. A front is drawn as a curve, beside the map of its last point."""
    curve = summary = None
    views = views_to_draw(report)
    if isinstance(report, ResultSet) and report.kind == "front":
        curve = [_point(result) for result in report.results if result.status.solved] or None
    if isinstance(report, ResultSet) and report.kind == "solutions":
        views = views[: summaries.MOST_SOLUTIONS_DRAWN]
        summary = summaries.caption_of_solutions(report)
    first = views[0]
    data = {
        "title": plain(first.room.title) if first.room.title else None,
        "maps": [_map(view) for view in views],
        "curve": curve,
        "summary": summary,
        "rules": plain(first.result.rules) if first.result.rules else None,
        "key": [(level, hex_code(first.colour(level))) for level in first.key_levels()],
        "min-level": first.room.min_level,
        "dark": hex_code(DARK),
        "wall": hex_code(WALL),
    }
    return Document(TEMPLATES / "heatmap.typ", data)


def _map(view: RoomView) -> dict[str, Any]:
    colour = cache(view.colour)
    return {
        "heading": view.heading(),
        "summary": view.summary(),
        "levels": view.levels,
        "pixels": [part for line in view.levels for level in line for part in colour(level)],
        "candles": view.room.cells(CANDLE),
        "added": sorted(view.added),
        "no-candle": view.room.cells(NO_CANDLE),
    }


def _point(result: RoomResult) -> dict[str, Any]:
    return {
        "candles": len(result.added) if result.budget is None else result.budget,
        "lit": result.value or 0,
        "proved": result.status is Status.OPTIMAL,
    }

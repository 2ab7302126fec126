"""A room's heat map as SVG, PNG or PDF. templates/heatmap.typ does the drawing."""

from functools import cache
from typing import Any

from gridwright.io.render.lumen import TEMPLATES
from gridwright.io.render.lumen.view import DARK, WALL, RoomReport, RoomView, hex_code
from gridwright.io.render.terminal import plain
from gridwright.io.render.typeset import TypesetFormat, typeset
from gridwright.models.lumen.schema import CANDLE, NO_CANDLE, RoomResult
from gridwright.models.result import Status


def heat_map(report: RoomReport, format: TypesetFormat) -> bytes:  # noqa: A002
    """One map for each result. A front is drawn as a curve, beside the map of its last point."""
    results = (report,) if isinstance(report, RoomResult) else report.results
    curve = None
    if not isinstance(report, RoomResult) and report.kind == "front":
        curve = [_point(result) for result in results if result.status.solved] or None
        results = results[-1:]
    views = [RoomView(result) for result in results]
    first = views[0]
    data = {
        "title": plain(first.room.title) if first.room.title else None,
        "maps": [_map(view) for view in views],
        "curve": curve,
        "rules": plain(first.result.rules) if first.result.rules else None,
        "key": [(level, hex_code(first.colour(level))) for level in first.key_levels()],
        "min-level": first.room.min_level,
        "dark": hex_code(DARK),
        "wall": hex_code(WALL),
    }
    return typeset(TEMPLATES / "heatmap.typ", data, format)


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

"""A room's result for the terminal, as text and as CSV."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.table import Table
from rich.text import Text

from gridwright.io.render.lumen.view import RoomReport, RoomView, hex_code, views_to_draw
from gridwright.io.render.summaries import count_of_solutions
from gridwright.io.render.terminal import as_text, plain
from gridwright.models.lumen.schema import CANDLE, NO_CANDLE, WALL, Objective, RoomResult
from gridwright.models.result import ResultSet

_ADDED = "+"
_DARK = "."
_ADDED_STYLE = "bold #ffffff on #0072b2"
_CANDLE_STYLE = "bold #000000 on #ffffff"


def display(report: RoomReport) -> RenderableType:
    """Heat maps in colour. Every cell also has a sign, so they can be read without it."""
    if isinstance(report, RoomResult):
        return _HeatMap(RoomView(report))
    maps = [part for view in views_to_draw(report) for part in (_HeatMap(view), "")]
    return Group(*maps, _overview(report))


def text(report: RoomReport) -> str:
    """For a count, the number alone. Otherwise the room with its added candles, and a summary."""
    if isinstance(report, ResultSet):
        return "\n".join([*map(_marked_room, views_to_draw(report)), as_text(_overview(report))])
    view = RoomView(report)
    return f"{report.value}\n" if view.is_a_count else _marked_room(view)


def candles_csv(report: RoomReport) -> str:
    """A line for each added candle. In a set, each line starts with its result's number."""
    if isinstance(report, RoomResult):
        lines = ["row,col", *(f"{candle.row},{candle.col}" for candle in report.added)]
    else:
        lines = ["result,row,col"] + [
            f"{number},{candle.row},{candle.col}"
            for number, result in enumerate(report.results, start=1)
            for candle in result.added
        ]
    return "\n".join(lines) + "\n"


def _overview(report: ResultSet[RoomResult]) -> RenderableType:
    return Text(count_of_solutions(report)) if report.kind == "solutions" else _table(report)


def _marks(view: RoomView) -> Iterator[list[tuple[str, int | None]]]:
    """Row by row, each cell's symbol and level. Added candles and dark floor get their own."""
    for row, (symbols, levels) in enumerate(zip(view.room.rows, view.levels, strict=True)):
        marks = list(zip(symbols, levels, strict=True))
        for col, (symbol, level) in enumerate(marks):
            if (row, col) in view.added:
                marks[col] = _ADDED, level
            elif level is not None and view.is_dark(level) and symbol != CANDLE:
                marks[col] = _DARK, level
        yield marks


def _marked_room(view: RoomView) -> str:
    rows = [" ".join(symbol for symbol, _ in marks) for marks in _marks(view)]
    names = {
        _ADDED: "added candle",
        CANDLE: "candle",
        _DARK: "dark",
        WALL: "wall",
        NO_CANDLE: "holds no candle",
    }
    legend = [f"{sign} {name}" for sign, name in names.items() if any(sign in row for row in rows)]
    return "\n".join([_heading(view), *rows, "   ".join(legend), view.summary(), ""])


def _heading(view: RoomView) -> str:
    return f"{plain(view.room.title)}: {view.heading()}" if view.room.title else view.heading()


def _table(report: ResultSet[RoomResult]) -> Table:
    is_front = report.kind == "front"
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("budget" if is_front else "objective", justify="right" if is_front else "left")
    for name in ("added", "lit", "dark"):
        table.add_column(name, justify="right")
    table.add_column("status")
    has_own = not all(isinstance(result.objective, Objective) for result in report.results)
    scores = ("value", "bound") if has_own else ("bound",)
    for name in scores:
        table.add_column(name, justify="right")
    for view in map(RoomView, report.results):
        result = view.result
        first = view.room.budget if is_front else result.objective
        row = first, len(view.added), view.lit, view.dark, result.status
        entries = *row, *(getattr(result, name) for name in scores)
        table.add_row(*(Text("-" if entry is None else plain(str(entry))) for entry in entries))
    return table


class _HeatMap:
    """Draws its cells as wide as the terminal allows."""

    def __init__(self, view: RoomView) -> None:
        self._view = view
        self._style = cache(self._style_of)

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        view = self._view
        roomy = len(str(view.room.strength)) + 1
        cell_width = min(roomy, options.max_width // view.room.box.width)
        yield Text(_heading(view), style="bold")
        if cell_width:
            yield from (self._row(marks, cell_width) for marks in _marks(view))
            yield self._legend(roomy)
        else:
            yield Text("The map is wider than this terminal. To see it, add: -o room.png")
        yield Text(view.summary())

    def _row(self, marks: list[tuple[str, int | None]], width: int) -> Text:
        row = Text(no_wrap=True)
        for (symbol, level), run in groupby(marks):
            row.append(_sign(symbol, level, width) * len(list(run)), self._style(symbol, level))
        return row

    def _legend(self, width: int) -> Text:
        view = self._view
        legend = Text("level ")
        legend.append(self._row([("", level) for level in view.key_levels()], width))
        entries = [(_DARK, 0, "dark"), (CANDLE, None, "candle"), (_ADDED, None, "added")]
        for symbol, level, name in [*entries, (WALL, None, "wall")]:
            legend.append("  ").append(self._row([(symbol, level)], 2)).append(f" {name}")
        return legend

    def _style_of(self, symbol: str, level: int | None) -> str:
        if symbol in (_ADDED, CANDLE):
            return _ADDED_STYLE if symbol == _ADDED else _CANDLE_STYLE
        ink = "#b8bcc8" if symbol in (WALL, _DARK) else "#000000"
        return f"{ink} on {hex_code(self._view.colour(level))}"


def _sign(symbol: str, level: int | None, width: int) -> str:
    """Lit floor shows its level, or a star if that has too many digits."""
    if symbol == WALL:
        return WALL * width
    sign = symbol if symbol in (_ADDED, CANDLE, _DARK) else str(level)
    return (sign if len(sign) <= width else "*").rjust(width)

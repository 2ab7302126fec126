"""Crosswords for a terminal: grids, what is known of them, and tables that compare them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from operator import itemgetter

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

from gridwright.io.render import summaries
from gridwright.io.render.crossword import captions
from gridwright.io.render.crossword.captions import chose_words, count_left_out, first_few, missed
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.terminal import plain, unbroken
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import CrosswordResult, Objective
from gridwright.models.geometry import Cell
from gridwright.models.result import ResultSet, Status

EMPTY_CELL = "·"
BLANK_CELL = "␣"
GAP = 5
"""Columns between grids that stand side by side."""
LEFT_TO_RIGHT_MARK = "\u200e"

STATUS_STYLES = {
    Status.OPTIMAL: "green",
    Status.FEASIBLE: "yellow",
    Status.INFEASIBLE: "red",
    Status.UNKNOWN: "red",
}


def display(report: CrosswordResult | ResultSet[CrosswordResult]) -> RenderableType:
    if isinstance(report, CrosswordResult):
        return _one(report)
    return _solutions(report) if report.kind == "solutions" else _several(report)


def _one(result: CrosswordResult) -> RenderableType:
    verdict = Text(captions.verdict(result), STATUS_STYLES[result.status])
    if not result.placements:
        return Text.assemble("No layout: ", verdict)
    was_solved_for = result.value is not None  # A typed grid has no objective or status to show.
    return Group(
        _SideBySide([_grid_lines(NumberedGrid.of(result))]),
        Text(),
        Text(captions.measures(result)),
        *([Text.assemble(f"{captions.goal(result)}: ", verdict)] if was_solved_for else []),
        *_notes(result),
    )


def _several(results: ResultSet[CrosswordResult]) -> RenderableType:
    named = list(zip(captions.names(results), results.results, strict=True))
    grids = [
        [Text(name, "bold"), Text(), *_grid_lines(NumberedGrid.of(result))]
        for name, result in named
        if result.placements
    ]
    drawn: list[RenderableType] = [_SideBySide(grids), Text()] if grids else []
    return Group(
        *drawn,
        _scores(named, on_front=results.kind == "front"),
        *(Text.assemble(f"{name}. ", note) for name, result in named for note in _notes(result)),
    )


def _solutions(results: ResultSet[CrosswordResult]) -> RenderableType:
    """There may be thousands, so each has its measures above it, and there is no table."""
    grids = [
        [Text(name, "bold"), Text(captions.measures(result)), *_grid_lines(NumberedGrid.of(result))]
        for name, result in zip(captions.names(results), results.results, strict=True)
    ]
    limits = captions.limits_of(results.results[0])
    return Group(_SideBySide(grids), Text(), Text(summaries.count_of_solutions(results, limits)))


def _grid_lines(layout: NumberedGrid) -> list[Text]:
    uses = Counter(cell for slot in layout.slots for cell in slot.cells)
    cell_width = max(map(cell_len, layout.letters.values()))
    # The grid is mirrored already. The marks stop an editor or a terminal from mirroring it back.
    mark = LEFT_TO_RIGHT_MARK if layout.right_to_left else ""

    def draw(symbol: str) -> str:
        return mark + set_cell_size(symbol, cell_width)

    def symbol_and_style(cell: Cell) -> tuple[str, str]:
        letter = layout.letters.get(cell)
        if letter is None:
            return outside if layout.is_outside_the_shape(cell) else empty
        if letter == BLANK:
            return draw(BLANK_CELL), "dim"
        if cell not in layout.own_cells:
            return draw(letter), "dim"
        return draw(letter), "bold cyan" if uses[cell] > 1 else "bold"

    outside, empty = (draw(" "), "dim"), (draw(EMPTY_CELL), "dim")
    rows = [[symbol_and_style(layout.as_seen(cell)) for cell in row] for row in layout.rows()]

    # One piece for each run of a style, since rich is slow over a large grid cell by cell.
    runs = (groupby(row, key=itemgetter(1)) for row in rows)
    return [
        Text(" ").join(Text(" ".join(symbol for symbol, _ in run), style) for style, run in row)
        for row in runs
    ]


def _notes(result: CrosswordResult) -> Iterator[Text]:
    if fillers := [placed.entry for placed in result.placements if placed.filler]:
        yield Text(f"Fillers: {first_few(fillers)}")
    if result.left_out:
        # Under the other objectives, the command names them on standard error.
        names = f": {first_few(result.left_out)}" if chose_words(result) else ""
        yield Text(count_left_out(result) + names, "bold red" if missed(result) else "")
    if result.tiles:
        yield _tiles(result.tiles)


def _tiles(tiles: Mapping[str, int]) -> Text:
    counts = " ".join(f"{plain(letter)}×{count}" for letter, count in tiles.items())
    return Text(f"{sum(tiles.values())} tiles: {counts}")


def _scores(named: Sequence[tuple[str, CrosswordResult]], on_front: bool) -> Table:
    results = [result for _, result in named]
    figures = [_figures(result) if result.placements else {} for result in results]
    headers = dict.fromkeys(header for row in figures for header in row)
    if len({row["words"] for row in figures if row}) == 1 and not any(map(chose_words, results)):
        del headers["words"]
    rows = [
        [
            Text(name),
            *(Text(str(row.get(header, "-"))) for header in headers),
            Text(captions.status(result, on_front), STATUS_STYLES[result.status]),
            Text(captions.bound(result) or "-"),
        ]
        for (name, result), row in zip(named, figures, strict=True)
    ]
    numbers = [Column(Text(header), justify="right") for header in headers]
    table = Table(Column(no_wrap=True), *numbers, "status", "bound", box=box.SIMPLE_HEAD)
    table.show_edge = table.pad_edge = False
    for row in rows:
        table.add_row(*row)
    return unbroken(table)


def _figures(result: CrosswordResult) -> dict[str, object]:
    """A layout's measures by their headers, and the values of its objectives."""
    figures: dict[str, object] = {
        "words": len(result.placements),
        "area": captions.area(result),
        "intersections": result.intersections,
        "size": captions.size(result),
    }
    for name, value in summaries.values(result).items():
        if name != Objective.SIDE:
            figures.setdefault(name, value)
    return figures


@dataclass(frozen=True)
class _SideBySide:
    """Blocks of lines, side by side as far as they fit. A block is never wrapped."""

    blocks: Sequence[Sequence[Text]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for index, row in enumerate(self._rows(options.max_width)):
            if index:
                yield Segment.line()
            widths = [_width(block) + GAP for block in row]
            for *lines, last in zip_longest(*row, fillvalue=Text()):
                for line, width in zip(lines, widths, strict=False):
                    yield from line.render(console)
                    yield Segment(" " * (width - line.cell_len))
                yield from last.render(console, end="\n")

    def _rows(self, max_width: int) -> list[list[Sequence[Text]]]:
        rows: list[list[Sequence[Text]]] = []
        width_left = 0
        for block in self.blocks:
            if _width(block) > width_left:
                rows.append([])
                width_left = max_width
            rows[-1].append(block)
            width_left -= _width(block) + GAP
        return rows


def _width(block: Sequence[Text]) -> int:
    return max(line.cell_len for line in block)

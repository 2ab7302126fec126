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

from gridwright.io.render.crossword import captions
from gridwright.io.render.crossword.numbered_grid import NumberedGrid
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import CrosswordResult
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
    return _one(report) if isinstance(report, CrosswordResult) else _several(report)


def _one(result: CrosswordResult) -> RenderableType:
    verdict = Text(captions.verdict(result), STATUS_STYLES[result.status])
    if not result.placements:
        return Text.assemble("No layout: ", verdict)
    return Group(
        _SideBySide([_grid_lines(NumberedGrid.of(result))]),
        Text(),
        Text(captions.measures(result)),
        Text.assemble(f"{captions.goal(result)}: ", verdict),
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


def _grid_lines(layout: NumberedGrid) -> list[Text]:
    uses = Counter(cell for slot in layout.slots for cell in slot.cells)
    cell_width = max(map(cell_len, layout.letters.values()))
    # The grid is mirrored already. The marks stop an editor or a terminal from mirroring it back.
    mark = LEFT_TO_RIGHT_MARK if layout.right_to_left else ""

    def draw(symbol: str) -> str:
        return mark + set_cell_size(symbol, cell_width)

    rows = [[(draw(EMPTY_CELL), "dim")] * layout.box.width for _ in range(layout.box.height)]
    for cell, letter in layout.letters.items():
        row, col = layout.as_seen(cell)
        style = "bold cyan" if uses[cell] > 1 else "bold"
        rows[row][col] = (draw(BLANK_CELL), "dim") if letter == BLANK else (draw(letter), style)

    # One piece for each run of a style, since rich is slow over a large grid cell by cell.
    runs = (groupby(row, key=itemgetter(1)) for row in rows)
    return [
        Text(" ").join(Text(" ".join(symbol for symbol, _ in run), style) for style, run in row)
        for row in runs
    ]


def _notes(result: CrosswordResult) -> Iterator[Text]:
    if result.left_out:
        total = len(result.left_out) + len(result.placements)
        words = ", ".join(map(plain, result.left_out))
        yield Text(f"LEFT OUT, {len(result.left_out)} of {total} words: {words}", "bold red")
    if result.tiles:
        yield _tiles(result.tiles)


def _tiles(tiles: Mapping[str, int]) -> Text:
    counts = " ".join(f"{plain(letter)}×{count}" for letter, count in tiles.items())
    return Text(f"{sum(tiles.values())} tiles: {counts}")


def _scores(named: Sequence[tuple[str, CrosswordResult]], on_front: bool) -> Table:
    numbers = [Column(header, justify="right") for header in ("area", "intersections", "size")]
    table = Table("", *numbers, "status", "bound", box=box.SIMPLE_HEAD)
    table.show_edge = table.pad_edge = False
    for column in table.columns:
        column.overflow = "fold"  # In a narrow terminal, a number must not lose its last digits.
    for name, result in named:
        scores = [captions.area(result), result.intersections, captions.size(result)]
        table.add_row(
            name,
            *(str(score) if result.placements else "-" for score in scores),
            Text(captions.status(result, on_front), STATUS_STYLES[result.status]),
            captions.bound(result) or "-",
        )
    return table


@dataclass(frozen=True)
class _SideBySide:
    """Blocks of lines, as many abreast as fit. A block that is too wide is still never wrapped."""

    blocks: Sequence[Sequence[Text]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for index, shelf in enumerate(self._shelves(options.max_width)):
            if index:
                yield Segment.line()
            widths = [_width(block) + GAP for block in shelf]
            for *lines, last in zip_longest(*shelf, fillvalue=Text()):
                for line, width in zip(lines, widths, strict=False):
                    yield from line.render(console)
                    yield Segment(" " * (width - line.cell_len))
                yield from last.render(console, end="\n")

    def _shelves(self, max_width: int) -> list[list[Sequence[Text]]]:
        shelves: list[list[Sequence[Text]]] = []
        room = 0
        for block in self.blocks:
            if _width(block) > room:
                shelves.append([])
                room = max_width
            shelves[-1].append(block)
            room -= _width(block) + GAP
        return shelves


def _width(block: Sequence[Text]) -> int:
    return max(line.cell_len for line in block)

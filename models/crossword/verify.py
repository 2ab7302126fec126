"""The rules of a crossword layout, checked in plain Python that shares nothing with a solver."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from gridwright.models.crossword.letters import BLANK, graphemes
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Objective, Placement
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Status

Grid = dict[Cell, str]


def verify(puzzle: Crossword, result: CrosswordResult) -> list[str]:
    """Every rule or wish that the result breaks, and every false figure in it. None if valid."""
    if not result.placements:
        return ["the result holds no layout"]
    grid = result.grid()
    size = Box(max(cell.col for cell in grid) + 1, max(cell.row for cell in grid) + 1)
    return [
        *_each_word_is_placed_once(puzzle, result),
        *_shared_cells_agree(result.placements),
        *_every_run_is_a_word(grid, result.placements),
        *_all_cells_connect(grid),
        *_shape_is_as_wished(puzzle, size),
        *_crossings_are_as_wished(puzzle, result.placements),
        *_pins_hold(puzzle, result.placements),
        *_figures_are_true(result, grid, size),
        *_status_is_consistent(result),
    ]


def settings_of(result: CrosswordResult) -> dict[str, Any]:
    """The options and wishes that the result records, and that a word list does not."""
    settings = result.model_dump(include={"language", "spaces"}, exclude_defaults=True)
    return settings | result.wishes.model_dump(exclude_defaults=True)


def instance_of(result: CrosswordResult) -> Crossword:
    """The instance that a saved layout implies, to verify it without its word list."""
    entries = [placement.entry for placement in result.placements] + list(result.left_out)
    return Crossword.model_validate(
        result.model_dump(include={"language", "spaces", "wishes"}) | {"words": entries}
    )


def _each_word_is_placed_once(puzzle: Crossword, result: CrosswordResult) -> Iterator[str]:
    missing = Counter("".join(answer) for answer in puzzle.answers)
    for placement in result.placements:
        missing[placement.word] -= 1
        if missing[placement.word] < 0:
            listed = graphemes(placement.word) in puzzle.answers
            fault = "is placed too often" if listed else "is not in the list"
            yield f"{placement.word} at {Cell(placement.row, placement.col)} {fault}"
    declared = Counter("".join(puzzle.spell(entry)) for entry in result.left_out)
    excused = declared if puzzle.wishes.best_effort else Counter()
    for word in missing - excused:
        yield f"{word} is not placed"
    for word in declared - +missing:
        yield f"{word} is listed as left out, but is not"


def _shared_cells_agree(placements: tuple[Placement, ...]) -> Iterator[str]:
    letters: Grid = {}
    used: set[tuple[Cell, Direction]] = set()
    for placement in placements:
        for cell, letter in placement.letters().items():
            if (cell, placement.direction) in used:
                yield f"two {placement.direction} words overlap at {cell}"
            elif letters.get(cell, letter) != letter:
                yield f"two letters, {letters[cell]} and {letter}, are at {cell}"
            elif cell in letters and letter == BLANK:
                yield f"two words cross in a blank at {cell}"
            letters[cell] = letter
            used.add((cell, placement.direction))


def _every_run_is_a_word(grid: Grid, placements: tuple[Placement, ...]) -> Iterator[str]:
    placed = {(Cell(p.row, p.col), p.direction, len(graphemes(p.word))) for p in placements}
    runs = set()
    for start in sorted(grid):
        for direction in Direction:
            if start.step(direction, -1) in grid:
                continue
            run: list[str] = []
            while start.step(direction, len(run)) in grid:
                run.append(grid[start.step(direction, len(run))])
            runs.add((start, direction, len(run)))
            if len(run) > 1 and (start, direction, len(run)) not in placed:
                yield f"touching letters make {''.join(run)} {direction} at {start}, not a word"
    for start, direction, _ in sorted(placed - runs):
        yield f"the {direction} word at {start} runs on into other letters"


def _all_cells_connect(grid: Grid) -> Iterator[str]:
    unreached = set(grid)
    frontier = [min(grid)]
    while frontier:
        cell = frontier.pop()
        if cell in unreached:
            unreached.remove(cell)
            frontier += [cell.step(way, distance) for way in Direction for distance in (-1, 1)]
    if unreached:
        yield f"the letters at {min(unreached)} are not connected to those at {min(grid)}"


def _shape_is_as_wished(puzzle: Crossword, size: Box) -> Iterator[str]:
    frame, max_aspect = puzzle.wishes.frame, puzzle.wishes.max_aspect
    if frame and not frame.holds(size):
        yield f"the grid is {size}, which does not fit the frame {frame}"
    if max_aspect and min(size) > 0 and size.aspect > max_aspect:
        yield f"the grid is {size}, thinner than the aspect limit {max_aspect:g}"


def _copies(puzzle: Crossword, index: int, placements: tuple[Placement, ...]) -> list[Placement]:
    return [p for p in placements if graphemes(p.word) == puzzle.answers[index]]


def _crossings_are_as_wished(puzzle: Crossword, placements: tuple[Placement, ...]) -> Iterator[str]:
    for names, (first, second) in zip(puzzle.wishes.cross, puzzle.crossed_pairs, strict=True):
        if not any(
            one.direction is not other.direction and one.letters().keys() & other.letters().keys()
            for one in _copies(puzzle, first, placements)
            for other in _copies(puzzle, second, placements)
        ):
            yield f"{names[0]} and {names[1]} do not cross"


def _pins_hold(puzzle: Crossword, placements: tuple[Placement, ...]) -> Iterator[str]:
    for index, pin in puzzle.pinned:
        if not any(
            copy.direction is pin.direction and pin.cell in (None, (copy.row, copy.col))
            for copy in _copies(puzzle, index, placements)
        ):
            yield f"the pin {pin} does not hold"


def _figures_are_true(result: CrosswordResult, grid: Grid, size: Box) -> Iterator[str]:
    corner = Cell(min(cell.row for cell in grid), min(cell.col for cell in grid))
    if corner != (0, 0):
        yield f"the grid starts at {corner}, not at {Cell(0, 0)}"
    lengths = [len(graphemes(placement.word)) for placement in result.placements]
    for placement, length in zip(result.placements, lengths, strict=True):
        if placement.length != length:
            yield f"{placement.word} has {length} letters, not {placement.length}"
    intersections = sum(lengths) - len(grid)
    values = {
        Objective.AREA: size.area,
        Objective.SIDE: max(size),
        Objective.INTERSECTIONS: intersections,
    }
    for name, claimed, actual in (
        ("width", result.width, size.width),
        ("height", result.height, size.height),
        ("number of intersections", result.intersections, intersections),
        ("value", result.value, values[result.objective]),
    ):
        if claimed is not None and claimed != actual:
            yield f"the {name} is {actual}, not {claimed}"
    if result.tiles is not None and result.tiles != result.count_tiles():
        yield "the tiles listed are not the grid's letters"


def _status_is_consistent(result: CrosswordResult) -> Iterator[str]:
    value, bound = result.value, result.bound
    if not result.status.solved:
        yield f"the status is {result.status}, yet there is a layout"
    if result.status is Status.OPTIMAL and (value is None or value != bound):
        yield f"the status is optimal, yet the bound {bound} is not the value {value}"
    if value is not None and bound is not None:
        maximising = result.objective is Objective.INTERSECTIONS
        if bound < value if maximising else bound > value:
            yield f"the bound {bound} excludes the value {value}"

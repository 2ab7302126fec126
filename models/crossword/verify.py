"""The rules of a crossword layout, checked in plain Python that shares nothing with a solver."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from gridwright.models.crossword.letters import BLANK, Spelling
from gridwright.models.crossword.schema import (
    Crossword,
    CrosswordResult,
    Objective,
    Placement,
    Wishes,
)
from gridwright.models.crossword.shapes import Shape
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Status

Grid = dict[Cell, str]


_MAXIMISED = (Objective.INTERSECTIONS, Objective.WORDS, Objective.POINTS)


class Crossing(NamedTuple):
    across: Placement
    down: Placement
    letter: str


def verify(puzzle: Crossword, result: CrosswordResult) -> list[str]:
    """Every rule or wish that the result breaks, and every false figure in it. None if valid."""
    if not result.placements:
        return ["the result holds no layout"]
    grid = result.grid()
    rows, cols = zip(*grid, strict=True)
    size = Box(max(cols) - min(cols) + 1, max(rows) - min(rows) + 1)
    crossings = _crossings(result.placements)
    return [
        *_each_word_is_placed_once(puzzle, result),
        *_words_are_chosen_as_wished(puzzle, result),
        *_shared_cells_agree(result.placements),
        *_every_run_is_a_word(grid, result.placements),
        *_all_cells_connect(grid),
        *_size_is_as_wished(puzzle, size),
        *_letters_lie_in_the_shape(puzzle, result, grid),
        *_crossings_are_as_wished(puzzle, result.placements, crossings),
        *_pins_hold(puzzle, result.placements),
        *_figures_are_true(puzzle, result, size, crossings),
        *_status_is_consistent(result),
    ]


def settings_of(result: CrosswordResult) -> dict[str, Any]:
    """The options and wishes that the result records, and that a word list does not."""
    settings = result.model_dump(include=set(Spelling._fields), exclude_defaults=True)
    if isinstance(result.objective, Objective):
        settings["objective"] = result.objective
    elif result.left_out and not result.wishes.best_effort:
        settings["objective"] = Objective.WORDS  # The rules' objective replaced a choice of words.
    if result.points:
        settings["points"] = result.points
    if fillers := [placement.entry for placement in result.placements if placement.filler]:
        settings["fill"] = fillers
    return settings | result.wishes.model_dump(exclude_defaults=True)


def instance_of(result: CrosswordResult) -> Crossword:
    """The instance that a saved layout implies, to verify it without its word list."""
    settings = settings_of(result)
    wishes = {name: settings.pop(name) for name in Wishes.model_fields if name in settings}
    words = [p.entry for p in result.placements if not p.filler] + list(result.left_out)
    # Two words are also apart if one of them is an unused filler, or was not drawn.
    known = Crossword(words=words, **settings)
    spelt = {"".join(answer).replace(BLANK, "") for answer in known.pool}
    wishes["apart"] = [
        names
        for names in result.wishes.apart
        if all("".join(known.spell(name)).replace(BLANK, "") in spelt for name in names)
    ]
    return known.replace(wishes=wishes)


def _crossings(placements: tuple[Placement, ...]) -> list[Crossing]:
    across = {
        cell: p for p in placements if p.direction is Direction.ACROSS for cell in p.letters()
    }
    return [
        Crossing(across[cell], placement, letter)
        for placement in placements
        if placement.direction is Direction.DOWN
        for cell, letter in placement.letters().items()
        if cell in across
    ]


def _each_word_is_placed_once(puzzle: Crossword, result: CrosswordResult) -> Iterator[str]:
    listed = Counter(map("".join, puzzle.answers))
    fillers = Counter(map("".join, puzzle.fillers))
    missing = listed + fillers
    for placement in result.placements:
        word, start = placement.word, Cell(placement.row, placement.col)
        missing[word] -= 1
        if missing[word] < 0:
            is_known = word in listed or word in fillers
            yield f"{word} at {start} {'is placed too often' if is_known else 'is not in the list'}"
        elif placement.filler and word not in fillers:
            yield f"{word} is marked as a filler, but is in the list"
    missing -= fillers
    declared = Counter("".join(puzzle.spell(entry)) for entry in result.left_out)
    if not puzzle.wishes.pick:
        for word in missing - (declared if puzzle.may_leave_out else Counter()):
            yield f"{word} is not placed"
    for word in declared - missing:
        yield f"{word} is listed as left out, but is not"


def _words_are_chosen_as_wished(puzzle: Crossword, result: CrosswordResult) -> Iterator[str]:
    for name in puzzle.wishes.require:
        if not _copies(puzzle, puzzle.find(name), result.placements):
            yield f"{name} is required, but not placed"
    if puzzle.wishes.pick:
        drawn = sum(p.cells not in puzzle.fillers for p in result.placements)
        drawn += len(result.left_out) if puzzle.may_leave_out else 0
        if drawn != puzzle.wishes.pick:
            yield f"{drawn} words are drawn from the list, not {puzzle.wishes.pick}"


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
    placed = {(Cell(p.row, p.col), p.direction, len(p.cells)) for p in placements}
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


def _size_is_as_wished(puzzle: Crossword, size: Box) -> Iterator[str]:
    frame, max_aspect = puzzle.wishes.frame, puzzle.wishes.max_aspect
    if frame and not frame.holds(size):
        yield f"the grid is {size}, which does not fit the frame {frame}"
    if max_aspect and min(size) > 0 and size.aspect > max_aspect:
        yield f"the grid is {size}, thinner than the aspect limit {max_aspect:g}"


def _letters_lie_in_the_shape(
    puzzle: Crossword, result: CrosswordResult, grid: Grid
) -> Iterator[str]:
    wished, used = puzzle.wishes.shape, result.shape and Shape(result.shape)
    if not wished:
        corner = Cell(min(cell.row for cell in grid), min(cell.col for cell in grid))
        if corner != (0, 0):
            yield f"the grid starts at {corner}, not at {Cell(0, 0)}"
        if used:
            yield "the result has a shape, though none is wished for"
        return
    if not isinstance(wished, str):
        shape = Shape(wished)
    elif box := puzzle.wishes.frame or (used and used.box):
        shape = Shape.named(wished, box)
    else:
        yield f"the size of the {wished} is not given; add --frame"
        return
    if used and used != shape:
        yield "the result's shape is not the one wished for"
    if outside := grid.keys() - shape.cells:
        yield f"the letter at {min(outside)} is outside the shape"


def _copies(puzzle: Crossword, index: int, placements: tuple[Placement, ...]) -> list[Placement]:
    return [p for p in placements if p.cells == puzzle.pool[index]]


def _crossings_are_as_wished(
    puzzle: Crossword, placements: tuple[Placement, ...], crossings: list[Crossing]
) -> Iterator[str]:
    crossing_words = {frozenset((across.word, down.word)) for across, down, _ in crossings}

    def cross(names: tuple[str, str]) -> bool:
        return (
            frozenset("".join(puzzle.pool[i]) for i in puzzle.find_pair(*names)) in crossing_words
        )

    for names in puzzle.wishes.cross:
        if not cross(names):
            yield f"{names[0]} and {names[1]} do not cross"
    for names in filter(cross, puzzle.wishes.apart):
        yield f"{names[0]} and {names[1]} cross, but should be apart"
    if least := puzzle.wishes.min_crossings:
        counts = Counter(word for across, down, _ in crossings for word in (across, down))
        for placement in placements:
            if counts[placement] < least:
                yield f"{placement.word} has {counts[placement]} crossings, fewer than {least}"


def _pins_hold(puzzle: Crossword, placements: tuple[Placement, ...]) -> Iterator[str]:
    for index, pin in puzzle.pinned:
        if not any(
            copy.direction is pin.direction and pin.cell in (None, (copy.row, copy.col))
            for copy in _copies(puzzle, index, placements)
        ):
            yield f"the pin {pin} does not hold"


def _figures_are_true(
    puzzle: Crossword, result: CrosswordResult, size: Box, crossings: list[Crossing]
) -> Iterator[str]:
    words = [placement.cells for placement in result.placements]
    for placement, word in zip(result.placements, words, strict=True):
        if placement.length != len(word):
            yield f"{placement.word} has {len(word)} letters, not {placement.length}"
    intersections, points = len(crossings), puzzle.points
    values: dict[str, int] = {
        Objective.AREA: size.area,
        Objective.SIDE: max(size),
        Objective.INTERSECTIONS: intersections,
        Objective.WORDS: len(words),
        Objective.POINTS: sum(map(points.of_word, words))
        + sum(points.of_crossing(crossing.letter) for crossing in crossings),
    }
    if intersections < (result.limits.min_intersections or 0):
        yield f"there are fewer intersections than the {result.limits.min_intersections} stated"
    for name, claimed, actual in (
        ("width", result.width, size.width),
        ("height", result.height, size.height),
        ("number of intersections", result.intersections, intersections),
        ("value", result.value, values.get(result.objective, result.value)),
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
        maximising = result.maximised or result.objective in _MAXIMISED
        if bound < value if maximising else bound > value:
            yield f"the bound {bound} excludes the value {value}"

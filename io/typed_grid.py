"""A crossword grid typed as text, as a result that the verifier can judge."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, takewhile

import regex

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_GRID_LETTERS, MAX_LINES, MAX_TEXT_LENGTH, check_limit
from gridwright.models.crossword.letters import (
    BLANK,
    Language,
    graphemes,
    reads_right_to_left,
    spell,
    with_digraphs,
)
from gridwright.models.crossword.schema import (
    MAX_ENTRY_LENGTH,
    MAX_WORDS,
    Crossword,
    CrosswordResult,
    Entry,
    Objective,
    Placement,
    Word,
)
from gridwright.models.crossword.shapes import MAX_SHAPE_SIDE, Shape
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Status

Grid = dict[Cell, str]
Marks = list[tuple[str, ...]]
"""What is typed in each cell of each line."""

_EMPTY_MARKS = frozenset(".#_-·")
_BLANK_MARK = "␣"
_LEFT_TO_RIGHT_MARK = "\u200e"
_INVISIBLE = regex.compile(r"\p{Cf}")
_OTHER_SPACES = regex.compile(r"\p{Zs}")
_PROSE = regex.compile(r"[,:;()]|\w\w +\d|\d +\w\w")


def read_grid(text: str, crossword: Crossword | None = None) -> CrosswordResult:
    """Every run is a placement, whether or not it is a word: judging is left to the verifier.

    With no crossword, the runs are the words.
    """
    marks = _marks(text, crossword.language if crossword else None)
    if not crossword and _is_a_list(marks):
        raise InputError("this is a word list, not a grid or a result; solve it first")
    return layout_of(marks, crossword)


def layout_of(marks: Marks, crossword: Crossword | None) -> CrosswordResult:
    typed = _letters(marks, crossword.language if crossword else None)
    corner = Cell(min(cell.row for cell in typed), min(cell.col for cell in typed))
    grid = _shifted(typed, -corner.row, -corner.col)
    size = Box(max(cell.col for cell in grid) + 1, max(cell.row for cell in grid) + 1)
    shape = _shape_of(crossword, marks) if crossword else None
    if shape:
        grid = _shifted(grid, *_place_in(shape, grid, size, corner))
    placements, missing = _placements(grid, crossword)
    result = CrosswordResult(
        objective=Objective.AREA,
        status=Status.FEASIBLE,
        width=size.width,
        height=size.height,
        intersections=sum(placement.length for placement in placements) - len(grid),
        placements=placements,
        shape=shape.rows if shape else None,
        spaces="blank" if BLANK in grid.values() else "drop",
    )
    if not crossword:
        return result
    # Under --pick, an absent word was not drawn, so it does not count as left out.
    left_out = missing if crossword.may_leave_out and not crossword.wishes.pick else ()
    shared = Crossword.model_fields.keys() & CrosswordResult.model_fields.keys() - {"points"}
    return result.replace(left_out=left_out, **{name: getattr(crossword, name) for name in shared})


def _placements(
    grid: Grid, crossword: Crossword | None
) -> tuple[tuple[Placement, ...], tuple[str, ...]]:
    """The runs, each with its entry if it has one, and the list's entries that no run spells."""
    unplaced: dict[Word, list[Entry]] = defaultdict(list)
    for entry, answer in zip(crossword.words, crossword.answers, strict=True) if crossword else ():
        unplaced[answer].append(entry)
    fillers = crossword.fillers if crossword else {}

    placements: list[Placement] = []
    for start, direction, run in runs_in(grid):
        word = "".join(run)
        check_limit(len(word), MAX_ENTRY_LENGTH, "letters in a run")
        check_limit(len(placements) + 1, MAX_WORDS, "words in a grid")
        entry = unplaced[run].pop(0) if unplaced[run] else fillers.get(run, Entry(word=word))
        placements.append(
            Placement(
                entry=entry.word,
                word=word,
                row=start.row,
                col=start.col,
                direction=direction,
                length=len(run),
                clue=entry.clue,
                filler=run in fillers,
            )
        )
    return tuple(placements), tuple(entry.word for left in unplaced.values() for entry in left)


def _shape_of(crossword: Crossword, marks: Marks) -> Shape | None:
    """A built-in shape with no frame is as large as the grid is typed, empty cells and all."""
    wished = crossword.wishes.shape
    if not isinstance(wished, str):
        return Shape(wished) if wished else None
    rows = [row for row in marks if row]
    box = crossword.wishes.frame or Box(max(map(len, rows)), len(rows))
    return Shape.named(wished, box) if max(box) <= MAX_SHAPE_SIDE else None


def _place_in(shape: Shape, grid: Grid, size: Box, typed: Cell) -> Cell:
    """The offset of the letters in the shape: as typed, unless they only fit elsewhere."""
    slack = Box(shape.box.width - size.width + 1, shape.box.height - size.height + 1)
    for top, left in chain([typed], slack.cells()):
        if all((row + top, col + left) in shape.cells for row, col in grid):
            return Cell(top, left)
    return typed


def _shifted(grid: Grid, down: int, right: int) -> Grid:
    return {Cell(row + down, col + right): letter for (row, col), letter in grid.items()}


def _letters(marks: Marks, language: Language | None) -> Grid:
    filled: Grid = {}
    for row, line in enumerate(marks):
        for col, mark in enumerate(line):
            if mark.strip() and mark not in _EMPTY_MARKS:
                filled[Cell(row, col)] = _letter(mark, language, line=row + 1)
                check_limit(len(filled), MAX_GRID_LETTERS, "letters in a grid")
    if not filled:
        raise InputError("there is no grid in it")
    return filled


def _is_a_list(marks: Marks) -> bool:
    """Several lines of letters alone, with no empty cell marked, and not a word square."""
    lengths = [len(line) for line in marks if line]
    is_full = all(mark.strip() and mark not in _EMPTY_MARKS for line in marks for mark in line)
    return len(lengths) > 1 and is_full and set(lengths) != {len(lengths)}


def _marks(text: str, language: Language | None) -> Marks:
    check_limit(len(text), MAX_TEXT_LENGTH, "characters of text")
    check_limit(text.count("\n"), MAX_LINES, "lines")
    plain = with_digraphs(_OTHER_SPACES.sub(" ", _INVISIBLE.sub("", text)), language)
    rows = _split_cells(_grid_lines(plain))
    # A solve prints a right-to-left grid mirrored, with this mark before each cell.
    if text.lstrip().startswith(_LEFT_TO_RIGHT_MARK) and reads_right_to_left(text):
        return [marks[::-1] for marks in rows]
    return rows


def _grid_lines(text: str) -> list[str]:
    """The lines down to any prose that follows an empty line, such as the summary of a solve."""
    lines = [line.rstrip() for line in text.split("\n")]
    for index in range(1, len(lines)):
        if not lines[index - 1] and _PROSE.search(lines[index]):
            if "intersection" not in lines[index]:
                note(f"ignored the text from {quoted(lines[index])} on", index + 1)
            return lines[:index]
    return lines


def _split_cells(lines: list[str]) -> Marks:
    if any("\t" in line.lstrip() for line in lines):  # Pasted from a spreadsheet.
        return [tuple(cell.strip() for cell in line.split("\t")) for line in lines]
    rows = [graphemes(line) for line in lines]
    tokens = [tuple(line.split()) for line in lines]
    if any(len(graphemes(token)) > 1 for row in tokens for token in row):
        return rows
    # There are gaps between the cells. If empty cells are marked, any width of gap will do.
    has_marks = any(token in _EMPTY_MARKS for row in tokens for token in row)
    if has_marks and len({len(row) for row in tokens if row}) == 1:
        return tokens
    columns = {col % 2 for row in rows for col, mark in enumerate(row) if mark.strip()}
    return [row[min(columns) :: 2] for row in rows] if len(columns) == 1 else rows


def _letter(mark: str, language: Language | None, line: int) -> str:
    letters = (BLANK,) if mark == _BLANK_MARK else spell(mark, language)
    if len(letters) > 1:
        raise InputError(
            f"{quoted(mark)} takes {len(letters)} cells: {' '.join(letters)}", line=line
        )
    if not letters:
        raise InputError(
            f"{quoted(mark)} is neither a letter nor an empty cell such as . or #", line=line
        )
    return letters[0]


def runs_in(grid: Grid) -> Iterator[tuple[Cell, Direction, Word]]:
    """Each maximal run of two or more letters, and each letter that stands alone."""
    for start in grid:
        for direction in Direction:
            if start.step(direction, -1) not in grid and start.step(direction) in grid:
                ahead = (start.step(direction, distance) for distance in range(len(grid)))
                run = tuple(grid[cell] for cell in takewhile(grid.__contains__, ahead))
                yield start, direction, run
        if not any(start.step(way, side) in grid for way in Direction for side in (-1, 1)):
            yield start, Direction.ACROSS, (grid[start],)

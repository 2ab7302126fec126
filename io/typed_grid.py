"""A crossword grid typed as text, as a result that the verifier can judge."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

import regex

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_CELLS, MAX_LINES, MAX_TEXT_LENGTH, check_limit
from gridwright.models.crossword.letters import BLANK, graphemes, reads_right_to_left
from gridwright.models.crossword.schema import (
    MAX_ENTRY_LENGTH,
    MAX_WORDS,
    Crossword,
    CrosswordResult,
    Entry,
    Placement,
    Word,
)
from gridwright.models.geometry import Cell, Direction
from gridwright.models.result import Status

_EMPTY_MARKS = frozenset(".#_-·")
_BLANK_MARK = "␣"
_LEFT_TO_RIGHT_MARK = "\u200e"
_INVISIBLE = regex.compile(r"\p{Cf}")
_OTHER_SPACES = regex.compile(r"\p{Zs}")
_PROSE = regex.compile(r"[,:;()]|\w\w +\d|\d +\w\w")


def read_grid(text: str, crossword: Crossword) -> CrosswordResult:
    """Every run is a placement, whether or not it is a word: judging is left to the verifier."""
    grid = _letters(text, crossword)
    unplaced: dict[Word, list[Entry]] = defaultdict(list)
    for entry, answer in zip(crossword.words, crossword.answers, strict=True):
        unplaced[answer].append(entry)

    placements: list[Placement] = []
    for start, direction, run in _runs(grid):
        word = "".join(run)
        check_limit(len(word), MAX_ENTRY_LENGTH, "letters in a run")
        check_limit(len(placements) + 1, MAX_WORDS, "words in a grid")
        entry = unplaced[run].pop(0) if unplaced[run] else Entry(word=word)
        placements.append(
            Placement(
                entry=entry.word,
                word=word,
                row=start.row,
                col=start.col,
                direction=direction,
                length=len(run),
                clue=entry.clue,
            )
        )
    missing = tuple(entry.word for entries in unplaced.values() for entry in entries)
    return CrosswordResult(
        title=crossword.title,
        objective=crossword.objective,
        status=Status.FEASIBLE,
        width=max(cell.col for cell in grid) + 1,
        height=max(cell.row for cell in grid) + 1,
        intersections=sum(placement.length for placement in placements) - len(grid),
        left_out=missing if crossword.wishes.best_effort else (),
        placements=tuple(placements),
        language=crossword.language,
        spaces=crossword.spaces,
        wishes=crossword.wishes,
    )


def _letters(text: str, crossword: Crossword) -> dict[Cell, str]:
    """The filled cells, moved up and left as far as they go."""
    check_limit(len(text), MAX_TEXT_LENGTH, "characters of text")
    check_limit(text.count("\n"), MAX_LINES, "lines")
    lines = _grid_lines(_OTHER_SPACES.sub(" ", _INVISIBLE.sub("", text)))
    rows = _split_cells(lines)
    # A solve prints a right-to-left grid mirrored, with this mark before each cell.
    if text.lstrip().startswith(_LEFT_TO_RIGHT_MARK) and reads_right_to_left(text):
        rows = [marks[::-1] for marks in rows]
    filled: dict[Cell, str] = {}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            if mark.strip() and mark not in _EMPTY_MARKS:
                filled[Cell(row, col)] = _letter(mark, crossword, line=row + 1)
                check_limit(len(filled), MAX_CELLS, "letters in a grid")
    if not filled:
        raise InputError("there is no grid in it")
    top, left = min(cell.row for cell in filled), min(cell.col for cell in filled)
    return {Cell(row - top, col - left): letter for (row, col), letter in filled.items()}


def _grid_lines(text: str) -> list[str]:
    """The lines down to any prose that follows an empty line, such as the summary of a solve."""
    lines = [line.rstrip() for line in text.split("\n")]
    for index in range(1, len(lines)):
        if not lines[index - 1] and _PROSE.search(lines[index]):
            if "intersection" not in lines[index]:
                note(f"ignored the text from {quoted(lines[index])} on", index + 1)
            return lines[:index]
    return lines


def _split_cells(lines: list[str]) -> list[tuple[str, ...]]:
    if any("\t" in line.lstrip() for line in lines):  # Pasted from a spreadsheet.
        return [tuple(cell.strip() for cell in line.split("\t")) for line in lines]
    rows = [graphemes(line) for line in lines]
    tokens = [tuple(line.split()) for line in lines]
    if any(len(graphemes(token)) > 1 for row in tokens for token in row):
        return rows
    # The cells are set apart. Where no empty cell is a space, the width of the gaps is immaterial.
    has_marks = any(token in _EMPTY_MARKS for row in tokens for token in row)
    if has_marks and len({len(row) for row in tokens if row}) == 1:
        return tokens
    columns = {col % 2 for row in rows for col, mark in enumerate(row) if mark.strip()}
    return [row[min(columns) :: 2] for row in rows] if len(columns) == 1 else rows


def _letter(mark: str, crossword: Crossword, line: int) -> str:
    letters = (BLANK,) if mark == _BLANK_MARK else crossword.spell(mark)
    if len(letters) > 1:
        raise InputError(
            f"{quoted(mark)} takes {len(letters)} cells: {' '.join(letters)}", line=line
        )
    if not letters:
        raise InputError(
            f"{quoted(mark)} is no letter, nor an empty cell such as . or #", line=line
        )
    return letters[0]


def _runs(grid: dict[Cell, str]) -> Iterator[tuple[Cell, Direction, Word]]:
    """Each maximal run of two or more letters, and each letter that stands alone."""
    for start in grid:
        for direction in Direction:
            if start.step(direction, -1) not in grid and start.step(direction) in grid:
                ahead = (start.step(direction, distance) for distance in range(len(grid)))
                run = tuple(grid[cell] for cell in takewhile(grid.__contains__, ahead))
                yield start, direction, run
        if not any(start.step(way, side) in grid for way in Direction for side in (-1, 1)):
            yield start, Direction.ACROSS, (grid[start],)

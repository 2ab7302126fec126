"""Finished crosswords in the exchange formats .puz and .ipuz, as a word list or as a layout."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple, get_args

from gridwright.io.decoding import decode
from gridwright.io.documents import parse_document
from gridwright.io.errors import InputError, quoted, refusing_damage
from gridwright.io.limits import MAX_GRID_LETTERS, check_limit
from gridwright.io.notes import note_each
from gridwright.io.render.crossword.labels import labels_in
from gridwright.io.typed_grid import Grid, layout_of, runs_in
from gridwright.io.wordlist.cells import without_html
from gridwright.io.wordlist.rows import WORD_AND_CLUE, Row, Table
from gridwright.models.crossword.letters import BLANK, DUTCH_IJ, Language
from gridwright.models.crossword.schema import (
    MAX_CLUE_LENGTH,
    MAX_TITLE_LENGTH,
    Crossword,
    CrosswordResult,
    Word,
)
from gridwright.models.geometry import Box, Cell, Direction

_PUZ_SIGNATURE = b"ACROSS&DOWN\0"
_IPUZ_VERSION = re.compile(rb'"version"\s*:\s*"https?:\\?/\\?/ipuz\.org')
_ENUMERATION = re.compile(r"\((\d{1,3}(?:[-, ]{1,2}\d{1,3})*)\)$")
# As gridwright writes them.
_SPECIAL_CELLS = {"_": BLANK, "IJ": DUTCH_IJ}
_NO_ANSWERS = "the puzzle's answers are locked or missing; save it with its solution"

Place = tuple[Cell, Direction]


class PuzzleFile(NamedTuple):
    title: str
    box: Box
    grid: Grid
    clues: dict[Place, str]
    """A clue may end in its enumeration, such as (3,4)."""

    def entries(self) -> Iterator[tuple[Place, str, str]]:
        """Each word with its place and its clue, across words first."""
        placeholders = {labels_in(language)["see_word_bank"] for language in get_args(Language)}
        for start, direction, run in sorted(runs_in(self.grid), key=lambda run: run[1]):
            entry, clue = _apply_enumeration(run, self.clues.get((start, direction), "").strip())
            yield (start, direction), entry, "" if clue in placeholders else clue

    def table(self) -> Table:
        return Table([Row(0, (entry, clue)) for _, entry, clue in self.entries()], WORD_AND_CLUE)

    def layout(self, crossword: Crossword | None) -> CrosswordResult:
        """With no crossword, the entries and clues are the file's own."""
        rows, cols = range(self.box.height), range(self.box.width)
        marks = [tuple(self.grid.get(Cell(row, col), "#") for col in cols) for row in rows]
        result = layout_of([tuple(m.replace(BLANK, "␣") for m in row) for row in marks], crossword)
        if crossword:
            return result
        top, left = map(min, zip(*self.grid, strict=True))
        own = {slot: (entry, clue[:MAX_CLUE_LENGTH]) for slot, entry, clue in self.entries()}
        placements = []
        for placed in result.placements:
            entry, clue = own[Cell(placed.row + top, placed.col + left), placed.direction]
            placements.append(placed.replace(entry=entry, clue=clue or None))
        return result.replace(title=self.title or None, placements=placements)


def puzzle_file_in(data: bytes, name: str) -> PuzzleFile | None:
    """None if the data is in neither format."""
    suffix = Path(name).suffix.lower()
    if _PUZ_SIGNATURE in data[:10_000] or data.startswith(b"<ACROSS PUZZLE") or suffix == ".puz":
        with refusing_damage("a .puz file"):
            found = _read_puz(data)
    elif _IPUZ_VERSION.search(data) or suffix == ".ipuz":
        text = decode(data).strip()
        document = parse_document(text[5:-1] if text.startswith("ipuz(") else text, "json")
        with refusing_damage("an .ipuz crossword"):
            found = _read_ipuz(document)
    else:
        return None
    if not any(letter.isalnum() for letters in found.grid.values() for letter in letters):
        raise InputError(_NO_ANSWERS)
    return found._replace(title=found.title.strip()[:MAX_TITLE_LENGTH])


def _read_puz(data: bytes) -> PuzzleFile:
    import puz

    puzzle = puz.load(data) if _PUZ_SIGNATURE in data else puz.load_text(decode(data))
    if puzzle.solution_state != puz.SolutionState.Unlocked:
        raise InputError(_NO_ANSWERS)
    rebus, numbering = puzzle.rebus(), puzzle.clue_numbering()
    grid = {
        Cell(*divmod(index, puzzle.width)): rebus.get_rebus_solution(index) or letter
        for index, letter in enumerate(puzzle.solution.replace("_", BLANK))
        if not puz.is_blacksquare(letter)
    }
    clues = {
        (Cell(clue.row, clue.col), Direction(clue.direction)): clue.text
        for clue in [*numbering.across, *numbering.down]
    }
    return PuzzleFile(puzzle.title, Box(puzzle.width, puzzle.height), grid, clues)


def _read_ipuz(document: dict[str, Any]) -> PuzzleFile:
    if not any("crossword" in kind for kind in document["kind"]):
        raise InputError("this .ipuz file holds another kind of puzzle than a crossword")
    if not (solution := document.get("solution")):
        raise InputError(_NO_ANSWERS)
    box = Box(max(map(len, solution)), len(solution))
    check_limit(box.area, MAX_GRID_LETTERS, "cells in a grid")
    unused = (document.get("block", "#"), _as_text(document.get("empty", 0)), "")
    grid = {
        cell: _SPECIAL_CELLS.get(letter, letter)
        for cell, letter in _ipuz_cells(solution, "value")
        if letter not in unused
    }
    return PuzzleFile(
        without_html(document.get("title") or ""), box, grid, _ipuz_clues(document, grid)
    )


def _ipuz_clues(document: dict[str, Any], grid: Grid) -> dict[Place, str]:
    numbered = {number: cell for cell, number in _ipuz_cells(document["puzzle"], "cell")}
    slots = [(start, direction) for start, direction, run in runs_in(grid) if len(run) > 1]
    # Clues without numbers are in the order of their words.
    in_order = {way: iter([start for start, runs in slots if runs is way]) for way in Direction}
    clues, ignored = {}, []
    for heading, listed in document.get("clues", {}).items():
        direction = heading.partition(":")[0].lower()
        for number, text in map(_ipuz_clue, listed):
            if direction in in_order and (number is None or number in numbered):
                start = next(in_order[direction]) if number is None else numbered[number]
                clues[start, Direction(direction)] = text
            else:
                ignored.append((0, f"ignored the clue {quoted(text)}, which belongs to no word"))
    if not clues.keys() <= set(slots):
        raise InputError("its words do not all run from block to block, as in a barred grid")
    note_each(ignored, "clues belong to no word")
    return clues


def _ipuz_cells(rows: list[list[Any]], key: str) -> Iterator[tuple[Cell, str]]:
    """A cell is its value, an object that holds the value under this key, or null."""
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            value = cell.get(key) if isinstance(cell, dict) else cell
            if value is not None:
                yield Cell(row, col), _as_text(value)


def _ipuz_clue(clue: Any) -> tuple[str | None, str]:
    """The number and the text of a clue, which is a text, a pair or an object."""
    if isinstance(clue, str):
        return None, without_html(clue)
    if isinstance(clue, list):
        return _as_text(clue[0]), without_html(clue[1])
    lengths = f" ({clue['enumeration']})" if clue.get("enumeration") else ""
    text = without_html(clue.get("clue") or "")
    return _as_text(clue.get("number")), text.removesuffix(lengths) + lengths


def _as_text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).strip()


def _apply_enumeration(run: Word, clue: str) -> tuple[str, str]:
    """SEAOTTER and `It floats (3,5)` become SEA OTTER and `It floats`."""
    found = _ENUMERATION.search(clue[-MAX_CLUE_LENGTH:])
    letters = [letter for letter in run if letter != BLANK]
    lengths = [int(length) for length in re.findall(r"\d+", found[1])] if found else []
    if not found or sum(lengths) != len(letters):
        return "".join(run), clue
    parts = ("".join(letters[start:end]) for start, end in pairwise([0, *accumulate(lengths)]))
    joints = ["-" if "-" in mark else " " for mark in re.findall(r"\D+", found[1])]
    entry = "".join(part + joint for part, joint in zip(parts, [*joints, ""], strict=True))
    return "".join(run) if BLANK in run else entry, clue.removesuffix(found[0]).rstrip()

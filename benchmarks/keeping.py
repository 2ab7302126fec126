"""Time and words moved for edits of a 30-word layout: python benchmarks/keeping.py [EDITS]

Each list is laid out for the smallest area, which leaves the least room for an edit. The edits are
drawn at random. A drag takes a word to a cell of the grid, and a turn keeps its first cell.
"""

import sys
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import perf_counter
from warnings import catch_warnings

import gridwright
from gridwright import Crossword

LISTS = Path(__file__).parents[1] / "instances" / "crossword"
WORDS = 30


def edit(kind, saved, spare, random):
    """The new list, and the options of the solve."""
    words, placed = [p.entry for p in saved.placements], random.choice(saved.placements)
    if kind == "add a word":
        return [*words, random.choice(spare)], {}
    if kind == "remove a word":
        return [word for word in words if word != placed.entry], {}
    if kind == "turn":
        direction, row, col = placed.direction.other, placed.row, placed.col
    else:
        direction = placed.direction
        row, col = random.randrange(-1, saved.height), random.randrange(-1, saved.width)
    return words, {"move": [f"{placed.entry}:{direction}@{row},{col}"]}


def main(edits):
    layouts = []
    for name in ("presidents", "states", "elements"):
        words = [entry.word for entry in gridwright.read(LISTS / f"{name}.txt").words]
        Random(0).shuffle(words)
        saved = gridwright.solve(Crossword(words=words[:WORDS]), effort=2, max_aspect=1.5)
        layouts.append((saved.replace(wishes={}), words[WORDS:]))
    print("| edit | solved | seconds: median, most | others moved: median, mean, most | area |")
    print("| --- | --- | --- | --- | --- |")
    for kind in ("drag", "turn", "add a word", "remove a word"):
        random, seconds, moved, growth = Random(1), [], [], []
        for number in range(edits):
            saved, spare = layouts[number % len(layouts)]
            words, options = edit(kind, saved, spare, random)
            began = perf_counter()
            with catch_warnings(action="ignore"):
                result = gridwright.solve(Crossword(words=words), keep=saved, **options)
            seconds.append(perf_counter() - began)
            if result.placements:
                moved.append(len(result.moved))
                growth.append(result.value / saved.value)
        print(
            f"| {kind} | {len(moved)} of {edits} | {median(seconds):.2f}, {max(seconds):.2f} "
            f"| {median(moved):g}, {fmean(moved):.1f}, {max(moved)} | ×{fmean(growth):.2f} |"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)

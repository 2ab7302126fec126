"""How far `enumerate` reaches, beside a plain recursive search: python benchmarks/enumeration.py

Each method gets ever longer beginnings of a list, until one takes too long. Wherever two methods
count the same thing, their counts must agree.
"""

import time
from contextlib import suppress

from crossword import heading, line, words_of

import gridwright

SECONDS = 10
LISTS = ("months", "nato")
STEPS = ((0, 1), (1, 0))


def cells_of(word, row, col, step):
    return [(row + k * step[0], col + k * step[1]) for k in range(len(word))]


def count_recursively(words):
    """The baseline: cross the layout with each unplaced word in every way, and skip repeats."""
    deadline, seen, grids = time.monotonic() + SECONDS, set(), set()

    def grow(spots):
        if time.monotonic() > deadline:
            raise TimeoutError
        grid, along, beyond_ends = {}, set(), set()
        for word, row, col, (down, across) in spots:
            cells = cells_of(word, row, col, (down, across))
            for cell, letter in zip(cells, word, strict=True):
                if grid.setdefault(cell, letter) != letter or (cell, down) in along:
                    return
                along.add((cell, down))
            beyond_ends |= {
                (row - down, col - across),
                (cells[-1][0] + down, cells[-1][1] + across),
            }
        if not beyond_ends.isdisjoint(grid):
            return
        if not (unplaced := set(words) - {spot[0] for spot in spots}):
            touching = [(r, c, d) for r, c in grid for d, a in STEPS if (r + d, c + a) in grid]
            if all(((row, col), down) in along for row, col, down in touching):
                grids.add(frozenset(grid.items()))
        for word in unplaced:
            for (row, col), letter in grid.items():
                for k in (k for k in range(len(word)) if word[k] == letter):
                    for down, across in (s for s in STEPS if ((row, col), s[0]) not in along):
                        more = spots | {(word, row - k * down, col - k * across, (down, across))}
                        if more not in seen:
                            seen.add(more)
                            grow(more)

    for step in STEPS:
        grow(frozenset({(words[0], 0, 0, step)}))
    return len(grids)


def count_by_gridwright(words, **options):
    puzzle = gridwright.Crossword(words=words)
    found = gridwright.solutions(puzzle, count_only=True, time_limit=SECONDS, **options)
    if not found.complete:
        raise TimeoutError
    return found.count


METHODS = {
    "recursive count in Python": ("all", count_recursively),
    "`enumerate --count`": ("all", count_by_gridwright),
    "`enumerate --optimal --count`": ("best", lambda w: count_by_gridwright(w, optimal=True)),
}

if __name__ == "__main__":
    gridwright.solve(gridwright.Crossword(words=words_of("months")), effort=0.3)  # It compiles.
    heading("list", "method", "most words", "layouts", "seconds")
    for name in LISTS:
        counts = {}
        for method, (counted, count) in METHODS.items():
            with suppress(TimeoutError):
                for size in range(4, len(words_of(name)) + 1):
                    began = time.monotonic()
                    layouts = count(words_of(name)[:size])
                    assert counts.setdefault((counted, size), layouts) == layouts, (method, size)
                    reached = size, f"{layouts:,}", f"{time.monotonic() - began:.1f}"
            line(name, method, *reached)

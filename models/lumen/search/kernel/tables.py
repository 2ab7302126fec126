"""Making and reducing the table of which spots light which cells.

A small room runs these functions as plain Python, so this module must not import numba, and neither
function may call another. Row i of a table is `items[starts[i] : starts[i + 1]]`.
"""

from typing import Any

Array = Any


def spread_light(
    reach: int,
    steps: Array,
    visitor: Array,
    number: Array,
    spots: Array,
    starts: Array,
    items: Array,
    queue: Array,
) -> None:
    """Fill each spot's row with the `number` of each cell that it lights, by breadth-first search.

    Cells are places of a FloorPlan. `visitor` holds the last row that reached each one,
    and for a wall a number above every row. A cell numbered -1 is not listed.
    If `items` is too short, the last entry of `starts` is left as it was.
    """
    size = 0
    for row, spot in enumerate(spots):
        queue[0], visitor[spot] = spot, row
        ring_start, end = 0, 1
        for _ in range(reach):
            ring, ring_start = queue[ring_start:end], end
            for cell in ring:
                for step in steps:
                    if visitor[cell + step] < row:
                        queue[end], visitor[cell + step] = cell + step, row
                        end += 1
            if end == ring_start:
                break
        if size + end > len(items):
            return
        for cell in queue[:end]:
            if number[cell] >= 0:
                items[size] = number[cell]
                size += 1
        starts[row + 1] = size


def drop_dominated(rows: Array, columns: Array, rank: Array, needed: Array, found: Array) -> None:
    """Compare each row that has shrunk with the rows that contain it and whose rank is no higher.

    If `needed[row]` is 0, those rows are dropped. Otherwise this one is, once so many are found.
    Dropping a row shrinks its columns. `found` is working space.
    """
    starts, items, kept, shrunk, row_mark = rows
    column_starts, column_items, column_kept, column_shrunk, column_mark = columns
    for row in range(len(kept)):
        if not (kept[row] and shrunk[row]):
            continue
        shrunk[row], missing = False, needed[row]
        # A row ends with its outermost columns, which rule out the most candidates.
        own, count = items[starts[row] : starts[row + 1]][::-1], 0
        for column in own:
            if column_kept[column]:
                for other in column_items[column_starts[column] : column_starts[column + 1]]:
                    found[count] = other
                    count += kept[other] and other != row and rank[other] <= rank[row]
                break
        while count and kept[row]:
            count -= 1
            other = found[count]
            for column in items[starts[other] : starts[other + 1]]:
                column_mark[column] = other
            for column in own:
                if column_mark[column] != other and column_kept[column]:
                    # This column rules out every other candidate that lacks it too.
                    for sharing in column_items[column_starts[column] : column_starts[column + 1]]:
                        row_mark[sharing] = column
                    candidates, count = found[:count], 0
                    for candidate in candidates:
                        found[count] = candidate
                        count += row_mark[candidate] == column
                    break
            else:
                missing -= 1
                if missing <= 0:
                    dropped = row if needed[row] else other
                    kept[dropped] = False
                    for column in items[starts[dropped] : starts[dropped + 1]]:
                        column_shrunk[column] = True

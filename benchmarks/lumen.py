"""Measures the Lumen solvers and prints Markdown tables.

    python benchmarks/lumen.py [--baseline COMMAND] [TABLE]...

The table `large` takes about four minutes, and all the others together as long again.
"""

import argparse
import math
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from gridwright.models.budget import Budget, Options
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import solutions, solve, warm_up
from gridwright.models.rules import Rules

SECONDS = 10
DOMINATION_NUMBERS = (1, 2, 3, 4, 7, 10, 12, 16, 20, 24, 29, 35, 40)  # OEIS A104519


def scattered(side, symbol, share, seed):
    random = Random(seed)
    return ["".join(random.choices("X" + symbol, [1 - share, share], k=side)) for _ in range(side)]


def empty(side):
    return ["X" * side] * side


def floor_plan(side, seed, smallest=6, pillars=0.0):
    """Rooms cut in two again and again, each time by a wall with a door two cells wide."""
    random = Random(seed)
    grid = [list(row) for row in scattered(side, "#", pillars, seed)]

    def divide(rows, cols):
        upright = len(cols) > len(rows)
        long, short = (cols, rows) if upright else (rows, cols)
        if len(long) <= 2 * smallest + 1:
            return
        cut, door = (
            random.randrange(smallest, len(long) - smallest),
            random.randrange(len(short) - 1),
        )
        for along in [*short[:door], *short[door + 2 :]]:
            row, col = (along, long[cut]) if upright else (long[cut], along)
            grid[row][col] = "#"
        for half in (long[:cut], long[cut + 1 :]):
            divide(*((rows, half) if upright else (half, cols)))

    divide(range(side), range(side))
    return ["".join(row) for row in grid]


def placed(rows, strength, seconds, objective="candles", formulation=None, rules=None, **fields):
    """The result, and the seconds that it took."""
    room = Room(rows=rows, strength=strength, objective=objective, **fields)
    started = time.monotonic()
    result = solve(room, Budget(Options(time_limit=seconds, formulation=formulation)), rules=rules)
    return result, time.monotonic() - started


def heading(title, *columns):
    print(f"\n### {title}\n")
    line(*columns)
    line(*["---"] * len(columns))


def line(*entries):
    texts = (f"{entry:.2f}" if isinstance(entry, float) else str(entry) for entry in entries)
    print("|", " | ".join(texts), "|", flush=True)


def counting():
    heading("Counting, as a whole process", "room", "strength", "seconds", "MB")
    for side, strength in [(25, 6), (250, 6), (250, 25)]:
        text = "\n".join([f"{side} {strength}", *scattered(side, "C", 0.01, seed=0)])
        command = [sys.executable, "-m", "gridwright", "solve", "-"]
        started = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        process.stdin.write(text.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("gridwright solve failed")
        line(f"{side}×{side}", strength, time.monotonic() - started, usage.ru_maxrss // 1024)


def formulations():
    heading(
        "Two formulations of the fewest candles: 25×25, strength 3, one worker, no hint, 8 s",
        *("room", "formulation", "status", "candles", "bound", "seconds"),
    )
    for name, rows in [("empty", empty(25)), ("15% walls", scattered(25, "#", 0.15, seed=0))]:
        for formulation in ("levels", "cover"):
            result, seconds = placed(rows, strength=3, seconds=8, formulation=formulation)
            line(name, formulation, result.status, result.value, result.bound, seconds)


def walls():
    heading(
        "Fewest candles: 25×25 with random walls, 10 s",
        *("walls", "strengths", "proved", "median seconds", "most seconds"),
    )
    for share in (0.05, 0.15, 0.3):
        runs = [
            placed(scattered(25, "#", share, seed), strength, seconds=10)
            for strength in range(2, 7)
            for seed in range(2)
        ]
        proved = sum(result.status == "optimal" for result, _ in runs)
        times = [seconds for _, seconds in runs]
        line(f"{share:.0%}", "2 to 6", f"{proved} of {len(runs)}", median(times), max(times))


def empty_rooms():
    heading(
        "Fewest candles: empty rooms",
        *("room", "strengths", "proved and equal", "most seconds"),
    )
    for side in (10, 25, 47, 60):
        runs = {strength: placed(empty(side), strength, seconds=10) for strength in range(1, 13)}
        equal = sum(
            result.value == result.bound == math.ceil(side / (2 * strength - 1)) ** 2
            for strength, (result, _) in runs.items()
        )
        slowest = max(seconds for _, seconds in runs.values())
        line(f"{side}×{side}", "1 to 12", f"{equal} of {len(runs)}", slowest)


def domination():
    heading(
        "Domination numbers: 4 moves, strength 2",
        *("room", "known", "candles", "bound", "seconds"),
    )
    for side, known in list(enumerate(DOMINATION_NUMBERS, start=1))[7:]:
        result, seconds = placed(empty(side), strength=2, seconds=60, moves=4)
        line(f"{side}×{side}", known, result.value, result.bound, seconds)


def plain_cpsat(rows, strength, moves):
    """The built-in baseline: the cover formulation, with no help."""
    result, _ = placed(rows, strength, SECONDS, formulation="cover", moves=moves)
    return f"{result.value}, {result.bound}" if result.status.solved else "nothing"


def outside_solver(command, rows, strength, moves):
    with TemporaryDirectory() as folder:
        path = Path(folder, "room.txt")
        path.write_text("\n".join([f"{len(rows)} {len(rows[0])} {strength}", *rows, ""]))
        arguments = [*shlex.split(command), str(path), str(moves), str(SECONDS)]
        printed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    return ", ".join(re.search(r"candles=(\d+) bound=(\d+)", printed).groups())


def large(baseline=None):
    heading(
        f"Fewest candles in large rooms: {SECONDS} s",
        *("room", "strength", "moves", "candles", "bound", "gap", "seconds"),
        "baseline: candles, bound" if baseline else "plain CP-SAT: candles, bound",
        "closed form",
    )
    for name, rows, strength, moves in [
        ("floor plan", floor_plan(300, seed=0), 6, 8),
        ("floor plan", floor_plan(300, seed=0), 6, 4),
        ("floor plan", floor_plan(100, seed=0), 6, 4),
        ("floor plan with pillars", floor_plan(200, seed=1, pillars=0.05), 8, 4),
        ("15% random walls", scattered(300, "#", 0.15, seed=0), 6, 8),
        *(("empty", empty(side), 2, 4) for side in (40, 100, 300)),
        ("empty", empty(300), 6, 8),
    ]:
        result, seconds = placed(rows, strength, SECONDS, moves=moves)
        side, room = len(rows), (rows, strength, moves)
        known = (
            (side + 2) ** 2 // 5 - 4 if moves == 4 else math.ceil(side / (2 * strength - 1)) ** 2
        )
        line(
            *(f"{side}×{side} {name}", strength, moves, result.value, result.bound, gap(result)),
            seconds,
            outside_solver(baseline, *room) if baseline else plain_cpsat(*room),
            known if name == "empty" else "",
        )


def gap(result):
    if not result.status.solved or not result.bound:
        return ""
    return f"{abs(result.value - result.bound) / result.bound:.1%}"


def most_lit():
    heading(
        f"Most lit cells: strength 6, {SECONDS} s",
        *("room", "budget", "lit", "bound", "gap", "seconds"),
    )
    for name, rows, budget in [
        ("100×100 floor plan", floor_plan(100, seed=0), 100),
        ("100×100, 15% random walls", scattered(100, "#", 0.15, seed=0), 80),
        ("300×300 floor plan", floor_plan(300, seed=0), 800),
    ]:
        result, seconds = placed(rows, 6, SECONDS, objective="lit", budget=budget)
        line(name, budget, result.value, result.bound, gap(result), seconds)


def lit_twice(m):
    for cell in m.floor:
        m.model.add(sum(m.candle[spot] for spot in m.spots_for[cell]) >= 2)


def costs(m):
    prices = ((1 + (7 * row + 3 * col) % 5) * candle for (row, col), candle in m.candle.items())
    m.minimize(sum(prices), name="cost")


def bright_cells(m):
    for cell in m.floor[::97]:
        m.model.add(m.level[cell] >= 3)


def four_in_a_row_at_most(m):
    rows = {}
    for spot, candle in m.candle.items():
        rows.setdefault(spot.row, []).append(candle)
    for candles in rows.values():
        m.add(sum(candles) <= 4)


def own_rules():
    heading(
        f"Own rules: floor plans, strength 6, every cell lit, {SECONDS} s",
        *("room", "rules", "status", "value", "bound", "seconds"),
    )
    for side, rules in (
        (100, lit_twice),
        (200, costs),
        (200, bright_cells),
        (200, four_in_a_row_at_most),
    ):
        result, seconds = placed(floor_plan(side, 0), 6, SECONDS, rules=Rules.of(rules))
        line(f"{side}×{side}", rules.__name__, result.status, result.value, result.bound, seconds)


def count_recursively(side, moves, deadline):
    """The baseline: try each candle for the first dark cell, with ever more candles allowed."""
    cells = [divmod(number, side) for number in range(side * side)]
    farthest = 2 if moves == 8 else 1
    near = [
        [n for n, (r, c) in enumerate(cells) if (r - row) ** 2 + (c - col) ** 2 <= farthest]
        for row, col in cells
    ]
    lights = [sum(1 << number for number in numbers) for numbers in near]

    def count(dark, tried, left):
        if time.monotonic() > deadline:
            raise TimeoutError
        if not dark or dark.bit_count() > left * (moves + 1):
            return int(not dark)
        ways = 0
        for spot in near[(dark & -dark).bit_length() - 1]:
            if not tried >> spot & 1:
                tried |= 1 << spot
                ways += count(dark & ~lights[spot], tried, left - 1)
        return ways

    counts = (count((1 << len(cells)) - 1, 0, candles) for candles in range(len(cells) + 1))
    return next(filter(None, counts))


def enumeration():
    def by_gridwright(side, moves, count_only):
        room = Room(rows=empty(side), strength=2, moves=moves, objective="candles")
        found = solutions(room, Budget(Options(time_limit=5)), optimal=True, count_only=count_only)
        if not found.complete:
            raise TimeoutError
        return found.count

    heading(
        "Every best placing: empty rooms, strength 2, growing until one takes over 5 s",
        *("moves", "method", "last room finished", "best placings", "seconds"),
    )
    for moves in (8, 4):
        for method, count in {
            "`enumerate --optimal --count`": lambda *room: by_gridwright(*room, count_only=True),
            "`enumerate --optimal`": lambda *room: by_gridwright(*room, count_only=False),
            "recursive count in Python": lambda *room: count_recursively(
                *room, time.monotonic() + 5
            ),
        }.items():
            with suppress(TimeoutError):
                for side in range(4, 100):
                    started = time.monotonic()
                    reached = f"{side}×{side}", count(side, moves), time.monotonic() - started
            line(moves, method, *reached)


# Counting comes first: a child process's peak memory starts from its parent's.
TABLES = {
    "counting": counting,
    "formulations": formulations,
    "walls": walls,
    "empty": empty_rooms,
    "domination": domination,
    "large": large,
    "lit": most_lit,
    "rules": own_rules,
    "enumeration": enumeration,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument(
        "--baseline",
        metavar="COMMAND",
        help="a solver to run in place of plain CP-SAT in the table large. It is given a room "
        "file, the moves and the seconds, and prints candles=N bound=B",
    )
    given = parser.parse_args()
    TABLES["large"] = partial(large, given.baseline)
    if unknown := set(given.tables) - TABLES.keys():
        parser.error(f"no table {min(unknown)}; choose from {', '.join(TABLES)}")
    for table in given.tables or TABLES:
        if table != "counting":
            warm_up().wait(Budget())
        TABLES[table]()

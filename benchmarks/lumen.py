"""Measures the Lumen solvers and prints Markdown tables. A full run takes about five minutes.

python benchmarks/lumen.py [counting | formulations | walls | empty | domination | large | rules]...
"""

import math
import os
import subprocess
import sys
import time
from random import Random
from statistics import median

from gridwright.models.budget import Budget, Options
from gridwright.models.lumen.schema import Room
from gridwright.models.lumen.solve import solve
from gridwright.models.rules import Rules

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
    heading("Counting, as a whole process", "room", "strength", "seconds", "MB", "target")
    for side, strength, target in [(25, 6, "1.5 s"), (250, 6, "5 s, 1 GB"), (250, 25, "5 s, 1 GB")]:
        text = "\n".join([f"{side} {strength}", *scattered(side, "C", 0.01, seed=0)])
        command = [sys.executable, "-m", "gridwright", "solve", "-"]
        started = time.monotonic()
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        process.stdin.write(text.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("gridwright solve failed")
        line(
            f"{side}×{side}", strength, time.monotonic() - started, usage.ru_maxrss // 1024, target
        )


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
        "Fewest candles: 25×25 with random walls, 10 s (target: proved in a median of 2 s)",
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
        "Fewest candles: empty rooms (target: proved equal to the closed form)",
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
        "Domination numbers: 4 moves, strength 2 (target: proved up to 13×13 in 60 s)",
        *("room", "known", "candles", "bound", "seconds"),
    )
    for side, known in list(enumerate(DOMINATION_NUMBERS, start=1))[7:]:
        result, seconds = placed(empty(side), strength=2, seconds=60, moves=4)
        line(f"{side}×{side}", known, result.value, result.bound, seconds)


def large():
    heading(
        "Large rooms: strength 6, 30 s (target: a 100×100 floor plan within 5% of its bound)",
        *("room", "objective", "value", "bound", "gap", "seconds"),
    )
    for name, rows, fields in [
        ("100×100 floor plan", floor_plan(100, seed=0), {}),
        ("100×100 floor plan, halls with pillars", floor_plan(100, 1, 12, pillars=0.05), {}),
        ("100×100 floor plan, 4 moves", floor_plan(100, seed=0), {"moves": 4}),
        ("100×100 floor plan, 40 candles", floor_plan(100, 0), {"objective": "lit", "budget": 40}),
        ("100×100, 15% random walls", scattered(100, "#", 0.15, seed=0), {}),
        ("300×300 floor plan", floor_plan(300, seed=0), {}),
    ]:
        result, seconds = placed(rows, strength=6, seconds=30, **fields)
        gap = abs(result.value - result.bound) / result.bound
        line(name, result.objective, result.value, result.bound, f"{gap:.1%}", seconds)


def lit_twice(m):
    for cell in m.floor:
        m.model.add(sum(m.candle[spot] for spot in m.spots_for[cell]) >= 2)


def costs(m):
    prices = ((1 + (7 * row + 3 * col) % 5) * candle for (row, col), candle in m.candle.items())
    m.minimize(sum(prices), name="cost")


def bright_cells(m):
    for cell in m.floor[::97]:
        m.model.add(m.level[cell] >= 3)


def own_rules():
    heading(
        "Own rules: floor plans, strength 6, every cell lit, 20 s",
        *("room", "rules", "status", "value", "bound", "seconds"),
    )
    for side in (30, 100):
        for rules in (lit_twice, costs, bright_cells):
            result, seconds = placed(floor_plan(side, 0), 6, seconds=20, rules=Rules.of(rules))
            line(
                f"{side}×{side}", rules.__name__, result.status, result.value, result.bound, seconds
            )


# Counting comes first: a child process's peak memory starts from its parent's.
TABLES = {
    "counting": counting,
    "formulations": formulations,
    "walls": walls,
    "empty": empty_rooms,
    "domination": domination,
    "large": large,
    "rules": own_rules,
}

if __name__ == "__main__":
    for table in sys.argv[1:] or TABLES:
        TABLES[table]()

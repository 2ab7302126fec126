"""One timed run of one contender, in a process of its own so that its peak memory is its own.

python benchmarks/contenders.py CONTENDER OBJECTIVE SECONDS SEED < words
"""

import importlib.util
import json
import math
import resource
import sys
import time
from pathlib import Path
from random import Random, seed
from unittest.mock import MagicMock

import gridwright


def run_gridwright(engine, words, objective, seconds, number):
    moves = []
    if engine != "cpsat":
        try:
            from gridwright.models.crossword.engines.anneal.annealer import Annealer
        except ImportError:  # A baseline with the earlier layout of folders.
            from gridwright.models.crossword.search.anneal.annealer import Annealer

        plain_run = Annealer.run

        def counted_run(*arguments):
            stint = plain_run(*arguments)
            moves.append(stint.moves)
            return stint

        Annealer.run = counted_run

    trace, began = [], time.monotonic()

    def follow(progress):
        if progress.value is not None and (not trace or trace[-1][1] != progress.value):
            trace.append((time.monotonic() - began, progress.value))

    puzzle = gridwright.Crossword(words=words, objective=objective)
    result = gridwright.solve(
        puzzle, engine=engine, time_limit=seconds, seed=number, on_progress=follow
    )
    taken = time.monotonic() - began
    return {
        "trace": trace,
        "value": result.value,
        "bound": result.bound,
        "status": result.status,
        "seconds": taken,
        "moves": sum(moves) / min(taken, seconds),
    }


def load_genxword():
    """Its layout module alone. The rest of the package needs GTK, for drawing."""
    sys.modules.update({name: MagicMock() for name in ("gi", "gi.repository", "cairo")})
    package = Path(importlib.util.find_spec("genxword").origin).parent
    spec = importlib.util.spec_from_file_location("calculate", package / "calculate.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def as_result(placed):
    top, left = min(entry[2] for entry in placed), min(entry[3] for entry in placed)
    placements = [
        {"entry": word, "word": word, "length": len(word), "row": row - top, "col": col - left}
        | {"direction": "down" if is_down else "across"}
        for word, _, row, col, is_down in placed
    ]
    return gridwright.CrosswordResult(objective="area", status="feasible", placements=placements)


def run_genxword(words, objective, seconds, number):
    """Restart over word orders and grid sizes. Only complete, valid layouts count."""
    calculate, random = load_genxword(), Random(number)
    seed(number)
    puzzle, letters = gridwright.Crossword(words=words), sum(map(len, words))
    sign = 1 if objective == "area" else -1
    stretch = (0.93, 1.2) if objective == "area" else (0.9, 1.6)
    trace, best_area, began = [], None, time.monotonic()
    while time.monotonic() - began < seconds:
        area = best_area * random.uniform(*stretch) if trace else letters * random.uniform(2.2, 4.5)
        rows = max(3, round(math.sqrt(area) * random.uniform(0.72, 1)))
        cols = max(int(area / rows), 1 + max(map(len, words)))
        shuffle = random.choice((0.3, 1, 2, 4, 50))
        order = sorted(words, key=lambda word: random.gauss(-len(word), shuffle))
        attempt = calculate.Crossword(rows, cols, "-", [[word, ""] for word in order])
        try:
            attempt.compute_crossword(1e-4)
        except (AttributeError, ValueError):  # Its ways of saying that the first word did not fit.
            continue
        if len(attempt.best_wordlist) < len(words):
            continue
        result = as_result(attempt.best_wordlist)
        grid = result.grid()
        area = (1 + max(cell.row for cell in grid)) * (1 + max(cell.col for cell in grid))
        value = area if objective == "area" else letters - len(grid)
        is_better = not trace or sign * value < sign * trace[-1][1]
        if is_better and not gridwright.verify(puzzle, result):
            trace.append((time.monotonic() - began, value))
            best_area = area
    return {"trace": trace, "value": trace[-1][1] if trace else None}


if __name__ == "__main__":
    contender, goal, limit, given_seed = sys.argv[1:]
    task = sys.stdin.read().split(), goal, float(limit), int(given_seed)
    if goal == "compile":
        gridwright.compare(gridwright.Crossword(words=task[0]), effort=0.3)
        print("{}")
        sys.exit()
    run = run_genxword(*task) if contender == "genxword" else run_gridwright(contender, *task)
    run["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps(run))

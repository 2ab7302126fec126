"""Measures the crossword engines beside genxword, and prints Markdown tables.

python benchmarks/crossword.py [quality | proofs | scale]...

It redraws docs/images/quality.svg, and takes about a quarter of an hour for each seed. Variables:

SEEDS     how many runs each median is of; 3 unless set
WORDS     the word list that samples are drawn from; /usr/share/dict/words unless set
BASELINE  another checkout of gridwright, whose `auto` is run beside this one's
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

ROOT = Path(__file__).parents[1]
CORES = len(os.sched_getaffinity(0))
SEEDS = range(1, 1 + int(os.environ.get("SEEDS", 3)))
BASELINE = os.environ.get("BASELINE")
SECONDS = 10
OBJECTIVES = ("area", "intersections")
CONTENDERS = ("genxword", "cpsat", *(["baseline"] if BASELINE else []), "auto")
LISTS = ("greek", "nato", "sample-35", "presidents", "states", "sample-75", "elements")


def words_of(name):
    """A list from instances/, or sample-N: N dictionary words of 3 to 12 letters."""
    if not name.startswith("sample"):
        return (
            (ROOT / f"instances/crossword/{name}.txt").read_text(encoding="utf-8").upper().split()
        )
    dictionary = Path(os.environ.get("WORDS", "/usr/share/dict/words")).read_text(encoding="utf-8")
    usable = [word.upper() for word in dictionary.split() if re.fullmatch("[a-z]{3,12}", word)]
    return Random(name).sample(usable, int(name.split("-")[1]))


def run_once(contender, name, objective, seconds, seed):
    command = [sys.executable, Path(__file__).with_name("contenders.py")]
    command += [contender.replace("baseline", "auto"), objective, str(seconds), str(seed)]
    env = os.environ | ({"PYTHONPATH": f"{BASELINE}/src"} if contender == "baseline" else {})
    words = " ".join(words_of(name))
    return json.loads(subprocess.check_output(command, input=words, text=True, env=env))


def run(contender, name, objective, seconds, seed):
    """genxword uses one core, so it is run on each, and the best of them counts."""
    if contender != "genxword":
        return run_once(contender, name, objective, seconds, seed)
    with ThreadPoolExecutor(CORES) as pool:
        seeds = range(seed * CORES, (seed + 1) * CORES)
        runs = list(pool.map(lambda one: run_once(contender, name, objective, seconds, one), seeds))
    merged = {"trace": sorted(point for one in runs for point in one["trace"])}
    merged["value"] = best_by(merged, objective, float("inf"))
    return merged | {"megabytes": sum(one["megabytes"] for one in runs)}


def best_by(one, objective, seconds):
    values = [value for at, value in one["trace"] if at <= seconds]
    return (min if objective == "area" else max)(values, default=None)


def middle(values):
    """The median, or None unless most runs have a value."""
    values = list(values)
    known = [value for value in values if value is not None]
    return median(known) if 2 * len(known) > len(values) else None


def line(*cells):
    shown = (
        "-" if cell is None else f"{cell:g}" if isinstance(cell, float) else cell for cell in cells
    )
    print("|", " | ".join(map(str, shown)), "|", flush=True)


def heading(*cells):
    print()
    line(*cells)
    line(*["---"] * len(cells))


def quality():
    runs = {}
    for objective in OBJECTIVES:
        heading(objective, "words", *CONTENDERS, "bound")
        ratios = {contender: [] for contender in CONTENDERS}
        for name in LISTS:
            for contender in CONTENDERS:
                runs[objective, name, contender] = [
                    run(contender, name, objective, SECONDS, s) for s in SEEDS
                ]
            values = [middle(one["value"] for one in runs[objective, name, c]) for c in CONTENDERS]
            for contender, value in zip(CONTENDERS, values, strict=True):
                ratios[contender].append(value and value / values[0])
            auto = runs[objective, name, "auto"]
            line(name, len(words_of(name)), *values, middle(one["bound"] for one in auto))
        means = (f"{geometric_mean(each):.2f}" if all(each) else None for each in ratios.values())
        line("against genxword, geometric mean", "", *means, "")
    costs(runs)
    plot(runs)


def costs(runs):
    heading(
        "list",
        *(f"first layout, {c}" for c in CONTENDERS),
        *(f"moves a second, {c}" for c in CONTENDERS[2:]),
        "MB, auto",
        "MB, genxword",
    )
    for name in LISTS:
        each = [runs["area", name, contender] for contender in CONTENDERS]
        firsts = [middle(one["trace"][0][0] if one["trace"] else None for one in r) for r in each]
        line(
            name,
            *(first and f"{first:.2f} s" for first in firsts),
            *(f"{round(median(one['moves'] for one in r), -3):,.0f}" for r in each[2:]),
            *(round(max(one["megabytes"] for one in each[k])) for k in (-1, 0)),
        )


def plot(runs):
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridwright"})
    names = ("nato", "presidents", "elements")
    styles = {"genxword": ("#d55e00", "-"), "cpsat": ("#56b4e9", "--"), "auto": ("#000000", "-")}
    times = [0.1 * 1.05**step for step in range(95)] + [SECONDS]
    figure, axes = plt.subplots(2, len(names), figsize=(9, 5), sharex=True, layout="constrained")
    for row, objective in zip(axes, OBJECTIVES, strict=True):
        for panel, name in zip(row, names, strict=True):
            for contender, (colour, dashes) in styles.items():
                group = runs[objective, name, contender]
                values = [middle(best_by(one, objective, at) for one in group) for at in times]
                panel.step(times, values, where="post", color=colour, ls=dashes, label=contender)
            panel.set(xscale="log", title=f"{name}: {objective}")
    figure.supxlabel("seconds")
    axes[0][0].legend()
    figure.savefig(ROOT / "docs/images/quality.svg", metadata={"Date": None, "Creator": None})


def proofs():
    heading("list", "words", "area", "auto", "cpsat", "intersections", "auto", "cpsat")
    samples = [f"sample-11-{letter}" for letter in "abcde"]
    for name in ("days", "planets", "zero-to-ten", *samples, "months", "zodiac", "family"):
        cells = []
        for objective in OBJECTIVES:
            auto = run("auto", name, objective, 30, 1)
            # CP-SAT alone is timed on the lists where it has a chance.
            is_tried = name in ("days", "planets", "zero-to-ten") or (name, objective) == (
                "months",
                "area",
            )
            cpsat = proof_time(run("cpsat", name, objective, 30, 1)) if is_tried else None
            cells += [auto["value"], proof_time(auto), cpsat]
        line(name, len(words_of(name)), *cells)


def proof_time(one):
    return f"{one['seconds']:.1f} s" if one["status"] == "optimal" else f"bound {one['bound']}"


def scale():
    heading("words", "first layout", "against 100 words", "area after 10 s", "bound", "MB")
    baseline = None
    for count in (100, 250, 500, 1000, 2500):
        one = run("auto", f"sample-{count}", "area", SECONDS, 1)
        first = one["trace"][0][0]
        baseline = baseline or first
        line(
            count,
            f"{first:.2f} s",
            f"{first / baseline:.1f}",
            one["value"],
            one["bound"],
            round(one["megabytes"]),
        )


TABLES = {"quality": quality, "proofs": proofs, "scale": scale}

if __name__ == "__main__":
    for compiled in CONTENDERS[2:]:
        run(compiled, "months", "compile", 1, 0)
    for table in sys.argv[1:] or TABLES:
        TABLES[table]()

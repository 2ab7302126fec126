"""What must hold however options are combined, tried on seeded random commands."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from fixtures.exhaustive import random_words
from fixtures.wishful import MEASURED, random_wishes

RULES = (
    "m.add(m.word({a!r}).down)",
    "m.add(m.any(m.word({a!r}).row == 0, m.crosses({a!r}, {b!r})))",
    "m.add(m.count(word.crossings == 1 for word in m.words) <= 2)",
    "m.add(m.negate(m.letter(0, 0, {a[0]!r})))",
    "m.maximize(3 * m.intersections - m.width, name='woven')",
    "m.add(m.height >= 2); m.then_minimize(m.word({b!r}).col, name='left')",
)
FORMATS = ("pdf", "svg", "html", "ipuz", "txt")
SOLVED, IMPOSSIBLE = 0, 1


def random_options(random, words):
    """Writes the files that the options name."""
    wishes = random_wishes(random, words, chance=0.15)
    if "shape" in wishes:
        Path("shape.txt").write_text("\n".join(wishes["shape"]))
        wishes["shape"] = "shape.txt"
    Path("fill.txt").write_text("\n".join(random_words(random.random())[:2]))
    rule = random.choice(RULES).format(a=words[0], b=words[-1])
    Path("mine.py").write_text(f"def rules(m):\n    {rule}\n")
    further = {
        "shape": random.choice(("circle", "heart", "star")),
        "pick": random.randint(1, len(set(words))),
        "fill": "fill.txt",
        "rules": "mine.py",
        "objective": random.choice((*MEASURED, "words", "points")),
    }
    chances = {"shape": 0.12, "pick": 0.2, "fill": 0.15, "rules": 0.35, "objective": 0.5}
    wishes |= {name: value for name, value in further.items() if random.random() < chances[name]}
    options = []
    for name, values in wishes.items():
        for value in values if isinstance(values, list) else [values]:
            options += [f"--{name.replace('_', '-')}", *([] if value is True else [value])]
    return options


def worth(result):
    """More is better."""
    is_maximised = result["maximised"] or result["objective"] not in ("area", "side")
    words = -len(result["left_out"]) if result["wishes"]["best_effort"] else 0
    return words, result["value"] if is_maximised else -result["value"]


def wishes_obeyed_by(result, random):
    word = random.choice(result["placements"])
    wishes = ["--pin", f"{word['word']}:{word['direction']}@{word['row']},{word['col']}"]
    if not (result["shape"] or result["wishes"]["frame"]):
        wishes += ["--frame", f"{result['width']}x{result['height']}"]
    return wishes


@pytest.mark.parametrize("seed", range(90))
def test_the_laws(gridwright, seed):
    random, words = Random(seed), list(random_words(seed, most=4))
    words += random.choices(words, k=random.random() < 0.3)
    Path("list.txt").write_text("\n".join(words))
    options = random_options(random, words)

    def solve(*more, to="again.json", effort=10):
        Path(to).unlink(missing_ok=True)
        done = gridwright("solve", "list.txt", *options, *more, "--effort", effort, "-o", to)
        assert done.returncode in range(4), (words, options, more, done.stderr)
        if done.returncode != SOLVED:
            return done.returncode, None
        checked = gridwright("check", "list.txt", to, *options)
        assert checked.returncode == 0, (words, options, more, checked.stdout, checked.stderr)
        return SOLVED, json.loads(Path(to).read_text())

    code, first = solve(to="first.json")
    file_format = FORMATS[seed % 2 * seed % len(FORMATS)]
    printed_code, printed = solve("-o", f"out.{file_format}")
    assert printed_code == code
    if not first:
        return
    assert Counter(p["word"] for p in printed["placements"]) == Counter(
        p["word"] for p in first["placements"]
    )

    code, started = solve("--start", "first.json", "--seed", 1, effort=0.01)
    assert code == SOLVED
    assert worth(started) >= worth(first)

    assert solve(*wishes_obeyed_by(first, random))[0] != IMPOSSIBLE

    Path("list.txt").write_text("\n".join([*words, random.choice(words)]))
    solve("--keep", "first.json", effort=2)  # Whatever it returns must pass the check.

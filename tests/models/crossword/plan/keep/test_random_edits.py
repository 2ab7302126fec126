"""Random edits with every kind of option. Any error but a refusal of the input fails the test."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from fixtures.exhaustive import random_words

import gridwright
from gridwright import Crossword, InputError

pytestmark = pytest.mark.filterwarnings("ignore::gridwright.InputWarning")
QUICK = {"effort": 1, "workers": 1, "engine": "cpsat"}


def random_options(random, words):
    def word():
        return random.choice(words)

    def spot(least=0):
        return f"{word()}:{way()}@{random.randint(least, 3)},{random.randint(least, 3)}"

    def way():
        return random.choice(["across", "down"])

    named, row = word(), random.randrange(3)
    rules = [
        lambda m: m.add(m.word(named).row == row),
        lambda m: m.add(m.word(named).down == row % 2),
        lambda m: m.add(m.any(m.letter(row, 1, named[0]), m.width >= 6)),
        lambda m: m.maximize(m.word(named).col, name="rightness"),
    ]
    picture = ["".join(random.choices("X.", [9, 1], k=6)) for _ in range(5)]
    choices = {
        "pin": random.choice([f"{word()}:{way()}", spot()]),
        "cross": "+".join(random.sample(words, 2)),
        "apart": "+".join(random.sample(words, 2)),
        "frame": f"{random.randint(3, 7)}x{random.randint(3, 7)}",
        "shape": random.choice([picture, picture, "circle"]),
        "max_aspect": 1.3,
        "min_crossings": 1,
        "best_effort": True,
        "pick": max(1, len(set(words)) - 1),
        "fill": list(random_words(random.randrange(99))[:2]),
        "objective": random.choice(["intersections", "side", "words", "points"]),
        "rules": random.choice(rules),
    }
    edits = {"move": spot(-2), "lock": word(), "rearrange": random.random() < 0.2}
    return (
        dict(random.sample(sorted(choices.items()), random.randint(0, 2))),
        dict(random.sample(sorted(edits.items()), random.randint(0, 2))),
    )


def random_edit(seed):
    """The status of one edit, once its result has been checked."""
    random, words = Random(seed), list(random_words(seed))
    before = random.sample(words, random.randint(2, len(words)))
    before += before[: random.random() < 0.25]
    after = random.sample(before, random.randint(1, len(before)))
    after += random.sample(words, 1 if len(after) == 1 else random.randrange(2))
    options, _ = random_options(random, before)
    page = {"page_aspect": 1.2} if random.random() < 0.2 else {}
    saved = gridwright.solve(Crossword(words=before), **options, **page, **QUICK)
    if not saved.placements:
        saved = gridwright.solve(Crossword(words=before), best_effort=True, **QUICK)
    options, edits = random_options(random, after)
    result = gridwright.solve(Crossword(words=after), keep=saved, **options, **edits, **QUICK)
    rules = options.get("rules")
    if result.placements:
        puzzle = Crossword(words=after, fill=[p.entry for p in result.placements if p.filler])
        assert gridwright.verify(puzzle, result, rules=None if puzzle.fill else rules) == []
        assert result.limits.kept + len(result.moved) <= len(result.placements)
        if (locked := edits.get("lock")) and after.count(locked) == 1:
            assert locked not in result.moved
    elif result.status == "infeasible" and not (edits.get("move") or edits.get("lock")):
        same = options | {"wishes": result.wishes}
        assert not gridwright.solve(Crossword(words=after), **same, **QUICK).placements
    return result.status


def test_no_edit_crashes_and_every_result_is_valid():
    statuses = Counter()
    for seed in range(60):
        with suppress(InputError):
            statuses[random_edit(seed)] += 1
    assert statuses["optimal"] > 10
    assert statuses["infeasible"] > 0

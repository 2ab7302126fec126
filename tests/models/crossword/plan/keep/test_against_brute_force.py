"""Random edits of tiny layouts, judged by a list of every layout of the changed words."""

from collections import Counter
from random import Random

import pytest
from fixtures.exhaustive import complete_layouts, random_words

import gridwright
from gridwright.models.crossword.schema import Crossword, CrosswordResult, Placement


def saved_as(words, found):
    placements = [
        Placement(
            entry=words[index],
            word=words[index],
            row=row,
            col=col,
            direction="down" if down else "across",
            length=len(words[index]),
        )
        for index, (row, col, down) in found.spots.items()
    ]
    return CrosswordResult(objective="area", status="feasible", placements=placements)


def spots_in(result):
    return {(p.word, p.row, p.col, int(p.direction == "down")) for p in result.placements}


def staying(old, new):
    """For each shift of the grid, the old spots that the new layout has too."""
    shifts = {(b[1] - a[1], b[2] - a[2]) for a in old for b in new if a[::3] == b[::3]}
    return [
        {(w, row, col, down) for w, row, col, down in old if (w, row + r, col + c, down) in new}
        for r, c in shifts
    ]


def edits(count):
    """Each is a saved layout, and its list less a word, with one or two more, or both."""
    for seed in range(1000):
        random, words = Random(seed), random_words(seed)
        if len(words) < 4 or len(set(words)) < len(words):
            continue
        added = random.choice((0, 0, 1, 1, 2))
        before = words[: len(words) - added]
        after = tuple(random.sample(before, len(before) - (added == 0 or seed % 2)))
        after += words[len(before) :]
        if (layouts := complete_layouts(before)) and complete_layouts(after):
            ordered = sorted(layouts, key=lambda found: sorted(found.spots.items()))
            yield saved_as(before, random.choice(ordered)), after
            if not (count := count - 1):
                return


@pytest.mark.parametrize("objective", ["area", "intersections", "side"])
def test_the_fewest_move_and_the_rest_is_best(objective):
    moves = Counter()
    for saved, words in edits(40):
        result = gridwright.solve(
            Crossword(words=words), keep=saved, objective=objective, effort=60
        )
        old = spots_in(saved)
        every = [
            (kept, found.score(objective))
            for found in complete_layouts(words)
            for kept in staying(old, {(words[i], *spot) for i, spot in found.spots.items()})
        ]
        most = max(len(kept) for kept, _ in every)
        assert result.limits.kept == most
        assert result.status == "optimal"
        assert any(
            sorted(result.moved) == sorted({w for w, *_ in old - kept}.intersection(words))
            and result.value == abs(min(score for other, score in every if other == kept))
            for kept in staying(old, spots_in(result))
        )
        moves[len(result.moved)] += 1
    assert moves.keys() >= {0, 1, 2}


def test_a_drag_moves_the_fewest_other_words():
    moves = Counter()
    for seed, (saved, _) in enumerate(edits(40)):
        random, words = Random(seed), tuple(p.word for p in saved.placements)
        word, locked = random.sample(words, 2)
        lock = [locked] * (seed % 3 == 0)
        target = (word, random.randint(-1, 3), random.randint(-1, 3), random.randrange(2))
        wanted = {spot for spot in spots_in(saved) if spot[0] != word} | {target}
        fixed = {spot for spot in wanted if spot[0] in (word, *lock)}
        counts = [
            len(kept)
            for found in complete_layouts(words)
            for kept in staying(wanted, {(words[i], *spot) for i, spot in found.spots.items()})
            if kept >= fixed
        ]
        move = f"{word}:{'down' if target[3] else 'across'}@{target[1]},{target[2]}"
        options = {"move": move, "lock": lock, "effort": 300, "engine": "cpsat"}
        result = gridwright.solve(Crossword(words=words), keep=saved, **options)
        if not counts:
            assert result.status == "infeasible", seed
        elif max(counts) > 1:
            assert len(result.moved) == len(words) - max(counts), seed
            stayed = {spot for spot in wanted if spot[0] not in result.moved}
            assert stayed in staying(wanted, spots_in(result)), seed
        moves[len(result.moved) if result.placements else result.status] += 1
    assert moves.keys() >= {0, 1, 2, "infeasible"}

from collections import Counter
from random import Random

import pytest
from fixtures.exhaustive import all_layouts, random_words
from fixtures.problems import effort, listed, problem

from gridwright.models.crossword.engines.beam.population import Population
from gridwright.models.crossword.objectives import AREA, INTERSECTIONS, POINTS, WORDS
from gridwright.models.crossword.points import CROZZLE
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import run_jobs
from gridwright.models.crossword.shapes import Shape
from gridwright.models.crossword.wishes import Apart, Cross, EachCrossed, InShape
from gridwright.models.geometry import Box, Direction


def choosing(words, **limits):
    return problem(words, **limits).with_optional_words()


def search(asked, goal, amount=0.02, start=None, **options):
    """The beam alone. Its best layout is checked against the rules, in plain Python."""
    incumbent, budget = Incumbent(asked, goal), effort(amount, **options)
    if start:
        assert incumbent.offer(start)
    run_jobs(incumbent, Population(incumbent, budget).next_job, budget, lambda _: None)
    if incumbent.best:
        check_the_rules(incumbent.best)
    return incumbent


def check_the_rules(layout):
    grid, uses = {}, Counter()
    for index, spot in layout.spots.items():
        word = layout.words[index]
        for cell, letter in zip(spot.cells(len(word)), word, strict=True):
            assert grid.setdefault(cell, letter) == letter
            uses[cell] += 1 if letter != " " else 2
    assert max(uses.values()) <= 2
    touching = sum(cell.step(way, 1) in grid for cell in grid for way in Direction)
    assert touching == sum(len(layout.words[index]) - 1 for index in layout.spots)
    reached = {min(layout.spots)}
    for _ in layout.spots:
        reached.update(*(words for words in layout.crossings if reached & set(words)))
    assert reached == set(layout.spots)


def points_of(words, found):
    letters = Counter(
        (row + k * down, col + k * (1 - down), letter)
        for index, (row, col, down) in found.spots.items()
        for k, letter in enumerate(words[index])
    )
    crossed = [letter for (_, _, letter), count in letters.items() if count == 2]
    return 10 * len(found.spots) + sum(map(CROZZLE.of_crossing, crossed))


@pytest.mark.parametrize("seed", range(16))
def test_it_finds_what_brute_force_finds(seed):
    words, frame = random_words(seed, most=4), Box(4, Random(seed).randint(2, 4))
    fitting = [one for one in all_layouts(words) if frame.holds(Box(one.width, one.height))]
    for goal, measure in [
        (WORDS, lambda one: len(one.spots)),
        (INTERSECTIONS, lambda one: len(one.crossings)),
        (POINTS, lambda one: points_of(words, one)),
    ]:
        assert search(choosing(words, frame=frame), goal).value == max(map(measure, fitting))


def test_it_builds_a_full_block():
    best = search(choosing("at no an to zip", frame=Box(2, 2)), POINTS).best
    assert (sorted(best.spots), POINTS.of(best)) == ([0, 1, 2, 3], 74)


def test_a_required_word_goes_in_whatever_it_costs():
    asked = problem("at no an to zip", frame=Box(3, 3), optional=frozenset(range(4)))
    assert list(search(asked, WORDS).best.spots) == [4]


def test_fillers_take_the_gaps_that_the_names_leave_in_a_heart():
    names, heart = listed("family"), Shape.named("heart", Box(17, 15))
    words = names + listed("greek") + listed("zero-to-ten")
    asked = problem(words, optional=frozenset(range(len(names), len(words))))
    best = search(asked.wishing(InShape((), heart)), WORDS, 0.2).best
    assert set(range(len(names))) < set(best.spots)
    assert heart.cells.issuperset(best.words_in)


def test_words_go_round_a_hole():
    ring = InShape((), Shape.typed(["XXXX", "X##X", "X##X", "XXXX"]))
    assert search(choosing("star sand ring drag sing").wishing(ring), INTERSECTIONS).value == 4


def test_wishes_to_cross_and_not_to_cross_outweigh_points():
    asked = choosing("zip zoo toe pet", frame=Box(4, 4))
    assert (0, 1) in search(asked, POINTS).best.crossings
    assert (0, 1) not in search(asked.wishing(Apart((0, 1))), POINTS).best.crossings
    long = choosing(listed("elements"), frame=Box(12, 12)).wishing(Cross((0, 1)))
    assert (0, 1) in search(long, POINTS).best.crossings


def test_blanks_are_never_crossed():
    assert search(choosing(["A B", "C D"]), WORDS).value == 1
    assert search(choosing(["A B", "C D", "AXC", "BYD"]), INTERSECTIONS).value == 4


def test_letters_of_a_large_alphabet_are_told_apart():
    random, alphabet = Random(1), [chr(0x4E00 + number) for number in range(200)]
    words = ["".join(random.choices(alphabet, k=random.randint(2, 4))) for _ in range(300)]
    assert search(choosing(words, frame=Box(12, 12)), WORDS, 0.05).value > 15


@pytest.mark.parametrize("frame", [None, Box(9, 70), Box(60, 60)])
def test_a_long_list_grows_to_the_edges_of_the_board(frame):
    random = Random(2)
    words = ["".join(random.choices("AEINORST", k=random.randint(2, 9))) for _ in range(2500)]
    assert search(choosing(words, frame=frame), WORDS, 0.1).value > 80


def test_a_tie_is_broken_without_losing_a_word():
    asked = choosing(listed("elements"), frame=Box(14, 14))
    first = search(asked, POINTS).best
    tied = search(asked.reaching(WORDS, len(first.spots)), INTERSECTIONS, 0.1, start=first).best
    assert len(tied.crossings) > len(first.crossings)
    assert len(tied.spots) >= len(first.spots)


def test_a_seed_and_an_effort_fix_the_layout():
    asked = choosing(listed("elements"), frame=Box(15, 10))
    one, same, other = (search(asked, POINTS, 0.06, seed=seed).best.spots for seed in (1, 1, 2))
    assert one == same != other


def test_it_leaves_to_other_engines_what_it_cannot_heed():
    def share(asked, goal=WORDS):
        return Population(Incumbent(asked, goal), effort()).share

    asked = choosing(listed("greek"), frame=Box(10, 10))
    assert share(asked) > 0
    assert share(asked, AREA) == 0
    assert share(asked.wishing(EachCrossed((), 2))) == 0
    assert (
        share(choosing(listed("greek")).wishing(InShape((), Shape.named("star", Box(61, 61))))) == 0
    )

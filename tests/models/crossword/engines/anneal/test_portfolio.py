"""The annealer by itself, without the other engines that might cover for it."""

from dataclasses import replace
from random import Random

import pytest
from fixtures.problems import effort, listed, problem

import gridwright
from gridwright import Crossword
from gridwright.models.crossword.claims import Outcome
from gridwright.models.crossword.engines.anneal.portfolio import Portfolio
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.objectives import AREA, INTERSECTIONS, WORDS, placing
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.recorder import record
from gridwright.models.crossword.results import result_of
from gridwright.models.crossword.rules import goal_for
from gridwright.models.crossword.schedule.incumbent import Incumbent
from gridwright.models.crossword.schedule.workers import run_jobs
from gridwright.models.crossword.wishes import Kept
from gridwright.models.rules import Rules

NATO = listed("nato")
FREE_AREA = 204
"""Of that list, without rules."""


class Watched(Incumbent):
    offers = refusals = 0

    def offer(self, layout, by=None):
        is_kept = super().offer(layout, by)
        self.offers, self.refusals = self.offers + 1, self.refusals + (not is_kept)
        return is_kept


def anneal(asked, goal=None, amount=0.25, start=None):
    incumbent, budget = Watched(asked, goal or goal_for(asked)), effort(amount, workers=1)
    if start:
        assert incumbent.offer(start)
    run_jobs(incumbent, Portfolio(incumbent, budget).next_job, budget, lambda _: None)
    return incumbent


def asking(words, rules=None, **wishes):
    asked = Problem.of(Crossword.model_validate({"words": words, "wishes": wishes}))
    return asked.wishing(record(Rules.of(rules), asked)) if rules else asked


RULES = {
    "top row": lambda m: [m.word("hotel").row == 0, m.word("hotel").down == 0],
    "last column": lambda m: [m.word("sierra").col == m.width - 1],
    "order": lambda m: [
        m.word("alfa").row < m.word("mike").row,
        m.word("mike").row < m.word(0).col,
    ],
    "few down": lambda m: [sum(word.down for word in m.words) <= 9],
    "hole": lambda m: [sum(m.filled(row, col) for row in (4, 5, 6) for col in (4, 5, 6)) == 0],
    "filled": lambda m: [m.filled(0, 0) == 1, m.filled(3, 3) == 1],
    "crossings": lambda m: [m.word("november").crossings >= 4, m.crossings_at("o") != 5],
    "pairs": lambda m: [m.crosses("kilo", "lima") == 1, m.crosses("echo", "hotel") == 0],
    "square": lambda m: [m.width == m.height, m.side <= 30],
    "tall": lambda m: [m.height >= 3 * m.width, m.area >= 100, m.intersections >= 26],
}


@pytest.mark.parametrize("name", RULES)
def test_linear_rules_are_met_in_a_tight_box_and_the_judge_never_disagrees(name):
    found = anneal(asking(NATO, lambda m: [m.model.add(rule) for rule in RULES[name](m)]))
    assert found.value <= 1.3 * FREE_AREA
    assert not found.refusals


def test_a_rule_binds_only_under_its_condition():
    def rules(m):
        m.model.add(m.word("hotel").row == 900).only_enforce_if(m.word("hotel").down)
        m.model.add(m.word("golf").row == 900).only_enforce_if(~m.word("golf").down)

    found = anneal(asking(NATO, rules), amount=0.05)
    directions = [found.best.spots[NATO.index(word)].direction for word in ("HOTEL", "GOLF")]
    assert (directions, found.refusals) == (["across", "down"], 0)


@pytest.mark.parametrize(
    ("rules", "good_enough"),
    [
        (lambda m: m.minimize(m.width + m.height, name="own"), 33),
        (lambda m: m.minimize(m.area - 3 * m.intersections, name="own"), 160),
        (lambda m: m.maximize(sum(word.down for word in m.words), name="own"), 18),
        (lambda m: m.maximize(m.area, name="own"), 1200),
    ],
)
def test_an_own_objective_is_annealed(rules, good_enough):
    found = anneal(asking(NATO, rules))
    assert found.goal.cost(found.value) <= found.goal.cost(good_enough)
    assert not found.refusals


def test_rules_that_are_not_linear_are_left_to_the_judge_who_is_not_flooded():
    found = anneal(asking(NATO, lambda m: m.model.add_all_different(w.row for w in m.words[:6])))
    assert found.best
    assert 0 < found.refusals < found.offers <= 50


def test_every_word_of_a_long_list_is_crossed_twice():
    assert anneal(asking(listed("states"), min_crossings=2)).best


def test_the_box_shrinks_anywhere_in_a_shape():
    shape = ["X" * 3 + "." * 27] * 10 + ["." * 10 + "X" * 20] * 20
    found = anneal(asking(NATO, shape=shape))
    assert found.value <= 1.2 * FREE_AREA
    assert not found.refusals


def test_required_words_come_before_a_large_pool():
    pool = ["".join(Random(seed).choices("ETAOINSRL", k=3)) for seed in range(600)]
    names = listed("family")
    asked = replace(asking(names, frame="13x12"), source=None, words=problem(names + pool).words)
    found = anneal(replace(asked, optional=frozenset(range(14, 614))), WORDS)
    assert found.value >= 22


def test_needless_fillers_are_dropped():
    spare = frozenset(range(16, 26))
    crowded = anneal(problem(NATO), AREA, 0.05).best
    sparing = placing(spare, maximised=False)
    asked = problem(NATO, optional=spare, max_area=crowded.box.area)
    assert anneal(asked, sparing, start=crowded).value == 0


def test_new_words_go_around_kept_ones():
    earlier = anneal(problem(NATO[:20]), AREA, 0.05).best
    kept = Kept(tuple(earlier.spots), tuple(earlier.spots.values()))
    found = anneal(problem(NATO + listed("planets")).wishing(kept), AREA, 0.1)
    assert kept.holds(found.best)
    assert not found.refusals


@pytest.mark.parametrize("seed", range(6))
def test_layouts_full_of_blocks_are_legal(seed):
    random = Random(seed)
    words = ["".join(random.choices("ABC", k=random.randint(2, 4))) for _ in range(16)]
    asked = asking(words)
    best: Layout = anneal(asked, INTERSECTIONS, 0.05).best
    cells = best.words_in.keys()
    assert any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)
    result = result_of(Outcome(asked, (AREA,), best))
    assert not gridwright.verify(asked.puzzle, result)

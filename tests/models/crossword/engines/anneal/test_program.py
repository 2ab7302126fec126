"""The compiled evaluator against the Python one, on random nested expressions."""

from collections import Counter
from random import Random

import pytest
from fixtures.problems import effort, listed, problem

from gridwright.models.crossword.engines.anneal import task as task_module
from gridwright.models.crossword.engines.anneal.annealer import Annealer, RunRequest
from gridwright.models.crossword.engines.anneal.encoding import Encoding
from gridwright.models.crossword.engines.anneal.kernel.state import STEP
from gridwright.models.crossword.engines.anneal.program import Program
from gridwright.models.crossword.engines.anneal.rules import BOX_KINDS, Statement, of_boxes, split
from gridwright.models.crossword.engines.anneal.task import AnnealingTask
from gridwright.models.crossword.handles import ZERO, Handle, Kind, LayoutHandles
from gridwright.models.crossword.layout import pair
from gridwright.models.crossword.objectives import AREA
from gridwright.models.geometry import Box, Cell
from gridwright.models.language import expressions as trees
from gridwright.models.language.expressions import HIGHEST, LOWEST, Value, evaluate
from gridwright.models.result import InternalError

WORDS = listed("planets")
OF_A_WORD = (Kind.PLACED, Kind.ROW, Kind.COL, Kind.DOWN, Kind.CROSSINGS)
ALL_KINDS = [kind for kind in Kind if kind is not Kind.ZERO]


class RandomTrees:
    def __init__(self, seed, kinds):
        self.random, self.kinds = Random(seed), sorted(kinds)

    def handle(self):
        random, kind = self.random, self.random.choice(self.kinds)
        words = pair(*random.sample(range(len(WORDS)), 2))
        cell, letter = Cell(random.randrange(7), random.randrange(7)), random.choice("EUTRSZ")
        if kind in (*OF_A_WORD, Kind.CROSSES):
            return Handle(kind, words if kind is Kind.CROSSES else (random.choice(words),))
        cell = cell if kind in (Kind.FILLED, Kind.LETTER) else Cell(0, 0)
        return Handle(kind, (), cell, letter if kind in (Kind.LETTER, Kind.CROSSINGS_AT) else "")

    def several(self, make, depth):
        return tuple(make(depth - 1) for _ in range(self.random.randint(1, 3)))

    def total(self, depth):
        terms = [(one, self.random.choice((1, 1, -1, 3))) for one in self.several(self.term, depth)]
        return trees.sum_of(terms, self.random.choice((0, 0, 2, -5)))

    def term(self, depth):
        makers = [
            lambda: Value(self.handle()),
            lambda: trees.Min(self.several(self.total, depth)),
            lambda: trees.Max(self.several(self.total, depth)),
            lambda: trees.Abs(self.total(depth)),
            lambda: trees.Product(self.total(depth), self.total(1)),
            lambda: self.condition(depth),
        ]
        return self.random.choice(makers if depth > 0 else makers[:1])()

    def condition(self, depth):
        if depth > 0 and self.random.random() < 0.5:
            join = self.random.choice((trees.all_of, trees.any_of))
            return join(self.several(self.condition, depth))
        end = self.random.randint(-2, 4)
        ends = self.random.choice([(end, end), (LOWEST, end), (end, HIGHEST), (end, end + 3)])
        comparison = trees.within(self.total(depth), (ends,))
        return trees.negated(comparison) if self.random.random() < 0.3 else comparison


@pytest.mark.parametrize("kinds", [ALL_KINDS, {*OF_A_WORD, *BOX_KINDS}], ids=["corner", "floating"])
def test_compiled_values_and_truths_are_those_of_python(kinds, monkeypatch):
    asked, truths = problem(WORDS, optional=frozenset({0, 1})), Counter()
    for seed in range(25):
        make = RandomTrees(seed, kinds)
        statement = Statement([make.condition(3) for _ in range(20)], make.total(4), True)
        monkeypatch.setattr(task_module, "statement_of", lambda *_, given=statement: given)
        task = AnnealingTask(asked, AREA, effort(), has_a_layout=True)
        annealer = Annealer(task, Encoding(task, task.tuning(is_trimming=False)))
        layout = task.fixed.partial_layout(None)
        for seconds in (0.003, 0):  # The second run evaluates the layout that the first ends with.
            request = RunRequest(layout, Cell(0, 0), Box(11, 11), None, 1.0, seed)
            layout = annealer.run(request, seconds).layout
        placed = asked.layout(layout.spots())
        if task.fixed.is_cornered:
            placed = type(placed)(asked.words, dict(layout.spots()))
        value_of, values = LayoutHandles(placed).value_of, annealer.state["values"]
        if task.other_terms.terms:
            assert values[annealer.state["objective_root"]] == evaluate(task.other_terms, value_of)
        for rule, compiled in zip(task.rules, annealer.state["rules"], strict=True):
            if not compiled["is_local"] or set(asked.required) <= placed.spots.keys():
                holds, distance = evaluate(rule, value_of), values[compiled["root"]]
                assert distance == 0 if holds else distance >= STEP, (seed, rule)
                truths[holds] += 1
    assert min(truths[0], truths[1]) > 100


def test_formulas_in_the_size_alone_are_evaluated_for_a_box():
    for seed in range(100):
        formula, sizes = RandomTrees(seed, BOX_KINDS).total(3), (3, 2, 6, 3)
        measures = dict(zip((Kind.WIDTH, Kind.HEIGHT, Kind.AREA, Kind.SIDE), sizes, strict=True))
        assert of_boxes(formula, 3, 2) == evaluate(formula, lambda h, m=measures: m[h.kind])


def test_the_parts_of_a_rule_hold_exactly_when_it_does():
    longest = 0
    for seed in range(300):
        rule, random = RandomTrees(seed, [Kind.DOWN]).condition(2), Random(seed)
        parts = list(split(rule))
        longest = max(longest, len(parts) * isinstance(rule, trees.Within))
        for _ in range(8):
            down = {Handle(Kind.DOWN, (i,)): random.randint(0, 1) for i in range(len(WORDS))}
            assert all(evaluate(part, down.get) for part in parts) == evaluate(rule, down.get)
    assert longest > 1


def test_a_handle_of_an_unknown_kind_is_an_error():
    with pytest.raises(InternalError, match="of the kind zero"):
        Program({}, lambda _: 1).add_value(trees.sum_of([(Value(ZERO), 1)]))

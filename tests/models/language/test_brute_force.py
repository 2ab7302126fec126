"""Random nested expressions agree with brute force, in every formulation and engine."""

from functools import cache
from itertools import combinations
from operator import eq, ge, gt, le, lt, ne
from random import Random
from types import SimpleNamespace

import pytest
from fixtures.exhaustive import complete_layouts

import gridwright
from gridwright import Crossword, Room
from gridwright.models.crossword.handles import LayoutHandles
from gridwright.models.crossword.layout import Layout, Spot
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.recorder import record
from gridwright.models.geometry import Cell, Direction
from gridwright.models.rules import Rules

LISTS = [("MOON", "NOTE", "TEN", "STONE"), ("CAT", "TOE", "TEA", "ACE"), ("EAT", "TEN", "ANTE")]
ROWS, COLS, STRENGTH = 2, 4, 2
CELLS = [(row, col) for row in range(ROWS) for col in range(COLS)]


class PlainNumbers:
    """The language on plain numbers. It shares no code with the product."""

    abs, min, max = staticmethod(abs), staticmethod(min), staticmethod(max)

    def __init__(self):
        self.obeys, self.costs = True, []

    def add(self, condition):
        self.obeys = self.obeys and bool(condition)

    def any(self, *conditions):
        return any(conditions)

    def all(self, conditions):
        return all(list(conditions))  # A generator draws random numbers, so it must run out.

    def count(self, conditions):
        return sum(map(bool, conditions))

    def negate(self, condition):
        return not condition

    def implies(self, cause, effect):
        return not cause or bool(effect)

    def product(self, left, right):
        return left * right

    def minimize(self, number):
        self.costs.append(number)

    def maximize(self, number):
        self.costs.append(-number)

    then_minimize, then_maximize = minimize, maximize


class PlainLayout(PlainNumbers):
    def __init__(self, words, found):
        super().__init__()
        self.found, self.width, self.height = found, found.width, found.height
        self.area, self.intersections = found.width * found.height, len(found.crossings)
        self.words, self.grid = [], {}
        for index, (row, col, down) in sorted(found.spots.items()):
            crossings = sum(index in pair for pair in found.crossings)
            self.words.append(SimpleNamespace(row=row, col=col, down=down, crossings=crossings))
            for k, letter in enumerate(words[index]):
                self.grid[row + k * down, col + k * (1 - down)] = letter

    def crosses(self, one, other):
        return int((min(one, other), max(one, other)) in self.found.crossings)

    def filled(self, row, col):
        return int((row, col) in self.grid)

    def letter(self, row, col, letter):
        return int(self.grid.get((row, col)) == letter)


class PlainRoom(PlainNumbers):
    def __init__(self, candles):
        super().__init__()
        self.candle = {cell: int(cell in candles) for cell in CELLS}
        self.level = {
            (row, col): max([0, *(STRENGTH - max(abs(row - r), abs(col - c)) for r, c in candles)])
            for row, col in CELLS
        }
        self.lit = {cell: int(level > 0) for cell, level in self.level.items()}


def crossword_handle(m, random, *, boolean):
    one, other = random.sample(range(len(m.words)), 2)
    word, cell = m.words[one], (random.randrange(4), random.randrange(4))
    booleans = [
        lambda: word.down,
        lambda: m.crosses(one, other),
        lambda: m.filled(*cell),
        lambda: m.letter(*cell, random.choice("TEA")),
    ]
    numbers = [
        lambda: getattr(word, random.choice(["row", "col", "crossings"])),
        lambda: getattr(m, random.choice(["width", "height", "intersections"])),
    ]
    return random.choice(booleans if boolean else numbers)()


def room_handle(m, random, *, boolean, levels):
    kind = random.choice(["candle", "lit"]) if boolean or not levels else "level"
    return getattr(m, kind)[random.choice(CELLS)]


def random_rules(seed, handle):
    """One rule, and up to three objectives. The same seed says the same to any kind of `m`."""

    def rules(m):
        random = Random(seed)

        def condition(depth):
            comparison = random.choice([eq, ne, le, lt, ge, gt])
            makers = [
                lambda: handle(m, random, boolean=True),
                lambda: comparison(number(depth - 1), random.randrange(4)),
                lambda: comparison(number(depth - 1), number(depth - 1)),
                lambda: m.any(condition(depth - 1), condition(depth - 1)),
                lambda: m.all(condition(depth - 1) for _ in range(2)),
                lambda: m.negate(condition(depth - 1)),
                lambda: m.implies(condition(depth - 1), condition(depth - 1)),
            ]
            return random.choice(makers[1:] if depth > 0 else makers[:2])()

        def number(depth):
            makers = [
                lambda: m.count([condition(depth - 1) for _ in range(3)]),
                lambda: m.abs(number(depth - 1) - number(depth - 1)),
                lambda: m.min(number(depth - 1), number(depth - 1)),
                lambda: m.max(number(depth - 1), random.randrange(3), number(depth - 1)),
                lambda: m.product(number(depth - 1) - 2, number(depth - 1)),
                lambda: number(depth - 1) - 2 * number(depth - 1) + 1,
            ]
            return random.choice(makers)() if depth > 0 else handle(m, random, boolean=False)

        m.add(condition(3))
        random.choice([m.minimize, m.maximize])(number(2))
        for _ in range(seed % 3):
            random.choice([m.then_minimize, m.then_maximize])(number(1))

    return rules


def best_costs(rules, candidates):
    for plain in candidates:
        rules(plain)
    return min((plain.costs for plain in candidates if plain.obeys), default=None)


def costs_of(result):
    if result.status == "infeasible":
        return None
    objectives = [result, *result.further_objectives]
    return [-one.value if one.maximised else one.value for one in objectives]


def plain_layouts(words):
    return [PlainLayout(words, found) for found in complete_layouts(words)]


@cache
def crossword_case(seed):
    words, rules = LISTS[seed % len(LISTS)], random_rules(seed, crossword_handle)
    return Crossword(words=words), rules, best_costs(rules, plain_layouts(words))


@pytest.mark.parametrize("seed", range(40))
def test_the_trees_agree_on_every_layout(seed):
    words, rules = LISTS[seed % len(LISTS)], random_rules(seed, crossword_handle)
    problem = Problem.of(Crossword(words=words))
    recording = record(Rules.of(rules), problem).recording
    assert recording.is_complete
    for plain in plain_layouts(words):
        rules(plain)
        spots = {
            index: Spot(Cell(row, col), Direction.DOWN if down else Direction.ACROSS)
            for index, (row, col, down) in plain.found.spots.items()
        }
        verdict = recording.judge(LayoutHandles(Layout(problem.words, spots)).value_of)
        assert verdict.obeys == plain.obeys
        for objective, value, cost in zip(
            recording.objectives, verdict.values, plain.costs, strict=verdict.obeys
        ):
            least, most = recording.bounds_of(objective, lambda _: None)
            assert least <= value == (-cost if objective.maximised else cost) <= most


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_crossword_model(seed):
    puzzle, rules, best = crossword_case(seed)
    formulation = ["crossing", "box"][seed % 2]
    if seed % 4 < 2:
        m = gridwright.build_model(puzzle, formulation=formulation, rules=rules)
    else:
        rules(m := gridwright.build_model(puzzle, formulation=formulation))
    result = m.solve(effort=60)
    assert result.status != "feasible"
    assert costs_of(result) == best


@pytest.mark.parametrize("seed", range(12, 21))
def test_the_crossword_search(seed):
    puzzle, rules, best = crossword_case(seed)
    how = [{}, {"engine": "cpsat"}, {"formulation": "box"}][seed // 3 % 3]
    result = gridwright.solve(puzzle, rules=rules, effort=60, **how)
    assert result.status != "feasible"
    assert costs_of(result) == best
    assert best is None or gridwright.verify(puzzle, result, rules=rules) == []


@pytest.mark.parametrize("seed", range(24))
def test_a_room(seed):
    formulation = [None, "levels", "cover", None][seed % 4]
    levels = formulation != "cover"
    rules = random_rules(seed, lambda *args, **kind: room_handle(*args, **kind, levels=levels))
    room = Room(strength=STRENGTH, rows=["X" * COLS] * ROWS, objective="lit", budget=3)
    placings = [PlainRoom(cells) for count in range(4) for cells in combinations(CELLS, count)]
    if formulation and seed % 8 < 4:
        rules(m := gridwright.build_model(room, formulation=formulation))
        result = m.solve(effort=60)
    else:
        result = gridwright.solve(room, rules=rules, effort=60, formulation=formulation)
    assert result.status != "feasible"
    assert costs_of(result) == best_costs(rules, placings)

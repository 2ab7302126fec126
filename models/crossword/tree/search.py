"""The Python side of the tree search: a problem and a box in, a layout or a refutation out."""

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.contacts import find_contacts
from gridwright.models.crossword.layout import Layout, Spot, pair
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.tree.explore import EXHAUSTED, FOUND, explore
from gridwright.models.crossword.tree.state import (
    CROSSING_LEVELS,
    DOWN,
    LIMB_BITS,
    NONE,
    WORD,
    WORK_LEFT,
    Flags,
    Numbers,
    Path,
    Rules,
)
from gridwright.models.geometry import Box, Direction
from gridwright.models.result import Status

_MOST_WORDS = 24
_MOST_SPOTS = 16_000
"""Two tables grow with the square of this: 64 MB."""
_WORK_PER_SECOND = 7e8
_SECONDS_PER_CALL = 0.02
_SECONDS_PER_LAYOUT = 2e-4
_SECONDS_PER_SPOT = 4e-6


class TreeSearch:
    """Is there a layout in this box? The search can be left and taken up again."""

    def __init__(self, problem: Problem, box: Box) -> None:
        self._problem = problem
        # Long words first: they have the fewest spots, and rule out the most.
        self._order = sorted(range(len(problem.words)), key=lambda i: -len(problem.words[i]))
        self._spots: list[Spot | None] = []
        self.rules = self._make_rules(box)
        self.path = self._make_path(box)
        self._unpaid = _SECONDS_PER_SPOT * len(self._spots)

    @staticmethod
    def suits(problem: Problem, box: Box) -> bool:
        count = len(problem.words)
        return not problem.optional and count <= _MOST_WORDS and 2 * count * box.area <= _MOST_SPOTS

    def run(self, budget: Budget) -> Layout | Status:
        """A layout, or INFEASIBLE if there is none, or UNKNOWN when the budget ends first."""
        budget.charge(self._unpaid)
        self._unpaid = 0
        while not budget.exhausted:
            self.path.counters[WORK_LEFT] = work = int(_SECONDS_PER_CALL * _WORK_PER_SECOND)
            ending = explore(self.rules, self.path)
            budget.charge((work - int(self.path.counters[WORK_LEFT])) / _WORK_PER_SECOND)
            if ending == EXHAUSTED:
                return Status.INFEASIBLE
            if ending == FOUND:
                # Wishes about the whole, such as its aspect, are judged here.
                budget.charge(_SECONDS_PER_LAYOUT)
                layout = self._layout()
                if self._problem.admits(layout):
                    return layout
        return Status.UNKNOWN

    def _layout(self) -> Layout:
        chosen = [
            (self._order[self.rules.spots[n, WORD]], self._spots[n]) for n in self.path.chosen
        ]
        return Layout.in_corner(self._problem.words, ((i, spot) for i, spot in chosen if spot))

    def _make_rules(self, box: Box) -> Rules:
        problem, order = self._problem, self._order
        words = [problem.words[index] for index in order]
        longest = len(words[0])
        table, first_limb = self._number_spots(box)

        codes = {BLANK: -1}
        text = np.zeros((len(words), longest), np.int64)
        for number, word in enumerate(words):
            text[number, : len(word)] = [codes.setdefault(letter, len(codes)) for letter in word]
        may_touch = np.zeros((len(words), len(words), 2 * longest), np.bool_)
        for first, second, shift in find_contacts(words):
            may_touch[first, second, shift + longest] = True

        def are_twins(a: int, b: int) -> bool:
            return a == b or (problem.words[a] == problem.words[b] and not {a, b} & problem.wished)

        return Rules(
            spots=table,
            first_limb=first_limb,
            text=text,
            length=np.array([len(word) for word in words], np.int64),
            may_touch=may_touch,
            must_cross=np.array([[pair(a, b) in problem.crossed for b in order] for a in order]),
            twins=np.array([[are_twins(a, b) for b in order] for a in order]),
            min_crossings=problem.min_crossings if problem.min_crossings >= len(words) else 0,
            is_related=np.zeros(len(table), np.bool_),
            compatible=np.zeros((len(table), first_limb[-1]), np.int64),
            crossing=np.zeros((len(table), first_limb[-1]), np.int64),
        )

    def _number_spots(self, box: Box) -> tuple[Numbers, Numbers]:
        rows: list[tuple[int, ...]] = []
        first_limb = [0]
        for number, index in enumerate(self._order):
            spots = self._problem.spots(index, box)
            for start, direction in spots:
                last = start.step(direction, len(self._problem.words[index]) - 1)
                rows.append((number, *start, direction is Direction.DOWN, *last))
            padding = -len(spots) % LIMB_BITS if spots else LIMB_BITS
            rows += [(NONE, 0, 0, 0, 0, 0)] * padding
            self._spots += [*spots, *[None] * padding]
            first_limb.append(len(rows) // LIMB_BITS)
        return np.array(rows, np.int64), np.array(first_limb, np.int64)

    def _make_path(self, box: Box) -> Path:
        count, limbs = len(self._order), int(self.rules.first_limb[-1])
        letters = int(self.rules.length.sum())

        def each_depth(*shape: int) -> Numbers:
            return np.zeros((count + 1, *shape), np.int64)

        path = Path(
            chosen=np.zeros(count, np.int64),
            crossings=each_depth(),
            possible=each_depth(limbs),
            crossing_over=each_depth(CROSSING_LEVELS, limbs),
            branches=each_depth(limbs),
            gap_count=each_depth(),
            gaps=each_depth(2 * letters, 3),
            is_placed=np.zeros(count, np.bool_),
            counters=np.zeros(2, np.int64),
        )
        spots = self.rules.spots
        path.possible[0] = _as_limbs(spots[:, WORD] != NONE)
        # In a square, a layout's mirror image is as good, so the first word may as well run across.
        has_mirror = box.width == box.height and not self._problem.pins
        path.branches[0] = _as_limbs((spots[:, WORD] == 0) & ~(has_mirror & (spots[:, DOWN] == 1)))
        return path


def _as_limbs(members: Flags) -> Numbers:
    return np.packbits(members, bitorder="little").view("<i8")

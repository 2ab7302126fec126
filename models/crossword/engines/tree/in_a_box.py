"""Setting up the search of `packing` for a problem and a box."""

import numpy as np

from gridwright.models.crossword.engines.tree.exhaustive import TreeSearch
from gridwright.models.crossword.engines.tree.packing import Path, pack
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.engines.tree.relations import LIMB_BITS, SpotTable
from gridwright.models.crossword.engines.tree.state import (
    NONE,
    RUNS_DOWN,
    WORD,
    BitSets,
    Flags,
    Numbers,
)
from gridwright.models.crossword.layout import pair
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box, Direction


class BoxSearch(TreeSearch):
    """Is there a layout in this box?"""

    def __init__(self, problem: Problem, box: Box) -> None:
        super().__init__(problem)
        self.table = self._make_table(box)
        self.path = self._make_path(box)

    @staticmethod
    def suits(problem: Problem, box: Box) -> bool:
        return 2 * len(problem.words) * box.area <= TREES.most_spots

    def _go_on(self) -> int:
        return pack(self.table, self.path)

    def _found(self) -> Numbers:
        return self.table.spots[self.path.chosen]

    def _make_table(self, box: Box) -> SpotTable:
        problem, order = self.problem, self.order
        spots, first_limb = self._number_spots(box)

        def are_twins(a: int, b: int) -> bool:
            return a == b or (problem.words[a] == problem.words[b] and not {a, b} & problem.named)

        return SpotTable(
            lexicon=self.lexicon,
            spots=spots,
            first_limb=first_limb,
            must_cross=np.array([[pair(a, b) in problem.crossed for b in order] for a in order]),
            twins=np.array([[are_twins(a, b) for b in order] for a in order]),
            min_crossings=problem.min_crossings if problem.min_crossings >= len(order) else 0,
            is_related=np.zeros(len(spots), np.bool_),
            compatible=np.zeros((len(spots), first_limb[-1]), np.uint64),
            crossing=np.zeros((len(spots), first_limb[-1]), np.uint64),
        )

    def _number_spots(self, box: Box) -> tuple[Numbers, Numbers]:
        rows: list[tuple[int, ...]] = []
        first_limb = [0]
        for number, index in enumerate(self.order):
            spots = self.problem.spots(index, box)
            for start, direction in spots:
                last = start.step(direction, len(self.problem.words[index]) - 1)
                rows.append((number, *start, direction is Direction.DOWN, *last))
            rows += [(NONE, 0, 0, 0, 0, 0)] * (-len(spots) % LIMB_BITS if spots else LIMB_BITS)
            first_limb.append(len(rows) // LIMB_BITS)
        return np.array(rows, np.int64), np.array(first_limb, np.int64)

    def _make_path(self, box: Box) -> Path:
        count, limbs = len(self.order), int(self.table.first_limb[-1])
        path = Path(
            chosen=np.zeros(count, np.int64),
            crossings=self._each_depth(),
            possible=self._each_depth(limbs).view(np.uint64),
            crossing_over=self._each_depth(TREES.crossing_levels, limbs).view(np.uint64),
            branches=self._each_depth(limbs).view(np.uint64),
            gap_count=self._each_depth(),
            gaps=self._each_depth(2 * int(self.lexicon.length.sum()), 3),
            is_placed=np.zeros(count, np.bool_),
            counters=self.counters,
        )
        spots = self.table.spots
        path.possible[0] = _as_limbs(spots[:, WORD] != NONE)
        # In a square, a layout's mirror image is as good, so the first word may as well run across.
        has_mirror = box.width == box.height and self.problem.may_mirror
        path.branches[0] = _as_limbs(
            (spots[:, WORD] == 0) & ~(has_mirror & (spots[:, RUNS_DOWN] == 1))
        )
        return path


def _as_limbs(members: Flags) -> BitSets:
    return np.packbits(members, bitorder="little").view("<u8")

"""The Python side of the tree searches: a problem in, a layout or a refutation out."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from gridwright.models.budget import Budget
from gridwright.models.crossword.bounds.adjacency import find_adjacencies
from gridwright.models.crossword.engines.tree.packing import LIMB_BITS, SearchPath, SpotTable, pack
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.engines.tree.rings import RingSearchState, crossings_needed, grow
from gridwright.models.crossword.engines.tree.spots import (
    COL,
    EXHAUSTED,
    FOUND,
    NONE,
    ROW,
    RUNS_DOWN,
    SPOT_COLUMNS,
    WORD,
    WORK_LEFT,
    BitSets,
    Flags,
    Lexicon,
    Numbers,
)
from gridwright.models.crossword.layout import Layout, Spot, pair
from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Kept
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Status


class TreeSearch(ABC):
    """An exhaustive search that can be paused and resumed."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        # Long words first: they have the fewest spots, and rule out the most.
        self.order = sorted(range(len(problem.words)), key=lambda i: -len(problem.words[i]))
        self.lexicon = self._make_lexicon()
        self.counters = np.zeros(2, np.int64)

    @abstractmethod
    def _resume(self) -> int:
        """Run the compiled search, and say how it ended."""

    @abstractmethod
    def _found(self) -> Numbers:
        """The spots of the layout that it ended on."""

    def run(self, budget: Budget) -> Layout | Status:
        """A layout, or INFEASIBLE if there is none, or UNKNOWN when the budget ends first."""
        while not budget.exhausted:
            self.counters[WORK_LEFT] = work = int(TREES.seconds_per_call * TREES.work_per_second)
            ending = self._resume()
            budget.charge((work - int(self.counters[WORK_LEFT])) / TREES.work_per_second)
            if ending == EXHAUSTED:
                return Status.INFEASIBLE
            if ending == FOUND:
                budget.charge(TREES.seconds_per_layout)
                # The compiled code prunes by only some of the wishes, so all are checked here.
                layout = self._layout()
                for image in filter(self.problem.admits, self._with_mirror_image(layout)):
                    return image
        return Status.UNKNOWN

    def _with_mirror_image(self, layout: Layout) -> list[Layout]:
        """The layout, and its mirror image if the search would skip that."""
        return [layout]

    def _each_depth(self, *shape: int) -> Numbers:
        """Zeros of this shape for each number of placed words, from none to all."""
        return np.zeros((len(self.order) + 1, *shape), np.int64)

    def _layout(self) -> Layout:
        directions = Direction.ACROSS, Direction.DOWN
        spots = (
            (self.order[spot[WORD]], Spot(Cell(spot[ROW], spot[COL]), directions[spot[RUNS_DOWN]]))
            for spot in self._found().tolist()
        )
        return Layout.in_corner(self.problem.words, spots)

    def _make_lexicon(self) -> Lexicon:
        words = [self.problem.words[index] for index in self.order]
        longest = len(words[0])
        codes = {BLANK: -1}
        text = np.zeros((len(words), longest), np.int64)
        for number, word in enumerate(words):
            text[number, : len(word)] = [codes.setdefault(letter, len(codes)) for letter in word]
        may_touch = np.zeros((len(words), len(words), 2 * longest), np.bool_)
        for first, second, shift in find_adjacencies(words):
            may_touch[first, second, shift + longest] = True
        return Lexicon(text, np.array([len(word) for word in words], np.int64), may_touch)


class BoxSearch(TreeSearch):
    """Is there a layout in this box?"""

    def __init__(self, problem: Problem, box: Box) -> None:
        super().__init__(problem)
        self.table = self._make_table(box)
        self.path = self._make_path(box)

    @staticmethod
    def suits(problem: Problem, box: Box) -> bool:
        return 2 * len(problem.words) * box.area <= TREES.most_spots

    def _resume(self) -> int:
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

    def _make_path(self, box: Box) -> SearchPath:
        count, limbs = len(self.order), int(self.table.first_limb[-1])
        path = SearchPath(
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


class PlaneSearch(TreeSearch):
    """Is there a layout with at least so many crossings, of any size?"""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        count = len(self.order)
        hooks, first_hook = self._list_hooks()
        self.state = RingSearchState(
            hooks=hooks,
            first_hook=first_hook,
            needed=np.array(crossings_needed(count, problem.min_crossings), np.int64),
            spots=np.zeros((count, SPOT_COLUMNS), np.int64),
            host=self._each_depth(),
            hook=self._each_depth(),
            ear_start=self._each_depth(),
            crossings=self._each_depth(),
            gaps=self._each_depth(),
            crossed=self._each_depth(count),
            is_placed=np.zeros(count, np.bool_),
            counters=self.counters,
        )

    @staticmethod
    def suits(problem: Problem) -> bool:
        """n - 1 crossings make a tree, and each further one a ring."""
        return (
            len(problem.words) <= problem.min_crossings
            and max(map(len, problem.words)) <= TREES.longest_word
        )

    def _resume(self) -> int:
        return grow(self.lexicon, self.state)

    def _found(self) -> Numbers:
        return self.state.spots

    def _with_mirror_image(self, layout: Layout) -> list[Layout]:
        return [layout, layout.transposed()]

    def _list_hooks(self) -> tuple[Numbers, Numbers]:
        hooks: list[tuple[int, int, int, int]] = []
        first_hook = [0]
        for host in self.order:
            for number, index in enumerate(self.order):
                shared = self.problem.shared_letters(host, index) if index != host else []
                next_words_hook = len(hooks) + len(shared)
                hooks += [(number, i, j, next_words_hook) for i, j in shared]
            first_hook.append(len(hooks))
        return np.array(hooks, np.int64).reshape(-1, 4), np.array(first_hook, np.int64)


def tree_for(problem: Problem, box: Box | None) -> Callable[[], TreeSearch] | None:
    """A function that makes a search for this question, or None if neither search can answer it.

    Both place every word, and neither supports shapes or kept words.
    """
    is_beyond_them = problem.optional or problem.shape or problem.wishes_of(Kept)
    if is_beyond_them or len(problem.words) > TREES.most_words:
        return None
    if box:
        return (lambda: BoxSearch(problem, box)) if BoxSearch.suits(problem, box) else None
    return (lambda: PlaneSearch(problem)) if PlaneSearch.suits(problem) else None

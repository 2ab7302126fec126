"""Setting up the search of `rings` for a problem that asks for rings."""

import numpy as np

from gridwright.models.crossword.engines.tree.exhaustive import TreeSearch
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.engines.tree.rings import Web, crossings_needed, grow
from gridwright.models.crossword.engines.tree.state import SPOT_COLUMNS, Numbers
from gridwright.models.crossword.layout import Layout
from gridwright.models.crossword.problem import Problem


class PlaneSearch(TreeSearch):
    """Is there a layout with at least so many crossings, of any size?"""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        count = len(self.order)
        hooks, first_hook = self._list_hooks()
        self.web = Web(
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

    def _go_on(self) -> int:
        return grow(self.lexicon, self.web)

    def _found(self) -> Numbers:
        return self.web.spots

    def _images(self, layout: Layout) -> list[Layout]:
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

"""Which tree search, if either, can answer a question."""

from collections.abc import Callable

from gridwright.models.crossword.engines.tree.exhaustive import TreeSearch
from gridwright.models.crossword.engines.tree.in_a_box import BoxSearch
from gridwright.models.crossword.engines.tree.in_the_plane import PlaneSearch
from gridwright.models.crossword.engines.tree.parameters import TREES
from gridwright.models.crossword.problem import Problem
from gridwright.models.crossword.wishes import Kept
from gridwright.models.geometry import Box


def tree_for(problem: Problem, box: Box | None) -> Callable[[], TreeSearch] | None:
    """What makes the search. Both place every word, and know nothing of shapes or kept words."""
    is_beyond_them = problem.optional or problem.shape or problem.wishes_of(Kept)
    if is_beyond_them or len(problem.words) > TREES.most_words:
        return None
    if box:
        return (lambda: BoxSearch(problem, box)) if BoxSearch.suits(problem, box) else None
    return (lambda: PlaneSearch(problem)) if PlaneSearch.suits(problem) else None

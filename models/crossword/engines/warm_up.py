"""Which compiled code a search needs."""

from gridwright.models.crossword.engines.anneal.annealer import new_state
from gridwright.models.crossword.engines.anneal.kernel.schedule import anneal
from gridwright.models.crossword.engines.beam.kernel import state as beam_state
from gridwright.models.crossword.engines.beam.kernel.chain import run_chain
from gridwright.models.crossword.engines.tree.in_a_box import BoxSearch
from gridwright.models.crossword.engines.tree.in_the_plane import PlaneSearch
from gridwright.models.crossword.engines.tree.packing import pack
from gridwright.models.crossword.engines.tree.rings import grow
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box
from gridwright.models.jit.loading import Call, Loading


def warm_up(*, with_trees: bool = True, with_beam: bool = True) -> Loading:
    """Begin to load it, or to compile it."""
    calls: list[Call] = [(anneal, (new_state(), 1.0))]
    if with_beam:
        calls += [(run_chain, (beam_state.new_states(), 1.0))]
    if with_trees:
        sample = Problem(words=(("A", "A"),))
        in_a_box, in_the_plane = BoxSearch(sample, Box(2, 1)), PlaneSearch(sample)
        calls += [(pack, (in_a_box.table, in_a_box.path))]
        calls += [(grow, (in_the_plane.lexicon, in_the_plane.web))]
    return Loading(calls)

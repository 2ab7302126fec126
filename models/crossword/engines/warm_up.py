"""Loading the compiled engines ahead of their use."""

from gridwright.models.crossword.engines.anneal.kernel import state as anneal_state
from gridwright.models.crossword.engines.anneal.kernel.loop import anneal
from gridwright.models.crossword.engines.beam.kernel import state as beam_state
from gridwright.models.crossword.engines.beam.kernel.chain import run_chain
from gridwright.models.crossword.engines.tree.exhaustive import BoxSearch, PlaneSearch
from gridwright.models.crossword.engines.tree.packing import pack
from gridwright.models.crossword.engines.tree.rings import grow
from gridwright.models.crossword.problem import Problem
from gridwright.models.geometry import Box
from gridwright.models.jit.loading import Call, Loading
from gridwright.models.jit.state import StateMemory


def warm_up(*, with_trees: bool = True, with_beam: bool = True) -> Loading:
    """Start to load the engines, or to compile them, and return at once. It may be called again."""
    calls: list[Call] = [(anneal, (StateMemory(anneal_state.STATE).states, 1.0))]
    if with_beam:
        calls += [(run_chain, (StateMemory(beam_state.STATE).states, 1.0))]
    if with_trees:
        sample = Problem(words=(("A", "A"),))
        in_a_box, in_the_plane = BoxSearch(sample, Box(2, 1)), PlaneSearch(sample)
        calls += [(pack, (in_a_box.table, in_a_box.path))]
        calls += [(grow, (in_the_plane.lexicon, in_the_plane.state))]
    return Loading(calls)

"""The compiled code of a room's search, which is imported only when a room needs it."""

from typing import Any

import numpy as np

from gridwright.models.jit.compiled import compiled, entry_point
from gridwright.models.jit.loading import Loading
from gridwright.models.jit.state import StateMemory
from gridwright.models.lumen.search.kernel import local_search, relaxation, tables

_spread_light, _drop_dominated = compiled(tables.spread_light), compiled(tables.drop_dominated)


@entry_point
def spread_light(arguments: Any) -> None:
    _spread_light(*arguments)


@entry_point
def drop_dominated(arguments: Any) -> None:
    _drop_dominated(*arguments)


def load() -> Loading:
    """Start to load all of it, or to compile it."""
    numbers, items, flags = (np.zeros(0, kind) for kind in (np.int64, np.uint32, bool))
    table = numbers, items, flags, flags, items
    return Loading(
        [
            (spread_light, ((0, numbers, numbers, numbers, numbers, numbers, items, numbers),)),
            (drop_dominated, ((table, table, numbers, numbers, items),)),
            (local_search.improve, (StateMemory(local_search.STATE).states,)),
            (relaxation.iterate, (StateMemory(relaxation.STATE).states,)),
        ]
    )

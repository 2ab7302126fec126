"""The compiled code of a room's search, with sample arguments from which to load it."""

from typing import Any

import numpy as np

from gridwright.models.jit.compiled import compiled, entry_point
from gridwright.models.jit.loading import Call
from gridwright.models.jit.state import StateMemory
from gridwright.models.lumen.search.kernel import local_search, relaxation, tables

_spread_light, _drop_dominated = compiled(tables.spread_light), compiled(tables.drop_dominated)


@entry_point
def spread_light(arguments: Any) -> None:
    _spread_light(*arguments)


@entry_point
def drop_dominated(arguments: Any) -> None:
    _drop_dominated(*arguments)


_numbers, _items, _flags = (np.zeros(0, kind) for kind in (np.int64, np.uint32, bool))
_table = _numbers, _items, _flags, _flags, _items

TABLES: list[Call] = [
    (spread_light, ((0, _numbers, _numbers, _numbers, _numbers, _numbers, _items, _numbers),)),
    (drop_dominated, ((_table, _table, _numbers, _numbers, _items),)),
]
SEARCHES: list[Call] = [
    (local_search.improve, (StateMemory(local_search.STATE).states,)),
    (relaxation.iterate, (StateMemory(relaxation.STATE).states,)),
]

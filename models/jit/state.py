"""The state of a compiled search: one record, so that compiled code passes a single pointer.

A field is a number, an array of fixed length or a *table*: an array whose length depends on the
instance. For a table, the record holds only the address and the length, and `view` makes an array
of them again. (numba passes a tuple of arrays as seven numbers for each array, which is slow.)

Every state also has a random generator and a count of the work that is left. A search counts work
in place of reading the clock, so that a run can be repeated exactly.
"""

import mmap
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from gridwright.models.jit.compiled import compiled

Record: TypeAlias = Any
"""A numpy record, whose fields compiled code reads as attributes."""
State: TypeAlias = Record
RecordType: TypeAlias = np.dtype[np.void]


def record_type(*fields: tuple[Any, ...]) -> RecordType:
    """Each field is a name, a numpy type and, for an array, its shape."""
    return np.dtype(list(fields), align=True)


def state_type(*fields: tuple[Any, ...]) -> RecordType:
    return record_type(*fields, ("random_bits", "u8"), ("work_left", "i8"))


def table_of(item: Any) -> RecordType:
    """The type of a table's field. Its `item` is there only to tell `view` the type."""
    return record_type(("address", "i8"), ("length", "i8"), ("item", item))


class StateMemory:
    """Python's side of one state, for one thread at a time. Fields start at zero."""

    def __init__(self, layout: RecordType, work_per_second: float = 1e9) -> None:
        # The system provides each page only when it is first used, so unused room costs nothing.
        pages = mmap.mmap(-1, layout.itemsize, access=mmap.ACCESS_COPY)
        self.states = np.frombuffer(pages, layout)
        """What an entry point is given: an array of one state. A bare record is slow to pass."""
        self._state, self._work_per_second = self.states[0], work_per_second
        self._tables: dict[str, NDArray[Any]] = {}

    def __getitem__(self, name: str) -> Any:
        return self._tables[name] if name in self._tables else self._state[name]

    def __setitem__(self, name: str, value: Any) -> None:
        """Set a number, the first items of an array, or a table. A table is not copied."""
        field = self._state.dtype[name]
        if "address" in (field.names or ()):
            table = self._tables[name] = np.ascontiguousarray(value, field["item"])
            self._state[name]["address"], self._state[name]["length"] = (
                table.ctypes.data,
                len(table),
            )
        elif field.shape and np.ndim(value):
            self._state[name][: len(value)] = value
        else:
            self._state[name] = value

    def update(self, fields: Mapping[str, Any]) -> None:
        for name, value in fields.items():
            self[name] = value

    def allocate(self, **lengths: int) -> None:
        """Give each of these tables so many zeros."""
        for name, length in lengths.items():
            self[name] = np.zeros(length, self._state.dtype[name]["item"])

    def run(self, entry: Callable[..., Any], *arguments: Any, seconds: float, seed: int) -> float:
        """Call `entry(states, *arguments)` with this much work. Returns the seconds used."""
        self["work_left"] = work = int(seconds * self._work_per_second)
        self["random_bits"] = seed | 1  # From 0, xorshift gives only zeros.
        entry(self.states, *arguments)
        return (work - int(self["work_left"])) / self._work_per_second


def _view(_typing_context: Any, table: Any) -> Any:
    array_type = types.Array(table.typeof("item"), 1, "C")

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        pair = context.get_value_type(types.UniTuple(types.int64, 2))
        header = builder.load(builder.bitcast(values[0], pair.as_pointer()))
        address, length = (builder.extract_value(header, field) for field in range(2))
        item_type = context.get_data_type(array_type.dtype)
        size = context.get_constant(types.intp, context.get_abi_sizeof(item_type))
        array = context.make_array(array_type)(context, builder)
        data = builder.inttoptr(address, array.data.type)
        context.populate_array(
            array, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None
        )
        return array._getvalue()

    return array_type(table), generate


view: Callable[[Any], Any] = intrinsic(_view)


@compiled
def uniform(state: State) -> float:
    """A random number strictly between 0 and 1, from Marsaglia's xorshift generator."""
    bits = state.random_bits
    bits ^= bits << np.uint64(13)
    bits ^= bits >> np.uint64(7)
    bits ^= bits << np.uint64(17)
    state.random_bits = bits
    return float(np.int64(bits >> np.uint64(32)) + 0.5) * 2.0**-32


@compiled
def below(state: State, count: int) -> int:
    """A random whole number from 0 to count - 1."""
    return int(uniform(state) * count)

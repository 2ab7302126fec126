"""Arrays whose length follows the instance, reached through a record of fixed size.

Numba passes a record as one pointer, and a tuple of arrays as seven numbers for each. So the record
holds just the address and the length of such a *table*, and `view` makes an array of them again.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray


def table_of(item: Any) -> np.dtype[np.void]:
    """The field for a table. Its `item` is there only to give the type."""
    return np.dtype([("address", "i8"), ("length", "i8"), ("item", item)], align=True)


def point(table: np.void, array: NDArray[Any]) -> None:
    """Make a table stand for an array, which the caller must keep alive."""
    assert array.dtype == table.dtype["item"]
    table["address"], table["length"] = array.ctypes.data, len(array)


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

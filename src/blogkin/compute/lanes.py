"""A short float32 array that compiled code keeps in vector registers.

The compiler cannot tell that an ordinary array overlaps no other, so it stores every partial sum
to memory. With an array on the stack, a loop over lanes runs twice as fast.
"""

from typing import Any

import numpy as np

from blogkin.compute.kernel import before_compiling
from blogkin.compute.sparse import Array

LANES = 64


def empty_lanes() -> Array:
    """LANES unset values, for use within the kernel that asks for them."""
    return np.empty(LANES, np.float32)


def aligned_lanes(height: int) -> Array:
    """Zeros, `height` × LANES, that start on a cache line, so that no vector straddles two."""
    room = np.zeros(height * LANES + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][: height * LANES].reshape(height, LANES)


@before_compiling
def _put_on_stack() -> None:
    from numba import carray, types
    from numba.core.cgutils import alloca_once
    from numba.extending import intrinsic, overload

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        return alloca_once(builder, context.get_data_type(types.float32), LANES)

    pointer = intrinsic(lambda _: (types.CPointer(types.float32)(), allocate))
    # It must be inlined, since the array lasts only as long as the function that makes it.
    overload(empty_lanes, inline="always")(lambda: lambda: carray(pointer(), LANES))

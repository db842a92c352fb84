"""Products of sparse rows with dense matrices and with each other."""

from typing import Any

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel, vector_kernel
from blogkin.compute.rowops import csr_arrays, read_only
from blogkin.compute.sparse import CSR, Array, balanced_spans

_BLOCK_CELLS = 400_000
_SMALL_ENOUGH_TO_FILL = 4_000_000
_FEW_CELLS = 80_000


def to_bfloat16(matrix: Array) -> Array:
    """A float32 matrix as bfloat16, in uint16: two or three digits, for half the reads."""
    return np.ascontiguousarray(matrix[..., None].view(np.uint16)[..., int(np.little_endian)])


def times_dense(rows: CSR, matrix: Array, executor: Executor, out: Array | None = None) -> Array:
    """`rows @ matrix` in float32, block by block. The matrix may also be float16 or bfloat16.

    `out`, if given, receives the product.
    """
    if len(rows.columns) <= _FEW_CELLS:  # read only the rows of `matrix` that are needed
        rows, used = rows.without_empty_columns()
        matrix = matrix[used]
    if len(rows) * rows.width <= _SMALL_ENOUGH_TO_FILL:
        if matrix.dtype == np.uint16:
            matrix = (matrix.astype(np.uint32) << 16).view(np.float32)
        filled: Array = np.matmul(rows.dense(), matrix.astype(np.float32, copy=False), out=out)
        return filled
    if matrix.dtype == np.float16:  # Numba lacks the type
        matrix = matrix.view(np.int16)
    product = np.empty((len(rows), matrix.shape[1]), np.float32) if out is None else out
    spans = balanced_spans(rows.starts, _BLOCK_CELLS)
    blocks = executor.map(_block_times_dense, [rows[span] for span in spans], matrix)
    for span, block in zip(spans, blocks, strict=True):
        product[span] = block
    return product


def _block_times_dense(rows: CSR, matrix: Array) -> Array:
    product = np.zeros((len(rows), matrix.shape[1]), np.float32)
    _times_dense(*csr_arrays(rows), read_only(matrix), product)
    return product


@vector_kernel
def _times_dense(starts: Array, columns: Array, values: Array, matrix: Array, into: Array) -> None:
    def number(stored: Any) -> Any:
        if isinstance(stored, np.uint16):  # settled when the kernel is compiled
            return np.uint32(np.uint32(stored) << 16).view(np.float32)
        if isinstance(stored, np.int16):  # a float16's bits, moved to their places in a float32
            return np.uint32(stored << 13 & 0x8FFFE000).view(np.float32) * np.float32(2.0**112)
        return np.float32(stored)

    for row in range(len(starts) - 1):
        sums, cell, stop = into[row], starts[row], starts[row + 1]
        while cell + 4 <= stop:  # four at a time, for a quarter of the stores
            a, b = matrix[columns[cell]], matrix[columns[cell + 1]]
            c, d = matrix[columns[cell + 2]], matrix[columns[cell + 3]]
            p, q, r, s = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
            for at in range(len(sums)):
                sums[at] += (
                    p * number(a[at]) + q * number(b[at]) + r * number(c[at]) + s * number(d[at])
                )
            cell += 4
        for rest in range(cell, stop):
            a, p = matrix[columns[rest]], values[rest]
            for at in range(len(sums)):
                sums[at] += p * number(a[at])


def times_sparse(left: CSR, right: CSR) -> CSR:
    """`left @ right`, where all values are above zero."""
    steps = int((right.starts[left.columns + 1] - right.starts[left.columns]).sum())
    starts = np.zeros(len(left) + 1, np.int64)
    room = min(steps, len(left) * right.width) + 1
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    sums = np.zeros(right.width, np.float32)
    _times_sparse.sized(2 * steps)(
        *csr_arrays(left), *csr_arrays(right), sums, starts, columns, values
    )
    return CSR(starts, columns[: starts[-1]], values[: starts[-1]], right.width)


@kernel
def _times_sparse(
    starts: Array,
    links: Array,
    weights: Array,
    right_starts: Array,
    right_columns: Array,
    right_values: Array,
    sums: Array,
    ends: Array,
    columns: Array,
    values: Array,
) -> None:
    size = 0
    for row in range(len(starts) - 1):
        for link in range(starts[row], starts[row + 1]):
            other, weight = links[link], weights[link]
            first, stop = np.uint64(right_starts[other]), np.uint64(right_starts[other + 1])
            for cell in range(first, stop):
                column = np.uint32(right_columns[cell])
                columns[size] = column  # kept only if new, which spares a branch
                size += int(sums[column] == 0)
                sums[column] += weight * right_values[cell]
        for cell in range(ends[row], size):
            values[cell] = sums[columns[cell]]
            sums[columns[cell]] = 0
        ends[row + 1] = size

"""The leading right singular vectors of a sparse matrix."""

from functools import partial
from operator import call

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.products import times_dense, times_sparse, to_bfloat16
from blogkin.compute.rowops import transposed
from blogkin.compute.sparse import CSR, Array, run_numbers, spans

_EXACT_UP_TO = 400  # rows
_EXTRA_COLUMNS = 16
_ROUNDS = 2
_BLOCK_ROWS = 2048


def leading_axes(rows: CSR, count: int, seed: int, executor: Executor) -> Array:
    """Columns by `count`, by randomised subspace iteration. Axes past the rank are zero.

    The values are above zero, and `count` is at most half the rows.
    """
    if len(rows) <= _EXACT_UP_TO:
        image = rows.dense().T
    else:
        width = count + _EXTRA_COLUMNS
        both = [partial(transposed, rows), partial(_sketch, rows, width, seed)]
        columns, rounded = executor.local.map(call, both)
        # Fresh memory is slow to touch, so every round reuses these.
        basis, image = (np.empty((size, width), np.float32) for size in (len(rows), rows.width))
        for left in reversed(range(_ROUNDS)):
            _orthonormal(times_dense(rows, rounded, executor, basis), width, 1e-14, executor)
            times_dense(columns, to_bfloat16(basis), executor, image)
            if left:
                rounded = to_bfloat16(image)
        del columns
    return _orthonormal(image, count, 1e-8, executor)


def _sketch(rows: CSR, width: int, seed: int) -> Array:
    """Sums of random groups of rows: as good a start as a dense random product, and far cheaper."""
    random = np.random.default_rng(seed)
    members = random.permutation(len(rows)).astype(np.int32)
    weights = random.uniform(0.5, 1.5, len(rows)).astype(np.float32)
    groups = CSR(np.arange(width + 1) * len(rows) // width, members, weights, len(rows))
    sums, sketch = times_sparse(groups, rows), np.zeros((rows.width, width), np.uint16)
    sketch[sums.columns, run_numbers(sums.starts)] = to_bfloat16(sums.values)
    return sketch


def _orthonormal(matrix: Array, count: int, noise: float, executor: Executor) -> Array:
    """A tall matrix's leading left singular vectors, from its small Gram matrix.

    They overwrite its first `count` columns.
    """
    cuts = spans(len(matrix), _BLOCK_ROWS)
    blocks = [matrix[rows] for rows in cuts]
    gram = sum(executor.local.map(_gram, blocks), np.zeros((matrix.shape[1],) * 2))
    squares, vectors = np.linalg.eigh(gram)
    squares, vectors = squares[::-1][:count], vectors[:, ::-1][:, :count]
    real = squares > noise * squares.max(initial=0)
    turn = (vectors * real / np.sqrt(np.where(real, squares, 1))).astype(np.float32)
    turned = matrix[:, : turn.shape[1]]
    list(executor.local.map(lambda rows: np.matmul(matrix[rows], turn, out=turned[rows]), cuts))
    return turned


def _gram(block: Array) -> Array:
    exact = block.astype(np.float64)
    gram: Array = exact.T @ exact
    return gram

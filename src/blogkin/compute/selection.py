"""The best few of each row of scores."""

import numpy as np

from blogkin.compute.rowops import largest_cells
from blogkin.compute.sparse import CSR, Array, offsets, places_in_runs

NOTHING = np.float32(-np.inf)
_LOWEST = np.finfo(np.float32).min
_SAMPLE_STRIDE = 16


def best_cells(scores: Array, count: int) -> CSR:
    """Each row's `count` highest scores above NOTHING, in column order. Ties go to the left."""
    found = high_cells(scores, count, _LOWEST)
    return found.at(largest_cells(found, count)) if found.sizes.max(initial=0) > count else found


def high_cells(scores: Array, count: int, least: np.float32) -> CSR:
    """Cells of `least` or more that include each row's `count` highest, and seldom many more."""
    height, width = scores.shape
    floors = np.full(height, least)
    if width > count:
        # The best of each of some groups of columns bound the cut from below, and cost a fraction.
        stride = min(_SAMPLE_STRIDE, max(1, width // (4 * count)))
        groups = width // stride
        peaks = scores[:, : groups * stride].reshape(height, stride, groups).max(axis=1)
        floors = np.maximum(floors, np.partition(peaks, -count, axis=1)[:, -count])
    cells = np.flatnonzero(scores >= floors[:, None])
    starts = np.searchsorted(cells, np.arange(height + 1) * width)
    return CSR(starts, (cells % width).astype(np.int32), scores.reshape(-1)[cells], width)


def ranked(scores: CSR, count: int) -> CSR:
    """Each row's `count` best cells, the best first. Ties go to the lower column."""
    scores = scores.where(scores.values > NOTHING)
    # One integer sort: the float's bits, turned so that they order as the numbers do, and column.
    bits = (scores.values + np.float32(0)).view(np.int32).astype(np.int64)
    keys = np.where(bits < 0, bits & 0x7FFFFFFF, -bits) << 32 | scores.columns
    sizes = scores.sizes
    padded = np.full((len(scores), int(sizes.max(initial=0))), np.iinfo(np.int64).max)
    filled = np.arange(padded.shape[1]) < sizes[:, None]
    padded[filled] = keys
    order = np.argsort(padded, axis=1)[:, :count] + scores.starts[:-1, None]
    taken = order[filled[:, :count]]
    starts = offsets(np.minimum(sizes, count))
    return CSR(starts, scores.columns[taken], scores.values[taken], scores.width)


def places_in_rows(rows: CSR) -> Array:
    """Each cell's place in its row, from 0."""
    return places_in_runs(rows.starts)

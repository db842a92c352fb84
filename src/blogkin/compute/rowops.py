"""Bulk operations on CSR matrices."""

from collections.abc import Iterable

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.compute.sparse import CSR, Array, balanced_spans, offsets

BLOCK_CELLS = 500_000


@kernel
def _merge(
    starts: Array, columns: Array, values: Array, seen: Array, kept: Array, sums: Array
) -> int:
    size = 0
    start = starts[0]
    for row in range(len(starts) - 1):
        first, stop = size, starts[row + 1]
        for cell in range(start, stop):
            column = columns[cell]
            if column < 0:
                continue
            if seen[column] > first:
                sums[seen[column] - 1] += values[cell]
            else:
                kept[size] = column
                sums[size] = values[cell]
                size += 1
                seen[column] = size
        starts[row + 1] = size
        start = stop
    return size


def merged(rows: CSR) -> CSR:
    """Add up cells of one row and column, and drop those whose column is negative."""
    starts, cells = rows.starts.astype(np.int64), len(rows.columns)
    columns, sums = np.empty(cells, np.int32), np.empty(cells, np.float32)
    seen = np.zeros(rows.width, np.int32)
    size = _merge.sized(cells)(
        starts, read_only(rows.columns), read_only(rows.values), seen, columns, sums
    )
    columns.resize(size, refcheck=False)
    sums.resize(size, refcheck=False)
    return CSR(starts, columns, sums, rows.width)


def renumbered(rows: CSR, new_columns: Array, width: int) -> CSR:
    """Move each column to `new_columns[column]`; -1 drops it, and columns that meet add up."""
    return merged(CSR(rows.starts, new_columns.take(rows.columns), rows.values, width))


def group_sums(rows: CSR, group_starts: Array) -> CSR:
    """The sum of each group of consecutive rows."""
    return merged(CSR(rows.starts[group_starts], rows.columns, rows.values, rows.width))


def group_blocks(rows: CSR, group_starts: Array) -> list[tuple[CSR, Array]]:
    """Cut rows into blocks of whole groups, each with its own group starts."""
    blocks = []
    for span in balanced_spans(rows.starts[group_starts], BLOCK_CELLS):
        starts = group_starts[span.start : span.stop + 1]
        blocks.append((rows[slice(starts[0], starts[-1])], starts - starts[0]))
    return blocks


def _sum_block(block: tuple[CSR, Array]) -> CSR:
    return group_sums(*block)


def all_group_sums(rows: CSR, group_starts: Array, executor: Executor) -> CSR:
    """`group_sums`, block by block."""
    sums = executor.local.map(_sum_block, group_blocks(rows, group_starts))
    return CSR.stack(list(sums), rows.width)


@kernel
def _count_columns(columns: Array, counts: Array) -> None:
    for column in columns:
        counts[column] += 1


def column_counts(rows: CSR) -> Array:
    """How many rows hold each column. Unlike `np.bincount`, it does not copy the columns."""
    counts = np.zeros(rows.width, np.int64)
    _count_columns.sized(len(rows.columns))(read_only(rows.columns), counts)
    return counts


@kernel
def _transpose(
    starts: Array, columns: Array, values: Array, free: Array, rows: Array, moved: Array
) -> None:
    for row in range(len(starts) - 1):
        for cell in range(starts[row], starts[row + 1]):
            place = free[columns[cell]]
            free[columns[cell]] = place + 1
            rows[place] = row
            moved[place] = values[cell]


def transposed(rows: CSR) -> CSR:
    """An inverted index: for each column, the rows that hold it, in order."""
    starts, cells = offsets(column_counts(rows)), len(rows.columns)
    result = CSR(starts, np.empty(cells, np.int32), np.empty(cells, np.float32), len(rows))
    _transpose.sized(cells)(*csr_arrays(rows), starts.copy(), result.columns, result.values)
    return result


@kernel
def _place(
    starts: Array, columns: Array, values: Array, places: Array, into: Array, onto: Array
) -> None:
    for row in range(len(starts) - 1):
        shift = places[row] - starts[row]
        for cell in range(starts[row], starts[row + 1]):
            into[cell + shift] = columns[cell]
            onto[cell + shift] = values[cell]


def interleaved(
    blocks: Iterable[tuple[CSR, Array]], sizes: Array, width: int, executor: Executor | None = None
) -> CSR:
    """One matrix from blocks that each come with the final numbers of their rows."""
    starts = offsets(sizes)
    whole = CSR(starts, np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32), width)

    def place(block: tuple[CSR, Array]) -> None:
        rows, numbers = block
        _place.sized(len(rows.columns))(
            *csr_arrays(rows), starts[numbers], whole.columns, whole.values
        )

    list(executor.local.map(place, blocks) if executor else map(place, blocks))
    return whole


@kernel
def _list_largest(starts: Array, values: Array, floors: Array, count: int, cells: Array) -> None:
    size = 0
    for row in range(len(starts) - 1):
        own, floor = values[starts[row] : starts[row + 1]], floors[row]
        ties = count
        for value in own:
            ties -= int(value > floor)
        for place in range(len(own)):
            if own[place] >= floor and (own[place] > floor or ties > 0):
                ties -= int(own[place] == floor)
                cells[size] = starts[row] + place
                size += 1


def largest_cells(rows: CSR, count: int) -> Array:
    """The places of each row's `count` largest cells, in order. Of equal cells the first stay."""
    floors = np.full(len(rows), -np.inf, np.float32)
    for row in np.flatnonzero(rows.sizes > count).tolist():
        floors[row] = np.partition(rows.row(row)[1], -count)[-count]
    cells = np.empty(np.minimum(rows.sizes, count).sum(), np.int64)
    starts, _, values = csr_arrays(rows)
    _list_largest.sized(2 * len(values))(starts, values, floors, count, cells)
    return cells


@kernel
def _mark_unlisted(
    starts: Array, columns: Array, list_starts: Array, listed: Array, marks: Array, keep: Array
) -> None:
    for row in range(len(starts) - 1):
        for column in listed[list_starts[row] : list_starts[row + 1]]:
            marks[column] = row + 1
        for cell in range(starts[row], starts[row + 1]):
            keep[cell] = marks[columns[cell]] != row + 1


def without(rows: CSR, others: CSR) -> CSR:
    """The cells whose columns the same row of `others` does not hold."""
    marks, keep = np.zeros(rows.width, np.int32), np.empty(len(rows.columns), np.bool_)
    steps = len(rows.columns) + len(others.columns)
    _mark_unlisted.sized(steps)(*csr_arrays(rows)[:2], *csr_arrays(others)[:2], marks, keep)
    return rows.where(keep)


def one_each(columns: Array, width: int) -> CSR:
    """Rows that each hold a single 1."""
    ones = np.ones(len(columns), np.float32)
    return CSR(np.arange(len(columns) + 1), columns.astype(np.int32), ones, width)


def concat_per_row(first: CSR, second: CSR) -> CSR:
    """Each row's cells of one matrix, then those of the other."""
    places = np.repeat(first.starts[1:], second.sizes)
    return CSR(
        first.starts + second.starts,
        np.insert(first.columns, places, second.columns),
        np.insert(first.values, places, second.values),
        first.width,
    )


def read_only(array: Array) -> Array:
    """A read-only view. Numba compiles anew for writable arrays, and mapped ones are not."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view


def csr_arrays(rows: CSR) -> tuple[Array, Array, Array]:
    """A matrix as a kernel's arguments."""
    return read_only(rows.starts), read_only(rows.columns), read_only(rows.values)

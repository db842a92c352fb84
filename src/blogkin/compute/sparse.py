"""CSR matrices and runs of items in plain NumPy, so that a query need not import SciPy."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]
_CELLS_AT_ONCE = 500_000
_COPIED_AT_ONCE = 30_000  # cells; few, so that their numbers stay in the processor's cache


def offsets(sizes: Array | Sequence[int]) -> Array:
    """Where each of some consecutive runs starts, and where the last one ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def ranges(starts: Array, stops: Array) -> Array:
    """All the ranges `starts[i]:stops[i]`, joined."""
    sizes = stops - starts
    ends = np.cumsum(sizes)
    items: Array = np.repeat(stops - ends, sizes)
    items += np.arange(len(items))
    return items


def run_numbers(starts: Array) -> Array:
    """For each item of some consecutive runs, the number of its run."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def places_in_runs(starts: Array) -> Array:
    """For each item of some consecutive runs, its place in its run, from 0."""
    places: Array = np.arange(starts[-1]) - starts[run_numbers(starts)]
    return places


def run_sums(values: Array, starts: Array, precision: type = np.float64) -> Array:
    """The sum of each run. Runs may be empty. Values of another `precision` are first copied."""
    sums = np.zeros(len(starts) - 1)
    filled = np.flatnonzero(np.diff(starts))
    if len(filled):
        sums[filled] = np.add.reduceat(values[: starts[-1]], starts[filled], dtype=precision)
    return sums


def spans(count: int, size: int) -> list[slice]:
    """Cut `range(count)` into blocks of `size`."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def balanced_spans(starts: Array, weight: int) -> list[slice]:
    """Cut consecutive runs into blocks of whole runs, with about `weight` items each."""
    cuts = np.searchsorted(starts, np.arange(starts[0] + weight, starts[-1], weight))
    edges = sorted({0, *cuts.tolist(), len(starts) - 1})
    return [slice(start, stop) for start, stop in pairwise(edges)]


@dataclass(frozen=True, slots=True)
class CSR:
    """A compressed sparse row matrix with `width` columns. A stored entry is called a cell.

    int64 `starts`, int32 `columns` and float32 `values` are SciPy's indptr, indices and data.
    A row's columns are not sorted.
    """

    starts: Array
    columns: Array
    values: Array
    width: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    def row(self, number: int) -> tuple[Array, Array]:
        start, stop = self.starts[number], self.starts[number + 1]
        return self.columns[start:stop], self.values[start:stop]

    def __getitem__(self, which: slice | Array) -> "CSR":
        """Consecutive rows as a view, or the numbered rows as a copy."""
        if isinstance(which, slice):
            starts = self.starts[which.start : which.stop + 1]
            cells = slice(starts[0], starts[-1])
            return CSR(starts - starts[0], self.columns[cells], self.values[cells], self.width)
        first, last = self.starts[which], self.starts[which + 1]
        starts = offsets(last - first)
        columns, values = (np.empty(starts[-1], each.dtype) for each in (self.columns, self.values))
        for span in balanced_spans(starts, _COPIED_AT_ONCE):
            taken, cells = ranges(first[span], last[span]), slice(*starts[[span.start, span.stop]])
            self.columns.take(taken, out=columns[cells], mode="clip")  # any other mode is buffered
            self.values.take(taken, out=values[cells], mode="clip")
        return CSR(starts, columns, values, self.width)

    def with_values(self, values: Array) -> "CSR":
        return CSR(self.starts, self.columns, values.astype(np.float32, copy=False), self.width)

    def without_empty_columns(self) -> tuple["CSR", Array]:
        """The matrix in only the columns that have cells, and those columns' former numbers."""
        used, columns = np.unique(self.columns, return_inverse=True)
        return CSR(self.starts, columns.astype(np.int32), self.values, len(used)), used

    def narrowed(self) -> "CSR":
        """Counts in the smallest integer type that holds them, to keep until `widened`."""
        smallest = np.min_scalar_type(int(self.values.max(initial=0)))
        return CSR(self.starts, self.columns, self.values.astype(smallest), self.width)

    def widened(self) -> "CSR":
        return self.with_values(self.values)

    def where(self, keep: Array) -> "CSR":
        """The same rows with only the cells that `keep` marks."""
        return self.at(np.flatnonzero(keep))

    def at(self, cells: Array) -> "CSR":
        """The same rows with only these cells, which are in ascending order."""
        starts = np.searchsorted(cells, self.starts)
        return CSR(starts, self.columns.take(cells), self.values.take(cells), self.width)

    def sums(self) -> Array:
        return run_sums(self.values, self.starts)

    def norms(self) -> Array:
        blocks = (self[span] for span in balanced_spans(self.starts, _CELLS_AT_ONCE))
        squares = [run_sums(np.square(block.values), block.starts) for block in blocks]
        return np.sqrt(concatenated(squares, np.float64))

    def scaled(self, factors: Array) -> "CSR":
        """Each row times its factor."""
        return self.with_values(self.values * np.repeat(factors.astype(np.float32), self.sizes))

    def unit(self) -> "CSR":
        return self.scaled(reciprocal(self.norms()))

    def dot(self, vector: Array) -> Array:
        return run_sums(self.values * vector[self.columns], self.starts)

    def dense(self) -> Array:
        matrix = np.zeros((len(self), self.width), np.float32)
        matrix[run_numbers(self.starts), self.columns] = self.values
        return matrix

    def to_scipy(self) -> Any:
        from scipy.sparse import csr_array

        # SciPy would widen the columns to match int64 offsets.
        starts = self.starts.astype(np.int32) if len(self.columns) < 2**31 else self.starts
        return csr_array((self.values, self.columns, starts), shape=(len(self), self.width))

    @staticmethod
    def empty(height: int, width: int) -> "CSR":
        starts = np.zeros(height + 1, np.int64)
        return CSR(starts, np.empty(0, np.int32), np.empty(0, np.float32), width)

    @staticmethod
    def stack(blocks: Sequence["CSR"], width: int) -> "CSR":
        if len(blocks) == 1:
            return CSR(blocks[0].starts, blocks[0].columns, blocks[0].values, width)
        return CSR(
            offsets(concatenated([block.sizes for block in blocks], np.int64)),
            concatenated([block.columns for block in blocks], np.int32),
            concatenated([block.values for block in blocks], np.float32),
            width,
        )

    @staticmethod
    def stack_lazily(blocks: Iterable["CSR"], most_cells: int, width: int) -> "CSR":
        """`stack`, for blocks too many to hold twice. Room that stays unused costs no memory."""
        columns, values = np.empty(most_cells, np.int32), np.empty(most_cells, np.float32)
        sizes, filled = [], 0
        for block in blocks:
            cells = slice(filled, filled := filled + len(block.columns))
            columns[cells], values[cells] = block.columns, block.values
            sizes.append(block.sizes)
        return CSR(offsets(concatenated(sizes, np.int64)), columns[:filled], values[:filled], width)

    def pack(self, name: str) -> Arrays:
        """The arrays under which the cache keeps this matrix."""
        return {
            f"{name}.starts": self.starts,
            f"{name}.columns": self.columns,
            f"{name}.values": self.values,
            f"{name}.width": np.array([self.width]),
        }

    @staticmethod
    def unpack(arrays: Mapping[str, Array], name: str) -> "CSR":
        starts, columns, values, width = (
            arrays[f"{name}.{part}"] for part in ("starts", "columns", "values", "width")
        )
        return CSR(starts, columns, values, int(width[0]))


def concatenated(parts: Sequence[Array], dtype: Any) -> Array:
    """`np.concatenate` that also takes no parts."""
    return np.concatenate(parts, dtype=dtype) if parts else np.empty(0, dtype)


def reciprocal(values: Array) -> Array:
    """1 / values, and 0 where they are 0."""
    inverse: Array = np.divide(1, values, out=np.zeros(values.shape), where=values != 0)
    return inverse


def unit_rows(matrix: Array) -> Array:
    """A dense matrix with rows of length 1, or 0."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    scaled: Array = matrix * reciprocal(lengths).astype(matrix.dtype)[:, None]
    return scaled

"""Dot products of a few sparse rows with very many."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import column_counts, csr_arrays, renumbered, transposed
from blogkin.compute.sparse import CSR, Array, Arrays

_COMMON_SHARE = 0.08  # above it, BLAS on a dense column beats a walk down its postings
_FEWEST_DENSE_ROWS = 500
_MOST_DENSE_CELLS = 100_000_000


@dataclass(frozen=True, slots=True)
class InvertedIndex:
    """The common columns as a `dense` matrix, each at its `place`, and the rest as `postings`."""

    places: Array
    dense: Array
    postings: CSR

    @staticmethod
    def build(rows: CSR) -> Arrays:
        uses = column_counts(rows)
        common = np.flatnonzero(uses > max(_COMMON_SHARE * len(rows), _FEWEST_DENSE_ROWS))
        common = common[np.argsort(-uses[common], kind="stable")][: _MOST_DENSE_CELLS // len(rows)]
        places = np.full(rows.width, -1, np.int32)
        places[common] = np.arange(len(common))
        return {
            "index.places": places,
            "index.dense": transposed(renumbered(rows, places, len(common))).dense(),
            **transposed(rows.where(places[rows.columns] < 0)).pack("index.postings"),
        }

    @staticmethod
    def unpack(arrays: Mapping[str, Array]) -> "InvertedIndex":
        postings = CSR.unpack(arrays, "index.postings")
        return InvertedIndex(arrays["index.places"], arrays["index.dense"], postings)

    def products(self, queries: CSR) -> Array:
        """Queries by indexed rows. Columns that the index lacks add nothing."""
        queries = queries.where(queries.columns < len(self.places))
        places = self.places[queries.columns]
        common = CSR(queries.starts, places, queries.values, len(self.dense)).where(places >= 0)
        weights = common.dense()
        used = np.flatnonzero(weights.any(axis=0))
        few = 2 * len(used) < len(self.dense)
        products: Array = weights[:, used] @ self.dense[used] if few else weights @ self.dense
        starts = self.postings.starts
        steps = int((starts[queries.columns + 1] - starts[queries.columns]).sum())
        _add_postings.sized(steps)(*csr_arrays(queries), *csr_arrays(self.postings), products)
        return products


@kernel
def _add_postings(
    starts: Array,
    columns: Array,
    values: Array,
    posting_starts: Array,
    posting_rows: Array,
    posting_values: Array,
    products: Array,
) -> None:
    for query in range(len(starts) - 1):
        sums = products[query]
        for cell in range(starts[query], starts[query + 1]):
            column, value = columns[cell], values[cell]
            first, stop = np.uint64(posting_starts[column]), np.uint64(posting_starts[column + 1])
            for posting in range(first, stop):  # unsigned, which spares the check for negatives
                sums[np.uint32(posting_rows[posting])] += value * posting_values[posting]

"""Which terms two rows share, and which posts use a term, for many rows at once."""

import numpy as np

from blogkin.compute.sparse import (
    CSR,
    Array,
    concatenated,
    offsets,
    places_in_runs,
    ranges,
    run_numbers,
)
from blogkin.text.corpus import Corpus


def shared_cells(ours: CSR, rows: Array, theirs: CSR, others: Array) -> tuple[Array, Array, Array]:
    """The cells of `ours` and of `theirs` that have the same column, for pairs of their rows.

    The third array has where each pair's cells start. Runs of equal `rows` are the quickest.
    """
    first, stop = theirs.starts[others], theirs.starts[others + 1]
    cells, starts = ranges(first, stop), offsets(stop - first)
    runs = np.flatnonzero(np.diff(rows, prepend=-1))
    edges = np.append(starts[runs], len(cells))
    own, places = _matches(ours, rows[runs], theirs.columns[cells], edges[:-1], edges[1:])
    return own, cells[places], places.searchsorted(starts)


def posts_with(terms: CSR, writers: Array, counts: CSR, corpus: Corpus) -> tuple[Array, Array]:
    """For each cell of `terms`, which has a row for each of `writers`, their posts that use it.

    It gives the posts' numbers, and where each cell's start. No row may hold a term twice.
    """
    first, stop = (counts.starts[corpus.post_starts[each]] for each in (writers, writers + 1))
    own, cells = _matches(terms, np.arange(len(writers)), counts.columns, first, stop)
    posts = counts.starts.searchsorted(cells, "right") - 1
    keys = np.sort(own.astype(np.int64) << 32 | posts)
    return keys & 0xFFFFFFFF, offsets(np.bincount(own, minlength=len(terms.columns)))


def best_first(rows: CSR) -> Array:
    """The order of cells by row and then by falling value, which is not negative. Ties stay."""
    bits = rows.values.astype(np.float32, copy=False).view(np.int32)
    return np.argsort((run_numbers(rows.starts).astype(np.int64) << 32) - bits, kind="stable")


def best_in_rows(rows: CSR, count: int) -> Array:
    """`largest_cells` by one sort, which is the quicker for very many short rows."""
    kept = np.repeat(rows.sizes <= count, rows.sizes)
    crowded = np.flatnonzero(rows.sizes > count)
    cells = ranges(rows.starts[crowded], rows.starts[crowded + 1])
    rest = CSR(offsets(rows.sizes[crowded]), cells, rows.values[cells], rows.width)
    kept[cells[best_first(rest)[places_in_runs(rest.starts) < count]]] = True
    return np.flatnonzero(kept)


def term_rows(terms: list[list[int]], width: int) -> CSR:
    """Lists of terms as a matrix of ones."""
    columns = np.array([term for row in terms for term in row], np.int32)
    return CSR(offsets(list(map(len, terms))), columns, np.ones(len(columns), np.float32), width)


def _matches(
    ours: CSR, rows: Array, columns: Array, first: Array, stop: Array
) -> tuple[Array, Array]:
    """Look up `columns[first[i]:stop[i]]` in row `rows[i]`: the cells found, and their places."""
    table = np.zeros(ours.width + 1, np.int32)  # the last entry takes any wider column
    own, places = [], []
    bounds = ours.starts[rows], ours.starts[rows + 1], first, stop
    for start, end, left, right in zip(*(each.tolist() for each in bounds), strict=True):
        table[ours.columns[start:end]] = np.arange(1, end - start + 1)
        found = table.take(columns[left:right], mode="clip")
        table[ours.columns[start:end]] = 0
        hits = (found > 0).nonzero()[0]
        own.append(found[hits])
        places.append(hits)
    sizes = list(map(len, own))
    return (
        concatenated(own, np.int64) + np.repeat(bounds[0] - 1, sizes),
        concatenated(places, np.int64) + np.repeat(first, sizes),
    )

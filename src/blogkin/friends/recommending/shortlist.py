"""The posts that are worth scoring in full for an interest, by a quick product of term weights."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from blogkin.compute.index import InvertedIndex
from blogkin.compute.selection import high_cells
from blogkin.compute.sparse import CSR, Array, ranges, run_numbers, spans
from blogkin.friends.shared_terms import best_in_rows
from blogkin.friends.weights import TermWeights
from blogkin.text.workspace import Workspace

_PER_AUTHOR = 4  # a few more than a list shows, so that one prolific author cannot fill it
_FEW_QUERIES = 8  # for so few, one pass over the posts costs less than an index
_FEW_POSTS = 0.25  # of the library's: with more, copying them costs more than reading all
_SCORES_AT_ONCE = 2_000_000
_LEAST_SCORE = np.finfo(np.float32).tiny  # so any above 0


class Shortlister:
    """`posts` are the numbers of the posts on offer, in ascending order."""

    def __init__(self, library: Workspace, posts: Array) -> None:
        self._posts, self._weights = posts, TermWeights.of(library)
        self._all_counts = library.corpus.counts
        self._authors = library.corpus.post_writers[posts]
        self._starts = posts.searchsorted(library.corpus.post_starts)  # of each writer's posts

    def shortlists(self, queries: CSR, excluded: CSR, sizes: Array) -> CSR:
        """For each row of term weights, its `sizes` best posts by authors not in `excluded`.

        The columns are places in `posts`.
        """
        found = []
        for span, scores in self._products(queries):
            authors = excluded[span]
            first, stop = self._starts[authors.columns], self._starts[authors.columns + 1]
            scores[np.repeat(run_numbers(authors.starts), stop - first), ranges(first, stop)] = 0
            edges = np.flatnonzero(np.diff(sizes[span], prepend=0, append=0)).tolist()
            for start, end in pairwise(edges):  # each run of rows of one size
                size = int(sizes[span][start])
                found.append(self._best(scores[start:end], size, size + size // 2))
        return CSR.stack(found, len(self._posts))

    def _best(self, scores: Array, size: int, depth: int) -> CSR:
        """They are sought among each row's `depth` best, and deeper if a few authors fill those."""
        cells = high_cells(scores, depth, _LEAST_SCORE)
        is_cut = cells.sizes >= depth
        runs = run_numbers(cells.starts).astype(np.int64) << 32 | self._authors[cells.columns]
        starts = np.append(np.flatnonzero(np.diff(runs, prepend=-1)), len(runs))
        cells = cells.at(best_in_rows(replace(cells, starts=starts), _PER_AUTHOR))
        cells = cells.at(best_in_rows(cells, size))
        if not len(short := np.flatnonzero(is_cut & (cells.sizes < size))):
            return cells
        rows = np.arange(len(cells))
        rows[short] = len(cells) + np.arange(len(short))
        return CSR.stack([cells, self._best(scores[short], size, 4 * depth)], cells.width)[rows]

    def _products(self, queries: CSR) -> Iterator[tuple[slice, Array]]:
        if len(queries) > _FEW_QUERIES:
            for span in spans(len(queries), max(_SCORES_AT_ONCE // len(self._posts), 1)):
                yield span, self._index.products(queries[span])
            return
        wanted = np.zeros(queries.width, np.bool_)
        wanted[queries.columns] = True
        counts, posts = self._all_counts, self._posts
        if len(posts) < _FEW_POSTS * len(counts):
            counts, posts = counts[posts], np.arange(len(posts))
        rows = self._weighted(counts.where(wanted[counts.columns])[posts])
        products = [rows.dot(query) for query in queries.dense()]
        yield slice(0, len(queries)), np.array(products, np.float32)

    @cached_property
    def _index(self) -> InvertedIndex:
        return InvertedIndex.unpack(
            InvertedIndex.build(self._weighted(self._all_counts[self._posts]))
        )

    def _weighted(self, counts: CSR) -> CSR:
        """A post's number of terms stands in for its norm, which would take all its weights."""
        return self._weights.posts(counts).scaled(self._all_counts.sizes[self._posts] ** -0.5)

"""The posts that are worth scoring in full for an interest, by a quick product of term weights."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from blogkin.compute.index import InvertedIndex
from blogkin.compute.sparse import CSR, Array, ranges, spans
from blogkin.friends.weights import TermWeights
from blogkin.text.workspace import Workspace

_PER_AUTHOR = 4  # a few more than a list shows, so that one prolific author cannot fill it
_FEW_QUERIES = 8  # for so few, one pass over the posts costs less than an index
_FEW_POSTS = 0.25  # of the library's: with more, copying them costs more than reading all
_SCORES_AT_ONCE = 4_000_000


class Shortlister:
    """`posts` are the numbers of the posts on offer, in ascending order."""

    def __init__(self, library: Workspace, posts: Array) -> None:
        self._posts, self._weights = posts, TermWeights.of(library)
        self._all_counts = library.corpus.counts
        writers = library.corpus.post_writers[posts]
        self._starts = np.append(np.flatnonzero(np.diff(writers, prepend=-1)), len(posts))
        self._runs = np.full(library.corpus.writer_count, -1)  # each writer's place among authors
        self._runs[writers[self._starts[:-1]]] = np.arange(len(self._starts) - 1)

    def shortlists(self, queries: CSR, excluded: CSR, sizes: Array) -> Iterator[Array]:
        """For each row of term weights, its `sizes` best posts by authors not in `excluded`."""
        excluded = replace(excluded, columns=self._runs[excluded.columns])
        excluded = excluded.where(excluded.columns >= 0)
        for query, scores in enumerate(self._products(queries)):
            best = np.maximum.reduceat(scores, self._starts[:-1])
            best[excluded.row(query)[0]] = 0
            authors = _best(best, sizes[query])
            first, stop = self._starts[authors], self._starts[authors + 1]
            places, runs = ranges(first, stop), np.repeat(authors, stop - first)
            if len(authors) == sizes[query]:  # their best posts alone would fill the list
                high = scores[places] >= best[authors].min()
                places, runs = places[high], runs[high]
            places = places[np.lexsort((-scores[places], runs))]
            places = places[np.arange(len(runs)) - runs.searchsorted(runs) < _PER_AUTHOR]
            yield self._posts[places[_best(scores[places], sizes[query])]]

    def _products(self, queries: CSR) -> Iterator[Array]:
        if len(queries) > _FEW_QUERIES:
            for span in spans(len(queries), max(_SCORES_AT_ONCE // len(self._posts), 1)):
                yield from self._index.products(queries[span])
            return
        wanted = np.zeros(queries.width, np.bool_)
        wanted[queries.columns] = True
        counts, posts = self._all_counts, self._posts
        if len(posts) < _FEW_POSTS * len(counts):
            counts, posts = counts[posts], np.arange(len(posts))
        rows = self._weighted(counts.where(wanted[counts.columns])[posts])
        yield from map(rows.dot, queries.dense())

    @cached_property
    def _index(self) -> InvertedIndex:
        return InvertedIndex.unpack(
            InvertedIndex.build(self._weighted(self._all_counts[self._posts]))
        )

    def _weighted(self, counts: CSR) -> CSR:
        """A post's number of terms stands in for its norm, which would take all its weights."""
        return self._weights.posts(counts).scaled(self._all_counts.sizes[self._posts] ** -0.5)


def _best(scores: Array, count: int) -> Array:
    """The places of the `count` highest scores above 0, in ascending order. Ties go to the left."""
    floor = np.partition(scores, -count)[-count] if len(scores) > count else 0
    places = np.flatnonzero((scores > 0) & (scores >= floor))
    return np.sort(places[np.argsort(-scores[places], kind="stable")[:count]])

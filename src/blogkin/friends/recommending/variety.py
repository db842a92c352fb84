"""Keeps a reading list to a few posts of one author, and one copy of a story."""

from collections import Counter

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.text.corpus import Corpus

MOST_BY_ONE_AUTHOR = 2
_COPY_SHARE = 0.8  # of the shorter post's IDF-weighted terms, so that an excerpt is a copy too
_FEWEST_TERMS = 10  # a shorter post is within many others by chance


class Variety:
    """The rules for one list. `own` are the counts of the reader's posts, which they have read."""

    def __init__(self, corpus: Corpus, idf: Array, own: CSR) -> None:
        self._corpus, self._idf = corpus, idf
        own = own.with_values(idf[own.columns]).where(
            np.repeat(own.sizes >= _FEWEST_TERMS, own.sizes)
        )
        self._terms, self._weights = own.columns, own.values
        self._starts, self._totals = own.starts[:-1][own.sizes > 0], own.sums()[own.sizes > 0]
        self._authors: Counter[int] = Counter()
        self._marks = np.zeros(own.width, np.bool_)

    def admit(self, post: int) -> bool:
        """Whether the post may join the list. If so, it counts against later ones."""
        author = int(self._corpus.post_writers[post])
        if self._authors[author] >= MOST_BY_ONE_AUTHOR:
            return False
        terms = self._corpus.counts.row(post)[0]
        weights = self._idf[terms]
        total = weights.sum()
        self._marks[terms] = True
        shared = np.add.reduceat(self._weights * self._marks.take(self._terms), self._starts)
        self._marks[terms] = False
        if (shared >= _COPY_SHARE * np.minimum(self._totals, total)).any():
            return False
        self._starts = np.concatenate([self._starts, [len(self._terms)]])
        self._totals = np.concatenate([self._totals, [total]])
        self._terms = np.concatenate([self._terms, terms])
        self._weights = np.concatenate([self._weights, weights])
        self._authors[author] += 1
        return True

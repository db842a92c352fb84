"""Keeps a reading list to a few posts of one author, and one copy of a story."""

from collections import Counter

import numpy as np

from blogkin.compute.sparse import CSR, Array, run_sums
from blogkin.text.corpus import Corpus

MOST_BY_ONE_AUTHOR = 2
_COPY_SHARE = 0.8  # of the shorter post's IDF-weighted terms, so that an excerpt is a copy too
_FEWEST_TERMS = 10  # a shorter post is within many others by chance


class Variety:
    """The rules for one list. `own` are the counts of the reader's posts, which they have read."""

    def __init__(self, corpus: Corpus, idf: Array, own: CSR) -> None:
        self._corpus, self._idf = corpus, idf
        self._seen = self._weighted(own[np.flatnonzero(own.sizes >= _FEWEST_TERMS)])
        self._totals = self._seen.sums()
        self._authors: Counter[int] = Counter()
        self._marks = np.zeros(own.width, np.bool_)

    def admit(self, post: int) -> bool:
        """Whether the post may join the list. If so, it counts against later ones."""
        author = int(self._corpus.post_writers[post])
        if self._authors[author] >= MOST_BY_ONE_AUTHOR:
            return False
        terms, seen = self._weighted(self._corpus.counts[post : post + 1]), self._seen
        self._marks[terms.columns] = True
        shared = run_sums(seen.values * self._marks[seen.columns], seen.starts)
        self._marks[terms.columns] = False
        total = terms.sums()
        if (shared >= _COPY_SHARE * np.minimum(self._totals, total)).any():
            return False
        self._seen = CSR.stack([seen, terms], seen.width)
        self._totals = np.append(self._totals, total)
        self._authors[author] += 1
        return True

    def _weighted(self, counts: CSR) -> CSR:
        return counts.with_values(self._idf[counts.columns])

"""Finds the library's posts that hold the same text as one from outside."""

import numpy as np

from blogkin.compute.products import times_sparse
from blogkin.compute.rowops import largest_cells, transposed
from blogkin.compute.sparse import CSR, Array, run_numbers, spans
from blogkin.text.corpus import Corpus

_RAREST_TERMS, _RAREST_SHARED = 6, 0.6  # a copy has this share of a text's rarest terms
_COPY_SHARE = 0.85  # of the text's terms, which leaves room for a title and some editing
_LONG_ENOUGH = 20  # terms: a shorter text is within a long post by chance
_TEXTS_AT_ONCE = 500


def copies(texts: CSR, library: Corpus) -> tuple[Array, Array]:
    """Each row of `texts` and post that holds it. The counts are in the library's terms."""
    posts = library.counts
    known = texts.where(texts.columns < posts.width)
    rarity = known.with_values(-library.post_frequency[known.columns])
    rarest = known.at(largest_cells(rarity, _RAREST_TERMS))
    rarest = rarest.with_values(np.ones(len(rarest.columns)))
    wanted = np.zeros(posts.width, np.bool_)
    wanted[rarest.columns] = True
    index = transposed(posts.where(wanted[posts.columns]))
    index = index.with_values(np.ones(len(index.columns)))
    found, sizes = [], texts.sizes
    for span in spans(len(texts), _TEXTS_AT_ONCE):
        shared = times_sparse(rarest[span], index)
        rows = run_numbers(shared.starts)
        likely = shared.values >= _RAREST_SHARED * rarest[span].sizes[rows]
        for row, post in zip(span.start + rows[likely], shared.columns[likely], strict=True):
            ours, theirs = known.row(row)[0], posts.row(post)[0]
            size = sizes[row] if sizes[row] >= _LONG_ENOUGH else max(sizes[row], len(theirs))
            if len(np.intersect1d(ours, theirs, assume_unique=True)) >= _COPY_SHARE * size:
                found.append((row, post))
    rows, numbers = np.array(found, np.int64).reshape(-1, 2).T
    return rows, numbers

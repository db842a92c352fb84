"""Classifies blogs by one-against-rest ridge regression on TF-IDF, and scores the guesses.

It is solved on the table of cosines between blogs, which serves every split and every class:
on 5,000 blogs in 38 classes that is several times quicker than training SVMs.
"""

import numpy as np

from blogkin.compute.rowops import column_counts
from blogkin.compute.sparse import CSR, Array, spans

_PENALTY = 1
_COMMON_TERM = 0.03  # of the blogs; such terms are quicker in a dense product
_AT_ONCE = 1000


def cosines(counts: CSR) -> Array:
    """Between all blogs, on sublinear TF-IDF of their term counts."""
    uses = column_counts(counts)
    rarity = 1 + np.log((1 + len(counts)) / (1 + uses))
    vectors = counts.with_values((1 + np.log(counts.values)) * rarity[counts.columns]).unit()
    by_term, is_common = vectors.to_scipy().tocsc(), uses > _COMMON_TERM * len(counts)
    common, rare = np.flatnonzero(is_common), by_term[:, np.flatnonzero(~is_common)]
    by_blog, table = rare.tocsr(), np.empty((len(counts), len(counts)), np.float32)
    for span in spans(len(counts), _AT_ONCE):
        table[span] = (by_blog[span] @ rare.T).toarray()
    for span in spans(len(common), _AT_ONCE):
        dense = by_term[:, common[span]].toarray()
        table += dense @ dense.T
    return table


def guesses(table: Array, training: Array, known: Array) -> Array:
    """The classes of the unmarked blogs, learnt from the `known` classes of the marked ones."""
    train, test = np.flatnonzero(training), np.flatnonzero(~training)
    # Adding 1 to each cosine gives every class an intercept.
    system = table[train].take(train, axis=1) + 1
    system[np.diag_indices_from(system)] += _PENALTY
    weights = np.linalg.solve(system, np.where(known, 1, -1).astype(np.float32))
    margins = (table[test].take(train, axis=1) + 1) @ weights
    claimed: Array = margins > 0
    # Every blog has a class, so its likeliest counts even where none claims it.
    claimed[np.arange(len(test)), margins.argmax(axis=1)] = True
    return claimed


def f1_scores(truth: Array, claimed: Array) -> tuple[float, float]:
    """Micro- and macro-F1 of two tables of blogs by classes. A class in neither is left out."""
    hits = 2 * (truth & claimed).sum(axis=0)
    cases = truth.sum(axis=0) + claimed.sum(axis=0)
    return float(hits.sum() / cases.sum()), float(np.mean(hits[cases > 0] / cases[cases > 0]))

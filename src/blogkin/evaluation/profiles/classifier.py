"""Classifies blogs by one-against-rest ridge regression on TF-IDF, and scores the predictions.

It is solved on the matrix of cosines between blogs, which serves every split and every class:
on 5,000 blogs in 38 classes that is several times quicker than training SVMs.
"""

import numpy as np

from blogkin.compute.rowops import column_counts
from blogkin.compute.sparse import CSR, Array, spans

_PENALTY = 1
_COMMON_TERM = 0.03  # of the blogs; such terms are quicker in a dense product
_AT_ONCE = 1000


def cosines(counts: CSR) -> Array:
    """A blogs × blogs matrix of cosines, on sublinear TF-IDF of blogs × terms counts."""
    document_frequency = column_counts(counts)
    idf = 1 + np.log((1 + len(counts)) / (1 + document_frequency))
    vectors = counts.with_values((1 + np.log(counts.values)) * idf[counts.columns]).unit()
    by_term, is_common = vectors.to_scipy().tocsc(), document_frequency > _COMMON_TERM * len(counts)
    common, rare = np.flatnonzero(is_common), by_term[:, np.flatnonzero(~is_common)]
    by_blog, kernel = rare.tocsr(), np.empty((len(counts), len(counts)), np.float32)
    for span in spans(len(counts), _AT_ONCE):
        kernel[span] = (by_blog[span] @ rare.T).toarray()
    for span in spans(len(common), _AT_ONCE):
        dense = by_term[:, common[span]].toarray()
        kernel += dense @ dense.T
    return kernel


def predict(kernel: Array, training: Array, known: Array) -> Array:
    """Test blogs × classes as booleans, learnt from the `known` classes of the `training` mask."""
    train, test = np.flatnonzero(training), np.flatnonzero(~training)
    # Adding 1 to each cosine gives every class an intercept.
    system = kernel[train].take(train, axis=1) + 1
    system[np.diag_indices_from(system)] += _PENALTY
    weights = np.linalg.solve(system, np.where(known, 1, -1).astype(np.float32))
    margins = (kernel[test].take(train, axis=1) + 1) @ weights
    predicted: Array = margins > 0
    # Every blog has a class, so its likeliest counts even where no margin is positive.
    predicted[np.arange(len(test)), margins.argmax(axis=1)] = True
    return predicted


def f1_scores(truth: Array, predicted: Array) -> tuple[float, float]:
    """Micro- and macro-F1 of two boolean blogs × classes matrices. Empty classes are skipped."""
    hits = 2 * (truth & predicted).sum(axis=0)
    cases = truth.sum(axis=0) + predicted.sum(axis=0)
    return float(hits.sum() / cases.sum()), float(np.mean(hits[cases > 0] / cases[cases > 0]))

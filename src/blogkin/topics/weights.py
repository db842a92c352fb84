"""A classifier's weights: those of SVMs over terms and their fragments, plus some naive Bayes.

An SVM learns nothing from texts that it already gets right, so it underrates their rarer words.
Naive Bayes makes up for that.
"""

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.products import times_dense, times_sparse
from blogkin.compute.rowops import column_counts, transposed
from blogkin.compute.sparse import CSR, Array
from blogkin.topics.bayes import expected_sums, log_ratios
from blogkin.topics.examples import Examples
from blogkin.topics.features import extended, sums_by_topic
from blogkin.topics.svm import fit_svms

_COST = 0.3
_TOLERANCE = 0.2
_RARE_USES = 30  # the fragments of commoner terms only slow the SVMs down
_TERM_BAYES_SHARE = 0.2
_FRAGMENT_BAYES_SHARE = 0.04
_LABEL_SMOOTHING = 0.1
_EXPECTED_SMOOTHING = 0.005
_UNKNOWN_BOOST = 1.6  # an unknown term has no weights of its own to add to its fragments'


def fit_weights(
    vectors: CSR, spellings: CSR, examples: Examples, seed: int, executor: Executor
) -> tuple[Array, Array]:
    """The weights of the terms and then of the fragments, and the biases.

    `spellings` is terms × fragments. The model is linear, so a known term's weights take in those
    of its fragments here, and only unknown terms need the fragments later.
    """
    rare = spellings.where(np.repeat(column_counts(vectors) <= _RARE_USES, spellings.sizes))
    both = extended(vectors, times_sparse(vectors, rare))
    weights, biases = fit_svms(
        both, examples.positives, cost=_COST, tolerance=_TOLERANCE, seed=seed, executor=executor
    )
    of_terms, of_fragments = np.split(weights, [vectors.width])
    of_terms += times_dense(rare, of_fragments, executor)

    term_sums = _term_sums(vectors, of_terms, biases, examples)
    fragment_sums = times_dense(transposed(spellings), term_sums, executor)
    term_ratios = log_ratios(term_sums, examples.finest, _EXPECTED_SMOOTHING)
    fragment_ratios = log_ratios(fragment_sums, examples.finest, _EXPECTED_SMOOTHING)
    of_terms += _TERM_BAYES_SHARE * term_ratios
    of_terms += _FRAGMENT_BAYES_SHARE * times_dense(spellings, fragment_ratios, executor)
    of_fragments += _FRAGMENT_BAYES_SHARE * fragment_ratios
    of_fragments *= _UNKNOWN_BOOST
    return weights, biases


def _term_sums(vectors: CSR, weights: Array, biases: Array, examples: Examples) -> Array:
    """Terms × topics, where a text counts towards the topics that a first model finds likely."""
    finest, parents = examples.finest, examples.parents
    labelled = sums_by_topic(vectors, examples.positives).dense()
    first = weights + _TERM_BAYES_SHARE * log_ratios(labelled, finest, _LABEL_SMOOTHING)
    sums = expected_sums(vectors, first, np.where(finest, biases, -np.inf))
    for child in np.flatnonzero(parents >= 0):
        sums[:, parents[child]] += sums[:, child]
    return sums

"""Naive Bayes weights, a share of which is added to the SVMs'."""

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import csr_arrays
from blogkin.compute.sparse import CSR, Array

_SHARPNESS = 2.5


@kernel
def _distribute(
    starts: Array, columns: Array, values: Array, weights: Array, biases: Array, sums: Array
) -> None:
    lanes = len(biases)
    shares = np.empty(lanes, np.float32)
    for text in range(len(starts) - 1):
        for lane in range(lanes):
            shares[lane] = biases[lane]
        for cell in range(starts[text], starts[text + 1]):
            value, row = values[cell], weights[columns[cell]]
            for lane in range(lanes):
                shares[lane] += value * row[lane]
        best, total = shares.max(), np.float32(0)
        for lane in range(lanes):
            shares[lane] = np.exp(shares[lane] - best)
            total += shares[lane]
        for cell in range(starts[text], starts[text + 1]):
            value, row = values[cell] / total, sums[columns[cell]]
            for lane in range(lanes):
                row[lane] += value * shares[lane]


def expected_sums(vectors: CSR, weights: Array, biases: Array) -> Array:
    """Terms × topics: the texts added up, each shared among topics by a softmax of its scores.

    By the labels, a word seen once has one topic, though its text may have suited several.
    """
    sums = np.zeros(weights.shape, np.float32)
    sharpened = np.ascontiguousarray(_SHARPNESS * weights)
    _distribute(*csr_arrays(vectors), sharpened, _SHARPNESS * biases, sums)
    return sums


def log_ratios(sums: Array, finest: Array, smoothing: float) -> Array:
    """log P(term | topic) / P(term), where the `finest` topics are equally likely."""
    chances = sums + np.float32(smoothing)
    chances /= chances.sum(axis=0, dtype=np.float64).astype(np.float32)
    chances /= chances.mean(axis=1, keepdims=True, where=finest)
    ratios: Array = np.log(chances, out=chances)
    return ratios

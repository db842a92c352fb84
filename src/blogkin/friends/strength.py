"""From a calibrated score to "weak", "fair" or "strong"."""

from collections.abc import Mapping

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.text.corpus import Corpus

FAIR, STRONG = 0.12, 0.2
HALF_RELIABLE = 10  # terms: two tiny texts overlap a lot, or not at all, by luck
# The factor on the scores of a text from outside the library, by its number of terms.
EXTERNAL_GAINS = {3: 1.4, 30: 1.25, 1_000: 1.15}


def strengths(scores: Array) -> Array:
    """0 for weak, 1 for fair and 2 for strong, for each `kin` or `semantic` score.

    The same thresholds serve a library of any size, and a text as well as a writer.
    """
    return np.searchsorted([FAIR, STRONG], scores, "right").astype(np.uint8)


def interpolated(measured: Mapping[int, float], sizes: Array) -> Array:
    """A calibration table's value at each size: linear in the logarithm, and level at the ends."""
    logs = np.log(np.maximum(sizes, 1))
    values: Array = np.interp(logs, np.log(list(measured)), list(measured.values()))
    return values


def length_factors(corpus: Corpus, *, outside: bool) -> Array:
    """For each writer, a factor on their scores that allows for how little they wrote.

    A member's few words are a poor sample of their interests, and lower their scores. A text from
    `outside` is the whole question, and is raised, since it is not blended with neighbours, and a
    few words can only ever cover a small part of a writer's vector.
    """
    terms = np.diff(corpus.counts.starts[corpus.post_starts])
    factors: Array = np.sqrt(terms / (terms + HALF_RELIABLE))
    if outside:
        factors = interpolated(EXTERNAL_GAINS, terms)
    return factors.astype(np.float32)

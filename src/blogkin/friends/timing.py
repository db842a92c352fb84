"""Eq. 3's factor for the time between two posts."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.compute.times import UNDATED
from blogkin.text.corpus import Corpus

# Far below any difference that shows, and far enough above zero to avoid slow subnormal floats.
_SMALLEST_FACTOR = 1e-24
_STEEPEST = 100  # any higher rate gives the same factors, and may overflow
_LONGEST_GAP = 3_000  # months


@dataclass(frozen=True, slots=True)
class TimeFactors:
    """exp(-rate × months apart), or `mean` if either post is undated."""

    rate: float
    mean: float

    @staticmethod
    def of(corpus: Corpus, rate: float) -> "TimeFactors":
        """`mean` runs over all ordered pairs of dated posts, so that it neither helps nor hurts."""
        dated = corpus.months[corpus.usable & (corpus.months != UNDATED)]
        if not len(dated):
            return TimeFactors(rate, 1.0)
        months, posts = np.unique(dated, return_counts=True)
        shares = posts / len(dated)
        return TimeFactors(
            rate, float(shares @ TimeFactors(rate, 1).between(months, months) @ shares)
        )

    def by_gap(self) -> Array:
        """The factor for each number of months apart, and last the one for undated posts."""
        gaps = np.append(np.arange(_LONGEST_GAP), UNDATED)
        return self.between(np.array([0]), gaps).ravel()

    def between(self, months: Array, others: Array) -> Array:
        apart = np.abs(months[:, None].astype(np.float64) - others)
        factors = np.maximum(np.exp(-min(self.rate, _STEEPEST) * apart), _SMALLEST_FACTOR)
        factors[(months == UNDATED)[:, None] | (others == UNDATED)] = self.mean
        single: Array = factors.astype(np.float32)
        return single

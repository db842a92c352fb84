"""The selectors of Zhuang, Hoi, Sun and Jin (2008): representativeness plus λ times diversity."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.profiles.blogs import Blogs
from blogkin.profiles.runs import column_sums, dots, dots_with
from blogkin.profiles.settings import ProfileSettings

# The default λ is this over (size − 1), since a pick is in size − 1 pairs.
DIVERSITY = 1.0
SMALL_CLUSTER = 0.25  # of the mean size


@dataclass(frozen=True, slots=True)
class Diversified:
    """Eq. 5: a post's gain is its representativeness plus λ times its distances to the picks."""

    unit: CSR
    diversity: float
    gain: Array
    tiers: Array

    def gains(self) -> Array:
        return self.gain

    def after(self, picks: Array) -> "Diversified":
        distances = 1 - dots_with(self.unit, picks).astype(np.float64)
        return replace(self, gain=self.gain + self.diversity * distances)


def centroid(blogs: Blogs, settings: ProfileSettings) -> Diversified:
    """Eq. 2: the cosine to the mean of the writer's posts."""
    unit = blogs.vectors(blogs.counts.unit().values)
    towards_sum = dots(unit, column_sums(unit))
    # A sum's squared length is the sum of its parts' dot products with it.
    lengths = np.sqrt(np.bincount(blogs.writers, towards_sum))
    cosines = towards_sum / lengths[blogs.writers]
    return Diversified(unit, _diversity(settings), cosines, np.zeros_like(blogs.dated))


def cluster(blogs: Blogs, settings: ProfileSettings) -> Diversified:
    """Eq. 3: the cosine to the post's cluster, times its share of the most distinct words."""
    from blogkin.profiles.kmeans import spherical_kmeans

    unit = blogs.vectors(blogs.counts.unit().values)
    wanted = np.ceil(np.sqrt(blogs.sizes / 2)).astype(np.int64)
    clusters, cosines = spherical_kmeans(blogs, unit, wanted)
    small = np.bincount(clusters)[clusters] < SMALL_CLUSTER * (blogs.sizes / wanted)[blogs.writers]
    words = blogs.counts.sizes
    most_words = np.maximum.reduceat(words, blogs.starts[:-1])[blogs.writers]
    return Diversified(unit, _diversity(settings), cosines * words / most_words, small)


def _diversity(settings: ProfileSettings) -> float:
    if settings.diversity is None:
        return DIVERSITY / max(settings.size - 1, 1)
    return float(settings.diversity)

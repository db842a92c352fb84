"""Seeded spherical k-means, for each writer of a block at once."""

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets, reciprocal, spans
from blogkin.profiles.blogs import Blogs
from blogkin.profiles.runs import TIE

ROUNDS = 10
_CENTRES_AT_ONCE = 16  # bounds the dense centres of a writer with a huge vocabulary


def spherical_kmeans(blogs: Blogs, unit: CSR, wanted: Array) -> tuple[Array, Array]:
    """Each post's cluster, numbered across the block, and its cosine to that cluster's centre.

    A writer's first centres are `wanted` random posts. Ties go to the earlier centre.
    """
    labels = np.empty(len(unit), np.int64)
    labels[np.lexsort((-blogs.draws, blogs.writers))] = blogs.places
    labels[labels >= wanted[blogs.writers]] = -1
    first_clusters = offsets(wanted)[blogs.writers]
    cosines = np.empty(len(unit))
    moving, rows = np.arange(len(unit)), unit
    for done in range(ROUNDS + 1):
        cosines[moving], nearest = _compare(rows, labels[moving], first_clusters[moving])
        moved = blogs.writers[moving[nearest != labels[moving]]]
        if done == ROUNDS or not len(moved):
            break
        labels[moving] = nearest
        unsettled = np.flatnonzero(np.isin(blogs.writers, moved))
        if len(unsettled) < len(moving):
            moving, rows = unsettled, unit[unsettled]
    return first_clusters + labels, cosines


def _compare(unit: CSR, labels: Array, first_clusters: Array) -> tuple[Array, Array]:
    """Each post's cosine to the centre of its own cluster, and the label of the nearest centre."""
    matrix = unit.to_scipy()
    own, best = np.zeros(len(unit)), np.full(len(unit), -1.0)
    nearest = np.zeros(len(unit), np.int64)
    for span in spans(int(labels.max()) + 1, _CENTRES_AT_ONCE):
        width = span.stop - span.start
        members = np.flatnonzero((labels >= span.start) & (labels < span.stop))
        columns, rows = labels[members] - span.start, unit[members]
        sums = np.zeros(unit.width * width, np.float32)
        np.add.at(sums, rows.columns * width + np.repeat(columns, rows.sizes), rows.values)
        towards_sums = matrix @ sums.reshape(-1, width)
        # A sum's squared length is the sum of its parts' dot products with it.
        cluster_numbers = first_clusters[members] + columns
        squares = np.bincount(
            cluster_numbers, towards_sums[members, columns], first_clusters[-1] + width
        )
        scales = reciprocal(np.sqrt(squares))
        own[members] = towards_sums[members, columns] * scales[cluster_numbers]
        for column in range(width):
            # Past a writer's last cluster the dot products are zero, whatever the scale.
            cosines = towards_sums[:, column] * scales[first_clusters + column]
            closer = cosines > best * (1 + TIE)
            best[closer], nearest[closer] = cosines[closer], span.start + column
    return own, nearest

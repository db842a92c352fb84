"""Steadier latent vectors for readers and posts, which `kin` scores in place of its own."""

from itertools import pairwise

import numpy as np

from blogkin.compute.neighbours import block_height
from blogkin.compute.selection import best_cells
from blogkin.compute.sparse import (
    Array,
    balanced_spans,
    places_in_runs,
    reciprocal,
    spans,
    unit_rows,
)
from blogkin.friends.kin.method import Kin
from blogkin.friends.regrouping import regrouped
from blogkin.friends.weights import votes
from blogkin.text.workspace import Workspace

_NEIGHBOURS_WEIGHT = 6  # beside the vector's own 1, in a large library
# Twice as many writers as are wanted are sought along the first axes, and then compared in full.
_BROAD_AXES = 128
_VECTORS_AT_ONCE = 16  # few, so that those writers' vectors stay in the processor's cache
_MOST_POSTS = 60  # of one reader, evenly spread over time
_POSTS_AT_ONCE = 3_000  # few, so that their vectors stay in the processor's cache
_LEAST_AGREEMENT = 0.01  # so that posts with nothing in common count alike


def smoothed(kin: Kin, vectors: Array) -> Array:
    """Each row drawn towards its nearest writers, at its own length.

    One post names a few things of its subject, and the writers around it name the rest.
    """
    members, count = kin.members.dense, kin.parameters.neighbours // 2 + 1
    drawn, broad = unit_rows(vectors), members[:, :_BROAD_AXES].T
    for block in spans(len(vectors), block_height(len(members))):
        own = drawn[block]
        near = best_cells(own[:, :_BROAD_AXES] @ broad, 2 * count).columns.reshape(len(own), -1)
        for span in spans(len(own), _VECTORS_AT_ONCE):
            theirs = members.take(near[span], axis=0)
            cosines = (theirs @ own[span, :, None])[:, :, 0]
            is_nearest = np.argsort(np.argsort(-cosines, kind="stable")) < count
            weights = np.square(np.maximum(cosines, 0)) * is_nearest
            weights *= (
                _NEIGHBOURS_WEIGHT * kin.parameters.fade * reciprocal(weights.sum(1))[:, None]
            )
            own[span] += (weights[:, None] @ theirs)[:, 0]
    return with_lengths_of(vectors, drawn)


def habitual(library: Workspace, kin: Kin, readers: Array) -> Array:
    """A latent vector for each reader, in which a post counts by its likeness to their others.

    So one digression does not fill a reading list.
    """
    posts, starts = library.corpus.posts_of(readers)
    usable = np.flatnonzero(library.corpus.usable[posts])
    posts, starts = posts[usable], usable.searchsorted(starts)
    steps = np.repeat(-(-np.diff(starts) // _MOST_POSTS), np.diff(starts))
    sampled = np.flatnonzero(places_in_runs(starts) % steps == 0)
    posts, starts, sums = posts[sampled], sampled.searchsorted(starts), kin.members.dense[readers]
    for span in balanced_spans(starts, _POSTS_AT_ONCE):
        edges = starts[span.start : span.stop + 1]
        some = regrouped(library, posts[edges[0] : edges[-1]])
        latent = unit_rows(kin.fold_in_dense(library, some))
        shares = votes(some.corpus.counts).astype(np.float32)
        for row, (start, stop) in enumerate(pairwise((edges - edges[0]).tolist()), span.start):
            own, share = latent[start:stop], shares[start:stop]
            cosines = np.maximum(own @ own.T, 0)
            cosines.flat[:: len(own) + 1] = 0
            agreement = cosines @ share / share.sum() + _LEAST_AGREEMENT
            sums[row] = (share * agreement**2) @ own
    return with_lengths_of(kin.members.dense[readers], sums)


def with_lengths_of(originals: Array, vectors: Array) -> Array:
    """A vector's length says how far `kin` trusts it, which must not change."""
    scaled: Array = unit_rows(vectors) * np.linalg.norm(originals, axis=1, keepdims=True)
    return scaled

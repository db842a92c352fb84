"""A reader as several queries: all of their posts, and each group of posts on one subject."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import (
    CSR,
    Array,
    concatenated,
    offsets,
    places_in_runs,
    ranges,
    run_numbers,
    spans,
)
from blogkin.friends.kin.method import Kin, KinVectors
from blogkin.friends.overlap import pair_products
from blogkin.friends.recommending.smoothing import habitual, smoothed
from blogkin.friends.regrouping import regrouped
from blogkin.friends.weights import TermWeights
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.workspace import Workspace

_MOST_SUBJECTS = 4
_READERS_AT_ONCE = 80  # few, so that their posts stay in the processor's cache
_FEWEST_POSTS = 2  # one post is a digression
_HALF_TRUSTED = 1  # posts: a few share words by accident, so their scores are lowered
_LEAST_COSINE = 0.05  # any two long posts share a few words
_SUBJECT_WEIGHT = 0.5  # of all of a reader's subjects together, where the whole has 1


@dataclass(frozen=True, slots=True)
class Interests:
    """A row of `vectors` for each interest, with its reader's number and its weight.

    The readers as wholes come first, in the order in which they were given.
    """

    vectors: KinVectors
    readers: Array
    weights: Array

    @staticmethod
    def of(library: Workspace, kin: Kin, readers: Array, *, subjects: bool) -> "Interests":
        """`readers` must have words. Without `subjects`, each one is a single interest."""
        members, literal = kin.members, kin.members.literal
        dense, rows = [habitual(library, kin, readers)], [literal.rows[readers]]
        commonness, owners = [literal.commonness[readers]], readers
        weights, trust = np.ones((2, len(readers)))
        posts, starts = _subjects(library, readers if subjects else readers[:0])
        if len(posts):
            corpus, sizes = library.corpus, np.diff(starts)
            parts = kin.fold_in(library, regrouped(library, posts, starts))
            dense.append(parts.dense)
            rows.append(parts.literal.rows)
            commonness.append(parts.literal.commonness)
            writers = corpus.post_writers[posts[starts[:-1]]]
            owners = np.append(readers, writers)
            weights = np.append(weights, _SUBJECT_WEIGHT * sizes / corpus.usable_posts[writers])
            trust = np.append(trust, sizes / (sizes + _HALF_TRUSTED))
        terms = replace(
            literal,
            rows=CSR.stack(rows, literal.rows.width),
            commonness=np.vstack(commonness),
            languages=literal.languages[owners],
        )
        vectors = replace(
            members,
            dense=smoothed(kin, np.vstack(dense)),
            literal=terms,
            factors=(members.factors[owners] * trust).astype(np.float32),
        )
        return Interests(vectors, owners, weights)


def _subjects(library: Workspace, readers: Array) -> tuple[Array, Array]:
    """Each reader's posts, grouped by the nearest of their picks, and where each group starts."""
    readers = readers[library.corpus.usable_posts[readers] >= 2 * _FEWEST_POSTS]
    found = [_grouped(library, readers[span]) for span in spans(len(readers), _READERS_AT_ONCE)]
    posts, sizes = (concatenated([each[part] for each in found], np.int64) for part in (0, 1))
    return posts, offsets(sizes)


def _grouped(library: Workspace, readers: Array) -> tuple[Array, Array]:
    corpus, weights = library.corpus, TermWeights.of(library)
    picks = select_posts(library, readers, ProfileSettings(size=_MOST_SUBJECTS), explain=False)
    posts, starts = corpus.posts_of(readers)
    owners, vectors = run_numbers(picks.starts), weights.posts(corpus.counts[posts]).unit()
    centres = picks.posts - corpus.post_starts[readers[owners]] + starts[owners]
    compared = ranges(starts[owners], starts[owners + 1])
    by_centre = offsets(np.diff(starts)[owners])
    cosines = np.zeros((len(posts), _MOST_SUBJECTS), np.float32)
    places = places_in_runs(picks.starts)[run_numbers(by_centre)]
    products = pair_products(vectors[centres], by_centre, compared, vectors, picks.starts)
    cosines[compared, places] = products[0]
    near = np.flatnonzero(cosines.max(axis=1) >= _LEAST_COSINE)
    groups = run_numbers(starts)[near] * _MOST_SUBJECTS + cosines[near].argmax(axis=1)
    sizes, order = np.bincount(groups), np.argsort(groups, kind="stable")
    order = order[sizes[groups[order]] >= _FEWEST_POSTS]
    return posts[near[order]], sizes[sizes >= _FEWEST_POSTS]

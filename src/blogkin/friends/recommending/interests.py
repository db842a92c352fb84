"""A reader as several queries: all of their posts, and each group of posts on one subject."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array, concatenated, offsets
from blogkin.friends.kin.method import Kin, KinVectors
from blogkin.friends.recommending.smoothing import habitual, smoothed
from blogkin.friends.regrouping import regrouped
from blogkin.friends.weights import TermWeights
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.text.workspace import Workspace

_MOST_SUBJECTS = 4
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
        if groups := _subjects(library, readers) if subjects else []:
            corpus, sizes = library.corpus, np.array([len(group) for group in groups])
            parts = kin.fold_in(
                library, regrouped(library, concatenated(groups, np.int64), offsets(sizes))
            )
            dense.append(parts.dense)
            rows.append(parts.literal.rows)
            commonness.append(parts.literal.commonness)
            writers = corpus.post_writers[[group[0] for group in groups]]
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


def _subjects(library: Workspace, readers: Array) -> list[Array]:
    """Each reader's posts, grouped by the nearest of the posts that stand for that reader."""
    corpus, weights = library.corpus, TermWeights.of(library)
    readers = readers[corpus.usable_posts[readers] >= 2 * _FEWEST_POSTS]
    if not len(readers):
        return []
    picks = select_posts(library, readers, ProfileSettings(size=_MOST_SUBJECTS), explain=False)
    groups, table = [], np.zeros(corpus.counts.width, np.float32)
    for reader, centres in zip(readers, np.split(picks.posts, picks.starts[1:-1]), strict=True):
        first, stop = corpus.post_starts[reader : reader + 2].tolist()
        posts = weights.posts(corpus.counts[first:stop]).unit()
        cosines = np.empty((len(centres), len(posts)))
        for place, centre in enumerate(centres):
            terms, values = posts.row(centre - first)
            table[terms] = values
            cosines[place] = posts.dot(table)
            table[terms] = 0
        nearest = cosines.argmax(axis=0)
        nearest[cosines.max(axis=0) < _LEAST_COSINE] = -1
        found = (first + np.flatnonzero(nearest == place) for place in range(len(centres)))
        groups += [group for group in found if len(group) >= _FEWEST_POSTS]
    return groups

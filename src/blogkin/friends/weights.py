"""Term weights that favour what sets a writer apart: behind `kin`, strengths and reasons."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import frozen, group_sums
from blogkin.compute.sparse import CSR, Array, Arrays, reciprocal
from blogkin.text.workspace import Workspace

# Both below 1, so that neither a pet word nor a rare one outweighs a whole subject.
USE_POWER, RARITY_POWER = 0.7, 0.5
SHORT_POST = 20  # a post with so many terms has half a vote


@dataclass(frozen=True, slots=True)
class Weights:
    """How many of the library's `writers` with words use each term, and its IDF.

    A last entry stands for every term that the library lacks.
    """

    writers: int
    users: Array
    idf: Array

    @staticmethod
    def of(workspace: Workspace) -> "Weights":
        corpus = workspace.corpus

        def build() -> Arrays:
            counts, writers = corpus.counts, int(np.count_nonzero(corpus.usable_posts))
            users, latest = np.zeros((2, counts.width + 1), np.int32)
            cells = counts.starts[corpus.post_starts]
            _count_users.sized(len(counts.columns))(cells, frozen(counts.columns), latest, users)
            # An unknown word counts as one writer's: it must dilute a text as it would a post.
            idf = np.log((writers + 1) / (np.maximum(users, 1) + 0.5)).astype(np.float32)
            return {"writers": np.array([writers]), "users": users, "idf": idf}

        arrays = workspace.built("weights", {}, build)
        return Weights(int(arrays["writers"][0]), arrays["users"], arrays["idf"])

    def posts(self, counts: CSR) -> CSR:
        """(1 + log TF) × IDF, not yet of unit length."""
        weights = np.log(counts.values)
        weights += 1
        weights *= self.idf.take(counts.columns, mode="clip")
        return counts.with_values(weights)

    def writer_vectors(self, posts: CSR, post_starts: Array) -> CSR:
        """Unit vectors, in which each weighted post has at most one vote, however long it is."""
        votes = posts.sizes / (posts.sizes + SHORT_POST)
        sums = group_sums(posts.scaled(votes * reciprocal(posts.norms())), post_starts)
        weights = np.power(sums.values, np.float32(USE_POWER))
        weights *= np.power(self.idf.take(sums.columns, mode="clip"), np.float32(RARITY_POWER))
        return sums.with_values(weights).unit()


@kernel
def _count_users(starts: Array, columns: Array, latest: Array, users: Array) -> None:
    for writer in range(1, len(starts)):
        for column in columns[starts[writer - 1] : starts[writer]]:
            users[column] += latest[column] != writer
            latest[column] = writer

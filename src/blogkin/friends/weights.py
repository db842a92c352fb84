"""Term weights that favour what sets a writer apart: behind `kin`, strengths and reasons."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import frozen, group_sums
from blogkin.compute.sparse import Array, Arrays, Rows
from blogkin.text.workspace import Workspace

# Below 1, so that neither a pet word nor a rare one outweighs a whole subject.
DAMPING = 0.6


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

    def posts(self, counts: Rows) -> Rows:
        """(1 + log TF) × IDF, not yet of unit length."""
        weights = np.log(counts.values)
        weights += 1
        weights *= self.idf.take(counts.columns, mode="clip")
        return counts.with_values(weights)

    def writer_vectors(self, posts: Rows, post_starts: Array) -> Rows:
        """Unit vectors, in which each of the weighted posts has one vote, however long it is."""
        sums = group_sums(posts.unit(), post_starts)
        weights = sums.values * self.idf.take(sums.columns, mode="clip")
        return sums.with_values(np.power(weights, np.float32(DAMPING), out=weights)).unit()

    def shared(self, rows: Rows, fewest: int) -> Array:
        """Which cells hold terms of at least so many of the library's writers."""
        marks: Array = (self.users >= fewest).take(rows.columns, mode="clip")
        return marks


@kernel
def _count_users(starts: Array, columns: Array, latest: Array, users: Array) -> None:
    for writer in range(1, len(starts)):
        for column in columns[starts[writer - 1] : starts[writer]]:
            users[column] += latest[column] != writer
            latest[column] = writer

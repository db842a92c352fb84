"""Stage one of the two-level method: writers compared by their topics."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from blogkin.compute.rowops import group_sums
from blogkin.compute.selection import best_cells
from blogkin.compute.sparse import CSR, Array
from blogkin.friends.cosine import Cosines
from blogkin.friends.divergence import Divergences
from blogkin.friends.method import Candidates
from blogkin.friends.settings import MethodSettings
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import PostTopics, external_topics, post_topics


@dataclass(frozen=True, slots=True)
class Coarse:
    """Compares writers' topic vectors, by cosine or by KL divergence.

    For `coarse-sum` a vector holds the sums of the posts' topic probabilities. For `coarse-count`
    and `two-level` it holds the number of posts in each topic.
    """

    comparison: Any  # Cosines or Divergences, whose vectors differ in type
    settings: MethodSettings

    @staticmethod
    def fit(workspace: Workspace, settings: MethodSettings) -> "Coarse":
        topics = post_topics(workspace, settings.topics)

        def vectors() -> CSR:
            return _topic_vectors(topics, workspace.corpus, settings)

        if settings.coarse == "kl":
            return Coarse(Divergences.of(_shares(vectors(), len(topics.names))), settings)
        key = {"topics": topics.key, "summed": settings.method == "coarse-sum"}
        arrays = workspace.built("coarse", key, lambda: Cosines.build(vectors()))
        return Coarse(Cosines.unpack(arrays), settings)

    @property
    def members(self) -> Any:
        return self.comparison.members

    def fold_in(self, workspace: Workspace, external: Workspace) -> Any:
        topics = external_topics(workspace, external.corpus, self.settings.topics)
        return self.vectors(topics, external.corpus)

    def vectors(self, topics: PostTopics, corpus: Corpus) -> Any:
        vectors = _topic_vectors(topics, corpus, self.settings)
        if isinstance(self.comparison, Cosines):
            return self.comparison.vectors(vectors)
        return self.comparison.vectors(_shares(vectors, self.comparison.topics))

    def score(self, vectors: Any, queries: Array, candidates: Candidates) -> CSR:
        return best_cells(
            candidates.mask_excluded(self.comparison.against_all(vectors, queries)),
            candidates.depth,
        )


def _topic_vectors(topics: PostTopics, corpus: Corpus, settings: MethodSettings) -> CSR:
    if settings.method == "coarse-sum":
        return topics.sums
    return group_sums(topics.assigned, corpus.post_starts)


def _shares(vectors: CSR, topics: int) -> Array:
    """Writers × `topics` shares that sum to 1. Each count gets 1 / `topics` more, so none is 0."""
    counts = vectors.dense()[:, :topics].astype(np.float64) + 1 / topics
    shares: Array = counts / counts.sum(axis=1, keepdims=True)
    return shares

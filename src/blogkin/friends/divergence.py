"""Minus the symmetric KL divergence of two writers' topic shares θ (Eq. 2 in docs/methods.md)."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.rowops import all_group_sums
from blogkin.compute.selection import best_cells
from blogkin.compute.sparse import CSR, Array
from blogkin.friends.method import Candidates
from blogkin.friends.settings import MethodSettings
from blogkin.text.workspace import Workspace
from blogkin.topics.settings import LdaSettings


@dataclass(frozen=True, slots=True)
class Divergences:
    """Each writer as [θ, log θ, θ·log θ], so that all pairs are one matrix product."""

    members: Array

    @staticmethod
    def of(shares: Array) -> "Divergences":
        return Divergences(_expanded(shares))

    @property
    def topics(self) -> int:
        return int(self.members.shape[1]) // 2

    def vectors(self, shares: Array) -> Array:
        return _expanded(shares)

    def against_all(self, vectors: Array, queries: Array) -> Array:
        shares, logs = np.hsplit(vectors[queries, :-1], 2)
        swapped = np.hstack([logs, shares, np.full((len(queries), 1), -1.0)])
        scores = swapped @ self.members.T
        scores -= vectors[queries, -1:]
        # Rounding hides the cancellation's noise, so that equal writers tie.
        rounded: Array = np.minimum(scores.round(10), 0).astype(np.float32)
        return rounded


def _expanded(shares: Array) -> Array:
    shares = shares.astype(np.float64)
    logs = np.log(shares, out=np.zeros_like(shares), where=shares > 0)
    return np.hstack([shares, logs, (shares * logs).sum(axis=1, keepdims=True)])


@dataclass(frozen=True, slots=True)
class Lda:
    """The paper's topic-model method."""

    divergences: Divergences
    settings: LdaSettings

    @staticmethod
    def fit(workspace: Workspace, settings: MethodSettings) -> "Lda":
        from blogkin.topics.lda.model import topic_model

        lda = settings.topics.lda
        return Lda(Divergences.of(topic_model(workspace, lda).theta), lda)

    @property
    def members(self) -> Array:
        return self.divergences.members

    def fold_in(self, workspace: Workspace, external: Workspace) -> Array:
        from blogkin.topics.lda.model import topic_model

        model, executor = topic_model(workspace, self.settings), workspace.executor
        documents = all_group_sums(
            model.counts_of(external.corpus), external.corpus.post_starts, executor
        )
        return self.divergences.vectors(model.fold_in(documents, executor))

    def score(self, vectors: Array, queries: Array, candidates: Candidates) -> CSR:
        scores = candidates.mask_excluded(self.divergences.against_all(vectors, queries))
        scores[~vectors[queries].any(axis=1)] = -np.inf  # no word that the model knows
        return best_cells(scores, candidates.depth)

"""The cosine of two writers' vectors, of terms or of topics (Eq. 1 in docs/methods.md)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from blogkin.compute.index import InvertedIndex
from blogkin.compute.rowops import all_group_sums
from blogkin.compute.selection import NOTHING, best_cells
from blogkin.compute.sparse import CSR, Array, Arrays
from blogkin.friends.method import Candidates
from blogkin.friends.settings import MethodSettings
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Cosines:
    """Cosines between the queries' unit vectors and the members'."""

    members: CSR
    index: InvertedIndex

    @staticmethod
    def build(vectors: CSR) -> Arrays:
        unit = vectors.unit()
        return unit.pack("members") | InvertedIndex.build(unit)

    @staticmethod
    def unpack(arrays: Mapping[str, Array]) -> "Cosines":
        return Cosines(CSR.unpack(arrays, "members"), InvertedIndex.unpack(arrays))

    def vectors(self, vectors: CSR) -> CSR:
        return vectors.unit()

    def against_all(self, vectors: CSR, queries: Array) -> Array:
        scores = np.minimum(self.index.products(vectors[queries]), 1)
        np.copyto(scores, NOTHING, where=scores <= 0)
        return scores


@dataclass(frozen=True, slots=True)
class Cosine:
    """The paper's baseline, on the summed counts of each writer's posts."""

    cosines: Cosines

    @staticmethod
    def fit(workspace: Workspace, settings: MethodSettings) -> "Cosine":
        corpus = workspace.corpus

        def build() -> Arrays:
            sums = all_group_sums(corpus.counts, corpus.post_starts, workspace.executor)
            return Cosines.build(sums)

        return Cosine(Cosines.unpack(workspace.built("cosine", {}, build)))

    @property
    def members(self) -> CSR:
        return self.cosines.members

    def fold_in(self, workspace: Workspace, external: Workspace) -> CSR:
        counts = external.corpus.counts_in_terms_of(workspace.corpus)
        return all_group_sums(counts, external.corpus.post_starts, workspace.executor).unit()

    def score(self, vectors: CSR, queries: Array, candidates: Candidates) -> CSR:
        return best_cells(
            candidates.mask_excluded(self.cosines.against_all(vectors, queries)), candidates.depth
        )

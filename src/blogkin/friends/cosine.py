"""Eq. 1: the cosine of two writers' vectors, of terms or of topics."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from blogkin.compute.index import InvertedIndex
from blogkin.compute.rowops import all_group_sums
from blogkin.compute.selection import NOTHING, best_cells
from blogkin.compute.sparse import Array, Arrays, Rows
from blogkin.friends.method import Pool
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Cosines:
    """Cosines between askers' unit vectors and the members'."""

    members: Rows
    index: InvertedIndex

    @staticmethod
    def build(vectors: Rows) -> Arrays:
        unit = vectors.unit()
        return unit.pack("members") | InvertedIndex.build(unit)

    @staticmethod
    def unpack(arrays: Mapping[str, Array]) -> "Cosines":
        return Cosines(Rows.unpack(arrays, "members"), InvertedIndex.unpack(arrays))

    def side(self, vectors: Rows) -> Rows:
        return vectors.unit()

    def against_all(self, side: Rows, askers: Array) -> Array:
        scores = np.minimum(self.index.products(side[askers]), 1)
        np.copyto(scores, NOTHING, where=scores <= 0)
        return scores


@dataclass(frozen=True, slots=True)
class Cosine:
    """The paper's baseline, on the summed counts of each writer's posts."""

    cosines: Cosines

    @staticmethod
    def fit(workspace: Workspace) -> "Cosine":
        corpus = workspace.corpus

        def build() -> Arrays:
            sums = all_group_sums(corpus.counts, corpus.post_starts, workspace.executor)
            return Cosines.build(sums)

        return Cosine(Cosines.unpack(workspace.built("cosine", {}, build)))

    @property
    def members(self) -> Rows:
        return self.cosines.members

    def fold_in(self, workspace: Workspace, outsiders: Workspace) -> Rows:
        counts = outsiders.corpus.counts_in_terms_of(workspace.corpus)
        return all_group_sums(counts, outsiders.corpus.post_starts, workspace.executor).unit()

    def score(self, side: Rows, askers: Array, pool: Pool) -> Rows:
        return best_cells(pool.strike(self.cosines.against_all(side, askers)), pool.depth)

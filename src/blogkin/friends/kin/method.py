"""Scores with a fitted `kin` model."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.products import times_sparse
from blogkin.compute.rowops import (
    concat_per_row,
    frozen,
    interleaved,
    largest_cells,
    parts,
    without,
)
from blogkin.compute.selection import NOTHING, best_cells
from blogkin.compute.sparse import CSR, Array, owners
from blogkin.friends.evidence import Evidence
from blogkin.friends.kin import recipe as numbers
from blogkin.friends.kin.fitting import Meaning, build_model, commonness, dense_vectors
from blogkin.friends.kin.recipe import Recipe
from blogkin.friends.kin.views import latent_vectors, split_views
from blogkin.friends.method import Candidates
from blogkin.friends.timing import TimeFactors
from blogkin.friends.weights import Weights
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class KinVectors:
    """Askers' views. Members know who is `near` them; `evidence` is there only for time decay."""

    dense: Array
    literal: CSR
    commonness: Array
    discounts: Array
    near: CSR | None
    evidence: Evidence | None


@dataclass(frozen=True, slots=True)
class Kin:
    members: KinVectors
    recipe: Recipe
    ranks: Array
    axes: Array
    centre: Array
    rare: CSR
    time: TimeFactors | None
    meaning: Meaning | None

    @staticmethod
    def fit(workspace: Workspace, rate: float, meaning: Meaning | None = None) -> "Kin":
        key = {"seed": workspace.seed, "meaning": meaning and meaning.key}
        arrays = workspace.built("kin", key, lambda: build_model(workspace, meaning))
        literal, near, rare = (CSR.unpack(arrays, name) for name in ("literal", "near", "rare"))
        evidence = Evidence.of(workspace) if rate else None
        return Kin(
            members=KinVectors(
                arrays["dense"], literal, arrays["commonness"], arrays["discounts"], near, evidence
            ),
            recipe=Recipe(Weights.of(workspace).writers),
            ranks=arrays["ranks"],
            axes=arrays["axes"],
            centre=arrays["centre"],
            rare=rare,
            time=TimeFactors.of(workspace.corpus, rate) if rate else None,
            meaning=meaning,
        )

    def fold_in(self, workspace: Workspace, outsiders: Workspace) -> KinVectors:
        """An outsider is not blended, so that a text's scores depend on that text alone."""
        corpus, executor = outsiders.corpus, workspace.executor.local
        counts, weights = corpus.counts_in_terms_of(workspace.corpus), Weights.of(workspace)
        common, literal = split_views(counts, corpus.post_starts, weights, self.ranks, executor)
        latent = latent_vectors(common, self.axes, corpus, Recipe(0), executor)
        # A text in words that the axes hardly know must not speak as loudly as one that they do.
        latent *= common.norms().astype(np.float32)[:, None]
        return KinVectors(
            dense=dense_vectors(latent, self.recipe, self.meaning, workspace, outsiders),
            literal=literal,
            commonness=commonness(literal, self.centre),
            discounts=np.ones(len(literal), np.float32),
            near=None,
            evidence=Evidence.of_outsiders(workspace, corpus) if self.time else None,
        )

    def score(self, vectors: KinVectors, queries: Array, candidates: Candidates) -> CSR:
        literal, dense = vectors.literal[queries], vectors.dense[queries]
        found = self._nearest(vectors, queries, candidates)
        found = concat_per_row(found, self._sharing_rare_terms(literal, dense, found, candidates))
        cosines, shares_words = self._literal_cosines(literal, found)
        cosines -= (
            vectors.commonness[queries][owners(found.starts)]
            * self.members.commonness[found.columns]
        )
        weight = self.recipe.fade + (self.meaning.weight if self.meaning else 0)
        total = weight * found.values + numbers.LITERAL_WEIGHT * cosines
        total *= (
            vectors.discounts[queries][owners(found.starts)] * self.members.discounts[found.columns]
        )
        scores = found.with_values(total / (weight + numbers.LITERAL_WEIGHT))
        # Meaning can join writers who share no word, as across languages; the axes alone may not.
        scores = scores.where((scores.values > 0) & (shares_words | (self.meaning is not None)))
        if vectors.evidence and self.members.evidence:
            _, factors = vectors.evidence.compare(queries, scores, self.members.evidence, self.time)
            scores = scores.with_values(scores.values * factors)
        return scores

    def _nearest(self, vectors: KinVectors, queries: Array, candidates: Candidates) -> CSR:
        """The stored neighbours where the filters leave enough of them, else a fresh search."""
        if vectors.near is None:
            return self._search(vectors.dense[queries], candidates)
        stored = candidates.among(vectors.near[queries])
        everyone = len(candidates.eligible) <= self.recipe.candidates + 1
        enough = everyone | (stored.sizes >= max(candidates.depth, self.recipe.candidates // 4))
        kept, redone = np.flatnonzero(enough), np.flatnonzero(~enough)
        if not len(redone):
            return stored
        fresh, sizes = (
            self._search(vectors.dense[queries[redone]], candidates.of(redone)),
            stored.sizes,
        )
        sizes[redone] = fresh.sizes
        return interleaved([(stored[kept], kept), (fresh, redone)], sizes, stored.width)

    def _search(self, dense: Array, candidates: Candidates) -> CSR:
        everyone, eligible = self.members.dense, np.flatnonzero(candidates.eligible)
        if 4 * len(eligible) < len(everyone):
            scores = np.full((len(dense), len(everyone)), NOTHING)
            scores[:, eligible] = dense @ everyone[eligible].T
        else:
            scores = dense @ everyone.T
        return best_cells(
            candidates.mask_excluded(scores), max(self.recipe.candidates, 2 * candidates.depth)
        )

    def _sharing_rare_terms(
        self, literal: CSR, dense: Array, found: CSR, candidates: Candidates
    ) -> CSR:
        """More candidates, with their dense cosines, from what the axes cannot see."""
        sharing = candidates.among(times_sparse(literal.where(literal.values > 0), self.rare))
        sharing = sharing.at(largest_cells(sharing, numbers.RARE_CANDIDATES))
        new = without(sharing, found)
        cosines = np.einsum("ij,ij->i", dense[owners(new.starts)], self.members.dense[new.columns])
        return replace(new, values=cosines)

    def _literal_cosines(self, literal: CSR, found: CSR) -> tuple[Array, Array]:
        cosines, sharing = np.empty_like(found.values), np.zeros(len(found.columns), np.bool_)
        theirs = self.members.literal
        steps = len(found.columns) * (len(theirs.columns) // len(theirs))
        table = np.zeros(theirs.width, np.float32)
        lists = frozen(found.starts), frozen(found.columns)
        _dot_pairs.sized(steps)(*parts(literal), *lists, *parts(theirs), table, cosines, sharing)
        return cosines, sharing


@kernel
def _dot_pairs(
    starts: Array,
    columns: Array,
    values: Array,
    list_starts: Array,
    listed: Array,
    their_starts: Array,
    their_columns: Array,
    their_values: Array,
    table: Array,
    cosines: Array,
    sharing: Array,
) -> None:
    for row in range(len(starts) - 1):
        for cell in range(starts[row], starts[row + 1]):
            table[columns[cell]] = values[cell]
        for entry in range(list_starts[row], list_starts[row + 1]):
            first, stop = their_starts[listed[entry]], their_starts[listed[entry] + 1]
            terms, weights = their_columns[first:stop].view(np.uint32), their_values[first:stop]
            even = odd = np.float32(0)  # two sums, so that neither waits for the other
            for cell in range(1, len(terms), 2):
                even += abs(table[terms[cell - 1]] * weights[cell - 1])
                odd += abs(table[terms[cell]] * weights[cell])
            if len(terms) % 2:
                even += abs(table[terms[-1]] * weights[-1])
            cosines[entry] = even + odd
            for cell in range(len(terms)):
                if weights[cell] > 0 and table[terms[cell]] > 0:  # neither borrowed it
                    sharing[entry] = True
                    break
        for cell in range(starts[row], starts[row + 1]):
            table[columns[cell]] = 0

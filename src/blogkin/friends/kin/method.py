"""Scores with a fitted `kin` model."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from blogkin.compute.products import times_dense, times_sparse
from blogkin.compute.rowops import concat_per_row, group_blocks, interleaved, largest_cells, without
from blogkin.compute.selection import NOTHING, best_cells
from blogkin.compute.sparse import CSR, Array, run_numbers
from blogkin.friends.kin import fitting, views
from blogkin.friends.kin import parameters as constants
from blogkin.friends.kin.fitting import DenseView
from blogkin.friends.kin.parameters import Parameters
from blogkin.friends.method import Candidates
from blogkin.friends.overlap import LanguageMeans, TermVectors
from blogkin.friends.settings import MethodSettings
from blogkin.friends.signatures import Signatures
from blogkin.friends.strength import length_factors
from blogkin.friends.timing import TimeFactors
from blogkin.friends.weights import TermWeights, main_languages
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class KinVectors:
    """Some writers' two views, and a factor on each one's scores.

    Only members have stored neighbours, in `near`. `signatures` are there only for time decay.
    """

    dense: Array
    literal: TermVectors
    factors: Array
    near: CSR | None
    signatures: Signatures | None


@dataclass(frozen=True, slots=True)
class Kin:
    """`ranks` renumbers the corpus's terms, and `rare` is an inverted index of the rare ones."""

    calibrated: ClassVar[bool] = True

    members: KinVectors
    parameters: Parameters
    ranks: Array
    axes: Array
    directions: Array
    means: LanguageMeans
    rare: CSR
    time: TimeFactors | None
    view: DenseView | None

    @staticmethod
    def fit(workspace: Workspace, settings: MethodSettings, view: DenseView | None = None) -> "Kin":
        rate, key = settings.rate, {"seed": workspace.seed, "view": view and view.key}
        arrays = workspace.built("kin", key, lambda: fitting.build_model(workspace, view))
        literal, near, rare = (CSR.unpack(arrays, name) for name in ("literal", "near", "rare"))
        weights = TermWeights.of(workspace)
        return Kin(
            members=KinVectors(
                dense=arrays["dense"],
                literal=TermVectors(literal, arrays["commonness"], weights.languages),
                factors=arrays["factors"],
                near=near,
                signatures=Signatures.of(workspace) if rate else None,
            ),
            parameters=Parameters(weights.writers),
            ranks=arrays["ranks"],
            axes=arrays["axes"],
            directions=arrays["directions"],
            means=LanguageMeans(arrays["mean_rows"], arrays["means"]),
            rare=rare,
            time=TimeFactors.of(workspace.corpus, rate) if rate else None,
            view=view,
        )

    def fold_in(self, workspace: Workspace, external: Workspace) -> KinVectors:
        """Outside writers are not blended, so that a text's scores depend on that text alone."""
        corpus, executor = external.corpus, workspace.executor.local
        counts, weights = corpus.counts_in_terms_of(workspace.corpus), TermWeights.of(workspace)
        blocks = group_blocks(counts, corpus.post_starts)
        common, rows = views.split_views(blocks, weights, self.ranks, executor)
        languages = main_languages(corpus, workspace.corpus)
        scales = fitting.scale_factors(weights, languages, self.view)
        return KinVectors(
            dense=self._dense(workspace, external, common, languages),
            literal=TermVectors(rows, self.means.commonness(rows, languages), languages),
            factors=length_factors(corpus, outside=True) * scales,
            near=None,
            signatures=Signatures.of(workspace, external) if self.time else None,
        )

    def fold_in_dense(self, workspace: Workspace, external: Workspace) -> Array:
        """The dense vectors of `fold_in` alone, for a few thousand posts at most."""
        corpus = external.corpus
        block = corpus.counts_in_terms_of(workspace.corpus), corpus.post_starts
        common = views.common_view(block, TermWeights.of(workspace), self.ranks)
        return self._dense(workspace, external, common, main_languages(corpus, workspace.corpus))

    def _dense(
        self, workspace: Workspace, external: Workspace, common: CSR, languages: Array
    ) -> Array:
        fades = fitting.language_fades(TermWeights.of(workspace), languages)
        latent = times_dense(common, self.axes, workspace.executor.local)
        views.centre_latent(latent, self.directions, languages)
        # A text in words that the axes hardly know must count less than one that they know well.
        lengths = common.norms() * np.sqrt(fades / self.parameters.fade)
        latent *= lengths.astype(np.float32)[:, None]
        return fitting.dense_vectors(latent, self.parameters, self.view, workspace, external)

    def score(self, vectors: KinVectors, queries: Array, candidates: Candidates) -> CSR:
        literal, dense = vectors.literal.rows[queries], vectors.dense[queries]
        found = self._nearest(vectors, queries, candidates)
        if len(found.columns) < len(queries) * np.count_nonzero(candidates.eligible):
            more = self._sharing_rare_terms(literal, dense, found, candidates)
            found = concat_per_row(found, more)
        scores = found.with_values(self.pair_scores(vectors, queries, found, self.members))
        scores = scores.where(scores.values > 0)
        if self.time and vectors.signatures and (members := self.members.signatures):
            decay = vectors.signatures.time_factors(queries, scores, members, self.time)
            scores = scores.with_values(scores.values * decay)
        return scores

    def pair_scores(
        self,
        vectors: KinVectors,
        queries: Array,
        found: CSR,
        others: KinVectors,
        groups: Array | None = None,
    ) -> Array:
        """Each query's score with the `others` in its row of `found`, before any decay over time.

        The values of `found` are the dot products of the pairs' dense vectors. A score of 0 is
        nothing in common. `groups` are as in `pair_products`.
        """
        overlaps = vectors.literal.overlaps(queries, found, others.literal, groups)
        weight = self.parameters.fade + (self.view.weight if self.view else 0)
        total = weight * found.values + constants.LITERAL_WEIGHT * overlaps.centred
        total = np.maximum(total, constants.LEAST_SHARE * overlaps.cosines)
        total *= vectors.factors[queries].repeat(found.sizes) * others.factors.take(found.columns)
        # Embeddings can join writers who share no word, as across languages; the axes may not.
        total = np.clip(total * overlaps.breadth, 0, 1) * (overlaps.share_terms | bool(self.view))
        scores: Array = total.astype(np.float32)
        return scores

    def _nearest(self, vectors: KinVectors, queries: Array, candidates: Candidates) -> CSR:
        """The stored neighbours where the filters leave enough of them, else a fresh search."""
        if vectors.near is None:
            return self._search(vectors.dense[queries], candidates)
        stored = candidates.among(vectors.near[queries])
        everyone = len(candidates.eligible) <= self.parameters.candidates + 1
        enough = everyone | (stored.sizes >= max(candidates.depth, self.parameters.candidates // 4))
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
        count = max(self.parameters.candidates, 2 * candidates.depth)
        if 4 * len(eligible) >= len(everyone):
            return best_cells(candidates.mask_excluded(dense @ everyone.T), count)
        scores, excluded = dense @ everyone[eligible].T, candidates.excluded
        excluded = excluded.where(candidates.eligible[excluded.columns])
        scores[run_numbers(excluded.starts), np.searchsorted(eligible, excluded.columns)] = NOTHING
        best = best_cells(scores, count)
        return replace(best, columns=eligible.astype(np.int32)[best.columns], width=len(everyone))

    def _sharing_rare_terms(
        self, literal: CSR, dense: Array, found: CSR, candidates: Candidates
    ) -> CSR:
        """More candidates, with their dense cosines, from what the axes cannot see."""
        sharing = candidates.among(times_sparse(literal.where(literal.values > 0), self.rare))
        sharing = sharing.at(largest_cells(sharing, constants.RARE_CANDIDATES))
        new = without(sharing, found)
        cosines = np.einsum(
            "ij,ij->i", dense[run_numbers(new.starts)], self.members.dense[new.columns]
        )
        return replace(new, values=cosines)

"""A writer's signature: the terms that they keep coming back to, and that few others use.

Signatures give the words shown beside a match, the time factor of `decay`, and the strengths of
the methods whose scores are not calibrated.
"""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.rowops import csr_arrays, group_blocks, largest_cells, read_only
from blogkin.compute.sparse import CSR, Array, Arrays, concatenated, run_numbers
from blogkin.friends.overlap import LanguageMeans, TermVectors
from blogkin.friends.shared_time import TermHistory, mean_time_factors
from blogkin.friends.strength import interpolated, length_factors
from blogkin.friends.timing import TimeFactors
from blogkin.friends.weights import TermWeights, main_languages
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

TERMS = 256  # with more, prolific writers overlap on vocabulary alone
# By the number of writers, the factor that puts two signatures' overlap on `kin`'s scale.
GAINS = {5: 1.0, 20: 1.3, 150: 1.8}


@dataclass(frozen=True, slots=True)
class Signatures:
    """The signatures of a corpus's writers, in the library's terms.

    `post_counts` holds, for each cell of `vectors`, how many of the writer's posts use the term.
    `factors` scales each writer's similarities.
    """

    terms: TermVectors
    post_counts: Array
    factors: Array
    means: LanguageMeans
    # The corpus's own arrays.
    post_starts: Array
    counts: CSR
    months: Array

    @property
    def vectors(self) -> CSR:
        """Writers × terms, of unit length."""
        return self.terms.rows

    @staticmethod
    def of(library: Workspace, writers: Workspace | None = None) -> "Signatures":
        """Those of the library's members, or of other `writers` by the library's term weights."""
        if writers is None or writers is library:
            return library.remembered("signatures", {}, lambda: _of_members(library))
        key = {"revision": library.revision, **library.scope}
        return writers.remembered("signatures", key, lambda: _of_others(library, writers.corpus))

    def similarities(self, queries: Array, pairs: CSR, members: "Signatures") -> Array:
        """For each query and each member in its row of `pairs`, a score on `kin`'s scale."""
        overlaps = self.terms.overlaps(queries, pairs, members.terms)
        factors = self.factors[queries[run_numbers(pairs.starts)]]
        factors *= members.factors[pairs.columns]
        similarities: Array = overlaps.centred * overlaps.breadth * factors
        return similarities

    def time_factors(
        self, queries: Array, pairs: CSR, members: "Signatures", time: TimeFactors
    ) -> Array:
        """For each such pair, how near in time the two used the terms that they share."""
        factors, width = np.ones(len(pairs.columns), np.float32), self.counts.width
        own, theirs = self._cells(queries), members._cells(pairs.columns)
        mean_time_factors.sized(int(own.sum() + theirs.sum()))(
            read_only(queries.astype(np.int64)),
            read_only(pairs.starts),
            read_only(pairs.columns),
            self._history(),
            members._history(),
            time.by_gap(),
            np.zeros((2, width), np.float32),
            np.zeros(width, np.int64),
            np.empty((own.max(initial=0) + 1, 3), np.int64),
            factors,
        )
        return factors

    def _cells(self, writers: Array) -> Array:
        starts = self.counts.starts
        cells: Array = starts[self.post_starts[writers + 1]] - starts[self.post_starts[writers]]
        return cells

    def _history(self) -> TermHistory:
        starts, columns, _ = csr_arrays(self.counts)
        posts = read_only(self.post_starts), starts, columns, read_only(self.months)
        return *csr_arrays(self.vectors), read_only(self.post_counts), *posts


def _signature_block(block: tuple[CSR, Array], weights: TermWeights) -> tuple[CSR, Array]:
    whole, posts = weights.writer_vectors(*block)
    best = largest_cells(whole, TERMS)
    unit, known = whole.at(best).unit(), len(weights.idf) - 1
    # An outside writer's unknown words match nothing, and only dilute the rest.
    kept = unit.columns < known
    rows = unit.where(kept)
    post_counts = posts[best[kept]].clip(max=2**16 - 1).astype(np.uint16)
    return CSR(rows.starts, rows.columns, rows.values, known), post_counts


def _signature_blocks(library: Workspace, counts: CSR, post_starts: Array) -> tuple[CSR, Array]:
    blocks, weights = group_blocks(counts, post_starts), TermWeights.of(library)
    made = list(library.executor.local.map(_signature_block, blocks, weights))
    vectors = CSR.stack([vectors for vectors, _ in made], library.corpus.counts.width)
    return vectors, concatenated([post_counts for _, post_counts in made], np.uint16)


def _gains(weights: TermWeights, languages: Array) -> Array:
    """The root of each writer's gain, so that a pair's two factors multiply to it."""
    gains: Array = np.sqrt(interpolated(GAINS, weights.language_sizes))[languages]
    return gains


def _of_members(library: Workspace) -> Signatures:
    corpus, weights = library.corpus, TermWeights.of(library)

    def build() -> Arrays:
        vectors, post_counts = _signature_blocks(library, corpus.counts, corpus.post_starts)
        means = LanguageMeans.of(vectors, weights)
        return {
            **vectors.pack("vectors"),
            "post_counts": post_counts,
            "commonness": means.commonness(vectors, weights.languages),
            "mean_rows": means.rows,
            "means": means.vectors,
        }

    arrays = library.built("signatures", {"terms": TERMS}, build)
    return Signatures(
        terms=TermVectors(CSR.unpack(arrays, "vectors"), arrays["commonness"], weights.languages),
        post_counts=arrays["post_counts"],
        factors=length_factors(corpus, outside=False) * _gains(weights, weights.languages),
        means=LanguageMeans(arrays["mean_rows"], arrays["means"]),
        post_starts=corpus.post_starts,
        counts=corpus.counts,
        months=corpus.months,
    )


def _of_others(library: Workspace, corpus: Corpus) -> Signatures:
    counts, means = corpus.counts_in_terms_of(library.corpus), Signatures.of(library).means
    vectors, post_counts = _signature_blocks(library, counts, corpus.post_starts)
    languages = main_languages(corpus, library.corpus)
    return Signatures(
        terms=TermVectors(vectors, means.commonness(vectors, languages), languages),
        post_counts=post_counts,
        factors=length_factors(corpus, outside=True) * _gains(TermWeights.of(library), languages),
        means=means,
        post_starts=corpus.post_starts,
        counts=counts,
        months=corpus.months,
    )

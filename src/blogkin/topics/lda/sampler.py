"""Collapsed Gibbs sampling for LDA, with the same result on any number of threads.

Documents and terms are each cut into as many shards, which makes a grid of blocks. The blocks
on one diagonal share no document and no term, so they run at once on the true counts. Only
the topics' totals lag, by less than one diagonal. Within a block, a few tokens of a common term
are drawn before any of them moves, so that the processor can overlap the draws.

With one shard, neither approximation is made, and the sampler is exact.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import transposed
from blogkin.compute.sparse import CSR, Array, offsets, run_numbers
from blogkin.topics.lda.draw import LANES, LARGEST_BATCH, resample

_FEWEST_BLOCK_TOKENS = 100_000  # milliseconds of work, so that handing it out costs little
_MOST_SHARDS = 32
_FEWEST_BATCHES = 32  # for each term, so that no draw misses more than a sliver of its moves


@dataclass(frozen=True, slots=True)
class _Block:
    """Tokens in the order of their terms. Those of `terms[i]` begin at `starts[i]`."""

    terms: Array
    starts: Array
    documents: Array
    topics: Array
    random: np.random.Generator


def shard_count(tokens: int) -> int:
    """A power of two, which shares out evenly among the usual numbers of threads."""
    most = min(max(math.isqrt(tokens // _FEWEST_BLOCK_TOKENS), 1), _MOST_SHARDS)
    return 1 << (most.bit_length() - 1)


class Sampler:
    """A chain over the topics of all tokens, from a random start. `documents` holds counts."""

    def __init__(
        self,
        documents: CSR,
        *,
        topics: int,
        alpha: float,
        beta: float,
        seed: int,
        shards: int | None = None,
    ) -> None:
        self.topics, self.alpha, self.beta = topics, alpha, beta
        self.tokens = int(documents.sums().sum())
        self.shards = shards or shard_count(self.tokens)
        term_sizes = np.bincount(documents.columns, documents.values, documents.width)
        # Terms that a narrowed corpus no longer uses take no share of the prior.
        self.vocabulary_size = int(np.count_nonzero(term_sizes))
        largest = LARGEST_BATCH if self.shards > 1 else 1
        self._batches = np.clip(term_sizes // _FEWEST_BATCHES, 1, largest).astype(np.uint8)
        padded = topics + -topics % LANES
        self._by_document = np.zeros((len(documents), padded), np.int32)
        self._by_term = np.zeros((documents.width, padded), np.int32)
        random = np.random.default_rng(seed)
        term_spans = _even_spans(term_sizes, self.shards)
        self._grid = [
            _blocks(documents, span, term_spans, topics, random)
            for span in _even_spans(documents.sums(), self.shards)
        ]
        for block in (block for row in self._grid for block in row):
            terms = block.terms[run_numbers(block.starts)]
            _tally(terms, block.documents, block.topics, self._by_document, self._by_term)
        self._totals = self.document_topics.sum(axis=0, dtype=np.int64)

    @property
    def document_topics(self) -> Array:
        """How many of each document's tokens are now in each topic."""
        return self._by_document[:, : self.topics]

    @property
    def term_topics(self) -> Array:
        return self._by_term[:, : self.topics]

    def sweep(self, executor: Executor) -> None:
        """Draw every token's topic once."""
        for shift in range(self.shards):
            diagonal = [row[(at + shift) % self.shards] for at, row in enumerate(self._grid)]
            changes = list(executor.local.map(self._sample, diagonal))
            self._totals += np.sum(changes, axis=0)

    def _sample(self, block: _Block) -> Array:
        totals = self._totals.copy()
        resample(
            block.terms,
            block.starts,
            block.documents,
            block.topics,
            block.random.random(len(block.topics), np.float32),
            self._batches,
            self._by_document,
            self._by_term,
            totals,
            np.array([self.alpha, self.beta, self.beta * self.vocabulary_size], np.float32),
        )
        change: Array = totals - self._totals
        return change

    def log_likelihood(self) -> float:
        """The log of the joint probability of the words and their present topics."""
        by_document = _log_evidence(self.document_topics, self.alpha, self.topics)
        return by_document + _log_evidence(self.term_topics.T, self.beta, self.vocabulary_size)


def _log_evidence(counts: Array, prior: float, outcomes: int) -> float:
    """The Dirichlet-multinomial log-likelihood of rows of counts, under a symmetric prior."""
    from scipy.special import gammaln

    cells = gammaln(counts[counts > 0] + prior) - gammaln(prior)
    rows = gammaln(counts.sum(axis=1) + prior * outcomes) - gammaln(prior * outcomes)
    return float(cells.sum() - rows.sum())


def _even_spans(sizes: Array, count: int) -> list[slice]:
    """Exactly `count` runs of about equal size, some of them perhaps empty."""
    starts = offsets(sizes.astype(np.int64))
    cuts = np.searchsorted(starts, starts[-1] * np.arange(count) // count).tolist()
    return [slice(start, stop) for start, stop in pairwise([*cuts, len(sizes)])]


def _blocks(
    documents: CSR, span: slice, term_spans: list[slice], topics: int, random: np.random.Generator
) -> list[_Block]:
    """One row of the grid. Each block has its own stream of random numbers."""
    index = transposed(documents[span])
    blocks = []
    for term_span, stream in zip(term_spans, random.spawn(len(term_spans)), strict=True):
        part = index[term_span]
        used = np.flatnonzero(part.sizes)
        writers = np.repeat(part.columns + np.int32(span.start), part.values.astype(np.int64))
        starts = offsets(part.sums()[used].astype(np.int64))
        drawn = stream.integers(topics, size=len(writers), dtype=np.uint16)
        blocks.append(_Block(used + term_span.start, starts, writers, drawn, stream))
    return blocks


@kernel
def _tally(
    terms: Array, documents: Array, topics: Array, by_document: Array, by_term: Array
) -> None:
    for token in range(len(topics)):
        by_document[documents[token], topics[token]] += 1
        by_term[terms[token], topics[token]] += 1

"""A block of whole blogs, laid out so that one array operation serves every writer in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from blogkin.compute.factorize import factorize
from blogkin.compute.sparse import CSR, Array, balanced_spans, offsets, ranges, run_numbers
from blogkin.compute.times import UNDATED
from blogkin.profiles.seeded_random import draws, writer_seeds
from blogkin.text.workspace import Workspace

# Small enough for a block's arrays to stay in the processor's cache.
BLOCK_CELLS = 200_000


class WriterTerms(NamedTuple):
    """The distinct (writer, term) pairs of a block, which serve as the columns of its vectors.

    No two writers share a column, so one dense vector holds a term vector for every writer.
    """

    of_cells: Array  # the pair of each cell of the counts
    terms: Array
    writers: Array
    posts: Array  # how many of the writer's posts hold the term


@dataclass(frozen=True)
class Blogs:
    """The usable posts of some writers. Every writer has a post, and every post a term."""

    # For each writer.
    starts: Array
    seeds: Array
    # For each post.
    numbers: Array  # in the corpus
    counts: CSR
    lengths: Array
    marks: Array
    dated: Array

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def writers(self) -> Array:
        """Each post's writer."""
        return run_numbers(self.starts).astype(np.intp)

    @cached_property
    def places(self) -> Array:
        """Each post's index within its writer's posts, from 0."""
        return ranges(np.zeros_like(self.sizes), self.sizes)

    @cached_property
    def draws(self) -> Array:
        """A seeded random number for each post."""
        return draws(self.seeds[self.writers], self.places)

    @cached_property
    def writer_terms(self) -> WriterTerms:
        keys = np.repeat(np.arange(len(self)) << 32, np.diff(self.counts.starts[self.starts]))
        keys |= self.counts.columns
        of_cells, cells = factorize(keys)
        keys = keys.take(cells)
        return WriterTerms(of_cells, keys & 0xFFFFFFFF, keys >> 32, np.bincount(of_cells))

    def vectors(self, values: Array) -> CSR:
        """Posts × (writer, term) pairs, with these values in place of the counts."""
        writer_terms = self.writer_terms
        return CSR(self.counts.starts, writer_terms.of_cells, values, len(writer_terms.terms))


def blocks_of(workspace: Workspace, writers: Array) -> tuple[Array, list[Blogs]]:
    """The places among `writers` of those with a usable post, and their blogs in blocks."""
    corpus, counts = workspace.corpus, workspace.corpus.counts
    posts, starts = corpus.posts_of(writers)
    usable = np.flatnonzero(corpus.usable[posts])
    posts, sizes = posts[usable], np.diff(np.searchsorted(usable, starts))
    present = np.flatnonzero(sizes)
    starts = offsets(sizes[present])
    seeds = writer_seeds(corpus.names, writers[present], workspace.seed)
    cells = offsets(counts.starts[posts + 1] - counts.starts[posts])
    blocks = []
    for span in balanced_spans(cells[starts], BLOCK_CELLS):
        own = starts[span.start : span.stop + 1]
        numbers = posts[own[0] : own[-1]]
        blocks.append(
            Blogs(
                starts=own - own[0],
                seeds=seeds[span],
                numbers=numbers,
                counts=_rows(counts, numbers),
                lengths=corpus.lengths[numbers],
                marks=corpus.marks[numbers],
                dated=corpus.dates[numbers] != UNDATED,
            )
        )
    return present, blocks


def _rows(counts: CSR, numbers: Array) -> CSR:
    """The numbered rows, without a copy where only empty rows lie between them."""
    first, last = counts.starts[numbers], counts.starts[numbers + 1]
    if not np.array_equal(first[1:], last[:-1]):
        return counts[numbers]
    cells = slice(first[0], last[-1])
    return CSR(offsets(last - first), counts.columns[cells], counts.values[cells], counts.width)

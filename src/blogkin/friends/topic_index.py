"""Stage two's index for one topic, and the loops that score queries against it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.lanes import LANES, aligned_lanes, empty_lanes
from blogkin.compute.products import times_sparse
from blogkin.compute.rowops import column_counts, read_only, transposed
from blogkin.compute.sparse import CSR, Array, Arrays

# A term is common if so many rows use it that one pass for LANES queries beats a pass for each.
_COMMON_SHARE, _FEWEST_COMMON_ROWS = 1 / 64, 16
_MOST_COMMON_TERMS = 4_000  # their table then stays in the processor's cache


class QueryPosts(NamedTuple):
    """A block of queries' posts, as the CSR arrays of their unit vectors, with their details.

    `months` gives each post's row of `factors`, whose columns are the index's months. Query `n` is
    to be compared with `candidates[candidate_starts[n]:candidate_starts[n + 1]]`.
    """

    starts: Array
    terms: Array
    weights: Array
    queries: Array
    months: Array
    factors: Array
    candidate_starts: Array
    candidates: Array


class TopicIndex(NamedTuple):
    """The sums of unit post vectors in one topic. A row is one writer's month.

    A term's key is its place in `terms`, where the common ones come first. Those are stored by
    row, so that only candidates' rows need be read. The rest are in an inverted index, by key.
    `shares` is 1 / the number of the writer's posts in the topic.
    """

    terms: Array
    common_terms: Array  # how many there are
    writers: Array
    months: Array
    shares: Array
    row_starts: Array
    row_keys: Array
    row_values: Array
    posting_starts: Array
    posting_rows: Array
    posting_values: Array

    @staticmethod
    def build(posts: Array, counts: CSR, scales: Array, writers: Array, months: Array) -> Arrays:
        """Index one topic's posts, which come in the corpus's order."""
        writers, months = writers[posts], months[posts]
        firsts = _first_of_each_month(writers, months)
        members = np.append(firsts, len(posts)), posts, scales[posts].astype(np.float32)
        sums = times_sparse(CSR(*members, len(counts)), counts)
        uses = column_counts(sums)
        common = np.flatnonzero(uses > max(_COMMON_SHARE * len(sums), _FEWEST_COMMON_ROWS))
        common = common[np.argsort(-uses[common], kind="stable")[:_MOST_COMMON_TERMS]]
        uses[common] = 0
        terms = np.append(common, np.flatnonzero(uses > 0)).astype(np.int32)
        keys = _keys(terms, sums.width).take(sums.columns)
        keyed, is_common = CSR(sums.starts, keys, sums.values, len(terms)), keys < len(common)
        rows, postings = keyed.where(is_common), transposed(keyed.where(~is_common))
        return TopicIndex(
            terms=terms,
            common_terms=np.array([len(common)]),
            writers=writers[firsts].astype(np.uint32),
            months=months[firsts].astype(np.uint32),
            shares=(1 / np.bincount(writers)[writers[firsts]]).astype(np.float32),
            row_starts=rows.starts.view(np.uint64),
            row_keys=rows.columns.astype(np.uint16),
            row_values=rows.values,
            posting_starts=postings.starts.view(np.uint64),
            posting_rows=postings.columns.view(np.uint32),
            posting_values=postings.values,
        )._asdict()

    @staticmethod
    def unpack(arrays: Mapping[str, Array], prefix: str) -> "TopicIndex":
        return TopicIndex(*(read_only(arrays[prefix + name]) for name in TopicIndex._fields))

    def add_scores(
        self, block: QueryPosts, posts: Array, width: int, into: Array, *, compiled: bool
    ) -> None:
        """Add (1/n(i,t) + 1/n(j,t)) × Σ factor × cosine to `into[query, writer]`.

        Only the candidates' sums are whole. `posts` are the block's posts in this topic, and
        `width` is the number of terms. `compiled` forces the compiled loops.
        """
        queries, keys = block.queries[posts], _keys(self.terms, width)
        shares = (1 / np.bincount(queries)[queries]).astype(np.float32)
        shared = self, block, read_only(posts), shares, keys, into
        cells = int((block.starts[posts + 1] - block.starts[posts]).sum())
        (_add_rare if compiled else _add_rare.sized(cells * _FEWEST_COMMON_ROWS))(*shared)
        if count := int(self.common_terms[0]):
            lanes = np.append(_first_of_each_month(queries, block.months[posts]), len(posts))
            steps = (len(lanes) + LANES) * (len(self.row_keys) + len(self.writers))
            tables = aligned_lanes(count + 1), aligned_lanes(block.factors.shape[1])
            (_add_common if compiled else _add_common.sized(steps))(*shared, lanes, *tables)


def _first_of_each_month(writers: Array, months: Array) -> Array:
    is_first = np.ones(len(writers), np.bool_)
    is_first[1:] = (writers[1:] != writers[:-1]) | (months[1:] != months[:-1])
    return np.flatnonzero(is_first)


def _keys(terms: Array, width: int) -> Array:
    """Each term's key, or `len(terms)` if it has none."""
    keys = np.full(width, len(terms), np.int32)
    keys[terms] = np.arange(len(terms), dtype=np.int32)
    return keys


@kernel
def _add_rare(
    index: TopicIndex, block: QueryPosts, posts: Array, shares: Array, keys: Array, into: Array
) -> None:
    for place, post in enumerate(posts):
        sums, factors = into[block.queries[post]], block.factors[block.months[post]]
        for cell in range(block.starts[post], block.starts[post + 1]):
            key, weight, share = keys[block.terms[cell]], block.weights[cell], shares[place]
            if not index.common_terms[0] <= key < len(index.terms):
                continue
            for posting in range(index.posting_starts[key], index.posting_starts[key + 1]):
                row = index.posting_rows[posting]
                scale = factors[index.months[row]] * (share + index.shares[row])
                sums[index.writers[row]] += weight * index.posting_values[posting] * scale


@kernel
def _add_common(
    index: TopicIndex,
    block: QueryPosts,
    posts: Array,
    shares: Array,
    keys: Array,
    into: Array,
    lane_starts: Array,
    table: Array,
    factors: Array,
) -> None:
    """Score LANES lanes at a time, where a lane is one query's month: a run of `posts`.

    `table` and `factors` are scratch space for each lane's weights and time factors. The table's
    last row takes all the terms that are not common, which spares a branch.
    """
    dots, sums, lane_shares = empty_lanes(), empty_lanes(), empty_lanes()
    queries, wanted = np.zeros(LANES, np.uint32), np.zeros(into.shape[1], np.bool_)
    for lane in range(LANES):
        sums[lane] = lane_shares[lane] = 0
    for first in range(0, len(lane_starts) - 1, LANES):
        lanes = min(LANES, len(lane_starts) - 1 - first)
        table[:], wanted[:] = 0, False
        for lane in range(lanes):
            start, stop = lane_starts[first + lane], lane_starts[first + lane + 1]
            query = queries[lane] = block.queries[posts[start]]
            factors[:, lane] = block.factors[block.months[posts[start]]]
            lane_shares[lane] = shares[start]
            for post in posts[start:stop]:
                for cell in range(block.starts[post], block.starts[post + 1]):
                    key = min(keys[block.terms[cell]], len(table) - 1)
                    table[key, lane] += block.weights[cell]
            if lane == 0 or query != queries[lane - 1]:
                for cell in range(block.candidate_starts[query], block.candidate_starts[query + 1]):
                    wanted[block.candidates[cell]] = True
        for row, writer in enumerate(index.writers):
            if not wanted[writer]:
                continue
            for lane in range(LANES):
                dots[lane] = 0
            for cell in range(index.row_starts[row], index.row_starts[row + 1]):
                key, value = index.row_keys[cell], index.row_values[cell]
                for lane in range(LANES):
                    dots[lane] += value * table[key, lane]
            month, share = index.months[row], index.shares[row]
            for lane in range(LANES):
                sums[lane] += dots[lane] * factors[month, lane] * (share + lane_shares[lane])
            if row + 1 == len(index.writers) or index.writers[row + 1] != writer:
                for lane in range(lanes):
                    into[queries[lane], writer] += sums[lane]
                    sums[lane] = 0

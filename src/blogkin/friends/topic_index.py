"""Stage two's inverted index for one topic, and the loop that scores queries against it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import csr_arrays, group_sums, read_only, transposed
from blogkin.compute.sparse import CSR, Array, Arrays

LANES = 64  # queries scored at once
_DENSE_FROM = 5  # with this many of them using a term, one vector pass serves all


@dataclass(frozen=True, slots=True)
class TopicIndex:
    """An inverted index of the sums of unit post vectors, one sum for each writer and month.

    The postings of `terms[k]` are `starts[k]:starts[k + 1]` in `cells` and `values`. Here a cell is
    one writer's month, and a slot is a writer's number among those with posts in this topic.
    `cell_slots` and `cell_months` describe each cell. `slot_writers` has each slot's number in the
    corpus, and `slot_posts` how many posts it has in the topic.
    """

    terms: Array
    starts: Array
    cells: Array
    values: Array
    cell_slots: Array
    cell_months: Array
    slot_writers: Array
    slot_posts: Array

    @staticmethod
    def build(posts: Array, counts: CSR, scales: Array, writers: Array, months: Array) -> Arrays:
        """Index one topic's posts, which come in the corpus's order."""
        writers, months = writers[posts], months[posts]
        changes = (np.diff(writers, prepend=-1) != 0) | (np.diff(months, prepend=-1) != 0)
        firsts = np.flatnonzero(changes)
        sums = group_sums(counts[posts].scaled(scales[posts]), np.append(firsts, len(posts)))
        postings = transposed(sums)
        terms = np.flatnonzero(postings.sizes)
        slot_writers, slot_posts = np.unique(writers, return_counts=True)
        return {
            "terms": terms.astype(np.int32),
            "starts": np.append(postings.starts[terms], postings.starts[-1]),
            "cells": postings.columns.view(np.uint32),
            "values": postings.values,
            "cell_slots": np.searchsorted(slot_writers, writers[firsts]).astype(np.uint32),
            "cell_months": months[firsts].astype(np.uint32),
            "slot_writers": slot_writers,
            "slot_posts": slot_posts,
        }

    @staticmethod
    def unpack(arrays: Mapping[str, Array], prefix: str) -> "TopicIndex":
        return TopicIndex(*(read_only(arrays[prefix + field.name]) for field in fields(TopicIndex)))

    def add_scores(
        self,
        vectors: CSR,
        posts: Array,
        queries: Array,
        factors: Array,
        months: Array,
        into: Array,
        *,
        compiled: bool,
    ) -> None:
        """Add (1/n(i,t) + 1/n(j,t)) × Σ factor × cosine to `into[query, writer]`.

        `posts` are the rows of `vectors` in this topic. Each row has its query, in ascending
        order, and its month's row of `factors`. `compiled` forces the compiled loop.
        """
        present, starts = np.unique(queries[posts], return_index=True)
        cells = int(vectors.sizes[posts].sum())
        steps = cells * (8 + len(self.cell_slots) // 4) + len(self.terms)
        loop = _score if compiled else _score.sized(steps)
        loop(
            *csr_arrays(vectors),
            read_only(posts),
            np.append(starts, len(posts)),
            present,
            months,
            factors,
            self.terms,
            self.starts,
            self.cells,
            self.values,
            self.cell_slots,
            self.cell_months,
            self.slot_writers,
            self.slot_posts,
            np.zeros(vectors.width, np.int32),
            np.empty((cells + 1, 3), np.int32),
            np.empty(cells + 1, np.float32),
            _aligned(factors.shape[1], LANES),
            _aligned(
                len(self.slot_writers), LANES if len(present) >= _DENSE_FROM else len(present)
            ),
            into,
        )


def _aligned(height: int, width: int) -> Array:
    """An empty float32 matrix that starts on a cache line, so that no vector straddles two."""
    room = np.empty(height * width + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][: height * width].reshape(height, width)


@kernel
def _score(
    starts: Array,
    columns: Array,
    weights: Array,
    posts: Array,
    query_starts: Array,
    queries: Array,
    months: Array,
    factors: Array,
    terms: Array,
    posting_starts: Array,
    cells: Array,
    values: Array,
    cell_slots: Array,
    cell_months: Array,
    slot_writers: Array,
    slot_posts: Array,
    heads: Array,
    links: Array,
    link_weights: Array,
    table: Array,
    sums: Array,
    into: Array,
) -> None:
    """`TopicIndex.add_scores`, for LANES queries at a time. `heads` to `sums` are scratch space."""
    month_count = factors.shape[1]
    spread = np.zeros((LANES, month_count), np.float32)
    lanes = np.zeros(LANES, np.int64)
    for first in range(0, len(queries), LANES):
        last = min(first + LANES, len(queries))
        # Chain these queries' uses of each term: a link is the next link, a lane and a month.
        size = 0
        for query in range(first, last):
            for post in posts[query_starts[query] : query_starts[query + 1]]:
                for cell in range(starts[post], starts[post + 1]):
                    size += 1
                    links[size, 0], links[size, 1] = heads[columns[cell]], query - first
                    links[size, 2], link_weights[size] = months[post], weights[cell]
                    heads[columns[cell]] = size
        sums[:] = 0
        for key in range(len(terms)):
            link = heads[terms[key]]
            heads[terms[key]] = 0
            # Fold time into the queries: their weight for this term in every month.
            active = 0
            while link:
                if active == 0 or lanes[active - 1] != links[link, 1]:
                    lanes[active] = links[link, 1]
                    spread[active] = 0
                    active += 1
                weight, row, target = (
                    link_weights[link],
                    factors[links[link, 2]],
                    spread[active - 1],
                )
                for month in range(month_count):
                    target[month] += weight * row[month]
                link = links[link, 0]
            begin, end = posting_starts[key], posting_starts[key + 1]
            if active >= _DENSE_FROM and end - begin > month_count:
                table[:] = 0
                for nth in range(active):
                    for month in range(month_count):
                        table[month, lanes[nth]] = spread[nth, month]
                for posting in range(begin, end):
                    cell, value = cells[posting], values[posting]
                    slot, when = cell_slots[cell], cell_months[cell]
                    for lane in range(LANES):
                        sums[slot, lane] += value * table[when, lane]
            elif active:
                for posting in range(begin, end):
                    cell, value = cells[posting], values[posting]
                    slot, when = cell_slots[cell], cell_months[cell]
                    for nth in range(active):
                        sums[slot, np.uint32(lanes[nth])] += value * spread[nth, when]
        # Chains of terms that the index lacks are never walked, so they need no clearing.
        for query in range(first, last):
            own = 1 / (query_starts[query + 1] - query_starts[query])
            for slot in range(len(slot_writers)):
                weight = np.float32(own + 1 / slot_posts[slot])
                into[queries[query], slot_writers[slot]] += weight * sums[slot, query - first]
